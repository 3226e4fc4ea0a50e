"""Finds the occurrences of rows of `discover`, by running its search again."""

from collections.abc import Iterator, Sequence
from typing import cast

import numpy as np
import polars as pl

from ...discovery.schema import Private
from ...index.index import Index
from ...languages.spelling import comparable
from ...matching.patterns.query import PatternOptions
from ...querying.hits import Hits
from ...ranking.ranker import Needs
from ...support.arrays import offsets_of
from ...support.hashing import KeyIndex
from ...support.progress import log
from .options import SearchOptions
from .searching import start_search

_ABSENCES_NAMED = 3


def candidate_hits(
    index: Index, phrases: Sequence[str], attr: str | None, options: PatternOptions
) -> list[Iterator[Hits]]:
    """For each phrase, by shard. It stands for the row whose term it is, or else its key, or else one of its forms."""
    with start_search(index, cast(SearchOptions, {**options, "attr": attr})) as plan:
        corpus = plan.corpus(Needs())
        extraction = plan.extraction(corpus, plan.search(corpus, Needs()), 1, with_context=False)
        rows = pl.concat(
            frame.select(Private.ID, "count", "term", "key", "forms") for frame in extraction.frames()
        )
        named: dict[str, int] = {}
        for column in ("forms", "key", "term"):
            names = rows.sort("count").select(Private.ID, column)
            pairs = (names.explode(column) if column == "forms" else names).iter_rows()
            named |= {each: number for number, text in pairs for each in (comparable(text), text)}
        numbers = [named.get(each, named.get(comparable(each), -1)) for each in phrases]
        for phrase in [each for each, number in zip(phrases, numbers) if number < 0][:_ABSENCES_NAMED]:
            log.warning(
                "%r is not a row that these patterns find. To count it by itself, leave `pattern` out.",
                phrase,
            )
        wanted = sorted(set(numbers) - {-1})
        hashes, parts = KeyIndex(extraction.index.keys[wanted]), [list[Hits]() for _ in wanted]
        # If the index has been parsed for this run, it has the same tokens in other shards.
        firsts = offsets_of([shard.info.tokens for shard in corpus.shards]).tolist()
        for first, found in zip(firsts, extraction.run(extraction.search.run, corpus.shards, "Finding")):
            for slots, owners in found.among(hashes):
                for owner in np.unique(owners).tolist():
                    hits = Hits.of_slots([slots[:, owners == owner]], found.words)
                    parts[owner].append(hits.starting_at(hits.starts + first))
    by_number = dict(zip(wanted, parts))
    return [_by_shard(index, Hits.joined(by_number.get(number, ()))) for number in numbers]


def _by_shard(index: Index, hits: Hits) -> Iterator[Hits]:
    firsts = offsets_of([shard.info.tokens for shard in index.shards])
    cuts = hits.starts.searchsorted(firsts)
    for first, low, high in zip(firsts, cuts, cuts[1:]):
        own = hits.take(slice(low, high))
        yield own.starting_at(own.starts - first)
