"""Whether a segment has a given translation, in any inflection or inside a compound. It needs no tagger."""

import re
import unicodedata
from functools import lru_cache
from itertools import pairwise
from os.path import commonprefix

from ..languages.lemmas import is_little_word, listed_lemma, part_lemmas
from ..languages.profile import profile
from ..languages.spelling import comparable, fold, is_punctuation, pieces

_MIN_STEM, _MIN_STEM_IN_COMPOUND = 4, 5  # letters
_MAX_OWN_ENDING, _MAX_ENDING = 2, 3
_MAX_BETWEEN = 4  # words, as in "le nom complet de ce compte"
_ELISION = re.compile(r"\b\w{1,2}'(?=\w)")
_FINAL_VOWEL = re.compile(r"(en|[aeiou])$")


def has_translation(segment: str, translation: str, lang: str) -> bool:
    if f" {comparable(translation)} " in f" {comparable(segment)} ":
        return True
    wanted = ["".join(pieces(word)) for word in _ELISION.sub("", translation).split()]
    wanted = [
        word for word in wanted if not is_little_word(word, lang) and not is_punctuation(word)
    ] or wanted
    words = [word for word in pieces(segment) if not is_punctuation(word)]
    # Hyphens and spaces come and go within a term.
    readings = [*enumerate(words), *((i, one + other) for i, (one, other) in enumerate(pairwise(words)))]
    places = [
        {i for number, (i, word) in enumerate(readings) if _is_form(word, each, lang, number >= len(words))}
        for each in wanted
    ]
    reach = len(pieces(translation)) + _MAX_BETWEEN
    # A preposition fixes the order: "un mémo dans la liste" is no "liste de mémos".
    firsts = places[0] if len(wanted) < len(pieces(translation)) else set().union(*places)
    return any(all(any(0 <= i - first < reach for i in own) for own in places) for first in firsts)


@lru_cache(maxsize=500_000)
def _is_form(word: str, wanted: str, lang: str, is_joined: bool) -> bool:
    """A word that `is_joined` from two is in no dictionary."""
    form, cited = _bare(word), _bare(wanted)
    stem = len(commonprefix([form, cited]))  # noqa: RUF071
    if form == cited or (
        stem >= min(_MIN_STEM, max(len(cited), 3))
        and len(cited) - stem <= _MAX_OWN_ENDING
        and len(form) - stem <= _MAX_ENDING
    ):
        return True
    if is_joined:
        return False
    if fold(listed_lemma(word, lang) or word) == fold(listed_lemma(wanted, lang) or wanted):
        return True
    if not profile(lang).has_closed_compounds:
        return False
    root = _FINAL_VOWEL.sub("", cited)
    if len(root) >= _MIN_STEM_IN_COMPOUND:
        return root in form
    return part_lemmas(wanted, lang)[0] in part_lemmas(word, lang)


def _bare(word: str) -> str:
    """Inflection may add or move an accent, as in *Buchungssätze*."""
    return "".join(
        each for each in unicodedata.normalize("NFD", fold(word)) if not "\u0300" <= each <= "\u036f"
    )
