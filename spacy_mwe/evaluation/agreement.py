"""Majority votes, and how far the voters agree. None stands for a vote that was not cast."""

from collections import Counter
from collections.abc import Hashable, Iterable, Sequence
from typing import TypeVar

from sklearn.metrics import cohen_kappa_score

from ..tokens.columns import intern

T = TypeVar("T", bound=Hashable)


def majority(votes: Iterable[T | None]) -> T | None:
    """What more than half of the votes cast are for."""
    counts = Counter(vote for vote in votes if vote is not None)
    return next((vote for vote, count in counts.items() if 2 * count > counts.total()), None)


def cohen_kappa(first: Iterable[T | None], second: Iterable[T | None]) -> float | None:
    """Cohen 1960, on the items that both judged. None if there are none, or if all votes are the same."""
    pairs = [pair for pair in zip(first, second) if None not in pair]
    numbers, votes = intern([vote for pair in pairs for vote in pair])
    return float(cohen_kappa_score(numbers[::2], numbers[1::2])) if len(votes) > 1 else None


def fleiss_kappa(items: Iterable[Sequence[T | None]]) -> float | None:
    """Fleiss 1971, which scikit-learn lacks, on the items with two or more votes. Each weighs the same."""
    tallies = [Counter(vote for vote in votes if vote is not None) for votes in items]
    tallies = [tally for tally in tallies if tally.total() > 1]
    if not tallies:
        return None
    observed, shares = 0.0, dict[T, float]()
    for tally in tallies:
        total = tally.total()
        observed += sum(count * (count - 1) for count in tally.values()) / (total * (total - 1))
        for vote, count in tally.items():
            shares[vote] = shares.get(vote, 0) + count / total
    expected = sum((share / len(tallies)) ** 2 for share in shares.values())
    return (observed / len(tallies) - expected) / (1 - expected) if expected < 1 else None
