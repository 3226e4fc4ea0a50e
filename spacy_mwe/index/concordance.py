"""Lines of text around ranges of tokens."""

import re
from typing import NamedTuple

import numpy as np

from ..support.arrays import Array
from ..tokens.table import TokenTable

_SPACES = re.compile(r"\s+")


class Line(NamedTuple):
    """One line of a concordance."""

    left: str
    match: str
    right: str
    source: str


def concordance(table: TokenTable, starts: Array, ends: Array, window: int) -> list[Line]:
    """The lines for ranges of tokens. Line breaks and tabs become spaces."""
    docs = table.doc_of(starts)
    lefts = np.maximum(starts - window, table.doc_starts[docs])
    rights = np.minimum(ends + window, table.doc_starts[docs + 1])
    texts = table.texts(np.concatenate([lefts, starts, ends]), np.concatenate([starts, ends, rights]))
    lines = []
    for i, place in enumerate(table.places(starts)):
        left, match, right = texts[i :: len(docs)]
        word = match.rstrip()
        before, after = _SPACES.sub(" ", left), _SPACES.sub(" ", match[len(word) :] + right)
        lines.append(Line(before.lstrip(), " ".join(word.split()), after.rstrip(), place))
    return lines
