"""Count sources on this machine: another index, and a table of n-gram counts."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass

import numpy as np
import polars as pl

from ..index.corpus import Corpus
from ..languages.spelling import fold
from .protocol import Phrases, SourceCounts


@dataclass(frozen=True)
class IndexSource:
    corpus: Corpus
    unit: str = "tokens"

    def count(self, phrases: Phrases) -> SourceCounts:
        """An index without lemmas counts the spelling that it is given, in any letter case."""
        if phrases.are_settled and self.corpus.has_settled_words:
            return SourceCounts(
                self.corpus.count_many(phrases.texts, "lemma").tolist(), self.corpus.n_words("lemma")
            )
        is_alike = phrases.attr != "lemma" or "lemma" in self.corpus.annotations
        attr = phrases.attr if is_alike else "lower"
        texts = pl.Series(phrases.texts, dtype=pl.String)
        keys = pl.Series(phrases.keys, dtype=pl.String) if is_alike else texts.str.to_lowercase()
        counts = self.corpus.count_keys(keys.str.split(" ").to_list(), attr)
        # This index may cut or lemmatize a phrase in another way. Looking it up as typed is slower.
        has_symbol = texts.str.contains(r"[^\p{L}\d ]").to_numpy()
        is_inflected = (keys != texts.str.to_lowercase()).to_numpy()
        unsure = np.flatnonzero((counts == 0) & (has_symbol | is_inflected) if is_alike else has_symbol)
        counts[unsure] = self.corpus.count_many(texts.gather(unsure), attr)
        return SourceCounts(counts.tolist(), self.corpus.n_words(attr))


@dataclass(frozen=True)
class TableSource:
    """`read` gives the table in blocks of `ngram` and `count`. An empty n-gram holds the total."""

    read: Callable[[], Iterable[pl.DataFrame]]
    unit: str = "tokens"

    def count(self, phrases: Phrases) -> SourceCounts:
        """An absent phrase has count 0, unless the table has no n-gram of its length at all."""
        texts, keys = (_comparable(pl.Series(each, dtype=pl.String), phrases.attr) for each in phrases[:2])
        wanted = pl.concat([texts, keys]).unique().to_frame("ngram")
        found, sizes = [], []
        for block in self.read():
            rows = block.with_columns(ngram=_comparable(block["ngram"], phrases.attr))
            found.append(rows.join(wanted, on="ngram", how="semi"))
            lengths = block.select("count", tokens=_lengths(block["ngram"]), words=_lengths(rows["ngram"]))
            sizes.append(lengths.group_by("tokens", "words").sum())
        sums, size = pl.concat(found).group_by("ngram").sum(), pl.concat(sizes)
        # "T-cell" is one token of the total, but shows neither that words nor that pairs are listed.
        listed = set(size.filter(pl.col("tokens") == pl.col("words"))["tokens"])
        total = size.filter(tokens=0 if 0 in listed else 1)["count"].sum() if listed & {0, 1} else 0
        as_listed = (
            each.replace_strict(sums["ngram"], sums["count"], default=None) for each in (texts, keys)
        )
        counts = pl.select(pl.coalesce(*as_listed, pl.when(_lengths(texts).is_in(list(listed))).then(0)))
        return SourceCounts(counts.to_series().to_list(), int(total) or None)


def _comparable(phrases: pl.Series, attr: str) -> pl.Series:
    """As `fold` has them, and with spaces for the hyphens between words."""
    if attr == "orth":
        return phrases
    # Most rows of a large table are ASCII, for which folding is lower-casing.
    odd = phrases.str.contains(r"[^\x00-\x7f]").arg_true()
    folded = phrases.str.to_lowercase().scatter(
        odd, pl.Series(map(fold, phrases.gather(odd)), dtype=pl.String)
    )
    return folded.str.replace_all(r"\b-\b", " ")


def _lengths(phrases: pl.Series) -> pl.Series:
    return phrases.str.count_matches(" ", literal=True) + (phrases != "")
