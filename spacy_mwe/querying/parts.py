"""Counts by subcorpus."""

from collections import Counter
from collections.abc import Iterable, Iterator
from typing import Any

import numpy as np

from ..index.index import Index
from ..index.subcorpus import Selection, Where, require_field, values_of
from ..support.arrays import Array
from .hits import Hits


class Documents:
    """Those of an index that `where` chooses. Their fields are read only if they are needed."""

    def __init__(self, index: Index, where: Where | None) -> None:
        self.index = index
        self.chosen: list[Array] | None = None  # for each shard
        if where:
            selection = Selection(where)
            self.chosen = [selection.chooses(shard.fields()) for shard in index.stored_shards]
            selection.check()

    def among(self, hits: Iterable[Hits]) -> Iterator[Hits]:
        for number, each in enumerate(hits):
            yield each.take(self.have(number, each.starts)) if self.chosen and each.total else each

    def have(self, shard: int, tokens: Array) -> Array:
        assert self.chosen
        return np.asarray(self.chosen[shard][self.index.shards[shard].table().doc_of(tokens)])


class Breakdown:
    """The chosen documents by their values of one field. One without it has the value ""."""

    def __init__(self, documents: Documents, field: str) -> None:
        self._index, names = documents.index, set[str]()
        self._values: list[list[list[str]]] = []  # by shard and document
        for number, shard in enumerate(self._index.stored_shards):
            rows = shard.fields()
            names.update(*rows)
            is_chosen = documents.chosen[number] if documents.chosen else [True] * len(rows)
            self._values.append(
                [(values_of(row.get(field)) or [""]) * bool(flag) for row, flag in zip(rows, is_chosen)]
            )
        require_field(field, names)
        searches = (shard.search(self._index.attr()) for shard in self._index.shards)
        self.sizes = self._summed(search.tokens_at(np.flatnonzero(search.stream)) for search in searches)

    def counts(self, hits: Iterable[Hits]) -> Counter[str]:
        return self._summed(each.starts for each in hits)

    def values(self) -> list[str]:
        return sorted(self.sizes, key=_numbers_in_order)

    def _summed(self, tokens: Iterable[Array]) -> Counter[str]:
        totals = Counter[str]()
        for shard, by_document, own in zip(self._index.shards, self._values, tokens):
            counts = np.bincount(shard.table().doc_of(own)) if len(own) else np.zeros(0, int)
            for document in np.flatnonzero(counts).tolist():
                totals.update(dict.fromkeys(by_document[document], int(counts[document])))
        return totals


def _numbers_in_order(value: str) -> tuple[Any, ...]:
    return (0, int(value)) if value.isdecimal() else (1, value)
