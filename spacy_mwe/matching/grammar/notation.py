"""What dictionaries abbreviate in an entry: *to give (sth) up*, *take/have a look*."""

import re
from functools import cache
from itertools import islice, product

from ...languages.profile import Profile
from ...languages.spelling import Folding

_MAX_VARIANTS = 32
_BRACKETED = re.compile(r"(?<!\S)\(([^()]+)\)(?!\S)")
_ALTERNATIVES = re.compile(r"[^\W\d_][\w.'-]*(/[^\W\d_][\w.'-]*)+")
_BLANK = re.compile(r"\*|_+|\.\.\.|…")

_TIDYING = [
    (r"[ˈˌ·|↔]|<[^<>]*>|,? etc\.$", ""),  # stress, syllables, notes on grammar
    (r"\[([^][]*)\]", r"(\1)"),
    (r"(\.\.\.|…)+", " ... "),
    (" / ", "/"),
]


@cache
def _rewrites(language: Profile) -> list[tuple[re.Pattern[str], str]]:
    return [
        (re.compile(pattern, re.IGNORECASE), new) for pattern, new in (*_TIDYING, *language.entry_notation)
    ]


def is_open_slot(chunk: str, language: Profile) -> bool:
    is_listed = chunk in language.open_slots or chunk.removesuffix(".") in language.slot_abbreviations
    return is_listed or bool(_BLANK.fullmatch(chunk))


def variants(term: str, language: Profile, folding: Folding) -> list[list[str]]:
    """Each way to spell the entry out, as folded chunks between spaces. The fullest comes first."""
    for pattern, new in _rewrites(language):
        term = pattern.sub(new, term)
    if "/" not in term and "(" not in term:
        return [_with_whole_slots(folding.fold(term), language).split()]
    texts = _BRACKETED.split(term)
    chunks = _with_whole_slots(folding.fold(" ".join(texts)), language).split()
    # Without another sign of a dictionary, "client/server" is one word.
    has_choices = any(_is_sign(word, language) for chunk in chunks for word in chunk.split("/"))
    choices: list[list[list[str]]] = []
    for number, text in enumerate(texts):
        words = [_choices(chunk, has_choices, folding) for chunk in _with_whole_slots(text, language).split()]
        spelled = list(map(list, islice(product(*words), _MAX_VARIANTS)))
        is_optional = number % 2 == 1
        choices.append([*spelled, []] if is_optional else spelled)
    found = (
        tuple(chunk for part in parts for chunk in part) for parts in islice(product(*choices), _MAX_VARIANTS)
    )
    return [list(each) for each in dict.fromkeys(found) if each]


def _is_sign(word: str, language: Profile) -> bool:
    kinds = (
        language.articles,
        language.possessive_slots,
        language.reflexive_slots,
        language.light_verbs,
        language.particles,
    )
    return (
        is_open_slot(word, language)
        or bool(language.infinitive and re.fullmatch(language.infinitive, word))
        or any(word in kind for kind in kinds)
        or word in language.prepositions - {"of"}
    )


def _choices(chunk: str, has_choices: bool, folding: Folding) -> list[str]:
    is_choice = has_choices and _ALTERNATIVES.fullmatch(chunk) and not any(map(str.isupper, chunk.split("/")))
    return folding.fold(chunk).split("/") if is_choice else [folding.fold(chunk)]


def _with_whole_slots(text: str, language: Profile) -> str:
    """A slot of two words, such as *quelque chose*, is listed with an underscore."""
    for slot in language.open_slots:
        if "_" in slot:
            text = text.replace(slot.replace("_", " "), slot)
    return text
