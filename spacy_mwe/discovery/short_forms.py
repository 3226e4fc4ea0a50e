"""Links candidates to the acronyms that the text gives them."""

import numpy as np
import polars as pl

from ..glossary.acronyms import acronyms_in
from ..index.identity.known_words import KnownWords
from ..languages.spelling import lower_case
from ..support.hashing import hash_sequences, hash_strings
from ..tokens.words import Words
from .occurrences import Search
from .schema import Private

_PAIRS = pl.Schema({"hash": pl.UInt64, "acronym": pl.String})
NO_ACRONYMS = pl.DataFrame(schema={**_PAIRS, Private.ACRONYM_USES: pl.Int64})


def introduced_acronyms(words: Words, search: Search) -> pl.DataFrame:
    """A row for each time that one is introduced, with the hash of its long form."""
    found = list(acronyms_in(words, search.known.lang)) if search.known else []
    hashes = words.hashes(search.attr) if found else np.zeros(0, np.uint64)
    return pl.DataFrame(
        [(int(hash_sequences(hashes[start:end, None])[0]), acronym) for start, end, acronym in found],
        _PAIRS,
        orient="row",
    )


def linked_acronyms(pairs: pl.DataFrame, known: KnownWords | None) -> pl.DataFrame:
    """Each long form's commonest acronym. The uses of one that stands for several things are shared among them."""
    if known is None:
        return NO_ACRONYMS
    best = pairs.group_by("hash", "acronym").len().sort(pl.col("len").cast(pl.Int64).neg(), "acronym")
    best = best.unique("hash", keep="first")
    in_capitals = sum(
        known.rows(hash_strings(lower_case(each) + ending for each in best["acronym"]))[
            "in_capitals"
        ].fill_null(0)
        for ending in ("", "s")
    )
    share = pl.col("len") / pl.col("len").sum().over("acronym")
    uses = (in_capitals * share - pl.col("len")).clip(0).cast(pl.Int64)
    return best.select("hash", "acronym", uses.alias(Private.ACRONYM_USES))
