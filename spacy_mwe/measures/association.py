"""Association measures for sequences of any length. Every one is finite for every count above zero."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from ..support.arrays import Array


@dataclass
class Counts:
    """The counts of m sequences of n words each, as floats, since their products overflow integers."""

    joint: Array  # (m,)
    words: Array  # (n, m)
    total: float
    # Row i holds the counts of the first i + 1 words, and of the rest.
    lefts: Array | None = None  # (n - 1, m)
    rights: Array | None = None  # (n - 1, m)

    def __post_init__(self) -> None:
        self.joint = np.asarray(self.joint, float)
        # Overlapping and gapped matches can outnumber a word's own occurrences.
        self.words = np.maximum(np.asarray(self.words, float), self.joint)

    def splits(self) -> tuple[Array, Array]:
        if len(self.words) == 2:
            return self.words[:1], self.words[1:]
        if self.lefts is None or self.rights is None:
            raise ValueError("Beyond two words, this measure needs the counts of both parts of every split.")
        return self.lefts, self.rights

    @cached_property
    def log_expected(self) -> Array:
        """log2 of the count expected by chance, c(w1)...c(wn) / N^(n-1)."""
        logs: Array = np.log2(self.words).sum(axis=0) - (len(self.words) - 1) * np.log2(self.total)
        return logs


def mle(counts: Counts) -> Array:
    """Relative frequency (Ramisch et al. 2010, section 3)."""
    return counts.joint / counts.total


def dice(counts: Counts) -> Array:
    """Ramisch et al. 2010, section 3."""
    return np.asarray(len(counts.words) * counts.joint / counts.words.sum(axis=0))


def pmi(counts: Counts) -> Array:
    """Pointwise mutual information in bits (Ramisch et al. 2010, section 3)."""
    return np.asarray(np.log2(counts.joint) - counts.log_expected)


def t_score(counts: Counts) -> Array:
    """Ramisch et al. 2010, section 3."""
    return np.asarray((counts.joint - np.exp2(counts.log_expected)) / np.sqrt(counts.joint))


def mi3(counts: Counts) -> Array:
    """Nevěřilová 2018, formula 3."""
    return np.asarray(3 * np.log2(counts.joint) - counts.log_expected)


def log_dice(counts: Counts) -> Array:
    """Nevěřilová 2018, formula 5."""
    return np.asarray(14 + np.log2(dice(counts)))


def min_sensitivity(counts: Counts) -> Array:
    """Nevěřilová 2018, formula 4."""
    return np.asarray(counts.joint / counts.words.max(axis=0))


def npmi(counts: Counts) -> Array:
    """PMI over the most that it could be, which is when the words occur nowhere else."""
    ceiling = (len(counts.words) - 1) * -np.log2(np.minimum(mle(counts), 1))
    ratio = np.divide(pmi(counts), ceiling, out=np.zeros(len(ceiling)), where=ceiling > 0)
    return np.asarray(ratio.clip(-1, 1))


def log_likelihood(counts: Counts) -> Array:
    """G² of the weakest split into two parts, negative where the parts meet less often than by chance."""
    if len(counts.words) == 1:
        return np.zeros(len(counts.joint))
    return np.asarray(signed_g2(counts.joint, *counts.splits(), counts.total).min(axis=0))


def symmetric_probability(counts: Counts) -> Array:
    """The "glue" that LocalMaxs compares: the count squared, over the mean product of the two parts' counts."""
    if len(counts.words) == 1:
        return np.zeros(len(counts.joint))
    lefts, rights = (np.maximum(part, counts.joint) for part in counts.splits())
    return np.asarray(counts.joint**2 / (lefts * rights).mean(axis=0))


def signed_g2(both: Array, first: Array, second: Array, total: float | Array) -> Array:
    """G² of a 2x2 table, given one cell, the two margins that hold it, and the total."""
    # Margins and total grow where they must to keep every cell at zero or more, as for "very very very".
    first, second = np.maximum(first, both), np.maximum(second, both)
    total = np.maximum(total, first + second - both)
    excess = both - first * second / total
    g2 = 2 * (
        _deviance(both, excess)
        + _deviance(first - both, -excess)
        + _deviance(second - both, -excess)
        + _deviance(total - first - second + both, excess)
    )
    return np.asarray(np.copysign(g2, excess))


def _deviance(observed: Array, excess: Array) -> Array:
    """O ln(O / E), where E = O - excess. log1p keeps it accurate when N is in the billions."""
    share = np.divide(excess, observed, out=np.zeros(excess.shape), where=observed > 0)
    return np.asarray(-observed * np.log1p(-np.minimum(share, 1 - 1e-16)))


ASSOCIATION_MEASURES: dict[str, Callable[[Counts], Array]] = {
    measure.__name__: measure
    for measure in (mle, dice, pmi, t_score, mi3, log_dice, min_sensitivity, log_likelihood, npmi)
}
