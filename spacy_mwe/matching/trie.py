"""Finds many word sequences at once, by looking up the hash of each growing prefix."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np

from ..corpus.columns import PerType
from ..corpus.words import Words
from ..support.arrays import (
    HASH_BASE,
    Array,
    KeyIndex,
    distinct,
    hash_strings,
    offsets_of,
    owners_of,
    ranges_of,
)
from ..support.spelling import fold
from . import english
from .matches import MAX_SPAN, Matches, check_frontier
from .shapes import ANY_SLOT, POSSESSIVE_SLOT, words_of

MAX_SLOT_WORDS = 4

_SLOT_HASHES = hash_strings([ANY_SLOT, POSSESSIVE_SLOT])
_is_possessive = PerType.flag(lambda word: fold(word) in english.POSSESSIVES or fold(word).endswith("'s"))


def _prefix_hashes(sequences: Sequence[list[str]]) -> tuple[Array, Array]:
    """The hash of every prefix of every sequence, laid end to end, and the sequences' lengths."""
    lengths = np.fromiter(map(len, sequences), np.int64, len(sequences))
    hashes = hash_strings([word for words in sequences for word in words])
    longer = np.flatnonzero(lengths > 1)
    places, remaining = offsets_of(lengths)[longer], lengths[longer]
    while len(places):
        hashes[places + 1] += hashes[places] * HASH_BASE
        places, remaining = places[remaining > 2] + 1, remaining[remaining > 2] - 1
    return hashes, lengths


def _steps(normal: Callable[[str], str]) -> PerType:
    """For each token type, the factor and term that extend a hash by all of its pieces."""

    def compute(strings: list[str]) -> Array:
        hashes, lengths = _prefix_hashes([words_of(normal(string)) or [""] for string in strings])
        return np.stack([HASH_BASE ** lengths.astype(np.uint64), hashes[np.cumsum(lengths) - 1]], axis=1)

    return PerType(compute)


_folded_steps = _steps(fold)
# English plurals that a lemmatizer leaves, as it does with capitalised words, or that none has seen.
_singular_steps = _steps(lambda word: english.singular(fold(word)))
_lemma_steps = _steps(lambda lemma: fold(lemma) if lemma.islower() else english.singular(fold(lemma)))


class Readings(NamedTuple):
    """Row i of `steps` reads slot i as its form, and row n + i as its lemma."""

    steps: Array  # (2n, 2)
    has_two: Array  # (n,)

    @classmethod
    def of(cls, words: Words, lang: str | None) -> "Readings":
        forms = _folded_steps(words.column("orth"))
        if "lemma" in words.table.columns:
            lemmas = (_lemma_steps if lang == "en" else _folded_steps)(words.column("lemma"))
        else:
            lemmas = _singular_steps(words.column("orth")) if lang == "en" else forms
        has_two = (forms[:, 1] != lemmas[:, 1]) & words.is_word
        forms[words.boundaries] = 0
        return cls(np.concatenate([forms, lemmas]), has_two)


class Trie:
    def __init__(self, sequences: Sequence[list[str]]) -> None:
        """Where two sequences are the same, the first is the one found."""
        prefixes, lengths = _prefix_hashes(sequences)
        self._index = KeyIndex(distinct(prefixes))
        nodes = self._index.find(prefixes)[1]
        lasts = np.cumsum(lengths) - 1
        self._sequence_at = np.full(len(self._index), -1)
        self._sequence_at[nodes[lasts][::-1]] = np.arange(len(sequences))[::-1]
        self._goes_on = np.zeros(len(self._index), bool)
        self._goes_on[np.delete(nodes, lasts)] = True
        self._has_slots = any(ANY_SLOT in words or POSSESSIVE_SLOT in words for words in sequences)

    def find(
        self, words: Words, readings: Readings, room: Callable[[Array, bool], Array], max_gap: int = 0
    ) -> list[Matches]:
        """`entries` numbers the sequences. `room(slots, for_slot)` says how many words may be skipped from each slot."""
        found = []
        starts = slots = np.arange(len(words))
        hashes = gaps = None
        while len(slots):
            rows, nodes = self._read(readings, slots, hashes)
            starts, slots = starts.take(rows), slots.take(rows) + 1
            gaps = None if gaps is None else gaps.take(rows)
            sequences = self._sequence_at.take(nodes)
            if len(ended := (sequences >= 0).nonzero()[0]):
                found.append(Matches(starts, slots, gaps, sequences).take(ended))
            rows = self._goes_on.take(nodes).nonzero()[0]
            starts, slots, hashes = (
                starts.take(rows),
                slots.take(rows),
                self._index.keys.take(nodes.take(rows)),
            )
            if len(rows) and (max_gap or self._has_slots):
                gaps = np.zeros(len(rows), np.int64) if gaps is None else gaps.take(rows)
                starts, slots, hashes, gaps = self._with_skips(
                    words, starts, slots, hashes, gaps, room, max_gap
                )
        return found

    def _read(self, readings: Readings, slots: Array, hashes: Array | None) -> tuple[Array, Array]:
        """The rows of the frontier that the word in their slot carries on, and the nodes that they reach."""
        seconds = readings.has_two.take(slots).nonzero()[0]
        steps = readings.steps.take(
            np.concatenate([slots, slots.take(seconds) + len(readings.has_two)]), axis=0
        )
        rows = np.concatenate([np.arange(len(slots)), seconds])
        extended = steps[:, 1] if hashes is None else hashes.take(rows) * steps[:, 0] + steps[:, 1]
        hits, nodes = self._index.find(extended)
        return rows.take(hits), nodes

    def _with_skips(
        self,
        words: Words,
        starts: Array,
        slots: Array,
        hashes: Array,
        gaps: Array,
        room: Callable[[Array, bool], Array],
        max_gap: int,
    ) -> tuple[Array, ...]:
        """The frontier, with a copy of a row for each number of words that it may skip next."""
        spare = np.maximum(MAX_SPAN // 2 - (slots - starts), 0)
        counts = (
            1
            + np.minimum(
                np.minimum(room(slots, False), spare),
                np.maximum(max_gap - np.bitwise_count(gaps).astype(int), 0),
            )
            if max_gap
            else np.ones_like(slots)
        )
        check_frontier(int(counts.sum()), words)
        rows, skipped = owners_of(counts), ranges_of(np.zeros_like(counts), counts)
        parts = [(rows, skipped, hashes.take(rows))]
        for slot_hash in _SLOT_HASHES if self._has_slots else ():
            opening, nodes = self._index.find(hashes * HASH_BASE + slot_hash)
            if len(opening):
                counts = np.minimum(room(slots[opening], True), spare[opening]).clip(max=MAX_SLOT_WORDS)
                fills, skipped = owners_of(counts), ranges_of(np.ones_like(counts), counts)
                if slot_hash == _SLOT_HASHES[1]:
                    fits = _is_possessive(words.column("orth").at(slots[opening[fills]] + skipped - 1))
                    fills, skipped = fills[fits], skipped[fits]
                parts.append((opening[fills], skipped, self._index.keys[nodes[fills]]))
        rows, skipped, hashes = map(np.concatenate, zip(*parts))
        starts, slots = starts.take(rows), slots.take(rows)
        return starts, slots + skipped, hashes, gaps.take(rows) | (1 << skipped) - 1 << slots - starts
