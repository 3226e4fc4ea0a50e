"""Whether a pronoun is the reflexive of a verb."""

from .placed import Placed
from .placing import VERB_TAGS
from .sentences import attached_pronouns

_CLITIC_GROUP_TAGS = frozenset({"PRON", "AUX", "ADV", "DET"})  # "le" and "la" are often tagged as articles


def stands_with_verb(placed: Placed, place: int, verb: int) -> bool:
    """Whether a pronoun is where that verb's own would be."""
    sentence, language = placed.sentence, placed.language
    if sentence.forms[place] not in language.reflexives and attached_pronouns(
        sentence.forms[place], language
    ):
        return place == verb
    is_close = placed.tags_between(place, verb) <= _CLITIC_GROUP_TAGS
    if place < verb or not language.has_clitics:
        return is_close and place - verb <= 2
    # They follow only a command, or in Spanish a verb with no person.
    is_command = verb == 0 or sentence.tags[verb - 1] == "PUNCT"
    takes_them_after = language.has_enclitics and "VerbForm=Fin" not in sentence.features[verb]
    return place == verb + 1 and (is_command or takes_them_after) and placed.tag_after(place) not in VERB_TAGS


def agrees_with_subject(placed: Placed, place: int, verb: int) -> bool:
    """*Me* does in *me doy cuenta*, and not in *me da cuenta*."""
    sentence, language = placed.sentence, placed.language
    pronoun = (attached_pronouns(sentence.forms[place], language) or ("", sentence.forms[place]))[1]
    if pronoun not in language.pronoun_persons:
        return True
    subject, person, number = language.pronoun_persons[pronoun].split()
    has_subject = [
        other for other, readings in enumerate(sentence.readings) if subject in readings and other != place
    ]
    if subject == pronoun and place < verb:
        # It may be the subject itself: "nous rendons compte".
        is_after_preposition = place > 0 and sentence.tags[place - 1] == "ADP"
        return is_after_preposition or any(
            0 < place - other <= 2
            or (other < place and "VerbForm=Inf" in sentence.features[verb] and verb - place <= 2)
            for other in has_subject
        )
    finite = [
        p
        for p, features in enumerate(sentence.features)
        if "Person=" in features and sentence.tags[p] in VERB_TAGS
    ]
    if has_subject or not finite or "Mood=Imp" in sentence.features[verb] or verb == 0:
        return True
    earlier = [each for each in finite if each <= verb or language.has_verb_last]
    features = sentence.features[min(earlier or finite, key=lambda each: abs(each - verb))]
    return f"Person={person}" in features and f"Number={number}" in features
