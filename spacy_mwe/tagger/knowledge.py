"""All that a tagger learns by counting rather than by gradient descent."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from ..support.arrays import Array, narrowed
from ..support.errors import MweError
from ..support.hashing import mix
from ..support.progress import track
from ..tokens.table import TokenTable
from .annotation import learn_tag_sets
from .features.inputs import learn_features
from .gold import Gold
from .groups import Groups
from .hashing import HashTable, Tables
from .propose.proposals import learn_proposals, propose
from .tokens import Tokens

# With fewer expressions, leaving a sentence out leaves nothing to learn from.
_MIN_TO_LEAVE_OUT = 50
_MIN_OVERLAPPING = 0.01


@dataclass
class Knowledge:
    uses: list[str]  # the annotation that training had
    labels: list[str]
    allows_overlap: bool
    tables: Tables

    @classmethod
    def learn(
        cls,
        texts: Sequence[TokenTable],
        uses: list[str],
        outside: Tables,
        key: str,
        labels: list[str] | None = None,
    ) -> "Knowledge":
        """`outside` holds what was taken from lexicons and an index."""
        batches = [Gold.of(text, uses) for text in texts]
        total = sum(len(gold.expressions) for gold in batches)
        if not total:
            raise MweError(f'The training data has no expressions (in a Doc, under doc.spans["{key}"]).')
        tables = outside | learn_tag_sets(texts, uses) | learn_proposals(batches)
        proposed = [
            (gold, gold.annotated(propose(gold.tokens, tables))) for gold in track(batches, "Proposing")
        ]
        tables |= learn_features(proposed, tables)
        counted = np.concatenate([gold.tokens.passage[gold.is_annotated] for gold in batches])
        tables["passages"] = HashTable.of(counted if total >= _MIN_TO_LEAVE_OUT else np.zeros(0, np.uint64))
        labels = labels or sorted({label for gold in batches for label in gold.labels})
        tables["labels"] = HashTable.summed(_label_counts(gold, labels) for gold in batches)
        return cls(uses, labels, sum(map(_count_overlapping, batches)) >= _MIN_OVERLAPPING * total, tables)

    def recounted(self, texts: Sequence[TokenTable], key: str) -> "Knowledge":
        """Counts from these texts instead, in a form that the trained weights still fit."""
        outside = {
            name: table for name, table in self.tables.items() if name.startswith(("lexicon", "index"))
        }
        tables = self.learn(texts, self.uses, outside, key, self.labels).tables
        return replace(self, tables=tables | {name: self.tables[name] for name in ("embedded", "weighted")})

    def counted_part(self, gold: Gold) -> Gold:
        """Of a training batch, the part that the counts include, and that must be left out of them again."""
        is_counted = gold.is_annotated & self.tables["passages"].has(gold.tokens.passage)
        own = gold._replace(is_annotated=is_counted, labels=[])
        return own._replace(expressions=own.annotated(gold.expressions))

    def label_counts(self, tokens: Tokens, groups: Groups) -> Array:
        """(n, labels): how often each group's words had each label in training."""
        return self.tables["labels"][mix(groups.bag(tokens.identity)[:, None], np.arange(len(self.labels)))]

    def to_data(self) -> dict[str, Any]:
        data: dict[str, Any] = {
            "uses": self.uses,
            "labels": self.labels,
            "allows_overlap": bool(self.allows_overlap),
        }
        for name, table in self.tables.items():
            data |= {f"keys.{name}": table.keys, f"values.{name}": narrowed(table.values)}
        return data

    @classmethod
    def from_data(cls, data: dict[str, Any]) -> "Knowledge":
        names = [key.removeprefix("keys.") for key in data if key.startswith("keys.")]
        tables = {name: HashTable(data[f"keys.{name}"], data[f"values.{name}"]) for name in names}
        return cls(data["uses"], data["labels"], data["allows_overlap"], tables)


def _label_counts(gold: Gold, labels: list[str]) -> tuple[Array, Array]:
    numbers = np.array([labels.index(label) if label in labels else -1 for label in gold.labels], int)
    return mix(gold.expressions.bag(gold.tokens.identity), numbers), np.ones_like(numbers)


def _count_overlapping(gold: Gold) -> int:
    expressions = gold.expressions.tolist()
    uses = Counter(slot for slots in expressions for slot in slots)
    return sum(any(uses[slot] > 1 for slot in slots) for slots in expressions)
