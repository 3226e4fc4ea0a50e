"""What a finder finds in one shard, grouped by length and identified by hash."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
import polars as pl

from ..index.shard import Shard
from ..matching.matches import Finder, Matches
from ..support.arrays import Array
from ..support.hashing import KeyIndex, hash_sequences
from ..tokens.table import TokenTable
from ..tokens.words import Attr, Words


class SameLength(NamedTuple):
    """The m occurrences that have n words, in text order."""

    slots: Array  # (n, m)
    ids: Array  # (m,) their candidates' hashes or, once the candidates are known, numbers

    def between(self, low: int, high: int) -> "SameLength":
        rows = np.flatnonzero((self.ids >= low) & (self.ids < high))
        return SameLength(self.slots.take(rows, axis=1), self.ids.take(rows))


class Occurrences(NamedTuple):
    words: Words
    matches: Matches
    groups: list[SameLength]

    def among(self, candidates: KeyIndex) -> Iterator[SameLength]:
        """The occurrences of `candidates`, with each one's number."""
        for slots, hashes in self.groups:
            hits, numbers = candidates.find(hashes)
            if len(hits):
                yield SameLength(slots.take(hits, axis=1), numbers)


@dataclass(frozen=True)
class Search:
    """What to look for, and what makes two finds the same candidate."""

    finder: Finder
    attr: Attr
    prepare: Callable[[Words], Words] | None = None

    def words(self, shard: Shard) -> Words:
        words = shard.words(self.attr.keeps_hyphens)
        return self.prepare(words) if self.prepare else words

    def table(self, shard: Shard) -> TokenTable:
        return self.words(shard).table if self.prepare else shard.table()

    def run(self, shard: Shard) -> Occurrences:
        words = self.words(shard)
        matches = self.finder.find(words)
        hashes = words.hashes(self.attr)
        groups = [
            SameLength(slots, hash_sequences(map(hashes.take, slots))) for _, slots in matches.by_size()
        ]
        return Occurrences(words, matches, groups)

    def completed(self, described: pl.DataFrame) -> pl.DataFrame:
        """The candidates' rows, with whatever else this kind of search knows about them."""
        return described


def location(shard_number: int, tokens: Array) -> Array:
    """One integer for a place in the corpus, which sorts in text order."""
    return np.asarray(shard_number << 32 | tokens.astype(np.int64))
