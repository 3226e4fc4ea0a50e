"""Finds many word sequences at once, by looking up the hash of each growing prefix."""

from collections.abc import Callable, Sequence
from itertools import chain
from typing import NamedTuple

import numpy as np

from ...languages import english
from ...languages.spelling import fold
from ...support.arrays import (
    HASH_BASE,
    Array,
    KeyIndex,
    distinct,
    hash_strings,
    offsets_of,
    owners_of,
    ranges_of,
)
from ...tokens.columns import PerType
from ...tokens.words import Words
from ..matches import MAX_SPAN, Matches, check_frontier
from .shapes import ANY_SLOT, POSSESSIVE_SLOT, has_slot, words_of

MAX_SLOT_WORDS = 4

_SLOT_HASHES = hash_strings([ANY_SLOT, POSSESSIVE_SLOT])
_is_possessive = PerType.flag(lambda word: fold(word) in english.POSSESSIVES or fold(word).endswith("'s"))

# How many words may be skipped from each slot: in a gap or, if the flag is set, to fill an entry's open slot.
Room = Callable[[Array, bool], Array]


def _prefix_hashes(sequences: Sequence[list[str]]) -> tuple[Array, Array]:
    """The hash of every prefix of every sequence, laid end to end, and the sequences' lengths."""
    lengths = np.fromiter(map(len, sequences), np.int64, len(sequences))
    hashes = hash_strings(chain.from_iterable(sequences))
    longer = np.flatnonzero(lengths > 1)
    places, remaining = offsets_of(lengths)[longer], lengths[longer]
    while len(places):
        hashes[places + 1] += hashes[places] * HASH_BASE
        places, remaining = places[remaining > 2] + 1, remaining[remaining > 2] - 1
    return hashes, lengths


def _steps(normal: Callable[[str], str]) -> PerType:
    """For each token type, the factor and term that extend a hash by all of its pieces."""

    def compute(strings: list[str]) -> Array:
        words = [[word] if word.isalnum() else words_of(word) or [""] for word in map(normal, strings)]
        hashes, lengths = _prefix_hashes(words)
        return np.stack([HASH_BASE ** lengths.astype(np.uint64), hashes[np.cumsum(lengths) - 1]], axis=1)

    return PerType(compute)


_folded_steps = _steps(fold)
# English plurals that a lemmatizer leaves, as it does with capitalised words, or that none has seen.
_singular_steps = _steps(lambda word: english.singular(fold(word)))
_lemma_steps = _steps(lambda lemma: fold(lemma) if lemma.islower() else english.singular(fold(lemma)))


class Readings(NamedTuple):
    """Item i of `factors` and `terms` reads slot i as its form, and item n + i as its lemma."""

    factors: Array  # (2n,)
    terms: Array  # (2n,)
    has_two: Array  # (n,)

    @classmethod
    def of(cls, words: Words, lang: str | None) -> "Readings":
        forms = _folded_steps(words.column("orth"))
        if "lemma" in words.table.columns:
            lemmas = (_lemma_steps if lang == "en" else _folded_steps)(words.column("lemma"))
        else:
            lemmas = _singular_steps(words.column("orth")) if lang == "en" else forms
        factors, terms = np.concatenate(
            [forms.T, lemmas.T], axis=1, out=np.empty((2, 2 * len(forms)), np.uint64)
        )
        has_two = terms[: len(forms)] != terms[len(forms) :]
        has_two[words.boundaries] = factors[words.boundaries] = terms[words.boundaries] = 0
        return cls(factors, terms, has_two)


class _Frontier(NamedTuple):
    starts: Array
    slots: Array  # the next to read
    hashes: Array | None  # of what has been read
    gaps: Array | None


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
        self.has_slots = has_slot(chain.from_iterable(sequences))
        self._has_single_words = bool((lengths == 1).any())
        # Most lookups fail, and one byte per bucket says so sooner than the index can.
        bits = len(self._index).bit_length() + 4
        self._shift = np.uint64(64 - bits)
        self._is_possible = np.zeros(1 << bits, bool)
        self._is_possible[self._index.keys >> self._shift] = True

    def find(
        self, words: Words, readings: Readings, room: Room, max_gap: int = 0, starts: Array | None = None
    ) -> list[Matches]:
        """`entries` in the result numbers the sequences. By default a match may start anywhere."""
        found: list[Matches] = []
        starts = words.is_word.nonzero()[0] if starts is None else starts
        frontier = _Frontier(starts, starts, None, None)
        can_skip = bool(max_gap or self.has_slots)
        while len(frontier.slots):
            rows, hashes = self._read(readings, frontier)
            if frontier.hashes is None and not can_skip and not self._has_single_words:
                # So many words open some entry that checking them is wasted, except for tokens of several pieces.
                is_whole = (readings.factors.take(frontier.slots.take(rows)) != HASH_BASE).nonzero()[0]
                self._collect(frontier, rows.take(is_whole), hashes.take(is_whole), found)
            else:
                rows, hashes = self._collect(frontier, rows, hashes, found)
            gaps = None if frontier.gaps is None else frontier.gaps.take(rows)
            frontier = _Frontier(frontier.starts.take(rows), frontier.slots.take(rows) + 1, hashes, gaps)
            if can_skip and len(rows):
                frontier = self._with_skips(words, frontier, room, max_gap)
        return found

    def _possible(self, hashes: Array) -> Array:
        return self._is_possible.take((hashes >> self._shift).view(np.int64)).nonzero()[0]

    def _read(self, readings: Readings, frontier: _Frontier) -> tuple[Array, Array]:
        """The rows that the word in their slot may carry on, once per reading, and their longer hashes."""
        slots = frontier.slots
        seconds = readings.has_two.take(slots).nonzero()[0]
        places = np.concatenate([slots, slots.take(seconds) + len(readings.has_two)])
        hashes = readings.terms.take(places)
        if frontier.hashes is not None:
            hashes += np.concatenate(
                [frontier.hashes, frontier.hashes.take(seconds)]
            ) * readings.factors.take(places)
        rows = self._possible(hashes)
        hashes, cut = hashes.take(rows), rows.searchsorted(len(slots))
        rows[cut:] = seconds.take(rows[cut:] - len(slots))
        return rows, hashes

    def _collect(
        self, frontier: _Frontier, rows: Array, hashes: Array, found: list[Matches]
    ) -> tuple[Array, Array]:
        """Add the sequences that end here to `found`, and return the rows and hashes that can go on."""
        if not len(rows):
            return rows, hashes
        hits, nodes = self._index.find(hashes)
        rows, sequences = rows.take(hits), self._sequence_at.take(nodes)
        if len(whole := (sequences >= 0).nonzero()[0]):
            ended = rows.take(whole)
            gaps = None if frontier.gaps is None else frontier.gaps.take(ended)
            found.append(
                Matches(
                    frontier.starts.take(ended), frontier.slots.take(ended) + 1, gaps, sequences.take(whole)
                )
            )
        live = self._goes_on.take(nodes).nonzero()[0]
        return rows.take(live), hashes.take(hits.take(live))

    def _with_skips(self, words: Words, frontier: _Frontier, room: Room, max_gap: int) -> _Frontier:
        """The frontier, with a copy of a row for each number of words that it may skip next."""
        starts, slots, hashes, gaps = frontier
        assert hashes is not None
        counts = np.ones(len(slots), np.int64)
        if max_gap:
            left = max_gap if gaps is None else np.maximum(max_gap - np.bitwise_count(gaps).astype(int), 0)
            counts += np.minimum(room(slots, False), left)
        rows = np.arange(len(slots)).repeat(counts)
        check_frontier(len(rows), words)
        skipped, longer = np.arange(len(rows)) - (counts.cumsum() - counts).take(rows), hashes.take(rows)
        if self.has_slots:
            extended = hashes * HASH_BASE
            for slot_hash in _SLOT_HASHES:
                if len(opening := self._possible(extended + slot_hash)):
                    filled = self._filling(words, frontier, room, opening, slot_hash)
                    rows, skipped, longer = map(np.concatenate, zip((rows, skipped, longer), filled))
        starts, slots = starts.take(rows), slots.take(rows)
        new_gaps = (1 << skipped) - 1 << slots - starts
        return _Frontier(
            starts, slots + skipped, longer, new_gaps if gaps is None else new_gaps | gaps.take(rows)
        )

    def _filling(
        self, words: Words, frontier: _Frontier, room: Room, opening: Array, slot_hash: np.uint64
    ) -> tuple[Array, Array, Array]:
        """The rows whose entry has this kind of slot next, once for each number of words that can fill it."""
        assert frontier.hashes is not None
        hits, nodes = self._index.find(frontier.hashes.take(opening) * HASH_BASE + slot_hash)
        opening = opening.take(hits)
        slots = frontier.slots[opening]
        spare = np.maximum(MAX_SPAN // 3 - (slots - frontier.starts[opening]), 0)
        counts = np.minimum(room(slots, True), spare).clip(max=MAX_SLOT_WORDS)
        fills, skipped = owners_of(counts), ranges_of(np.ones_like(counts), counts)
        if slot_hash == _SLOT_HASHES[1]:
            fits = _is_possessive(words.column("orth").at(slots[fills] + skipped - 1))
            fills, skipped = fills[fits], skipped[fits]
        return opening[fills], skipped, self._index.keys[nodes[fills]]
