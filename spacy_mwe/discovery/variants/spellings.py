"""Where words stand spaced, hyphenated or joined in one shard (Nevěřilová 2018, section 4.1)."""

from functools import cached_property

import numpy as np

from ...index.shard import Shard
from ...languages.spelling import is_punctuation, pieces
from ...support.arrays import Array, run_starts
from ...support.hashing import KeyIndex, hash_sequences, letter_hashes
from ...tokens.columns import PerType
from ...tokens.splitting import as_written
from ...tokens.words import SPACED, Attr, Words, hash_of

SPELLINGS = ("spaced", "hyphenated", "joined")
LOWER = Attr("lower")

_KEPT_TOKENS = 15_000_000  # about 30 bytes each

_is_plain_word = PerType.flag(
    lambda word: word.isalnum() or (pieces(word) == [word] and not is_punctuation(word))
)


_letter_hashes_of = PerType(letter_hashes)


def written_words(shard: Shard) -> Words:
    return Words(as_written(shard.table()), folding=shard.folding)


class KeptWords:
    """`written_words`, keeping those of the first few shards for the next pass. A cluster's workers keep none."""

    def __init__(self, most: int = _KEPT_TOKENS) -> None:
        self._most = most
        self._kept: dict[Shard, Words] = {}

    def __reduce__(self) -> tuple[type, tuple[int]]:
        return KeptWords, (0,)

    def __call__(self, shard: Shard) -> Words:
        if shard in self._kept:
            return self._kept[shard]
        words = written_words(shard)
        if sum(each.info.tokens for each in [shard, *self._kept]) <= self._most:
            self._kept[shard] = words
        return words


class Spellings:
    """A sequence of n words is given by the slot that it starts in.

    Only whole spellings count: *anti-war film* holds no spaced *war film*, and *sci-fi-ish* no *sci-fi*.
    """

    def __init__(self, words: Words) -> None:
        """`words` come from `written_words`."""
        self.words = words
        self.keys = words.keys(LOWER)
        self._is_plain = _is_plain_word(self.keys) & words.is_word
        if (unsearched := words.unsearched()) is not None:
            self._is_plain &= ~unsearched
        self._stands_alone = self._is_plain.copy()
        self._stands_alone[words.after_hyphens] = self._stands_alone[words.after_hyphens - 1] = False

    @cached_property
    def _hashes(self) -> Array:
        return self.words.hashes(LOWER)

    def hashes(self, starts: Array, length: int) -> Array:
        """What identifies a sequence: the hash of its lower-cased words."""
        return hash_sequences(hash_of(self.keys.at(starts + offset)) for offset in range(length))

    def letters(self, starts: Array, length: int) -> Array:
        """The letter hash of a sequence's joined spelling."""
        hashes, factors = _letter_hashes_of.of(self.keys.vocabulary).T.copy()
        joined = np.zeros(len(starts), np.uint64)
        for offset in reversed(range(length)):
            types = self.keys.ids[offset:].take(starts)
            joined = hashes.take(types) + factors.take(types) * joined
        return joined

    def spaced(self, length: int) -> Array:
        return np.flatnonzero(self._starts_spaced(length))

    def _starts_spaced(self, length: int) -> Array:
        is_link = self._stands_alone & (self.words.separators == SPACED)
        is_start = self._stands_alone[length - 1 :].copy()
        for offset in range(length - 1):
            is_start &= is_link[offset : offset + len(is_start)]
        return is_start

    def hyphenated(self, length: int) -> Array:
        later = self.words.after_hyphens
        firsts = run_starts(later - np.arange(len(later)))
        starts = later[firsts[np.diff(firsts, append=len(later)) == length - 1]] - 1
        return np.asarray(starts[self._is_plain[starts + np.arange(length)[:, None]].all(axis=0)])

    def find(self, spelling: str, length: int, wanted: KeyIndex) -> tuple[Array, Array]:
        """Where `wanted` sequences stand "spaced" or "hyphenated", and each one's position among those."""
        if spelling == "spaced":
            # Nearly every slot starts one, so all are hashed, as slices.
            is_start = self._starts_spaced(length)
            starts, positions = wanted.find(
                hash_sequences(self._hashes[i : i + len(is_start)] for i in range(length))
            )
            return starts[is_start[starts]], positions[is_start[starts]]
        starts = self.hyphenated(length)
        rows, positions = wanted.find(self.hashes(starts, length))
        return starts.take(rows), positions

    def word_counts(self) -> tuple[Array, Array]:
        """The letter hashes of the words that stand alone, and their counts."""
        counts = np.bincount(self.keys.ids[self._stands_alone])
        types = np.flatnonzero(counts)
        return _letter_hashes_of.of(self.keys.vocabulary)[types, 0], counts[types]

    def joined(self, wanted: KeyIndex) -> tuple[Array, Array]:
        """The slots of the words whose letter hashes are `wanted`, and each one's position among those."""
        letters = _letter_hashes_of.of(self.keys.vocabulary)[:, 0]
        positions = wanted.lookup(letters, np.arange(len(wanted), dtype=np.int32), -1)
        slots = np.flatnonzero((positions >= 0).take(self.keys.ids) & self._stands_alone)
        return slots, positions.take(self.keys.ids.take(slots))
