"""Sentences that plainly define a term, by the patterns of their language."""

from functools import cache
from itertools import pairwise

import numpy as np
import polars as pl

from ..languages.profile import Profile
from ..languages.spelling import clean, lower_case
from ..support.arrays import Array
from ..tokens.columns import PerType
from ..tokens.words import Words

_MAX_WORDS = 70
# How far a cue may be from the term: an acronym in brackets may come after it, and "as a" before it.
_AFTER, _BEFORE = 4, 3
_MAX_OPENING_WORDS = 4


@cache
def _is_cue(language: Profile) -> PerType:
    return PerType.flag(lambda word: lower_case(word) in language.definition_cues)


class Definitions:
    def __init__(self, words: Words, language: Profile) -> None:
        self._words, self._language = words, language
        self._cues = np.flatnonzero(_is_cue(language)(words.column("orth")) & words.is_word)

    def of(self, starts: Array, ends: Array) -> pl.DataFrame:
        """For the occurrences that are defined: their `row`, the `definition`, and its `rank`, from 0."""
        boundaries, cues = self._words.boundaries, self._cues
        sentences = boundaries.searchsorted(starts)
        first, last = boundaries[sentences - 1] + 1, boundaries[sentences]
        follows_cue = cues.searchsorted(starts) > cues.searchsorted(starts - _BEFORE)
        precedes_cue = cues.searchsorted(ends + _AFTER) > cues.searchsorted(ends)
        # A term is defined at the start of its sentence, or named at the end.
        opens, closes = starts - first < _MAX_OPENING_WORDS, last - ends <= 2
        is_placed = (opens & precedes_cue) | (follows_cue & (opens | closes))
        rows = np.flatnonzero(is_placed & (last - first <= _MAX_WORDS))
        table, firsts, lasts = (
            self._words.table,
            self._words.tokens[starts[rows]],
            self._words.tokens[ends[rows] - 1],
        )
        sentences = table.sentence_of(firsts)
        bounds = [table.sentence_starts[sentences], firsts, lasts + 1, table.sentence_starts[sentences + 1]]
        left, term, right = (
            pl.Series(table.texts(start, end, clean), dtype=pl.String) for start, end in pairwise(bounds)
        )
        texts = pl.DataFrame({"row": rows, "left": left, "term": term, "right": right})
        after_term = pl.col("right").str.to_lowercase().str.replace(r"^\([^()]*\)|^[\"»]", "")
        before_term = pl.col("left").str.to_lowercase().str.replace(r'"$', "")
        frame = _tidy(pl.concat_str(before_term, pl.lit("TERM "), after_term)).str.replace(
            r"TERM \.$", "TERM."
        )
        ranks = (
            pl.when(pl.col("frame").str.contains(each)).then(n)
            for n, each in enumerate(self._language.definitions)
        )
        sentence = _tidy(pl.concat_str("left", "term", "right"))
        found = texts.with_columns(frame=frame).select(
            "row",
            definition=sentence,
            rank=pl.coalesce(*ranks, pl.lit(None, pl.Int32)),
            is_opinion=pl.concat_str("frame", sentence.str.to_lowercase(), separator="\n").str.contains(
                f"(?m){self._language.not_definitions or '^$'}"
            ),
        )
        is_whole = pl.col("definition").str.contains(r"[.;][\")]?$")
        return found.filter(pl.col("rank").is_not_null(), ~pl.col("is_opinion"), is_whole).drop("is_opinion")


def _tidy(text: pl.Expr) -> pl.Expr:
    return text.str.replace_all(r"\s+", " ").str.strip_chars()
