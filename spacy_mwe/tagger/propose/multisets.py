"""Finding known sets of words in any order, with gaps."""

from collections.abc import Iterable, Sequence
from itertools import accumulate, combinations

import numpy as np

from ...support.arrays import Array
from ..groups import MAX_WORDS, Groups
from ..hashing import HashTable
from ..tokens import Tokens

# Longer entries are found only in their own order, since they have too many subsets to list.
_MAX_REORDERED = 4
# Partial matches kept for one start, nearest first. Only a run of repeated words has more.
_MAX_PARTIAL = 12


def multiset_table(entries: Iterable[Sequence[int]]) -> HashTable:
    """From word hashes. The table has each entry's sum with a count, and the sums of its parts with 0."""
    sums, is_whole = [], []
    for words in entries:
        if len(words) > _MAX_REORDERED:
            parts = list(accumulate(words))
        else:
            parts = [sum(part) for size in range(len(words)) for part in combinations(words, size + 1)]
        sums += [part % 2**64 for part in parts]
        is_whole += [0] * (len(parts) - 1) + [1]
    return HashTable.summed([(np.array(sums, np.uint64), np.array(is_whole, np.int32))])


def find_multisets(table: HashTable, tokens: Tokens, column: Array, max_gap: int) -> Groups:
    """Advance all partial matches by one word at a time, for as long as they are part of some entry."""
    is_known = table.has(column) & tokens.is_word
    first = last = np.flatnonzero(is_known)
    sums, masks = column.take(first), np.ones(len(first), np.int64)
    found = []
    for size in range(1, MAX_WORDS + 1):
        found.append(Groups.from_masks(first, masks)[table[sums] > 0])
        if size == MAX_WORDS or not len(first):
            break
        nearby = last[:, None] + np.arange(1, max_gap + 2)
        limits = np.minimum(first + size + max_gap + 1, tokens.end.take(first))
        rows, steps = np.nonzero((nearby < limits[:, None]) & is_known.take(nearby, mode="clip"))
        added = nearby[rows, steps]
        longer = sums.take(rows) + column.take(added)
        kept = np.flatnonzero(table.has(longer))
        starts = first.take(rows.take(kept))
        kept = kept[np.arange(len(kept)) - starts.searchsorted(starts) < _MAX_PARTIAL]
        rows, last, sums = rows.take(kept), added.take(kept), longer.take(kept)
        first = first.take(rows)
        masks = masks.take(rows) | 1 << (last - first)
    return Groups.union(found)
