"""The dictionary form of an English expression that no lexicon has."""

from collections.abc import Sequence
from itertools import takewhile

from spacy.tokens import Doc, Token

from ..expression import Mark
from ..languages.profile import profile

_MODIFIER_TAGS = ("NOUN", "PROPN", "ADJ", "VERB", "NUM")


def with_headword(mark: Mark, doc: Doc) -> Mark:
    return mark if mark.entry else mark._replace(entry=_headword([doc[i] for i in mark.tokens]))


def _headword(tokens: Sequence[Token]) -> str:
    """*take advantage of*, *cooling fan*, *New York*: only the head loses its ending."""
    words = _verb_first([token for token in tokens if not token.is_space])
    heads = _heads(words)
    if not heads and any(each.pos_ == "PROPN" and each.is_title for each in words):
        spelled = [each.text for each in words]
    else:
        spelled = [_spelled(each, each in heads, _is_verb(words[0])) for each in words]
    spaces = [one.whitespace_ if other.i == one.i + 1 else " " for one, other in zip(words, words[1:])]
    return "".join(word + space for word, space in zip(spelled, [*spaces, ""]))


def _is_verb(token: Token) -> bool:
    """Not as in *cooling fan*, *according to* and *going to win*."""
    is_future = token.lower_ == "going" and any(each.dep_ == "xcomp" for each in token.rights)
    return token.pos_ in ("VERB", "AUX") and token.dep_ not in ("amod", "compound", "prep") and not is_future


def _verb_first(words: list[Token]) -> list[Token]:
    """As in *decisions were made*."""
    verb = next((each for each in words if each.tag_ == "VBN" and _is_verb(each)), None)
    if verb is None or words[0].pos_ not in ("NOUN", "DET") or _is_hyphenated(words):
        return words
    return [verb, *(each for each in words if each != verb)]


def _is_hyphenated(words: Sequence[Token]) -> bool:
    return len(words) > 1 and words[0].doc[words[0].i + 1].text == "-"


def _heads(words: Sequence[Token]) -> list[Token]:
    first, last, language = words[0], words[-1], profile("en")
    if _is_hyphenated(words):
        heads = [last] if last.pos_ == "NOUN" or _is_verb(last) else []
    elif _is_verb(first):
        heads = [first, last] if first.lemma_ in language.light_verbs and len(words) == 2 else [first]
    elif first.pos_ in _MODIFIER_TAGS:
        # In *boards of directors* it is the first noun, and in *on tenterhooks* the plural belongs.
        before_preposition = [*takewhile(lambda each: each.pos_ != "ADP", words)][-1]
        heads = [before_preposition] if before_preposition.pos_ == "NOUN" else []
    else:
        heads = []
    plurals = language.plural_only | language.often_plural
    return [each for each in heads if _is_verb(each) or (each.pos_ == "NOUN" and each.lower_ not in plurals)]


def _spelled(token: Token, is_head: bool, follows_verb: bool) -> str:
    language = profile("en")
    if token.lower_ in language.reflexives:
        return "oneself"
    if follows_verb and token.tag_ == "PRP$":
        return "one's"
    if token.text == "I" or (token.pos_ == "PROPN" and not token.is_lower):
        return token.text
    return token.lemma_.lower() if is_head else token.lower_
