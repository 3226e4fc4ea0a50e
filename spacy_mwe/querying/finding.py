"""Finds a pattern or an entry in an index. A pattern that names a word is matched only in the sentences that have it."""

from collections.abc import Callable, Iterator
from dataclasses import replace

import numpy as np

from ..index.index import Index
from ..index.search import AS_FORM, AS_KEY, SearchArrays
from ..languages.spelling import FOLDING, fold
from ..matching.lexicon.matcher import LexiconMatcher
from ..matching.patterns.query import Query
from ..matching.patterns.tree import Test
from ..support.arrays import Array, distinct, ranges_of
from ..support.hashing import hash_strings
from ..support.progress import track
from ..tokens.table import TokenTable
from ..tokens.words import Words
from .hits import NO_HITS, Hits

# Gives a table the annotation that it lacks, where that can be had.
Completer = Callable[[TokenTable], TokenTable]
# With more of a shard's tokens than this, the whole shard is quicker than an excerpt.
_MAX_RARE_SHARE = 0.005


def pattern_hits(index: Index, query: Query, complete: Completer) -> Iterator[Hits]:
    attr, required = index.attr(), query.required_words()
    # The suffix arrays know each word's folded form, and its lemma if they go by that.
    known = {"orth", attr.base} if attr.base != "orth" and index.folding is FOLDING else set()
    names = [_names(tests) for tests in required if all(_can_look_up(test, known) for test in tests)]
    for shard in track(index.shards, "Searching", unit="shards"):
        tokens = (
            _rarest(shard.search(attr), names, int(_MAX_RARE_SHARE * shard.info.tokens) + 100)
            if names
            else None
        )
        if tokens is not None and not len(tokens):
            yield NO_HITS
            continue
        table, origins = replace(shard.table(), tagged_by=index.tagged_by), None
        if tokens is not None:
            table, origins = table.excerpt(distinct(table.sentence_of(tokens)))
        words = query.words(complete(table))
        hits = Hits.of_matches(query.find(words), words)
        yield hits if origins is None else hits.starting_at(origins[hits.starts])


def entry_hits(index: Index, matcher: LexiconMatcher, complete: Completer) -> Iterator[Hits]:
    for shard in track(index.shards, "Searching", unit="shards"):
        words = Words(complete(replace(shard.table(), tagged_by=index.tagged_by)))
        yield Hits.of_matches(matcher.find(words), words)


def _can_look_up(test: Test, columns: set[str]) -> bool:
    """A hyphen or whitespace may be no word of the index."""
    return test.column in columns and all(any(map(str.isalnum, value)) for value in test.values)


def _names(tests: list[Test]) -> Array:
    forms, keys = (
        hash_strings(fold(v) for t in tests if t.column == c for v in t.values) for c in ("orth", "lemma")
    )
    return np.concatenate([forms + AS_FORM, keys + AS_KEY])


def _rarest(search: SearchArrays, names: list[Array], limit: int) -> Array | None:
    """The tokens that may be the rarest of the required words. None if even those are over `limit`."""
    found = [search.ranges(search.ids_of(distinct(search.keys_named(each)[1]))[None]) for each in names]
    low, high = min(found, key=lambda pair: (pair[1] - pair[0]).sum())
    if (high - low).sum() > limit:
        return None
    return search.tokens_at(search.suffixes[ranges_of(low, high - low)].astype(np.int64))
