"""What a dependency parse says about a shape's parts. It reads Universal Dependencies, and spaCy's English and German."""

from .placed import Placed
from .placing import NOUN_TAGS, is_participle
from .shapes import Role

_FUNCTION_LINKS = frozenset({"case", "mark", "fixed"})
_PREPOSITION_LINKS = frozenset({"prep", "case", "mark", "aux", "dative", "agent"})
_TO_AUXILIARY = frozenset({"oc", "aux", "cop", "xcomp", "pd"})
_TO_NOUN = frozenset({"relcl", "acl", "rc", "amod", "nk"})
_LOOSE = frozenset({"conj", "parataxis", "advcl", "ccomp", "cj", "cd", "appos", "dep"})
_OBJECTS = frozenset({"obj", "dobj", "oa"})
_MAX_CLITIC_CLIMB = 4  # words, as in "se va a dar cuenta"


def is_linked(placed: Placed, phrase: range) -> bool:
    """Whether the parts `phrase` hang on the verb or on another part, or the verb on them."""
    sentence, places = placed.sentence, placed.places
    if not sentence.is_parsed:
        return False
    own = {places[number] for number in phrase}
    others = set(places) - own
    if placed.verb is None:
        return any(sentence.heads[a] == b or sentence.heads[b] == a for a in own for b in others)
    role, verb = placed.shape.parts[phrase[0]].role, places[placed.verb]
    if role is Role.REFLEXIVE and placed.language.has_clitics:
        can_climb = placed.language.has_enclitics and 0 < verb - places[phrase[0]] <= _MAX_CLITIC_CLIMB
        if not can_climb or sentence.forms[places[phrase[0]]] not in placed.language.reflexives:
            return False
    verbs = _verb_group(placed, verb)
    if role is Role.CONTENT and sentence.heads[verbs[-1]] in own:
        return _is_relative(placed, verbs)
    is_phrase = len(phrase) > 1 and role is not Role.CONTENT
    if (
        is_phrase
        and placed.tags_between(verb, min(own)).isdisjoint({"VERB", "PUNCT"})
        and any(_link(placed, p) == "cop" and sentence.heads[p] in own for p in verbs)
    ):
        return True
    for place in own:
        top = _top(placed, place)
        if sentence.heads[top] in {*verbs, *others} and _link(placed, top) not in _LOOSE:
            if placed.language.has_verb_last or role is Role.REFLEXIVE:
                return True
            fits = _fits_as_noun if role is Role.CONTENT else _fits_as_preposition
            return fits(placed, phrase, top, verb)
    return False


def _link(placed: Placed, place: int) -> str:
    return placed.sentence.deps[place].partition(":")[0]


def _verb_group(placed: Placed, verb: int) -> list[int]:
    """The verb, and the auxiliaries and modal verbs above it."""
    sentence, group = placed.sentence, [verb]
    climbs_verbs = is_participle(sentence, verb) or not placed.language.has_fixed_order
    while _link(placed, group[-1]) in _TO_AUXILIARY and (head := sentence.heads[group[-1]]) not in (
        -1,
        *group,
    ):
        if sentence.tags[head] != "AUX" and not (climbs_verbs and sentence.tags[head] == "VERB"):
            break
        group.append(head)
    return group


def _top(placed: Placed, place: int) -> int:
    """The word that stands for this one in the clause.

    For a preposition that is its noun, for the second of *on and off* the first, and for the noun of
    *a series of mistakes* the quantity.
    """
    sentence, head = placed.sentence, placed.sentence.heads[place]
    if head < 0 or head in placed.places:
        return place
    link = _link(placed, place)
    if link in _FUNCTION_LINKS or (
        link == "conj" and "VERB" not in (sentence.tags[place], sentence.tags[head])
    ):
        return head
    above = sentence.heads[head] if link == "pobj" and sentence.forms[head] == "of" else head
    is_quantity = above >= 0 and (
        sentence.tags[above] == "NUM" or not placed.language.quantities.isdisjoint(sentence.readings[above])
    )
    return above if link in ("pobj", "nmod", "ag") and is_quantity else place


def _is_relative(placed: Placed, verbs: list[int]) -> bool:
    """As in "the mistake that I made", but not "the mistake that made me angry"."""
    link = _link(placed, verbs[-1])
    has_object = any(
        _link(placed, p) in _OBJECTS | {"ccomp"} and p > verbs[0] for p in placed.dependents(*verbs)
    )
    if link == "cop":
        return placed.tags_between(verbs[-1], placed.sentence.heads[verbs[-1]]).isdisjoint({"VERB", "ADP"})
    return link in _TO_NOUN and not has_object


def _fits_as_noun(placed: Placed, phrase: range, top: int, verb: int) -> bool:
    sentence, language = placed.sentence, placed.language
    has_preposition = any(
        _link(placed, p) == "case" and sentence.tags[p] == "ADP" for p in placed.dependents(top)
    )
    if has_preposition and _link(placed, top) not in _OBJECTS:
        # Lists of lemmas leave a verb's preposition out: "avoir but" for "avoir pour but".
        is_next = top > verb and placed.tags_between(verb, placed.modifiers(phrase[0]).start - 1) <= {"ADV"}
        return is_next and not language.has_fixed_order and not placed.shape.parts[phrase[0]].article
    if top > verb or phrase[0] < (placed.shape.verb or 0):
        return True
    if language.has_fixed_order:
        return sentence.tags[top] in NOUN_TAGS and sentence.deps[top] in (
            "nsubjpass",
            "nsubj:pass",
            *_OBJECTS,
        )
    if sentence.deps[top] != "nsubj":
        return True
    # The entry's object is the subject only in a passive, which may be made with a reflexive.
    is_reflexive = verb > 0 and sentence.forms[verb - 1] in language.reflexive_slots
    return is_participle(sentence, verb) or is_reflexive


def _fits_as_preposition(placed: Placed, phrase: range, top: int, verb: int) -> bool:
    """*Rely heavily on* and *what are you looking for* are expressions, but *look the man up the hill* is none."""
    part, place = placed.shape.parts[phrase[0]], placed.places[phrase[0]]
    if len(phrase) > 1:
        return True
    if part.role is Role.PREPOSITION and verb < place < placed.places[phrase[0] - 1]:
        return False
    has_object = top != place or any(_link(placed, p) in ("pobj", "pcomp") for p in placed.dependents(place))
    if not (has_object and _link(placed, place) in _PREPOSITION_LINKS):
        is_stranded = place > verb and placed.tags_between(verb, place).isdisjoint({"PUNCT"})
        return is_stranded or placed.sentence.forms[place] in placed.language.stand_ins
    if (part.has_slot and place > verb) or len(placed.places) > 2:
        return True
    if not placed.language.has_fixed_order:
        return not any(part.word in placed.sentence.readings[p] for p in range(verb + 1, place))
    if place < verb:
        return "PronType=Rel" in placed.sentence.features[place + 1]  # "on which we rely"
    between = placed.tags_between(verb, place)
    return between <= {"ADV", "PART"} or (between == {"PRON"} and part.role is Role.PREPOSITION)
