"""Going on from a trained tagger, without losing what it knows.

A few sentences would overwrite all that the weights have learnt. So the result lies between the old weights and the
new (Wortsman et al. 2022), nearer to the new the more text there is. The counts take in the new text in full.
"""

from collections.abc import Iterator
from typing import Any, NamedTuple

from ..knowledge import Knowledge
from ..model.layers import Layer

_HALFWAY = 1000  # expressions


class Base(NamedTuple):
    knowledge: Knowledge
    weights: list[Any]
    threshold: float
    own_share: float

    @classmethod
    def of(cls, knowledge: Knowledge, model: Layer, threshold: float, n_new: int) -> "Base":
        weights = [layer.get_param(name).copy() for layer, name in _parameters(model)]
        return cls(knowledge, weights, threshold, n_new / (n_new + _HALFWAY))

    def draw_back(self, model: Layer, threshold: float) -> float:
        """Changes the model's weights, and returns its threshold."""
        for (layer, name), old in zip(_parameters(model), self.weights):
            layer.set_param(name, old + self.own_share * (layer.get_param(name) - old))
        return self.threshold + self.own_share * (threshold - self.threshold)


def _parameters(model: Layer) -> Iterator[tuple[Layer, str]]:
    return ((layer, name) for layer in model.walk() for name in layer.param_names if layer.has_param(name))
