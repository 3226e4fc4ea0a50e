"""Where the sentences of raw text end."""

from functools import cache

import numpy as np

from ...languages.profile import Profile
from ...languages.spelling import lower_case
from ...support.arrays import Array, distinct, offsets_of
from ..columns import PerType, is_punctuation_mark, is_whitespace, starts_in_lower_case
from ..table import UNSEARCHED, TokenTable

NOTE_MARK = "mark"  # under UNSEARCHED


@cache
def _final_marks() -> str:
    from spacy.pipeline import Sentencizer

    return "".join(Sentencizer.default_punct_chars)


_is_final = PerType.flag(
    lambda word: "\n" in word or (not word.isalnum() and not word.strip(_final_marks()) and word[:2] != "..")
)
_is_full_stop = PerType.flag(".".__eq__)
_is_note_mark = PerType.flag(NOTE_MARK.__eq__)
_starts_with_capital = PerType.flag(lambda word: word[:1].isupper())
_is_letter = PerType.flag(
    lambda word: len(word.removesuffix(".")) == 1 and word[0].isalpha() and word not in "AI"
)
_starts_with_digit = PerType.flag(lambda word: word[:1].isdigit())


@cache
def _is_abbreviation(language: Profile) -> PerType:
    return PerType.flag(lambda word: lower_case(word) in language.numbering_abbreviations)


def sentence_starts_by_rule(table: TokenTable, language: Profile) -> Array:
    """A sentence starts after final punctuation or a line break, and whatever clings to them."""
    orth = table.columns["orth"]
    is_final, is_space = _is_final(orth), is_whitespace(orth)
    is_final[_abbreviation_stops(table, language)] = False
    is_glued = ~np.roll(table.spaces | is_space, 1)
    is_glued[table.doc_starts[table.doc_starts < len(table)]] = False
    clings = is_glued & (is_punctuation_mark(orth) | _is_note_mark(table.column(UNSEARCHED)))
    openers = np.flatnonzero(~(is_final | is_space | clings))
    starts = openers[1:][(np.diff(np.cumsum(is_final)[openers]) > 0) & (np.diff(table.doc_of(openers)) == 0)]
    return distinct(np.concatenate([starts, table.doc_starts]))


def _abbreviation_stops(table: TokenTable, language: Profile) -> Array:
    """The full stops in *Fig. 3* and *Staph. aureus*. Only after a capital does a small letter show anything."""
    orth = table.columns["orth"]
    stops = np.flatnonzero(_is_full_stop(orth)[1:-1] & ~table.spaces[:-2]) + 1
    before, after = orth.at(stops - 1), orth.at(stops + 1)
    capitals = offsets_of(_starts_with_capital(orth))
    uses_capitals = capitals[stops] > capitals[table.doc_starts[table.doc_of(stops)]]
    is_numbered = _is_abbreviation(language)(before) & _starts_with_digit(after)
    is_initial = _is_letter(before) & starts_in_lower_case(before) & _is_letter(after)  # as in "z. B."
    return np.asarray(stops[is_numbered | is_initial | (uses_capitals & starts_in_lower_case(after))])
