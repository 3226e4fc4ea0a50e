"""The network: one expert that reads a proposal's features and, optionally, one that reads a tok2vec.

Each has its own loss. Trained as one, the encoder learns the training set by heart and the features go unused.
"""

from collections.abc import Callable, Iterable
from typing import Any, NamedTuple

import numpy as np
from spacy.tokens import Doc
from thinc.api import Dropout, Linear, Model, Relu, chain, residual

from ...support.arrays import Array
from ...support.errors import MweError
from ..features.inputs import Features
from .layers import (
    Backprop,
    Layer,
    embedding_sum,
    end_vectors,
    on_device,
    pool_members,
    standardize,
    token_vectors,
)
from .loss import FIRST_LABEL

_PRIOR = -3.0  # as a logit: about one proposal in twenty is right


class Batch(NamedTuple):
    docs: list[Doc]
    chunks: Iterable[Features]
    uses_vectors: bool


def build_model(
    tok2vec: Layer | None, tok2vec_share: float, width: int, feature_dropout: float, noise: float
) -> Layer:
    """Gives scores of shape (experts, proposals, outputs). Its attribute "shares" blends the experts."""
    if not 0 <= tok2vec_share <= 1 or not 0 <= feature_dropout < 1:
        raise MweError("tok2vec_share and feature_dropout are shares, so they must be between 0 and 1.")
    layers: dict[str, Layer] = {
        "numbers": chain(standardize(noise), Linear(width)),
        "embedded": embedding_sum(width, feature_dropout, scale=0.02),
        "weighted": embedding_sum(FIRST_LABEL, feature_dropout, scale=0),
        "vectors": Linear(width),
        "hidden": chain(Dropout(), residual(Relu(width, width)), Linear(nI=width)),
    }
    if tok2vec is not None:
        layers["tok2vec"] = tok2vec
        layers["projection"] = Linear(4 * width)
        layers["context"] = chain(Relu(width, 4 * width), Linear(nI=width))
    shares = [1.0] if tok2vec is None else [1 - tok2vec_share, tok2vec_share]
    return Model(
        "mwe_tagger",
        _forward,
        init=_init,
        layers=[*layers.values()],
        refs={**layers},
        attrs={"shares": shares},
    )


def set_sizes(model: Layer, n_labels: int, n_embedded: int, n_weighted: int) -> None:
    model.get_ref("embedded").set_dim("nV", n_embedded + 1, force=True)
    model.get_ref("weighted").set_dim("nV", n_weighted + 1, force=True)
    for name in filter(model.has_ref, ("hidden", "context")):
        for layer in (model.get_ref(name), model.get_ref(name).layers[-1]):
            layer.set_dim("nO", FIRST_LABEL + n_labels, force=True)


def add_labels(model: Layer, n_new: int) -> None:
    """A trained model gets more labels, of which it knows nothing yet."""
    for name in filter(model.has_ref, ("hidden", "context")):
        last = model.get_ref(name).layers[-1]
        # Thinc resizes no layer that has parameters.
        kept = {param: model.ops.to_numpy(last.get_param(param)) for param in ("W", "b")}
        for param in kept:
            last.set_param(param, None)
        for layer in (model.get_ref(name), last):
            layer.set_dim("nO", len(kept["b"]) + n_new, force=True)
        for param, rows in kept.items():
            last.set_param(
                param,
                on_device(model.ops, np.concatenate([rows, np.zeros((n_new, *rows.shape[1:]), "f")])),
            )


def _init(model: Layer, X: Batch | None = None, Y: object = None) -> None:
    if X is None:
        return
    numbers = on_device(model.ops, np.concatenate([chunk.numbers for chunk in X.chunks]))
    model.get_ref("numbers").layers[-1].set_dim("nI", numbers.shape[1], force=True)
    model.get_ref("numbers").initialize(numbers)
    for name in filter(model.has_ref, ("embedded", "weighted", "hidden", "context")):
        model.get_ref(name).initialize()
    if X.uses_vectors:
        model.get_ref("vectors").set_dim("nI", 2 * X.docs[0].vocab.vectors.shape[1], force=True)
        model.get_ref("vectors").initialize()
    if model.has_ref("tok2vec"):
        tok2vec = model.get_ref("tok2vec").initialize(X.docs[:10])
        model.get_ref("projection").set_dim("nI", _width_of(tok2vec, X.docs[:1]), force=True)
        model.get_ref("projection").initialize()


def _width_of(tok2vec: Layer, docs: list[Doc]) -> int:
    # A transformer listener is given its width by the component that it listens to.
    known = (node.get_dim("nO") for node in tok2vec.walk() if "listener" in node.name and node.has_dim("nO"))
    return tok2vec.maybe_get_dim("nO") or next(known, None) or int(tok2vec.predict(docs)[0].shape[1])


def _forward(model: Layer, batch: Batch, is_train: bool) -> tuple[Any, Backprop]:
    xp = model.ops.xp
    vectors = token_vectors(batch.docs) if batch.uses_vectors else None
    encoded, backprop_encoded = (
        _encode(model, batch.docs, is_train) if model.has_ref("tok2vec") else (None, None)
    )
    scores, callbacks = [], []
    for chunk in batch.chunks:
        experts = [_read_features(model, chunk, vectors, is_train)]
        if encoded is not None:
            experts.append(_read_context(model, chunk, encoded, is_train))
        scores.append(xp.stack([output for output, _ in experts]))
        if is_train:
            callbacks.append([callback for _, callback in experts])

    def backprop(d_scores: Any) -> None:
        d_chunks = xp.split(d_scores, np.cumsum([part.shape[1] for part in scores])[:-1].tolist(), axis=1)
        d_encoded = None if encoded is None else xp.zeros_like(encoded)
        for d_chunk, (backprop_features, *others) in zip(d_chunks, callbacks):
            backprop_features(xp.ascontiguousarray(d_chunk[0]))
            for backprop_context in others:
                d_encoded += backprop_context(xp.ascontiguousarray(d_chunk[1]))
        if backprop_encoded is not None:
            backprop_encoded(d_encoded)

    n_outputs = model.get_ref("hidden").get_dim("nO")
    joined = xp.concatenate([xp.zeros((len(model.attrs["shares"]), 0, n_outputs), "f"), *scores], axis=1)
    joined[:, :, :FIRST_LABEL] += _PRIOR
    return joined, backprop


def _read_features(
    model: Layer, chunk: Features, vectors: Array | None, is_train: bool
) -> tuple[Any, Backprop]:
    inputs = {"numbers": chunk.numbers, "embedded": chunk.embedded}
    if vectors is not None:
        inputs["vectors"] = end_vectors(vectors, chunk)
    parts = [model.get_ref(name)(on_device(model.ops, values), is_train) for name, values in inputs.items()]
    summed = sum((output for output, _ in parts[1:]), parts[0][0])
    is_active = summed > 0
    scores, backprop_hidden = model.get_ref("hidden")(summed * is_active, is_train)
    weights, backprop_weights = model.get_ref("weighted")(on_device(model.ops, chunk.weighted), is_train)
    scores[:, :FIRST_LABEL] += weights

    def backprop(d_scores: Any) -> None:
        backprop_weights(model.ops.as_contig(d_scores[:, :FIRST_LABEL]))
        d_summed = backprop_hidden(d_scores) * is_active
        for _, backprop_part in parts:
            backprop_part(d_summed)

    return scores, backprop


def _encode(model: Layer, docs: list[Doc], is_train: bool) -> tuple[Any, Callable[[Any], object]]:
    by_doc, backprop_docs = model.get_ref("tok2vec")(docs, is_train)
    encoded, backprop = model.get_ref("projection")(model.ops.flatten(by_doc), is_train)
    lengths = model.ops.asarray1i([len(doc) for doc in docs])
    return encoded, lambda d_encoded: backprop_docs(model.ops.unflatten(backprop(d_encoded), lengths))


def _read_context(model: Layer, chunk: Features, encoded: Any, is_train: bool) -> tuple[Any, Backprop]:
    pooled, backprop_pooled = pool_members(model.ops, encoded, chunk)
    scores, backprop = model.get_ref("context")(pooled, is_train)
    return scores, lambda d_scores: backprop_pooled(backprop(d_scores))
