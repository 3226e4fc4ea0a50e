"""Tables of counts by hash."""

from collections.abc import Iterable, Sequence
from functools import cache

import numpy as np

from ..support.arrays import Array, by_key, distinct
from ..support.hashing import HASH_BASE, KeyIndex, mix

# With a million keys, one unknown hash in 70,000 is then taken for a key.
_SHORT = np.uint64(2**64 - 2**28)


def salted(columns: Sequence[Array], family: int = 0) -> Array:
    """The columns as rows of one array, changed so that equal values in two of them differ."""
    rows: Array = np.array(columns, np.uint64) * HASH_BASE + _salts(len(columns), family)
    return rows


@cache
def _salts(count: int, family: int) -> Array:
    return mix(np.arange(count), family, 1)[:, None]


class HashTable:
    """A row of integers for each hash. A hash that is not there has a row of zeros.

    Where all the keys end in zero bits, those bits of a hash are ignored.
    """

    def __init__(self, keys: Array, values: Array) -> None:
        self.index = KeyIndex(keys)
        self._mask = _SHORT if len(keys) and not (keys & ~_SHORT).any() else None
        self._rows = np.zeros((len(values) + 1, *values.shape[1:]), np.int32)
        self._rows[1:] = values

    @classmethod
    def of(cls, hashes: Array) -> "HashTable":
        """Just a set, for `has` and `numbers`."""
        keys = distinct(hashes.ravel())
        return cls(keys, np.zeros((len(keys), 0)))

    @classmethod
    def summed(cls, parts: Iterable[tuple[Array, Array]]) -> "HashTable":
        """The totals by hash of pairs of hashes and values."""
        keys, values = zip(*(by_key(*part) for part in parts))
        return cls(*by_key(np.concatenate(keys), np.concatenate(values)))

    @property
    def keys(self) -> Array:
        return self.index.keys

    @property
    def values(self) -> Array:
        return self._rows[1:]

    def __len__(self) -> int:
        return len(self.index)

    def shortened(self) -> "HashTable":
        """With keys that take a third of the room when they are saved."""
        return (
            HashTable.summed([(self.keys & _SHORT, self.values)])
            if self.values.size
            else HashTable.of(self.keys & _SHORT)
        )

    def plus(self, other: "HashTable") -> "HashTable":
        other = other if self._mask is None else other.shortened()
        if not self.values[:1].size and not other.values[:1].size:
            return HashTable.of(np.concatenate([self.keys, other.keys]))
        return HashTable.summed((each.keys, each.values) for each in (self, other) if len(each))

    def where(self, is_kept: Array) -> "HashTable":
        return HashTable(self.keys[is_kept], self.values[is_kept])

    def numbers(self, hashes: Array) -> Array:
        """Each hash's place among the keys, counted from 1, or 0."""
        numbers = np.zeros(hashes.size, np.int32)
        rows, positions = self.index.find(
            hashes.ravel() if self._mask is None else hashes.ravel() & self._mask
        )
        numbers[rows] = positions + 1
        return numbers.reshape(hashes.shape)

    def has(self, hashes: Array) -> Array:
        return self.numbers(hashes) > 0

    def __getitem__(self, hashes: Array) -> Array:
        return self._rows.take(self.numbers(hashes), axis=0)


# Everything that a tagger knows apart from its weights, by name.
Tables = dict[str, HashTable]


def outcomes(keys: Array, is_right: Array) -> tuple[Array, Array]:
    """What `HashTable.summed` needs to count how often each key was right, and how often it occurred."""
    flags = np.broadcast_to(is_right, keys.shape).ravel()
    return keys.ravel(), np.column_stack([flags, np.ones_like(flags)])
