"""A token table cut into words by how they were written, whatever its tokenizer did."""

import re
from itertools import chain

import numpy as np

from ..languages.spelling import HYPHENS
from ..support.arrays import Array, offsets_of, ranges_of
from .columns import Column, Vocabulary, intern
from .table import TokenTable

_HYPHEN = "".join(sorted(HYPHENS))
_INNER_HYPHEN = re.compile(f"(?<=[^{_HYPHEN}\\s])([{_HYPHEN}])(?=[^{_HYPHEN}\\s])")


def as_written(table: TokenTable) -> TokenTable:
    """*sci-fi* is always three tokens, and *cannot* always one. Of the annotation, only tags are kept."""
    ids, strings, spaces, swallowed = _rejoined(table)
    # Only a token that is not all letters can hold a hyphen.
    cuts = {
        i: parts
        for i, string in enumerate(strings)
        if not string.isalnum() and len(parts := _INNER_HYPHEN.split(string)) > 1
    }
    type_sizes = np.ones(len(strings), np.int32)
    type_sizes[list(cuts)] = list(map(len, cuts.values()))
    sizes = type_sizes.take(ids)
    sizes[swallowed] = 0
    changed = np.flatnonzero(sizes != 1)
    shifts = offsets_of(sizes[changed] - 1)

    def moved(tokens: Array) -> Array:
        return np.asarray(tokens + shifts[changed.searchsorted(tokens)])

    part_ids, new_strings = intern(chain.from_iterable(cuts.values()))
    split = changed[sizes[changed] > 1]
    first_parts = offsets_of(type_sizes[list(cuts)])[np.searchsorted(list(cuts), ids[split])]
    ids, spaces = ids.repeat(sizes), spaces.repeat(sizes)
    ids[ranges_of(moved(split), sizes[split])] = len(strings) + part_ids[ranges_of(first_parts, sizes[split])]
    spaces[ranges_of(moved(split), sizes[split] - 1)] = False
    columns = {"orth": Column(ids, Vocabulary(strings + new_strings))}
    for name in {"pos", "tag"} & table.columns.keys():
        columns[name] = Column(table.columns[name].ids.repeat(sizes), table.columns[name].vocabulary)
    return TokenTable(columns, spaces, moved(table.sentence_starts), moved(table.doc_starts), table.sources)


def _rejoined(table: TokenTable) -> tuple[Array, list[str], Array, Array]:
    """Ids, strings and spaces, with each word that was cut between letters in its first token; and its others."""
    ids, strings = table.columns["orth"].ids.astype(np.int32), table.columns["orth"].vocabulary.strings
    spaces = table.spaces.copy()
    starts_with_letter = np.array([string[:1].isalnum() for string in strings])
    ends_with_letter = np.array([string[-1:].isalnum() for string in strings])
    touching = np.flatnonzero(~spaces[:-1]) + 1
    inner = touching[ends_with_letter[ids[touching - 1]] & starts_with_letter[ids[touching]]]
    inner = inner[table.sentence_starts[table.sentence_of(inner)] != inner]
    if not len(inner):
        return ids, strings, spaces, inner
    is_gap = np.diff(inner) > 1
    firsts, lasts = inner[np.append(True, is_gap)] - 1, inner[np.append(is_gap, True)]
    word_ids, words = intern([text.rstrip(" ") for text in table.texts(firsts, lasts + 1)])
    ids[firsts], spaces[firsts] = len(strings) + word_ids, spaces[lasts]
    return ids, strings + words, spaces, inner
