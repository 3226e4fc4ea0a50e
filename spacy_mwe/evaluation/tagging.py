"""Scores for annotated text, as defined by PARSEME (by expression and by token) and STREUSLE (by link)."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, field
from itertools import pairwise

import numpy as np

from ..expression import Mark
from ..measures.accuracy import Score

# An expression's lemmas in sorted order, which is what makes it "seen" in training data.
Signature = tuple[str, ...]


def signature(mark: Mark, lemmas: Sequence[str], forms: Sequence[str] = ()) -> Signature:
    """As in PARSEME's scorer, letter case counts, and forms stand in if any member has no lemma."""
    values = forms if forms and not all(lemmas[token] for token in mark.tokens) else lemmas
    return tuple(sorted(values[token] for token in mark.tokens))


@dataclass
class TaggingScores:
    """Sums over any number of sentences or documents. With `seen`, seen and unseen are scored too."""

    seen: Collection[Signature] | None = None
    scores: dict[str, Score] = field(default_factory=lambda: defaultdict(Score))
    per_label: dict[str, Score] = field(default_factory=lambda: defaultdict(Score))

    def add(
        self,
        predicted: Iterable[Mark],
        gold: Iterable[Mark],
        lemmas: Sequence[str] = (),
        forms: Sequence[str] = (),
    ) -> None:
        """Score one stretch of text. `lemmas` and `forms`, one per token, are needed only with `seen`."""
        sides = [list(predicted), list(gold)]
        if not any(sides):
            return
        sets = [{tuple(mark.tokens) for mark in marks} for marks in sides]
        self.scores["mwe"].add_sets(*sets)
        self.scores["gappy"].add_sets(
            *({tokens for tokens in each if Mark(tokens).is_gappy} for each in sets)
        )
        if self.seen is not None:
            known = {
                tokens for tokens in sets[0] | sets[1] if signature(Mark(tokens), lemmas, forms) in self.seen
            }
            self.scores["seen"].add_sets(sets[0] & known, sets[1] & known)
            self.scores["unseen"].add_sets(sets[0] - known, sets[1] - known)
        shared = _most_shared_tokens(*sets)
        self.scores["token"].add(shared, sum(map(len, sets[0])), shared, sum(map(len, sets[1])))
        self.scores["link"].add(*_links_within(sets[0], sets[1]), *_links_within(sets[1], sets[0]))
        labelled: dict[str, tuple[set[object], set[object]]] = defaultdict(lambda: (set(), set()))
        for side, marks in enumerate(sides):
            for mark in marks:
                labelled[mark.label][side].add(tuple(mark.tokens))
        for label, pair in labelled.items():
            self.per_label[label].add_sets(*pair)

    def to_dict(self) -> dict[str, object]:
        names = ["mwe", "token", "link", "gappy", *(["seen", "unseen"] if self.seen is not None else [])]
        per_label = {label: score.to_dict() for label, score in sorted(self.per_label.items())}
        return {name: self.scores[name].to_dict() for name in names} | {"per_label": per_label}


def _owners(expressions: Iterable[tuple[int, ...]]) -> dict[int, set[int]]:
    owners = defaultdict(set)
    for number, tokens in enumerate(expressions):
        for token in tokens:
            owners[token].add(number)
    return owners


def _links_within(expressions: set[tuple[int, ...]], others: set[tuple[int, ...]]) -> tuple[int, int]:
    """How many links between consecutive members have both ends in one of `others`, and how many there are."""
    owners = _owners(others)
    links = {link for tokens in expressions for link in pairwise(tokens)}
    return sum(not owners[first].isdisjoint(owners[second]) for first, second in links), len(links)


def _most_shared_tokens(predicted: set[tuple[int, ...]], gold: set[tuple[int, ...]]) -> int:
    """The overlap of the best one-to-one matching, found apart for each cluster of overlapping spans."""
    clusters: list[tuple[list[tuple[int, ...]], list[tuple[int, ...]]]] = []
    reach = -1
    for tokens, side in sorted([(each, 0) for each in predicted] + [(each, 1) for each in gold]):
        if tokens[0] > reach:
            clusters.append(([], []))
        clusters[-1][side].append(tokens)
        reach = max(reach, tokens[-1])
    return sum(_best_matching(*cluster) for cluster in clusters)


def _best_matching(predicted: list[tuple[int, ...]], gold: list[tuple[int, ...]]) -> int:
    owners = _owners(gold)
    shared = Counter(
        (row, column) for row, tokens in enumerate(predicted) for t in tokens for column in owners[t]
    )
    if min(len(predicted), len(gold)) < 2 or not shared:
        return max(shared.values(), default=0)
    from scipy.sparse import csr_array, eye_array, hstack
    from scipy.sparse.csgraph import min_weight_full_bipartite_matching

    # Every prediction also has a partner of its own that shares nothing, so a full matching exists.
    weights = csr_array(
        (np.array(list(shared.values())) + 1, tuple(zip(*shared))), (len(predicted), len(gold))
    )
    graph = hstack([weights, eye_array(len(predicted))], format="csr")
    rows, columns = min_weight_full_bipartite_matching(graph, maximize=True)
    return sum(shared[pair] for pair in zip(rows.tolist(), columns.tolist()))
