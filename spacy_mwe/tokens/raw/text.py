"""A document of tidied text, and what is known about its characters before it has tokens."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from ...expression import Mark
from ...support.arrays import Array, offsets_of, ranges_of
from ..columns import Column, length_of
from ..table import PAGE, UNSEARCHED, Origin, TokenTable
from .ink import ink_before_tokens, ink_places

# A longer file becomes several documents, so that it streams and is tagged on all cores.
DOCUMENT_CHARACTERS = 100_000


class OffsetMark(NamedTuple):
    ranges: list[tuple[int, int]]  # of characters in the text as it was given
    mark: Mark  # without tokens


class Text(NamedTuple):
    text: str
    source: str
    origin: Origin = Origin()
    marks: Sequence[OffsetMark] = ()
    is_marked: bool = True  # False if whoever marked the others passed this one over
    unsearched: Sequence[tuple[int, int, str]] = ()  # ranges of characters, each with the reason
    pages: Sequence[tuple[int, int]] = ()  # the character at which each begins


def add_layout(table: TokenTable, texts: Sequence[Text]) -> None:
    """Give the tokens their pages, and their reasons for not being searched."""
    if not any(text.unsearched or text.pages for text in texts):
        return
    lengths = length_of(table.columns["orth"])
    starts = offsets_of(lengths + table.spaces)
    unsearched, pages = [], []
    for text, origin in zip(texts, starts[table.doc_starts].tolist()):
        unsearched += [(origin + start, origin + end, str(reason)) for start, end, reason in text.unsearched]
        ends = [*(start for start, _ in text.pages[1:]), len(text.text)]
        pages += [(origin + start, origin + end, str(page)) for (start, page), end in zip(text.pages, ends)]
    for name, ranges in [(UNSEARCHED, unsearched), (PAGE, pages)]:
        if ranges:
            table.columns[name] = _column_of(ranges, starts[:-1], starts[:-1] + lengths)


def _column_of(ranges: list[tuple[int, int, str]], token_starts: Array, token_ends: Array) -> Column:
    starts, ends, names = zip(*ranges)
    values = Column.from_strings(["", *names])
    firsts = token_ends.searchsorted(starts, "right")
    sizes = np.maximum(token_starts.searchsorted(ends) - firsts, 0)
    ids = np.zeros(len(token_starts), np.int32)
    ids[ranges_of(firsts, sizes)] = values.ids[1:].repeat(sizes)
    return Column(ids, values.vocabulary)


def add_marks(table: TokenTable, texts: Sequence[Text]) -> None:
    if not all(text.is_marked for text in texts):
        table.unmarked = np.array([not text.is_marked for text in texts])[
            table.doc_of(table.sentence_starts[:-1])
        ]
    if not any(text.marks for text in texts):
        return
    before = ink_before_tokens(table)
    for text, origin in zip(texts, before[table.doc_starts].tolist()):
        places = ink_places(text.origin.text or text.text)[0] if text.marks else np.zeros(0)
        for ranges, mark in text.marks:
            tokens = {
                token
                for start, end in (places.searchsorted(ranges) + origin).tolist()
                for token in range(before.searchsorted(start, "right") - 1, before.searchsorted(end))
            }
            # Whitespace has no ink, and between two members it is no gap.
            tokens |= {
                token + 1
                for token in tokens
                if token + 2 in tokens and before[token + 1] == before[token + 2]
            }
            if tokens:
                table.marks.append(mark._replace(tokens=tuple(sorted(tokens))))
