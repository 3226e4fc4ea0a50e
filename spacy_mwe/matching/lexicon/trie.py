"""Finds many word sequences at once, by looking up the hash of each growing prefix."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np

from ...support.arrays import Array, distinct
from ...support.hashing import HASH_BASE, KeyIndex
from ...tokens.words import Words
from ..matches import Matches
from ..word_sets import member_masks
from .readings import Readings, prefix_hashes

# How many words may be skipped from each slot.
Room = Callable[[Array], Array]


class _Frontier(NamedTuple):
    starts: Array
    slots: Array  # the next to read
    hashes: Array | None  # of what has been read
    gaps: Array | None


class Trie:
    """`sequence_at` and `goes_on` say for each prefix in the index which sequence it is, or -1, and if it starts one.

    With `most_per_start`, only so many of the nearest partial matches from one start are followed.
    """

    def __init__(
        self, index: KeyIndex, sequence_at: Array, goes_on: Array, most_per_start: int | None = None
    ) -> None:
        self._index, self._sequence_at, self._goes_on = index, sequence_at, goes_on
        self._most_per_start = most_per_start
        self._has_single_words = True
        # Most lookups fail, and one byte per bucket says so sooner than the index can.
        bits = len(self._index).bit_length() + 4
        self._shift = np.uint64(64 - bits)
        self._is_possible = np.zeros(1 << bits, bool)
        self._is_possible[self._index.keys >> self._shift] = True

    @classmethod
    def of(cls, sequences: Sequence[Sequence[str]]) -> tuple["Trie", dict[int, list[int]]]:
        """Where sequences are the same, the first is the one found. The dictionary has the others under it."""
        prefixes, lengths = prefix_hashes(sequences)
        index = KeyIndex(distinct(prefixes))
        nodes, lasts = index.find(prefixes)[1], np.cumsum(lengths) - 1
        trie = cls(index, np.full(len(index), -1), np.zeros(len(index), bool))
        trie._sequence_at[nodes[lasts][::-1]] = np.arange(len(sequences))[::-1]
        trie._goes_on[np.delete(nodes, lasts)] = True
        trie._has_single_words = bool((lengths == 1).any())
        firsts, twins = trie._sequence_at[nodes[lasts]], defaultdict(list)
        for number in np.flatnonzero(firsts != np.arange(len(firsts))).tolist():
            twins[int(firsts[number])].append(number)
        return trie, dict(twins)

    def find(
        self,
        words: Words,
        readings: Readings,
        room: Room | None = None,
        max_gap: int = 0,
        starts: Array | None = None,
    ) -> list[Matches]:
        """`entries` in the result numbers the sequences. By default a match may start anywhere."""
        found: list[Matches] = []
        starts = words.is_word.nonzero()[0] if starts is None else starts
        frontier = _Frontier(starts, starts, None, None)
        can_skip = max_gap > 0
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
            if room and can_skip and len(rows):
                frontier = self._with_skips(frontier, room, max_gap)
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
        if self._most_per_start:
            starts = frontier.starts.take(rows.take(hits))
            is_near = np.arange(len(hits)) - starts.searchsorted(starts) < self._most_per_start
            hits, nodes = hits[is_near], nodes[is_near]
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

    def _with_skips(self, frontier: _Frontier, room: Room, max_gap: int) -> _Frontier:
        """The frontier, with a copy of a row for each number of words that it may skip next."""
        starts, slots, hashes, gaps = frontier
        assert hashes is not None
        left = max_gap if gaps is None else np.maximum(max_gap - np.bitwise_count(gaps).astype(int), 0)
        counts = 1 + np.minimum(room(slots), left)
        rows = np.arange(len(slots)).repeat(counts)
        skipped, longer = np.arange(len(rows)) - (counts.cumsum() - counts).take(rows), hashes.take(rows)
        starts, slots = starts.take(rows), slots.take(rows)
        new_gaps = member_masks(skipped, None) << (slots - starts)
        return _Frontier(
            starts, slots + skipped, longer, new_gaps if gaps is None else new_gaps | gaps.take(rows)
        )
