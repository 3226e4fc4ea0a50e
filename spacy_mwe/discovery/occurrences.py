"""What a finder finds in one shard, grouped by length and identified by hash."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np
import polars as pl

from ..index.corpus import Corpus
from ..index.identity.known_words import KnownWords
from ..index.identity.settled_words import SettledWords
from ..index.shard import Shard
from ..matching.matches import Finder, Matches
from ..matching.patterns.query import Query
from ..matching.patterns.rules import Rules
from ..support.arrays import Array
from ..support.hashing import KeyIndex, hash_sequences
from ..support.progress import track
from ..support.workers import Workers
from ..tokens.table import TokenTable
from ..tokens.words import Attr, Words
from .orders import Orders, tally_orders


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
    known: KnownWords | None = None  # for dictionary forms, kinds, acronyms and definitions
    is_settled: bool = False  # whether keys come from `known` too
    term_rules: Rules | None = None  # where it is a search for terms
    orders: Orders | None = None

    def words(self, shard: Shard) -> Words:
        words = shard.words(self.attr.keeps_hyphens)
        words = self.prepare(words) if self.prepare else words
        return (
            SettledWords(words, self.known, bool(self.term_rules))
            if self.known and self.is_settled
            else words
        )

    def table(self, shard: Shard) -> TokenTable:
        return self.words(shard).table if self.prepare else shard.table()

    def run(self, shard: Shard) -> Occurrences:
        words = self.words(shard)
        matches = self._settled_matches(words) if isinstance(words, SettledWords) else self.finder.find(words)
        hashes = words.hashes(self.attr)
        groups = [
            SameLength(slots, hash_sequences(map(hashes.take, slots))) for _, slots in matches.by_size()
        ]
        if self.orders:
            groups = [SameLength(slots, self.orders.applied(ids)) for slots, ids in groups]
        return Occurrences(words, matches, groups)

    def tally_orders(self, shard: Shard) -> pl.DataFrame:
        words, _, groups = self.run(shard)
        return tally_orders(words, self.attr, groups)

    def _settled_matches(self, words: SettledWords) -> Matches:
        """Patterns see *airflow* as the one word that it is. Among terms, it also stands for *air flow*."""
        found = self.finder.find(words.plain)
        matches = Matches(*words.spans(found.starts, found.ends, found.gaps))
        if self.term_rules is None:
            return matches
        halves = words.first_halves
        is_found = np.isin(halves, matches.starts[matches.ends - matches.starts == 2])
        joined = Matches(halves[~is_found], halves[~is_found] + 2).without(words.unsearched())
        return Matches.joined([matches, joined.take(np.flatnonzero(self.term_rules.allows(joined, words)))])

    def completed(self, described: pl.DataFrame) -> pl.DataFrame:
        """The candidates' rows, with whatever else this kind of search knows about them."""
        return described


def location(shard_number: int, tokens: Array) -> Array:
    """One integer for a place in the corpus, which sorts in text order."""
    return np.asarray(shard_number << 32 | tokens.astype(np.int64))


def search_for(
    query: Query,
    corpus: Corpus,
    attr: Attr,
    workers: Workers,
    prepare: Callable[[Words], Words] | None = None,
    finder: Finder | None = None,
) -> Search:
    """Patterns that go by word classes get settled keys. N-grams, and any `attr` but the lemma, stay literal."""
    if "pos" not in corpus.annotations or not query.uses_tags:
        return Search(finder or query, attr, prepare)
    term_rules = query.groups[0][1] if query.finds_terms else None
    search = Search(
        finder or query, attr, prepare, corpus.known_words(workers), attr == Attr("lemma"), term_rules
    )
    if not query.may_reorder:
        return search
    tallies = track(
        workers.map(search.tally_orders, corpus.shards), "Ordering", total=len(corpus.shards), unit="parts"
    )
    return replace(search, orders=Orders.of(tallies))
