"""Each candidate's words and their counts, for the formats that write them out."""

import polars as pl

from ..support.arrays import hash_strings
from .extraction import Extraction


def with_word_counts(frame: pl.DataFrame, extraction: Extraction) -> pl.DataFrame:
    """Adds `_keys`, `_word_counts`, `_total` and `_attr`."""
    keys = frame["key"].str.split(" ")
    if (keys.list.len() != frame["_length"]).any():
        keys = pl.Series(list(map(_regrouped, keys.to_list(), frame["_plain_words"].to_list())))
    words = frame.select(pl.col("_id", "_words")).explode("_words")
    counts = words.with_columns(_words=extraction.word_counts(words["_words"].to_numpy()))
    return frame.with_columns(
        _keys=keys,
        _word_counts=counts.group_by("_id", maintain_order=True).all()["_words"],
        _total=pl.lit(extraction.n_words),
        _attr=pl.lit(extraction.search.attr.base),
    )


def _regrouped(pieces: list[str], hashes: list[int]) -> list[str]:
    """The words of a key in which some word, such as "Sri Lanka", has a space of its own."""
    words, start = list[str](), 0
    for end in range(1, len(pieces) + 1):
        if len(pieces) == len(hashes) or hash_strings([" ".join(pieces[start:end])])[0] == hashes[len(words)]:
            words.append(" ".join(pieces[start:end]))
            start = end
    return words
