"""Precision, recall and F, kept as the counts that they come from."""

from collections.abc import Set
from dataclasses import asdict, dataclass

import numpy as np

from ..support.arrays import Array


@dataclass
class Score:
    correct: int = 0  # of the predicted
    predicted: int = 0
    found: int = 0  # of the gold
    gold: int = 0

    def add(self, correct: int, predicted: int, found: int, gold: int) -> None:
        self.correct += correct
        self.predicted += predicted
        self.found += found
        self.gold += gold

    def add_sets(self, predicted: Set[object], gold: Set[object]) -> None:
        shared = len(predicted & gold)
        self.add(shared, len(predicted), shared, len(gold))

    @property
    def precision(self) -> float:
        return self.correct / self.predicted if self.predicted else 0.0

    @property
    def recall(self) -> float:
        return self.found / self.gold if self.gold else 0.0

    @property
    def f(self) -> float:
        total = self.precision + self.recall
        return 2 * self.precision * self.recall / total if total else 0.0

    def to_dict(self) -> dict[str, float]:
        return {"precision": self.precision, "recall": self.recall, "f": self.f, **asdict(self)}


def f_score(correct: Array, predicted: Array, gold: int) -> Array:
    """The F of several cuts at once."""
    return np.asarray(2 * correct / (predicted + gold))


def classification_scores(predicted: Array, labels: Array) -> dict[str, float]:
    score = Score()
    score.add_sets(*(set(np.flatnonzero(flags).tolist()) for flags in (predicted, labels)))
    return {
        "accuracy": float((predicted == labels).mean()),
        "precision": score.precision,
        "recall": score.recall,
        "f": score.f,
    }
