"""Adds lemmas to entries whose citation form has inflected words, as "énergie éolienne" has."""

from itertools import pairwise

from ...languages.profile import profile
from ...languages.spelling import comparable
from ...tokens.raw.annotator import Annotator
from ...tokens.raw.text import Text
from ...tokens.words import Attr, Words
from ..entries import Entry
from ..grammar.sentences import readings_of_form
from ..grammar.shapes import ANY_REFLEXIVE


def with_lemmas(entries: list[Entry], annotator: Annotator, lang: str | None) -> list[Entry]:
    """Each bare entry also matches as the lemmas that the pipeline gives it."""
    if profile(lang).entries_are_lemmas:
        return entries
    bare = [
        row
        for row, entry in enumerate(entries)
        if not entry.key and not entry.forms and not _has_pronoun(entry, lang)
    ]
    if not bare or not annotator.can_lemmatize():
        return entries
    table = annotator.tag([Text(entries[row].term, "") for row in bare])
    table.sentence_starts = table.doc_starts
    words, extended = Words(table), list(entries)
    lemmas = words.keys(Attr("lemma")).tolist()
    for row, (before, end) in zip(bare, pairwise(words.boundaries.tolist())):
        spelling = " ".join(lemmas[before + 1 : end])
        if comparable(spelling) != comparable(entries[row].term):
            extended[row] = entries[row]._replace(forms=(spelling,))
    return extended


def _has_pronoun(entry: Entry, lang: str | None) -> bool:
    """All pronouns may have one lemma, which would let *lo* stand for *se*."""
    return any(
        ANY_REFLEXIVE in readings_of_form(word, lang) for word in entry.term.replace("'", "' ").split()
    )
