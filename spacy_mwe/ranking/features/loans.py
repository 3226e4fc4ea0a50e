"""The feature groups of Nevěřilová 2018, which give away loans and fixed phrases."""

from weakref import WeakKeyDictionary

import numpy as np
import polars as pl

from ...discovery.extraction import Extraction
from ...discovery.schema import Private
from ...discovery.variants.counts import count_unspaced
from ...discovery.variants.spellings import SPELLINGS
from ...languages.spelling import run_together
from ...support.arrays import Array
from ...support.hashing import letter_hashes
from .rows import Rows

# Candidates are scored in blocks, and the corpus is read once for them all.
_unspaced: WeakKeyDictionary[Extraction, pl.DataFrame] = WeakKeyDictionary()


def six_measures(rows: Rows) -> dict[str, Array]:
    """Formulas 1 to 6."""
    return {
        name: rows[name]
        for name in ("t_score", "pmi", "mi3", "min_sensitivity", "log_dice", "log_likelihood")
    }


def oov(rows: Rows) -> dict[str, Array]:
    """Words that the corpus's language lacks. Nothing, where there is no dictionary for it."""
    known = rows.dictionaries.completed(rows.lang)
    if known.native is None:
        return {}
    has_letters = rows.words.str.contains(r"\p{L}").to_numpy()
    return rows.summaries("oov", 1.0 * (has_letters & ~rows.per_type(known.is_native)))


def homographs(rows: Rows) -> dict[str, Array]:
    """Words of both the corpus's language and a foreign one, such as Czech and English *a*, *let* and *most*."""
    known = rows.dictionaries.completed(rows.lang)
    if not (known.native or known.homographs):
        return {}
    return rows.summaries("homograph", 1.0 * rows.per_type(known.is_homograph))


def spelling(rows: Rows) -> dict[str, Array]:
    """How a candidate's spellings divide into spaced, hyphenated and joined, anywhere in the corpus."""
    extraction = rows.extraction
    if extraction not in _unspaced:
        joined, hyphenated = count_unspaced(extraction.corpus, extraction.workers)
        by_letters = hyphenated.group_by("letters").agg(pl.col("hyphenated").sum())
        _unspaced[extraction] = joined.join(by_letters, on="letters", how="full", coalesce=True)
    forms = (
        rows.frame.select("forms", Private.FORM_COUNTS).with_row_index().explode("forms", Private.FORM_COUNTS)
    )
    texts = [run_together(form) for form in forms["forms"]]
    is_spaced = pl.col("forms").str.contains(" ", literal=True) & ~pl.col("forms").str.contains(
        "-", literal=True
    )
    counts = (
        forms.with_columns(letters=letter_hashes(texts)[:, 0])
        .group_by("index", "letters")
        .agg(spaced=pl.col(Private.FORM_COUNTS).filter(is_spaced).sum())
        .join(_unspaced[extraction], on="letters", how="left")
        .group_by("index")
        .agg(pl.col(SPELLINGS).sum())
        .sort("index")
        .select(SPELLINGS)
        .to_numpy()
    )
    shares = counts / np.maximum(counts.sum(axis=1, keepdims=True), 1)
    return {
        "share_hyphenated": shares[:, 1],
        "share_joined": shares[:, 2],
        "spelling_entropy": -(shares * np.log2(np.where(shares > 0, shares, 1))).sum(axis=1),
        "spellings": np.count_nonzero(counts, axis=1) * 1.0,
    }
