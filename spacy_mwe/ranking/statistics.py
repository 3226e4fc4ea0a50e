"""Counts taken out of an index, to travel with a pipeline. They are hashes and numbers, with no text."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
import polars as pl

from ..discovery.extraction import extract
from ..discovery.occurrences import Search
from ..discovery.schema import Private
from ..discovery.subsequences import SequenceCounts, all_spans
from ..index.corpus import Corpus
from ..index.ngram_counts import count_ngrams
from ..languages.spelling import FIRST_FOLDING, FOLDINGS, Folding
from ..matching.matches import Finder
from ..support.arrays import Array, by_key
from ..support.hashing import KeyIndex
from ..support.workers import Workers
from ..tokens.words import Attr
from .choices import Ranking

# Longer sequences that occur only once would chain back into the corpus's sentences.
MAX_RARE_LENGTH = 3
MAX_LENGTH = 8


class Statistics(NamedTuple):
    attr: Attr
    counts: SequenceCounts
    ranked: KeyIndex  # the candidates that a ranker has scored
    scores: Array
    # Each word form and its commonest key, for Docs that have no lemmas.
    forms: KeyIndex
    form_keys: Array
    folding: Folding
    ranked_by: str = ""

    @classmethod
    def collect(
        cls, corpus: Corpus, finders: Sequence[Finder], ranking: Ranking | None, min_count: int
    ) -> "Statistics":
        """Counts for short and for repeated sequences, and for all that the finders find, gaps included."""
        attr = Attr(corpus.attr().base)
        counts = [_ngram_counts(corpus, attr, length, min_count) for length in range(1, MAX_LENGTH + 1)]
        scores = [(np.zeros(0, np.uint64), np.zeros(0))]
        known = corpus.known_words(Workers()) if ranking and "pos" in corpus.annotations else None
        for finder in finders:
            found = extract(
                corpus,
                Search(finder, attr, known=known),
                min_count=max(min_count, 1),
                with_context=ranking is not None,
            )
            for frame in ranking.score(found) if ranking else found.frames():
                hashes = found.index.keys[frame[Private.ID].to_numpy()]
                parts = all_spans(frame[Private.WORDS])
                counts += [(hashes, frame["count"].to_numpy()), (parts, found.plain_parts.of(parts))]
                scores += [(hashes, frame["score"].to_numpy())] if ranking else []
        (keys, highest), (ranked, best) = (
            by_key(np.concatenate([k for k, _ in pairs]), np.concatenate([v for _, v in pairs]), np.maximum)
            for pairs in (counts, scores)
        )
        return cls(
            attr,
            SequenceCounts(KeyIndex(keys), highest, corpus.n_words(str(attr))),
            KeyIndex(ranked),
            best,
            *_keys_of_forms(corpus, attr),
            corpus.folding,
        )

    def to_arrays(self) -> dict[str, Any]:
        counts = self.counts
        arrays = {"keys": counts.index.keys, "counts": counts.counts, "total": counts.total}
        return arrays | {
            "attr": str(self.attr),
            "ranked": self.ranked.keys,
            "scores": self.scores,
            "forms": self.forms.keys,
            "form_keys": self.form_keys,
            "folding": self.folding.name,
            "ranked_by": self.ranked_by,
        }

    @classmethod
    def from_arrays(cls, arrays: Any) -> "Statistics":
        counts = SequenceCounts(KeyIndex(arrays["keys"]), arrays["counts"], int(arrays["total"]))
        return cls(
            Attr.parse(str(arrays["attr"])),
            counts,
            KeyIndex(arrays["ranked"]),
            arrays["scores"],
            KeyIndex(arrays["forms"]),
            arrays["form_keys"],
            FOLDINGS[arrays.get("folding", FIRST_FOLDING.name)],
            arrays["ranked_by"],
        )


def _keys_of_forms(corpus: Corpus, attr: Attr) -> tuple[KeyIndex, Array]:
    pairs = [pl.DataFrame(schema={"form": pl.UInt64, "key": pl.UInt64, "len": pl.UInt32})]
    for words in (shard.words() for shard in corpus.shards if attr.base == "lemma"):
        pairs.append(
            pl.DataFrame({"form": words.hashes(Attr("lower")), "key": words.hashes(attr)})
            .group_by("form", "key")
            .len()
        )
    best = (
        pl.concat(pairs)
        .group_by("form", "key")
        .sum()
        .sort("form", "len", "key")
        .filter(pl.col("form").is_last_distinct())
    )
    return KeyIndex(best["form"].to_numpy()), best["key"].to_numpy()


def _ngram_counts(corpus: Corpus, attr: Attr, length: int, min_count: int) -> tuple[Array, Array]:
    keys, counts = count_ngrams(corpus, attr, range(length, length + 1))
    least = 1 if length <= MAX_RARE_LENGTH else 2
    is_kept = counts >= (max(min_count, least) if length > 1 else 1)
    return keys[is_kept], counts[is_kept]
