"""Ragged arrays, and sorting and grouping."""

from typing import Any

import numpy as np
import numpy.typing as npt

Array = npt.NDArray[Any]


def offsets_of(lengths: npt.ArrayLike) -> Array:
    """Where each run starts, and then where the last one ends."""
    offsets = np.zeros(np.size(lengths) + 1, np.int64)
    np.cumsum(lengths, dtype=np.int64, out=offsets[1:])
    return offsets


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


def by_key(keys: Array, values: Array, combine: np.ufunc = np.add) -> tuple[Array, Array]:
    """The distinct keys in order, each with its values combined."""
    order = keys.argsort()
    starts = run_starts(keys.take(order))
    return keys.take(order.take(starts)), combine.reduceat(values.take(order, axis=0), starts)


def distinct(values: Array) -> Array:
    # For wide integers one SIMD sort is several times as fast as np.unique's hash table.
    ordered = np.sort(values)
    found: Array = ordered[run_starts(ordered)]
    return found


def narrowed(values: Array) -> Array:
    """The integers in the smallest type that holds them."""
    low, high = int(values.min(initial=0)), int(values.max(initial=0))
    return values.astype(np.min_scalar_type(min(low, -high - 1) if low < 0 else high))


def first_of_each(ids: Array, size: int) -> Array:
    """Where each id from 0 to `size` first occurs."""
    firsts = np.zeros(size, np.intp)
    firsts[ids[::-1]] = np.arange(len(ids) - 1, -1, -1)
    return firsts


def lowest_of_each(ids: Array, values: Array, size: int) -> Array:
    """Where each id from 0 to `size` first has its lowest value. The values are integers."""
    lowest = np.full(size, np.iinfo(values.dtype).max, values.dtype)
    np.minimum.at(lowest, ids, values)
    rows = np.flatnonzero(values == lowest.take(ids))
    return rows.take(first_of_each(ids.take(rows), size))


def compacted(ids: Array) -> tuple[Array, Array]:
    """The distinct values of small integers in order, and each one's position among them."""
    is_used = np.zeros(int(ids.max(initial=0)) + 1, bool)
    is_used[ids] = True
    used = np.flatnonzero(is_used)
    positions = np.empty(len(is_used), np.int32)
    positions[used] = np.arange(len(used))
    return used, positions.take(ids)
