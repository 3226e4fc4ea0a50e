"""The lexicon entries that a tagger keeps as text, to find them as the ruler does and to name its expressions."""

from collections.abc import Iterable
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from ..matching.entries import Entry
from ..matching.lexicon.matcher import LexiconMatcher
from ..support.arrays import Array
from ..support.hashing import hash_strings
from ..tokens.words import Words
from .groups import MAX_EXTENT, Groups


class Found(NamedTuple):
    groups: Groups  # in order
    entries: Array

    def entries_of(self, groups: Groups) -> Array:
        """For each group the number of its entry, or -1."""
        rows = self.groups.codes.searchsorted(groups.codes)
        codes, entries = np.append(self.groups.codes, -1), np.append(self.entries, -1)
        return np.where(codes.take(rows) == groups.codes, entries.take(rows), -1)


class Listed:
    def __init__(self, entries: Iterable[Entry], lang: str | None) -> None:
        """Nouns are left out: they are most of a large lexicon, and its hashes find them as well."""
        kept = (
            each._replace(category="", fields={}) for each in entries if each.upos not in ("NOUN", "PROPN")
        )
        self.entries = list({each.term: each for each in kept}.values())
        self.lang = lang

    @cached_property
    def _matcher(self) -> LexiconMatcher:
        return LexiconMatcher(self.entries, self.lang, "all")

    @cached_property
    def hashes(self) -> Array:
        """Of each entry, and then 0 for the number -1."""
        return np.append(hash_strings(each.term for each in self.entries), np.uint64(0))

    def find(self, words: Words) -> Found:
        matches = self._matcher.find(words)
        matches = matches.take(np.flatnonzero(matches.ends - matches.starts < MAX_EXTENT))
        assert matches.entries is not None
        groups = Groups.from_masks(matches.starts, matches.masks())
        order = groups.codes.argsort()
        return Found(groups[order], matches.entries[order])

    def to_data(self) -> dict[str, Any]:
        rows = [{name: value for name, value in each._asdict().items() if value} for each in self.entries]
        return {"entries": rows, "lang": self.lang}

    @classmethod
    def from_data(cls, data: dict[str, Any]) -> "Listed | None":
        if "entries" not in data:
            return None
        return cls(
            (Entry(**row | {"forms": tuple(row.get("forms", ()))}) for row in data["entries"]), data["lang"]
        )
