"""`mwe_merger`: contiguous expressions as single tokens."""

from collections.abc import Sequence
from typing import Any

from spacy.tokens import Doc, Span, Token

from ..expression import Expression, expressions, realign
from ..matching.word_sets import without_overlap
from .base import Component

_NOMINAL = ("NOUN", "PROPN")
# For expressions that are not tagged in the lexicon, what their category says.
_CATEGORIES = {
    "NOUN": "noun, n",
    "ADV": "adverb, adv",
    "ADJ": "adjective, adj",
    "VERB": "verb",
    "X": "english, foreign, other foreign",
}
_UPOS_OF_CATEGORY = {name: upos for upos, names in _CATEGORIES.items() for name in names.split(", ")}


class MweMerger(Component):
    def _process(self, docs: Sequence[Doc]) -> None:
        for doc in docs:
            chosen = _mergeable(expressions(doc, self._settings["spans_key"]))
            if self._settings["merge"]:
                _merge(doc, chosen)
            else:
                for expression in chosen:
                    _retag(expression)


def _mergeable(found: list[Expression]) -> list[Expression]:
    """The contiguous ones within a sentence: longest first, then leftmost."""
    whole = [
        e for e in found if e.tokens and not e.is_gappy and not any(t.is_sent_start for t in e.tokens[1:])
    ]
    whole.sort(key=lambda each: (-len(each.tokens), each.span.start))
    spans = [range(each.span.start, each.span.end) for each in whole]
    return [whole[number] for number in without_overlap(spans, range(len(whole)))]


def _upos(expression: Expression) -> str | None:
    return expression.upos or _UPOS_OF_CATEGORY.get(expression.label.lower())


def _head(expression: Expression) -> Token:
    """The word whose tags the whole takes by default. Without a parse: a leading verb, else the last noun."""
    tokens = expression.tokens
    if tokens[0].dep:
        return expression.span.root
    nouns = [token for token in tokens if token.pos_ in _NOMINAL]
    return nouns[-1] if nouns and tokens[0].pos_ not in ("VERB", "ADP") else tokens[0]


def _tags(token: Token, upos: str | None) -> dict[Any, Any]:
    """A fine tag and features that belong to another part of speech would be wrong, so they go."""
    if upos is None or upos == token.pos_ or (upos in _NOMINAL and token.pos_ in _NOMINAL):
        return (
            {"POS": upos or token.pos, "TAG": token.tag, "MORPH": str(token.morph)}
            if token.pos or upos
            else {}
        )
    return {"POS": upos, "TAG": 0, "MORPH": ""}


def _merge(doc: Doc, chosen: list[Expression]) -> None:
    if not chosen:
        return
    entities = [
        (entity.start_char, entity.end_char, entity.label, entity.kb_id, entity.id) for entity in doc.ents
    ]
    with doc.retokenize() as retokenizer:
        for expression in chosen:
            retokenizer.merge(
                expression.span, {"LEMMA": expression.lemma, **_tags(_head(expression), _upos(expression))}
            )
    realign(doc)
    if entities:
        _restore_entities(doc, entities)


def _restore_entities(doc: Doc, entities: list[tuple[int, int, int, int, int]]) -> None:
    """An entity that a merged token cuts into, or swallows, is dropped rather than stretched."""
    kept: list[Span] = []
    for start, end, label, kb_id, span_id in entities:
        if (span := doc.char_span(start, end, label, kb_id, span_id=span_id)) is not None:
            kept.append(span)
    doc.set_ents(kept)


def _retag(expression: Expression) -> None:
    """Every word gets the part of speech of the whole, and the entry's word as its lemma."""
    words = [token for token in expression.tokens if token.text != "-"]
    upos, lemmas = _upos(expression), expression.lemma.split()
    for i, token in enumerate(words):
        if upos and upos != token.pos_:
            token.pos_, token.tag = upos, 0
            token.set_morph(None)  # type: ignore[attr-defined]
        if len(lemmas) == len(words):
            token.lemma_ = lemmas[i]
