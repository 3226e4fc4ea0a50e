"""What each shard knows about its candidates, as rows that add up across shards."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np
import polars as pl

from ..support.arrays import Array, compacted, first_of_each
from ..support.hashing import HASH_BASE, KeyIndex, group_hashes, hash_sequences
from ..support.workers import Workers
from ..tokens.columns import Column, is_punctuation_mark
from ..tokens.words import SEPARATORS, SPACED, Attr, Words, hash_of
from . import contexts
from .occurrences import Occurrences, SameLength, location
from .schema import Private

_GOOD_EXAMPLE_WORDS = (7, 40)
_BLOCK_OCCURRENCES = 500_000


class Description(NamedTuple):
    """`_id` in each frame is the number of a candidate."""

    candidates: pl.DataFrame
    spellings: pl.DataFrame
    neighbours: pl.DataFrame


def describe(
    found: Occurrences,
    candidates: KeyIndex,
    bounds: Array,
    attr: Attr,
    shard_number: int,
    with_context: bool,
    workers: Workers,
) -> Iterator[tuple[Array, Description]]:
    """Descriptions of a few partitions at a time, which keeps memory low, each after its part of `bounds`."""
    describer, groups = _Describer(found, attr, shard_number, with_context), list(found.among(candidates))
    empty = SameLength(np.zeros((1, 0), int), np.zeros(0, int))
    blocks = min(sum(len(group.ids) for group in groups) // _BLOCK_OCCURRENCES + 1, len(bounds) - 1)
    for first, last in pairwise(np.linspace(0, len(bounds) - 1, blocks + 1).astype(int)):
        some = groups if blocks == 1 else [group.between(bounds[first], bounds[last]) for group in groups]
        parts = workers.map(
            describer.describe, [group for group in some if len(group.ids)] or [empty], wave=4
        )
        yield bounds[first : last + 1], Description(*(pl.concat(frames) for frames in zip(*parts)))


class _Describer:
    def __init__(self, found: Occurrences, attr: Attr, shard_number: int, with_context: bool) -> None:
        self._words = words = found.words
        self._attr, self._shard_number = attr, shard_number
        self._columns = {
            "key": words.keys(Attr(attr.base)),
            "form": words.spellings,
            "pos": words.column("pos"),
        }
        self._strings = {
            name: pl.Series(c.vocabulary.strings, dtype=pl.String) for name, c in self._columns.items()
        }
        self._context = contexts.Context(found, attr) if with_context else None
        # For each slot: its form and tag, and what follows it, as one number.
        self._looks = hash_of(words.spellings) + hash_of(words.column("pos")) * HASH_BASE
        self._example_ranks = _example_ranks(words)
        self._documents = np.repeat(
            words.table.doc_of(words.table.sentence_starts[:-1]), np.diff(words.boundaries)
        )

    def describe(self, group: SameLength) -> Description:
        words, (slots, ids) = self._words, group
        numbers, local = compacted(ids)
        firsts = slots[:, first_of_each(local, len(numbers))]
        ranks = self._example_ranks.take(slots[0])
        best_ranks = np.full(len(numbers), np.iinfo(np.int64).max)
        np.minimum.at(best_ranks, local, ranks)
        best = np.flatnonzero(ranks == best_ranks.take(local))
        examples = slots[0].take(best.take(first_of_each(local.take(best), len(numbers))))
        columns: dict[str, object] = {
            Private.ID: numbers.astype(np.uint32),
            "key": self._joined("key", firsts),
            Private.WORDS: _hash_lists(words.keys(self._attr), firsts),
            Private.EXAMPLE: location(self._shard_number, words.tokens.take(examples)),
            Private.EXAMPLE_RANK: best_ranks,
            Private.DOCUMENTS: contexts.count_distinct(local, self._documents.take(slots[0]), len(numbers)),
        }
        if self._attr.with_pos:
            columns[Private.PLAIN_WORDS] = _hash_lists(self._columns["key"], firsts)
        neighbours = contexts.NO_NEIGHBOURS
        if self._context:
            columns |= self._context.sums(group, local, len(numbers))
            neighbours = self._context.neighbours(group)
        return Description(pl.DataFrame(columns), self._spellings(group), neighbours)

    def _spellings(self, group: SameLength) -> pl.DataFrame:
        slots = group.slots
        separators = [
            np.where(after - before == 1, self._words.separators.take(before), SPACED).astype(np.uint8)
            for before, after in zip(slots, slots[1:])
        ]
        looks = [self._looks.take(row) + separator for row, separator in zip(slots, [*separators, 0])]
        firsts, counts = group_hashes(hash_sequences([*looks, group.ids.astype(np.uint64)]) * HASH_BASE)
        glue = [pl.Series(SEPARATORS).gather(separator.take(firsts)) for separator in separators]
        return pl.DataFrame(
            {
                Private.ID: group.ids.take(firsts).astype(np.uint32),
                "form": self._joined("form", slots[:, firsts], glue),
                "pos": self._joined("pos", slots[:, firsts]).str.strip_chars(),
                "count": counts,
            }
        )

    def _joined(self, name: str, slots: Array, glue: Sequence[pl.Series] = ()) -> pl.Series:
        parts = [self._strings[name].gather(self._columns[name].ids.take(row)) for row in slots]
        if glue:
            parts = [part for pair in zip(parts, glue) for part in pair] + parts[-1:]
        frame = pl.DataFrame({str(i): part for i, part in enumerate(parts)})
        return frame.select(pl.concat_str(pl.all(), separator="" if glue else " ")).to_series()


def _hash_lists(column: Column, slots: Array) -> pl.Series:
    return pl.Series(hash_of(column.at(slots.T))).arr.to_list()


def _example_ranks(words: Words) -> Array:
    """For each slot, a number that is lowest for the best example, and does not depend on the order of the input.

    Headings, fragments and very long sentences come last. Then the earliest in its document wins, and
    then a hash of the sentence decides.
    """
    lengths = np.diff(words.boundaries) - 1
    is_complete = is_punctuation_mark(words.column("orth").at(words.boundaries[1:] - 1))
    is_good = is_complete & (lengths >= _GOOD_EXAMPLE_WORDS[0]) & (lengths <= _GOOD_EXAMPLE_WORDS[1])
    table, starts = words.table, words.boundaries[:-1]
    positions = np.arange(starts[-1] + lengths[-1] + 1) - np.repeat(starts, lengths + 1)
    forms = (hash_of(words.column("orth")) * words.is_word)[:-1]
    hashes = np.add.reduceat(forms * (2 * positions + 1).astype(np.uint64), starts) >> np.uint64(34)
    offsets = table.sentence_starts[:-1] - table.doc_starts[table.doc_of(table.sentence_starts[:-1])]
    ranks = (~is_good).astype(np.int64) << 62 | offsets.clip(max=2**32 - 1) << 30 | hashes.astype(np.int64)
    return np.repeat(ranks, lengths + 1)


def merge(parts: Description, from_one_shard: bool) -> pl.DataFrame:
    """One row per candidate, in the order of their numbers, from the rows of all shards."""
    candidates = parts.candidates
    if not from_one_shard:
        of_best = ["key", Private.WORDS, Private.PLAIN_WORDS, Private.EXAMPLE, Private.EXAMPLE_RANK]
        of_best = [name for name in of_best if name in candidates.columns]
        by_candidate = candidates.sort(Private.EXAMPLE_RANK, maintain_order=True).group_by(Private.ID)
        candidates = by_candidate.agg(pl.col(of_best).first(), pl.exclude(Private.ID, *of_best).sum())
    if Private.PLAIN_WORDS not in candidates.columns:
        candidates = candidates.with_columns(pl.col(Private.WORDS).alias(Private.PLAIN_WORDS))
    # Most candidates have one spelling, and need no grouping.
    ids = parts.spellings[Private.ID].to_numpy()
    is_only = np.bincount(ids)[ids] == 1
    only, several = parts.spellings.filter(is_only), parts.spellings.filter(~is_only)
    forms = (
        _by_frequency(several, "form")
        .group_by(Private.ID, maintain_order=True)
        .agg(pl.col("count").alias(Private.FORM_COUNTS), forms="form")
    )
    tags = _by_frequency(several, "pos").filter(pl.col(Private.ID).is_first_distinct())
    spelled = pl.concat(
        [
            only.select(
                Private.ID,
                pl.concat_list("count").alias(Private.FORM_COUNTS),
                forms=pl.concat_list("form"),
                pos="pos",
            ),
            forms.with_columns(tags["pos"]),
        ]
    ).sort(Private.ID)
    described = candidates.sort(Private.ID).with_columns(
        *spelled.drop(Private.ID), term=spelled["forms"].list.first()
    )
    if contexts.has_context(described):
        return contexts.with_neighbours(described, parts.neighbours)
    return described


def _by_frequency(spellings: pl.DataFrame, name: str) -> pl.DataFrame:
    """Each candidate's values, commonest first. Ties go to lower case, and then go by the alphabet."""
    totals = spellings.group_by(Private.ID, name).agg(pl.col("count").sum())
    return totals.sort(Private.ID, -pl.col("count"), pl.col(name).str.contains(r"^\p{Lu}"), name)
