"""The words that go with a query's hits: within a window, or in a grammatical relation."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np
import polars as pl

from ..glossary.examples import example_ranks
from ..languages.spelling import is_punctuation
from ..measures.association import ASSOCIATION_MEASURES, Counts
from ..support.arrays import Array, distinct, ranges_of
from ..support.progress import track
from ..tokens.columns import PerType
from ..tokens.table import TokenTable
from ..tokens.words import Attr, Words
from .hits import Hits
from .parts import Documents
from .relations import NONE, RELATIONS, links_of

WINDOW = "window"
_NAMES = np.array([name for pair in RELATIONS for name in pair] + [WINDOW], object)
_WITHOUT_CHANCE = ("log_dice", "dice", "mle", "min_sensitivity")
_SCHEMA = pl.Schema(
    {"hash": pl.UInt64(), "count": pl.Int64(), "rank": pl.Int64()}
    | dict.fromkeys(("relation", "collocate", "pos", "example", "source"), pl.String())
)
_EXAMPLE_TOKENS = 30  # on each side
_is_punctuation = PerType.flag(is_punctuation)


class _Pairs(NamedTuple):
    rows: Array  # of the hits
    slots: Array  # of their collocates
    relations: Array  # places in _NAMES


def collocates_of(
    documents: Documents, hits: Iterable[Hits], attr: Attr, window: int | None, min_count: int
) -> pl.DataFrame:
    """One row per collocate and relation, best first."""
    shards, frames, total = documents.index.shards, [], 0
    for shard, own in zip(track(shards, "Collecting", unit="shards"), hits):
        if own.total:
            table, tokens = shard.table().excerpt(distinct(shard.table().sentence_of(own.starts)))
            words = Words(table, attr.keeps_hyphens, folding=shard.folding)
            frames.append(_counted(words, own.starting_at(tokens.searchsorted(own.starts)), attr, window))
            total += own.total
    rows = pl.concat([pl.DataFrame(schema=_SCHEMA), *frames]).sort("rank", "example")
    rows = rows.group_by("hash", "relation").agg(
        pl.col("count").sum(), pl.col("collocate", "pos", "example", "source").first()
    )
    rows = rows.filter(pl.col("count") >= min_count)
    frequencies, size = _word_counts(documents, rows["hash"].to_numpy(), attr)
    # A window is so many chances to meet, and chance is measured by them. Dice is not.
    plain = Counts(rows["count"].to_numpy(), np.stack([np.full(len(rows), total), frequencies]), max(size, 1))
    chances = Counts(
        plain.joint, np.stack([np.full(len(rows), total * 2 * (window or 0.5)), frequencies]), max(size, 1)
    )
    names = sorted(ASSOCIATION_MEASURES, key="log_dice".__ne__)
    measures = {
        name: ASSOCIATION_MEASURES[name](plain if name in _WITHOUT_CHANCE else chances) for name in names
    }
    described = rows.with_columns(frequency=frequencies, **measures)
    columns = ("collocate", "relation", "pos", "count", "frequency", *names, "example", "source")
    return described.select(columns).sort(
        -pl.col("log_dice"), -pl.col("count"), "collocate", "relation", "pos"
    )


def _counted(words: Words, hits: Hits, attr: Attr, window: int | None) -> pl.DataFrame:
    rows, tokens = hits.member_tokens()
    slots = words.slot_of_token.take(tokens)
    rows, slots = rows[slots > 0], slots[slots > 0]
    pairs = _related(words, rows, slots) if window is None else _near(words, rows, slots, window)
    is_member = np.isin(pairs.rows * len(words) + pairs.slots, rows * len(words) + slots)
    is_kept = ~is_member & ~_is_punctuation(words.column("orth").at(pairs.slots))
    found, relations = pairs.slots[is_kept], pairs.relations[is_kept]
    frame = pl.DataFrame(
        {
            "hash": words.hashes(attr)[found],
            "relation": relations,
            "slot": found,
            "rank": example_ranks(words)[found],
        }
    )
    best = (
        frame.sort("rank", "slot")
        .group_by("hash", "relation")
        .agg(pl.col("slot", "rank").first(), count=pl.len())
    )
    chosen = best["slot"].to_numpy()
    columns = {
        "relation": _NAMES[best["relation"].to_numpy()].tolist(),
        "collocate": words.shown_keys(attr.base).at(chosen).tolist(),
        "pos": words.column("pos").at(chosen).tolist(),
        "example": _examples(words.table, words.tokens[chosen]),
        "source": words.table.places(words.tokens[chosen]),
    }
    return (
        best.with_columns(pl.Series(name, values, pl.String) for name, values in columns.items())
        .select(*_SCHEMA)
        .cast(_SCHEMA)
    )


def _near(words: Words, rows: Array, slots: Array, window: int) -> _Pairs:
    """From `window` words before a hit to as many after it, within its sentence."""
    own, starts = np.unique(rows, return_index=True)
    firsts, lasts = slots[starts], np.maximum.reduceat(slots, starts)
    sentences = words.boundaries.searchsorted(firsts)
    low = np.maximum(firsts - window, words.boundaries[sentences - 1] + 1)
    sizes = np.minimum(lasts + window + 1, words.boundaries[sentences]) - low
    return _Pairs(own.repeat(sizes), ranges_of(low, sizes), np.full(sizes.sum(), len(_NAMES) - 1))


def _related(words: Words, rows: Array, slots: Array) -> _Pairs:
    heads, relations = links_of(words)
    dependents = np.flatnonzero(relations != NONE)
    dependents = dependents[heads[dependents].argsort(kind="stable")]
    low, high = (heads[dependents].searchsorted(slots, side) for side in ("left", "right"))
    below, has_head = dependents[ranges_of(low, high - low)], relations[slots] != NONE
    return _Pairs(
        np.concatenate([rows.repeat(high - low), rows[has_head]]),
        np.concatenate([below, heads[slots[has_head]]]),
        np.concatenate([2 * relations[below], 2 * relations[slots[has_head]] + 1]),
    )


def _examples(table: TokenTable, tokens: Array) -> list[str]:
    """Each token's sentence or, of a long one, the part around it."""
    sentences = table.sentence_of(tokens)
    starts = np.maximum(
        table.sentence_starts[sentences], (tokens - _EXAMPLE_TOKENS) // _EXAMPLE_TOKENS * _EXAMPLE_TOKENS
    )
    once, places = np.unique(starts, return_inverse=True)
    ends = np.minimum(table.sentence_starts[table.sentence_of(once) + 1], once + 3 * _EXAMPLE_TOKENS)
    texts = [" ".join(text.split()) for text in table.texts(once, ends)]
    return [texts[place] for place in places.tolist()]


def _word_counts(documents: Documents, hashes: Array, attr: Attr) -> tuple[Array, int]:
    """How often each word occurs in the chosen documents, and how many words those have."""
    wanted, places = np.unique(hashes, return_inverse=True)
    counts, size = np.zeros(len(wanted), np.int64), 0
    for number, shard in enumerate(documents.index.shards):
        search = shard.search(attr)
        entries = search.stream
        if documents.chosen:
            entries = entries[documents.have(number, search.tokens_at(np.arange(len(entries))))]
        by_entry = np.bincount(entries, minlength=len(search.entry_keys))
        by_key = np.bincount(search.entry_keys, by_entry, len(search.key_ids) + 2).astype(np.int64)
        counts += by_key[search.ids_of(wanted)]
        size += int(by_key[1:].sum())
    return counts[places], size
