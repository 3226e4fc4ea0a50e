"""Hashes of words and of word sequences, and lookup by hash. Stored indexes and models depend on them all."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import reduce
from itertools import count

import numpy as np
import numpy.typing as npt
from xxhash import xxh3_64_intdigest

from .arrays import Array, first_of_each, offsets_of, ranges_of, tally

# A sequence's hash is a polynomial in this odd number, so it can be extended a word at a time.
_MIXING_SHIFT = np.uint64(31)
HASH_BASE = np.uint64(0x9E3779B97F4A7C13)
# From the hashes of some sequences, those of their next words, and how many words they have so far.
Extend = Callable[[Array, Array, int], Array]


def mix(*parts: npt.ArrayLike) -> Array:
    """One hash for each combination of values. The first part must be an array."""
    hashes: Array = np.multiply(parts[0], HASH_BASE, dtype=np.uint64, casting="unsafe")
    for part in parts[1:]:
        hashes ^= hashes >> _MIXING_SHIFT
        hashes = np.add(hashes, part, dtype=np.uint64, casting="unsafe")
        hashes *= HASH_BASE
    return hashes


POSITION_WEIGHTS = mix(np.arange(32), 1, 2) | np.uint64(1)


def extended(hashes: Array, words: Array, length: int = 0) -> Array:
    """The hashes of sequences with one more word."""
    longer: Array = hashes * HASH_BASE
    longer += words
    return longer


def extended_by_position(hashes: Array, words: Array, length: int) -> Array:
    """The tagger's hash, which is a sum, so that it can be taken for sequences of many lengths at once."""
    return np.asarray(hashes + words * POSITION_WEIGHTS[length])


def ngram_hashes(words: Array, is_word: Array, extend: Extend = extended) -> Iterator[tuple[Array, Array]]:
    """For each length from 1: where that many words stand in a row, and their hashes. The stream ends in a non-word."""
    starts = np.flatnonzero(is_word)
    hashes = np.zeros(len(starts), np.uint64)
    for length in count():
        hashes = extend(hashes, words.take(starts + length), length)
        yield starts, hashes
        goes_on = is_word.take(starts + length + 1)
        starts, hashes = starts[goes_on], hashes[goes_on]


def hash_string(string: str) -> int:
    return xxh3_64_intdigest(string.encode())


def hash_strings(strings: Iterable[str]) -> Array:
    """64-bit hashes that are the same on every machine."""
    return np.fromiter(map(xxh3_64_intdigest, map(str.encode, strings)), np.uint64)


def hash_sequences(word_hashes: Iterable[Array]) -> Array:
    """The hashes of sequences of one length, given as one array per position."""
    return reduce(extended, word_hashes)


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
        self._bucket_starts = np.zeros(len(sizes) + 1, np.int32)
        sizes.cumsum(dtype=np.int32, out=self._bucket_starts[1:])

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
        return rows, positions if len(rows) == len(positions) else positions.take(rows)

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


def letter_hashes(strings: Sequence[str]) -> Array:
    """A hash and a factor for each string, as (m, 2). The hash of x + y is hash(x) + factor(x) * hash(y)."""
    lengths = np.fromiter(map(len, strings), np.int64, len(strings))
    letters = np.frombuffer("".join(strings).encode("utf-32-le"), np.uint32)
    powers = HASH_BASE ** np.arange(lengths.max(initial=0) + 2, dtype=np.uint64)
    terms = letters * powers.take(ranges_of(np.ones_like(lengths), lengths))
    sums = np.append(np.uint64(0), terms.cumsum())
    return np.stack([np.diff(sums[offsets_of(lengths)]), powers.take(lengths)], axis=1)
