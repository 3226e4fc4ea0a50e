"""Learns a ranker from labelled candidates, and cross-validates it.

Besides the whole corpus, pieces of several sizes are searched as corpora of their own. A candidate then
has a row for each, and the model learns what good candidates look like at any scale.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import polars as pl

from ..corpus.corpus import Corpus
from ..corpus.shard import MemoryShard
from ..corpus.sources.protocol import CountSource
from ..support.arrays import Array
from ..support.errors import MweError, require_choice
from ..support.progress import track
from .comparison import Comparison
from .correcting import are_from_the_top, fit_correction
from .dictionaries import NO_DICTIONARIES, Dictionaries
from .extraction import Extraction
from .features import GROUPS, Rows, compute
from .fitting import CLASSIFIERS, MIN_EXAMPLES_FOR_TREES, Examples
from .labels import UNLABELLED, Labels, balanced_without_names
from .ranker import PRIOR, Ranker, default_ranker, describe_rows
from .word_evidence import Clues, WordEvidence, clues_of

WORDS = "words"
# For each size of piece, in tokens, how many pieces are used at most.
PIECES = {6_000: 12, 25_000: 20, 120_000: 4}

_MAX_ROWS = 300_000
_MAX_VALIDATION_ROWS = 60_000
_EVIDENCE_FOLDS = 8
_PAPER_GROUPS = {"svm": ["measures", "pattern", "sources"], "logistic": ["measures", "sources"]}
# It depends on --min-count, which may be different when the ranker is used.
_UNSTABLE = ["c_value"]


@dataclass(frozen=True)
class Recipe:
    classifier: str = "default"
    groups: Sequence[str] | None = None  # by default all, or those of the classifier's paper; -NAME drops one
    folds: int = 5
    dictionaries: Dictionaries = NO_DICTIONARIES
    # Whether the examples, those held out included, are equal classes with no names among the rejected.
    is_balanced: bool = False
    default_groups: Sequence[str] | None = None

    def __post_init__(self) -> None:
        require_choice("classifier", self.classifier, CLASSIFIERS)
        for group in self.groups or ():
            require_choice("feature group", group.removeprefix("-"), all_groups())
        if self.folds < 2:
            raise MweError("Cross-validation needs --folds of at least 2.")

    def chosen_groups(self) -> list[str]:
        named = [group for group in self.groups or () if not group.startswith("-")]
        everything = [group for group in all_groups() if group != "six_measures"]  # "measures" has them
        chosen = named or self.default_groups or _PAPER_GROUPS.get(self.classifier) or everything
        return [group for group in chosen if f"-{group}" not in (self.groups or ())]


def all_groups() -> list[str]:
    return [*GROUPS, PRIOR, WORDS]


RECIPES = {
    "default": Recipe(),
    "neverilova": Recipe(
        "logistic", folds=4, is_balanced=True, default_groups=("six_measures", "homographs", "oov")
    ),
}


@dataclass
class View:
    """The labelled candidates of a corpus or of one piece."""

    hashes: Array
    counts: Array
    labels: Array
    table: pl.DataFrame
    clues: list[Clues]


def pieces_of(corpus: Corpus, sizes: dict[int, int]) -> Iterator[Corpus]:
    """Runs of whole documents, spread over the corpus."""
    for size, most in sizes.items():
        if corpus.n_tokens >= 2 * size:
            shards = _spread(corpus.shards, most)
            for shard in shards:
                for table in _spread(list(shard.table().split(size)), most // len(shards)):
                    if len(table) and len(table) < corpus.n_tokens:
                        yield Corpus([MemoryShard([table])], corpus.lang)


def _spread(items: Sequence[Any], most: int) -> list[Any]:
    return [items[i] for i in np.unique(np.linspace(0, len(items) - 1, most).round().astype(int))]


class Learner:
    def __init__(
        self,
        corpus: Corpus,
        extract: Callable[[Corpus], Extraction],
        labels: Labels,
        recipe: Recipe,
        sources: Mapping[str, CountSource] | None = None,
    ) -> None:
        self._labels, self._recipe, self._lang = labels, recipe, corpus.lang
        chosen = recipe.chosen_groups()
        self._groups = [group for group in chosen if group in GROUPS]
        self._prior = default_ranker(corpus.lang) if PRIOR in chosen and "pos" in corpus.annotations else None
        self._uses_words = WORDS in chosen
        self._sources = sources if "sources" in chosen else None
        self._comparison: Comparison | None = None
        extraction = extract(corpus)
        self._attr, self.n_candidates = str(extraction.search.attr), len(extraction)
        whole = self._view(extraction)
        accepted = int(whole.labels.sum()) if whole else 0
        rejected = len(whole.labels) - accepted if whole else 0
        if whole is None or min(accepted, rejected) < recipe.folds:
            raise MweError(
                f"The labels accept {accepted} and reject {rejected} of this corpus's candidates, and learning needs "
                f"at least {recipe.folds} of each. Label more, or check that the labels are for this corpus."
            )
        self._whole = whole
        self._is_correction = (
            self._prior is not None
            and recipe.classifier == "default"
            and not labels.gold
            and min(accepted, rejected) < MIN_EXAMPLES_FOR_TREES
            and are_from_the_top(
                whole.table[PRIOR].to_numpy()[~whole.labels],
                self._prior,
                Rows(next(filter(len, extraction.frames())), extraction, self._lang),
            )
        )
        pieces = list(pieces_of(corpus, PIECES)) if recipe.classifier == "default" else []
        views = (self._view(extract(piece)) for piece in track(pieces, "Searching pieces"))
        self._pieces = [view for view in views if view]

    def _view(self, extraction: Extraction) -> View | None:
        share = min(_MAX_ROWS / max(len(extraction), 1), 1) if self._labels.gold else 1
        frames = []
        for frame in extraction.frames():
            frame = frame.filter(extraction.index.keys[frame["_id"].to_numpy()] % 1000 < 1000 * share)
            frames.append(
                frame.with_columns(_label=self._labels.of_candidates(frame)).filter(
                    pl.col("_label") != UNLABELLED
                )
            )
        frame = balanced_without_names(pl.concat(frames)) if self._recipe.is_balanced else pl.concat(frames)
        if not len(frame):
            return None
        if self._sources:
            # Sources are asked once, about the labelled candidates of the whole corpus.
            self._comparison = self._comparison or Comparison(self._sources, extraction, [frame])
            frame = self._comparison.add_to(frame, extraction)
        rows = Rows(frame, extraction, self._lang, self._recipe.dictionaries)
        table = describe_rows(rows, self._groups, self._prior)
        if self._prior and not {*self._prior.groups} <= {*self._groups}:
            table = table.select(*compute(replace(rows, frame=frame[:1]), self._groups).columns, PRIOR)
        hashes = extraction.index.keys[frame["_id"].to_numpy()]
        clues = clues_of(rows) if self._uses_words else []
        return View(
            hashes,
            frame["count"].to_numpy(),
            frame["_label"].to_numpy() > 0,
            table.drop(_UNSTABLE, strict=False),
            clues,
        )

    def learn(self) -> tuple[Ranker, dict[str, Any]]:
        """The ranker, and a report of how it does on candidates that it was not trained on."""
        labels = self._whole.labels
        folds = np.zeros(len(labels), int)
        for label in (False, True):
            folds[labels == label] = np.arange((labels == label).sum()) % self._recipe.folds
        held_out = np.zeros(len(labels))
        for fold in track(range(self._recipe.folds), "Cross-validating", unit="folds"):
            ranker = self._fit(folds != fold, _MAX_VALIDATION_ROWS)[0]
            held_out[folds == fold] = ranker.log_odds_of(self._with_evidence(self._whole, ranker.evidence))[
                folds == fold
            ]
        ranker, importances = self._fit(np.ones(len(labels), bool), 2 * _MAX_ROWS)
        shift = (
            _shift_for_best_f(held_out, labels)
            if self._labels.gold and self._recipe.classifier == "default"
            else 0
        )
        report = {
            "candidates": self.n_candidates,
            "accepted": int(labels.sum()),
            "rejected": int((~labels).sum()),
        }
        shares = importances / max(importances.sum(), 1e-12)
        return replace(ranker, model=replace(ranker.model, bias=ranker.model.bias + shift)), {
            **report,
            "classifier": self._recipe.classifier,
            "folds": self._recipe.folds,
            **classification_scores(held_out + shift >= 0, labels),
            "features": {ranker.features[i]: float(shares[i]) for i in np.argsort(-shares) if shares[i] > 0},
        }

    def _fit(self, usable: Array, max_rows: int) -> tuple[Ranker, Array]:
        """Fit on the candidates that are `usable` in the whole corpus."""
        whole = self._whole
        evidence = WordEvidence.gather(whole.clues, whole.labels, usable) if self._uses_words else None
        tables, labels, owners = [], [], []
        for view in (whole, *self._pieces):
            places = whole.hashes.searchsorted(view.hashes).clip(max=len(whole.hashes) - 1)
            is_kept = (whole.hashes[places] == view.hashes) & usable[places]
            table = self._with_fair_evidence(view, places, usable, evidence) if evidence else view.table
            tables.append(table.filter(is_kept))
            labels.append(whole.labels[places[is_kept]])
            owners.append(places[is_kept])
        table = pl.concat(tables)
        if not table.width:
            raise MweError(
                "The chosen feature groups give no features for this corpus. Give --lang, or choose more."
            )
        examples = Examples(table.to_numpy(), np.concatenate(labels), np.concatenate(owners)).sample(max_rows)
        if self._is_correction:
            model, importances = fit_correction(examples, table.columns, table.columns[whole.table.width :])
        else:
            model, importances = CLASSIFIERS[self._recipe.classifier](examples)
        return Ranker(
            model,
            self._groups,
            table.columns,
            self._lang,
            self._attr,
            evidence,
            self._prior,
            self._recipe.dictionaries,
        ), importances

    def _with_fair_evidence(
        self, view: View, places: Array, usable: Array, evidence: WordEvidence
    ) -> pl.DataFrame:
        """Word features as they will be for new text: never resting on a label that would not be known."""
        whole = self._whole
        if view is not whole and self._labels.gold and whole.labels.sum() >= 2 * MIN_EXAMPLES_FOR_TREES:
            # New text in the same domain repeats known terms, so only what is in this piece alone is hidden.
            hidden = np.zeros(len(usable), bool)
            hidden[places[view.counts >= whole.counts[places]]] = True
            return self._with_evidence(
                view, evidence, WordEvidence.gather(whole.clues, whole.labels, hidden & usable)
            )
        folds = np.arange(len(usable)) % _EVIDENCE_FOLDS
        parts = [
            self._with_evidence(
                view, evidence, WordEvidence.gather(whole.clues, whole.labels, (folds == fold) & usable)
            )
            .with_row_index()
            .filter(folds[places] == fold)
            for fold in range(_EVIDENCE_FOLDS)
        ]
        return pl.concat(parts).sort("index").drop("index")

    def _with_evidence(
        self, view: View, evidence: WordEvidence | None, without: WordEvidence | None = None
    ) -> pl.DataFrame:
        return (
            view.table.hstack(evidence.features(view.clues, len(view.labels), without))
            if evidence
            else view.table
        )


def _shift_for_best_f(log_odds: Array, labels: Array) -> float:
    """The shift that makes 0.5 the cut with the best F.

    For true probabilities, that cut is half of the best F (Lipton et al. 2014). Against a gold list most
    candidates are wrong, and an unshifted cut at 0.5 would keep too few.
    """
    hits = np.cumsum(labels[np.argsort(-log_odds)])
    cut = float((hits / (np.arange(1, len(hits) + 1) + hits[-1])).max())
    return float(np.log((1 - cut) / cut))


def classification_scores(predicted: Array, labels: Array) -> dict[str, float]:
    correct = int((predicted & labels).sum())
    return {
        "accuracy": float((predicted == labels).mean()),
        "precision": correct / max(int(predicted.sum()), 1),
        "recall": correct / max(int(labels.sum()), 1),
        "f": 2 * correct / max(int(predicted.sum() + labels.sum()), 1),
    }
