"""Finds the line of a passage in a text file. Reading unwraps lines and drops markup, and so forgets them."""

import re
from bisect import bisect_right
from collections.abc import Sequence
from html import unescape
from itertools import accumulate
from pathlib import Path

from ..languages.spelling import fold
from ..support.files import read_lines

FORMATS_WITH_LINES = ("text", "markdown", "html", "subtitles")
_MARKUP = re.compile(r"<[^<>]*>|(?<=\])\([^()]*\)")
_WORD = re.compile(r"[^\W_]+")


class Lines:
    """Passages are asked for in the order of the file."""

    def __init__(self, path: Path, code_pages: Sequence[str]) -> None:
        lines = [_bare(unescape(_MARKUP.sub("", line))) for _, line in read_lines(path, code_pages)]
        self._text, self._ends = "".join(lines), list(accumulate(map(len, lines)))
        self._reached = 0

    def number_of(self, before: str, passage: str) -> int | None:
        """`before` is some of the text that leads up to it."""
        for lead in (_bare(before), ""):
            if (found := self._text.find(lead + _bare(passage), max(self._reached - len(lead), 0))) >= 0:
                self._reached = found + len(lead) + 1
                return bisect_right(self._ends, found + len(lead)) + 1
        return None


def _bare(text: str) -> str:
    return "".join(_WORD.findall(fold(text)))
