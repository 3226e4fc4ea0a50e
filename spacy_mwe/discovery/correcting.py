"""Learns from a review session as a correction to the default ranker.

A person labels the top of a list. Among those candidates the default ranker's opinion hardly varies, so a
model fitted from nothing gives it no weight, and then knows nothing about the rest of the list. Here that
opinion is kept as it is, and the labels only add to it. The constants were chosen on ACTER's corruption
and dressage domains.
"""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

import numpy as np

from ..support.arrays import Array
from .fitting import MIN_EXAMPLES_FOR_TREES, Examples, Fitted, fit_default, standardizing
from .ranker import PRIOR, probability

_STRENGTH = 0.002  # scikit-learn's C
_LIMIT = 2  # standard deviations, so that a trend is not followed far beyond the labelled rows
# Evidence from words holds anywhere in the list, and so is let count for more than the other features.
_WORD_SCALE = 3
_LOG_ODDS_SCALE = 100  # keeps the default ranker's opinion within _LIMIT
_FOLDS = 3
# Labels that ask for something other than terms are fitted from nothing, if that cuts the loss to this share.
_CLEARLY_BETTER = 0.8


def fit_after_review(examples: Examples, features: Sequence[str], word_features: Sequence[str]) -> Fitted:
    if not _FOLDS <= examples.smaller_class() < MIN_EXAMPLES_FOR_TREES:
        return fit_default(examples)
    is_word = np.array([name in word_features and not name.endswith("_examples") for name in features])
    correct = partial(_fit_correction, prior=features.index(PRIOR), is_word=is_word)
    is_other_task = _held_out_loss(fit_default, examples) < _CLEARLY_BETTER * _held_out_loss(
        correct, examples
    )
    return fit_default(examples) if is_other_task else correct(examples)


def _fit_correction(examples: Examples, prior: int, is_word: Array) -> Fitted:
    """Logistic regression with an offset, which scikit-learn does not have."""
    from scipy.optimize import minimize

    blank = standardizing(examples.features, _LIMIT)
    freedom = np.where(is_word, _WORD_SCALE, 1)
    freedom[prior] = 0
    x, offsets = blank.scaled(examples.features) * freedom, examples.features[:, prior]
    shares = examples.shares()

    def loss_and_gradient(parameters: Array) -> tuple[float, Array]:
        bias, weights = parameters[0], parameters[1:]
        log_odds = x @ weights + bias + offsets
        errors = shares * (probability(log_odds) - examples.labels)
        loss = shares @ _losses(log_odds, examples.labels) + weights @ weights / (2 * _STRENGTH)
        return float(loss), np.append(errors.sum(), errors @ x + weights / _STRENGTH)

    found = minimize(loss_and_gradient, np.zeros(len(freedom) + 1), jac=True, method="L-BFGS-B").x
    model = replace(blank, weights=found[1:] * freedom, bias=float(found[0]))
    model.centres[prior], model.scales[prior], model.weights[prior] = 0, _LOG_ODDS_SCALE, _LOG_ODDS_SCALE
    return Fitted(model, abs(model.weights) * model.scaled(examples.features).std(axis=0))


def _held_out_loss(fit: Callable[[Examples], Fitted], examples: Examples) -> float:
    folds = np.zeros(len(examples.ids), int)
    for label in (False, True):
        rows = examples.labels == label
        folds[rows] = np.unique(examples.ids[rows], return_inverse=True)[1] % _FOLDS
    total = 0.0
    for fold in range(_FOLDS):
        model, held_out = fit(examples.take(folds != fold)).model, examples.take(folds == fold)
        total += held_out.shares() @ _losses(model.log_odds(held_out.features), held_out.labels)
    return total


def _losses(log_odds: Array, labels: Array) -> Array:
    return np.asarray(np.logaddexp(0, log_odds) - labels * log_odds)
