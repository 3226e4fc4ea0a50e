"""Which candidates a user's lists accept and reject."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import polars as pl

from ...discovery.filters import Listed
from ...discovery.occurrences import Search
from ...discovery.schema import Private
from ...languages.spelling import comparable
from ...matching.entries import Entry
from ...support.arrays import Array

UNLABELLED = -1


@dataclass(frozen=True)
class Labels:
    gold: list[Entry]  # from lists with no labels, which imply that every other candidate is wrong
    decided: list[Entry]  # from label files

    @classmethod
    def of(cls, lists: Sequence[Sequence[Entry]]) -> "Labels":
        """Where label files disagree, the later one counts."""
        gold = [row for rows in lists if all(row.label is None for row in rows) for row in rows]
        decided = {row.identity: row for rows in lists for row in rows if row.label is not None}
        return cls(gold, list(decided.values()))

    def of_candidates(self, candidates: pl.DataFrame, search: Search) -> Array:
        """1, 0 or UNLABELLED for each. A decision under a candidate's key outranks one under a spelling."""
        labels = np.full(len(candidates), UNLABELLED, np.int8)
        if self.gold:
            labels[:] = Listed(self.gold, search).among(candidates)
        if self.decided:
            for label in (False, True):
                labels[
                    Listed((row for row in self.decided if row.label is label), search).among(candidates)
                ] = label
            by_key = {row.identity: bool(row.label) for row in self.decided}
            for row in np.flatnonzero(labels != UNLABELLED).tolist():
                labels[row] = by_key.get(comparable(candidates["key"][row]), labels[row])
        return labels


def balanced_without_names(labelled: pl.DataFrame) -> pl.DataFrame:
    """Nevěřilová 2018, section 4.4: no names among the rejected, and a random choice that makes the classes equal.

    A name is tagged PROPN throughout, or mostly written in title case within a sentence.
    """
    is_name = pl.col("pos").str.contains("^PROPN( PROPN)*$") | (
        2 * pl.col(Private.TIMES + "title_case") > pl.col("count")
    )
    kept = labelled.filter((pl.col(Private.LABEL) > 0) | ~is_name)
    labels, shuffled = kept[Private.LABEL].to_numpy(), np.random.default_rng(0).permutation(len(kept))
    # With one class empty the other stays, so that the refusal can say which it is.
    size = np.bincount(labels, minlength=2).min() or len(kept)
    return kept[np.sort(np.concatenate([shuffled[labels[shuffled] == label][:size] for label in (0, 1)]))]
