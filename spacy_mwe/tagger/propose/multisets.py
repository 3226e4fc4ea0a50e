"""Finding known sets of words in any order, with gaps."""

from collections.abc import Iterable, Sequence
from itertools import accumulate, combinations
from weakref import WeakKeyDictionary

import numpy as np

from ...matching.lexicon.readings import Readings
from ...matching.lexicon.trie import Trie
from ...matching.matches import Matches
from ...support.arrays import Array
from ..groups import Groups
from ..hashing import HashTable
from ..tokens import Tokens

# Longer entries are found only in their own order, since they have too many subsets to list.
_MAX_REORDERED = 4
# Partial matches kept for one start, nearest first. Only a run of repeated words has more.
_MAX_PARTIAL = 12
_tries: WeakKeyDictionary[HashTable, Trie] = WeakKeyDictionary()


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
    """The lexicon search, with hashes that are sums and so do not depend on the order."""
    if table not in _tries:
        is_whole = table.values > 0
        _tries[table] = Trie(table.index, np.where(is_whole, 0, -1), np.ones(len(table), bool), _MAX_PARTIAL)
    is_known = table.has(column) & tokens.is_word
    # A word that no entry has alone gives a hash that no entry has.
    readings = Readings(is_known.astype(np.uint64), column * is_known, np.zeros(len(tokens), bool))

    def room(slots: Array) -> Array:
        return np.asarray((tokens.end.take(slots) - slots - 1) * tokens.is_word.take(slots))

    found = Matches.joined(
        _tries[table].find(tokens.words, readings, room, max_gap, np.flatnonzero(is_known))
    )
    return Groups.union([Groups.from_masks(found.starts, found.masks())])
