"""Tags as `nlp.pipe` does, but does only once what is the same for every use of a word.

A word's embedding depends on that word alone. And once each classifier has made its guess for a token, all that the
components write depends on the word and those guesses. So the pipeline's own components run on one token of each kind.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from itertools import pairwise
from typing import TYPE_CHECKING, Any

import numpy as np

from ...support.arrays import Array, offsets_of, run_starts
from ...support.hashing import hash_sequences
from ...support.workers import batched_by_size
from ..docs import DocEncoder
from ..table import TokenTable
from .shapes import Shape, shape_of

if TYPE_CHECKING:
    from spacy.language import Language
    from spacy.tokens import Doc

_WRITTEN: list[Any] = ["TAG", "POS", "MORPH", "LEMMA", "DEP"]
_READ = ["ORTH", "SPACY", "NORM", "SENT_START", *_WRITTEN]
_ORTH, _SPACY, _NORM, _SENT_START = range(4)
_ENCODED_AT_ONCE = 1000  # tokens, whose arrays then stay in the processor's cache
_MAX_REMEMBERED = 100_000


class _Memo:
    """Rows that have been computed, by hash."""

    def __init__(self) -> None:
        self._numbers: dict[int, int] = {}
        self._rows: Array = np.zeros(0)

    def rows(self, hashes: Array, compute: Callable[[Array], Array]) -> Array:
        """`compute` gets the position of one use of each new hash."""
        keys, firsts, positions = np.unique(hashes, return_index=True, return_inverse=True)
        if len(self._numbers) > _MAX_REMEMBERED:
            self._numbers.clear()
        known = len(self._numbers)
        numbers = np.array([self._numbers.get(key, -1) for key in keys.tolist()])
        if len(new := np.flatnonzero(numbers < 0)):
            computed = compute(firsts[new])
            if len(self._rows) < known + len(new):
                grown = np.empty((2 * (known + len(new)), *computed.shape[1:]), computed.dtype)
                grown[:known] = self._rows[:known] if known else 0
                self._rows = grown
            numbers[new] = np.arange(known, known + len(new))
            self._rows[numbers[new]] = computed
            self._numbers.update(zip(keys[new].tolist(), numbers[new].tolist()))
        return self._rows.take(numbers.take(positions), axis=0)


class Shortcut:
    """For one pipeline, which must not change while this is in use."""

    def __init__(self, nlp: Language, shape: Shape) -> None:
        self._nlp, self._shape = nlp, shape
        self._embeddings, self._annotations, self._in_rules = _Memo(), _Memo(), _Memo()

    @classmethod
    def of(cls, nlp: Language, components: Mapping[str, str]) -> Shortcut | None:
        """None if these components, each with its factory, may look further than a word."""
        shape = shape_of(nlp, components)
        return shape and cls(nlp, shape)

    def table(self, inputs: Iterable[str | Doc]) -> TokenTable:
        docs = [self._nlp.make_doc(each) if isinstance(each, str) else each for each in inputs]
        tokens, starts = (
            np.concatenate([doc.to_array(_READ) for doc in docs]),
            offsets_of(list(map(len, docs))),
        )
        if len(tokens):
            vectors = self._encoded(tokens, starts)
            guesses = [
                layer.predict(vectors).argmax(axis=1).astype(np.uint64) for layer in self._shape.classifiers
            ]
            kinds = hash_sequences([tokens[:, _ORTH], *tokens[:, _NORM:].T, *guesses])
            tokens[:, -len(_WRITTEN) :] = self._annotated(tokens, vectors, kinds, starts)
        values = dict(zip(map(str.lower, _READ), tokens.T))
        return DocEncoder().encode_arrays(
            values, starts, [""] * len(docs), self._nlp.vocab.strings.__getitem__
        )

    def _doc(self, tokens: Array) -> Doc:
        from spacy.tokens import Doc

        words = [self._nlp.vocab.strings[orth] for orth in tokens[:, _ORTH].tolist()]
        doc = Doc(self._nlp.vocab, words, tokens[:, _SPACY].astype(bool).tolist())
        values: Any = np.ascontiguousarray(tokens[:, _NORM:])
        return doc.from_array(_READ[_NORM:], values)

    def _encoded(self, tokens: Array, starts: Array) -> Array:
        embedded = self._embeddings.rows(
            hash_sequences(tokens[:, : _NORM + 1].T),
            lambda new: self._shape.embed.predict([self._doc(tokens[new])])[0],
        )
        by_doc = (embedded[start:end] for start, end in pairwise(starts.tolist()) if end > start)
        batches = batched_by_size(by_doc, len, _ENCODED_AT_ONCE)
        return np.concatenate([each for batch in batches for each in self._shape.encode.predict(batch)])

    def _annotated(self, tokens: Array, vectors: Array, kinds: Array, starts: Array) -> Array:
        """Neighbours that may be in one rule, as *gon na* are, stay together, and the run is a part of their kind."""
        is_in_rule = self._in_rules.rows(
            tokens[:, _ORTH], lambda new: self._shape.are_in_rules(self._doc(tokens[new]))
        )
        goes_on = is_in_rule & np.roll(is_in_rule, 1)
        goes_on[starts[starts < len(tokens)]] = False
        runs = np.cumsum(~goes_on) - 1
        bounds = np.append(run_starts(runs), len(tokens))
        places = (np.arange(len(tokens)) - bounds[runs] + 1).astype(np.uint64)
        of_runs = np.add.reduceat(hash_sequences([kinds, places]) * (2 * kinds + 1), bounds[:-1])

        def compute(new: Array) -> Array:
            written = np.zeros((len(tokens), len(_WRITTEN)), np.uint64)
            together = (
                np.arange(bounds[run], bounds[run + 1]) for run in np.unique(runs[new[is_in_rule[new]]])
            )
            # The first token of a Doc always starts a sentence, so a spare one comes first.
            groups = [np.append(0, new[~is_in_rule[new]]), *together]
            for group, rows in zip(groups, self._run_components(groups, tokens, vectors)):
                own = slice(1, None) if group is groups[0] else slice(None)
                written[group[own]] = rows[own]
            return written[new]

        return self._annotations.rows(hash_sequences([of_runs[runs], places]), compute)

    def _run_components(self, groups: Sequence[Array], tokens: Array, vectors: Array) -> list[Array]:
        docs: Any = [self._doc(tokens[group]) for group in groups]
        for doc, group in zip(docs, groups):
            doc.tensor = vectors[group]
        for component in self._shape.writers:
            docs = list(component.pipe(docs))
        return [doc.to_array(_WRITTEN) for doc in docs]
