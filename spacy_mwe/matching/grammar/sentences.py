"""A sentence as plain lists, for the few in which an entry's words all occur."""

import re
from functools import lru_cache
from typing import NamedTuple

from ...languages.lemmas import listed_lemma
from ...languages.profile import Profile, profile
from ...languages.spelling import fold, folding_of, is_punctuation, lower_case
from ...tokens.words import Words
from .shapes import ANY_REFLEXIVE, unstressed

_NOTE_MARK = re.compile(r"(?<=\w)(\.|\.?\[\d+)$")


def trimmed(word: str) -> str:
    """Without the full stop or the note mark that a tokenizer may leave on it: *pH.*, *panel.[4*."""
    return word if word.isalnum() else _NOTE_MARK.sub("", word)


@lru_cache(maxsize=200_000)
def readings_of_form(form: str, lang: str | None) -> frozenset[str]:
    """The words of an entry that a token may be, going by its spelling alone."""
    language = profile(lang)
    word = trimmed(folding_of(lang).fold(form))
    word = word.strip("-") or word
    found = {
        word,
        language.singular(word),
        *language.contractions.get(word, "").split(),
        language.stand_ins.get(word, word),
    }
    # Taggers miss the lemmas of headlines, and of many verbs.
    found.update(language.possible_verbs(word))
    if not language.entries_are_lemmas and word.isalpha() and len(word) > 2:
        found.add(fold(listed_lemma(lower_case(form), lang) or word))
    attached = attached_pronouns(word, language)
    if attached:
        found.add(attached[0])
    if word in language.reflexives or (attached and attached[1]):
        found.add(ANY_REFLEXIVE)
    return frozenset(found)


@lru_cache(maxsize=200_000)
def attached_pronouns(word: str, language: Profile) -> tuple[str, str] | None:
    """The infinitive of a verb that has them, and the reflexive among them, if any."""
    found = language.attached_pronouns and re.fullmatch(language.attached_pronouns, word)
    if not found or found[1] == word:
        return None
    form = unstressed(found[1]) if language.has_enclitics else found[1]
    lemmas = [
        language.verb_of_form.get(form, form),
        listed_lemma(form, language.code) or form,
        *language.possible_verbs(form),
    ]
    verb = next((each for each in lemmas if re.fullmatch(language.infinitive, each)), None)
    return None if verb is None else (verb, found[2] or "")


def reading_of_lemma(lemma: str, lang: str | None) -> str:
    """Some pipelines put a verb's pronouns into its lemma, after a space."""
    return folding_of(lang).fold(lemma).partition(" ")[0]


class Sentence(NamedTuple):
    start: int  # its first slot
    written: list[str]
    forms: list[str]  # folded
    readings: list[frozenset[str]]
    tags: list[str]
    features: list[str]
    deps: list[str]
    heads: list[int]  # -1 for a root, and for a head that is not here
    is_tagged: bool
    is_parsed: bool

    def places_of(self, readings: frozenset[str]) -> list[int]:
        return [place for place, own in enumerate(self.readings) if not readings.isdisjoint(own)]

    @classmethod
    def of(cls, words: Words, start: int, end: int, lang: str | None) -> "Sentence":
        table, tokens = words.table, words.tokens[start:end]
        written, lemmas, tags, features, deps = (
            table.column(name).at(tokens).tolist() for name in ("orth", "lemma", "pos", "morph", "dep")
        )
        forms, readings, guessed = map(list, zip(*(_described(*pair, lang) for pair in zip(written, lemmas))))
        heads = [-1] * len(written)
        is_parsed, is_tagged = any(deps) and table.heads is not None, any(tags)
        if is_parsed and table.heads is not None:
            places = dict(zip(tokens.tolist(), range(len(written))))
            heads = [
                places.get(token + step, -1) if step else -1
                for token, step in zip(places, table.heads[tokens].tolist())
            ]
        tags = [guess if guess == "PUNCT" or not is_tagged else tag for guess, tag in zip(guessed, tags)]
        return cls(start, written, forms, readings, tags, features, deps, heads, is_tagged, is_parsed)


@lru_cache(maxsize=200_000)
def _described(form: str, lemma: str, lang: str | None) -> tuple[str, frozenset[str], str]:
    """A token's folded form, its readings, and the tag that its form alone gives away."""
    folded = folding_of(lang).fold(form)
    readings = readings_of_form(form, lang) | {reading_of_lemma(lemma, lang)}
    return folded.strip("-") or folded, readings, evident_tag(folded, lang)


def evident_tag(word: str, lang: str | None) -> str:
    language = profile(lang)
    if is_punctuation(word) and word != "'":
        return "PUNCT"
    if word in language.prepositions or word in language.conjunctions:
        return "ADP" if word in language.prepositions else "CCONJ"
    return "DET" if word in language.articles else ""
