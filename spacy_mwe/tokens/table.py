"""The token table: the one form that `Doc`s, DocBins, column files and index shards all take."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np

from ..expression import Mark
from ..support.arrays import Array, compacted, distinct, offsets_of, ranges_of, run_starts
from .columns import Column, Vocabulary, is_annotated
from .packed_docs import PackedDocs

ANNOTATIONS = ("lemma", "pos", "tag", "morph", "dep")

# Columns that only raw text has: why a token is not searched, and the page that it is on.
UNSEARCHED, PAGE = LAYOUT = ("unsearched", "page")

_UNANNOTATED = Vocabulary([""])


class Origin(NamedTuple):
    """What came with a document."""

    file: str = ""
    folder: str = ""
    fields: Mapping[str, Any] = {}
    text: str | None = None  # as it was given, if tidying has changed it
    column: str = "text"  # the field that held it

    def all_fields(self, source: str) -> dict[str, Any]:
        known = {"source": source, "file": self.file, "folder": self.folder}
        return {name: value for name, value in known.items() if value} | dict(self.fields)


class Original(NamedTuple):
    """The lines of the column file that a table was read from."""

    format: str
    lines: list[str]
    token_lines: Array  # (n,) each token's place in `lines`
    fields: tuple[str, ...]

    def between(self, start: int, end: int) -> Original:
        """The lines of the tokens from `start` up to `end`, with the comments and tags that belong to them."""
        first, last = self._line_before(start), self._line_before(end)
        return self._replace(lines=self.lines[first:last], token_lines=self.token_lines[start:end] - first)

    def _line_before(self, token: int) -> int:
        """Blank lines and closing tags stay with the text before them."""
        if token in (0, len(self.token_lines)):
            return len(self.lines) if token else 0
        between = range(self.token_lines[token - 1] + 1, self.token_lines[token])
        closing = [line for line in between if self.lines[line].strip()[:2] in ("", "</")]
        return closing[-1] + 1 if closing else between.start


@dataclass(eq=False)
class TokenTable:
    """n tokens in s sentences in d documents. No sentence is empty or runs over the end of a document."""

    columns: dict[str, Column]  # "orth", and any of ANNOTATIONS and LAYOUT
    spaces: Array  # (n,) whether a space follows
    sentence_starts: Array  # (s + 1,)
    doc_starts: Array  # (d + 1,)
    sources: list[str]  # (d,) where each document came from
    heads: Array | None = None  # (n,) the distance to the syntactic head, 0 for a root
    marks: list[Mark] = field(default_factory=list)
    unmarked: Array | None = None  # (s,) sentences in which nobody looked for expressions
    # What was read, for the formats that give back everything that is not ours.
    packed: PackedDocs | None = None
    original: Original | None = None
    origins: list[Origin] | None = None  # (d,)
    tagged_by: str | None = None  # for raw text, the pipeline, which is "" if no name loads it again

    def __len__(self) -> int:
        return len(self.spaces)

    def column(self, name: str) -> Column:
        """A missing annotation reads as empty strings. Fine tags stand in for missing UPOS."""
        found = self.columns.get(name)
        if found is None and name == "pos":
            found = self.columns.get("tag")
        return found or Column(np.zeros(len(self), np.uint8), _UNANNOTATED)

    def has(self, name: str) -> bool:
        """Whether any token has this annotation."""
        if name == "head":
            return self.heads is not None and (self.has("dep") or bool(self.heads.any()))
        column = self.columns.get(name)
        if column is None or not len(self):
            return False
        return bool(column.vocabulary.strings[column.ids[0]]) or bool(is_annotated(column).any())

    def annotations(self) -> frozenset[str]:
        return frozenset(filter(self.has, (*ANNOTATIONS, "head")))

    def texts(self, starts: Array, ends: Array, spell: Callable[[str], str] = str) -> list[str]:
        """The text of each range of tokens, with the space after it. `spell` can change how words are written."""
        lengths = ends - starts
        tokens = ranges_of(starts, lengths)
        orth = self.columns["orth"]
        # Only the types in use are touched, so that a few lines from a large shard are quick.
        used, positions = compacted(2 * orth.ids[tokens].astype(np.intp) + self.spaces[tokens])
        spelled = list(map(spell, map(orth.vocabulary.strings.__getitem__, (used >> 1).tolist())))
        spaced = np.array(spelled, object) + np.array(["", " "], object).take(used & 1)
        text = "".join(spaced.take(positions).tolist())
        characters = offsets_of(np.fromiter(map(len, spaced), np.int64, len(spaced)).take(positions))
        return [text[start:end] for start, end in pairwise(characters.take(offsets_of(lengths)).tolist())]

    def sentence_of(self, tokens: Array) -> Array:
        return self.sentence_starts.searchsorted(tokens, "right") - 1

    def doc_of(self, tokens: Array) -> Array:
        return self.doc_starts.searchsorted(tokens, "right") - 1

    def places(self, tokens: Array) -> list[str]:
        """For each token its document's source, with its page if it has one."""
        sources = [self.sources[doc] for doc in self.doc_of(tokens).tolist()]
        if PAGE not in self.columns:
            return sources
        pages = self.columns[PAGE].at(tokens).tolist()
        return [f"{source}, p. {page}" if page else source for source, page in zip(sources, pages)]

    def marks_by(self, starts: Array) -> list[list[Mark]]:
        """The marks of each sentence or document, in order, with tokens counted from its start."""
        groups: list[list[Mark]] = [[] for _ in range(len(starts) - 1)]
        owners = starts.searchsorted([mark.tokens[0] for mark in self.marks], "right") - 1
        for mark, owner, start in zip(self.marks, owners.tolist(), starts[owners].tolist()):
            groups[owner].append(mark.shifted(-start))
        return [sorted(group, key=_members) if len(group) > 1 else group for group in groups]

    def documents(self, first: int, last: int) -> TokenTable:
        """Documents `first` up to but not including `last`."""
        if (first, last) == (0, len(self.sources)):
            return self
        start, end = int(self.doc_starts[first]), int(self.doc_starts[last])
        low, high = self.sentence_starts.searchsorted([start, end])
        tokens = slice(start, end)
        return TokenTable(
            {name: column.at(tokens) for name, column in self.columns.items()},
            self.spaces[tokens],
            self.sentence_starts[low : high + 1] - start,
            self.doc_starts[first : last + 1] - start,
            self.sources[first:last],
            None if self.heads is None else self.heads[tokens],
            [mark.shifted(-start) for mark in self.marks if start <= mark.tokens[0] < end],
            None if self.unmarked is None else self.unmarked[low:high],
            self.packed and self.packed.documents(first, last),
            self.original and self.original.between(start, end),
            self.origins and self.origins[first:last],
            self.tagged_by,
        )

    def split(self, size: int) -> Iterator[TokenTable]:
        """Tables of whole documents, each with about `size` tokens."""
        cuts = self.doc_starts.searchsorted(np.arange(size, len(self), size))
        for first, last in pairwise(distinct(np.array([0, *cuts, len(self.sources)])).tolist()):
            yield self.documents(first, last)

    def compact(self) -> TokenTable:
        """The same with only the strings that it uses, which is quicker if it was cut from a large table."""
        return replace(self, columns={name: column.compact() for name, column in self.columns.items()})

    def bare_sentences(self, chosen: Array | slice = slice(None)) -> TokenTable:
        """Just the words of the chosen sentences, each as a document."""
        lengths = np.diff(self.sentence_starts)[chosen]
        tokens, starts = ranges_of(self.sentence_starts[:-1][chosen], lengths), offsets_of(lengths)
        orth = self.columns["orth"].at(tokens).compact()
        return TokenTable({"orth": orth}, self.spaces[tokens], starts, starts, [""] * len(lengths))

    def excerpt(self, sentences: Array) -> tuple[TokenTable, Array]:
        """A table of these sentences, which are in order, and the number that each of its tokens has here."""
        firsts, lengths = self.sentence_starts[sentences], np.diff(self.sentence_starts)[sentences]
        tokens, starts = ranges_of(firsts, lengths), offsets_of(lengths)
        docs = self.doc_of(firsts)
        openers = run_starts(docs)
        table = TokenTable(
            {name: column.at(tokens).compact() for name, column in self.columns.items()},
            self.spaces[tokens],
            starts,
            np.append(starts[openers], len(tokens)),
            [self.sources[doc] for doc in docs[openers].tolist()],
            None if self.heads is None else self.heads[tokens],
            tagged_by=self.tagged_by,
        )
        return table, tokens

    def by_sentence(self) -> TokenTable:
        """The same tokens with each sentence as a document."""
        sources = [self.sources[doc] for doc in self.doc_of(self.sentence_starts[:-1]).tolist()]
        return replace(self, doc_starts=self.sentence_starts, sources=sources, packed=None, origins=None)


def _members(mark: Mark) -> tuple[int, ...]:
    return tuple(mark.tokens)


def concatenate(tables: Sequence[TokenTable]) -> TokenTable:
    """The tokens, annotation and marks of all the tables, in order."""
    shifts = offsets_of([len(table) for table in tables]).tolist()
    names = [
        name for name in ("orth", *ANNOTATIONS, *LAYOUT) if any(name in table.columns for table in tables)
    ]

    origins = [origin for table in tables for origin in table.origins or [Origin()] * len(table.sources)]

    def joined_starts(parts: list[Array]) -> Array:
        return np.concatenate([*(part[:-1] + shift for part, shift in zip(parts, shifts)), shifts[-1:]])

    def joined_or_none(parts: list[Array | None], sizes: list[int], dtype: type) -> Array | None:
        if all(part is None for part in parts):
            return None
        return np.concatenate([np.zeros(n, dtype) if part is None else part for part, n in zip(parts, sizes)])

    return TokenTable(
        {name: Column.joined([table.column(name) for table in tables]) for name in names},
        np.concatenate([table.spaces for table in tables]),
        joined_starts([table.sentence_starts for table in tables]),
        joined_starts([table.doc_starts for table in tables]),
        [source for table in tables for source in table.sources],
        joined_or_none([table.heads for table in tables], [len(table) for table in tables], np.int32),
        [mark.shifted(shift) for table, shift in zip(tables, shifts) for mark in table.marks],
        joined_or_none([t.unmarked for t in tables], [len(t.sentence_starts) - 1 for t in tables], bool),
        origins=origins if any(table.origins for table in tables) else None,
    )
