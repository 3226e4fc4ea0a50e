"""The lines of a page, cut where a wide gap shows another column or cell. Positions are in points, with y upwards."""

import ctypes
import math
import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import pairwise
from statistics import median
from typing import Any, NamedTuple

import pypdfium2.raw as pdfium

from ..blocks import Role, is_fixed_width
from ..markup import is_note_mark

# PDFium puts one of these for a hyphen at the end of a line, and no line break after it.
_WORD = re.compile(r"[^\s\x02\ufffe]+[\x02\ufffe]?")
_SPLIT_MARKS = "\x02\ufffe"
_ENDS_IN_NUMBER = re.compile(r"(?<=[^\W\d]|[.,;:)])\d{1,3}(?:[,–-]\d{1,3})*(?=[.,;:)]?$)")
_MATHEMATICAL = re.compile(r"cmmi|cmsy|cmex|cmbsy|msam|msbm|math|mtmi|mtsy|[rpt]xmi|[pt]xsy", re.IGNORECASE)
_BOLD = re.compile(r"bold|black|heavy|medi|cmbx|sfbx", re.IGNORECASE)
# In font sizes:
_WIDE_GAP = 1.0
_NARROW_LETTER = 0.35
_OTHER_LINE = 0.62
_RAISED = 0.2


class Word(NamedTuple):
    text: str
    role: Role
    is_glued: bool = False  # to the word before


_COMMENT_SIGNS = {Word(sign, Role.CODE) for sign in ("#", "##", "//", "/*")}


class Line(NamedTuple):
    words: list[Word]
    left: float
    right: float
    y: float
    size: float
    is_bold: bool
    page: int

    @property
    def text(self) -> str:
        return " ".join([word.text for word in self.words])

    @property
    def width(self) -> float:
        return self.right - self.left


class _Placed(NamedTuple):
    start: int
    end: int
    x: float
    y: float


@lru_cache(maxsize=1000)
def _font(name: bytes) -> tuple[Role, bool]:
    """The role of what is set in it, and whether it is bold."""
    family = name.decode(errors="replace").rpartition("+")[2]
    if _MATHEMATICAL.search(family):
        return Role.FORMULA, False
    return Role.CODE if is_fixed_width(family) else Role.PROSE, bool(_BOLD.search(family))


class PageReader:
    """It asks PDFium about each word, not each character, which would take several times as long."""

    def __init__(self, text_page: Any, number: int) -> None:
        self._page, self._number = text_page.raw, number
        self._x, self._y, self._name = ctypes.c_double(), ctypes.c_double(), ctypes.create_string_buffer(256)
        self._box, self._matrix = pdfium.FS_RECTF(), pdfium.FS_MATRIX()
        size = text_page.count_chars()
        self._text: str = text_page.get_text_range() if size else ""
        if len(self._text) != size:  # Positions must agree with PDFium's.
            codes = (pdfium.FPDFText_GetUnicode(self._page, i) for i in range(size))
            self._text = "".join(
                chr(code) if 0 < code < 0xD800 or 0xDFFF < code < 0x110000 else "\ufffd" for code in codes
            )
        # A page may be turned. Its lines run as most of its words do.
        probes = [found.start() for found in _WORD.finditer(self._text, size // 2, size // 2 + 200)]
        angles = [round(pdfium.FPDFText_GetCharAngle(self._page, i) / (math.pi / 2)) for i in probes]
        turn = max(angles, key=angles.count, default=0) * math.pi / 2
        self._cos, self._sin = round(math.cos(turn)), -round(math.sin(turn))

    def lines(self) -> Iterator[Line]:
        row: list[_Placed] = []
        size = baseline = 0.0
        for found in _WORD.finditer(self._text):
            word = _Placed(*found.span(), *self._origin(found.start()))
            if row and (abs(word.y - baseline) > _OTHER_LINE * size):
                yield from self._cut(row)
                row = []
            if len(row) < 2:  # The first word may be a bullet or a raised number.
                own = self._size(word.start)
                size, baseline = (own, word.y) if not row or own > size else (size, baseline)
            row.append(word)
        yield from self._cut(row) if row else ()

    def _cut(self, row: list[_Placed]) -> Iterator[Line]:
        size, pairs, cuts = self._size(row[len(row) // 2].start), list(pairwise(row)), []
        if any(self._is_wide_gap(word, after, size) for word, after in pairs):
            gaps = [after.x - self._right(word) for word, after in pairs]
            # Justified text has wide gaps too, but between most of its words alike.
            usual = median(gaps)
            is_even = sum(abs(gap - usual) < 0.1 * size for gap in gaps) > max(2, len(gaps) / 2)
            least = max(_WIDE_GAP * size, 2 * usual if is_even else 0)
            cuts = [number for number, gap in enumerate(gaps, 1) if gap > least]
        return (self._line(row[start:end]) for start, end in pairwise([0, *cuts, len(row)]))

    def _is_wide_gap(self, word: _Placed, after: _Placed, size: float) -> bool:
        could_be = after.x - word.x > size * (_WIDE_GAP + _NARROW_LETTER * (word.end - word.start))
        return could_be and after.x - self._right(word) > _WIDE_GAP * size

    def _line(self, row: list[_Placed]) -> Line:
        main = max(row, key=lambda word: word.end - word.start)
        size, words, is_bold = self._size(main.start), list[Word](), True
        for start, end, _, y in row:
            text = self._text[start:end]
            pdfium.FPDFText_GetFontInfo(self._page, (start + end - 1) // 2, self._name, 256, None)
            role, has_bold_font = _font(self._name.value)
            is_bold &= has_bold_font
            if text[-1] in _SPLIT_MARKS:
                words.append(Word(text[:-1] + "-", role))
            elif y - main.y > _RAISED * size and is_note_mark(".", text):
                words.append(Word(text, Role.MARK, is_glued=True))
            elif not text.isalpha() and (number := self._raised_number(text, start, main.y + _RAISED * size)):
                words += [Word(text[: number.start()], role), Word(text[number.start() :], Role.MARK, True)]
            else:
                words.append(Word(text, role))
        if words[0].role is Role.CODE:  # Listings often set their comments in the text's font.
            start = next((i for i, word in enumerate(words) if word in _COMMENT_SIGNS), len(words))
            words[start:] = [Word(word.text, Role.CODE) for word in words[start:]]
        ends = sorted([row[0].x, row[-1].x, self._right(row[0]), self._right(row[-1])])
        return Line(words, ends[0], ends[-1], main.y, size, is_bold, self._number)

    def _raised_number(self, text: str, start: int, height: float) -> re.Match[str] | None:
        number = _ENDS_IN_NUMBER.search(text[:100])
        is_raised = number and self._origin(start + number.start())[1] > height
        return number if number and is_raised and is_note_mark(text[: number.start()], number[0]) else None

    def _origin(self, index: int) -> tuple[float, float]:
        pdfium.FPDFText_GetCharOrigin(self._page, index, self._x, self._y)
        x, y = self._x.value, self._y.value
        return x * self._cos + y * self._sin, y * self._cos - x * self._sin

    def _right(self, word: _Placed) -> float:
        box = self._box
        pdfium.FPDFText_GetLooseCharBox(self._page, word.end - 1, box)
        corners = (box.left, box.bottom), (box.right, box.top)
        return float(max(x * self._cos + y * self._sin for x, y in corners))

    def _size(self, index: int) -> float:
        pdfium.FPDFText_GetMatrix(self._page, index, self._matrix)
        scale = math.hypot(self._matrix.c, self._matrix.d)
        return max(abs(float(pdfium.FPDFText_GetFontSize(self._page, index))) * scale, 1)
