"""From matches to the marks that go on `Doc`s or into a file."""

from collections.abc import Sequence

import numpy as np

from ..expression import MarkColumns
from ..support.arrays import Array
from ..tokens.words import Words
from .entries import Entry
from .matches import Matches


class Marker:
    """Gives each match its entry's category, lemma, part of speech and fields, or just `label`."""

    def __init__(self, label: str, entries: Sequence[Entry] = ()) -> None:
        self._label = label
        self._citations = np.array([entry.citation for entry in entries], object)
        self._fields = (
            np.array([dict(e.fields) or None for e in entries], object)
            if any(e.fields for e in entries)
            else None
        )
        self._categories, self._upos = (
            np.array([value or default for value in values], object) if any(values) else None
            for values, default in [([e.category for e in entries], label), ([e.upos for e in entries], None)]
        )

    def marks(self, matches: Matches, words: Words, starts: Array | None = None) -> MarkColumns:
        """The marks of the documents that begin at `starts`, or else of the table as one document."""
        origins: Array | int = 0
        bounds = [0, matches.total]
        if starts is not None and len(starts) > 2:
            matches = matches.take(matches.starts.argsort(kind="stable"))
            cuts = words.tokens.take(matches.starts).searchsorted(starts)
            origins, bounds = starts[:-1].repeat(np.diff(cuts)), cuts.tolist()
        firsts = (words.tokens.take(matches.starts) - origins).tolist()
        ends = (words.tokens.take(matches.ends - 1) - (origins - 1)).tolist()
        members: dict[int, Sequence[int]] = {}
        for row in () if matches.gaps is None else matches.gaps.nonzero()[0].tolist():
            tokens = words.tokens_of(matches.slots_of(row))
            members[row] = [token - tokens[0] + firsts[row] for token in tokens]

        def per_match(values: Array | None, default: str) -> list[str]:
            if values is None or not len(values) or matches.entries is None:
                return [default] * len(firsts)
            return values.take(matches.entries).tolist()  # type: ignore[no-any-return]

        labels, entries = per_match(self._categories, self._label), per_match(self._citations, "")
        optional = {"upos": self._upos, "fields": self._fields}
        values = {name: per_match(each, "") for name, each in optional.items() if each is not None}
        return MarkColumns(bounds, firsts, ends, labels, entries, members, values)
