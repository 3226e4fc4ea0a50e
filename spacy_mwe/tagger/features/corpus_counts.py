"""Counts from an index. A tagger keeps those of the commonest short phrases, by hash."""

import numpy as np

from ...index.corpus import Corpus
from ...support.arrays import Array, tally
from ...support.progress import track
from ...tokens.words import Attr
from ..groups import POSITION_WEIGHTS, Groups
from ..hashing import HashTable, Tables, sum_by_key
from ..tokens import Tokens

_MAX_WORDS = 3
_MAX_PHRASES = 1_000_000
# While shards are added up. Rarer phrases are forgotten on the way, which bounds memory.
_MAX_RUNNING = 8 * _MAX_PHRASES
_NAMES = {"lemma": "index lemmas", "lower": "index forms"}


def learn_counts(corpus: Corpus, has_lemmas: bool) -> Tables:
    attr = Attr("lemma" if has_lemmas and "lemma" in corpus.annotations else "lower")
    keys, counts = np.zeros(0, np.uint64), np.zeros(0, np.int64)
    for shard in track(corpus.shards, "Counting phrases", unit="shard"):
        new_keys, new_counts = tally(_phrase_hashes(shard.words(False).hashes(attr)))
        keys, counts = sum_by_key(np.concatenate([keys, new_keys]), np.concatenate([counts, new_counts]))
        keys, counts = _commonest(keys, counts, _MAX_RUNNING)
    keys, counts = _commonest(keys, counts, _MAX_PHRASES)
    return {_NAMES[attr.base]: HashTable(keys, counts.clip(max=2**31 - 1))}


def count_numbers(tokens: Tokens, groups: Groups, tables: Tables) -> list[Array]:
    """Log counts of each group and its end words, and how its words attract each other and its neighbours."""
    if _NAMES["lemma"] in tables:
        counts, column = tables[_NAMES["lemma"]], tokens.lemma
    elif _NAMES["lower"] in tables:
        counts, column = tables[_NAMES["lower"]], tokens.form
    else:
        return []
    word_counts = np.log(counts[column * POSITION_WEIGHTS[0]] + 0.5)
    commonest = np.log(counts.values.max(initial=1))

    def attraction(left: Array, right: Array) -> Array:
        """PMI, give or take a constant, and 0 for a pair that was not counted."""
        joint = counts[column.take(left) * POSITION_WEIGHTS[0] + column.take(right) * POSITION_WEIGHTS[1]]
        pmi = np.log(joint + 0.5) - word_counts.take(left) - word_counts.take(right) + commonest + 3
        return np.where((joint > 0) & tokens.is_word.take(left) & tokens.is_word.take(right), pmi, 0)

    whole = np.log(counts[groups.sequence(column)] + 0.5)
    inner = attraction(groups.slots, np.roll(groups.slots, -1))
    last_members = groups.starts + groups.sizes - 1
    inner[last_members] = inner.take(groups.starts) * (groups.sizes > 1)
    return [
        whole,
        whole > 0,
        word_counts.take(groups.first),
        word_counts.take(groups.last),
        np.minimum.reduceat(inner, groups.starts),
        np.maximum.reduceat(inner, groups.starts),
        attraction(groups.first - 1, groups.first),
        attraction(groups.last, groups.last + 1),
    ]


def _phrase_hashes(words: Array) -> Array:
    """As `Groups.sequence` gives them, for all short phrases within a sentence."""
    starts = np.flatnonzero(words)
    hashes, found = np.zeros(len(starts), np.uint64), []
    for position in range(_MAX_WORDS):
        added = words.take(starts + position)
        starts, hashes = starts[added > 0], (hashes + added * POSITION_WEIGHTS[position])[added > 0]
        found.append(hashes)
    return np.concatenate(found)


def _commonest(keys: Array, counts: Array, limit: int) -> tuple[Array, Array]:
    is_kept = counts > (np.partition(counts, -limit - 1)[-limit - 1] if len(counts) > limit else 0)
    return keys[is_kept], counts[is_kept]
