"""What the tagger sees of each word."""

from collections.abc import Iterable, Sequence
from functools import cached_property

import numpy as np

from ..expression import Mark
from ..languages.spelling import is_punctuation, lower_case
from ..support.arrays import Array, owners_of
from ..support.hashing import hash_strings, mix
from ..tokens.columns import PerType, is_annotated
from ..tokens.table import TokenTable
from ..tokens.words import Words, hash_of, lower_hash_of
from .groups import Groups
from .listed import Listed

LOWER, TITLE, UPPER, DIGIT, PUNCTUATION = range(1, 6)
FINE_ANNOTATIONS = ("pos", "tag", "morph", "dep")

_STEM_LENGTH = 5
_PASSAGE_LENGTH = 150


def _case(word: str) -> int:
    if is_punctuation(word):
        return PUNCTUATION
    if word[0].isupper():
        return UPPER if len(word) > 1 and word.isupper() else TITLE
    return DIGIT if word[0].isdigit() else LOWER


def _hash_of_part(part: slice) -> PerType:
    return PerType(lambda words: hash_strings(lower_case(word)[part] for word in words))


_case_of = PerType(lambda words: np.fromiter(map(_case, words), np.uint64, len(words)))
_stem_of = _hash_of_part(slice(_STEM_LENGTH))
_suffix_of = _hash_of_part(slice(-3, None))
_ending_of = _hash_of_part(slice(-1, None))


class Tokens:
    """Hashed attributes by slot. As in `Words`, an empty slot stands around each sentence: its values are 0.

    Of the table's annotation, only `uses` is read. That may include "case".
    """

    def __init__(self, table: TokenTable, uses: Sequence[str], listed: Listed | None = None) -> None:
        self.words = words = Words(table)
        self.uses, self.listed = uses, listed
        self.found = listed.find(words) if listed else None
        self.is_word = words.is_word
        orth, lemmas = words.column("orth"), words.column("lemma" if "lemma" in uses else "orth")
        has_lemma = is_annotated(lemmas)
        self.form = lower_hash_of(orth) * self.is_word
        self.lemma = np.where(has_lemma, lower_hash_of(lemmas), self.form) * self.is_word
        self.stem = np.where(has_lemma, _stem_of(lemmas), _stem_of(orth)) * self.is_word
        self.suffix = _suffix_of(orth) * self.is_word
        self.ending = _ending_of(orth) * self.is_word
        self.pos, self.tag, self.morph, self.dep = map(self._annotation, FINE_ANNOTATIONS)
        if "pos" not in uses:
            self.pos = self.tag
        self.case = _case_of(orth) * self.is_word
        if "case" not in uses:
            self.case[(self.case == TITLE) | (self.case == UPPER)] = LOWER
        self.is_capital = (self.case == TITLE) | (self.case == UPPER)
        self.is_punctuation = self.case == PUNCTUATION
        self.sentence = np.cumsum(~self.is_word) - 1
        # The empty slot that ends each slot's sentence.
        self.end = words.boundaries.take(self.sentence + 1, mode="clip")

    def __len__(self) -> int:
        return len(self.is_word)

    def _annotation(self, name: str) -> Array:
        hashes = hash_of(self.words.column(name)) if name in self.uses else hash_strings([""])
        return hashes * self.is_word

    @property
    def identity(self) -> Array:
        """What makes two occurrences the same expression. Stems stand in for missing lemmas."""
        return self.lemma if "lemma" in self.uses else self.stem

    @cached_property
    def word_class(self) -> Array:
        """The part of speech or, where there is none, the last letter."""
        return self.pos if {"pos", "tag"} & {*self.uses} else self.ending

    @cached_property
    def head(self) -> Array:
        """The slot of each word's head. A word without one in its sentence is its own head."""
        own, distances = np.arange(len(self)), self.words.table.heads
        if distances is None or "head" not in self.uses:
            return own
        heads = self.words.slot_of_token.take(
            self.words.tokens + distances.take(self.words.tokens), mode="clip"
        )
        return np.where(self.is_word & (heads > 0) & (self.sentence.take(heads) == self.sentence), heads, own)

    @cached_property
    def child_counts(self) -> Array:
        return np.bincount(self.head[self.head != np.arange(len(self))], minlength=len(self))

    @cached_property
    def passage(self) -> Array:
        """For each slot, a hash of the sentence that it is in, or of its part of a very long one."""
        positions = np.arange(len(self)) - self.words.boundaries.take(self.sentence)
        starts = np.flatnonzero(positions % _PASSAGE_LENGTH == 0)
        hashes = np.add.reduceat(mix(self.form, positions, 0), starts)
        return hashes.take(owners_of(np.diff(starts, append=len(self))))

    def citations(self, groups: Groups) -> list[str]:
        """The entry that the ruler has for each group, if any."""
        if not self.listed or not self.found:
            return [""] * len(groups)
        entries = self.listed.entries
        return [
            entries[number].citation if number >= 0 else ""
            for number in self.found.entries_of(groups).tolist()
        ]

    def slots_of(self, marks: Iterable[Mark]) -> list[list[int]]:
        """The words of each mark. Whitespace and joining hyphens are not words."""
        return [
            [slot for slot in self.words.slot_of_token[list(mark.tokens)].tolist() if slot] for mark in marks
        ]
