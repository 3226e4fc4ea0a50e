"""Building and searching the suffix array of a stream of word ids."""

from collections.abc import Callable

import numpy as np

from ..support.arrays import Array

# For each code length: the first id that takes it, and the first lead byte that announces it.
_FIRST_IDS = np.cumsum([0, 160, 80 << 8, 14 << 16])
_LEAD_BYTES = np.array([0, 160, 240, 254])


def sort_suffixes(ids: Array) -> Array:
    """The start of every suffix of `ids`, in order. Fastest when frequent words have low ids.

    divsufsort works on bytes, so ids are written in an order-preserving code of one to four bytes,
    and only the suffixes that start a word are kept.
    """
    from pydivsufsort import divsufsort

    types = np.arange(int(ids.max()) + 1)
    extra_bytes = _FIRST_IDS.searchsorted(types, "right") - 1
    codes = (_LEAD_BYTES[extra_bytes] << 8 * extra_bytes) + types - _FIRST_IDS[extra_bytes]
    padded = (codes << 8 * (3 - extra_bytes)).astype(">u4")
    is_used = (np.arange(4) <= extra_bytes[:, None]).view(np.uint32).ravel()
    used = np.flatnonzero(is_used.take(ids).view(bool))
    text = padded.take(ids).view(np.uint8).take(used)
    # For each byte: the word that it starts, or -1.
    word_at = np.where(used & 3, -1, used >> 2).astype(np.int32)
    words: Array = word_at.take(divsufsort(text))
    return words.compress(words >= 0)


def find_ranges(
    suffixes: Array, ids_at: Callable[[Array | slice], Array], id_bits: int, queries: Array
) -> tuple[Array, Array]:
    """The range of `suffixes` that starts with each column of `queries`, (n, m), for all columns at once.

    Several words are packed into one integer and compared in one step. `ids_at` reads the stream, and
    repeats its last id past the end.
    """
    low = np.zeros(queries.shape[1], np.int64)
    high = np.full(queries.shape[1], len(suffixes))
    step = 62 // id_bits
    for depth in range(0, len(queries), step):
        words = queries[depth : depth + step]
        live = np.flatnonzero(low < high)
        wanted = _packed(list(words[:, live]), id_bits)
        if not len(live):
            break
        if depth == 0 and len(live) * 100 > len(suffixes):
            # For this many queries it pays to spell out the start of every suffix.
            stream = np.pad(ids_at(slice(None)), (0, len(words)))
            starts = _packed([stream[i : i + len(suffixes)] for i in range(len(words))], id_bits).take(
                suffixes
            )
            order = wanted.argsort()
            low[order] = starts.searchsorted(wanted[order])
            high[order] = starts.searchsorted(wanted[order], "right")
            continue
        targets = np.concatenate([wanted, wanted + 1])
        first, size = np.tile(low[live], 2), np.tile((high - low)[live], 2)
        for _ in range(int(size.max()).bit_length()):
            half = size >> 1
            positions = suffixes.take(first + half, mode="clip").astype(np.int64) + depth
            is_before = (_packed([ids_at(positions + i) for i in range(len(words))], id_bits) < targets) & (
                size > 0
            )
            first += np.where(is_before, half + 1, 0)
            size = np.where(is_before, size - half - 1, half)
        low[live], high[live] = np.split(first, 2)
    return low, high


def _packed(words: list[Array], id_bits: int) -> Array:
    packed = words[0].astype(np.int64)
    for word in words[1:]:
        packed <<= id_bits
        packed |= word
    return packed
