"""Ragged arrays, hashes of words and word sequences, and lookup by hash."""

from collections.abc import Iterable
from typing import Any

import numpy as np
import numpy.typing as npt
from xxhash import xxh3_64_intdigest

Array = npt.NDArray[Any]

# A sequence's hash is a polynomial in this odd number, so it can be extended a word at a time.
HASH_BASE = np.uint64(0x9E3779B97F4A7C13)


def offsets_of(lengths: npt.ArrayLike) -> Array:
    """Where each run starts, and then where the last one ends."""
    return np.concatenate([[0], np.cumsum(lengths, dtype=np.int64)])


def owners_of(lengths: Array) -> Array:
    """For each item of all runs laid end to end, the number of its run."""
    return np.repeat(np.arange(len(lengths)), lengths)


def ranges_of(starts: Array, lengths: Array) -> Array:
    """`range(start, start + length)` for each pair, laid end to end."""
    offsets = offsets_of(lengths)
    ranges: Array = np.repeat(starts - offsets[:-1], lengths) + np.arange(offsets[-1])
    return ranges


def run_starts(values: Array) -> Array:
    """The positions at which a new run of equal values starts."""
    is_first = np.empty(len(values), bool)
    is_first[:1] = True
    np.not_equal(values[1:], values[:-1], out=is_first[1:])
    return is_first.nonzero()[0]


def tally(values: Array) -> tuple[Array, Array]:
    """The distinct values in order, and how often each occurs."""
    ordered = np.sort(values)
    starts = run_starts(ordered)
    return ordered[starts], np.diff(starts, append=len(ordered))


def distinct(values: Array) -> Array:
    # For wide integers one SIMD sort is several times as fast as np.unique's hash table.
    ordered = np.sort(values)
    found: Array = ordered[run_starts(ordered)]
    return found


def narrowed(values: Array) -> Array:
    """The integers in the smallest type that holds them."""
    low, high = int(values.min(initial=0)), int(values.max(initial=0))
    return values.astype(np.min_scalar_type(min(low, -high - 1) if low < 0 else high))


def hash_string(string: str) -> int:
    return xxh3_64_intdigest(string.encode())


def hash_strings(strings: Iterable[str]) -> Array:
    """64-bit hashes that are the same on every machine. Stored indexes and models depend on them."""
    return np.fromiter(map(xxh3_64_intdigest, map(str.encode, strings)), np.uint64)


def hash_sequences(word_hashes: Iterable[Array]) -> Array:
    """The hashes of sequences of one length, given as one array per position."""
    positions = iter(word_hashes)
    hashes = next(positions).copy()
    for position in positions:
        hashes *= HASH_BASE
        hashes += position
    return hashes


class KeyIndex:
    """Finds hashes in a sorted array of distinct ones.

    Hashes are spread evenly, so their top bits say almost exactly where to look.
    """

    def __init__(self, keys: Array) -> None:
        # The last key is a sentinel, at which every probe stops.
        self._padded = np.append(keys.astype(np.uint64, copy=False), np.uint64(2**64 - 1))
        bits = len(keys).bit_length() + (2 if len(keys) < 2**21 else 0)
        self._shift = np.uint64(64 - bits)
        sizes = np.bincount((self.keys >> self._shift).view(np.int64), minlength=1 << bits)
        self._bucket_starts = offsets_of(sizes).astype(np.int32)

    @property
    def keys(self) -> Array:
        return self._padded[:-1]

    def __len__(self) -> int:
        return len(self._padded) - 1

    def find(self, hashes: Array) -> tuple[Array, Array]:
        """Which of `hashes` are keys, and the position of each of those among the keys."""
        keys = self._padded
        if len(hashes) < 200:
            positions = keys.searchsorted(hashes)
            rows = (keys.take(positions) == hashes).nonzero()[0]
            return rows, positions.take(rows)
        positions = self._bucket_starts.take((hashes >> self._shift).view(np.int64)).astype(np.intp)
        seen = keys.take(positions)
        is_key = seen == hashes
        short = np.flatnonzero(seen < hashes)
        while len(short):
            positions[short] += 1
            seen, wanted = keys.take(positions.take(short)), hashes.take(short)
            is_key[short] = seen == wanted
            short = short.compress(seen < wanted)
        rows = np.flatnonzero(is_key)
        return rows, positions.take(rows)

    def lookup(self, hashes: Array, values: Array, default: float = 0) -> Array:
        """For each hash the value that stands at its key's position, or `default`."""
        rows, positions = self.find(hashes)
        found = np.full(len(hashes), default, values.dtype)
        found[rows] = values[positions]
        return found


def group_hashes(hashes: Array) -> tuple[Array, Array]:
    """For each distinct hash, where it first occurs and how often it does."""
    keys, counts = tally(hashes)
    return first_of_each(KeyIndex(keys).find(hashes)[1], len(keys)), counts


def first_of_each(ids: Array, size: int) -> Array:
    """Where each id from 0 to `size` first occurs."""
    firsts = np.zeros(size, np.intp)
    firsts[ids[::-1]] = np.arange(len(ids) - 1, -1, -1)
    return firsts


def compacted(ids: Array) -> tuple[Array, Array]:
    """The distinct values of small integers in order, and each one's position among them."""
    is_used = np.zeros(int(ids.max(initial=0)) + 1, bool)
    is_used[ids] = True
    used = np.flatnonzero(is_used)
    positions = np.empty(len(is_used), np.int32)
    positions[used] = np.arange(len(used))
    return used, positions.take(ids)
