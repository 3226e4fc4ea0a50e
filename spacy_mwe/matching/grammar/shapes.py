"""An entry, parsed once: the spellings that match side by side, and the shapes whose words may stand apart."""

import re
from collections.abc import Iterable, Iterator, Sequence
from enum import Enum, IntEnum, auto
from functools import cache, lru_cache
from typing import NamedTuple

from ...languages.lemmas import is_english_verb, is_listed_verb, listed_lemma
from ...languages.profile import Profile, profile
from ...languages.spacy_languages import UPOS
from ...languages.spelling import comparable, fold, folding_of, is_one_piece, pieces
from ..entries import Entry
from .notation import is_open_slot, variants

# What every reflexive pronoun of a text is read as. No word has a space.
ANY_REFLEXIVE = " reflexive"
_MIN_PREFIX, _MIN_VERB = 2, 3  # letters
_UNSTRESSED = str.maketrans("áéíóú", "aeiou")
_COPULAS = frozenset({"be", "is", "are", "not", "'s"})
_CLITIC = re.compile(
    r"\w+(?=n't\b)|n't\b|'(?:s|m|d|re|ve|ll)\b|\w{1,2}'(?=\w)(?!(?:s|m|d|re|ve|ll)\b)|\w+|[^\w\s-]"
)


class Freedom(IntEnum):
    FIXED = 0
    BY_GRAMMAR = 1
    GAP = 2
    FREE = 3


class Role(Enum):
    CONTENT = auto()
    PREPOSITION = auto()
    PARTICLE = auto()  # in English it may also be a preposition
    REFLEXIVE = auto()


class Part(NamedTuple):
    """A word that a match must have, with what the entry puts before it."""

    word: str
    readings: frozenset[str]  # a token needs one of these
    role: Role = Role.CONTENT
    article: str = ""
    has_possessive: bool = False
    has_slot: bool = False


class Shape(NamedTuple):
    parts: tuple[Part, ...]
    freedom: Freedom
    verb: int | None  # the part that is likely to be the verb
    is_verb: bool  # whether the entry says that it is
    ends_with_slot: bool = False

    @property
    def content_words(self) -> int:
        return sum(part.role is Role.CONTENT for part in self.parts)

    @property
    def is_phrasal_verb(self) -> bool:
        return self.verb == 0 and [part.role for part in self.parts] == [Role.CONTENT, Role.PARTICLE]


class Parsed(NamedTuple):
    spellings: list[list[str]]
    shapes: list[Shape]


class ParsedEntries(NamedTuple):
    """An owner is the number of the entry that a spelling or a shape is of."""

    spellings: list[Sequence[str]]
    spelling_owners: list[int]
    shapes: list[Shape]
    shape_owners: list[int]


def unstressed(verb: str) -> str:
    """Without the accent that is there only for the sake of attached pronouns, as in *dárselo*."""
    return verb.translate(_UNSTRESSED)


def words_of(text: str) -> list[str]:
    """The pieces of folded text. A dash that stands alone is a word."""
    chunks = text.split()
    return (
        chunks if is_one_piece("".join(chunks)) else [p for chunk in chunks for p in pieces(chunk) or [chunk]]
    )


@cache
def _notation_words(language: Profile) -> frozenset[str]:
    whole = (
        language.open_slots
        | language.slot_abbreviations
        | language.possessive_slots
        | language.reflexive_slots
    )
    return frozenset([*(word.partition("_")[0] for word in whole), *language.contractions])


def parse_entries(entries: Iterable[Entry], lang: str | None) -> ParsedEntries:
    language, fold_term = profile(lang), folding_of(lang).fold
    notation, marker, parsed = (
        _notation_words(language),
        language.infinitive_marker,
        ParsedEntries([], [], [], []),
    )
    for number, entry in enumerate(entries):
        # Most entries of a large lexicon are plain phrases, and need no parsing.
        text = fold_term(entry.term)
        words = text.split()
        is_plain = not (entry.key or entry.forms or words[0] == marker) and is_one_piece(
            text.replace(" ", "")
        )
        if is_plain and notation.isdisjoint(words) and _is_fixed(entry, words, language):
            parsed.spellings.append(tuple(words))  # The garbage collector passes over tuples of strings.
            parsed.spelling_owners.append(number)
            continue
        spellings, shapes = parse_entry(entry, lang)
        parsed.spellings.extend(spellings)
        parsed.spelling_owners.extend([number] * len(spellings))
        parsed.shapes.extend(shapes)
        parsed.shape_owners.extend([number] * len(shapes))
    return parsed


def _is_fixed(entry: Entry, words: list[str], language: Profile) -> bool:
    if entry.flexibility or entry.upos:
        return entry.flexibility == "fixed"
    return not _may_be_split(words, language)


def parse_entry(entry: Entry, lang: str | None) -> Parsed:
    language, folding = profile(lang), folding_of(lang)
    text, freedom = folding.fold(entry.term), _stated_freedom(entry)
    others = [folding.fold(each) for each in (entry.key, *entry.forms) if each]
    # A discovered row has the words of a text, and no dictionary's notation.
    is_discovered = entry.key and (entry.forms or comparable(entry.key)[:2] == comparable(entry.term)[:2])
    spelled_out = [] if is_discovered else variants(entry.term, language, folding)
    with_slots = [
        each.split()
        for each in others
        if not entry.key and any(is_open_slot(c, language) for c in each.split())
    ]
    shapes = [
        shape for chunks in spelled_out + with_slots for shape in _shapes(chunks, entry, freedom, lang, True)
    ]
    if is_discovered:
        shapes += _shapes(others[0].split(), entry, freedom, lang, False)
    texts = [text, *others, *(" ".join(_without_marker(chunks, language)) for chunks in spelled_out)]
    spellings = dict.fromkeys(tuple(cut(each)) for each in dict.fromkeys(texts) for cut in (words_of, pieces))
    return Parsed([list(each) for each in spellings if each], list(dict.fromkeys(shapes)))


def _may_be_split(words: list[str], language: Profile) -> bool:
    """Whether it may be a verb, or is like *under fire* or *tip of the iceberg*."""
    if language.could_be_verbal(words):
        return True
    if len(words) < 2:
        return False
    if not language.articles.isdisjoint(words[:-1]):
        return True
    if words[0] in language.common_verbs:
        is_plural = language.singular(words[1]) != words[1]  # as in "cut corners". A term is singular.
        return is_plural or (words[1] != "of" and not language.function_words.isdisjoint(words))
    is_clause = len(words) > 2 and not _COPULAS.isdisjoint(words)
    # "Back door" is a noun, and "back to the wall" a phrase.
    is_modifier = words[0] in language.verb_particles and words[1] not in language.function_words
    return is_clause or (words[0] in language.function_words and not is_modifier)


def _stated_freedom(entry: Entry) -> Freedom:
    if entry.flexibility:
        return Freedom[entry.flexibility.upper()]
    # Under `pos`, dictionaries have labels of their own, such as "phr v".
    tags = set((entry.upos or entry.pos).upper().split())
    is_no_verb = tags and tags <= UPOS and "VERB" not in tags
    return Freedom.FIXED if is_no_verb else Freedom.BY_GRAMMAR


def _without_marker(chunks: list[str], language: Profile) -> list[str]:
    """*To give up* loses its first word, and *to date* and *to some extent* do not."""
    if len(chunks) < 3 or chunks[0] != language.infinitive_marker:
        return chunks
    return chunks[1:] if is_english_verb(chunks[1]) and chunks[1] not in language.function_words else chunks


def _shapes(
    chunks: list[str], entry: Entry, freedom: Freedom, lang: str | None, has_slots: bool
) -> Iterator[Shape]:
    language = profile(lang)
    unmarked = _without_marker(chunks, language)
    parts, ends_with_slot = _parts(unmarked, lang, has_slots)
    has_slot = ends_with_slot or any(part.has_slot or part.has_possessive for part in parts)
    if not parts or (freedom is Freedom.FIXED and not has_slot):
        return
    verb = _likely_verb(parts, language)
    is_verb = entry.upos == "VERB" or len(unmarked) < len(chunks)
    is_open = has_slot or is_verb or any(part.role is Role.REFLEXIVE for part in parts)
    words = [word for chunk in unmarked for word in _uncontracted(chunk, language)]
    if freedom is Freedom.BY_GRAMMAR and not is_open and not _may_be_split(words, language):
        return
    # With less to go by, a plural is meant as one: "have words" is not "have a word".
    if not language.entries_are_lemmas or (
        len(parts) > 2 and sum(part.role is Role.CONTENT for part in parts) > 1
    ):
        parts = [_with_lemma(part, lang) for part in parts]
    shape = Shape(tuple(parts), freedom, verb, is_verb, ends_with_slot)
    if len(parts) > 1 or has_slot or (language.has_verb_last and verb is not None):
        yield shape
    if language.has_verb_last and verb is not None:
        yield from _with_prefix_moved(shape, verb, lang)


def _parts(chunks: list[str], lang: str | None, has_slots: bool) -> tuple[list[Part], bool]:
    """The words that must be there, and whether a slot follows them."""
    language, parts = profile(lang), []
    article, has_possessive, has_slot = "", False, False
    for number, chunk in enumerate(chunks):
        if has_slots and _is_slot_here(chunks, number, language):
            has_slot = True
        elif has_slots and _is_possessive_here(chunks, number, language):
            has_possessive = True
        else:
            for word in _uncontracted(chunk, language):
                if word in language.articles and not article:
                    article = word
                else:
                    parts.append(_part(word, article, has_possessive, has_slot, language))
                    article, has_possessive, has_slot = "", False, False
    if article:  # It is no article, as in "vitamin A".
        parts.append(_part(article, "", has_possessive, has_slot, language))
    return parts, has_slot and not article


def _is_possessive_here(chunks: list[str], number: int, language: Profile) -> bool:
    """Not in *Your Song*, nor in *mur du son*."""
    is_inside = number + 1 < len(chunks) and (number > 0 or not chunks[number].isalpha())
    return is_inside and chunks[number].removesuffix(".") in language.possessive_slots


def _is_slot_here(chunks: list[str], number: int, language: Profile) -> bool:
    """At the edge of *or something* and *something else*, a whole word is meant as it stands."""
    if not is_open_slot(chunks[number], language):
        return False
    if 0 < number < len(chunks) - 1:
        return True
    if not chunks[number][0].isalpha():
        return False
    if chunks[number].removesuffix(".") in language.slot_abbreviations:
        return len(chunks) > 1
    return len(chunks) > 2 and (number > 0 or language.has_verb_last)


def _uncontracted(chunk: str, language: Profile) -> Iterator[str]:
    attached = language.attached_pronouns and re.fullmatch(language.attached_pronouns, chunk)
    if attached and re.fullmatch(language.infinitive, verb := unstressed(attached[1])) and verb != chunk:
        yield from [attached[2], verb] if attached[2] in language.reflexive_slots else [verb]
        return
    for word in [chunk] if is_one_piece(chunk) else _CLITIC.findall(chunk):
        # 's may be a possessive, and so stays as it is.
        meant = language.contractions.get(word, word) if word not in ("'s", "'d", "never") else word
        yield from meant.split()


@lru_cache(maxsize=10_000)
def _part(word: str, article: str, has_possessive: bool, has_slot: bool, language: Profile) -> Part:
    role = Role.CONTENT
    if word in language.reflexive_slots:
        role = Role.REFLEXIVE
    elif not (article or has_possessive) and (word in language.particles or word in language.prepositions):
        role = Role.PARTICLE if word in language.particles else Role.PREPOSITION
    readings = frozenset([ANY_REFLEXIVE if role is Role.REFLEXIVE else word])
    return Part(word, readings, role, article, has_possessive, has_slot)


@lru_cache(maxsize=10_000)
def _with_lemma(part: Part, lang: str | None) -> Part:
    """*The die is cast* is also *was cast*. But *faire parti* is not *faire partir*, nor *running* any *run*."""
    language = profile(lang)
    if language.entries_are_lemmas:
        lemma = "be" if language.verb_of_form.get(part.word) == "be" else language.singular(part.word)
    else:
        lemma = fold(listed_lemma(part.word, lang) or part.word)
    is_other_word = language.infinitive and re.fullmatch(language.infinitive, lemma)
    return (
        part
        if is_other_word or part.role is not Role.CONTENT
        else part._replace(readings=part.readings | {lemma})
    )


def _likely_verb(parts: list[Part], language: Profile) -> int | None:
    content = [number for number, part in enumerate(parts) if part.role is Role.CONTENT]
    if not content:
        return None
    number = content[-1] if language.has_verb_last else content[0]
    part = parts[number]
    follows_function_word = number > 0 and parts[number - 1].role in (Role.PREPOSITION, Role.PARTICLE)
    if part.article or part.has_possessive or (follows_function_word and not language.has_verb_last):
        return None
    return number if not language.infinitive or re.fullmatch(language.infinitive, part.word) else None


def _with_prefix_moved(shape: Shape, verb: int, lang: str | None) -> Iterator[Shape]:
    """*anrufen* is also *an* and *rufen*, and *klar machen* also *klarmachen*."""
    parts, whole = shape.parts, shape.parts[verb]
    for cut in range(_MIN_PREFIX, len(whole.word) - _MIN_VERB + 1):
        prefix, rest = whole.word[:cut], whole.word[cut:]
        # The dictionary takes some infinitives for plurals: Dutch "bellen".
        is_verb = is_listed_verb(rest, lang) or (
            listed_lemma(rest, lang) and is_listed_verb(whole.word, lang)
        )
        if is_verb and listed_lemma(prefix, lang) and (len(rest) > _MIN_VERB or rest == "tun"):
            particle = whole._replace(word=prefix, readings=frozenset([prefix]), role=Role.PARTICLE)
            split = (*parts[:verb], particle, Part(rest, frozenset([rest])), *parts[verb + 1 :])
            yield shape._replace(parts=split, verb=verb + 1)
    if verb > 0 and parts[verb - 1].role is not Role.REFLEXIVE and not parts[verb - 1].article:
        word = parts[verb - 1].word + whole.word
        if is_listed_verb(word, lang):
            joined = parts[verb - 1]._replace(word=word, readings=frozenset([word]), role=Role.CONTENT)
            yield shape._replace(parts=(*parts[: verb - 1], joined, *parts[verb + 1 :]), verb=verb - 1)
