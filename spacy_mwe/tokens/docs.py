"""From `Doc`s, or the arrays that they give, to a token table."""

from __future__ import annotations

from collections.abc import Callable, Collection, Sequence
from itertools import count, filterfalse
from typing import TYPE_CHECKING, Any

import numpy as np

from ..expression import read_marks
from ..support.arrays import Array, distinct
from ..support.hashing import HASH_BASE, KeyIndex
from .columns import Column, Vocabulary
from .table import ANNOTATIONS, TokenTable

if TYPE_CHECKING:
    from spacy.tokens import Doc

_CACHE_SLOTS = 1 << 18
_MAX_TYPES = 500_000


class HashInterner:
    """Turns spaCy's 64-bit string ids into dense ones, which stay the same from call to call.

    It keeps its own strings, so it is not affected when a `memory_zone` ends.
    """

    def __init__(self) -> None:
        self.vocabulary = Vocabulary([""])
        self._ids = {0: 0}
        # A cache in front of the dictionary, addressed by a hash's low bits.
        self._cached_hashes = np.zeros(_CACHE_SLOTS, np.uint64)
        self._cached_ids = np.zeros(_CACHE_SLOTS, np.int32)

    def encode(self, hashes: Array, string_of: Callable[[int], str]) -> Column:
        if len(hashes) > _CACHE_SLOTS:
            # The ids of spaCy's own symbols are small numbers, which multiplying spreads out.
            types = distinct(hashes)
            types = types[(types * HASH_BASE).argsort()]
            positions = KeyIndex(types * HASH_BASE).find(hashes * HASH_BASE)[1]
            return Column(self._remember(types, string_of).take(positions), self.vocabulary)
        slots = hashes.view(np.int64) & (_CACHE_SLOTS - 1)
        ids, missed = self._cached_ids.take(slots), (self._cached_hashes.take(slots) != hashes).nonzero()[0]
        if len(missed) > 1000:
            self._remember(distinct(hashes.take(missed)), string_of)
            ids = self._cached_ids.take(slots)
            missed = (self._cached_hashes.take(slots) != hashes).nonzero()[0]
        if len(missed):
            ids[missed] = self._remember(hashes.take(missed), string_of)
        return Column(ids, self.vocabulary)

    def _remember(self, hashes: Array, string_of: Callable[[int], str]) -> Array:
        values, slots = hashes.tolist(), hashes.view(np.int64) & (_CACHE_SLOTS - 1)
        if unseen := list(dict.fromkeys(filterfalse(self._ids.__contains__, values))):
            self.vocabulary.strings += list(map(string_of, unseen))
            self._ids.update(zip(unseen, count(len(self._ids))))
        ids = np.fromiter(map(self._ids.__getitem__, values), np.int32, len(values))
        self._cached_hashes[slots], self._cached_ids[slots] = hashes, ids
        return ids


class DocEncoder:
    """Makes tables of the wanted annotations. Its tables share vocabularies, so work per type is done once."""

    def __init__(self, annotations: Collection[str] = (*ANNOTATIONS, "head")) -> None:
        from spacy.attrs import IDS

        self._interners = {
            name: HashInterner() for name in ("orth", *ANNOTATIONS) if name in {"orth", *annotations}
        }
        self._names = [*self._interners, "spacy", "sent_start", *({"head"} & {*annotations})]
        self._attr_ids: list[int | str] = [IDS[name.upper()] for name in self._names]

    def encode(
        self, docs: Sequence[Doc], *, sources: list[str] | None = None, spans_key: str | None = None
    ) -> TokenTable:
        """The table of one or more `Doc`s, with the expressions under `spans_key` as its marks."""
        attr_ids = self._attr_ids
        arrays = [doc.to_array(attr_ids) for doc in docs]
        if len(docs) == 1:
            rows, doc_starts = arrays[0], np.array([0, len(arrays[0])])
        else:
            rows, doc_starts = np.concatenate(arrays), np.cumsum([0, *map(len, arrays)])

        def string_of(value: int) -> str:
            try:
                return str(docs[0].vocab.strings[value])
            except KeyError:
                stores: list[Any] = [doc.vocab.strings for doc in docs]
                return next(str(store[value]) for store in stores if value in store)

        table = self.encode_arrays(
            dict(zip(self._names, rows.T)), doc_starts, sources or [""] * len(docs), string_of
        )
        if spans_key is not None:
            table.marks = [
                mark.shifted(start)
                for doc, start in zip(docs, doc_starts.tolist())
                for mark in read_marks(doc, spans_key)
            ]
        return table

    def encode_arrays(
        self, values: dict[str, Array], doc_starts: Array, sources: list[str], string_of: Callable[[int], str]
    ) -> TokenTable:
        """`values` holds one array per spaCy attribute, under its lower-cased name."""
        if len(self._interners["orth"].vocabulary.strings) > _MAX_TYPES:
            self._interners = {name: HashInterner() for name in self._interners}
        columns = {}
        for name, interner in self._interners.items():
            if name in values:
                hashes = np.ascontiguousarray(values[name])
                if name == "orth" or np.count_nonzero(hashes):
                    columns[name] = interner.encode(hashes, string_of)
        starts_sentence = np.zeros(len(values["orth"]) + 1, bool)
        if "sent_start" in values:
            np.equal(values["sent_start"], 1, out=starts_sentence[:-1])
        starts_sentence[doc_starts] = True
        has_heads = "head" in values and ("dep" in columns or np.count_nonzero(values["head"]))
        heads = values["head"].astype(np.int32) if has_heads else None
        spaces = values["spacy"].astype(bool)
        return TokenTable(columns, spaces, starts_sentence.nonzero()[0], doc_starts, sources, heads)
