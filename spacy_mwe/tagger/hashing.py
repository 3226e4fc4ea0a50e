"""Tables of counts by hash."""

from collections.abc import Iterable, Sequence

import numpy as np

from ..support.arrays import Array, by_key, distinct
from ..support.hashing import HASH_BASE, KeyIndex, mix


def salted(columns: Sequence[Array], family: int = 0) -> Array:
    """The columns as rows of one array, changed so that equal values in two of them differ."""
    salts = mix(np.arange(len(columns)), family, 1)
    rows: Array = np.stack(columns, dtype=np.uint64, casting="unsafe") * HASH_BASE + salts[:, None]
    return rows


class HashTable:
    """A row of integers for each hash. A hash that is not there has a row of zeros."""

    def __init__(self, keys: Array, values: Array) -> None:
        self.index = KeyIndex(keys)
        self._rows = np.concatenate([np.zeros((1, *values.shape[1:]), np.int32), values.astype(np.int32)])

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

    def where(self, is_kept: Array) -> "HashTable":
        return HashTable(self.keys[is_kept], self.values[is_kept])

    def numbers(self, hashes: Array) -> Array:
        """Each hash's place among the keys, counted from 1, or 0."""
        numbers = np.zeros(hashes.size, np.int32)
        rows, positions = self.index.find(hashes.ravel())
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
