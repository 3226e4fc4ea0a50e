"""The word sequences that stand for a lexicon entry in text."""

import re
from collections.abc import Iterable, Iterator
from enum import IntEnum
from itertools import permutations

from ...languages.profile import Profile
from ...languages.spelling import fold, pieces
from ..entries import Entry

# Pieces that no word has. Each holds the place of a few words that are not members.
ANY_PLACEHOLDER, POSSESSIVE_PLACEHOLDER = " any", " possessive"
PLACEHOLDERS = frozenset([ANY_PLACEHOLDER, POSSESSIVE_PLACEHOLDER])
_BLANK = re.compile(r"\*|_+|\.\.\.|…")
_MAX_PERMUTED = 4


class Freedom(IntEnum):
    FIXED = 0
    IF_VERBAL = 1  # may be split or reordered where the text has it as a verb
    GAP = 2
    FREE = 3


def freedom_of(entry: Entry, words: list[str], language: Profile) -> Freedom:
    if entry.flexibility == "fixed" or len(words) < 2:
        return Freedom.FIXED
    if entry.flexibility:
        return Freedom.GAP if entry.flexibility == "gap" else Freedom.FREE
    if entry.upos:
        return Freedom.IF_VERBAL if entry.upos == "VERB" else Freedom.FIXED
    if entry.pos and "VERB" not in entry.pos:
        return Freedom.FIXED
    is_verbal = language.could_be_verbal(words) or has_placeholder(words)
    return Freedom.IF_VERBAL if is_verbal else Freedom.FIXED


def has_placeholder(words: Iterable[str]) -> bool:
    return not PLACEHOLDERS.isdisjoint(words)


def words_of(text: str) -> list[str]:
    """The pieces of folded text. A dash that stands alone is a word."""
    chunks = text.split()
    return chunks if "".join(chunks).isalnum() else [p for chunk in chunks for p in pieces(chunk) or [chunk]]


def spellings(entry: Entry, language: Profile) -> list[list[str]]:
    """The entry's word sequences, the most general first."""
    text = fold(entry.term)
    if entry.key:
        texts = dict.fromkeys(map(fold, filter(None, [entry.key, text, *entry.forms])))
        return list(map(words_of, texts))
    words = text.split()
    if (
        not entry.forms
        and "".join(words).isalnum()
        and language.open_slots.isdisjoint(words)
        and language.reflexive_slot not in words
    ):
        return [words]
    found = [
        words
        for each in (text, *map(fold, entry.forms))
        for words in (*_with_placeholders(each, language), words_of(each), pieces(each))
    ]
    return list(map(list, dict.fromkeys(map(tuple, filter(None, found)))))


def _with_placeholders(text: str, language: Profile) -> Iterator[list[str]]:
    """Only a placeholder between two words holds a place. One at the end is dropped, as nothing follows it."""
    first, *rest = text.split() or [""]
    inner, last = rest[:-1], rest[-1:]
    if inner and _is_open(last[0], language):
        last = []
    words = words_of(first)
    for chunk in inner:
        if chunk in language.possessive_slots:
            words.append(POSSESSIVE_PLACEHOLDER)
        elif _is_open(chunk, language) or _BLANK.fullmatch(chunk):
            words.append(ANY_PLACEHOLDER)
        else:
            words += words_of(chunk)
    words += words_of(" ".join(last))
    oneself = language.reflexive_slot
    for pronoun in sorted(language.reflexives) if oneself in words else [oneself]:
        yield [pronoun if word == oneself else word for word in words]
    if len(words) > 3 and words[1] in language.particles and words[2] == POSSESSIVE_PLACEHOLDER:
        yield [words[0], *words[2:], words[1]]  # make one's mind up


def _is_open(chunk: str, language: Profile) -> bool:
    return chunk.removesuffix(".") in language.open_slots


def reorderings(words: list[str], freedom: Freedom, language: Profile) -> Iterator[list[str]]:
    """The other orders that the words may come in."""
    if freedom not in (Freedom.FREE, Freedom.IF_VERBAL):
        return
    # Articles change or go when a noun moves: "make a decision", "the decision was made".
    bare = [word for word in words if word not in PLACEHOLDERS and word not in language.articles]
    if len(bare) < 2:
        return
    if freedom is Freedom.FREE and len(bare) <= _MAX_PERMUTED:
        yield from map(list, permutations(bare))
    elif not language.has_fixed_order:
        yield [*bare[1:], bare[0]]
        yield [bare[-1], *bare[:-1]]
    elif bare[1] not in language.function_words:
        yield [*bare[1:], bare[0]]
