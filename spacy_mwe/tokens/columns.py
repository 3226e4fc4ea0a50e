"""A token attribute as dense ids, and values that are computed once per word type."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from itertools import compress, count, islice
from typing import Any, NamedTuple, TypeVar
from weakref import WeakKeyDictionary

import numpy as np

from ..languages.spelling import is_punctuation
from ..support.arrays import Array, compacted

T = TypeVar("T")


class Vocabulary:
    """Strings by id. It may grow, but an id never changes. The empty string means "not annotated"."""

    def __init__(self, strings: list[str]) -> None:
        self.strings = strings
        self.images: dict[Callable[[str], str], _Image] = {}  # what `mapped` has made of the strings

    def __reduce__(self) -> tuple[type, tuple[list[str]]]:
        return Vocabulary, (self.strings,)


class Column(NamedTuple):
    ids: Array
    vocabulary: Vocabulary

    @classmethod
    def from_strings(cls, strings: Sequence[str]) -> "Column":
        ids, types = intern(strings)
        return cls(ids, Vocabulary(types))

    @classmethod
    def joined(cls, columns: Sequence["Column"]) -> "Column":
        """The columns end to end, with a vocabulary of just the strings that they use."""
        numbers = numbering()
        parts = []
        for ids, vocabulary in columns:
            used, positions = compacted(ids)
            new_ids = map(numbers.__getitem__, map(vocabulary.strings.__getitem__, used.tolist()))
            parts.append(np.fromiter(new_ids, np.int32, len(used)).take(positions))
        return cls(np.concatenate(parts), Vocabulary(list(numbers)))

    def at(self, positions: Array | slice) -> "Column":
        return Column(self.ids[positions], self.vocabulary)

    def compact(self) -> "Column":
        """The same with a vocabulary of just the strings that it uses."""
        return Column.joined([self])

    def replaced(self, positions: Array, values: "Column") -> "Column":
        """The same with other values at these positions."""
        values, old = values.compact(), self.vocabulary.strings
        wanted = values.vocabulary.strings
        # Only the few wanted strings are numbered: a whole vocabulary takes several times as long.
        numbers = {old[i]: i for i in compress(count(), map(set(wanted).__contains__, old))}
        added = [string for string in wanted if string not in numbers]
        numbers.update(zip(added, count(len(old))))
        ids = self.ids.astype(np.int32)
        ids[positions] = np.array([numbers[string] for string in wanted], np.int32).take(values.ids)
        return Column(ids, Vocabulary(old + added))

    def mapped(self, function: Callable[[str], str]) -> "Column":
        """`function` of each value. Values that become equal get one id."""
        images = self.vocabulary.images
        if function not in images:
            images[function] = _Image(function, self.vocabulary)
        return images[function].of(self)

    def tolist(self) -> list[str]:
        return list(map(self.vocabulary.strings.__getitem__, self.ids.tolist()))


class _Image:
    """A function's values for the strings of a vocabulary. It grows as that does."""

    def __init__(self, function: Callable[[str], str], source: Vocabulary) -> None:
        self._function, self._numbers = function, numbering()
        self._ids = self._numbered(source.strings)
        self._vocabulary = Vocabulary(list(self._numbers))

    def _numbered(self, strings: list[str]) -> Array:
        return np.fromiter(
            map(self._numbers.__getitem__, map(self._function, strings)), np.int32, len(strings)
        )

    def of(self, column: Column) -> Column:
        if new := column.vocabulary.strings[len(self._ids) :]:
            self._ids = np.append(self._ids, self._numbered(new))
            added = len(self._numbers) - len(self._vocabulary.strings)
            newest_first = list(islice(reversed(self._numbers), added))
            self._vocabulary.strings += newest_first[::-1]
        return Column(self._ids.take(column.ids), self._vocabulary)


class PerType:
    """Applies a function of strings to a column, calling it only for the types that it has not met."""

    def __init__(self, function: Callable[[list[str]], Array]) -> None:
        self._function = function
        self._known: WeakKeyDictionary[Vocabulary, tuple[Array, int]] = WeakKeyDictionary()

    @classmethod
    def flag(cls, test: Callable[[str], object]) -> "PerType":
        return cls(lambda strings: np.fromiter(map(test, strings), bool, len(strings)))

    def __call__(self, column: Column) -> Array:
        return self.of(column.vocabulary).take(column.ids, 0)

    def of(self, vocabulary: Vocabulary) -> Array:
        """The values by id. There may be spare rows at the end."""
        known = self._known.get(vocabulary)
        size = len(vocabulary.strings)
        if known is None:
            values = self._function(vocabulary.strings)
        elif known[1] == size:
            return known[0]
        else:
            values, done = known
            if len(values) < size:
                values = np.resize(values, (2 * size, *values.shape[1:]))
            values[done:size] = self._function(vocabulary.strings[done:])
        self._known[vocabulary] = values, size
        return values


def intern(values: Iterable[T]) -> tuple[Array, list[T]]:
    """An id for each value, and the distinct values in the order in which they first occur."""
    numbers = numbering()
    return np.fromiter(map(numbers.__getitem__, values), np.int32), list(numbers)


def numbering() -> dict[Any, int]:
    """A dictionary that gives each new key the next number."""
    return defaultdict(count().__next__)


length_of = PerType(lambda strings: np.fromiter(map(len, strings), np.int64, len(strings)))
is_annotated = PerType.flag(bool)
is_whitespace = PerType.flag(str.isspace)
is_punctuation_mark = PerType.flag(is_punctuation)
starts_in_lower_case = PerType.flag(lambda word: word[:1].islower())
starts_with_letter = PerType.flag(lambda word: word[:1].isalnum())
