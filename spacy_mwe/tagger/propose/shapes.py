"""Ways to propose expressions that nobody has listed.

Each source lists groups of words with a key for their shape. Training keeps the shapes that pay.
"""

from collections.abc import Callable
from itertools import islice
from typing import NamedTuple

import numpy as np

from ...support.arrays import Array, ranges_of
from ...support.hashing import extended_by_position, mix, ngram_hashes
from ..groups import MAX_GAP, MAX_WORDS, Groups
from ..hashing import Tables
from ..tokens import Tokens

_GAP_BUCKETS = np.array([0, 1, 2, 3, 4, 4, 5, 5, 5, 6])
_MAX_OUTLINED = 6
_OUTLINED_SIZES = np.arange(2, _MAX_OUTLINED + 1)
_DISTANCES = np.r_[-MAX_GAP - 1 : 0, 1 : MAX_GAP + 2]
_MAX_LINKS = 12  # of one word, that are combined with each other

Shapes = tuple[Groups, Array]


class ShapeSource(NamedTuple):
    name: str
    list_shapes: Callable[[Tokens, Tables], Shapes]
    min_right: int  # how often a shape must have been an expression
    min_precision: float  # and in what share of its occurrences


def gap_buckets(gaps: Array) -> Array:
    return _GAP_BUCKETS.take(gaps, mode="clip")


def tree_shapes(tokens: Tokens, groups: Groups, links: Array) -> Array:
    """The parts of speech in order, and how the words depend on each other."""
    relations = tokens.dep.take(groups.slots) * (2 * links + (links > 0)).astype(np.uint64)
    return groups.ordered(tokens.pos.take(groups.slots) + relations)


def tag_runs(tokens: Tokens, tables: Tables) -> Shapes:
    """Adjacent words, by their word classes."""
    runs = ngram_hashes(tokens.word_class, tokens.is_word, extended_by_position)
    starts, keys = zip(*islice(runs, MAX_WORDS))
    masks = np.repeat(2 ** np.arange(1, len(starts) + 1) - 1, list(map(len, starts)))
    return Groups.from_masks(np.concatenate(starts), masks), np.concatenate(keys)


def outlined_runs(tokens: Tokens, tables: Tables) -> Shapes:
    """Adjacent words, by their two ends alone. This finds names and sayings whose tag sequence is new."""
    classes = np.where(tokens.is_capital, np.uint64(1), tokens.word_class)
    marks, own = np.cumsum(tokens.is_punctuation), np.arange(len(tokens))
    rows, starts = (tokens.is_word & (own + _OUTLINED_SIZES[:, None] <= tokens.end)).nonzero()
    sizes = _OUTLINED_SIZES.take(rows)
    ends, slots = starts + sizes - 1, starts + np.arange(_MAX_OUTLINED)[:, None]
    heads = tokens.head.take(slots, mode="clip")
    roots = (((heads < starts) | (heads > ends) | (heads == slots)) & (slots <= ends)).sum(axis=0)
    has_mark = marks.take(ends) > marks.take(starts)
    keys = mix(classes.take(starts), classes.take(ends), 4 * sizes + 2 * has_mark + (roots == 1))
    return Groups.from_masks(starts, 2**sizes - 1), keys


def tree_links(tokens: Tokens) -> tuple[Array, Array, Array]:
    """Each word with its head, and with its head's head, and the type of each such link."""
    own, heads = np.arange(len(tokens)), tokens.head
    children = own[heads != own]
    grandchildren = own[(heads.take(heads) != heads) & (heads.take(heads) != own)]
    lower = np.concatenate([children, grandchildren])
    upper = np.concatenate([heads.take(children), heads.take(heads.take(grandchildren))])
    kinds = 2 * (np.arange(len(lower)) < len(children)) + (lower < upper)
    return lower, upper, mix(tokens.pos.take(lower), tokens.pos.take(upper), tokens.dep.take(lower), kinds)


def subtrees(tokens: Tokens, tables: Tables) -> Shapes:
    """Two or three words that are joined by links of the types found inside expressions."""
    lower, upper, types = tree_links(tokens)
    is_useful = tables["links"].has(types) & (np.abs(lower - upper) <= MAX_GAP + 1)
    lower, upper = lower[is_useful], upper[is_useful]
    hubs, ends = np.concatenate([lower, upper]), np.concatenate([upper, lower])
    order = hubs.argsort(kind="stable")
    hubs, ends = hubs.take(order), ends.take(order)
    own = np.arange(len(hubs))
    later = np.minimum(hubs.searchsorted(hubs, "right") - own, _MAX_LINKS) - 1
    rows, others = own.repeat(later), ranges_of(own + 1, later)
    triples = Groups.from_columns(hubs.take(rows), ends.take(rows), ends.take(others))
    groups = Groups.union([Groups.from_columns(lower, upper), triples])
    return groups, tree_shapes(tokens, groups, groups.links(tokens.head))


def anchored_pairs(tokens: Tokens, tables: Tables) -> Shapes:
    """A word that forms many expressions, such as a light verb or a reflexive, with any word nearby."""
    anchors = np.flatnonzero(tables["anchors"].has(tokens.lemma) & tokens.is_word)
    others = (anchors[:, None] + _DISTANCES).ravel().clip(0, len(tokens) - 1)
    anchors = anchors.repeat(len(_DISTANCES))
    is_near = tokens.sentence.take(others) == tokens.sentence.take(anchors)
    is_near &= tokens.is_word.take(others) & ~tokens.is_punctuation.take(others)
    anchors, others = anchors[is_near], others[is_near]
    placement = 2 * gap_buckets(np.abs(anchors - others) - 1) + (anchors < others)
    keys = mix(tokens.lemma.take(anchors), tokens.pos.take(others), placement)
    return Groups.from_columns(anchors, others), keys


SOURCES = (
    ShapeSource("tag runs", tag_runs, 1, 0.01),
    ShapeSource("outlined runs", outlined_runs, 2, 0.01),
    ShapeSource("subtrees", subtrees, 1, 0.01),
    ShapeSource("anchored pairs", anchored_pairs, 3, 0.005),
)
