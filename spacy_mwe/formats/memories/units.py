"""What every reader of a bilingual file gives: segments, each in several languages."""

from collections.abc import Sequence
from typing import NamedTuple

from ...languages.locale import primary_language

# It stands for a placeholder or a lone tag: no word, and yet no term runs across it.
GAP = "…"


class Side(NamedTuple):
    tag: str | None  # its language, where the file says
    text: str


class Unit(NamedTuple):
    place: str  # a line, and the segment's own name if it has one
    sides: Sequence[Side]  # the source first, where the format has one
    is_fuzzy: bool = False

    def positions(self, tags: Sequence[str]) -> list[int | None]:
        """Which side is in each language. A region matches its language. Untagged sides go to those left over."""
        free = list(range(len(self.sides)))
        found: list[int | None] = [None] * len(tags)
        for likeness in (_normal, primary_language, None):
            for number, wanted in enumerate(tags):
                for side in free if found[number] is None else ():
                    tag = self.sides[side].tag
                    if likeness(tag) == likeness(wanted) if likeness and tag else not likeness and not tag:
                        found[number] = side
                        free.remove(side)
                        break
        return found


def _normal(tag: str) -> str:
    return tag.lower().replace("_", "-")
