"""Annotated text, as the tagger learns from it."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np
from spacy.training import Example

from ..expression import DEFAULT_LABEL, Mark, read_marks
from ..support.arrays import Array
from ..tokens.docbin import UNMARKED
from ..tokens.docs import DocEncoder
from ..tokens.table import TokenTable
from .groups import MAX_EXTENT, Groups
from .listed import Listed
from .tokens import Tokens

NOT_AN_EXPRESSION = "NotMWE"  # as a label, which is PARSEME's


class Gold(NamedTuple):
    tokens: Tokens
    expressions: Groups  # those that a group can hold, in order
    labels: list[str]  # of each of those
    total: int  # of all expressions
    is_annotated: Array  # by slot: whether anybody looked for all expressions here
    is_rejected: Array  # by slot: whether it is in something that is marked as no expression

    @classmethod
    def of(cls, table: TokenTable, uses: Sequence[str], listed: Listed | None = None) -> "Gold":
        tokens = Tokens(table, uses, listed)
        marks = [mark for mark in table.marks if mark.label != NOT_AN_EXPRESSION]
        is_rejected = np.zeros(len(tokens), bool)
        for slots in tokens.slots_of(mark for mark in table.marks if mark.label == NOT_AN_EXPRESSION):
            is_rejected[slots] = True
        labels = {
            tuple(slots): mark.label or DEFAULT_LABEL
            for mark, slots in zip(marks, tokens.slots_of(marks))
            if slots and slots[-1] - slots[0] < MAX_EXTENT
        }
        groups = Groups.from_lists(labels)
        order, names = groups.codes.argsort(), list(labels.values())
        is_annotated = tokens.is_word
        if table.unmarked is not None:
            is_annotated = is_annotated & ~table.unmarked.take(tokens.sentence, mode="clip")
        total = len({tuple(mark.tokens) for mark in marks})
        return cls(tokens, groups[order], [names[i] for i in order], total, is_annotated, is_rejected)

    @property
    def is_member(self) -> Array:
        """By slot."""
        return np.bincount(self.expressions.slots, minlength=len(self.tokens)) > 0

    def annotated(self, groups: Groups) -> Groups:
        """Those that are known to be right or wrong. In partly annotated text, those are the ones at a mark."""
        if not len(groups):
            return groups
        is_at_mark = (groups.bag(self.is_member * 1) > 0) | (groups.bag(self.is_rejected * 1) == groups.sizes)
        return groups[self.is_annotated.take(groups.first) | is_at_mark]


def gold_table(examples: Sequence[Example], encoder: DocEncoder, key: str) -> TokenTable:
    """The tokens and annotation of the predicted side, with the expressions of the reference."""
    table = encoder.encode([example.predicted for example in examples])
    is_unmarked = np.zeros(len(table), bool)
    marks = []
    for example, start in zip(examples, table.doc_starts.tolist()):
        marks += [mark.shifted(start) for mark in aligned_marks(example, key) if mark.tokens]
        is_unmarked[start : start + len(example.predicted)] = unmarked_tokens(example, key)
    return replace(table, marks=marks, unmarked=is_unmarked[table.sentence_starts[:-1]])


def aligned_marks(example: Example, key: str) -> list[Mark]:
    """The reference's expressions on the predicted tokens. One that they cannot express has none."""
    marks = read_marks(example.reference, key)
    if _has_same_tokens(example):
        return marks
    to_predicted, to_reference = example.alignment.y2x, example.alignment.x2y
    aligned = []
    for mark in marks:
        tokens = sorted({int(i) for token in mark.tokens for i in to_predicted[token]})
        is_exact = {int(i) for token in tokens for i in to_reference[token]} <= {*mark.tokens}
        aligned.append(mark._replace(tokens=tuple(tokens) if is_exact else ()))
    return aligned


def scored_marks(example: Example, key: str) -> list[Mark]:
    """The reference's expressions in the text that is wholly annotated."""
    is_unmarked = unmarked_tokens(example, key)
    marks = (mark for mark in aligned_marks(example, key) if mark.label != NOT_AN_EXPRESSION)
    return [mark for mark in marks if not mark.tokens or not is_unmarked[mark.tokens[0]]]


def unmarked_tokens(example: Example, key: str) -> Array:
    """Which predicted tokens are in text that was not wholly annotated, where no mark says nothing."""
    reference = example.reference
    if key not in reference.spans:
        return np.ones(len(example.predicted), bool)
    starts = reference.spans[key].attrs.get(UNMARKED)
    if not starts:
        return np.zeros(len(example.predicted), bool)
    sentences = np.flatnonzero(np.append(True, reference.to_array("SENT_START")[1:] == 1))
    offsets = reference.to_array("IDX")[sentences]
    owners = offsets.searchsorted(example.predicted.to_array("IDX"), "right") - 1
    return np.isin(sentences, starts).take(owners)


def _has_same_tokens(example: Example) -> bool:
    return np.array_equal(example.predicted.to_array("ORTH"), example.reference.to_array("ORTH"))
