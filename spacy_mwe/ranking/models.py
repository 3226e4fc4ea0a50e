"""Fitted classifiers as plain arrays, which give log-odds without scikit-learn."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, fields
from typing import Any

import numpy as np

from ..support.arrays import Array, offsets_of

_BLOCK_CELLS = 100_000


@dataclass(frozen=True)
class Linear:
    """x . weights + x . products . x + bias, where x is the features scaled and kept within `limit`."""

    centres: Array
    scales: Array
    limit: float
    weights: Array
    bias: float
    products: Array | None = None

    def scaled(self, features: Array) -> Array:
        # A missing value counts as an ordinary one.
        return np.asarray(
            np.nan_to_num((features - self.centres) / self.scales).clip(-self.limit, self.limit)
        )

    def log_odds(self, features: Array) -> Array:
        x = self.scaled(features)
        squares = 0 if self.products is None else ((x @ self.products) * x).sum(axis=1)
        return np.asarray(x @ self.weights + squares + self.bias)


@dataclass(frozen=True)
class Trees:
    """The nodes of all trees. Node i's children are at 2i and 2i + 1, and a leaf is its own child."""

    roots: Array
    columns: Array
    thresholds: Array
    missing_goes_right: Array
    children: Array
    values: Array
    depth: int
    bias: float

    @classmethod
    def mean(cls, models: Sequence[Trees]) -> Trees:
        """The model whose log-odds are the mean of theirs."""
        shifts = offsets_of([len(model.values) for model in models])
        return cls(
            np.concatenate([model.roots + shift for model, shift in zip(models, shifts)]),
            np.concatenate([model.columns for model in models]),
            np.concatenate([model.thresholds for model in models]),
            np.concatenate([model.missing_goes_right for model in models]),
            np.concatenate([model.children + shift for model, shift in zip(models, shifts)]),
            np.concatenate([model.values for model in models]) / len(models),
            max(model.depth for model in models),
            sum(model.bias for model in models) / len(models),
        )

    def log_odds(self, features: Array) -> Array:
        totals = np.full(len(features), self.bias)
        step = _BLOCK_CELLS // len(self.roots) + 1
        for start in range(0, len(features), step):
            block = np.ascontiguousarray(features[start : start + step])
            row_starts = np.arange(len(block))[:, None] * block.shape[1]
            nodes, has_missing = self.roots[None, :], np.isnan(block).any()
            for _ in range(self.depth):
                values = block.take(row_starts + self.columns.take(nodes))
                goes_right = values > self.thresholds.take(nodes)
                if has_missing:
                    goes_right |= np.isnan(values) & self.missing_goes_right.take(nodes)
                nodes = self.children.take(2 * nodes + goes_right)
            totals[start : start + step] += self.values.take(nodes).sum(axis=1)
        return totals


Model = Linear | Trees


def model_to_data(model: Model, prefix: str) -> dict[str, Any]:
    return {f"{prefix}{field.name}": getattr(model, field.name) for field in fields(model)}


def model_from_data(data: dict[str, Any], prefix: str) -> Model:
    kind = Trees if f"{prefix}roots" in data else Linear
    return kind(**{field.name: data[f"{prefix}{field.name}"] for field in fields(kind)})
