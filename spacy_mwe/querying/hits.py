"""Where something occurs in one shard, counted in tokens."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import NamedTuple

import numpy as np

from ..matching.matches import Matches
from ..support.arrays import Array, owners_of, ranges_of
from ..tokens.words import Words

_MASK_BITS = 62


class Hits(NamedTuple):
    """In text order. Of a split hit, `members` has bit i set for each member starts + i. For any other it is 0."""

    starts: Array
    ends: Array
    members: Array

    @classmethod
    def whole(cls, starts: Array, ends: Array) -> Hits:
        return cls(starts, ends, np.zeros(len(starts), np.int64))

    @classmethod
    def of_slots(cls, groups: Iterable[Array], words: Words) -> Hits:
        """Each group is an (n, m) array: the slots of m hits with n words."""
        parts = [NO_HITS]
        for slots in groups:
            tokens = words.tokens.take(slots)
            masks = np.bitwise_or.reduce(1 << (tokens - tokens[0]).clip(max=_MASK_BITS), axis=0)
            parts.append(cls(tokens[0], tokens[-1] + 1, masks * (slots[-1] - slots[0] >= len(slots))))
        return cls.joined(parts)

    @classmethod
    def of_matches(cls, matches: Matches, words: Words) -> Hits:
        return cls.of_slots((slots for _, slots in matches.by_size()), words)

    @classmethod
    def joined(cls, parts: Iterable[Hits]) -> Hits:
        hits = cls(*map(np.concatenate, zip(NO_HITS, *parts)))
        return hits.take(np.lexsort((hits.ends, hits.starts)))

    @property
    def total(self) -> int:
        return len(self.starts)

    def take(self, rows: Array | slice) -> Hits:
        return Hits(self.starts[rows], self.ends[rows], self.members[rows])

    def starting_at(self, starts: Array) -> Hits:
        """The same hits, where their tokens have other numbers."""
        return Hits(starts, starts + self.ends - self.starts, self.members)

    def member_tokens(self) -> tuple[Array, Array]:
        """For all the members end to end: the row of each one's hit, and its token."""
        lengths = self.ends - self.starts
        rows, tokens = owners_of(lengths), ranges_of(self.starts, lengths)
        masks = self.members.take(rows)
        is_member = (masks == 0) | (masks >> (tokens - self.starts.take(rows)).clip(max=_MASK_BITS) & 1 > 0)
        return rows[is_member], tokens[is_member]


NO_HITS = Hits(*np.zeros((3, 0), np.int64))


class Answer(NamedTuple):
    """The hits of one query, for each shard of the index."""

    query: str
    hits: Iterator[Hits]
