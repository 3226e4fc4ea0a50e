"""Filters on whole candidates. They apply after the measures, and so never change them."""

from collections.abc import Iterable, Iterator

import numpy as np
import polars as pl

from ..languages.spelling import comparable
from ..matching.entries import Entry
from ..support.arrays import Array
from .extraction import Extraction
from .schema import Private
from .subsequences import by_length, spans_of


def spellings_of(entries: Iterable[Entry]) -> set[str]:
    """Every way in which the entries may appear in a table of candidates."""
    return {comparable(text) for entry in entries for text in (entry.term, entry.key, *entry.forms) if text}


def is_listed(candidates: pl.DataFrame, spellings: set[str]) -> Array:
    """Whether a candidate's key or any of its forms is among `spellings`, whatever its case and hyphens."""
    texts = candidates.select(text=pl.concat_list("key", "forms")).with_row_index().explode("text")
    is_known = np.fromiter((comparable(text) in spellings for text in texts["text"]), bool, len(texts))
    listed = np.zeros(len(candidates), bool)
    listed[texts["index"].to_numpy()[is_known]] = True
    return listed


def local_maxima(extraction: Extraction) -> Array:
    """LocalMaxs (Silva and Lopes 1999), by candidate number.

    A candidate stays if it holds together better than every candidate with one more word, and no worse
    than every one with one fewer.
    """
    glue = np.zeros(len(extraction))
    outer, inner = [np.zeros(0, int)], [np.zeros(0, int)]
    for frame in extraction.frames():
        ids = frame[Private.ID].to_numpy()
        glue[ids] = frame[Private.GLUE]
        for rows, words in by_length(frame[Private.WORDS]):
            for start in (0, 1) if len(words) > 2 else ():
                hits, numbers = extraction.index.find(spans_of(words)[start, start + len(words) - 1])
                outer.append(ids[rows[hits]])
                inner.append(numbers)
    longer, shorter = np.concatenate(outer), np.concatenate(inner)
    is_maximum = np.ones(len(extraction), bool)
    is_maximum[np.where(glue[longer] >= glue[shorter], shorter, longer)] = False
    return is_maximum


def filtered(
    extraction: Extraction,
    scored: Iterable[pl.DataFrame],
    min_score: float | None,
    excluded: set[str],
    local_maxs: bool,
) -> Iterator[pl.DataFrame]:
    """The scored candidates that pass all filters. `excluded` comes from `spellings_of`."""
    is_maximum = local_maxima(extraction) if local_maxs else None
    for frame in scored:
        if is_maximum is not None:
            frame = frame.filter(is_maximum[frame[Private.ID].to_numpy()])
        if min_score is not None:
            frame = frame.filter(pl.col("score") >= min_score)
        yield frame.filter(~is_listed(frame, excluded)) if excluded else frame
