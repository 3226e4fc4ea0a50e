"""Decides whether words that stand apart, or in another order, are still one expression.

Every refusal has its reason, in the words that `explain` prints.
"""

from itertools import islice
from typing import NamedTuple

from ...languages.profile import Profile
from .anchors import MAX_SIMPLE_GAP, PHRASE_BREAKS
from .phrases import objection_to_phrases
from .placed import Placed
from .placing import placings
from .sentences import Sentence
from .shapes import Freedom, Shape
from .word_checks import objection_to_words

_MAX_PLACINGS = 30


class Verdict(NamedTuple):
    members: list[int]  # in order
    objection: str | None


def judge(shape: Shape, pivot: int, at: int, sentence: Sentence, language: Profile) -> Verdict | None:
    """The closest match with part number `pivot` at `at`, or else the closest miss. None if a word is missing."""
    ways = list(islice(placings(shape, pivot, at, sentence, language), _MAX_PLACINGS))
    ways.sort(key=lambda places: (max(places) - min(places), places != sorted(places)))
    first = None
    for places in ways:
        placed = Placed(shape, places, sentence, language)
        if (objection := _objection(placed)) is None:
            return Verdict(placed.members(), None)
        first = first or Verdict(sorted(set(places)), objection)
    return first


def _objection(placed: Placed) -> str | None:
    freedom, first, last = placed.shape.freedom, min(placed.places), max(placed.places)
    if freedom is Freedom.GAP and not placed.is_in_order:
        return "its words are in another order, which the flexibility 'gap' does not allow"
    is_near = last - first + 1 - len(set(placed.places)) <= MAX_SIMPLE_GAP
    if freedom >= Freedom.GAP and is_near and PHRASE_BREAKS.isdisjoint(placed.tags_between(first, last)):
        return None
    return objection_to_phrases(placed) or objection_to_words(placed)
