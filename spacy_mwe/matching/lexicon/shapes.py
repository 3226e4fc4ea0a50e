"""The word sequences that stand for a lexicon entry in text."""

import re
from collections.abc import Iterable, Iterator
from enum import IntEnum
from itertools import permutations

from ...languages import english
from ...languages.spelling import fold, pieces
from ..entries import Entry

# Pieces that no word has. Each stands for a few words that are not members.
ANY_SLOT, POSSESSIVE_SLOT = " any", " possessive"
_SLOTS = frozenset([ANY_SLOT, POSSESSIVE_SLOT])

_POSSESSIVE = re.compile(r"(?<=\S) (?:one|someone|somebody|sb|sth|something)'s(?= \S)")
_ANY = re.compile(r"(?<=\S) (?:someone|somebody|something|sb\.?|sth\.?|\*|_+|\.\.\.|…)(?= \S)")
_TRAILING = re.compile(r" (?:someone|somebody|something|sb\.?|sth\.?)$")
_SLOT_WORDS = frozenset(["someone", "somebody", "something", "oneself", "sb", "sth"])
_MAX_PERMUTED = 4


class Freedom(IntEnum):
    FIXED = 0
    IF_VERBAL = 1  # may be split or reordered where the text has it as a verb
    GAP = 2
    FREE = 3


def freedom_of(entry: Entry, words: list[str], lang: str | None) -> Freedom:
    if entry.flexibility == "fixed" or len(words) < 2:
        return Freedom.FIXED
    if entry.flexibility:
        return Freedom.GAP if entry.flexibility == "gap" else Freedom.FREE
    if entry.upos:
        return Freedom.IF_VERBAL if entry.upos == "VERB" else Freedom.FIXED
    if entry.pos and "VERB" not in entry.pos:
        return Freedom.FIXED
    is_verbal = lang != "en" or english.could_be_verbal(words) or has_slot(words)
    return Freedom.IF_VERBAL if is_verbal else Freedom.FIXED


def has_slot(words: Iterable[str]) -> bool:
    return not _SLOTS.isdisjoint(words)


def words_of(text: str) -> list[str]:
    """The pieces of folded text. A dash that stands alone is a word."""
    chunks = text.split()
    return chunks if "".join(chunks).isalnum() else [p for chunk in chunks for p in pieces(chunk) or [chunk]]


def spellings(entry: Entry) -> list[list[str]]:
    """The entry's word sequences, the most general first."""
    text = fold(entry.term)
    if entry.key:
        texts = dict.fromkeys(map(fold, filter(None, [entry.key, text, *entry.forms])))
        return list(map(words_of, texts))
    words = text.split()
    if not entry.forms and "".join(words).isalnum() and _SLOT_WORDS.isdisjoint(words):
        return [words]
    found = [
        words
        for each in (text, *map(fold, entry.forms))
        for words in (*_with_slots(each), words_of(each), pieces(each))
    ]
    return list(map(list, dict.fromkeys(map(tuple, filter(None, found)))))


def _with_slots(text: str) -> Iterator[list[str]]:
    marked = _ANY.sub(" \0a", _POSSESSIVE.sub(" \0p", text))
    if marked.count(" ") > 1:
        marked = _TRAILING.sub("", marked)
    slots = {"\0a": [ANY_SLOT], "\0p": [POSSESSIVE_SLOT]}
    words = [word for chunk in marked.split() for word in slots.get(chunk) or words_of(chunk)]
    for pronoun in sorted(english.REFLEXIVES) if "oneself" in words else ["oneself"]:
        yield [pronoun if word == "oneself" else word for word in words]
    if len(words) > 3 and words[1] in english.PARTICLES and words[2] == POSSESSIVE_SLOT:
        yield [words[0], *words[2:], words[1]]  # make one's mind up


def reorderings(words: list[str], freedom: Freedom, lang: str | None) -> Iterator[list[str]]:
    """The other orders that the words may come in."""
    if freedom not in (Freedom.FREE, Freedom.IF_VERBAL):
        return
    # Articles change or go when a noun moves: "make a decision", "the decision was made".
    bare = [
        word for word in words if word[0] != " " and not (lang in ("en", None) and word in english.ARTICLES)
    ]
    if len(bare) < 2:
        return
    if freedom is Freedom.FREE and len(bare) <= _MAX_PERMUTED:
        yield from map(list, permutations(bare))
    elif lang != "en":
        yield [*bare[1:], bare[0]]
        yield [bare[-1], *bare[:-1]]
    elif bare[1] not in english.FUNCTION_WORDS:
        yield [*bare[1:], bare[0]]
