"""Sets of nearby words. Bit j of a mask stands for the word j slots after the first."""

from collections.abc import Iterable, Sequence

import numpy as np

from ..support.arrays import Array


def member_masks(spans: Array, gaps: Array | None) -> Array:
    """From how many slots each set covers, and the mask of those that are not members."""
    covered: Array = (1 << spans) - 1
    return covered if gaps is None else covered & ~gaps


def member_slots(starts: Array, masks: Array) -> Array:
    """The slots of all the sets' members, end to end."""
    bits = 32 if masks.max(initial=0) < 1 << 32 else 64
    is_member = np.unpackbits(masks.astype(f"<u{bits // 8}").view(np.uint8), bitorder="little").view(bool)
    places = np.flatnonzero(is_member)
    return np.asarray(starts.take(places // bits) + places % bits)


def lowest_bit(masks: Array) -> Array:
    return np.asarray(np.bitwise_count((masks & -masks) - 1), np.int64)


def highest_bit(masks: Array) -> Array:
    for shift in (1, 2, 4, 8, 16, 32):
        masks = masks | masks >> shift
    return np.asarray(np.bitwise_count(masks), np.int64) - 1


def without_overlap(members: Sequence[Iterable[int]], order: Iterable[int]) -> list[int]:
    """The numbers of the sets that share no word with one that comes earlier in `order` and was kept."""
    taken: set[int] = set()
    kept = []
    for number in order:
        if taken.isdisjoint(members[number]):
            taken.update(members[number])
            kept.append(number)
    return kept
