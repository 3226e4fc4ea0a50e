"""The parts of a placed shape fall into phrases, and each that lacks the verb must belong to it.

Either the words between them or the parse may show that, since parsers often go wrong on idioms.
"""

from itertools import pairwise

from .anchors import MAX_SIMPLE_GAP, PHRASE_BREAKS
from .links import is_linked
from .placed import Placed
from .placing import NOUN_TAGS, QUOTES, is_participle, is_tight
from .reflexives import stands_with_verb
from .shapes import Freedom, Role

_MAX_FILLER = 8
_VERB_GROUP_TAGS = frozenset({"AUX", "ADV", "PART"})


def objection_to_phrases(placed: Placed) -> str | None:
    shape, places, verb = placed.shape, placed.places, placed.verb
    cuts = _cuts(placed)
    for number in cuts:
        if _is_inside_phrase(placed, number):
            return f"{placed.quoted(places[number - 1])} and {placed.quoted(places[number])} do not form one phrase"
    phrases = [range(*each) for each in pairwise([0, *cuts, len(places)])]
    for phrase in phrases[1:] if verb is None else (each for each in phrases if verb not in each):
        if verb is None and shape.freedom < Freedom.GAP:
            if not (shape.parts[phrase[0]].has_slot and _fills_gap(placed, phrase[0])):
                return "its words are apart, and the text has none of them as a verb"
        elif not (
            (verb is not None and _is_joined_by_order(placed, phrase, verb)) or is_linked(placed, phrase)
        ):
            other = places[phrase[0] - 1 if verb is None else verb]
            return f"{placed.quoted(places[phrase[-1]])} does not belong to {placed.quoted(other)}"
    return None


def _cuts(placed: Placed) -> list[int]:
    """The numbers of the parts that open a new phrase."""
    shape, places, verb = placed.shape, placed.places, placed.verb
    cuts = {
        number
        for number in range(1, len(places))
        if not is_tight(shape, number, places[number - 1], places[number], placed.sentence, placed.language)
    }
    if placed.language.has_verb_last and verb is not None:
        cuts |= {verb, verb + 1} - {0, len(places)}
    return sorted(cuts)


def _is_inside_phrase(placed: Placed, number: int) -> bool:
    """A preposition stays with its noun, and so does an adjective."""
    earlier, part = placed.shape.parts[number - 1 : number + 1]
    is_free = placed.verb in (number - 1, number) or part.has_slot or placed.shape.freedom >= Freedom.GAP
    if is_free or part.role is not Role.CONTENT:
        return False
    earlier_tag, tag = (placed.sentence.tags[place] for place in placed.places[number - 1 : number + 1])
    if earlier.role is not Role.CONTENT:
        return earlier.role is Role.PREPOSITION
    is_bare_noun = tag in NOUN_TAGS and not (part.article or part.has_possessive)
    return earlier_tag in ("ADP", "CCONJ", "DET") or (earlier_tag in ("ADJ", *NOUN_TAGS) and is_bare_noun)


def _fills_gap(placed: Placed, number: int) -> bool:
    """Whether one simple phrase stands between a part and the one before it. A slot takes a longer one."""
    part, before, place = placed.shape.parts[number], placed.places[number - 1], placed.places[number]
    if place < before:
        return False
    gap = range(before + 1, placed.modifiers(number).start if part.role is Role.CONTENT else place)
    tags = {placed.sentence.tags[p] for p in gap if placed.sentence.forms[p] not in QUOTES}
    if part.has_slot and len(placed.places) > 2:
        return len(gap) <= _MAX_FILLER and tags.isdisjoint({"VERB", "PUNCT", "SCONJ"})
    return len(gap) <= MAX_SIMPLE_GAP and tags.isdisjoint(PHRASE_BREAKS)


def _is_joined_by_order(placed: Placed, phrase: range, verb: int) -> bool:
    part, place, verb_place = placed.shape.parts[phrase[0]], placed.places[phrase[0]], placed.places[verb]
    near_end = place if place > verb_place else placed.places[phrase[-1]]
    between = placed.tags_between(near_end, verb_place)
    if placed.language.has_verb_last:
        return _shares_clause(
            placed, phrase, verb, range(min(near_end, verb_place) + 1, max(near_end, verb_place))
        )
    is_clitic = placed.sentence.forms[place] in placed.language.stand_ins and place < verb_place
    if part.role is Role.REFLEXIVE or is_clitic:
        return stands_with_verb(placed, place, verb_place)
    if phrase[0] < verb:
        return place < verb_place and between <= _VERB_GROUP_TAGS
    if place > verb_place:
        return _follows_verb(placed, phrase, verb_place)
    # A passive: "the decision was made".
    sentence = placed.sentence
    return (
        part.role is Role.CONTENT
        and sentence.tags[near_end] in NOUN_TAGS
        and (is_participle(sentence, verb_place) or not sentence.features[verb_place])
        and {"AUX"} <= between <= _VERB_GROUP_TAGS
        and placed.tag_after(verb_place) not in ("DET", "PRON")
    )


def _follows_verb(placed: Placed, phrase: range, verb_place: int) -> bool:
    part, place, earlier = (
        placed.shape.parts[phrase[0]],
        placed.places[phrase[0]],
        placed.places[phrase[0] - 1],
    )
    nearest, is_pair = placed.member_before(place), len(placed.places) == 2
    if nearest != earlier and earlier > verb_place:
        # A particle that has moved behind the object: "make one's mind up".
        is_particle = placed.shape.parts[phrase[0] - 1].role is Role.PARTICLE
        is_object = placed.modifiers(phrase[0]).start == verb_place + 1
        return is_particle and is_object and earlier == placed.places[phrase[-1]] + 1
    gap = placed.tags_between(nearest, place)
    if gap <= {"ADV", "PART"} and not (is_pair and part.role is Role.CONTENT):
        return True
    # With nothing after it, this is no preposition: "looked the word up."
    is_particle = part.word in placed.language.verb_particles and placed.tag_after(place) in ("", "PUNCT")
    if is_pair and is_particle and _fills_gap(placed, phrase[0]):
        return True
    if len(phrase) == 1 and not part.has_slot:
        if part.role is Role.PREPOSITION:
            return False
        if is_pair and placed.sentence.is_parsed:
            return gap == {"PRON"} and placed.sentence.tags[place] in ("ADJ", "ADV")
    if part.role is Role.PARTICLE and is_pair and placed.sentence.is_parsed:
        return False
    return (earlier < verb_place and gap <= {"PRON"}) or _fills_gap(placed, phrase[0])


def _shares_clause(placed: Placed, phrase: range, verb: int, between: range) -> bool:
    sentence, parts = placed.sentence, placed.shape.parts
    if any(
        sentence.tags[p] in ("PUNCT", "VERB") and sentence.forms[p] not in QUOTES | {"(", ")"}
        for p in between
    ):
        return False
    start = placed.modifiers(phrase[0]).start
    if (
        parts[phrase[0]].role is Role.CONTENT
        and start
        and sentence.tags[start - 1] == "ADP"
        and start - 1 not in placed.places
    ):
        return False
    # Nearly every clause has an auxiliary, so one that is far from its noun needs the parse.
    is_auxiliary_and_noun = (
        len(parts) == 2
        and parts[phrase[0]].role is Role.CONTENT
        and parts[verb].word in placed.language.auxiliaries
    )
    return not (is_auxiliary_and_noun and sentence.is_parsed and len(between) > 2)
