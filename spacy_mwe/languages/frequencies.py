"""How common words are in general language, from wordfreq."""

from collections.abc import Sequence
from functools import cache

import numpy as np

from ..support.arrays import Array
from .spelling import SAME_LETTERS, is_punctuation, lower_case, pieces

# The frequency given to a word that the list lacks: once in 200 million words.
UNSEEN = 5e-9
_NUMBER = 1e-4
_OTHER_CODES = {"hr": "sh", "sr": "sh", "bs": "sh", "no": "nb", "nn": "nb", "tl": "fil"}


@cache
def frequency_list(lang: str | None) -> dict[str, float]:
    """Relative frequencies of case-folded words. Empty for a language that is unknown or has no list."""
    if lang is None:
        return {}
    from wordfreq import available_languages, get_frequency_dict

    code = _OTHER_CODES.get(lang, lang)
    listed = get_frequency_dict(code) if code in available_languages() else {}
    # Our folding goes further than wordfreq's. Of the words that it makes one, the commonest counts.
    changed = (
        word for word in reversed(listed) if not word.isascii() and word.translate(SAME_LETTERS) != word
    )
    folded = {word.translate(SAME_LETTERS): listed[word] for word in changed}
    return (
        listed | {word: share for word, share in folded.items() if share > listed.get(word, 0)}
        if folded
        else listed
    )


def listed_form(word: str, lang: str | None) -> str:
    """A folded word as wordfreq's list has it: Serbian in Latin letters, Arabic without vowel marks, and so on."""
    if lang is None or word.isascii():
        return word
    from langcodes import Language
    from wordfreq.preprocess import preprocess_text

    return str(preprocess_text(word, Language.get(lang)))


def general_frequencies(words: Sequence[str], lang: str | None) -> Array:
    """A word with hyphens or other marks in it is as rare as its rarest piece."""
    known = frequency_list(lang)

    def frequency(word: str) -> float:
        parts = [listed_form(piece, lang) for piece in pieces(lower_case(word)) if not is_punctuation(piece)]
        return min(
            (_NUMBER if part.isdigit() else known.get(part, UNSEEN) for part in parts), default=_NUMBER
        )

    return np.array([known.get(word) or frequency(word) for word in words], float)
