"""Mends a slip that cuts terms short: the last noun of a compound is tagged as a verb, as in *a relief valve with*."""

from __future__ import annotations

from functools import lru_cache
from typing import TYPE_CHECKING

import numpy as np

from ..columns import Column, PerType
from ..table import TokenTable

if TYPE_CHECKING:
    from spacy.language import Language

_is_noun = PerType.flag("NOUN".__eq__)
_is_bare_verb = PerType.flag({"VB", "VBP"}.__contains__)
_AS_NOUN = {"pos": "NOUN", "tag": "NN", "morph": "Number=Sing"}


@lru_cache(maxsize=4)
def _only_nouns(nlp: Language) -> frozenset[str]:
    """The words that the pipeline's own dictionary has as nouns and not as verbs, if it has one."""
    lookups = getattr(nlp.get_pipe("lemmatizer"), "lookups", None) if nlp.has_pipe("lemmatizer") else None
    lemmas = lookups.get_table("lemma_index", {}) if lookups else {}
    return frozenset(lemmas.get("noun", ())).difference(lemmas.get("verb", ()))


def mend_compound_heads(table: TokenTable, nlp: Language) -> None:
    suspects = np.flatnonzero(_is_bare_verb(table.column("tag"))[1:] & _is_noun(table.column("pos"))[:-1]) + 1
    suspects = np.setdiff1d(suspects, table.sentence_starts)
    # The dictionary has base forms, so "are" is there only as a unit of area.
    words = zip(table.columns["orth"].at(suspects).tolist(), table.column("lemma").at(suspects).tolist())
    tokens = suspects[np.array([word == lemma and word in _only_nouns(nlp) for word, lemma in words], bool)]
    for name in _AS_NOUN.keys() & table.columns.keys() if len(tokens) else ():
        table.columns[name] = table.columns[name].replaced(
            tokens, Column.from_strings([_AS_NOUN[name]] * len(tokens))
        )
