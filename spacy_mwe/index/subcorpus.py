"""Chooses documents by their fields."""

import operator
import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from fnmatch import fnmatchcase
from typing import Any, NamedTuple

import numpy as np

from ..support.arrays import Array
from ..support.errors import MweError

# "FIELD=VALUE", several of those, or a mapping from fields to a value or several.
Where = str | Sequence[str] | Mapping[str, Any]

_CONDITION = re.compile(r"\s*([^=!<>]+?)\s*(!=|<=|>=|=|<|>)\s*(.*?)\s*", re.DOTALL)
_ORDERS: dict[str, Callable[[Any, Any], bool]] = {
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
}
_MAX_SHOWN = 12


class _Condition(NamedTuple):
    field: str
    sign: str
    values: list[str]

    def holds(self, own: list[str]) -> bool:
        if self.sign in _ORDERS:
            return any(
                all(_ORDERS[self.sign](*_comparable(each, limit)) for limit in self.values) for each in own
            )
        is_named = any(
            each == value or fnmatchcase(each, value.replace("[", "[[]"))
            for each in own
            for value in self.values
        )
        return is_named == (self.sign == "=")


def values_of(field: Any) -> list[str]:
    """A field may be a list, or be missing."""
    values = field if isinstance(field, list | tuple | set) else [field]
    return [
        str(each).lower() if isinstance(each, bool) else str(each)
        for each in values
        if each not in (None, "")
    ]


def _comparable(value: str, limit: str) -> tuple[float, float] | tuple[str, str]:
    try:
        return float(value), float(limit)
    except ValueError:
        return value, limit


class Selection:
    """Of the values given for one field, a document needs any. It needs to pass every field."""

    def __init__(self, where: Where, is_negated: bool = False) -> None:
        values: dict[tuple[str, str], list[str]] = defaultdict(list)
        if isinstance(where, Mapping):
            values.update({(str(name), "="): values_of(value) for name, value in where.items()})
        else:
            for text in [where] if isinstance(where, str) else where:
                if not (found := _CONDITION.fullmatch(text)):
                    raise MweError(
                        f"`where` takes FIELD=VALUE, with = or one of != < <= > >=, and not {text!r}."
                    )
                values[found[1], found[2]].append(found[3])
        self._conditions = [_Condition(*key, own) for key, own in values.items()]
        self._is_negated, self._n_chosen = is_negated, 0
        self._seen: dict[str, set[str]] = defaultdict(set)

    def chooses(self, documents: Iterable[Mapping[str, Any]]) -> Array:
        chosen = np.fromiter(map(self._chooses, documents), bool)
        self._n_chosen += int(chosen.sum())
        return chosen

    def _chooses(self, fields: Mapping[str, Any]) -> bool:
        for name, value in fields.items():
            if len(self._seen[name]) <= _MAX_SHOWN:
                self._seen[name].update(values_of(value))
        return (
            all(each.holds(values_of(fields.get(each.field))) for each in self._conditions)
            != self._is_negated
        )

    def check(self) -> None:
        """After all documents have been seen: a mistyped field or value must not pass for a count of 0."""
        for each in self._conditions:
            require_field(each.field, self._seen)
        if self._is_negated and not self._n_chosen:
            raise MweError("`where` chooses every document, so there is no rest to compare with.")
        if not self._n_chosen:
            samples = (
                f"{c.field} has values such as {', '.join(sorted(self._seen[c.field])[:_MAX_SHOWN])[:200]}"
                for c in self._conditions
            )
            raise MweError(f"`where` chooses no document: {'; '.join(dict.fromkeys(samples))}.")


def require_field(name: str, known: Iterable[str]) -> None:
    if name not in (names := sorted(known)):
        raise MweError(f"No document has the field {name!r}. They have: {', '.join(names[:30])}.")
