"""Filters on whole candidates. They apply after the measures, and so never change them."""

from collections.abc import Iterable, Iterator, Sequence

import numpy as np
import polars as pl

from ..languages.profile import profile
from ..languages.spelling import comparable
from ..matching.entries import Entry
from ..support.arrays import Array
from .extraction import Extraction
from .occurrences import Search
from .schema import Private
from .subsequences import by_length, spans_of

_MIN_BOUND_USES = 3


def spellings_of(entries: Iterable[Entry]) -> set[str]:
    """Every way in which the entries may appear in a table of candidates."""
    return set(map(comparable, _texts_of(entries)))


def _texts_of(entries: Iterable[Entry]) -> set[str]:
    return {text for entry in entries for text in (entry.term, entry.key, *entry.forms) if text}


class Listed:
    """Finds the candidates that some entries stand for."""

    def __init__(self, entries: Iterable[Entry], search: Search) -> None:
        entries = list(entries)
        self._spellings = spellings_of(entries)
        self._known = search.known if search.is_settled else None
        self._identities = set(self._known.identities(_texts_of(entries)) if self._known else ())

    def among(self, candidates: pl.DataFrame) -> Array:
        """By key, term or any form, whatever the case and hyphens. Where keys are settled, by any other form too."""
        listed = np.zeros(len(candidates), bool)
        if not self._spellings:
            return listed
        texts = (
            candidates.select(text=pl.concat_list("key", "term", "forms").list.unique())
            .with_row_index()
            .explode("text")
        )
        is_known = np.fromiter(
            (comparable(text) in self._spellings for text in texts["text"]), bool, len(texts)
        )
        listed[texts["index"].to_numpy()[is_known]] = True
        if self._known:
            listed |= np.fromiter(
                (self._known.identity(key) in self._identities for key in candidates["key"]), bool
            )
        return listed


def is_fragment(lang: str | None) -> pl.Expr:
    """It is never whole. But *anti-corruption* before several nouns is a term, as is *heat exchanger* after them."""

    def never(name: str) -> pl.Expr:
        return pl.col(Private.TIMES + name) == 0

    is_one_word = ~pl.col("forms").list.first().str.contains(" ")
    is_modifier = is_one_word & (pl.col(Private.ENTROPY + "right") > 0)
    is_head = (
        (pl.col(Private.LENGTH) == 2) & ~never("head_of_phrase") & (pl.col(Private.ENTROPY + "left") > 0)
    )
    is_uncut = pl.col(Private.TIMES + "cut_at_hyphen") < pl.col("count")
    has_head_last = pl.lit(profile(lang).has_head_last)
    is_cut = never("whole") & ~((is_modifier | is_head) & is_uncut)
    has_stray_mark = pl.col("term").str.contains(r'["„“”]|\([^)]*$|^[^(]*\)')
    return (
        is_cut
        | (_is_bound("left") & ~has_head_last)
        | _is_bound("right")
        | pl.col(Private.CLASHES)
        | has_stray_mark
    )


def _is_bound(side: str) -> pl.Expr:
    """Whether one and the same noun always stands on that side, as a part of a longer term."""
    count = pl.col("count")
    always = [pl.col(Private.TIMES + name) == count for name in (f"nested_{side}", f"{side}_noun")]
    return pl.all_horizontal(*always, count >= _MIN_BOUND_USES, pl.col(Private.ENTROPY + side) == 0)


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
    conditions: Sequence[pl.Expr],
    excluded: Iterable[Entry],
    local_maxs: bool,
) -> Iterator[pl.DataFrame]:
    """The scored candidates that pass all filters."""
    is_maximum = local_maxima(extraction) if local_maxs else None
    listed = Listed(excluded, extraction.search)
    for frame in scored:
        if is_maximum is not None:
            frame = frame.filter(is_maximum[frame[Private.ID].to_numpy()])
        frame = frame.filter(*conditions, True)
        yield frame.filter(~listed.among(frame))
