"""Lines of text around ranges of tokens."""

from typing import NamedTuple

import numpy as np

from ..support.arrays import Array
from ..tokens.table import TokenTable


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
    for i, doc in enumerate(docs.tolist()):
        left, match, right = texts[i :: len(docs)]
        before = " ".join(left.split()) + " " * left[-1:].isspace()
        after = " " * (match[-1].isspace() or right[:1].isspace()) + " ".join(right.split())
        lines.append(Line(before.lstrip(), " ".join(match.split()), after.rstrip(), table.sources[doc]))
    return lines
