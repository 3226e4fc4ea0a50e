"""The numbers that point or measure, as in *Section 4.2* and *10 kg*, unlike that in *type 2 diabetes*."""

import re
from functools import cache

import numpy as np

from ...languages.profile import profile
from ...languages.spelling import lower_case
from ...support.arrays import Array
from ...tokens.columns import PerType
from ...tokens.words import Words

_NUMBER = re.compile(r"[-+~±]?\d+([.,:/–-]\d+)*\.?")
_ORDINAL = re.compile(r"([A-Z]\.?)?\d[\d.:–-]*[a-zA-Z]?(\(\w+)?|[A-Z]\.?|[IVX]+")
_IS_NUMBER, _IS_ORDINAL, _IS_LABEL, _IS_UNIT, _IS_CAPITALISED, _IS_DOTTED, _IS_DAY = 1 << np.arange(7)


@cache
def _kinds_of(lang: str) -> PerType:
    language = profile(lang)
    labels = language.numbering_labels | language.numbering_abbreviations | language.months

    def kinds(word: str) -> int:
        facts = [
            _NUMBER.fullmatch(word),
            _ORDINAL.fullmatch(word),
            lower_case(word).removesuffix(".") in labels,
            word in language.unit_symbols
            or word in language.unit_names
            or lower_case(word) in language.months,
            word[:1].isupper(),
            re.fullmatch(r"(\d+|[A-Z])(\.\d+)+\.?|\d+\.", word),
            word in language.adverbial_nouns,
        ]
        return sum(1 << bit for bit, fact in enumerate(facts) if fact)

    return PerType(lambda words: np.fromiter(map(kinds, words), np.uint8, len(words)))


def numbering(words: Words, lang: str) -> Array:
    """For each slot, whether it is such a number, its unit, or a word such as *today*."""
    kinds = _kinds_of(lang)(words.column("orth")) * words.is_word
    slots = (kinds & (_IS_NUMBER | _IS_ORDINAL)).nonzero()[0]
    flags: Array = kinds & _IS_DAY > 0
    if not len(slots):
        return flags
    own, before, after = (kinds.take(slots + step) for step in (0, -1, 1))
    is_number = own & _IS_NUMBER > 0
    is_measure = is_number & (after & _IS_UNIT > 0)
    opens_heading = (
        ~words.is_word.take(slots - 1) & (own & (_IS_NUMBER | _IS_DOTTED) > 0) & (after & _IS_CAPITALISED > 0)
    )
    is_in_row = is_number & ((before | after) & _IS_NUMBER > 0)
    flags[slots] = (before & _IS_LABEL > 0) | is_measure | opens_heading | is_in_row
    flags[slots[is_measure] + 1] = True
    return flags
