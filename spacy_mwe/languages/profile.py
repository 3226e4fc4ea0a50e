"""What is particular to a language. `data/CODE.json` gives the fields that differ from `data/default.json`."""

import json
import re
from collections.abc import Sequence
from dataclasses import dataclass, fields
from functools import cache, cached_property
from pathlib import Path

DATA = Path(__file__).parent / "data"
# In a file, these are words with spaces between them.
WordSet = frozenset[str]


@dataclass(frozen=True, eq=False)
class Profile:
    pipeline: str  # the trained pipeline that messages suggest
    foreign: str  # where its loans mostly come from
    # For the presets, in the pattern language: what joins two noun phrases, and terms of other shapes.
    term_link: str
    compound_links: WordSet
    # What stands for other words in an entry, and what may fill those places in a text.
    open_slots: WordSet
    possessive_slots: WordSet
    person_slots: WordSet  # those that the tagger's lexicon leaves out
    possessives: WordSet
    reflexive_slot: str
    reflexives: WordSet
    particles: WordSet
    # What is not prose or not a term: the words in the titles of such sections, before a number, and after one.
    contents_titles: WordSet
    bibliography_titles: WordSet
    numbering_labels: WordSet
    numbering_abbreviations: WordSet
    unit_symbols: WordSet
    unit_names: WordSet
    term_patterns: Sequence[str] = ()
    # On spaCy's stop list, yet at home at the edge of a term: "third party".
    content_words: WordSet = frozenset()
    entries_are_lemmas: bool = False  # so that they need not go through a lemmatizer
    has_fixed_order: bool = False  # a verb comes before its particle and, except in passives, its object
    has_closed_compounds: bool = False  # written as one word, as in German
    articles: WordSet = frozenset()
    pronouns: WordSet = frozenset()
    prepositions: WordSet = frozenset()
    conjunctions: WordSet = frozenset()
    # Where nouns and verbs look alike: the verbs, and the particles after one, that seldom belong to a noun.
    light_verbs: WordSet = frozenset()
    verb_particles: WordSet = frozenset()
    # Patterns and replacements, of which the first that fits applies.
    singulars: Sequence[tuple[str, str]] = ()

    @cached_property
    def function_words(self) -> WordSet:
        pronouns = self.possessives | self.pronouns | self.reflexives
        return pronouns | self.articles | self.particles | self.prepositions

    @cached_property
    def _after_verbs(self) -> WordSet:
        possessive_pronouns = {word for word in self.possessives if word.isalpha()}
        return self.articles | self.pronouns | self.reflexives | self.verb_particles | possessive_pronouns

    @cached_property
    def _singular_rules(self) -> list[tuple[re.Pattern[str], str]]:
        return [(re.compile(pattern), new) for pattern, new in self.singulars]

    def could_be_verbal(self, words: Sequence[str]) -> bool:
        """True for "look up", "spill the beans" and "pay attention", but not "credit card" or "point of view"."""
        if not self.light_verbs:
            return True
        ends_as_verb = words[-1] in self.particles or words[-1] in self.prepositions
        is_verb_first = words[0] in self.light_verbs or words[1] in self._after_verbs
        return words[0] not in self.function_words and (ends_as_verb or is_verb_first)

    def singular(self, word: str) -> str:
        """The regular singular, for words that no lemmatizer has seen to."""
        return next((rule.sub(new, word) for rule, new in self._singular_rules if rule.search(word)), word)


@cache
def profile(lang: str | None) -> Profile:
    """`xx` is for text whose language is not known. Any other keys of a file are inflection tables."""
    files = [DATA / "default.json", DATA / f"{lang or 'xx'}.json"]
    data = {
        name: value
        for file in files
        if file.is_file()
        for name, value in json.loads(file.read_bytes()).items()
    }
    given = [field for field in fields(Profile) if field.name in data]
    data |= {field.name: frozenset(data[field.name].split()) for field in given if field.type == WordSet}
    return Profile(**{field.name: data[field.name] for field in given})
