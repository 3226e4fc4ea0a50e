"""Finds, for all shapes at once, the places where two of a shape's words are near each other."""

from collections.abc import Sequence
from itertools import product
from typing import NamedTuple

import numpy as np

from ...languages.profile import Profile, profile
from ...languages.spelling import is_punctuation
from ...support.arrays import Array, distinct, offsets_of, owners_of, ranges_of, tally
from ...support.hashing import KeyIndex, mix
from ...tokens.columns import PerType, numbering
from ...tokens.words import Words
from .sentences import reading_of_lemma, readings_of_form
from .shapes import Freedom, Role, Shape

MAX_REACH = 25  # words between a shape's pivot and any other member
MAX_SIMPLE_GAP = 4
PHRASE_BREAKS = frozenset({"VERB", "ADP", "CCONJ", "SCONJ", "PUNCT"})
_MAX_READINGS = 4
_MAX_FURTHER_PARTS = 3

_ends_clause = PerType.flag(lambda word: word[:1] in ".;:!?" and is_punctuation(word))
_may_be_verb = PerType.flag({"VERB", "AUX"}.__contains__)
_breaks_phrase = PerType.flag(PHRASE_BREAKS.__contains__)


class Leads(NamedTuple):
    """Places worth a closer look, in text order. No match goes beyond the slots from `starts` to `ends`."""

    shapes: Array
    slots: Array  # of the shape's pivot
    starts: Array
    ends: Array


def telling_parts(shape: Shape, language: Profile) -> list[int]:
    """The numbers of two parts: its pivot, which is the rarest as far as one can tell, and its verb or the next."""

    def commonness(number: int) -> tuple[bool, bool, int]:
        part = shape.parts[number]
        is_light = part.word in language.light_verbs or part.word in language.function_words
        return part.role is not Role.CONTENT, is_light, -len(part.word)

    others = sorted((number for number in range(len(shape.parts)) if number != shape.verb), key=commonness)
    pair = [*others[:1], shape.verb] if shape.verb is not None else others[:2]
    return (pair * 2)[:2]


class Anchors:
    def __init__(self, shapes: Sequence[Shape], lang: str | None) -> None:
        language, numbers = profile(lang), numbering()
        self.pivots: list[int] = []
        pairs, owners, steps = [], [], []
        # Each of a shape's further parts has up to two readings. -1 is no part.
        self._further = np.full((len(shapes), _MAX_FURTHER_PARTS, 2), -1)
        for owner, shape in enumerate(shapes):
            pivot, second = telling_parts(shape, language)
            self.pivots.append(pivot)
            is_free = (
                shape.freedom >= Freedom.GAP
                or shape.is_verb
                or not language.has_fixed_order
                or any(part.has_slot for part in shape.parts)
            )
            steps.append(0 if is_free else second - pivot)
            further = (part for number, part in enumerate(shape.parts) if number not in (pivot, second))
            for row, part in zip(self._further[owner], further):
                row[:] = [numbers[each] for each in sorted(part.readings)]
            for one, other in product(shape.parts[pivot].readings, shape.parts[second].readings):
                pairs.append((numbers[one], numbers[other]))
                owners.append(owner)
        firsts, seconds = np.array(pairs).T
        keys = mix(firsts, seconds)
        self._owners, self._pairs = np.array(owners)[keys.argsort(kind="stable")], KeyIndex(distinct(keys))
        self._bounds = offsets_of(tally(keys)[1])
        self._is_pivot = np.bincount(firsts, minlength=len(numbers)) > 0
        # For these, the words between the two say at once whether they can belong together.
        self._is_pair = np.array(
            [
                len(each.parts) == 2 and not language.has_verb_last and not each.parts[1].has_slot
                for each in shapes
            ]
        )
        # From the pivot to the second word, which is so far in the entry. 0 where it may be anywhere.
        self._steps = np.array(steps)
        self._lang, self._numbers = lang, dict(numbers)
        self._of_forms, self._of_lemmas = PerType(self._form_numbers), PerType(self._lemma_numbers)

    def __reduce__(self) -> tuple[object, ...]:
        return _without_caches, (
            {name: value for name, value in vars(self).items() if not isinstance(value, PerType)},
        )

    def _form_numbers(self, forms: list[str]) -> Array:
        found = np.full((len(forms), _MAX_READINGS), -1, np.int32)
        for row, form in enumerate(forms):
            if known := self._numbers.keys() & readings_of_form(form, self._lang):
                own = sorted(map(self._numbers.__getitem__, known))[:_MAX_READINGS]
                found[row, : len(own)] = own
        return found

    def _lemma_numbers(self, lemmas: list[str]) -> Array:
        return np.array(
            [self._numbers.get(reading_of_lemma(each, self._lang), -1) for each in lemmas], np.int32
        )

    def leads(self, words: Words, is_lenient: bool = False) -> Leads:
        """Unless `is_lenient`, pairs are left out that neither the words between them nor a parse could join."""
        orth = words.column("orth")
        by_form, by_lemma = self._of_forms.of(orth.vocabulary), self._of_lemmas(words.column("lemma"))
        some = np.flatnonzero(((by_form[:, 0].take(orth.ids) >= 0) | (by_lemma >= 0)) & words.is_word)
        numbers = np.column_stack([by_form.take(orth.ids.take(some), axis=0), by_lemma.take(some)])
        numbers[(numbers[:, :-1] == numbers[:, -1:]).any(axis=1), -1] = -1
        rows, columns = (numbers >= 0).nonzero()
        slots, numbers = some.take(rows), numbers[rows, columns]

        pivots = np.flatnonzero(self._is_pivot.take(numbers))
        stops = np.flatnonzero(_ends_clause(orth) | ~words.is_word)
        after = stops.searchsorted(slots[pivots]).clip(min=1)
        starts, ends = stops[after - 1] + 1, stops[after]
        low = slots.searchsorted(np.maximum(starts, slots[pivots] - MAX_REACH))
        sizes = np.maximum(slots.searchsorted(np.minimum(ends, slots[pivots] + MAX_REACH + 1)) - low, 0)
        owners, others = owners_of(sizes), ranges_of(low, sizes)
        hits, pairs = self._pairs.find(mix(numbers[pivots][owners], numbers[others]))
        sizes = self._bounds[pairs + 1] - self._bounds[pairs]
        shapes, hits = self._owners[ranges_of(self._bounds[pairs], sizes)], hits.repeat(sizes)
        owners, here, there = owners[hits], slots[pivots[owners[hits]]], slots[others[hits]]
        if len(shapes) and not is_lenient:
            is_kept = _is_verb_or_in_place(words, here, there, self._steps[shapes])
            is_kept &= ~self._is_pair[shapes] | _could_be_joined(words, here, there)
            shapes, owners, here = shapes[is_kept], owners[is_kept], here[is_kept]
        once = np.unique(here * len(self.pivots) + shapes, return_index=True)[1]
        leads = Leads(shapes[once], here[once], starts[owners[once]], ends[owners[once]])
        if not len(once):
            return leads
        is_whole = self._has_further_parts(
            leads, np.sort(numbers.astype(int) * len(words) + slots), len(words)
        )
        return Leads(*(each[is_whole] for each in leads))

    def _has_further_parts(self, leads: Leads, places: Array, size: int) -> Array:
        """`places` has number * size + slot for each reading of each word, in order."""
        wanted = self._further[leads.shapes]
        low, high = (
            places.searchsorted(wanted * size + each[:, None, None]) for each in (leads.starts, leads.ends)
        )
        return np.asarray(((low < high) | (wanted < 0)).any(axis=2).all(axis=1))


def _without_caches(state: dict[str, object]) -> Anchors:
    anchors = Anchors.__new__(Anchors)
    vars(anchors).update(state)
    anchors._of_forms, anchors._of_lemmas = PerType(anchors._form_numbers), PerType(anchors._lemma_numbers)
    return anchors


def _is_verb_or_in_place(words: Words, here: Array, there: Array, steps: Array) -> Array:
    """Unless the second word is a verb, only the entry's own words and a few modifiers stand between the two."""
    tags, distances = words.column("pos"), there - here
    breaks = offsets_of(_breaks_phrase(tags))
    has_room = breaks[np.maximum(here, there)] - breaks[np.minimum(here, there) + 1] < np.abs(steps)
    is_in_place = (steps * distances > 0) & (np.abs(distances) <= np.abs(steps) + MAX_SIMPLE_GAP) & has_room
    return np.asarray((steps == 0) | is_in_place | _may_be_verb(tags.at(there)))


def _could_be_joined(words: Words, here: Array, there: Array) -> Array:
    firsts, lasts = np.minimum(here, there), np.maximum(here, there)
    is_near = lasts - firsts <= MAX_SIMPLE_GAP + 1
    heads = words.table.heads
    if heads is None:
        breaks = offsets_of(_breaks_phrase(words.column("pos")))
        return np.asarray(is_near & (breaks[lasts] <= breaks[firsts + 1]))
    ancestors = [words.tokens[np.stack([here, there])]]
    for _ in range(3):
        ancestors.append(ancestors[-1] + heads[ancestors[-1]])
    # One is below the other, or both hang on the same word or next to it.
    steps = [(0, 1), (0, 2), (0, 3), (1, 1)]
    meet = [ancestors[up][side] == ancestors[down][1 - side] for up, down in steps for side in (0, 1)]
    return np.asarray(is_near | np.any(meet, axis=0))
