"""The counts of all short sequences of a corpus, by hash, for models that travel without the corpus."""

from itertools import islice

import numpy as np

from ..support.arrays import Array, by_key, tally
from ..support.hashing import Extend, extended, ngram_hashes
from ..support.progress import track
from ..tokens.words import Attr
from .corpus import Corpus


def count_ngrams(
    corpus: Corpus, attr: Attr, lengths: range, extend: Extend = extended, most: int | None = None
) -> tuple[Array, Array]:
    """Sorted hashes and their counts. With `most`, the rarer ones are forgotten on the way, which bounds memory."""
    keys, counts = np.zeros(0, np.uint64), np.zeros(0, np.int64)
    for shard in track(corpus.shards, "Counting phrases", unit="parts"):
        words = shard.words(attr.keeps_hyphens)
        levels = islice(
            ngram_hashes(words.hashes(attr), words.is_word, extend), lengths.start - 1, lengths.stop - 1
        )
        new_keys, new_counts = tally(np.concatenate([hashes for _, hashes in levels]))
        keys, counts = by_key(np.concatenate([keys, new_keys]), np.concatenate([counts, new_counts]))
        keys, counts = commonest(keys, counts, most or len(keys))
    return keys, counts


def commonest(keys: Array, counts: Array, most: int) -> tuple[Array, Array]:
    """At most so many. Those that tie for the last place are all dropped."""
    if len(counts) <= most:
        return keys, counts
    is_kept = counts > np.partition(counts, -most - 1)[-most - 1]
    return keys[is_kept], counts[is_kept]
