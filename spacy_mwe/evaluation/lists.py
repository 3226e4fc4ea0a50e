"""Scores for a ranked list against a gold list."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass

import numpy as np

from ..languages.spelling import comparable
from ..matching.entries import Entry
from ..measures.accuracy import Score
from ..support.arrays import Array

CUTOFFS = (10, 50, 100, 200, 500, 1000, 2000, 5000)


@dataclass
class ListScores:
    is_gold: Array  # for each candidate, whether it is a gold term
    is_new: Array  # and whether it is the first candidate to be that term
    found: int
    gold: int

    @property
    def average_precision(self) -> float:
        """Divided by all gold terms, so a term that is no candidate counts as never found."""
        precisions = np.cumsum(self.is_new) / np.arange(1, len(self.is_new) + 1)
        return float(precisions[self.is_new].sum() / max(self.gold, 1))

    def to_dict(self) -> dict[str, object]:
        score = Score(int(self.is_gold.sum()), len(self.is_gold), self.found, self.gold)
        at_k = {str(k): float(self.is_gold[:k].mean()) for k in CUTOFFS if k <= len(self.is_gold)}
        return {
            **score.to_dict(),
            "average_precision": self.average_precision,
            "coverage": score.recall,
            "precision_at": at_k,
        }


def score_list(
    ranked: Sequence[Entry],
    gold: Iterable[Entry],
    *,
    exact: bool = False,
    min_length: int = 1,
    max_length: int | None = None,
) -> ListScores:
    """A candidate is a gold term if its key, its term or one of its forms is.

    Letter case and hyphens do not matter, unless `exact`. Gold terms outside the lengths are left out.
    """
    normal: Callable[[str], str] = str if exact else comparable
    terms: dict[str, str] = {}
    for entry in gold:
        length = len((entry.term if exact else entry.term.replace("-", " ")).split())
        if min_length <= length <= (max_length or length):
            terms |= dict.fromkeys(
                map(normal, filter(None, [entry.term, entry.key])), normal(entry.key or entry.term)
            )
    seen: set[str] = set()
    is_gold, is_new = np.zeros((2, len(ranked)), bool)
    for row, entry in enumerate(ranked):
        spellings = map(normal, {entry.term, entry.key, *entry.forms})
        hits = {terms[spelling] for spelling in spellings if spelling in terms}
        is_gold[row], is_new[row] = bool(hits), not hits <= seen
        seen |= hits
    return ListScores(is_gold, is_new, len(seen), len(set(terms.values())))


def overlap(first: Sequence[Entry], second: Sequence[Entry], *, exact: bool = False) -> dict[str, float]:
    """How many expressions two lexicons share. Rows with one lemma are one expression."""
    normal: Callable[[str], str] = str if exact else comparable
    # Each expression of each side, with everything that it is called.
    sides: list[dict[str, set[str]]] = [{}, {}]
    for side, entries in zip(sides, (first, second)):
        for entry in entries:
            names = [normal(name) for name in (entry.lemma, entry.key, entry.term, *entry.forms) if name]
            side.setdefault(names[0], set()).update(names)
    known = [set().union(*side.values()) for side in sides]
    shared = min(
        sum(not names.isdisjoint(theirs) for names in side.values())
        for side, theirs in zip(sides, known[::-1])
    )
    only_first, only_second = (len(side) - shared for side in sides)
    return {
        "shared": shared,
        "only_predicted": only_first,
        "only_gold": only_second,
        "jaccard": shared / max(shared + only_first + only_second, 1),
    }
