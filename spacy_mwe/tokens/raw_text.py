"""A document of raw text, and the expressions that came with it as character offsets."""

from collections.abc import Sequence
from itertools import accumulate, pairwise
from typing import NamedTuple

import numpy as np

from ..expression import Mark
from ..languages.spelling import clean
from ..support.arrays import offsets_of
from .columns import PerType
from .table import TokenTable


class OffsetMark(NamedTuple):
    ranges: list[tuple[int, int]]  # of characters
    mark: Mark  # without tokens


class Text(NamedTuple):
    text: str
    source: str
    record: dict[str, object] | None = None
    marks: Sequence[OffsetMark] = ()
    is_marked: bool = True  # False if whoever marked the others passed this one over


def _ink(text: str) -> int:
    return len("".join(text.split()))


_ink_of = PerType(lambda words: np.fromiter(map(_ink, words), np.int64, len(words)))


def add_marks(table: TokenTable, texts: Sequence[Text]) -> None:
    """Tidying moves spaces, so a place is found by the number of other characters before it."""
    if not all(text.is_marked for text in texts):
        table.unmarked = np.array([not text.is_marked for text in texts])[
            table.doc_of(table.sentence_starts[:-1])
        ]
    if not any(text.marks for text in texts):
        return
    before = offsets_of(_ink_of(table.columns["orth"]))
    for text, origin in zip(texts, before[table.doc_starts].tolist()):
        offsets = sorted({0, *(offset for ranges, _ in text.marks for pair in ranges for offset in pair)})
        steps = (_ink(clean(text.text[start:end])) for start, end in pairwise(offsets))
        place = dict(zip(offsets, accumulate(steps, initial=origin)))
        for ranges, mark in text.marks:
            tokens = {
                token
                for start, end in ranges
                for token in range(
                    before.searchsorted(place[start], "right") - 1, before.searchsorted(place[end])
                )
            }
            if tokens:
                table.marks.append(mark._replace(tokens=tuple(sorted(tokens))))
