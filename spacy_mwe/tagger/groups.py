"""Sets of nearby words, which is what both proposals and gold expressions are."""

from collections.abc import Iterable, Sequence
from functools import cached_property, reduce

import numpy as np

from ..matching.word_sets import highest_bit, member_masks, member_slots
from ..support.arrays import Array, distinct, offsets_of, owners_of
from ..support.hashing import POSITION_WEIGHTS

MAX_WORDS = 8  # in a proposal
MAX_GAP = 12  # words left out between its first and its last
MAX_EXTENT = 32  # the bits in a mask


class Groups:
    """n sets of slots. Each is one integer: its first slot, then a mask of its members from there on.

    Arrays "by member" list the members of all groups end to end.
    """

    def __init__(self, codes: Array) -> None:
        self.codes = codes

    @classmethod
    def from_masks(cls, first: Array, masks: Array | int) -> "Groups":
        return cls(first.astype(np.int64) << MAX_EXTENT | masks)

    @classmethod
    def from_columns(cls, *columns: Array) -> "Groups":
        """From one array of slots per member, in any order. Those too far apart are left out."""
        first, last = reduce(np.minimum, columns), reduce(np.maximum, columns)
        masks = reduce(np.bitwise_or, (1 << (column - first) for column in columns))
        return cls.from_masks(first, masks)[last - first < MAX_GAP + len(columns)]

    @classmethod
    def from_lists(cls, groups: Iterable[Sequence[int]]) -> "Groups":
        """One group per list of ascending slots, none of which may stretch beyond MAX_EXTENT."""
        codes = [slots[0] << MAX_EXTENT | sum(1 << (slot - slots[0]) for slot in slots) for slots in groups]
        return cls(np.array(codes, np.int64))

    @classmethod
    def union(cls, parts: Iterable["Groups"]) -> "Groups":
        """The distinct groups, in order of their first slots."""
        return cls(distinct(np.concatenate([np.zeros(0, np.int64), *(part.codes for part in parts)])))

    def __len__(self) -> int:
        return len(self.codes)

    def __getitem__(self, rows: Array | slice) -> "Groups":
        return Groups(self.codes[rows])

    def tolist(self) -> list[list[int]]:
        slots = self.slots.tolist()
        return [slots[start : start + size] for start, size in zip(self.starts.tolist(), self.sizes.tolist())]

    def among(self, others: "Groups") -> Array:
        return np.isin(self.codes, others.codes)

    @cached_property
    def first(self) -> Array:
        return np.asarray(self.codes >> MAX_EXTENT)

    @cached_property
    def masks(self) -> Array:
        return np.asarray(self.codes & (2**MAX_EXTENT - 1))

    @cached_property
    def sizes(self) -> Array:
        return np.asarray(np.bitwise_count(self.masks), np.intp)

    @cached_property
    def last(self) -> Array:
        return np.asarray(self.first + highest_bit(self.masks))

    @cached_property
    def gaps(self) -> Array:
        """How many words are left out."""
        gaps: Array = self.last - self.first + 1 - self.sizes
        return gaps

    @cached_property
    def starts(self) -> Array:
        """Where each group starts in an array by member."""
        return offsets_of(self.sizes)[:-1]

    @cached_property
    def owners(self) -> Array:
        """By member: its group."""
        return owners_of(self.sizes)

    @cached_property
    def slots(self) -> Array:
        """By member: its slot."""
        return member_slots(self.first, self.masks)

    @cached_property
    def _weights(self) -> Array:
        return POSITION_WEIGHTS.take(np.arange(len(self.slots)) - self.starts.take(self.owners))

    def sum(self, by_member: Array) -> Array:
        return np.add.reduceat(by_member, self.starts)

    def ordered(self, by_member: Array) -> Array:
        """A hash of the members' values in their order."""
        return self.sum(by_member.astype(np.uint64, copy=False) * self._weights)

    def bag(self, column: Array) -> Array:
        """A hash of the members' values in `column`, whatever their order."""
        return self.sum(column.take(self.slots))

    def sequence(self, column: Array) -> Array:
        return self.ordered(column.take(self.slots))

    def ranks(self, slots: Array) -> Array:
        """For one slot by member: its place in that member's group, counted from 1, or 0 if outside."""
        masks, offsets = self.masks.take(self.owners), slots - self.first.take(self.owners)
        offsets[(offsets < 0) | (offsets > MAX_EXTENT)] = MAX_EXTENT
        is_member, up_to_it = (masks >> offsets) & 1, member_masks(offsets + 1, None)
        return np.asarray(np.bitwise_count(masks & up_to_it) * is_member)

    def links(self, heads: Array) -> Array:
        """By member: the rank of its head, else MAX_EXTENT plus that of its head's head, else 0."""
        parents = heads.take(self.slots)
        near, far = self.ranks(parents), self.ranks(heads.take(parents))
        links = np.where(near > 0, near, np.where(far > 0, far + MAX_EXTENT, 0))
        return np.where(parents != self.slots, links, 0)
