"""From a corpus to a table of candidates with their measures.

Each pass is a pure function of one shard. Its results are cut into partitions by candidate and summed
partition by partition. They stay in memory while there is room, and so do the matches. Otherwise they go
to disk, and each pass searches again, so that memory holds a few shards at a time.
"""

from __future__ import annotations

import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import partial
from itertools import pairwise
from typing import NamedTuple, TypeVar

import numpy as np
import polars as pl

from ..index.corpus import RESIDENT_SHARDS, Corpus
from ..index.shard import Shard
from ..measures.association import ASSOCIATION_MEASURES, symmetric_probability
from ..measures.termhood import c_value, tf_idf
from ..support.arrays import Array, distinct, tally
from ..support.hashing import KeyIndex, hash_sequences
from ..support.progress import track
from ..support.scratch import Piece, Scratch, cut, gather, put_aside, stored
from ..support.workers import Workers
from ..tokens.words import Attr, Words
from .describing import Description, Known, describe
from .merging import merge
from .occurrences import Occurrences, Search
from .schema import Private
from .short_forms import NO_ACRONYMS, introduced_acronyms, linked_acronyms
from .subsequences import SequenceCounts, all_spans, by_length, containers, scan

T = TypeVar("T")
R = TypeVar("R")

PARTITION_ROWS = 300_000
SHORT_TEXT_TOKENS = 10_000
_ROOM = 1.5e9  # bytes


@dataclass(frozen=True, eq=False)
class Passes:
    """A search of a corpus, and who runs it."""

    corpus: Corpus
    search: Search
    workers: Workers
    scratch: Scratch

    def run(self, function: Callable[[T], R], items: Sequence[T], description: str) -> Iterator[R]:
        """One pass over shards or partitions, on all workers and with progress."""
        if len(items) == 1:
            return map(function, items)
        return track(self.workers.map(function, items), description, total=len(items), unit="parts")


class Counted(NamedTuple):
    """The candidates' hashes, whose order numbers them, and their counts."""

    hashes: KeyIndex
    counts: Array
    acronyms: pl.DataFrame = NO_ACRONYMS


@dataclass(frozen=True, eq=False)
class Extraction(Passes):
    """The candidates with all that their measures need."""

    index: KeyIndex
    counts: Array
    acronyms: pl.DataFrame  # for each `hash` that has one, the `acronym` and how often it is used
    partitions: list[Piece]
    # For each candidate: how many longer ones contain it, and their counts in all.
    containers: tuple[Array, Array]
    parts: SequenceCounts  # of the candidates' words and runs of words
    plain_parts: SequenceCounts  # the same without tags
    addition: Callable[[pl.DataFrame], pl.DataFrame] | None = None  # adds the columns that a ranking needs

    def __len__(self) -> int:
        return len(self.index)

    def frames(self) -> Iterator[pl.DataFrame]:
        """The candidates with their measures, in no particular order."""
        frames = self.workers.local.map(lambda piece: self._measured(piece.load()), self.partitions)
        tracked = track(frames, "Scoring", total=len(self.partitions), unit="parts")
        return map(self.addition, tracked) if self.addition else tracked

    def _measured(self, frame: pl.DataFrame) -> pl.DataFrame:
        ids = frame[Private.ID].to_numpy()
        counts, lengths = self.counts[ids], frame[Private.WORDS].list.len().to_numpy()
        measures = {**ASSOCIATION_MEASURES, Private.GLUE: symmetric_probability}
        values = {name: np.zeros(len(frame)) for name in measures}
        for rows, words in by_length(frame[Private.WORDS]):
            table = self.parts.for_measures(counts[rows], words)
            for name, measure in measures.items():
                values[name][rows] = measure(table)
        frequencies = np.zeros(len(frame), np.int64)
        for rows, words in by_length(frame[Private.PLAIN_WORDS]):
            frequencies[rows] = self.plain_parts.of(hash_sequences(words))
        values[Private.TF_IDF] = tf_idf(counts, frame["documents"].to_numpy(), self.corpus.n_documents)
        values[Private.LENGTH] = lengths
        values["dispersion"] = 1 - frame[Private.EVENNESS].to_numpy() / counts / self.corpus.n_tokens
        acronyms = pl.DataFrame({"hash": self.index.keys[ids]}).join(
            self.acronyms, "hash", "left", maintain_order="left"
        )
        return frame.with_columns(
            acronyms["acronym"],
            acronyms[Private.ACRONYM_USES].fill_null(0),
            count=counts,
            frequency=frequencies,
            **values,
            c_value=c_value(counts, lengths, self.containers[1][ids], self.containers[0][ids]),
        )


def extract(
    corpus: Corpus,
    search: Search,
    *,
    min_count: int | None = None,
    with_context: bool = False,
    workers: Workers | None = None,
    counted: Counted | None = None,
) -> Extraction:
    """Count, describe the frequent candidates, and count their parts. A search may have `counted` them already.

    Without `min_count` the corpus's size sets one, and a term that has an acronym need not reach it.
    """
    is_whole = len(corpus.shards) == 1
    workers = (workers.local if is_whole else workers) if workers else Workers()
    fits = len(corpus.shards) <= RESIDENT_SHARDS and not workers.on_cluster
    scratch = Scratch(workers.on_cluster, math.inf if is_whole else _ROOM * fits)
    passes = Passes(corpus, search, workers, scratch)
    steps = _Steps(search, scratch, workers if is_whole else Workers())
    counted = counted or _count(passes, steps, min_count)
    partitions = _describe(passes, steps, counted, with_context)
    parts = plain_parts = _count_parts(passes, steps, partitions, Private.WORDS, search.attr)
    if search.attr.with_pos:
        plain_parts = _count_parts(passes, steps, partitions, Private.PLAIN_WORDS, Attr(search.attr.base))
    nesting = _count_containers(partitions, counted, workers.local)
    return Extraction(corpus, search, workers, scratch, *counted, partitions, nesting, parts, plain_parts)


def default_min_count(corpus: Corpus) -> int:
    """In a short text most terms occur once."""
    return 1 if corpus.n_tokens < SHORT_TEXT_TOKENS else 2


def _count(passes: Passes, steps: _Steps, min_count: int | None) -> Counted:
    shards = passes.corpus.shards
    tallies, pairs = zip(
        *passes.run(partial(steps.count, partitions=len(shards)), list(enumerate(shards)), "Counting")
    )
    acronyms = linked_acronyms(pl.concat(pairs), passes.search.known)
    exempt = acronyms["hash"].clear() if min_count else acronyms["hash"]
    frequent = partial(_frequent, min_count=min_count or default_min_count(passes.corpus), exempt=exempt)
    kept = pl.concat(passes.run(frequent, list(zip(*tallies)), "Summing"))
    return Counted(KeyIndex(kept["hash"].to_numpy()), kept["count"].to_numpy(), acronyms)


def _describe(passes: Passes, steps: _Steps, counted: Counted, with_context: bool) -> list[Piece]:
    shards, size = passes.corpus.shards, len(counted.hashes)
    # A candidate has a row in each shard that it occurs in, and a partition is merged in memory.
    rows = int(np.minimum(counted.counts, len(shards)).sum())
    partitions = max(size, rows // 4) // PARTITION_ROWS + 1
    bounds = np.linspace(0, size, partitions + 1).astype(np.uint32)
    known = Known(counted.hashes, counted.counts.astype(np.int64), passes.corpus.n_tokens)
    step = partial(steps.describe, candidates=known, bounds=bounds, with_context=with_context)
    described = list(passes.run(step, list(enumerate(shards)), "Describing"))
    return list(passes.run(steps.merge, list(zip(*described)), "Merging"))


def _count_containers(partitions: list[Piece], counted: Counted, workers: Workers) -> tuple[Array, Array]:
    def pairs_in(piece: Piece) -> tuple[Array, Array]:
        frame = piece.load()
        return containers(frame[Private.WORDS], counted.counts[frame[Private.ID].to_numpy()], counted.hashes)

    numbers, totals = np.zeros((2, len(counted.hashes)), np.int64)
    for inner, counts in workers.map(pairs_in, partitions):
        np.add.at(numbers, inner, 1)
        np.add.at(totals, inner, counts)
    return numbers, totals


def _count_parts(
    passes: Passes, steps: _Steps, partitions: list[Piece], column: str, attr: Attr
) -> SequenceCounts:
    def spans_in(piece: Piece) -> tuple[Array, int]:
        lists = piece.load()[column]
        return all_spans(lists), int(lists.list.len().to_numpy().max(initial=0))

    spans, lengths = zip(*passes.workers.local.map(spans_in, partitions))
    wanted = KeyIndex(distinct(np.concatenate(spans)))
    del spans
    counts, total = np.zeros(len(wanted), np.int64), 0
    step = partial(steps.scan, wanted=wanted, longest=max(lengths), attr=attr)
    for nodes, found, words in passes.run(step, list(enumerate(passes.corpus.shards)), "Counting parts"):
        counts[nodes] += found
        total += words
    return SequenceCounts(wanted, counts, total)


@dataclass(frozen=True)
class _Steps:
    """What is done to one shard or partition. It is all that travels to a worker."""

    search: Search
    scratch: Scratch
    threads: Workers  # within one shard
    # What is kept from one pass to the next, by the number of its shard.
    _found: dict[int, Occurrences] = field(default_factory=dict)
    _words: dict[int, Words] = field(default_factory=dict)

    def count(self, numbered: tuple[int, Shard], partitions: int) -> tuple[list[Piece], pl.DataFrame]:
        """The counts by partition, and the acronyms that are introduced."""
        number, shard = numbered
        words, matches, groups = found = self.search.run(shard)
        size = 2 * matches.starts.nbytes + sum(slots.nbytes + ids.nbytes for slots, ids in groups)
        if groups and self.scratch.holds(groups[0].ids, size):
            self._found[number], self._words[number] = found, words
        hashes, counts = tally(np.concatenate([np.zeros(0, np.uint64), *(group.ids for group in groups)]))
        limits = np.arange(partitions, dtype=np.uint64) * np.uint64((2**64 - 1) // partitions)
        frame = pl.DataFrame({"hash": hashes, "count": counts})
        pieces = cut(frame, [*hashes.searchsorted(limits), len(hashes)], self.scratch)
        return pieces, introduced_acronyms(words, self.search)

    def describe(
        self, numbered: tuple[int, Shard], candidates: Known, bounds: Array, with_context: bool
    ) -> list[tuple[Piece, ...]]:
        number, shard = numbered
        found = self._found.pop(number, None) or self.search.run(shard)
        pieces: list[tuple[Piece, ...]] = []
        for own, parts in describe(
            found, candidates, bounds, self.search, number, with_context, self.threads
        ):
            pieces += zip(*(stored(_partitioned(frames, own), self.scratch) for frames in zip(*parts)))
        return pieces

    def merge(self, from_shards: Sequence[tuple[Piece, ...]]) -> Piece:
        merged = merge(Description(*map(gather, zip(*from_shards))), self.search.attr)
        return put_aside(self.search.completed(merged), self.scratch)

    def scan(
        self, numbered: tuple[int, Shard], wanted: KeyIndex, longest: int, attr: Attr
    ) -> tuple[Array, Array, int]:
        number, shard = numbered
        words = self._words.get(number) or self.search.words(shard)
        return *scan(words.hashes(attr), wanted, longest), words.count


def _partitioned(frames: Sequence[pl.DataFrame], bounds: Array) -> list[pl.DataFrame]:
    """The rows of the candidates between each two bounds. Each frame is in the order of their numbers."""
    cuts = (frame[Private.ID].to_numpy().searchsorted(bounds).tolist() for frame in frames)
    slices = ([frame[start:end] for start, end in pairwise(own)] for frame, own in zip(frames, cuts))
    return list(map(pl.concat, zip(*slices)))


def _frequent(from_shards: Sequence[Piece], min_count: int, exempt: pl.Series) -> pl.DataFrame:
    counts = gather(from_shards)
    if len(from_shards) > 1:
        counts = counts.group_by("hash").sum()
    return counts.filter((pl.col("count") >= min_count) | pl.col("hash").is_in(exempt.implode())).sort("hash")
