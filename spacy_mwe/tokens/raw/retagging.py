"""Mends the slips of an English tagger that cut a term short, or run it into the next word."""

from __future__ import annotations

from functools import lru_cache
from typing import TYPE_CHECKING

import numpy as np

from ...support.arrays import Array, offsets_of
from ..columns import Column, PerType
from ..table import TokenTable

if TYPE_CHECKING:
    from spacy.language import Language

_AS_NOUN = {"pos": "NOUN", "tag": "NN", "morph": "Number=Sing"}
_AS_PLURAL = {"pos": "NOUN", "tag": "NNS", "morph": "Number=Plur"}
_AS_VERB = {"pos": "VERB", "tag": "VBZ", "morph": "Number=Sing|Person=3|Tense=Pres|VerbForm=Fin"}

_is_noun = PerType.flag("NOUN".__eq__)
_is_verb = PerType.flag({"VERB", "AUX"}.__contains__)
_is_bare_verb = PerType.flag({"VB", "VBP"}.__contains__)
_is_third_person = PerType.flag("VBZ".__eq__)
_is_plural = PerType.flag("NNS".__eq__)
_is_plural_auxiliary = PerType.flag({"are", "were", "may", "must", "should", "can"}.__contains__)
_is_one = PerType.flag("I".__eq__)
_is_auxiliary = PerType.flag({"be", "have", "do"}.__contains__)
_opens_clause = PerType.flag(lambda word: word.lower() in ("if", "when", "whenever", "unless"))
_ends_clause = PerType.flag({",", "."}.__contains__)


@lru_cache(maxsize=8)
def _listed(nlp: Language, word_class: str) -> frozenset[str]:
    """The words of this class in the pipeline's own dictionary, if it has one."""
    lookups = getattr(nlp.get_pipe("lemmatizer"), "lookups", None) if nlp.has_pipe("lemmatizer") else None
    lemmas = lookups.get_table("lemma_index", {}) if lookups else {}
    return frozenset(lemmas.get(word_class, ()))


def mend_tags(table: TokenTable, nlp: Language) -> None:
    _retag(table, np.concatenate([_nouns_after_nouns(table, nlp), _nouns_after_one(table)]), _AS_NOUN)
    _retag(table, _plurals_before_verbs(table), _AS_PLURAL)
    _retag(table, _verbs_of_clauses(table, nlp), _AS_VERB)


def _nouns_after_nouns(table: TokenTable, nlp: Language) -> Array:
    """As in *a relief valve with*."""
    suspects = np.flatnonzero(_is_bare_verb(table.column("tag"))[1:] & _is_noun(table.column("pos"))[:-1]) + 1
    suspects = np.setdiff1d(suspects, table.sentence_starts)
    # The dictionary has base forms, so "are" is there only as a unit of area.
    words = zip(table.columns["orth"].at(suspects).tolist(), table.column("lemma").at(suspects).tolist())
    is_only_noun = [
        word == lemma and word in _listed(nlp, "noun") and word not in _listed(nlp, "verb")
        for word, lemma in words
    ]
    return suspects.compress(is_only_noun)


def _nouns_after_one(table: TokenTable) -> Array:
    """No *I* is the subject of a verb in -s, so *type I diabetes* has no verb."""
    after_one = _is_one(table.columns["orth"])[1:-1] & _is_noun(table.column("pos"))[:-2]
    suspects = np.flatnonzero(after_one & _is_third_person(table.column("tag"))[2:]) + 2
    suspects = suspects[table.sentence_of(suspects - 2) == table.sentence_of(suspects)]
    return np.asarray(suspects[~_is_auxiliary(table.column("lemma").at(suspects))])


def _plurals_before_verbs(table: TokenTable) -> Array:
    """As in *the eye drops may sting*."""
    after_noun = _is_noun(table.column("pos"))[:-2] & _is_third_person(table.column("tag"))[1:-1]
    suspects = np.flatnonzero(after_noun & _is_plural_auxiliary(table.columns["orth"])[2:]) + 1
    suspects = suspects[table.sentence_of(suspects - 1) == table.sentence_of(suspects + 1)]
    return np.asarray(suspects[~_is_auxiliary(table.column("lemma").at(suspects))])


def _verbs_of_clauses(table: TokenTable, nlp: Language) -> Array:
    """A clause has a verb, which in *if the pressure switch trips,* can only be its last word."""
    orth = table.columns["orth"]
    ends = np.union1d(np.flatnonzero(_ends_clause(orth)), table.sentence_starts[1:])
    starts = np.flatnonzero(_opens_clause(orth))
    lasts = ends[ends.searchsorted(starts, "right")] - 1
    verbs = offsets_of(_is_verb(table.column("pos")))
    follows_noun = _is_noun(table.column("pos").at(lasts - 1)) & _is_plural(table.column("tag").at(lasts))
    suspects = lasts[follows_noun & (verbs[lasts] == verbs[starts])]
    lemmas = table.column("lemma").at(suspects).tolist()
    return np.compress([lemma in _listed(nlp, "verb") for lemma in lemmas], suspects)


def _retag(table: TokenTable, tokens: Array, values: dict[str, str]) -> None:
    for name in values.keys() & table.columns.keys() if len(tokens) else ():
        table.columns[name] = table.columns[name].replaced(
            tokens, Column.from_strings([values[name]] * len(tokens))
        )
