"""From proposals to the model's input.

The strongest evidence is how often something like a proposal was an expression in training. For a training
sentence those counts leave that sentence out, or the model would learn that all it has seen is right.
"""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from ...support.arrays import Array, by_key, run_starts, tally
from ...support.hashing import mix
from ..gold import Gold
from ..groups import MAX_EXTENT, Groups
from ..hashing import HashTable, Tables, outcomes
from ..propose.lexicon import lexicon_numbers
from ..tokens import Tokens
from .corpus_counts import count_numbers
from .views import Views, counted_by_word

_CHUNK = 4096  # proposals, whose features fit in the processor's cache
# How often a value must occur to get parameters, and the most values that get them.
_LIMITS = {"embedded": (3, 25_000), "weighted": (2, 200_000)}


class Features(NamedTuple):
    """Of n proposals with m members in all."""

    numbers: Array  # (n, d)
    embedded: Array  # (n, e) rows of the embedding table, and 0 for a rare value
    weighted: Array  # (n, w) likewise for the weights
    members: Array  # (m,) tokens, counted through the whole batch of Docs
    sizes: Array  # (n,)


def learn_features(batches: Sequence[tuple[Gold, Groups]], tables: Tables) -> Tables:
    """Count the views of the training proposals."""
    counted = []
    values: dict[str, list[tuple[Array, Array]]] = {name: [] for name in _LIMITS}
    for gold, groups in batches:
        views, is_right = Views(gold.tokens, groups, tables), groups.among(gold.expressions)
        parts = [
            (views.counted(), is_right),
            (views.counted_by_member(), is_right.take(groups.owners)),
            (counted_by_word(gold.tokens)[:, gold.is_annotated], gold.is_member[gold.is_annotated]),
        ]
        counted += [by_key(*outcomes(*part)) for part in parts]
        values["embedded"].append(tally(views.embedded().ravel()))
        values["weighted"].append(tally(views.weighted().ravel()))
    counts = HashTable.summed(counted)
    learned = {"outcomes": counts.where(counts.values.sum(axis=1) > 1)}
    for name, (min_count, limit) in _LIMITS.items():
        totals = HashTable.summed(values[name])
        commonest = (-totals.values).argsort(kind="stable")[:limit]
        learned[name] = HashTable.of(totals.keys[commonest[totals.values[commonest] >= min_count]])
    return learned


def floor_of(tables: Tables) -> int:
    """How often a key that was never right must have occurred to be stored."""
    return int(tables["floor"].values[0]) if "floor" in tables else 2


def features_of(
    tokens: Tokens, groups: Groups, tables: Tables, own: Gold | None = None
) -> Iterator[Features]:
    """In chunks, so that memory is bounded. `own` is the part of this text that training counted."""
    counts, floor = tables["outcomes"], floor_of(tables)
    by_word = counts[keys := counted_by_word(tokens)]
    if own is not None:
        by_word -= _own_outcomes(keys, tokens.passage, own.is_member, own.is_annotated)
    word_evidence = _evidence(by_word, floor)
    marks = np.cumsum(tokens.is_punctuation)
    capital_share = np.bincount(tokens.sentence, tokens.is_capital) / np.bincount(tokens.sentence)
    for chunk in _chunks(tokens, groups):
        views = Views(tokens, chunk, tables)
        whole, by_member = counts[keys := views.counted()], counts[member_keys := views.counted_by_member()]
        if own is not None:
            passages = tokens.passage[chunk.first]
            facts = passages, chunk.among(own.expressions), tables["passages"].has(passages)
            whole -= _own_outcomes(keys, *facts)
            by_member -= _own_outcomes(member_keys, *(fact.take(chunk.owners) for fact in facts))
        members = np.concatenate(
            [_evidence(by_member, floor)[:3], word_evidence[:3].take(chunk.slots, axis=2)], 1
        )
        members = members.reshape(-1, len(chunk.slots))
        edges = np.stack([chunk.first, chunk.last, views.before, views.after])
        rows = [
            *_evidence(whole, floor).reshape(-1, len(chunk)),
            *_extremes(members, chunk),
            *word_evidence[:2, 0].take(edges, axis=1).reshape(-1, len(chunk)),
            *_structure(views),
            marks.take(chunk.last) - marks.take(chunk.first - 1) > chunk.bag(tokens.is_punctuation * 1),
            capital_share.take(tokens.sentence.take(chunk.first)),
            *lexicon_numbers(tokens, chunk, views.kinds, tables),
            *count_numbers(tokens, chunk, tables),
        ]
        yield Features(
            np.array(rows, np.float32).T,
            tables["embedded"].numbers(views.embedded()).T,
            tables["weighted"].numbers(views.weighted()).T,
            tokens.words.tokens.take(chunk.slots),
            chunk.sizes,
        )


def _chunks(tokens: Tokens, groups: Groups) -> Iterator[Groups]:
    """Cut between passages, since a passage's own counts have to be taken out together."""
    firsts = run_starts(mix(tokens.passage, tokens.sentence).take(groups.first))
    cuts = np.append(firsts[run_starts(firsts // _CHUNK)], len(groups))
    return (groups[start:end] for start, end in pairwise(cuts.tolist()))


def _own_outcomes(keys: Array, passages: Array, is_right: Array, is_counted: Array) -> Array:
    """How often each key was right, and occurred, in the passage where it stands."""
    _, numbers = np.unique(mix(keys, passages), return_inverse=True)
    numbers = numbers.reshape(keys.shape)
    flags = [np.broadcast_to(each, keys.shape).ravel() for each in (is_right & is_counted, is_counted)]
    totals = np.column_stack([np.bincount(numbers.ravel(), each) for each in flags])
    return totals.astype(np.int32).take(numbers, axis=0)


def _evidence(counts: Array, floor: int) -> Array:
    """What the model is told about keys that training has counted.

    `counts[..., 0]` is how often each was an expression, and `counts[..., 1]` how often it occurred. The five rows
    are the log of its smoothed rate, of the times that it was wrong and of those that it was right, the rate
    itself, and whether it was ever right.
    """
    right = counts[..., 0].clip(0).astype(np.float32)
    occurred = np.maximum(counts[..., 1].astype(np.float32), right)
    # A key that was only wrong, and less often than `floor`, is not stored. It must look like a new one.
    occurred *= (right > 0) | (occurred >= floor)
    rate = (right + 0.1) / (occurred + 2)
    share = (right + 0.05) / (occurred + 1)
    return np.stack([np.log(rate) / 2, np.log(occurred - right + 1) / 2, np.log(right + 1), share, right > 0])


def _extremes(by_member: Array, groups: Groups) -> Array:
    """The least and the greatest value of each row, over each group's members."""
    columns = np.ascontiguousarray(by_member.T)
    least = columns.take(groups.starts, axis=0)
    greatest = least.copy()
    for position in range(1, groups.sizes.max()):
        longer = np.flatnonzero(groups.sizes > position)
        added = columns.take(groups.starts.take(longer) + position, axis=0)
        least[longer] = np.minimum(least.take(longer, axis=0), added)
        greatest[longer] = np.maximum(greatest.take(longer, axis=0), added)
    return np.concatenate([least.T, greatest.T])


def _structure(views: Views) -> list[Array]:
    tokens, groups = views.tokens, views.groups
    inner_links = groups.sum(((views.links > 0) & (views.links <= MAX_EXTENT)).astype(np.int32))
    capitals = groups.bag(tokens.is_capital * 1)
    return [
        np.log(groups.sizes),
        np.log1p(groups.gaps),
        views.is_split,
        views.n_trees > 1,
        np.log1p(tokens.child_counts.take(views.root)),
        np.log1p(groups.bag(tokens.child_counts) - inner_links),
        np.log1p(groups.bag(tokens.child_counts) - tokens.child_counts.take(views.root)),
        capitals / groups.sizes,
        (capitals == groups.sizes) & tokens.is_word.take(views.before),
        tokens.is_capital.take(views.before),
        tokens.is_capital.take(views.after),
    ]
