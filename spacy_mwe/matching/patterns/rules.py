"""Filters on matches, whether of a pattern or of an entry."""

from dataclasses import dataclass
from functools import reduce

import numpy as np

from ...languages.spelling import fold, is_punctuation
from ...support.arrays import Array
from ...support.errors import MweError
from ...tokens.columns import PerType
from ...tokens.words import Words
from ..matches import Matches
from . import tree
from .automaton import Limits
from .tree import MAX_LENGTH, AllOf, AnyOf, Condition, Not, Test


@dataclass(frozen=True)
class Rules:
    """Filters on matches. They apply first, so "longest" is the longest match that passes them."""

    min_length: int = 1
    max_length: int | None = None  # without one, a match that is too long to hold is an error
    punctuation: bool = True  # whether a member may be punctuation
    edge_stop_words: frozenset[str] = frozenset()  # nouns among them are allowed
    without_words: frozenset[str] = frozenset()
    without_tags: frozenset[str] = frozenset()
    without_numbering: str | None = None  # the language whose numbering and measurements are passed over
    has_whole_words: bool = False  # whether *TCP/IP* and the like count as nouns

    def __post_init__(self) -> None:
        most = MAX_LENGTH if self.max_length is None else self.max_length
        if not 1 <= self.min_length <= most <= MAX_LENGTH:
            raise MweError(
                f"Lengths from {self.min_length} to {most} make no sense. "
                f"Give `min_length` and `max_length` in order, between 1 and {MAX_LENGTH}."
            )

    def limits(self, keep_hyphens: bool) -> Limits:
        banned: list[Condition] = []
        edges: list[Condition] = []
        if not self.punctuation:
            banned.append(
                Test("orth", lambda word: is_punctuation(word) and not (keep_hyphens and word == "-"))
            )
            edges += [Test("orth", is_punctuation)] if keep_hyphens else []
        if self.without_words:
            banned += [
                Test(column, lambda word: fold(word) in self.without_words) for column in ("orth", "lemma")
            ]
        if self.without_tags:
            banned += [Test(column, self.without_tags.__contains__) for column in ("pos", "tag")]
        if self.edge_stop_words:
            is_stop_word = Test("orth", lambda word: fold(word) in self.edge_stop_words)
            edges.append(AllOf((is_stop_word, Not(tree.one_of("pos", ["NOUN", "PROPN"])))))
        return Limits(self.min_length, self.max_length, AnyOf(tuple(banned)), AnyOf(tuple(edges)))

    def allows(self, matches: Matches, words: Words) -> Array:
        """For each match, whether it passes. Patterns have these limits built into their automaton instead."""
        limits = self.limits(words.keep_hyphens)
        is_banned, is_bad_edge = _holds(limits.never, words), _holds(limits.not_at_edges, words)
        allowed = np.zeros(matches.total, bool)
        for rows, slots in matches.by_size():
            if self.min_length <= len(slots) <= (self.max_length or len(slots)):
                allowed[rows] = ~(
                    is_banned[slots].any(axis=0) | is_bad_edge[slots[0]] | is_bad_edge[slots[-1]]
                )
        return allowed


def _holds(condition: Condition, words: Words) -> Array:
    if isinstance(condition, Test):
        return PerType.flag(condition.accepts)(words.column(condition.column))
    if isinstance(condition, Not):
        return ~_holds(condition.part, words)
    needs_all = isinstance(condition, AllOf)
    parts = (_holds(part, words) for part in condition.parts)
    return reduce(np.logical_and if needs_all else np.logical_or, parts, np.full(len(words), needs_all))
