"""Whether a pipeline has the shape of spaCy's own small and medium ones, whose parts each look at one token."""

from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from ...support.arrays import Array

if TYPE_CHECKING:
    from spacy.language import Language
    from spacy.tokens import Doc

_CLASSIFIERS = ("tagger", "morphologizer", "trainable_lemmatizer")
_OF_A_WORD = {
    "ORTH",
    "TEXT",
    "LOWER",
    "PREFIX",
    "SUFFIX",
    "SHAPE",
    "IS_SPACE",
    "IS_PUNCT",
    "IS_ALPHA",
    "LIKE_NUM",
}
_OF_A_TOKEN = {*_OF_A_WORD, "NORM", "TAG", "POS", "MORPH", "LEMMA", "DEP"}


class Shape(NamedTuple):
    embed: Any  # Thinc's layers
    encode: Any
    classifiers: list[Any]  # each from the tokens' vectors to their scores
    writers: list[Any]  # all components after the encoder
    rule_words: Any  # a Matcher for the words of the rules that span several

    def are_in_rules(self, doc: Doc) -> Array:
        flags = np.zeros(len(doc), bool)
        flags[[start for _, start, _ in self.rule_words(doc)] if len(self.rule_words) else []] = True
        return flags


def shape_of(nlp: Language, components: Mapping[str, str]) -> Shape | None:
    from spacy.matcher import Matcher

    if next(iter(components.values()), None) != "tok2vec":
        return None
    encoder, *others = components
    settings = nlp.get_pipe_config(encoder)["model"]
    embedding = settings.get("embed", {})
    is_by_word = {*embedding.get("attrs", ())} <= {*_OF_A_WORD, "NORM", "SPACY"}
    if _architecture(settings) != "Tok2Vec" or _architecture(embedding) != "MultiHashEmbed" or not is_by_word:
        return None
    classifiers, rule_words = [], Matcher(nlp.vocab)
    for name in others:
        component: Any = nlp.get_pipe(name)
        if components[name] in _CLASSIFIERS and _only_listens(nlp.get_pipe_config(name)):
            classifiers.append(component.model.get_ref("softmax"))
        elif components[name] == "attribute_ruler" and (words := _rule_words(component.patterns)) is not None:
            rule_words.add(name, [[word] for word in words]) if words else None
        elif components[name] != "lemmatizer" or not type(component).__module__.startswith("spacy."):
            return None
    model = nlp.get_pipe(encoder).model  # type: ignore[attr-defined]
    return Shape(
        model.get_ref("embed"),
        model.get_ref("encode"),
        classifiers,
        list(map(nlp.get_pipe, others)),
        rule_words,
    )


def _architecture(settings: Mapping[str, Any]) -> str:
    """spaCy's own, without its version."""
    return str(settings.get("@architectures", "")).removeprefix("spacy.").partition(".")[0]


def _only_listens(settings: Mapping[str, Any]) -> bool:
    model = settings["model"]
    is_softmax = _architecture(model) == "Tagger" and settings.get("top_k", 1) == 1
    return is_softmax and _architecture(model["tok2vec"]) == "Tok2VecListener"


def _rule_words(rules: list[dict[str, Any]]) -> list[dict[str, Any]] | None:
    """The tests on each word of the rules that span several. None if some rule may reach any word."""
    words = []
    for pattern in (pattern for rule in rules for pattern in rule["patterns"]):
        tests = [{name.upper(): value for name, value in token.items()} for token in pattern]
        if any(not token.keys() <= _OF_A_TOKEN for token in tests):
            return None
        needs_parse = any(isinstance(token.get("DEP"), str) and token["DEP"] for token in tests)
        if len(tests) > 1 and not needs_parse:
            words += [{name: value for name, value in token.items() if name in _OF_A_WORD} for token in tests]
    return words if all(words) else None
