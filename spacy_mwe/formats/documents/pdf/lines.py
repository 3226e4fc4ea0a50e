"""The lines of a page, cut where a wide gap shows another column or cell."""

import re
from collections.abc import Iterator
from itertools import compress, count, pairwise
from operator import is_not
from statistics import median
from typing import NamedTuple

import numpy as np

from ....languages.spelling import clean
from ..blocks import Role, Run
from ..markup import is_note_mark
from .words import SPLIT_MARKS, PageWords

_ENDS_IN_MARK = re.compile(r"((?<=[^\W\d]{3})|(?<=[^\d][.,;:)]))(\d{1,3}([,–-]\d{1,3})*[.,;:)]?|[a-h])$")
_ENDS_CLAUSE = re.compile(r"[^\W\d][.:?!]\d*$")
_HAS_DIGIT = re.compile(r"\d")
# TeX's old fonts draw an accent, and then the letter under it.
_ACCENTS = dict(zip("´`¨ˆ˜ˇ", "\u0301\u0300\u0308\u0302\u0303\u030c"))
_LOOSE_ACCENT = re.compile(r"([´`¨ˆ˜ˇ])(?<!^`)(?<!\W`)((?<![´`])[nNcCsSzZrR]|[aeiıouyAEIOU])")
_COMMENT_SIGNS = ("#", "##", "//", "/*")
_OTHER_LINE = 0.75  # of a word's height
# In font sizes:
_WIDE_GAP = 1.0
_GAP_AFTER_SENTENCE = 1.5
_RAISED = 0.2
_SMALL = 0.8  # of the line's tallest


class Line(NamedTuple):
    words: list[str]
    runs: list[Run]
    left: float
    right: float
    y: float
    size: float
    is_bold: bool
    page: int

    @property
    def text(self) -> str:
        return " ".join(self.words)

    @property
    def width(self) -> float:
        return self.right - self.left


def lines_of(words: PageWords, page: int) -> Iterator[Line]:
    steps, heights = abs(np.diff(words.baselines)), np.minimum(words.heights[:-1], words.heights[1:])
    row_starts = np.flatnonzero(steps > np.maximum(_OTHER_LINE * heights, 3)) + 1
    gaps = (words.lefts[1:] - words.rights[:-1]).tolist()
    for start, end in pairwise([0, *row_starts.tolist(), len(words.texts)] if words.texts else []):
        size = words.size(_main_word(words, start, end))
        cuts = _cuts(gaps[start : end - 1], words.texts[start:end], size)
        for first, last in pairwise([start, *(start + cut for cut in cuts), end]):
            yield _line(words, first, last, page, None if cuts else size)


def _main_word(words: PageWords, start: int, end: int) -> int:
    """The longest, which is no bullet or raised number."""
    return words.texts.index(max(words.texts[start:end], key=len), start)


def _cuts(gaps: list[float], texts: list[str], size: float) -> list[int]:
    if max(gaps, default=0) <= _WIDE_GAP * size:
        return []
    # Justified text has wide gaps too, but between most of its words alike.
    usual = median(gaps)
    is_even = sum(abs(gap - usual) < 0.1 * size for gap in gaps) > max(2, len(gaps) / 2)
    least = max(_WIDE_GAP * size, 2 * usual if is_even else 0)
    wide = (number for number, gap in enumerate(gaps) if gap > least)
    return [i + 1 for i in wide if gaps[i] > _GAP_AFTER_SENTENCE * size or not _ENDS_CLAUSE.search(texts[i])]


def _line(words: PageWords, start: int, end: int, page: int, size: float | None) -> Line:
    main = _main_word(words, start, end)
    size, y = size or words.size(main), float(words.baselines[main])
    texts, roles = words.texts[start:end], words.roles[start:end]
    if texts[-1][-1] in SPLIT_MARKS:
        texts[-1] = texts[-1][:-1] + "-"
    if roles[0] is Role.CODE:  # Listings often set their comments in the text's font.
        signs = (i for i, text in enumerate(texts) if text in _COMMENT_SIGNS and roles[i] is Role.CODE)
        comment = next(signs, len(texts))
        roles[comment:] = [Role.CODE] * (len(texts) - comment)
    marks = _note_marks(words, start, texts, y + _RAISED * size)
    if _LOOSE_ACCENT.search("".join(texts)):
        texts, marks = [_LOOSE_ACCENT.sub(_accented, text) for text in texts], {}
    ends = words.lefts[start], words.lefts[end - 1], words.rights[start], words.rights[end - 1]
    runs = _runs(texts, roles, marks, page)
    return Line(
        texts, runs, float(min(ends)), float(max(ends)), y, size, all(words.are_bold[start:end]), page
    )


def _note_marks(words: PageWords, start: int, texts: list[str], height: float) -> dict[int, int]:
    """For each word that is a raised mark or ends in one, where that begins."""
    marks = {}
    heights = words.heights[start : start + len(texts)].tolist()
    small = _SMALL * max(heights)
    for number, text in enumerate(texts if min(heights) < small or _HAS_DIGIT.search("".join(texts)) else ()):
        if heights[number] >= small and (text.isalpha() or not _HAS_DIGIT.search(text)):
            continue
        if words.baselines[start + number] > height and is_note_mark(".", text):
            marks[number] = 0
        elif found := _ENDS_IN_MARK.search(text[:100]):
            _, (baseline,) = words.origins(words.starts[start + number, None] + found.start())
            marks |= {number: found.start()} if baseline > height else {}
    return marks


def _accented(found: re.Match[str]) -> str:
    return clean(found[2].replace("ı", "i") + _ACCENTS[found[1]])


def _runs(texts: list[str], roles: list[Role], marks: dict[int, int], page: int) -> list[Run]:
    changes = compress(count(1), map(is_not, roles, roles[1:]))
    runs = []
    for start, end in pairwise(sorted({0, *changes, *(number + 1 for number in marks), len(texts)})):
        text = (" " if start else "") + " ".join(texts[start:end])
        mark = texts[end - 1][marks[end - 1] :] if end - 1 in marks else ""
        if text := text.removesuffix(mark).rstrip():
            runs.append(Run(clean(text), roles[start], page))
        if mark:
            runs.append(Run(clean(mark), Role.MARK, page))
    return runs
