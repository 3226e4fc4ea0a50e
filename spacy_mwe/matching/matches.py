"""Sets of words found in a stream, and the policies that choose among them."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple, Protocol

import numpy as np

from ..support.arrays import Array, offsets_of, run_starts
from ..support.errors import MweError
from ..tokens.words import Words
from .word_sets import member_masks, member_slots, without_overlap

# Gaps are kept as the bits of one integer.
MAX_SPAN = 60


class Matches(NamedTuple):
    """Match i covers the slots from starts[i] up to ends[i], except start + j for each bit j in gaps[i]."""

    starts: Array
    ends: Array
    gaps: Array | None = None
    entries: Array | None = None  # what each is a match of

    @property
    def total(self) -> int:
        return len(self.starts)

    @classmethod
    def joined(cls, parts: Sequence[Matches]) -> Matches:
        if len(parts) < 2:
            return parts[0] if parts else NO_MATCHES
        starts, ends, gaps, entries = zip(*parts)
        all_gaps = None
        if any(part is not None for part in gaps):
            all_gaps = np.concatenate([np.zeros_like(s) if g is None else g for s, g in zip(starts, gaps)])
        return cls(
            np.concatenate(starts),
            np.concatenate(ends),
            all_gaps,
            None if any(part is None for part in entries) else np.concatenate(entries),
        )

    def take(self, rows: Array) -> Matches:
        starts, ends, gaps, entries = self
        return Matches(
            starts.take(rows),
            ends.take(rows),
            None if gaps is None else gaps.take(rows),
            None if entries is None else entries.take(rows),
        )

    def masks(self) -> Array:
        return member_masks(self.ends - self.starts, self.gaps)

    def sizes(self) -> Array:
        """The number of members of each match."""
        spans: Array = self.ends - self.starts
        return spans if self.gaps is None else spans - np.bitwise_count(self.gaps)

    def by_size(self) -> Iterator[tuple[Array, Array]]:
        """For each size n: the m rows of that size, and their members' slots as an (n, m) array."""
        sizes = self.sizes()
        for size in np.bincount(sizes).nonzero()[0].tolist():
            rows = (sizes == size).nonzero()[0]
            starts = self.starts.take(rows)
            slots = starts + np.arange(size)[:, None]
            if self.gaps is not None:
                gappy = self.gaps.take(rows).nonzero()[0]
                some = self.take(rows.take(gappy))
                slots[:, gappy] = member_slots(some.starts, some.masks()).reshape(-1, size).T
            yield rows, slots

    def any_in_gap(self, flags: Array) -> Array:
        """For each match, whether one of the words in its gaps has the flag, which is given by slot."""
        assert self.gaps is not None
        offsets = np.arange((self.ends - self.starts).max())
        is_in_gap = self.gaps[:, None] >> offsets & 1
        return np.asarray((flags.take(self.starts[:, None] + offsets, mode="clip") & is_in_gap).any(axis=1))

    def without(self, flags: Array | None) -> Matches:
        """Those of which no member has the flag, which is given by slot."""
        if flags is None or not self.total or not np.count_nonzero(flags):
            return self
        if self.gaps is None:
            flagged = offsets_of(flags)
            return self.take((flagged.take(self.starts) == flagged.take(self.ends)).nonzero()[0])
        is_kept = np.ones(self.total, bool)
        for rows, slots in self.by_size():
            is_kept[rows] = ~flags.take(slots).any(axis=0)
        return self.take(is_kept.nonzero()[0])

    def slots_of(self, row: int) -> list[int]:
        start, gaps = int(self.starts[row]), 0 if self.gaps is None else int(self.gaps[row])
        return [slot for slot in range(start, int(self.ends[row])) if not gaps >> (slot - start) & 1]

    def without_repeats(self) -> Matches:
        """In text order, and with only the first of those that have the same members."""
        places = self.starts << 6 | self.ends - self.starts
        order = places.argsort(kind="stable")
        firsts = run_starts(places.take(order))
        if self.gaps is None or len(firsts) == len(order):
            return self.take(order.take(firsts))
        # Sorted by place already, this second sort has little left to do.
        order = order.take(np.lexsort((self.gaps.take(order), places.take(order))))
        is_new = np.ones(len(order), bool)
        places, gaps = places.take(order), self.gaps.take(order)
        is_new[1:] = (places[1:] != places[:-1]) | (gaps[1:] != gaps[:-1])
        return self.take(order.compress(is_new))

    def one_per_start(self, longest: bool) -> Matches:
        """The longest or shortest match at each start, in text order. Span decides, then size."""
        lengths = self.ends - self.starts
        if self.gaps is not None:
            lengths = lengths << 6 | self.sizes()
        order = ((self.starts << 12) + (-lengths if longest else lengths)).argsort(kind="stable")
        return self.take(order.take(run_starts(self.starts.take(order))))

    def outermost(self) -> Matches:
        """From matches in text order with different starts, those that lie within no other."""
        reached = np.append(0, np.maximum.accumulate(self.ends)[:-1])
        return self.take(np.flatnonzero(self.ends > reached))

    def left_to_right(self) -> Matches:
        """From matches in text order, each one that starts after the last one kept has ended."""
        spans = list(map(range, self.starts.tolist(), self.ends.tolist()))
        return self.take(np.array(without_overlap(spans, range(self.total)), int))

    def largest_first(self) -> Matches:
        """From matches in text order, a set that shares no word: most members first, then smallest gaps."""
        overlaps = self.starts[1:] < np.maximum.accumulate(self.ends)[:-1]
        if not np.count_nonzero(overlaps):
            return self
        is_contested = np.zeros(self.total, bool)
        is_contested[1:] = overlaps
        is_contested[:-1] |= overlaps
        rows = is_contested.nonzero()[0]
        rivals = self.take(rows)
        spans = rivals.ends - rivals.starts
        order = (spans - (rivals.sizes() << 6)).argsort(kind="stable")
        members: list[Iterable[int]] = list(map(range, rivals.starts.tolist(), rivals.ends.tolist()))
        for row in () if rivals.gaps is None else rivals.gaps.nonzero()[0].tolist():
            members[row] = rivals.slots_of(row)
        is_kept = ~is_contested
        is_kept[rows[without_overlap(members, order.tolist())]] = True
        return self.take(is_kept.nonzero()[0])


NO_MATCHES = Matches(np.zeros(0, np.int64), np.zeros(0, np.int64), None, np.zeros(0, np.int64))


class Finder(Protocol):
    """Anything that finds sets of words: patterns, a lexicon, spelling variants."""

    def find(self, words: Words) -> Matches: ...


class AnyFinder(NamedTuple):
    """What any of several finders finds."""

    finders: Sequence[Finder]

    def find(self, words: Words) -> Matches:
        found = [finder.find(words) for finder in self.finders]
        return found[0] if len(found) == 1 else Matches.joined(found).without_repeats()


def check_frontier(size: int, words: Words) -> None:
    """Gaps let matches multiply, so their number is limited to keep memory in proportion to the text."""
    if size > 500_000 + 12 * len(words):
        raise MweError(
            "There are over 12 ways per word to match with gaps here. Allow fewer or shorter gaps, "
            "or remove text that repeats one word many times."
        )
