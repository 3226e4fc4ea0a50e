"""Count sources on this machine: another index, and a table of n-gram counts."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass

import numpy as np
import polars as pl

from ..corpus import Corpus
from .protocol import Phrases, SourceCounts


@dataclass(frozen=True)
class IndexSource:
    corpus: Corpus
    unit: str = "tokens"

    def count(self, phrases: Phrases) -> SourceCounts:
        """An index without lemmas counts the spelling that it is given, in any letter case."""
        is_alike = phrases.attr != "lemma" or "lemma" in self.corpus.annotations
        attr = phrases.attr if is_alike else "lower"
        texts = pl.Series(phrases.texts, dtype=pl.String)
        keys = pl.Series(phrases.keys, dtype=pl.String) if is_alike else texts.str.to_lowercase()
        counts = self.corpus.count_keys(keys.str.split(" ").to_list(), attr)
        # This index may cut or lemmatize a phrase in another way. Looking it up as typed is slower.
        may_differ = texts.str.contains(r"[^\p{L}\d ]") | (keys != texts.str.to_lowercase())
        absent = np.flatnonzero((counts == 0) & may_differ.to_numpy())
        counts[absent] = self.corpus.count_many(texts.gather(absent), attr)
        return SourceCounts(counts.tolist(), self.corpus.n_words(attr))


@dataclass(frozen=True)
class TableSource:
    """`read` gives the table in blocks of `ngram` and `count`. An empty n-gram holds the total."""

    read: Callable[[], Iterable[pl.DataFrame]]
    unit: str = "tokens"

    def count(self, phrases: Phrases) -> SourceCounts:
        """An absent phrase has count 0, unless the table has no n-gram of its length at all."""
        asked = pl.DataFrame(
            {"text": phrases.texts, "key": phrases.keys}, {"text": pl.String, "key": pl.String}
        )
        asked = asked.select(_comparable(pl.all(), phrases.attr))
        wanted = pl.concat([asked["text"], asked["key"]]).unique().to_frame("ngram")
        found, sizes = [], []
        for block in self.read():
            rows = block.with_columns(_comparable(pl.col("ngram"), phrases.attr))
            found.append(rows.join(wanted, on="ngram", how="semi"))
            # "T-cell" is one token of the total, but shows neither that words nor that pairs are listed.
            lengths = block.select(
                "count", length=_length("ngram"), words=rows.select(_length("ngram")).to_series()
            )
            sizes.append(lengths.group_by("length", "words").sum())
        sums = pl.concat(found).group_by("ngram").sum()
        size = pl.concat(sizes)
        listed = set(size.filter(pl.col("length") == pl.col("words"))["length"])
        total = size.filter(length=0 if 0 in listed else 1)["count"].sum() if listed & {0, 1} else None
        counts = asked.select(
            pl.coalesce(
                pl.col("text", "key").replace_strict(sums["ngram"], sums["count"], default=None),
                pl.when(_length("text").is_in(list(listed))).then(0),
            )
        )
        return SourceCounts(counts.to_series().to_list(), int(total) if total else None)


def _comparable(phrases: pl.Expr, attr: str) -> pl.Expr:
    if attr != "orth":
        phrases = phrases.str.normalize("NFC").str.to_lowercase().str.replace_all("’", "'", literal=True)
        phrases = phrases.str.replace_all(r"\b[-\u{2010}\u{2011}]\b", " ").str.replace_all("\u00ad", "")
    return phrases.str.replace_all(r"\s\s+|[^\S ]", " ")


def _length(column: str) -> pl.Expr:
    return pl.col(column).str.count_matches(r"\S+")
