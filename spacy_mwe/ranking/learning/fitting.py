"""Fits classifiers with scikit-learn, and takes their arrays out."""

from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from ...support.arrays import Array, offsets_of
from ..models import Linear, Model, Trees

# With fewer examples of a class than this, trees overfit and a linear model does better.
MIN_EXAMPLES_FOR_TREES = 500
_ENOUGH_REJECTED = 30_000
_MAX_SVM_ROWS = 8_000
_MAX_LOGISTIC_CLASS = 5_000


class Examples(NamedTuple):
    features: Array  # (m, f)
    labels: Array  # (m,) of booleans

    def take(self, rows: Array) -> "Examples":
        return Examples(*(values[rows] for values in self))

    def sample(self, size: int) -> "Examples":
        return self.take(np.sort(np.random.default_rng(0).permutation(len(self.labels))[:size]))


class Fitted(NamedTuple):
    model: Model
    importances: Array  # (f,)


def fit_default(examples: Examples) -> Fitted:
    rejected, accepted = np.bincount(examples.labels)
    if min(rejected, accepted) < MIN_EXAMPLES_FOR_TREES:
        return fit_linear(examples)
    # Most rejected candidates are easy. Leaving some out saves time, and the bias makes up for them.
    share = min(max(3 * accepted, _ENOUGH_REJECTED) / rejected, 1)
    is_kept = examples.labels | (np.random.default_rng(0).random(len(examples.labels)) < share)
    model, importances = fit_trees(examples.take(is_kept))
    return Fitted(replace(model, bias=model.bias + float(np.log(share))), importances)


def fit_trees(examples: Examples, **settings: object) -> Fitted:
    from sklearn.ensemble import HistGradientBoostingClassifier
    from threadpoolctl import threadpool_limits

    defaults = {"max_iter": 400, "max_depth": 12, "max_leaf_nodes": 96, "learning_rate": 0.05}
    defaults |= {"min_samples_leaf": 25, "max_features": 0.08, "max_bins": 63}
    booster = HistGradientBoostingClassifier(
        **defaults | settings, l2_regularization=5, early_stopping=False, random_state=0
    )
    # A column with no value at all cannot be binned.
    features = np.where(np.isnan(examples.features).all(axis=0), 0, examples.features)
    # OpenMP's threads wait on each other for minutes if anything else runs, so folds go side by side instead.
    with threadpool_limits(1, "openmp"):
        booster.fit(features, examples.labels)
    trees = [tree.nodes for (tree,) in booster._predictors]
    nodes, roots = np.concatenate(trees), offsets_of([len(tree) for tree in trees])[:-1]
    is_leaf = nodes["is_leaf"].astype(bool)
    children = (
        np.stack([nodes["left"], nodes["right"]], axis=1) + np.repeat(roots, list(map(len, trees)))[:, None]
    )
    model = Trees(
        roots,
        nodes["feature_idx"].astype(np.int64),
        nodes["num_threshold"].copy(),
        nodes["missing_go_to_left"] == 0,
        np.where(is_leaf[:, None], np.arange(len(nodes))[:, None], children).ravel(),
        nodes["value"].copy(),
        max(int(nodes["depth"].max()), 1),
        float(booster._baseline_prediction.item()),
    )
    gains = np.bincount(model.columns[~is_leaf], nodes["gain"][~is_leaf], examples.features.shape[1])
    return Fitted(model, gains)


def fit_linear(examples: Examples, strength: float = 0.05) -> Fitted:
    """Logistic regression on standardized features."""
    from sklearn.linear_model import LogisticRegression

    blank = standardizing(examples.features, limit=4)
    fitted = LogisticRegression(C=strength, max_iter=500)
    fitted.fit(blank.scaled(examples.features), examples.labels)
    return Fitted(
        replace(blank, weights=fitted.coef_[0], bias=float(fitted.intercept_[0])), abs(fitted.coef_[0])
    )


def fit_logistic(examples: Examples) -> Fitted:
    """Nevěřilová 2018: features scaled to [-1, 1], equal classes, and recursive feature elimination."""
    from sklearn.feature_selection import RFE, RFECV
    from sklearn.linear_model import LogisticRegression

    size = min(min(np.bincount(examples.labels)), _MAX_LOGISTIC_CLASS)
    shuffled = np.random.default_rng(0).permutation(len(examples.labels))
    balanced = examples.take(
        np.concatenate([shuffled[examples.labels[shuffled] == c][:size] for c in (0, 1)])
    )
    blank, width = _between_minus_one_and_one(balanced.features), examples.features.shape[1]
    regression, step = LogisticRegression(max_iter=1000), max(width // 12, 1)
    selector = (
        RFECV(regression, step=step, cv=3) if size >= 3 else RFE(regression, n_features_to_select=width)
    )
    weights = np.zeros(width)
    if width > 1:
        regression = selector.fit(blank.scaled(balanced.features), balanced.labels).estimator_
        weights[selector.support_] = regression.coef_[0]
    else:
        weights[:] = regression.fit(blank.scaled(balanced.features), balanced.labels).coef_[0]
    importances = abs(weights) * blank.scaled(balanced.features).std(axis=0)
    return Fitted(replace(blank, weights=weights, bias=float(regression.intercept_[0])), importances)


def fit_svm(examples: Examples) -> Fitted:
    """Ramisch et al. 2010: an SVM with a polynomial kernel.

    The kernel, of degree two, is written out as products of features, so that fitting takes linear time.
    Classes are weighted equally, and a fitted slope turns the margin into log-odds.
    """
    from sklearn.linear_model import LogisticRegression
    from sklearn.svm import LinearSVC

    width = examples.features.shape[1]
    examples = examples.sample(min(_MAX_SVM_ROWS, 20_000_000 // width**2))
    blank = _between_minus_one_and_one(examples.features)
    x, (left, right) = blank.scaled(examples.features), np.triu_indices(width)
    expanded = np.hstack([x, x[:, left] * x[:, right]])
    svm = LinearSVC(class_weight="balanced", dual=False, tol=1e-2).fit(expanded, examples.labels)
    sigmoid = LogisticRegression(fit_intercept=False, class_weight="balanced")
    slope = float(sigmoid.fit(svm.decision_function(expanded)[:, None], examples.labels).coef_[0, 0])
    products = np.zeros((width, width))
    products[left, right] = slope * svm.coef_[0, width:]
    model = replace(
        blank, weights=slope * svm.coef_[0, :width], products=products, bias=slope * float(svm.intercept_[0])
    )
    slopes = model.weights + x @ (products + products.T)
    return Fitted(model, abs(slopes).mean(axis=0) * x.std(axis=0))


def standardizing(features: Array, limit: float) -> Linear:
    known = np.ma.masked_invalid(features.astype(float))
    return _blank(known.mean(axis=0).filled(0), known.std(axis=0).filled(0), limit)


def _between_minus_one_and_one(features: Array) -> Linear:
    known = np.ma.masked_invalid(features.astype(float))
    low, high = known.min(axis=0).filled(0), known.max(axis=0).filled(0)
    return _blank((high + low) / 2, (high - low) / 2, limit=1)


def _blank(centres: Array, scales: Array, limit: float) -> Linear:
    return Linear(centres, np.where(scales > 1e-9, scales, np.inf), limit, np.zeros(len(centres)), 0.0)


CLASSIFIERS: dict[str, Callable[[Examples], Fitted]] = {
    "default": fit_default,
    "svm": fit_svm,
    "logistic": fit_logistic,
}
