"""Each candidate's words and their counts, for the formats that write them out."""

import polars as pl

from ...discovery.extraction import Extraction
from ...discovery.schema import Private
from ...support.hashing import hash_strings


def with_word_counts(frame: pl.DataFrame, extraction: Extraction) -> pl.DataFrame:
    keys = frame["key"].str.split(" ")
    if (keys.list.len() != frame[Private.LENGTH]).any():
        keys = pl.Series(list(map(_regrouped, keys.to_list(), frame[Private.PLAIN_WORDS].to_list())))
    words = frame.select(pl.col(Private.ID, Private.WORDS)).explode(Private.WORDS)
    counts = words.with_columns(
        pl.Series(Private.WORDS, extraction.parts.of(words[Private.WORDS].to_numpy()))
    )
    return frame.with_columns(
        keys.alias(Private.KEYS),
        counts.group_by(Private.ID, maintain_order=True).all()[Private.WORDS].alias(Private.WORD_COUNTS),
        pl.lit(extraction.parts.total).alias(Private.TOTAL),
        pl.lit(extraction.search.attr.base).alias(Private.ATTR),
    )


def _regrouped(pieces: list[str], hashes: list[int]) -> list[str]:
    """The words of a key in which some word, such as "Sri Lanka", has a space of its own."""
    words, start = list[str](), 0
    for end in range(1, len(pieces) + 1):
        if len(pieces) == len(hashes) or hash_strings([" ".join(pieces[start:end])])[0] == hashes[len(words)]:
            words.append(" ".join(pieces[start:end]))
            start = end
    return words
