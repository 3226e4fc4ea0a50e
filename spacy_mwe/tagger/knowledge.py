"""All that a tagger learns by counting rather than by gradient descent."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

import numpy as np

from ..support.arrays import Array, narrowed
from ..support.errors import MweError
from ..support.hashing import mix
from ..support.progress import track
from ..tokens.table import TokenTable
from .annotation import learn_tag_sets
from .features.inputs import floor_of, learn_features
from .gold import Gold
from .groups import Groups
from .hashing import HashTable, Tables
from .listed import Listed
from .packing import packed_keys, unpacked_keys
from .propose.proposals import learn_proposals, propose
from .tokens import Tokens

# With fewer expressions, leaving a sentence out leaves nothing to learn from.
_MIN_TO_LEAVE_OUT = 50
_MIN_OVERLAPPING = 0.01
# What a label in the new text counts for, so that its expressions keep their labels whatever the base thinks.
_OVER_THE_BASE = 1_000_000
# The weights have a row for each key of these.
_SIZED = ("embedded", "weighted")
# A trie adds to the keys of these, and so needs them whole.
_SEARCHED = ("seen", "lexicon")


class Outside(NamedTuple):
    """What a tagger takes from lexicons and an index, and from the tagger that it goes on from."""

    tables: Tables
    listed: Listed | None = None
    base: "Knowledge | None" = None


@dataclass
class Knowledge:
    uses: list[str]  # the annotation that training had
    labels: list[str]
    allows_overlap: bool
    tables: Tables
    listed: Listed | None = None

    @classmethod
    def learn(
        cls,
        texts: Sequence[TokenTable],
        uses: list[str],
        outside: Outside,
        key: str,
        labels: list[str] | None = None,
    ) -> "Knowledge":
        """The counts of a base are added to those of the texts."""
        batches = [Gold.of(text, uses, outside.listed) for text in texts]
        total = sum(len(gold.expressions) for gold in batches)
        if not total:
            raise MweError(f'The training data has no expressions (in a Doc, under doc.spans["{key}"]).')
        base = outside.base.tables if outside.base else {}
        tables = base | outside.tables | _added(base, learn_tag_sets(texts, uses) | learn_proposals(batches))
        proposed = [
            (gold, gold.annotated(propose(gold.tokens, tables))) for gold in track(batches, "Proposing")
        ]
        features = learn_features(proposed, tables)
        tables |= _added(base, features) | {name: base[name] for name in _SIZED if name in base}
        counted = np.concatenate(
            [gold.tokens.passage[gold.is_annotated | gold.is_member | gold.is_rejected] for gold in batches]
        )
        tables["passages"] = HashTable.of(counted if total >= _MIN_TO_LEAVE_OUT else np.zeros(0, np.uint64))
        earlier = outside.base.labels if outside.base else []
        labels = labels or earlier + sorted({label for gold in batches for label in gold.labels} - {*earlier})
        weight = _OVER_THE_BASE if outside.base else 1
        tables |= _added(
            base, {"labels": HashTable.summed(_label_counts(gold, labels, weight) for gold in batches)}
        )
        allows_overlap = sum(map(_count_overlapping, batches)) >= _MIN_OVERLAPPING * total
        return cls(uses, labels, allows_overlap, tables, outside.listed)

    def recounted(self, texts: Sequence[TokenTable], key: str, base: "Knowledge | None") -> "Knowledge":
        """Counts from these texts instead, in a form that the trained weights still fit."""
        kept = {name: table for name, table in self.tables.items() if name.startswith(("lexicon", "index"))}
        tables = self.learn(texts, self.uses, Outside(kept, self.listed, base), key, self.labels).tables
        return replace(self, tables=tables | {name: self.tables[name] for name in _SIZED})

    def compacted(self, max_counts: int) -> "Knowledge":
        """With short keys, and without the rarest of the keys that were never right."""
        counts = self.tables["outcomes"].shortened()
        right, occurred = counts.values.T
        of_wrong: Array = np.sort(occurred[right == 0])[::-1]
        room = max(max_counts - int(np.count_nonzero(right)), 0)
        floor = int(of_wrong[room]) + 1 if room < len(of_wrong) else floor_of(self.tables)
        tables = {
            name: table if name in _SEARCHED else table.shortened() for name, table in self.tables.items()
        }
        tables["outcomes"] = counts.where((right > 0) | (occurred >= floor))
        return replace(self, tables=tables | {"floor": HashTable(np.ones(1, np.uint64), np.array([floor]))})

    def counted_part(self, gold: Gold) -> Gold:
        """Of a training batch, the part that the counts include, and that must be left out of them again."""
        is_counted = self.tables["passages"].has(gold.tokens.passage)
        expressions = gold.expressions[is_counted[gold.expressions.first]]
        return gold._replace(is_annotated=gold.is_annotated & is_counted, expressions=expressions, labels=[])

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
            data |= {
                f"steps.{name}": packed_keys(table.keys),
                f"values.{name}": np.asfortranarray(narrowed(table.values)),
            }
        return data | (self.listed.to_data() if self.listed else {})

    @classmethod
    def from_data(cls, data: dict[str, Any]) -> "Knowledge":
        names = [key.removeprefix("steps.") for key in data if key.startswith("steps.")]
        tables = {
            name: HashTable(unpacked_keys(data[f"steps.{name}"]), data[f"values.{name}"]) for name in names
        }
        return cls(data["uses"], data["labels"], data["allows_overlap"], tables, Listed.from_data(data))


def _added(base: Tables, tables: Tables) -> Tables:
    return {name: base[name].plus(table) if name in base else table for name, table in tables.items()}


def _label_counts(gold: Gold, labels: list[str], weight: int) -> tuple[Array, Array]:
    numbers = np.array([labels.index(label) if label in labels else -1 for label in gold.labels], int)
    return mix(gold.expressions.bag(gold.tokens.identity), numbers), np.full_like(numbers, weight)


def _count_overlapping(gold: Gold) -> int:
    expressions = gold.expressions.tolist()
    uses = Counter(slot for slots in expressions for slot in slots)
    return sum(any(uses[slot] > 1 for slot in slots) for slots in expressions)
