"""The words of a page with their places and fonts. Positions are in points, with y upwards."""

import ctypes
import math
import re
from collections import deque
from functools import lru_cache
from itertools import repeat
from typing import Any

import numpy as np
import pypdfium2.raw as pdfium

from ....support.arrays import Array
from ....tokens.raw.ink import codes_of, is_space
from ..blocks import Role, is_fixed_width

# PDFium puts one of these for a hyphen at the end of a line, and no line break after it.
SPLIT_MARKS = "\x02\ufffe"
_CONTROLS = re.compile(r"[\x00\x01\x03-\x08\x0e-\x1b]")
_MATHEMATICAL = re.compile(r"cmmi|cmsy|cmex|cmbsy|msam|msbm|math|mtmi|mtsy|[rpt]xmi|[pt]xsy", re.IGNORECASE)
_BOLD = re.compile(r"bold|black|heavy|medi|cmbx|sfbx", re.IGNORECASE)
_NAME_BYTES = 96
# In heights of a character:
_TOUCHING, _SPACE = 0.04, 0.15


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


def _word_bounds(
    codes: Array, letters: Array, lefts: Array, rights: Array, heights: Array
) -> tuple[Array, Array]:
    """Each word's first and last letter. Some files kern with spaces, and part words with none, so gaps count too."""
    if not len(letters):
        return letters, letters
    gaps, skipped = (lefts[1:] - rights[:-1]) / np.maximum(heights[1:], 1), np.diff(letters) - 1
    before = codes[letters[:-1]]
    is_false_space = (skipped == 1) & (abs(gaps) < _TOUCHING) & (before != ord("f"))
    # An f leans into the gap after it. Where all letters stand apart, the text is only spaced out.
    is_wide = gaps > np.where(before == ord("f"), _SPACE / 2, _SPACE)
    is_lone = gaps > 2 * np.minimum(np.roll(gaps, 1), np.roll(gaps, -1))
    cuts = np.flatnonzero(
        ((skipped > 0) & ~is_false_space) | (is_wide & is_lone) | np.isin(before, codes_of(SPLIT_MARKS))
    )
    return np.append(0, cuts + 1), np.append(cuts, len(letters) - 1)


class PageWords:
    def __init__(self, text_page: Any) -> None:
        self._text_page, self._handle = text_page, ctypes.cast(text_page.raw, ctypes.c_void_p).value
        text = self._text()
        codes = codes_of(text)
        letters = np.flatnonzero(~is_space(codes))
        self._turn = self._turn_of_page(letters)
        lefts, rights, heights = self._extents(letters)
        firsts, lasts = _word_bounds(codes, letters, lefts, rights, heights)
        self.starts, ends = letters[firsts], letters[lasts] + 1
        self.texts = [
            text[start:end].replace(" ", "") for start, end in zip(self.starts.tolist(), ends.tolist())
        ]
        self.lefts, self.baselines = self.origins(self.starts)
        self.rights, self.heights = rights[lasts], heights[lasts]  # of each word's last character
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

    def _extents(self, characters: Array) -> tuple[Array, Array, Array]:
        """Their left and right edges, and their heights."""
        corners = np.zeros((len(characters), 2, 2), np.float32)
        self._ask(_get_box, characters, _addresses(corners))
        (x1, y1), (x2, y2) = (corners.reshape(-1, 2) @ self._turn).reshape(-1, 2, 2).transpose(1, 2, 0)
        return np.minimum(x1, x2), np.maximum(x1, x2), abs(y1 - y2)

    def _ask(self, function: Any, characters: Array, *outputs: Any) -> None:
        deque(map(function, repeat(self._handle), characters.tolist(), *outputs), maxlen=0)

    def _text(self) -> str:
        size = self._text_page.count_chars()
        text = self._text_page.get_text_range() if size else ""
        if len(text) != size:  # Positions must agree with PDFium's.
            codes = np.array([pdfium.FPDFText_GetUnicode(self._text_page.raw, i) for i in range(size)], "<u4")
            text = codes.tobytes().decode("utf-32-le", "replace")
        return _CONTROLS.sub("\ufffd", text)

    def _turn_of_page(self, letters: Array) -> Array:
        """The matrix that sets a turned page upright. Its lines run as most of its words do."""
        probes = letters[:: len(letters) // 9 + 1].tolist()
        turns = [round(pdfium.FPDFText_GetCharAngle(self._text_page.raw, i) / (math.pi / 2)) for i in probes]
        angle = max(turns, key=turns.count, default=0) * math.pi / 2
        return np.array([[math.cos(angle), math.sin(angle)], [-math.sin(angle), math.cos(angle)]]).round()
