"""The ways to lay a shape's parts on a sentence, and which of them then stand together as one phrase."""

from collections.abc import Iterator

from ...languages.profile import Profile
from .anchors import MAX_REACH
from .sentences import Sentence, attached_pronouns
from .shapes import Role, Shape

_MAX_MODIFIERS = 5
_MAX_CHOICES = 3  # for a part that does not follow the one before it
_MODIFIER_TAGS = frozenset({"DET", "ADJ", "ADV", "NUM", "NOUN", "PROPN", "X", "SYM", ""})
QUOTES = frozenset("\"'„«»")
VERB_TAGS = ("VERB", "AUX")
NOUN_TAGS = ("NOUN", "PROPN")


def is_participle(sentence: Sentence, place: int) -> bool:
    return "VerbForm=Part" in sentence.features[place] and "Tense=Pres" not in sentence.features[place]


def is_possessive(sentence: Sentence, place: int, language: Profile) -> bool:
    form = sentence.forms[place]
    return (form in language.possessives and sentence.tags[place] != "AUX") or (
        form.endswith("'s") and form != "'s"
    )


def phrase_start(sentence: Sentence, noun: int, limit: int, language: Profile) -> int:
    """Where the determiners and modifiers before a word begin, from `limit` on."""
    start, tags = noun, sentence.tags
    while start > max(limit, noun - _MAX_MODIFIERS, 0):
        place = start - 1
        is_modifier = tags[place] in _MODIFIER_TAGS or sentence.forms[place] in QUOTES
        if tags[place] == "ADV" and tags[start] in NOUN_TAGS and sentence.deps[place] != "amod":
            break
        is_between_adjectives = (
            tags[start] == "ADJ" and start < noun and place > limit and tags[place - 1] == "ADJ"
        )
        # Only "such a" and "quite a" go on beyond an article.
        if (
            tags[start] == "DET"
            and tags[place] not in ("DET", "ADV", "ADJ")
            and sentence.forms[place] not in QUOTES
        ):
            break
        if not (
            is_modifier
            or is_possessive(sentence, place, language)
            or sentence.deps[place] == "amod"
            or (is_between_adjectives and sentence.forms[place] in (",", *language.conjunctions))
        ):
            break
        start = place
    return start


def is_tight(
    shape: Shape, number: int, before: int, place: int, sentence: Sentence, language: Profile
) -> bool:
    """Whether part `number` at `place` goes on the phrase of the part before it, with only modifiers between."""
    if place <= before + 1:
        return place == before + 1 or (place == before and _is_contraction(sentence, place, language))
    part, earlier = shape.parts[number], shape.parts[number - 1]
    if all(
        form in QUOTES or (form == "-" and len(shape.parts) > 2)
        for form in sentence.forms[before + 1 : place]
    ):
        return True
    follows_verb = (
        sentence.tags[before] in VERB_TAGS and earlier.role is Role.CONTENT and not language.has_verb_last
    )
    is_verb = number == shape.verb and language.has_verb_last
    opens_phrase = (
        part.article
        or part.has_possessive
        or follows_verb
        or (sentence.tags[before] in ("ADJ", "DET") and len(shape.parts) > 2)
        or earlier.role in (Role.PREPOSITION, Role.PARTICLE)
    )
    if part.role is not Role.CONTENT or is_verb or not opens_phrase:
        return False
    return phrase_start(sentence, place, before + 1, language) == before + 1


def _is_contraction(sentence: Sentence, place: int, language: Profile) -> bool:
    form = sentence.forms[place]
    return " " in language.contractions.get(form, "") or attached_pronouns(form, language) is not None


def placings(shape: Shape, pivot: int, at: int, sentence: Sentence, language: Profile) -> Iterator[list[int]]:
    """A place for each part, with part number `pivot` at `at`. Nearer ones come first."""
    options = []
    for number, part in enumerate(shape.parts):
        places = [at] if number == pivot else sentence.places_of(part.readings)
        if not (near := [place for place in places if abs(place - at) <= MAX_REACH]):
            return
        options.append(sorted(near, key=lambda place: abs(place - at)))

    def extended(places: list[int]) -> Iterator[list[int]]:
        if (number := len(places)) == len(options):
            yield places
            return
        free = [
            p
            for p in options[number]
            if p not in places or (p == places[-1] and _is_contraction(sentence, p, language))
        ]
        tight = [p for p in free if places and is_tight(shape, number, places[-1], p, sentence, language)]
        for place in sorted(tight)[:1] or free[:_MAX_CHOICES]:
            yield from extended([*places, place])

    yield from extended([])
