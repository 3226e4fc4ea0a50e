"""The parts of the network that Thinc does not have."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
from spacy.tokens import Doc
from thinc.api import Model, Ops

from ...support.arrays import Array
from ..features.inputs import Features

Layer = Model[Any, Any]
Backprop = Callable[[Any], Any]

_VECTOR_LENGTH = 2


def on_device(ops: Ops, values: Any) -> Any:
    """Untyped, since Thinc's array types do not admit NumPy's."""
    return ops.asarray(values)


def standardize(noise: float) -> Layer:
    """Scales each column as in the sample that it is initialized with. In training it adds noise."""
    attrs = {"noise": noise, "means": None, "scales": None}
    return Model("standardize", _standardize, init=_measure_columns, attrs=attrs)


def _measure_columns(model: Layer, X: Any = None, Y: object = None) -> None:
    sample = model.ops.to_numpy(X)
    model.attrs.update(means=sample.mean(axis=0), scales=1 / (sample.std(axis=0) + 0.1))


def _standardize(model: Layer, numbers: Any, is_train: bool) -> tuple[Any, Backprop]:
    scaled = (numbers - model.ops.asarray(model.attrs["means"])) * model.ops.asarray(model.attrs["scales"])
    if is_train:
        # Uniform noise of this width has the standard deviation `noise`, and is much quicker to draw.
        scaled += (_uniform(model.ops, scaled.shape) - 0.5) * (model.attrs["noise"] * 12**0.5)
    return model.ops.as_contig(scaled), lambda d_scaled: None


def embedding_sum(width: int, dropout: float, scale: float) -> Layer:
    """Adds up the rows that each row of ids names. Id 0 is nothing, and dropout drops whole ids."""
    return Model(
        "embedding_sum",
        _sum_embeddings,
        init=_draw_embeddings,
        dims={"nO": width, "nV": None},
        params={"E": None},
        attrs={"id_dropout": dropout, "scale": scale},
    )


def _draw_embeddings(model: Layer, X: object = None, Y: object = None) -> None:
    table = np.random.normal(0, model.attrs["scale"], (model.get_dim("nV"), model.get_dim("nO")))
    table[0] = 0
    model.set_param("E", on_device(model.ops, table.astype("f")))


def _sum_embeddings(model: Layer, ids: Any, is_train: bool) -> tuple[Any, Backprop]:
    ops, dropout = model.ops, model.attrs["id_dropout"]
    table: Any = model.get_param("E")
    if is_train:
        ids = ids * (_uniform(ops, ids.shape) >= dropout)
    summed = ops.gather_add(table, ops.as_contig(ids))

    def backprop(d_summed: Any) -> None:
        d_table = ops.xp.zeros_like(table)
        for column in ids.T:
            ops.scatter_add(d_table, ops.as_contig(column), d_summed)
        d_table[0] = 0
        model.inc_grad("E", d_table)

    return summed if is_train else summed * (1 - dropout), backprop


def _uniform(ops: Ops, shape: tuple[int, ...]) -> Any:
    # Seeded from the global generator, which is the one that spaCy's `seed` setting controls.
    return on_device(ops, np.random.default_rng(np.random.randint(2**31 - 1)).random(shape, np.float32))


def token_vectors(docs: Sequence[Doc]) -> Array:
    """The static vector of each token, all of one length, or zeros."""
    vectors = docs[0].vocab.vectors
    keys = np.concatenate([doc.to_array(vectors.attr) for doc in docs])
    types, numbers = np.unique(keys, return_inverse=True)
    found = Ops().to_numpy(vectors.get_batch(types.tolist()))
    if vectors.mode == "default":
        found[Ops().to_numpy(vectors.find(keys=types.tolist())) < 0] = 0
    found *= _VECTOR_LENGTH / (np.linalg.norm(found, axis=1, keepdims=True) + 1e-6)
    by_token: Array = found.take(numbers, axis=0)
    return by_token


def end_vectors(vectors: Array, chunk: Features) -> Array:
    return vectors.take(np.column_stack(_ends(chunk)), axis=0).reshape(len(chunk.sizes), -1)


def pool_members(ops: Ops, encoded: Any, chunk: Features) -> tuple[Any, Backprop]:
    """Each quarter of a token's vector has one use: as first word, as last, in the mean, times the last."""
    xp = ops.xp
    first, last, members, sizes = (
        on_device(ops, each.astype("i")) for each in (*_ends(chunk), chunk.members, chunk.sizes)
    )
    as_first, as_last, in_mean, as_factor = xp.split(encoded, 4, axis=1)
    factors, lasts = as_factor[first], as_last[last]
    pooled = xp.hstack([as_first[first], lasts, ops.reduce_mean(in_mean[members], sizes), factors * lasts])

    def backprop(d_pooled: Any) -> Any:
        d_first, d_last, d_mean, d_product = map(ops.as_contig, xp.split(d_pooled, 4, axis=1))
        parts = [
            (first, d_first),
            (last, d_last + d_product * factors),
            (members, ops.backprop_reduce_mean(d_mean, sizes)),
            (first, d_product * lasts),
        ]
        d_quarters = xp.zeros((4, *as_first.shape), "f")
        for d_quarter, (rows, d_rows) in zip(d_quarters, parts):
            ops.scatter_add(d_quarter, rows, d_rows)
        return xp.hstack(list(d_quarters))

    return pooled, backprop


def _ends(chunk: Features) -> tuple[Array, Array]:
    ends = np.cumsum(chunk.sizes)
    return chunk.members.take(ends - chunk.sizes), chunk.members.take(ends - 1)
