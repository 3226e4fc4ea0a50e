"""The words of a page with their places and fonts. Positions are in points, with y upwards."""

import ctypes
import math
import re
from collections import deque
from functools import lru_cache
from itertools import pairwise, repeat
from typing import Any

import numpy as np
import pypdfium2.raw as pdfium

from ....support.arrays import Array, ranges_of
from ..blocks import Role, is_fixed_width

# PDFium puts one of these for a hyphen at the end of a line, and no line break after it.
_WORD = re.compile(r"([^\s\x02\ufffe]+[\x02\ufffe]?)")
_CONTROLS = re.compile(r"[\x00\x01\x03-\x08\x0e-\x1b]")
_MATHEMATICAL = re.compile(r"cmmi|cmsy|cmex|cmbsy|msam|msbm|math|mtmi|mtsy|[rpt]xmi|[pt]xsy", re.IGNORECASE)
_BOLD = re.compile(r"bold|black|heavy|medi|cmbx|sfbx", re.IGNORECASE)
_NAME_BYTES = 96
# In heights of a character:
_TOUCHING, _SPACE = 0.05, 0.13
_MIN_FALSE_SPACES = 3


def _taking_addresses(function: Any, *more: Any) -> Any:
    """The same function, so that it can write straight into an array. That makes a call three times as fast."""
    return ctypes.cast(
        function, ctypes.CFUNCTYPE(None, ctypes.c_void_p, ctypes.c_int, ctypes.c_void_p, *more)
    )


_get_origin = _taking_addresses(pdfium.FPDFText_GetCharOrigin, ctypes.c_void_p)
_get_box = _taking_addresses(pdfium.FPDFText_GetLooseCharBox)
_get_font = _taking_addresses(pdfium.FPDFText_GetFontInfo, ctypes.c_ulong, ctypes.c_void_p)


def _addresses(rows: Array) -> range:
    return range(rows.ctypes.data, rows.ctypes.data + rows.nbytes, rows.strides[0] or 1)


@lru_cache(maxsize=1000)
def _font(name: bytes) -> tuple[Role, bool]:
    """The role of what is set in it, and whether it is bold."""
    family = name.decode(errors="replace").rpartition("+")[2]
    if _MATHEMATICAL.search(family):
        return Role.FORMULA, False
    return Role.CODE if is_fixed_width(family) else Role.PROSE, bool(_BOLD.search(family))


class PageWords:
    """PDFium is asked about each word, not each character, which would take several times as long."""

    def __init__(self, text_page: Any) -> None:
        self._text_page, self._handle = text_page, ctypes.cast(text_page.raw, ctypes.c_void_p).value
        text = self._text()
        parts = _WORD.split(text)
        bounds = np.cumsum(np.fromiter(map(len, parts), int, len(parts)))
        self.starts, ends = bounds[:-1:2], bounds[1::2]
        self.texts: list[str] = parts[1::2]
        self._turn = self._turn_of_page()
        self._place(ends)
        is_touching = (abs(self.lefts[1:] - self.rights[:-1]) < _TOUCHING * self.heights[1:]) & (
            np.diff(self.baselines) == 0
        )
        if np.count_nonzero(is_touching) >= _MIN_FALSE_SPACES:
            self.starts, ends = self._words_by_gaps(text, ends)
            self.texts = [text[start:end].replace(" ", "") for start, end in zip(self.starts, ends)]
            self._place(ends)
        names = np.zeros(len(ends), f"S{_NAME_BYTES}")
        self._ask(
            _get_font, (self.starts + ends - 1) // 2, _addresses(names), repeat(_NAME_BYTES), repeat(None)
        )
        fonts = list(map(_font, names.tolist()))
        self.roles, self.are_bold = [role for role, _ in fonts], [is_bold for _, is_bold in fonts]

    def origins(self, characters: Array) -> Array:
        """Their x and y, as (2, n)."""
        xs, ys = places = np.zeros((2, len(characters)))
        self._ask(_get_origin, characters, _addresses(xs), _addresses(ys))
        return np.asarray((places.T @ self._turn).T)

    def size(self, word: int) -> float:
        page, character, matrix = self._text_page.raw, int(self.starts[word]), pdfium.FS_MATRIX()
        pdfium.FPDFText_GetMatrix(page, character, matrix)
        return max(
            abs(float(pdfium.FPDFText_GetFontSize(page, character))) * math.hypot(matrix.c, matrix.d), 1
        )

    def _place(self, ends: Array) -> None:
        """`heights` are those of the words' last characters."""
        self.lefts, self.baselines = self.origins(self.starts)
        self.rights, self.heights = self._extents(ends - 1)

    def _extents(self, characters: Array) -> tuple[Array, Array]:
        """Their right edges and their heights."""
        corners = np.zeros((len(characters), 2, 2), np.float32)
        self._ask(_get_box, characters, _addresses(corners))
        corners = corners @ self._turn
        return corners[:, :, 0].max(axis=1), np.ptp(corners[:, :, 1], axis=1)

    def _words_by_gaps(self, text: str, ends: Array) -> tuple[Array, Array]:
        """Some producers kern with spaces, and part words with none. Then only the letters' places tell."""
        letters = ranges_of(self.starts, ends - self.starts)
        (lefts, baselines), (rights, heights) = self.origins(letters), self._extents(letters)
        is_apart = (lefts[1:] - rights[:-1] > _SPACE * heights[1:]) | (
            abs(np.diff(baselines)) > heights[1:] / 2
        )
        is_apart |= np.array([text[a + 1 : b] not in ("", " ") for a, b in pairwise(letters.tolist())], bool)
        cuts = np.flatnonzero(is_apart)
        return letters[np.append(0, cuts + 1)], letters[np.append(cuts, -1)] + 1

    def _ask(self, function: Any, characters: Array, *outputs: Any) -> None:
        deque(map(function, repeat(self._handle), characters.tolist(), *outputs), maxlen=0)

    def _text(self) -> str:
        size = self._text_page.count_chars()
        text = self._text_page.get_text_range() if size else ""
        if len(text) != size:  # Positions must agree with PDFium's.
            codes = np.array([pdfium.FPDFText_GetUnicode(self._text_page.raw, i) for i in range(size)], "<u4")
            text = codes.tobytes().decode("utf-32-le", "replace")
        return _CONTROLS.sub("\ufffd", text)

    def _turn_of_page(self) -> Array:
        """The matrix that sets a turned page upright. Its lines run as most of its words do."""
        probes = self.starts[:: len(self.starts) // 9 + 1].tolist()
        turns = [round(pdfium.FPDFText_GetCharAngle(self._text_page.raw, i) / (math.pi / 2)) for i in probes]
        angle = max(turns, key=turns.count, default=0) * math.pi / 2
        return np.array([[math.cos(angle), math.sin(angle)], [-math.sin(angle), math.cos(angle)]]).round()
