"""Combining hashes, and tables of counts by hash. Saved models depend on both."""

from collections.abc import Iterable, Sequence

import numpy as np
import numpy.typing as npt

from ..support.arrays import HASH_BASE, Array, KeyIndex, distinct, run_starts


def mix(*parts: npt.ArrayLike) -> Array:
    """One hash for each combination of values. The first part must be an array."""
    hashes = np.asarray(parts[0]).astype(np.uint64)
    for part in parts[1:]:
        hashes *= HASH_BASE
        hashes ^= hashes >> np.uint64(31)
        hashes = hashes + np.asarray(part).astype(np.uint64, copy=False)
    hashes *= HASH_BASE
    return hashes


def salted(columns: Sequence[Array], family: int = 0) -> Array:
    """The columns as rows of one array, changed so that equal values in two of them differ."""
    salts = mix(np.arange(len(columns)), family, 1)
    rows: Array = np.stack(columns, dtype=np.uint64, casting="unsafe") * HASH_BASE + salts[:, None]
    return rows


class HashTable:
    """A row of integers for each hash. A hash that is not there has a row of zeros."""

    def __init__(self, keys: Array, values: Array) -> None:
        self._index = KeyIndex(keys)
        self._rows = np.concatenate([np.zeros((1, *values.shape[1:]), np.int32), values.astype(np.int32)])

    @classmethod
    def of(cls, hashes: Array) -> "HashTable":
        """Just a set, for `has` and `numbers`."""
        keys = distinct(hashes.ravel())
        return cls(keys, np.zeros((len(keys), 0)))

    @classmethod
    def summed(cls, parts: Iterable[tuple[Array, Array]]) -> "HashTable":
        """The totals by hash of pairs of hashes and values."""
        keys, values = zip(*(sum_by_key(*part) for part in parts))
        return cls(*sum_by_key(np.concatenate(keys), np.concatenate(values)))

    @property
    def keys(self) -> Array:
        return self._index.keys

    @property
    def values(self) -> Array:
        return self._rows[1:]

    def __len__(self) -> int:
        return len(self._index)

    def where(self, is_kept: Array) -> "HashTable":
        return HashTable(self.keys[is_kept], self.values[is_kept])

    def numbers(self, hashes: Array) -> Array:
        """Each hash's place among the keys, counted from 1, or 0."""
        numbers = np.zeros(hashes.size, np.int32)
        rows, positions = self._index.find(hashes.ravel())
        numbers[rows] = positions + 1
        return numbers.reshape(hashes.shape)

    def has(self, hashes: Array) -> Array:
        return self.numbers(hashes) > 0

    def __getitem__(self, hashes: Array) -> Array:
        return self._rows.take(self.numbers(hashes), axis=0)


# Everything that a tagger knows apart from its weights, by name.
Tables = dict[str, HashTable]


def sum_by_key(keys: Array, values: Array) -> tuple[Array, Array]:
    order = keys.argsort()
    keys = keys.take(order)
    starts = run_starts(keys)
    return keys.take(starts), np.add.reduceat(values.take(order, axis=0), starts, dtype=np.int64)


def outcomes(keys: Array, is_right: Array) -> tuple[Array, Array]:
    """What `HashTable.summed` needs to count how often each key was right, and how often it occurred."""
    flags = np.broadcast_to(is_right, keys.shape).ravel()
    return keys.ravel(), np.column_stack([flags, np.ones_like(flags)])
