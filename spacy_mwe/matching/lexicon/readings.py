"""How each word of a text extends the hash of an entry's beginning: as it is written, or as its lemma."""

from collections.abc import Callable, Sequence
from functools import cache
from itertools import chain
from typing import NamedTuple

import numpy as np

from ...languages.profile import profile
from ...languages.spelling import folding_of, is_one_piece
from ...support.arrays import Array, offsets_of
from ...support.hashing import HASH_BASE, extended, hash_strings
from ...tokens.columns import PerType
from ...tokens.words import Words
from ..grammar.sentences import trimmed
from ..grammar.shapes import words_of


def prefix_hashes(sequences: Sequence[Sequence[str]]) -> tuple[Array, Array]:
    """The hash of every prefix of every sequence, laid end to end, and the sequences' lengths."""
    lengths = np.fromiter(map(len, sequences), np.int64, len(sequences))
    hashes = hash_strings(chain.from_iterable(sequences))
    longer = np.flatnonzero(lengths > 1)
    places, remaining = offsets_of(lengths)[longer], lengths[longer]
    while len(places):
        hashes[places + 1] = extended(hashes[places], hashes[places + 1])
        places, remaining = places[remaining > 2] + 1, remaining[remaining > 2] - 1
    return hashes, lengths


def _steps(normal: Callable[[str], str]) -> PerType:
    """For each token type, the factor and term that extend a hash by all of its pieces."""

    def compute(strings: list[str]) -> Array:
        words = list(map(normal, strings))
        steps = np.stack([np.full(len(words), HASH_BASE), hash_strings(words)], axis=1)
        if cut := [row for row, word in enumerate(words) if not is_one_piece(word)]:
            hashes, lengths = prefix_hashes([words_of(words[row]) or [""] for row in cut])
            steps[cut, 0], steps[cut, 1] = (
                HASH_BASE ** lengths.astype(np.uint64),
                hashes[np.cumsum(lengths) - 1],
            )
        return steps

    return PerType(compute)


class _Steps(NamedTuple):
    forms: PerType
    singulars: PerType
    lemmas: PerType


@cache
def _steps_in(lang: str | None) -> _Steps:
    """Plurals are undone where a lemmatizer leaves them, as it does in capitalised words, or where none has run."""
    language, fold = profile(lang), folding_of(lang).fold

    def singular(word: str) -> str:
        return language.singular(trimmed(fold(word)))

    def of_lemma(lemma: str) -> str:
        return fold(lemma) if lemma.islower() and lemma.isalnum() else singular(lemma)

    return _Steps(_steps(fold), _steps(singular), _steps(of_lemma))


class Readings(NamedTuple):
    """A hash h becomes h * factor + term. Item i reads slot i as its form, and item n + i as its lemma."""

    factors: Array  # (2n,)
    terms: Array  # (2n,)
    has_two: Array  # (n,)

    @classmethod
    def of(cls, words: Words, lang: str | None) -> "Readings":
        steps, orth = _steps_in(lang), words.column("orth")
        forms = steps.forms(orth)
        lemmas = (
            steps.lemmas(words.column("lemma")) if "lemma" in words.table.columns else steps.singulars(orth)
        )
        factors, terms = np.concatenate(
            [forms.T, lemmas.T], axis=1, out=np.empty((2, 2 * len(forms)), np.uint64)
        )
        has_two = terms[: len(forms)] != terms[len(forms) :]
        has_two[words.boundaries] = factors[words.boundaries] = terms[words.boundaries] = 0
        return cls(factors, terms, has_two)
