"""The dictionary form of an English expression that no lexicon has."""

from collections.abc import Sequence

from spacy.tokens import Doc, Token

from ..expression import Mark
from ..languages.profile import profile

_MODIFIER_TAGS = ("NOUN", "PROPN", "ADJ", "VERB", "NUM")


def with_headword(mark: Mark, doc: Doc) -> Mark:
    return mark if mark.entry else mark._replace(entry=_headword([doc[i] for i in mark.tokens]))


def _headword(tokens: Sequence[Token]) -> str:
    """*take advantage of*, *cooling fan*, *New York*: only the verb or the last noun loses its ending."""
    words = [token for token in tokens if not token.is_space]
    verbs = [each for each in words if each.pos_ in ("VERB", "AUX") and each.dep_ not in ("amod", "compound")]
    # The head comes first, even where a passive has moved it.
    verb = next((each for each in verbs if each.head == each or each.head not in words), None)
    if verb is not None and words[0].pos_ in ("NOUN", "DET") and "Part" in verb.morph.get("VerbForm", None):
        words = [verb, *(each for each in words if each != verb)]
    if verb is None and any(each.pos_ == "PROPN" and each.is_title for each in words):
        spelled = [each.text for each in words]
    else:
        spelled = [_spelled(each, each == (verb or _last_noun(words))) for each in words]
    spaces = [one.whitespace_ if other.i == one.i + 1 else " " for one, other in zip(words, words[1:])]
    return "".join(word + space for word, space in zip(spelled, [*spaces, ""]))


def _last_noun(words: Sequence[Token]) -> Token | None:
    """Of a compound. In *on tenterhooks*, the plural belongs."""
    is_compound = words[0].pos_ in _MODIFIER_TAGS and words[-1].pos_ in ("NOUN", "PROPN")
    language, last = profile("en"), words[-1].lower_
    return words[-1] if is_compound and last not in language.plural_only | language.often_plural else None


def _spelled(token: Token, is_head: bool) -> str:
    language = profile("en")
    if token.lower_ in language.reflexives:
        return "oneself"
    if token.text == "I" or (token.pos_ == "PROPN" and not token.is_lower and not is_head):
        return token.text
    return token.lemma_.lower() if is_head else token.lower_
