"""Learns a ranker from labelled candidates, and cross-validates it."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import polars as pl

from ...counts.protocol import CountSource
from ...discovery.comparison import Comparison
from ...discovery.extraction import Extraction
from ...discovery.schema import Private
from ...measures.accuracy import classification_scores, f_score
from ...support.arrays import Array
from ...support.errors import MweError, require_choice
from ...support.progress import track
from ..features.dictionaries import NO_DICTIONARIES, Dictionaries
from ..features.groups import GROUPS, compute
from ..features.rows import Rows
from ..features.word_evidence import WordEvidence, clues_of, held_out_features
from ..ranker import PRIOR, Ranker, default_ranker, describe_rows
from .correcting import are_from_the_top, fit_correction
from .fitting import CLASSIFIERS, MIN_EXAMPLES_FOR_TREES, Examples
from .labels import Labels, balanced_without_names

WORDS = "words"

_MAX_ROWS = 300_000
_MAX_VALIDATION_ROWS = 60_000
_PAPER_GROUPS = {"svm": ["measures", "pattern", "sources"], "logistic": ["measures", "sources"]}
# It depends on `min_count`, which may be different when the ranker is used.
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
            raise MweError("Cross-validation needs `folds` of at least 2.")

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


class Learner:
    def __init__(
        self,
        extraction: Extraction,
        labels: Labels,
        recipe: Recipe,
        sources: Mapping[str, CountSource] | None = None,
    ) -> None:
        corpus, chosen = extraction.corpus, recipe.chosen_groups()
        self._recipe, self._is_gold, self._extraction = recipe, bool(labels.gold), extraction
        self._groups = [group for group in chosen if group in GROUPS]
        self._prior = default_ranker(corpus.lang) if PRIOR in chosen and "pos" in corpus.annotations else None
        frame = _labelled(extraction, labels)
        frame = balanced_without_names(frame) if recipe.is_balanced else frame
        self._labels: Array = frame[Private.LABEL].to_numpy() > 0
        rejected, accepted = np.bincount(self._labels, minlength=2)
        if min(accepted, rejected) < recipe.folds:
            raise MweError(
                f"The labels accept {accepted} and reject {rejected} of this corpus's candidates, and learning needs "
                f"at least {recipe.folds} of each. Label more, or check that the labels are for this corpus."
            )
        if sources and "sources" in chosen:
            frame = Comparison(sources, extraction, [frame]).add_to(frame)
        rows = Rows(frame, extraction, corpus.lang, recipe.dictionaries)
        own = compute(replace(rows, frame=frame[:1]), self._groups).drop(_UNSTABLE, strict=False).columns
        self._table = describe_rows(rows, self._groups, self._prior).select(
            *own, *([PRIOR] if self._prior else [])
        )
        self._clues = clues_of(rows) if WORDS in chosen else []
        if not self._table.width and not self._clues:
            raise MweError(
                "The chosen feature groups give no features for this corpus. Give `lang`, or choose more."
            )
        self._is_correction = (
            self._prior is not None
            and recipe.classifier == "default"
            and not labels.gold
            and min(accepted, rejected) < MIN_EXAMPLES_FOR_TREES
            and are_from_the_top(
                self._table[PRIOR].to_numpy()[~self._labels],
                self._prior,
                Rows(next(filter(len, extraction.frames())), extraction, corpus.lang),
            )
        )

    def learn(self) -> tuple[Ranker, dict[str, Any]]:
        """The ranker, and a report of how it does on candidates that it was not trained on."""
        labels = self._labels
        folds = np.zeros(len(labels), int)
        for label in (False, True):
            folds[labels == label] = np.arange((labels == label).sum()) % self._recipe.folds
        held_out = np.zeros(len(labels))
        jobs = [
            (np.ones(len(labels), bool), _MAX_ROWS),
            *((folds != fold, _MAX_VALIDATION_ROWS) for fold in range(self._recipe.folds)),
        ]
        fits = self._extraction.workers.local.map(lambda job: self._fit(*job), jobs, wave=len(jobs))
        (ranker, importances), *others = track(fits, "Fitting", total=len(jobs), unit="models")
        for fold, (other, _) in enumerate(others):
            held_out[folds == fold] = other.log_odds_of(
                self._with_evidence(other.evidence).filter(folds == fold)
            )
        is_shifted = self._is_gold and self._recipe.classifier == "default"
        shift = _shift_for_best_f(held_out, labels) if is_shifted else 0
        shares = importances / max(importances.sum(), 1e-12)
        return replace(ranker, model=replace(ranker.model, bias=ranker.model.bias + shift)), {
            "candidates": len(self._extraction),
            "accepted": int(labels.sum()),
            "rejected": int((~labels).sum()),
            "classifier": self._recipe.classifier,
            "folds": self._recipe.folds,
            **classification_scores(held_out + shift >= 0, labels),
            "features": {ranker.features[i]: float(shares[i]) for i in np.argsort(-shares) if shares[i] > 0},
        }

    def _fit(self, usable: Array, max_rows: int) -> tuple[Ranker, Array]:
        """Fit on the `usable` candidates. The word features of each rest only on the labels of others."""
        evidence, table = None, self._table
        if self._clues:
            evidence = WordEvidence.gather(self._clues, self._labels, usable)
            table = table.hstack(held_out_features(self._clues, self._labels, usable))
        examples = Examples(table.to_numpy(), self._labels).take(usable).sample(max_rows)
        if self._is_correction:
            model, importances = fit_correction(examples, table.columns, table.columns[self._table.width :])
        else:
            model, importances = CLASSIFIERS[self._recipe.classifier](examples)
        lang, attr = self._extraction.corpus.lang, str(self._extraction.search.attr)
        ranker = Ranker(
            model, self._groups, table.columns, lang, attr, evidence, self._prior, self._recipe.dictionaries
        )
        return ranker, importances

    def _with_evidence(self, evidence: WordEvidence | None) -> pl.DataFrame:
        return (
            self._table.hstack(evidence.features(self._clues, len(self._labels))) if evidence else self._table
        )


def _labelled(extraction: Extraction, labels: Labels) -> pl.DataFrame:
    """The candidates that have a `_label`. Against a gold list, a large corpus gives a random sample."""
    share = min(_MAX_ROWS / max(len(extraction), 1), 1) if labels.gold else 1
    sampled = (
        frame.filter(extraction.index.keys[frame[Private.ID].to_numpy()] % 1000 < 1000 * share)
        for frame in extraction.frames()
    )
    return labels.labelled(sampled, extraction.search)


def _shift_for_best_f(log_odds: Array, labels: Array) -> float:
    """The shift that makes 0.5 the cut with the best F.

    For true probabilities, that cut is half of the best F (Lipton et al. 2014). Against a gold list most
    candidates are wrong, and an unshifted cut at 0.5 would keep too few.
    """
    hits = np.cumsum(labels[np.argsort(-log_odds)])
    cut = float(f_score(hits, np.arange(1, len(hits) + 1), hits[-1]).max()) / 2
    return float(np.log((1 - cut) / cut))
