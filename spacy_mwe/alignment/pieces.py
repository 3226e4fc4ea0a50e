"""One language of a memory as what is aligned: words, and the parts of closed compounds."""

from typing import NamedTuple

import numpy as np

from ..languages.lemmas import is_little_word, listed_lemma, part_lemmas
from ..languages.profile import profile
from ..languages.spelling import fold, is_punctuation
from ..support.arrays import Array, offsets_of, ranges_of
from ..tokens.columns import Column, intern
from ..tokens.words import Words

CONTENT, LITTLE, MARK = range(3)
_JOINERS = {"/", "-", "&", "+"}
_QUOTES = "\"'«»„“”‚‹›`"


class Pieces(NamedTuple):
    """n pieces in u units. Each unit is one sentence of `words`."""

    words: Words
    lemmas: Column  # (n,)
    kinds: Array  # (n,) CONTENT, LITTLE for articles and prepositions, or MARK for punctuation
    is_article: Array  # (n,)
    slots: Array  # (n,) of the word that each is, or is a part of
    starts: Array  # (u + 1,)

    @classmethod
    def of(cls, words: Words, lang: str | None) -> "Pieces":
        slots = np.flatnonzero(words.is_word)
        forms = words.spellings.at(slots).compact()
        parts = [_lemmas_of(form, lang) for form in forms.vocabulary.strings]
        kinds = np.array([_kind(form, lang) for form in forms.vocabulary.strings], np.uint8)
        is_article = np.array(
            [fold(form) in profile(lang).articles for form in forms.vocabulary.strings], bool
        )
        sizes = np.array(list(map(len, parts)), int)
        lemmas = Column.from_strings([part for own in parts for part in own])
        own_sizes = sizes.take(forms.ids)
        chosen = ranges_of(offsets_of(sizes).take(forms.ids), own_sizes)
        slots = slots.repeat(own_sizes)
        return cls(
            words,
            lemmas.at(chosen),
            kinds.take(forms.ids).repeat(own_sizes),
            is_article.take(forms.ids).repeat(own_sizes),
            slots,
            slots.searchsorted(words.boundaries),
        )

    def stems(self, letters: int) -> tuple[Array, list[str]]:
        """Words of one family mostly begin alike, and a small memory has too few uses of each to keep them apart."""
        ids, strings = intern(lemma[:letters] for lemma in self.lemmas.vocabulary.strings)
        return ids.take(self.lemmas.ids), strings


def _lemmas_of(word: str, lang: str | None) -> tuple[str, ...]:
    """A dictionary may lead from an inflected participle to the participle, and only from there to the verb."""
    if word in _QUOTES:
        return ('"',)
    parts = part_lemmas(word, lang)
    return parts if word.istitle() else tuple(fold(listed_lemma(part, lang) or part) for part in parts)


def _kind(word: str, lang: str | None) -> int:
    if is_punctuation(word):
        return LITTLE if word in _JOINERS else MARK
    if any(mark in word for mark in _QUOTES if mark != "'"):
        return MARK
    return LITTLE if is_little_word(word, lang) else CONTENT
