"""Where no match may go on, in a `Doc` whose sentences are a parser's."""

import numpy as np

from ...support.arrays import Array, distinct
from ...tokens.columns import PerType
from ...tokens.table import TokenTable

_NONE, _FULL_STOP, _HYPHEN, _BLANK_LINE = range(4)


def _kind(token: str) -> int:
    if token.isspace():
        return _BLANK_LINE if token.count("\n") > 1 else _NONE
    return {".": _FULL_STOP, "-": _HYPHEN}.get(token, _NONE)


_kind_of = PerType(lambda tokens: np.fromiter(map(_kind, tokens), np.uint8, len(tokens)))


def barriers(table: TokenTable) -> Array:
    """The starts of sentences, and of paragraphs.

    A full stop is a word, and so is a barrier to all but the entries that have one. The sentence that a parser
    starts after it, as in *Staph. aureus*, need not be. Nor is one that it starts inside *dépêche-toi*.
    """
    kinds, starts = _kind_of(table.columns["orth"]), table.sentence_starts
    before, own = kinds.take(starts - 1), kinds.take(starts, mode="clip")
    is_in_word = ((before == _HYPHEN) | (own == _HYPHEN)) & ~table.spaces.take(starts - 1)
    kept = starts[(before != _FULL_STOP) & ~is_in_word]
    return distinct(np.concatenate([kept, table.doc_starts, (kinds == _BLANK_LINE).nonzero()[0] + 1]))
