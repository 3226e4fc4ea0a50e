"""Cuts a table's tokens anew, whatever its tokenizer did."""

import re
from itertools import chain

import numpy as np

from ..languages.spelling import HYPHENS
from ..support.arrays import offsets_of, ranges_of
from .columns import Column, PerType, intern, starts_with_letter
from .table import LAYOUT, TokenTable

_ends_with_letter = PerType.flag(lambda word: word[-1:].isalnum())
_HYPHEN = "".join(sorted(HYPHENS))
_INNER_HYPHEN = re.compile(f"(?<=[^{_HYPHEN}\\s])([{_HYPHEN}])(?=[^{_HYPHEN}\\s])")


def split_tokens(table: TokenTable, inner_mark: re.Pattern[str]) -> TokenTable:
    """Cut tokens before and after each mark, which the pattern captures. Each piece has the tags of the whole."""
    orth = table.columns["orth"]
    tokens = np.flatnonzero(PerType.flag(lambda word: not word.isalnum() and inner_mark.search(word))(orth))
    if not len(tokens):
        return table
    kinds, pairs = intern(zip(orth.at(tokens).tolist(), table.column("lemma").at(tokens).tolist()))
    forms, lemmas = ([inner_mark.split(text) for text in side] for side in zip(*pairs))
    lemmas = [own if len(own) == len(parts) else parts for parts, own in zip(forms, lemmas)]
    kind_sizes = np.array(list(map(len, forms)))
    sizes = np.ones(len(table), np.int64)
    sizes[tokens] = kind_sizes[kinds]
    starts = offsets_of(sizes)
    columns = {
        name: Column(ids.repeat(sizes), vocabulary) for name, (ids, vocabulary) in table.columns.items()
    }
    pieces = ranges_of(starts[tokens], sizes[tokens])
    for name, parts in [("orth", forms), ("lemma", lemmas)]:
        if name in columns:
            by_kind = Column.from_strings(list(chain.from_iterable(parts)))
            columns[name] = columns[name].replaced(
                pieces, by_kind.at(ranges_of(offsets_of(kind_sizes)[kinds], sizes[tokens]))
            )
    spaces = np.zeros(starts[-1], bool)
    spaces[starts[1:] - 1] = table.spaces
    heads = None
    if table.heads is not None:
        last_piece_of_head = starts[np.arange(len(table)) + table.heads + 1] - 1
        heads = last_piece_of_head.repeat(sizes) - np.arange(starts[-1])
    return TokenTable(
        columns, spaces, starts[table.sentence_starts], starts[table.doc_starts], table.sources, heads
    )


def as_written(table: TokenTable) -> TokenTable:
    """*sci-fi* is always three tokens, and *cannot* always one. Of the annotation, only tags are kept."""
    orth, spaces = table.columns["orth"], table.spaces.copy()
    touching = np.flatnonzero(~spaces[:-1]) + 1
    before, after = orth.at(touching - 1).compact(), orth.at(touching).compact()
    inner = touching[_ends_with_letter(before) & starts_with_letter(after)]
    inner = inner[table.sentence_starts[table.sentence_of(inner)] != inner]
    firsts, lasts = np.setdiff1d(inner - 1, inner), np.setdiff1d(inner, inner - 1)
    orth = orth.replaced(
        firsts, Column.from_strings([text.rstrip(" ") for text in table.texts(firsts, lasts + 1)])
    )
    spaces[firsts] = spaces[lasts]
    columns = {name: table.columns[name] for name in ("pos", "tag", *LAYOUT) if name in table.columns} | {
        "orth": orth
    }
    columns = {name: Column(np.delete(ids, inner), vocabulary) for name, (ids, vocabulary) in columns.items()}
    sentence_starts, doc_starts = (
        each - inner.searchsorted(each) for each in (table.sentence_starts, table.doc_starts)
    )
    rejoined = TokenTable(columns, np.delete(spaces, inner), sentence_starts, doc_starts, table.sources)
    return split_tokens(rejoined, _INNER_HYPHEN)
