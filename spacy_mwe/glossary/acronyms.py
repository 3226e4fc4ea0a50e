"""Acronyms that a text introduces: *heat recovery ventilator (HRV)*, or the other way round."""

import re
from collections.abc import Iterator

import numpy as np

from ..languages.spacy_languages import stop_words
from ..languages.spelling import fold
from ..tokens.columns import PerType
from ..tokens.words import SEPARATORS, Words

_MAX_WORDS = 8
_MAX_ACRONYM_WORDS = 3  # as in NT-proBNP
_LETTERS = range(2, 11)

_is_opening = PerType.flag(set("(（").__contains__)
_is_closing = PerType.flag(set(")）;,").__contains__)
_has_capitals = PerType.flag(lambda word: not word.islower() and sum(map(str.isupper, word)) >= 2)


def acronyms_in(words: Words, lang: str | None) -> Iterator[tuple[int, int, str]]:
    """The slots at which each long form starts and ends, and its acronym."""
    spellings = words.spellings
    has_capitals = _has_capitals(spellings) & words.is_word
    opens = np.flatnonzero(_is_opening(spellings) & words.is_word)
    opens = opens[
        has_capitals[opens - 1] | has_capitals[opens + 1] | has_capitals.take(opens + 2, mode="clip")
    ]
    stops = np.flatnonzero(_is_closing(spellings) | ~words.is_word)
    closes = stops[stops.searchsorted(opens)]
    starts = np.maximum(words.boundaries[words.boundaries.searchsorted(opens) - 1] + 1, opens - _MAX_WORDS)
    is_short = (closes - opens - 1 <= _MAX_WORDS) & words.is_word[closes]
    for start, opening, closing in np.stack([starts, opens, closes], axis=1)[is_short].tolist():
        before, inside = (
            spellings.at(slice(*span)).tolist() for span in [(start, opening), (opening + 1, closing)]
        )
        separators = [SEPARATORS[each] for each in words.separators[opening + 1 : closing - 1].tolist()]
        short = "".join(word + separator for word, separator in zip(inside, [*separators, ""]))
        if len(inside) <= _MAX_ACRONYM_WORDS and (size := _long_form_size(short, before, lang)):
            size += before[-size - 1 : -size] == [""]  # the first half of a word that has two slots
            yield opening - size, opening, _singular(short)
        elif before and inside and _long_form_size(before[-1], inside, lang) == len(inside):
            yield opening + 1, closing, _singular(before[-1])


def _singular(acronym: str) -> str:
    return re.sub(r"(?<=[A-Z]{2})'?s$", "", acronym)


def _long_form_size(acronym: str, before: list[str], lang: str | None) -> int:
    """How many of the last words the acronym stands for, or 0.

    Initials come first. Failing that, its letters need only occur in order (Schwartz and Hearst 2003).
    """
    letters = [letter for letter in fold(_singular(acronym)) if letter.isalnum()]
    if len(letters) not in _LETTERS or " " in acronym or 2 * sum(map(str.isupper, acronym)) < len(letters):
        return 0
    phrases = [[fold(word) for word in before[-size:]] for size in range(1, len(before) + 1)]
    phrases = [
        phrase for phrase in phrases if phrase[0][:1] in ("", letters[0]) and fold(acronym) not in phrase
    ]
    for phrase in phrases:
        content = [word for word in phrase if word not in stop_words(lang)]
        if letters in ([word[:1] for word in phrase], [word[:1] for word in content]):
            return len(phrase)
    in_order = re.compile(".*".join(map(re.escape, letters)))
    # First the longest phrase whose initials are all there, and then the shortest of any.
    initials_in_order = [
        p for p in phrases if re.match(".*".join(re.escape(word[:1]) for word in p), "".join(letters))
    ]
    for phrase in [*initials_in_order[::-1], *phrases]:
        text = " ".join(phrase).strip()
        content = [word for word in phrase if word and word not in stop_words(lang)]
        # A word that gives no letter shows that the letters fit by chance.
        uses_all = sum(word[0] not in letters for word in content) <= len(content) // 4
        is_plain_word = len(phrase) == 1 and before[-1][1:].islower() and before[-1].isalpha()
        if (
            len(letters) > 1 + is_plain_word
            and len(text) > 2 * len(letters)
            and uses_all
            and phrase[-1][:1] in letters
            and in_order.match(text)
        ):
            return len(phrase)
    return 0
