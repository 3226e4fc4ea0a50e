"""Adds lemmas to entries whose citation form has inflected words, as "énergie éolienne" has."""

from itertools import pairwise

from ...languages.profile import profile
from ...languages.spelling import comparable
from ...tokens.raw.annotator import Annotator
from ...tokens.raw.text import Text
from ...tokens.words import Attr, Words
from ..entries import Entry


def with_lemmas(entries: list[Entry], annotator: Annotator, lang: str | None) -> list[Entry]:
    """Each bare entry also matches as the lemmas that the pipeline gives it."""
    bare = [row for row, entry in enumerate(entries) if not entry.key and not entry.forms]
    if profile(lang).entries_are_lemmas or not bare or not annotator.can_lemmatize():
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
