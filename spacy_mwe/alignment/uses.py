"""Where the terms are in the source."""

from typing import NamedTuple

import numpy as np
import polars as pl

from ..matching.lexicon.matcher import LexiconMatcher
from ..matching.word_sets import member_slots
from ..support.arrays import Array, offsets_of, ranges_of
from .pieces import CONTENT, Pieces


class Uses(NamedTuple):
    """n uses of terms, in the order of their units."""

    terms: Array  # (n,) the number of each one's entry
    units: Array  # (n,)
    is_bare: Array  # (n,) whether it starts with a content word, and so its translation with no article
    pieces: Array  # those of all uses, laid end to end, each counted from the start of its unit
    offsets: Array  # (n + 1,) into `pieces`

    @classmethod
    def of(cls, matcher: LexiconMatcher, source: Pieces) -> "Uses":
        matches = matcher.uses(source.words)
        rows = pl.DataFrame({"start": matches.starts, "term": matches.entries, "end": matches.ends})
        rows = (
            rows.with_row_index()
            .sort("start", "term", "end")
            .unique(["start", "term"], keep="first", maintain_order=True)
        )
        matches = matches.take(rows["index"].to_numpy())
        slots = member_slots(matches.starts, matches.masks())
        firsts = source.slots.searchsorted(slots)
        parts = source.slots.searchsorted(slots, "right") - firsts
        pieces, offsets = ranges_of(firsts, parts), offsets_of(parts)[offsets_of(matches.sizes())]
        units = source.starts.searchsorted(pieces[offsets[:-1]], "right") - 1
        return cls(
            rows["term"].to_numpy(),
            units,
            source.kinds[pieces[offsets[:-1]]] == CONTENT,
            pieces - source.starts[units].repeat(np.diff(offsets)),
            offsets,
        )

    def slots_of(self, use: int, source: Pieces) -> Array:
        own = self.pieces[self.offsets[use] : self.offsets[use + 1]]
        return np.asarray(source.slots[source.starts[self.units[use]] + own])
