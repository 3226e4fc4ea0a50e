"""The parts of noun phrases: which word is the head, and which adjectives agree with it.

Phrases of one length come as slots, (n, m): a row for each place and a column for each phrase.
"""

import re

import numpy as np

from ..index.identity.uses import ADJECTIVE, MODIFIER, NAME, VERB, roles
from ..languages.profile import Profile
from ..matching.patterns.whole_words import is_letter_or_numeral
from ..support.arrays import Array
from ..support.hashing import hash_string
from ..tokens.columns import PerType, starts_with_letter
from ..tokens.words import GLUED, SPACED, Words

_links_phrases = PerType.flag({"ADP", "DET", "CCONJ", "SCONJ", "PRON"}.__contains__)
_is_verb = PerType.flag({"VERB", "AUX"}.__contains__)
_is_predicate = PerType.flag(lambda features: "Variant=Short" in features)
_is_genitive = PerType.flag(lambda features: "Case=Gen" in features)


def _values_of(feature: str) -> PerType:
    """A hash of a feature's one value, or 0."""
    pattern = re.compile(rf"\b{feature}=(\w+)(?:\||$)")

    def values(features: list[str]) -> Array:
        found = map(pattern.search, features)
        return np.array([hash_string(each[1]) if each else 0 for each in found], np.uint64)

    return PerType(values)


_case_of, _number_of, _gender_of = map(_values_of, ("Case", "Number", "Gender"))


class NounPhrases:
    def __init__(self, words: Words, language: Profile, in_terms: bool) -> None:
        """Unless they are `in_terms`, phrases may also start with a verb."""
        self._words, self._language, self._in_terms = words, language, in_terms
        self.roles = roles(words)
        self._is_spaced = words.separators == SPACED
        is_label = is_letter_or_numeral(words)
        stands_alone = self._is_spaced & np.roll(self._is_spaced, 1)
        # An elided article is glued to its noun: "droits de l'homme".
        self._is_link = (
            _links_phrases(words.column("pos")) & (stands_alone | (words.separators == GLUED)) & ~is_label
        )
        # An adjective before a noun or adjective in its own case belongs to what follows it.
        cases = _case_of(words.column("morph"))
        self._leads_to_noun = (
            (cases == np.roll(cases, -1)) & (cases > 0) & np.roll(self.roles <= MODIFIER, -1)
        )
        self._leads_to_noun &= (self.roles == ADJECTIVE) | (self.roles == MODIFIER)
        self._is_noun = (self.roles <= NAME) & starts_with_letter(words.spellings) & ~is_label

    def is_verbal(self, slots: Array) -> Array:
        """Whether each starts with a verb. A participle right before a noun is none."""
        if self._in_terms or len(slots) < 2:
            return np.zeros(slots.shape[1], bool)
        modifies = (
            (self.roles[slots[0]] == MODIFIER)
            & (slots[1] == slots[0] + 1)
            & (self.roles[slots[1]] <= ADJECTIVE)
        )
        return np.asarray(_is_verb(self._words.column("pos").at(slots[0])) & ~modifies)

    def heads(self, slots: Array) -> Array:
        """Which words are heads. A phrase that is no noun phrase has none."""
        is_noun = self._is_noun.take(slots) & ~np.logical_or.accumulate(self._is_link.take(slots))
        if not self._in_terms:
            is_noun &= ~(self.is_verbal(slots) | (self.roles.take(slots) == VERB).any(axis=0))
        if self._language.has_head_last:
            return _first(is_noun[::-1])[::-1]
        is_head = _first(is_noun)
        if self._language.has_closed_compounds:
            # A compound that is written apart inflects at its end: "Debian Systemen".
            goes_on = is_noun & ~_is_genitive(self._words.column("morph").at(slots))
            for place in range(1, len(slots)):
                is_head[place] |= is_head[place - 1] & goes_on[place]
                is_head[place - 1] &= ~is_head[place]
        return is_head

    def agreeing(self, slots: Array, is_head: Array) -> Array:
        """Which words are the head's own adjectives."""
        if self._language.has_plain_adjectives:
            return np.zeros(slots.shape, bool)
        role = self.roles.take(slots)
        is_adjective = (role == ADJECTIVE) | (role == MODIFIER)
        is_after = np.logical_or.accumulate(is_head) & ~is_head
        follows = is_after & ~np.logical_or.accumulate(is_after & ~is_adjective)
        follows &= ~(self._leads_to_noun.take(slots) | self._language.has_closed_compounds)
        precedes = is_adjective & self._is_spaced.take(slots) & ~is_after & is_head.any(axis=0)
        if self._language.has_head_last:
            # One that another noun follows is that noun's.
            precedes &= ~np.logical_or.accumulate(((role <= NAME) & ~is_after & ~is_head)[::-1])[::-1]
        return np.asarray(follows | precedes)

    def clashing(self, slots: Array, is_head: Array, adjectives: Array) -> Array:
        """Whether an adjective disagrees with the head, and so belongs to a word outside the phrase."""
        differs = self._differs(_number_of, slots, is_head)
        if not self._language.has_weak_adjectives:  # Taggers mistake the case and gender of those too often.
            differs |= self._differs(_case_of, slots, is_head) | self._differs(_gender_of, slots, is_head)
        is_predicate = _is_predicate(self._words.column("morph").at(slots))
        return np.asarray(
            ((differs & adjectives) | is_predicate).any(axis=0) | self._leads_to_noun.take(slots[-1])
        )

    def _differs(self, feature: PerType, slots: Array, is_head: Array) -> Array:
        values = feature(self._words.column("morph").at(slots))
        of_head = (values * is_head).sum(axis=0)
        return np.asarray((values != of_head) & (values > 0) & (of_head > 0))


def _first(flags: Array) -> Array:
    return np.asarray(flags & (flags.cumsum(axis=0) == 1))
