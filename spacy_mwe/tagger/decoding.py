"""From the scores of proposals to a consistent set of expressions."""

from collections.abc import Sequence

import numpy as np

from ..matching.word_sets import without_overlap
from ..measures.accuracy import f_score
from ..support.arrays import Array

DEFAULT_THRESHOLD = 0.3
THRESHOLDS = np.arange(0.1, 0.61, 0.025)

_LIKELY = 0.5


def choose(groups: Sequence[Sequence[int]], probabilities: Sequence[float], allow_overlap: bool) -> list[int]:
    """The numbers of the groups that win, in order. The likelier of two that share a word does.

    With `allow_overlap`, the other stays too if it is more likely right than wrong. A group in another's gap
    shares no word with it.
    """
    order = sorted(range(len(groups)), key=lambda number: -probabilities[number])
    likely = [number for number in order if allow_overlap and probabilities[number] > _LIKELY]
    taken = {slot for number in likely for slot in groups[number]}
    rest = [number for number in order[len(likely) :] if taken.isdisjoint(groups[number])]
    return sorted(likely + without_overlap(groups, rest))


def best_threshold(probabilities: Array, is_right: Array, n_gold: int) -> float:
    """For the best F. Thresholds are averaged by how near they come, since a small sample's peak is noise."""
    is_kept = probabilities >= THRESHOLDS[:, None]
    scores = f_score((is_kept & is_right).sum(axis=1), is_kept.sum(axis=1), n_gold)
    weights = np.exp((scores - scores.max()) * np.sqrt(n_gold) / 0.15)
    return round(float(np.average(THRESHOLDS, weights=weights)), 3)
