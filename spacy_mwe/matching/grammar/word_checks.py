"""What can be wrong with one part of a placed shape, although its phrase is where it should be."""

from .placed import Placed
from .placing import VERB_TAGS, is_possessive
from .reflexives import agrees_with_subject
from .shapes import Freedom, Role

PARTICLE_LINKS = ("svp", "prt", "compound:prt")
_OPENS_OBJECT = frozenset({"DET", "NOUN", "PROPN", "PRON", "NUM", "ADJ"})


def objection_to_words(placed: Placed) -> str | None:
    for number, part in enumerate(placed.shape.parts):
        check = _check_verb if number == placed.verb else _CHECKS.get(part.role)
        if check and (fault := check(placed, number)):
            return f"{placed.quoted(placed.places[number])} {fault}"
    return None


def _is_auxiliary(placed: Placed, number: int) -> bool:
    """Of another verb than the entry has. *Has* in *has been around* is part of its entry."""
    sentence, place = placed.sentence, placed.places[number]
    if placed.language.has_verb_last:
        has_verb = any(
            sentence.deps[p] == "oc" and sentence.tags[p] == "VERB" for p in placed.dependents(place)
        )
        has_part = any(sentence.heads[each] == place for each in placed.places)
        return placed.shape.parts[number].word in placed.language.auxiliaries and has_verb and not has_part
    head = sentence.heads[place]
    if not sentence.deps[place].startswith("aux") or sentence.tags[head] not in VERB_TAGS:
        return False
    if head in placed.places and len(placed.places) > 2:
        return False
    is_printed = any(
        p == head and part.word == sentence.forms[p] for part, p in zip(placed.shape.parts, placed.places)
    )
    # After a light verb, the entry's bare word is a noun: "do work" is not in "it did work".
    is_light = placed.shape.parts[number].word in placed.language.light_verbs
    return not is_printed or (is_light and "VerbForm=Part" not in sentence.features[head])


def _check_verb(placed: Placed, number: int) -> str | None:
    sentence, place = placed.sentence, placed.places[number]
    if _is_auxiliary(placed, number):
        return "is only an auxiliary"
    # "She's" is "she has" only before a participle.
    meanings = placed.language.contractions.get(sentence.forms[place], "").split()
    has_participle = any("VerbForm=Part" in each for each in sentence.features[place + 1 : place + 3])
    if placed.shape.parts[number].word in meanings[1:] and not has_participle:
        return f"stands for {meanings[0]!r} here"
    if number != placed.shape.verb and placed.shape.freedom < Freedom.GAP and not placed.is_in_order:
        return "is out of its place"
    has_preposition = any(part.role in (Role.PARTICLE, Role.PREPOSITION) for part in placed.shape.parts)
    if placed.language.has_verb_last or not has_preposition:
        for other in placed.dependents(place):
            if sentence.deps[other] in PARTICLE_LINKS:
                return f"is another verb here, with {placed.quoted(other)}"
    return None


def _check_reflexive(placed: Placed, number: int) -> str | None:
    if placed.verb is None or agrees_with_subject(placed, placed.places[number], placed.places[placed.verb]):
        return None
    return "does not refer to the subject"


def _check_particle(placed: Placed, number: int) -> str | None:
    if placed.verb is None:
        return None
    sentence, place, verb = placed.sentence, placed.places[number], placed.places[placed.verb]
    if not placed.language.has_verb_last:
        return _check_english_particle(placed, number, verb)
    has_object = placed.tag_after(place) in _OPENS_OBJECT and sentence.deps[place] not in PARTICLE_LINKS
    is_early = place < verb - 1 - (sentence.forms[verb - 1] in ("zu", "te"))
    is_marker = sentence.tags[place] == "PART" and place == verb - 1
    return "is no separated prefix here" if has_object or is_early or is_marker else None


def _check_english_particle(placed: Placed, number: int, verb: int) -> str | None:
    shape, place, is_last = placed.shape, placed.places[number], number + 1 == len(placed.places)
    if number != 1 or place <= verb + 1:
        return None
    if not is_last:
        # In "put up with sth", the object is the preposition's.
        has_object = not placed.tags_between(verb, place).isdisjoint({"NOUN", "PROPN", "PRON"})
        is_misplaced = (
            has_object and shape.ends_with_slot and not shape.parts[number].has_slot and len(shape.parts) == 3
        )
        return "has an object before it" if is_misplaced else None
    if placed.sentence.is_parsed:
        has_object = placed.sentence.deps[place] == "prep" and bool(placed.dependents(place))
    else:
        has_object = placed.tag_after(place) in _OPENS_OBJECT
    is_particle = shape.parts[number].has_slot or shape.parts[number].word in placed.language.verb_particles
    return "is a preposition here" if is_particle and has_object and not shape.ends_with_slot else None


def _check_content(placed: Placed, number: int) -> str | None:
    shape, sentence, language = placed.shape, placed.sentence, placed.language
    part, place, modifiers = shape.parts[number], placed.places[number], placed.modifiers(number)
    is_apart = number > 0 and place != placed.places[number - 1] + 1
    is_bare = not (part.article or part.has_possessive)
    is_inflected = sentence.forms[place] != part.word
    if number == shape.verb and language.has_verb_last and is_inflected and shape.freedom < Freedom.GAP:
        return "is no verb here"
    if part.has_possessive and language.has_fixed_order:
        # "The attention of the voters" has its owner after it.
        is_last_of_verb = placed.verb is not None and number + 1 == len(shape.parts)
        has_owner = is_last_of_verb and sentence.forms[place - 1 : place + 2 : 2] == ["the", "of"]
        if not has_owner and not any(is_possessive(sentence, each, language) for each in modifiers):
            return "has no possessive before it"
    if part.article and is_inflected and sentence.tags[place] in ("DET", "PRON"):
        return "is no noun here"
    # Right after its determiner, a verb is a mistagged noun.
    is_noun = not is_bare and (len(modifiers) != 1 or not placed.is_in_order)
    if is_noun and is_apart and sentence.tags[place] in VERB_TAGS:
        return "is a verb here"
    if is_bare and any(sentence.forms[each] in language.ordinals for each in modifiers[:1]):
        return f"is a noun of its own after {placed.quoted(modifiers[0])}"
    is_modifier = sentence.deps[place] in ("compound", "poss") and sentence.heads[place] not in placed.places
    if is_apart and is_modifier and shape.content_words < 3:
        return "only modifies another noun"
    is_short = shape.content_words < 2 or len(shape.parts) == 2
    if is_short and shape.freedom < Freedom.GAP and (placed.verb is None or placed.verb != shape.verb):
        return _check_short_idiom(placed, number)
    return None


def _check_short_idiom(placed: Placed, number: int) -> str | None:
    """Too little would be left of *on the house* without its article, or of *in a way* in *in a nice way*."""
    part, sentence, modifiers = placed.shape.parts[number], placed.sentence, placed.modifiers(number)
    if part.article:
        # A preposition may have the article in it.
        places = [*modifiers, *placed.places[:number][-1:]]
        if not any(part.article in sentence.readings[p] for p in places):
            return "lacks its article"
        return "is a noun of its own here" if len(modifiers) > 1 and placed.shape.content_words < 2 else None
    if (
        number
        and modifiers
        and " " in placed.language.contractions.get(sentence.forms[placed.places[number - 1]], "")
    ):
        return "has an article that the entry lacks"
    if (
        number
        and not (part.has_possessive or part.has_slot)
        and any(sentence.tags[p] != "ADJ" for p in modifiers)
    ):
        return "has words before it that the entry lacks"
    return None


_CHECKS = {Role.REFLEXIVE: _check_reflexive, Role.PARTICLE: _check_particle, Role.CONTENT: _check_content}
