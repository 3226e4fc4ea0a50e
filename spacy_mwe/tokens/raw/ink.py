"""The map between a text as it was given and as it was tidied.

Tidying moves spaces and respells a few characters. So a place is found by its ink: the number of characters
before it that are not whitespace, once tidied.
"""

import re

import numpy as np
import regex

from ...languages.spelling import clean
from ...support.arrays import Array, offsets_of
from ..columns import PerType
from ..table import TokenTable

# With the letter before, which an accent may belong to.
_NOT_ASCII = re.compile(r"[\x00-\x7f]?[^\x00-\x7f]+")
_IS_SPACE = np.array([chr(code).isspace() for code in range(0x3002)])  # U+3000 is the last that is
_CHARACTER = regex.compile(r"\X")


def _ink(text: str) -> int:
    return len("".join(text.split()))


_ink_of = PerType(lambda words: np.fromiter(map(_ink, words), np.int64, len(words)))


def ink_before_tokens(table: TokenTable) -> Array:
    """One number for each token, and one for the end."""
    return offsets_of(_ink_of(table.columns["orth"]))


def codes_of(text: str) -> Array:
    return np.frombuffer(text.encode("utf-32-le"), np.uint32)


def is_space(codes: Array) -> Array:
    return np.asarray(_IS_SPACE.take(codes, mode="clip"))


def ink_places(text: str) -> tuple[Array, Array]:
    """For each unit of ink, where in the given text the character that it came from starts and ends."""
    codes = codes_of(text)
    sizes = (~is_space(codes)).astype(np.int64)
    ends = np.arange(1, len(codes) + 1)
    for run in _NOT_ASCII.finditer(text) if clean(text) != text else ():
        for character in _CHARACTER.finditer(run[0]) if clean(run[0]) != run[0] else ():
            start, end = run.start() + character.start(), run.start() + character.end()
            if (tidied := clean(character[0])) != character[0]:
                sizes[start:end] = 0
                sizes[start], ends[start] = _ink(tidied), end
    return np.arange(len(codes)).repeat(sizes), ends.repeat(sizes)
