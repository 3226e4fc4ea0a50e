"""Words that a tokenizer cuts up or a tagger mistakes: *TCP/IP*, *C#*, and the letters of *vitamin A* and *type I*."""

import re
from typing import NamedTuple

import numpy as np

from ...support.arrays import Array
from ...tokens.columns import PerType, starts_with_letter
from ...tokens.words import GLUED, Words
from ..matches import Matches

_is_slash = PerType.flag("/".__eq__)
_is_suffix = PerType.flag(lambda word: not word.strip("#+"))
_is_label = PerType.flag(re.compile("[A-Z]|[IVX]{2,4}").fullmatch)
_is_pronoun = PerType.flag("I".__eq__)
_has_capital = PerType.flag(lambda word: word[:1].isupper())
_is_short_form = PerType.flag(
    lambda word: word[-1:].isupper() or (word[:1].isupper() and word[-1:].isdigit())
)
_is_noun = PerType.flag({"NOUN", "PROPN"}.__contains__)
_is_content_word = PerType.flag({"NOUN", "PROPN", "ADJ", "VERB", "X"}.__contains__)
_goes_with_pronoun = PerType.flag({"VERB", "AUX", "ADV", "PART", "PRON"}.__contains__)


class WholeWords(NamedTuple):
    """Slots."""

    nouns: Array  # to be taken for nouns, whatever their tags
    marks: Array  # the symbols among those
    not_first: Array  # a match that starts or ends there would cut a word
    not_last: Array
    choices: Array  # the slashes between ordinary words, which alone make no term

    def allow(self, matches: Matches) -> Array:
        is_choice = (matches.ends - matches.starts == 3) & np.isin(matches.starts + 1, self.choices)
        cuts_word = np.isin(matches.starts, self.not_first) | np.isin(matches.ends - 1, self.not_last)
        return np.asarray(~(cuts_word | is_choice))


def is_letter_or_numeral(words: Words) -> Array:
    """For each slot, whether it is a capital letter or a Roman numeral."""
    return _is_label(words.column("orth"))


def whole_words(words: Words) -> WholeWords:
    orth, tags = words.column("orth"), words.column("pos")

    def glued(flags: Array) -> Array:
        slots = flags.nonzero()[0]
        slots = slots[words.is_word[slots]]
        return np.asarray(slots[words.separators[slots - 1] == GLUED] if len(slots) else slots)

    slashes = glued(_is_slash(orth))
    if len(slashes):
        slashes = slashes[words.separators[slashes] == GLUED]
    sides = slashes + np.array([[-1], [1]])
    # Between ordinary words a slash may also mean "or", so there the parts are words too.
    is_short = _is_short_form(orth.at(sides))
    is_one_word = is_short.any(axis=0) & (is_short | _has_capital(orth.at(sides))).all(axis=0)
    inner, choices = (
        slashes[is_one_word],
        slashes[~is_one_word & _is_content_word(tags.at(sides)).all(axis=0)],
    )
    slashes = np.concatenate([inner, choices])
    suffixes = glued(_is_suffix(orth))
    suffixes = suffixes[_is_short_form(orth.at(suffixes - 1))]
    if len(suffixes):
        suffixes = suffixes[
            (words.separators[suffixes] != GLUED) | ~starts_with_letter(orth.at(suffixes + 1))
        ]

    labels = (is_letter_or_numeral(words) & words.is_word).nonzero()[0]
    follows_noun = _is_noun(tags.at(labels - 1)) & words.is_word[labels - 1]
    is_subject = _is_pronoun(orth.at(labels)) & _goes_with_pronoun(tags.at(labels + 1))
    labels = labels[follows_noun & ~is_subject]

    marks = np.concatenate([slashes, suffixes])
    return WholeWords(
        np.concatenate([marks, slashes - 1, slashes + 1, suffixes - 1, labels]),
        marks,
        np.concatenate([marks, inner + 1]),
        np.concatenate([slashes, inner - 1, suffixes - 1]),
        choices,
    )
