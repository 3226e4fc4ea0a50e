"""Sentences that plainly define a term, by the patterns of their language."""

from functools import cache
from itertools import pairwise

import numpy as np
import polars as pl

from ..languages.profile import Profile
from ..languages.spelling import clean, lower_case
from ..support.arrays import Array, offsets_of, owners_of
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
        cues = offsets_of(_is_cue(language)(words.column("orth")) & words.is_word)
        lengths = np.diff(words.boundaries)
        sentences = np.append(owners_of(lengths), len(lengths) - 1)
        slots = np.arange(len(words))
        first, last = words.boundaries[sentences] + 1, words.boundaries[sentences + 1]
        is_short = last - first <= _MAX_WORDS
        follows_cue = cues[slots] > cues[np.maximum(slots - _BEFORE, 0)]
        # A term is defined at the start of its sentence, or named at the end.
        self._opens = is_short & (slots - first < _MAX_OPENING_WORDS)
        self._follows_cue, self._closes = is_short & follows_cue, last - slots <= 2
        self._precedes_cue = cues[np.minimum(slots + _AFTER, len(words))] > cues[slots]

    def of(self, starts: Array, ends: Array) -> pl.DataFrame:
        """For the occurrences that are defined: their `row`, the `definition`, and its `rank`, from 0."""
        opens, follows_cue = self._opens.take(starts), self._follows_cue.take(starts)
        rows = np.flatnonzero(
            (opens & self._precedes_cue.take(ends)) | (follows_cue & (opens | self._closes.take(ends)))
        )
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
