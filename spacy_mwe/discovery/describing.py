"""What each shard knows about its candidates, as rows that add up across shards."""

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import pairwise
from typing import NamedTuple

import numpy as np
import polars as pl

from ..glossary.definitions import Definitions
from ..glossary.examples import example_ranks
from ..glossary.headwords import Headwords, joined
from ..languages.profile import profile
from ..support.arrays import Array, compacted, lowest_of_each, run_starts, tally
from ..support.hashing import HASH_BASE, KeyIndex, group_hashes, hash_sequences, mix
from ..support.workers import Workers
from ..tokens.columns import Column
from ..tokens.words import SEPARATORS, SPACED, Attr, hash_of
from . import contexts
from .occurrences import Occurrences, SameLength, Search, location
from .schema import Private

_BLOCK_OCCURRENCES = 500_000
_LAST_RANK = np.iinfo(np.int64).max


class Known(NamedTuple):
    """What the first pass has found out about the whole corpus."""

    hashes: KeyIndex  # of the candidates, whose order numbers them
    counts: Array
    n_tokens: int


class Description(NamedTuple):
    """`_id` in each frame is the number of a candidate. A shard gives each frame in that order."""

    candidates: pl.DataFrame
    spellings: pl.DataFrame
    neighbours: pl.DataFrame


def describe(
    found: Occurrences,
    candidates: Known,
    bounds: Array,
    search: Search,
    shard_number: int,
    with_context: bool,
    workers: Workers,
) -> Iterator[tuple[Array, list[Description]]]:
    """Descriptions of a few partitions at a time, which keeps memory low, each after its part of `bounds`."""
    describer, groups = (
        _Describer(found, candidates, search, shard_number, with_context),
        list(found.among(candidates.hashes)),
    )
    empty = SameLength(np.zeros((1, 0), int), np.zeros(0, int))
    blocks = min(sum(len(group.ids) for group in groups) // _BLOCK_OCCURRENCES + 1, len(bounds) - 1)
    for first, last in pairwise(np.linspace(0, len(bounds) - 1, blocks + 1).astype(int)):
        some = groups if blocks == 1 else [group.between(bounds[first], bounds[last]) for group in groups]
        parts = workers.map(
            describer.describe, [group for group in some if len(group.ids)] or [empty], wave=4
        )
        yield bounds[first : last + 1], list(parts)


class _Describer:
    def __init__(
        self, found: Occurrences, candidates: Known, search: Search, shard_number: int, with_context: bool
    ) -> None:
        words, attr, known = found.words, search.attr, search.known
        self._words, self._attr, self._shard_number = words, attr, shard_number
        self._candidates, self._may_reorder = candidates, search.orders is not None
        self._columns = {
            "key": words.shown_keys(attr.base),
            "form": words.spellings,
            "pos": words.column("pos"),
        }
        self._strings = {
            name: pl.Series(c.vocabulary.strings, dtype=pl.String) for name, c in self._columns.items()
        }
        self._context = contexts.Context(found, attr, profile(known and known.lang)) if with_context else None
        self._headwords = known and Headwords(words, known, bool(search.term_rules))
        self._definitions = known and Definitions(words, profile(known.lang))
        self._has_tags = any(self._columns["pos"].vocabulary.strings)
        self._example_ranks = example_ranks(words)
        self._documents = np.repeat(
            words.table.doc_of(words.table.sentence_starts[:-1]), np.diff(words.boundaries)
        )

    def describe(self, group: SameLength) -> Description:
        words, (slots, ids) = self._words, group
        numbers, local = compacted(ids)
        local = local.astype(np.intp)  # NumPy would convert it at each use.
        is_reordered = self._is_reordered(group)
        # The key is read off the example, which therefore has the commonest order.
        ranks = np.where(is_reordered, _LAST_RANK, self._example_ranks.take(slots[0]))
        best = lowest_of_each(local, ranks, len(numbers))
        examples = slots.take(best, axis=1)
        columns: dict[str, object] = {
            Private.ID: numbers.astype(np.uint32),
            "key": self._joined("key", examples),
            Private.WORDS: _hash_lists(words.keys(self._attr), examples),
            Private.EXAMPLE: location(self._shard_number, words.tokens.take(examples[0])),
            Private.EXAMPLE_RANK: ranks.take(best),
            **self._spread(numbers, local, self._documents.take(slots[0])),
            Private.SPLIT: np.bincount(local[slots[-1] - slots[0] >= len(slots)], minlength=len(numbers)),
            Private.REORDERED: np.bincount(local[is_reordered], minlength=len(numbers)),
        }
        if self._attr.with_pos:
            columns[Private.PLAIN_WORDS] = _hash_lists(words.keys(Attr(self._attr.base)), examples)
        neighbours = contexts.NO_NEIGHBOURS
        if self._context:
            columns |= self._context.sums(group, local, len(numbers))
            neighbours = self._context.neighbours(group).sort(Private.ID)
        described = pl.DataFrame(columns).hstack(self._defined(slots, local, len(numbers)))
        return Description(described, self._spellings(group, local, best), neighbours)

    def _is_reordered(self, group: SameLength) -> Array:
        if not self._may_reorder:
            return np.zeros(len(group.ids), bool)
        own = hash_sequences(hash_of(self._words.keys(self._attr).at(row)) for row in group.slots)
        return np.asarray(own != self._candidates.hashes.keys[group.ids])

    def _spread(self, numbers: Array, local: Array, documents: Array) -> dict[str, Array]:
        """Sums over documents, in whole numbers, so that shards add up exactly."""
        pairs, counts = tally(local.astype(np.int64) << 32 | documents)
        owners, sizes = pairs >> 32, np.diff(self._words.table.doc_starts)[pairs & 0xFFFFFFFF]
        shared = np.minimum(
            counts * self._candidates.n_tokens, sizes * self._candidates.counts[numbers][owners]
        )
        return {
            "documents": np.bincount(owners),
            Private.EVENNESS: np.add.reduceat(shared, run_starts(owners)),
        }

    def _defined(self, slots: Array, local: Array, size: int) -> pl.DataFrame:
        """Each candidate's best definition here, and its rank."""
        texts, ranks = (pl.repeat(None, size, dtype=dtype, eager=True) for dtype in (pl.String, pl.Int32))
        if self._definitions:
            found = self._definitions.of(slots[0], slots[-1] + 1).sort("rank", "definition")
            best = found.with_columns(row=local[found["row"].to_numpy()]).unique("row", keep="first")
            texts.scatter(best["row"], best["definition"])
            ranks.scatter(best["row"], best["rank"])
        return pl.DataFrame({"definition": texts, Private.DEFINITION_RANK: ranks})

    def _spellings(self, group: SameLength, local: Array, examples: Array) -> pl.DataFrame:
        """`examples` has one occurrence of each candidate. Most others look like it, and need no grouping."""
        slots = group.slots
        separators = [
            np.where(after - before == 1, self._words.separators.take(before), np.uint8(SPACED))
            for before, after in zip(slots, slots[1:])
        ]
        looks = hash_sequences(
            self._looks(row) + separator for row, separator in zip(slots, [*separators, 0])
        )
        odd = np.flatnonzero(looks != looks.take(examples).take(local))
        others, counts = group_hashes(mix(looks.take(odd), local.take(odd)))
        usual = np.bincount(local) - np.bincount(local.take(odd), minlength=len(examples))
        firsts = np.concatenate([examples, odd.take(others)])
        order = local.take(firsts).argsort(kind="stable")
        firsts = firsts.take(order)
        slots = slots.take(firsts, axis=1)
        glue = [pl.Series(SEPARATORS).gather(separator.take(firsts)) for separator in separators]
        spellings = pl.DataFrame(
            {
                Private.ID: group.ids.take(firsts).astype(np.uint32),
                "form": self._joined("form", slots, glue),
                "pos": self._joined("pos", slots).str.strip_chars()
                if self._has_tags
                else pl.repeat("", len(firsts), eager=True),
                "count": np.concatenate([usual, counts]).take(order),
            }
        )
        if not self._headwords:
            return spellings
        return spellings.hstack(self._headwords.proposals(slots, partial(joined, glue=glue)))

    def _looks(self, slots: Array) -> Array:
        """For each slot: its form and tag, as one number."""
        looks: Array = hash_of(self._columns["form"].at(slots))
        if self._has_tags:
            looks += hash_of(self._columns["pos"].at(slots)) * HASH_BASE
        return looks + self._headwords.looks(slots) if self._headwords else looks

    def _joined(self, name: str, slots: Array, glue: Sequence[pl.Series] = ()) -> pl.Series:
        return joined([self._strings[name].gather(self._columns[name].ids.take(row)) for row in slots], glue)


def _hash_lists(column: Column, slots: Array) -> pl.Series:
    return pl.Series(hash_of(column.at(slots.T))).arr.to_list()
