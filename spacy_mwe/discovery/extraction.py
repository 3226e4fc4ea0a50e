"""From a corpus to a table of candidates with their measures.

Each pass is a pure function of one shard. Its results are cut into partitions by candidate and summed
partition by partition, on disk when the corpus is large, so memory holds a few shards at a time.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from typing import TypeVar

import numpy as np
import polars as pl

from ..index.corpus import Corpus
from ..index.shard import Shard
from ..measures.association import ASSOCIATION_MEASURES, symmetric_probability
from ..measures.termhood import c_value, tf_idf
from ..support.arrays import Array, KeyIndex, distinct, tally
from ..support.progress import track
from ..support.scratch import Piece, Scratch, cut, gather, put_aside
from ..support.workers import Workers
from ..tokens.words import Attr
from .describing import Description, describe, merge
from .occurrences import Occurrences, Search
from .subsequences import SequenceCounts, all_spans, by_length, containers, scan, spans_of

T = TypeVar("T")
R = TypeVar("R")

MEASURES = (*ASSOCIATION_MEASURES, "c_value")
PARTITION_ROWS = 300_000


class Extraction:
    """`frames()` gives the candidates in no particular order. Columns that start with `_` are for rankers."""

    def __init__(
        self,
        corpus: Corpus,
        search: Search,
        *,
        min_count: int = 2,
        with_context: bool = False,
        workers: Workers | None = None,
    ) -> None:
        self.corpus, self.search, self.workers = corpus, search, workers or Workers()
        self.scratch = Scratch(self.workers.on_cluster) if len(corpus.shards) > 1 else None
        # One shard is searched once. Of several, each is searched again rather than kept.
        found = None if self.scratch else search.run(corpus.shards[0])
        self._passes = _Passes(search, self.scratch, found, self.workers.local if found else Workers())
        self.index, self._counts = self._count(min_count)
        self._partitions = self._describe(with_context)
        self._parts = self._count_parts("_words", search.attr)
        self._plain_parts = (
            self._count_parts("_plain_words", Attr(search.attr.base)) if search.attr.with_pos else self._parts
        )
        self.n_words = self._parts.total
        # Adds columns to each frame, for a ranking that needs them.
        self.addition: Callable[[pl.DataFrame], pl.DataFrame] = lambda frame: frame

    def __len__(self) -> int:
        return len(self.index)

    def frames(self) -> Iterator[pl.DataFrame]:
        frames = self.workers.local.map(lambda piece: self._measured(piece.load()), self._partitions)
        return map(self.addition, track(frames, "Scoring", total=len(self._partitions), unit="parts"))

    def run(self, function: Callable[[T], R], items: Sequence[T], description: str) -> Iterator[R]:
        """One pass over shards or partitions, on all workers and with progress."""
        if len(items) == 1:
            return map(function, items)
        return track(self.workers.map(function, items), description, total=len(items), unit="parts")

    def _count(self, min_count: int) -> tuple[KeyIndex, Array]:
        shards = self.corpus.shards
        tallies = list(self.run(partial(self._passes.count, partitions=len(shards)), shards, "Counting"))
        kept = pl.concat(self.run(partial(_frequent, min_count=min_count), list(zip(*tallies)), "Summing"))
        return KeyIndex(kept["hash"].to_numpy()), kept["count"].to_numpy()

    def _describe(self, with_context: bool) -> list[Piece]:
        # A candidate has a row in each shard that it occurs in, and a partition is merged in memory.
        rows = int(np.minimum(self._counts, len(self.corpus.shards)).sum())
        partitions = max(len(self), rows // 4) // PARTITION_ROWS + 1 if self.scratch else 1
        bounds = np.linspace(0, len(self), partitions + 1).astype(np.uint32)
        step = partial(self._passes.describe, candidates=self.index, bounds=bounds, with_context=with_context)
        described = list(self.run(step, list(enumerate(self.corpus.shards)), "Describing"))
        pieces = list(self.run(self._passes.merge, list(zip(*described)), "Merging"))
        # For each candidate: how many longer ones contain it, and their counts in all.
        self._containers, self._container_counts = np.zeros((2, len(self)), np.int64)
        for frame in map(Piece.load, pieces):
            inner, counts = containers(frame["_words"], self._counts[frame["_id"].to_numpy()], self.index)
            np.add.at(self._containers, inner, 1)
            np.add.at(self._container_counts, inner, counts)
        return pieces

    def _count_parts(self, column: str, attr: Attr) -> SequenceCounts:
        wanted = KeyIndex(
            distinct(np.concatenate([all_spans(piece.load()[column]) for piece in self._partitions]))
        )
        counts, total = np.zeros(len(wanted), np.int64), 0
        step = partial(self._passes.scan, wanted=wanted, attr=attr)
        for nodes, found, words in self.run(step, self.corpus.shards, "Counting parts"):
            counts[nodes] += found
            total += words
        return SequenceCounts(wanted, counts, total)

    def _measured(self, frame: pl.DataFrame) -> pl.DataFrame:
        ids = frame["_id"].to_numpy()
        counts, lengths = self._counts[ids], frame["_words"].list.len().to_numpy()
        measures = {**ASSOCIATION_MEASURES, "_glue": symmetric_probability}
        values = {name: np.zeros(len(frame)) for name in measures}
        for rows, words in by_length(frame["_words"]):
            table = self._parts.for_measures(counts[rows], words)
            for name, measure in measures.items():
                values[name][rows] = measure(table)
        frequencies = np.zeros(len(frame), np.int64)
        for rows, words in by_length(frame["_plain_words"]):
            frequencies[rows] = self._plain_parts.of(spans_of(words)[0, len(words)])
        return frame.with_columns(
            count=counts,
            frequency=frequencies,
            **values,
            c_value=c_value(counts, lengths, self._container_counts[ids], self._containers[ids]),
            _tf_idf=tf_idf(counts, frame["_documents"].to_numpy(), self.corpus.n_documents),
            _length=lengths,
        )

    def word_counts(self, hashes: Array) -> Array:
        """The counts that the measures use for candidates' words, by their hashes in `_words`."""
        return self._parts.of(hashes)

    def sequence_counts(self, hashes: Array) -> Array:
        """The corpus counts of candidates' words and runs of words, by their hashes without tags."""
        return self._plain_parts.of(hashes)


@dataclass(frozen=True)
class _Passes:
    search: Search
    scratch: Scratch | None
    found: Occurrences | None
    threads: Workers  # within one shard

    def count(self, shard: Shard, partitions: int) -> list[Piece]:
        groups = (self.found or self.search.run(shard)).groups
        hashes, counts = tally(np.concatenate([np.zeros(0, np.uint64), *(group.ids for group in groups)]))
        limits = np.arange(partitions, dtype=np.uint64) * np.uint64((2**64 - 1) // partitions)
        frame = pl.DataFrame({"hash": hashes, "count": counts})
        return cut(frame, [*hashes.searchsorted(limits), len(hashes)], self.scratch)

    def describe(
        self, numbered: tuple[int, Shard], candidates: KeyIndex, bounds: Array, with_context: bool
    ) -> list[tuple[Piece, ...]]:
        number, shard = numbered
        found = self.found or self.search.run(shard)
        pieces: list[tuple[Piece, ...]] = []
        for own, frames in describe(
            found, candidates, bounds, self.search.attr, number, with_context, self.threads
        ):
            if self.scratch is None:
                return [tuple(map(Piece, frames))]
            ordered = (frame.sort("_id") for frame in frames)
            pieces += zip(
                *(
                    cut(frame, frame["_id"].to_numpy().searchsorted(own).tolist(), self.scratch)
                    for frame in ordered
                )
            )
        return pieces

    def merge(self, from_shards: Sequence[tuple[Piece, ...]]) -> Piece:
        parts = Description(*map(gather, zip(*from_shards)))
        merged = merge(parts, from_one_shard=len(from_shards) == 1)
        return put_aside(self.search.completed(merged), self.scratch)

    def scan(self, shard: Shard, wanted: KeyIndex, attr: Attr) -> tuple[Array, Array, int]:
        words = self.found.words if self.found else self.search.words(shard)
        return *scan(words.hashes(attr), wanted), words.count


def _frequent(from_shards: Sequence[Piece], min_count: int) -> pl.DataFrame:
    counts = gather(from_shards)
    if len(from_shards) > 1:
        counts = counts.group_by("hash").sum()
    return counts.filter(pl.col("count") >= min_count).sort("hash")
