"""Learns from a review session as a correction to the default ranker.

A person labels the top of a list. Among those candidates the default ranker's opinion hardly varies, so a
model fitted from nothing gives it no weight, and then knows nothing about the rest of the list. Here that
opinion is kept as it is, and the labels only add to it. The constants were chosen on ACTER's corruption
and dressage domains.
"""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from ...support.arrays import Array
from ..features.rows import Rows
from ..ranker import PRIOR, Ranker, probability
from .fitting import Examples, Fitted, standardizing

_STRENGTH = 0.002  # scikit-learn's C
_LIMIT = 2  # standard deviations, so that a trend is not followed far beyond the labelled rows
# Evidence from words holds anywhere in the list, and so is let count for more than the other features.
_WORD_SCALE = 3
_LOG_ODDS_SCALE = 100  # keeps the default ranker's opinion within _LIMIT
_SAMPLE_ROWS = 2000


def are_from_the_top(rejected: Array, prior: Ranker, candidates: Rows) -> bool:
    """Whether even the rejected rows, given by the prior's log-odds, are mostly among its best quarter."""
    # Candidates are in the order of their hashes, so the first ones are a random sample.
    sample = replace(candidates, frame=candidates.frame.head(_SAMPLE_ROWS))
    return bool(np.median(rejected) > np.quantile(prior.log_odds(sample), 0.75))


def fit_correction(examples: Examples, features: Sequence[str], word_features: Sequence[str]) -> Fitted:
    """Logistic regression with an offset, which scikit-learn does not have."""
    from scipy.optimize import minimize

    prior = features.index(PRIOR)
    is_word = [name in word_features and not name.endswith("_examples") for name in features]
    blank = standardizing(examples.features, _LIMIT)
    freedom = np.where(is_word, _WORD_SCALE, 1)
    freedom[prior] = 0
    x, offsets = blank.scaled(examples.features) * freedom, examples.features[:, prior]

    def loss_and_gradient(parameters: Array) -> tuple[float, Array]:
        bias, weights = parameters[0], parameters[1:]
        log_odds = x @ weights + bias + offsets
        errors = probability(log_odds) - examples.labels
        loss = (np.logaddexp(0, log_odds) - examples.labels * log_odds).sum()
        return float(loss + weights @ weights / (2 * _STRENGTH)), np.append(
            errors.sum(), errors @ x + weights / _STRENGTH
        )

    found = minimize(loss_and_gradient, np.zeros(len(freedom) + 1), jac=True, method="L-BFGS-B").x
    model = replace(blank, weights=found[1:] * freedom, bias=float(found[0]))
    model.centres[prior], model.scales[prior], model.weights[prior] = 0, _LOG_ODDS_SCALE, _LOG_ODDS_SCALE
    return Fitted(model, abs(model.weights) * model.scaled(examples.features).std(axis=0))
