"""The counts of candidates' words and parts, taken in one scan so that the cost stays linear in the corpus."""

import math
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
import polars as pl

from ..measures.association import Counts
from ..support.arrays import Array, distinct, offsets_of
from ..support.hashing import KeyIndex, extended


@dataclass(frozen=True)
class SequenceCounts:
    index: KeyIndex
    counts: Array
    total: int  # words in the corpus

    def of(self, hashes: Array) -> Array:
        return self.index.lookup(hashes.ravel(), self.counts).reshape(hashes.shape)

    def for_measures(self, joint: Array, words: Array) -> Counts:
        """`words` holds the word hashes of m sequences of n words, as (n, m)."""
        n, counts = len(words), self.of(words)
        if n < 3:
            return Counts(joint, counts, self.total)
        parts, cuts = spans_of(words), range(2, n)
        lefts = [counts[0], *(self.of(parts[0, cut]) for cut in cuts)]
        rights = [*(self.of(parts[cut - 1, n]) for cut in cuts), counts[-1]]
        return Counts(joint, counts, self.total, np.array(lefts, float), np.array(rights, float))


def by_length(word_lists: pl.Series) -> Iterator[tuple[Array, Array]]:
    """For each length n: the m rows that have it, and their values as (n, m)."""
    lengths = word_lists.list.len().to_numpy()
    starts, values = offsets_of(lengths), word_lists.explode().to_numpy()
    for length in np.flatnonzero(np.bincount(lengths)).tolist():
        rows = np.flatnonzero(lengths == length)
        yield rows, values.take(starts.take(rows) + np.arange(length)[:, None])


def spans_of(words: Array) -> dict[tuple[int, int], Array]:
    """The hashes of words[start:end] for every start and end."""
    spans = {}
    for start in range(len(words)):
        spans[start, start + 1] = words[start]
        for end in range(start + 2, len(words) + 1):
            spans[start, end] = extended(spans[start, end - 1], words[end - 1])
    return spans


def all_spans(word_lists: pl.Series) -> Array:
    """The distinct hashes of every run of words in any of the lists."""
    spans = [span for _, words in by_length(word_lists) for span in spans_of(words).values()]
    return distinct(np.concatenate([np.zeros(0, np.uint64), *spans]))


def scan(word_hashes: Array, wanted: KeyIndex, longest: float = math.inf) -> tuple[Array, Array]:
    """Which of the `wanted` sequences occur in a stream, and how often. Their prefixes must be wanted too."""
    ends, nodes = wanted.find(word_hashes)
    counts = np.bincount(nodes, minlength=len(wanted))
    length = 1
    while len(ends) and length < longest:
        length += 1
        following = word_hashes[1:].take(ends)
        hits, nodes = wanted.find(extended(wanted.keys.take(nodes), following))
        ends = ends.take(hits) + 1
        np.add.at(counts, nodes, 1)
    return (found := np.flatnonzero(counts).astype(np.int32)), counts.take(found)


def containers(word_lists: pl.Series, counts: Array, candidates: KeyIndex) -> tuple[Array, Array]:
    """A pair for each candidate inside each of these: its number, and the count of the one around it."""
    pairs = [np.zeros(0, np.int64)]
    for rows, words in by_length(word_lists):
        for (start, end), hashes in spans_of(words).items():
            if end - start < len(words):
                hits, numbers = candidates.find(hashes)
                pairs.append(rows.take(hits) << 32 | numbers)
    found = distinct(np.concatenate(pairs))
    return found & 0xFFFFFFFF, counts.take(found >> 32)
