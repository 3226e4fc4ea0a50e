"""Majority votes, and how far the voters agree. None stands for a vote that was not cast."""

from collections import Counter
from collections.abc import Hashable, Iterable, Sequence
from typing import TypeVar

T = TypeVar("T", bound=Hashable)


def majority(votes: Iterable[T | None]) -> T | None:
    """What more than half of the votes cast are for."""
    counts = Counter(vote for vote in votes if vote is not None)
    return next((vote for vote, count in counts.items() if 2 * count > counts.total()), None)


def cohen_kappa(first: Iterable[T | None], second: Iterable[T | None]) -> float | None:
    """Cohen 1960, on the items that both judged. None if there are none, or if all votes are the same."""
    pairs = [pair for pair in zip(first, second) if None not in pair]
    if not pairs:
        return None
    ours, theirs = map(Counter, zip(*pairs))
    expected = sum(count * theirs[vote] for vote, count in ours.items()) / len(pairs) ** 2
    return _kappa(sum(one == other for one, other in pairs) / len(pairs), expected)


def fleiss_kappa(items: Iterable[Sequence[T | None]]) -> float | None:
    """Fleiss 1971, on the items with two or more votes. Each weighs the same, however many it has."""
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
    return _kappa(observed / len(tallies), sum((share / len(tallies)) ** 2 for share in shares.values()))


def _kappa(observed: float, expected: float) -> float | None:
    return (observed - expected) / (1 - expected) if expected < 1 else None
