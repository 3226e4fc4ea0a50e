"""From matches to the marks that go on a `Doc` or into a file."""

from collections.abc import Sequence

import numpy as np

from ..corpus.words import Words
from ..expression import Mark
from ..support.arrays import Array
from .lexicon import Entry
from .matches import Matches


class Marker:
    """Gives each match its entry's category, lemma and part of speech, or just `label`."""

    def __init__(self, label: str, entries: Sequence[Entry] = ()) -> None:
        self._label = label
        self._details = [
            (entry.category or label, entry.citation, None, None, entry.upos or None) for entry in entries
        ]

    def marks(self, matches: Matches, words: Words, origins: Array | None = None) -> list[Mark]:
        """Tokens are counted from each match's origin, by default the start of the table."""
        members = matches.tokens(words, np.zeros_like(matches.starts) if origins is None else origins)
        make = tuple.__new__  # three times as fast as the constructor
        if not self._details or matches.entries is None:
            plain = Mark((), self._label)[1:]
            return [make(Mark, (tokens, *plain)) for tokens in members]
        details = map(self._details.__getitem__, matches.entries.tolist())
        return [make(Mark, (tokens, *rest)) for tokens, rest in zip(members, details)]
