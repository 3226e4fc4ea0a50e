"""Counts from an index. A tagger keeps those of the commonest short phrases, by hash."""

import numpy as np

from ...index.corpus import Corpus
from ...index.ngram_counts import commonest, count_ngrams
from ...support.arrays import Array
from ...support.hashing import POSITION_WEIGHTS, extended_by_position
from ...tokens.words import Attr
from ..groups import Groups
from ..hashing import HashTable, Tables
from ..tokens import Tokens

_MAX_WORDS = 3
_MAX_PHRASES = 1_000_000
_NAMES = {"lemma": "index lemmas", "lower": "index forms"}


def learn_counts(corpus: Corpus, has_lemmas: bool) -> Tables:
    attr = Attr("lemma" if has_lemmas and "lemma" in corpus.annotations else "lower")
    running = count_ngrams(corpus, attr, range(1, _MAX_WORDS + 1), extended_by_position, 8 * _MAX_PHRASES)
    keys, counts = commonest(*running, _MAX_PHRASES)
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
    highest = np.log(counts.values.max(initial=1))

    def attraction(left: Array, right: Array) -> Array:
        """PMI, give or take a constant, and 0 for a pair that was not counted."""
        joint = counts[column.take(left) * POSITION_WEIGHTS[0] + column.take(right) * POSITION_WEIGHTS[1]]
        pmi = np.log(joint + 0.5) - word_counts.take(left) - word_counts.take(right) + highest + 3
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
