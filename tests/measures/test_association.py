import numpy as np
import pytest
from nltk.metrics import BigramAssocMeasures, TrigramAssocMeasures
from scipy.stats import chi2_contingency

from spacy_mwe.measures.association import ASSOCIATION_MEASURES, Counts


def measure(name, joint, words, total, lefts=None, rights=None):
    parts = [side and np.array(side, float)[:, None] for side in (lefts, rights)]
    return ASSOCIATION_MEASURES[name](Counts(np.array([joint]), np.array(words)[:, None], total, *parts))[0]


HAMSTER = (4, [60, 33, 63], 450_282)
HAMSTER_ON_THE_WEB = (723_000, [1_460_000_000, 42_600_000, 12_300_000], 55e9)


@pytest.mark.parametrize(
    ("name", "counts", "value"),
    [
        ("mle", HAMSTER, 8.8833220071e-06),
        ("dice", HAMSTER, 0.0769230769231),
        ("t_score", HAMSTER, 1.9999996924),
        ("pmi", HAMSTER, 22.6323739247),
        ("t_score", HAMSTER_ON_THE_WEB, 849.996644814),
        ("dice", HAMSTER_ON_THE_WEB, 0.00143177767509),
        ("pmi", HAMSTER_ON_THE_WEB, 11.4812349591),
        ("log_dice", (10, [20, 60], 1000), 12),
        ("min_sensitivity", (10, [20, 40], 1000), 0.25),
        ("mi3", (4, [8, 8], 1024), 10),
        ("npmi", (5, [5, 5, 5], 1000), 1),
    ],
)
def test_known_values(name, counts, value):
    assert measure(name, *counts) == pytest.approx(value, rel=1e-10)


def g2(both, first, second, total):
    table = [[both, first - both], [second - both, total - first - second + both]]
    return chi2_contingency(table, correction=False, lambda_="log-likelihood").statistic


@pytest.mark.parametrize("counts", [(8, 15828, 4675, 14_307_668), (5, 5, 9, 100), (1, 400, 300, 1000)])
def test_bigrams_agree_with_nltk_and_scipy(counts):
    both, first, second, total = counts
    for ours, theirs in [("pmi", "pmi"), ("t_score", "student_t"), ("dice", "dice"), ("mle", "raw_freq")]:
        expected = getattr(BigramAssocMeasures, theirs)(both, (first, second), total)
        assert measure(ours, both, [first, second], total) == pytest.approx(expected)
    sign = 1 if both * total > first * second else -1
    assert measure("log_likelihood", both, [first, second], total) == pytest.approx(sign * g2(*counts))


def test_trigrams():
    assert measure("pmi", 3, [9, 20, 30], 500) == pytest.approx(
        TrigramAssocMeasures.pmi(3, (5, 4, 6), (9, 20, 30), 500)
    )
    weakest = min(g2(3, 9, 6, 500), g2(3, 5, 30, 500))
    assert measure("log_likelihood", 3, [9, 20, 30], 500, [9, 5], [6, 30]) == pytest.approx(weakest)


@pytest.mark.parametrize("length", [1, 2, 3, 32])
def test_every_measure_is_finite_even_for_impossible_tables(length):
    rng = np.random.default_rng(length)
    joint, words = rng.integers(1, 12, 500), rng.integers(1, 11, (length, 500))
    counts = Counts(joint, words, 10, *rng.integers(0, 11, (2, length - 1, 500)).astype(float))
    for name, function in ASSOCIATION_MEASURES.items():
        assert np.isfinite(function(counts)).all(), name
    assert abs(ASSOCIATION_MEASURES["npmi"](counts)).max() <= 1
