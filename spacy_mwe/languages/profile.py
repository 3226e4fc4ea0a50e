"""What is particular to a language. `data/CODE.json` gives the fields that differ from `data/default.json`."""

import json
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, fields
from functools import cache, cached_property
from pathlib import Path

from .spelling import fold

DATA = Path(__file__).parent / "data"
_INNER_HYPHEN = re.compile(r"(?<=[^\W\d])-(?=\w)|(?<=\d)-(?=[^\W\d])")  # 1-2 is not 12
_compiled = cache(re.compile)
# In a file, these are words with spaces between them.
WordSet = frozenset[str]
# Patterns and their replacements.
Rewrites = Sequence[tuple[str, str]]


@dataclass(frozen=True, eq=False)
class Profile:
    code: str | None
    pipeline: str  # the trained pipeline that messages suggest
    foreign: str  # where its loans mostly come from
    # For the presets, in the pattern language: what joins two noun phrases, and terms of other shapes.
    term_link: str
    compound_links: WordSet
    # What stands for other words in an entry, and what may fill those places in a text.
    open_slots: WordSet
    slot_abbreviations: WordSet
    possessive_slots: WordSet
    person_slots: WordSet  # those that the tagger's lexicon leaves out
    possessives: WordSet
    reflexive_slots: WordSet
    reflexives: WordSet
    particles: WordSet
    # What is not prose or not a term: the words in the titles of such sections, before a number, and after one.
    contents_titles: WordSet
    bibliography_titles: WordSet
    numbering_labels: WordSet
    numbering_abbreviations: WordSet
    unit_symbols: WordSet
    unit_names: WordSet
    months: WordSet
    term_patterns: Sequence[str] = ()
    # On spaCy's stop list, yet at home at the edge of a term: "third party".
    content_words: WordSet = frozenset()
    entries_are_lemmas: bool = False  # so that they need not go through a lemmatizer
    has_fixed_order: bool = False  # a verb comes before its particle and, except in passives, its object
    has_closed_compounds: bool = False  # written as one word, as in German
    has_verb_last: bool = False  # in an entry. In a text it comes second or last, and may shed its prefix.
    infinitive: str = ""  # a pattern for the verb of an entry
    infinitive_marker: str = ""
    contractions: Mapping[str, str] = field(default_factory=dict)  # the words that each may stand for
    stand_ins: Mapping[str, str] = field(default_factory=dict)  # for a preposition with its object: "daran"
    attached_pronouns: str = ""  # a pattern for a verb with them, whose groups are the verb and the reflexive
    pronoun_persons: Mapping[str, str] = field(
        default_factory=dict
    )  # a reflexive's subject, person and number
    entry_notation: Rewrites = ()  # all apply, and turn its dictionaries' habits into the common notation
    has_enclitics: bool = False  # pronouns follow an infinitive, and may move up to its modal verb
    has_clitics: bool = False  # object pronouns lean on the verb, mostly before it
    # Lemmatizers take many verbs for nouns. Each of these rewrites that fits gives a verb that a form may be of.
    verb_bases: Rewrites = ()
    irregular_verbs: Mapping[str, str] = field(default_factory=dict)  # each with its forms
    quantities: WordSet = frozenset()  # nouns that count another: "a series of mistakes"
    auxiliaries: WordSet = frozenset()
    ordinals: WordSet = frozenset()
    articles: WordSet = frozenset()
    pronouns: WordSet = frozenset()
    prepositions: WordSet = frozenset()
    conjunctions: WordSet = frozenset()
    # Where nouns and verbs look alike: the verbs, and the particles after one, that seldom belong to a noun.
    light_verbs: WordSet = frozenset()
    verb_particles: WordSet = frozenset()
    common_verbs: WordSet = frozenset()  # these may be nouns too, but seldom open a longer term
    # Of these rewrites, the first that fits applies.
    singulars: Rewrites = ()
    # From a participle or a comparative before a noun to the form without the endings of agreement.
    modifier_bases: Rewrites = ()
    # For each gender, or "" for all: from "FORM LEMMA" of an adjective to its form in a dictionary's noun phrase.
    agreement: Mapping[str, Rewrites] = field(default_factory=dict)
    noun_lemmas: Rewrites = ()  # from "FORM LEMMA" of a noun, where taggers give it the lemma of its verb
    gender_endings: Rewrites = ()  # from a noun to the gender that its ending gives it
    # All of these apply, and take a word's regional spellings to one.
    spelling_variants: Rewrites = ()
    adverbial_nouns: WordSet = frozenset()  # tagged as nouns, yet no part of a term: "today"
    plural_only: WordSet = frozenset()  # they are not their singular's plural: "goods"
    often_plural: WordSet = frozenset()  # terms that end in them are mostly plural: "human rights"
    compound_joints: WordSet = (
        frozenset()
    )  # the letters that may stand between the parts of a closed compound
    has_head_last: bool = False  # in a run of nouns
    has_plain_adjectives: bool = False  # they do not agree with their noun
    has_weak_adjectives: bool = False  # an article changes their ending, even in the nominative
    capitalises_nouns: bool = False
    # Defining sentences in lower case, best first, with TERM for the term. One of the cues is next to it.
    definitions: Sequence[str] = ()
    definition_cues: WordSet = frozenset()
    not_definitions: str = ""  # sentences that judge a thing or point to one, with or without TERM

    @cached_property
    def function_words(self) -> WordSet:
        pronouns = self.possessives | self.pronouns | self.reflexives
        return pronouns | self.articles | self.particles | self.prepositions

    @cached_property
    def _after_verbs(self) -> WordSet:
        possessive_pronouns = {word for word in self.possessives if word.isalpha()}
        return self.articles | self.pronouns | self.reflexives | self.verb_particles | possessive_pronouns

    @cached_property
    def _ends_of_verbs(self) -> WordSet:
        return self.particles | self.prepositions

    def could_be_verbal(self, words: Sequence[str]) -> bool:
        """True for "look up", "spill the beans" and "pay attention", but not "credit card" or "point of view"."""
        if not self.light_verbs:
            return True
        if len(words) < 2:
            return False
        is_verb_first = words[0] in self.light_verbs or words[1] in self._after_verbs
        return (is_verb_first or words[-1] in self._ends_of_verbs) and words[0] not in self.function_words

    @cached_property
    def verb_of_form(self) -> dict[str, str]:
        return {form: verb for verb, forms in self.irregular_verbs.items() for form in forms.split()}

    def possible_verbs(self, word: str) -> list[str]:
        if word in self.verb_of_form:
            return [self.verb_of_form[word]]
        patterns = ((_compiled(pattern), new) for pattern, new in self.verb_bases)
        return [pattern.sub(new, word) for pattern, new in patterns if pattern.search(word)]

    def singular(self, word: str) -> str:
        """The regular singular, for words that no lemmatizer has seen to."""
        return rewritten(word, self.singulars) or word

    def ends_in(self, word: str, nouns: WordSet) -> bool:
        """Whether it is one of the nouns, or a closed compound of one."""
        return word in nouns or (self.has_closed_compounds and word.endswith(tuple(nouns)))

    def neutral(self, word: str) -> str:
        """What a folded word has in common with its regional and its hyphenated spellings."""
        return self.neutrals([word])[0]

    def neutrals(self, words: Sequence[str]) -> list[str]:
        """Each rewrite runs once, on a word to a line."""
        text = "".join(word.replace("\n", " ") + "\n" for word in words)
        for pattern, new in self.spelling_variants:
            text = _compiled(f"(?m){pattern}").sub(new, text)
        return [
            _INNER_HYPHEN.sub("", word) if "-" in word else word for word in map(fold, text.split("\n")[:-1])
        ]


def rewritten(text: str, rewrites: Rewrites) -> str | None:
    """By the first rewrite that fits, if any does."""
    for pattern, new in rewrites:
        if _compiled(pattern).search(text):
            return str(_compiled(pattern).sub(new, text, count=1))
    return None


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
    given = [each for each in fields(Profile) if each.name in data]
    data |= {each.name: frozenset(data[each.name].split()) for each in given if each.type == WordSet}
    return Profile(lang, **{each.name: data[each.name] for each in given})
