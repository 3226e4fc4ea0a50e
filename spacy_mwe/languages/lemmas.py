"""What a dictionary knows about a word: its lemma, from simplemma, and its parts if it is a closed compound."""

import re
from functools import cache, lru_cache

from .frequencies import frequency_list
from .profile import profile
from .spacy_languages import stop_words
from .spelling import fold, lower_case

_MIN_MODIFIER, _MIN_HEAD, _MAX_COMPOUND, _MAX_LITTLE = 3, 4, 40, 3  # letters
# Rarer words are too often names, typos or endings.
_MIN_PART_FREQUENCY = 3e-7
_UNPACKED_PER_QUESTION = 10  # entries, in the same time
_OTHER_CODES = {"hr": "hbs", "sr": "hbs", "bs": "hbs", "no": "nb"}


class _Dictionary:
    """Reading its compressed form is quick to start with. After many questions it pays to unpack it."""

    def __init__(self, code: str) -> None:
        from simplemma.strategies import DictionaryLookupStrategy
        from simplemma.strategies.dictionaries import LOW_MEMORY_DICTIONARY_FACTORY

        self._code, self._strategy = code, DictionaryLookupStrategy(LOW_MEMORY_DICTIONARY_FACTORY)
        self._size = len(LOW_MEMORY_DICTIONARY_FACTORY.get_dictionary(code))

    def expect(self, questions: int) -> None:
        from simplemma.strategies import DictionaryLookupStrategy

        if questions * _UNPACKED_PER_QUESTION > self._size:
            self._strategy = DictionaryLookupStrategy()

    def lemma(self, word: str) -> str | None:
        return self._strategy.get_lemma(word, self._code)


@cache
def _dictionary(lang: str | None) -> _Dictionary | None:
    from simplemma.strategies.dictionaries.dictionary_factory import SUPPORTED_LANGUAGES

    code = _OTHER_CODES.get(lang or "", lang or "")
    return _Dictionary(code) if code in SUPPORTED_LANGUAGES else None


def expect_words(number: int, lang: str | None) -> None:
    """Say that so many words are about to be looked up."""
    if number and (dictionary := _dictionary(lang)):
        dictionary.expect(number)


def listed_lemma(word: str, lang: str | None) -> str | None:
    """In the dictionary's letter case. The word's own case is tried first."""
    dictionary = _dictionary(lang)
    return dictionary.lemma(word) if dictionary else None


def noun_lemma(word: str, lang: str | None, *, of_compounds: bool = True) -> str | None:
    """Of a word in lower case, and in lower case itself. A compound that is not listed inflects as its last part."""
    listed = listed_lemma(word.capitalize() if profile(lang).capitalises_nouns else word, lang)
    if listed is not None and (listed.strip("-")[:1].isupper() or not profile(lang).capitalises_nouns):
        return listed.lower().strip("-")
    parts = compound_parts(word, lang) if of_compounds else None
    if parts is None or (end := noun_lemma(parts[1], lang)) is None:
        return None
    return word.removesuffix(parts[1]) + end


def compound_parts(word: str, lang: str | None) -> tuple[str, str] | None:
    """*arbeit* and *speicher* for *arbeitsspeicher*: the cut into the commonest words (Koehn and Knight 2003)."""
    start, _, end = word.rpartition("-")
    if start and end:
        return start, end
    language = profile(lang)
    if not language.has_closed_compounds:
        return None
    known = frequency_list(lang)
    best, parts = 0.0, None
    for cut in range(_MIN_MODIFIER, len(word) - _MIN_HEAD + 1):
        head = known.get(word[cut:].casefold(), 0)
        if head < _MIN_PART_FREQUENCY:
            continue
        for joint in ("", *sorted(language.compound_joints)):
            first = word[:cut].removesuffix(joint)
            modifier = known.get(first.casefold(), 0) if len(first) >= _MIN_MODIFIER else 0
            if modifier >= _MIN_PART_FREQUENCY and head * modifier > best and first not in stop_words(lang):
                best, parts = head * modifier, (first, word[cut:])
    # A word that is commoner than its parts is seldom made of them.
    return parts if best > known.get(word.casefold(), 0) ** 2 else None


def is_listed_verb(word: str, lang: str | None) -> bool:
    """Whether a folded word looks like an infinitive, and the dictionary has it as a lemma in lower case."""
    spellings = {word, word.replace("ss", "ß")} if re.fullmatch(profile(lang).infinitive, word) else ()
    return any(listed_lemma(each, lang) == each for each in spellings)


@lru_cache(maxsize=10_000)
def is_english_verb(word: str) -> bool:
    """Whether the dictionary has a form of it in -ing."""
    stems = (word, word.removesuffix("e"), word + word[-1], word.removesuffix("ie") + "y")
    return (
        word in profile("en").light_verbs
        or word in profile("en").common_verbs
        or any(listed_lemma(f"{stem}ing", "en") in (word, f"{stem}ing") for stem in stems)
    )


@lru_cache(maxsize=200_000)
def part_lemmas(word: str, lang: str | None) -> tuple[str, ...]:
    """A word's folded lemma, or one for each part of a closed compound."""
    if len(word) <= _MAX_COMPOUND and (parts := compound_parts(lower_case(word), lang)):
        as_noun = str.capitalize if word[0].isupper() else str
        return tuple(lemma for part in parts for lemma in part_lemmas(as_noun(part), lang))
    as_listed = word if profile(lang).capitalises_nouns and word.istitle() else lower_case(word)
    return (fold(listed_lemma(as_listed, lang) or word),)


def is_little_word(word: str, lang: str | None) -> bool:
    """An article, a preposition or the like. spaCy's lists of stop words also have nouns, which are longer."""
    language, folded = profile(lang), fold(word)
    is_listed = (
        folded in language.articles or folded in language.prepositions or folded in language.contractions
    )
    return is_listed or (len(folded) <= _MAX_LITTLE and lower_case(word) in stop_words(lang))
