"""What the model's outputs mean, and how wrong they are."""

import numpy as np

from ...support.arrays import Array
from ..groups import Groups

# The columns of the scores. One logit per label follows.
IS_EXPRESSION, BEATS_RIVALS, FIRST_LABEL = range(3)

_RIVAL_WEIGHT = 0.5
_LABEL_WEIGHT = 0.3


def sigmoid(logits: Array) -> Array:
    probabilities: Array = 1 / (1 + np.exp(-logits.clip(-30, 30)))
    return probabilities


def loss_gradient(scores: Array, groups: Groups, labels: Array) -> Array:
    """The gradient of three cross-entropies. `labels` has a label's number, or -1 for a wrong proposal.

    The second is over the proposals that hold one word, and none of them. It is there only to teach the
    hidden layers where expressions end.
    """
    is_right = labels >= 0
    gradient = np.zeros_like(scores)
    gradient[:, IS_EXPRESSION] = sigmoid(scores[:, IS_EXPRESSION]) - is_right
    odds = np.exp(scores[:, BEATS_RIVALS].clip(-30, 30)).take(groups.owners)
    truth = is_right.take(groups.owners)
    predicted = odds / (1 + np.bincount(groups.slots, odds).take(groups.slots))
    wanted = truth / np.bincount(groups.slots, truth).take(groups.slots).clip(1)
    gradient[:, BEATS_RIVALS] = _RIVAL_WEIGHT * groups.sum(predicted - wanted)
    logits = scores[is_right, FIRST_LABEL:]
    label_odds = np.exp(logits - logits.max(axis=1, keepdims=True))
    label_odds /= label_odds.sum(axis=1, keepdims=True)
    label_odds[np.arange(len(logits)), labels[is_right]] -= 1
    gradient[is_right, FIRST_LABEL:] = _LABEL_WEIGHT * label_odds
    return gradient
