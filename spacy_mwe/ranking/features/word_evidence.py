"""Word features: how often candidates with the same first word, last word or neighbours were accepted.

Each comes with the number of examples behind it, so a model can tell when it has left its domain.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
import polars as pl

from ...discovery.schema import Private
from ...support.arrays import Array, distinct, owners_of, run_starts
from ...support.hashing import HASH_BASE, KeyIndex, hash_strings
from .rows import Rows

_PRIOR_EXAMPLES = 2.0
_FOLDS = 10
_SEVERAL_EACH = ("any_word", "left_neighbour", "right_neighbour", "left_pair", "right_pair")


class Clues(NamedTuple):
    """One family of clues. Clue i belongs to the candidate `rows[i]`, and a candidate's weights add up to 1."""

    name: str
    rows: Array
    hashes: Array
    weights: Array


def clues_of(rows: Rows) -> list[Clues]:
    return [
        Clues(
            name,
            owners,
            hashes * HASH_BASE + hash_strings([name]),
            weights / np.bincount(owners, weights)[owners],
        )
        for name, owners, hashes, weights in _raw_clues(rows)
    ]


def _raw_clues(rows: Rows) -> Iterator[tuple[str, Array, Array, Array]]:
    frame, offsets = rows.frame, rows.offsets
    words = frame[Private.PLAIN_WORDS].explode().to_numpy()
    firsts, lasts = offsets[:-1], offsets[1:] - 1
    seconds, penultimates = np.minimum(firsts + 1, lasts), np.maximum(lasts - 1, firsts)
    endings = rows.per_type(lambda strings: hash_strings(string[-3:] for string in strings))
    # A word means something else when it is the whole candidate, or is at its other end too.
    size = (lasts - firsts).clip(max=2).astype(np.uint64)
    term, tags = frame["forms"].list.first(), frame["pos"]
    shape = (
        term.str.replace_all(r"\p{Lu}+", "X").str.replace_all(r"\p{Ll}+", "x").str.replace_all(r"\d+", "9")
    )
    starts = rows.per_type(lambda strings: hash_strings(string[:4] for string in strings))
    last_pieces = rows.per_type(lambda strings: hash_strings(string.rpartition("-")[2] for string in strings))
    one_each = {
        "tags": hash_strings(tags),
        "spelling_shape": hash_strings(shape),
        "first_word": words[firsts] + (size == 0),
        "last_word": words[lasts] + (size == 0),
        "second_word": words[seconds] + size,
        "last_but_one_word": words[penultimates] + size,
        "first_ending": endings[firsts] + (size == 0),
        "last_ending": endings[lasts] + (size == 0),
        "first_inflection": hash_strings(term.str.extract(r"(\S{0,2})(?: |$)") + tags.str.head(4)),
        "last_inflection": hash_strings(term.str.tail(1) + tags),
        "first_pair": words[firsts] * HASH_BASE + words[seconds],
        "last_pair": words[penultimates] * HASH_BASE + words[lasts],
        "first_word_and_tags": words[firsts] * HASH_BASE + hash_strings(tags),
        "last_word_and_tags": words[lasts] * HASH_BASE + hash_strings(tags),
        "first_and_last_word": words[firsts] * HASH_BASE + words[lasts],
        "first_start": starts[firsts],
        "first_piece": last_pieces[firsts],
        "first_shape": hash_strings(shape.str.replace(" .*", "")),
        "last_shape": hash_strings(shape.str.replace(".* ", "")),
    }
    for name, hashes in one_each.items():
        yield name, np.arange(len(frame)), hashes, np.ones(len(frame))
    yield "any_word", owners_of(np.diff(offsets)), words, np.ones(len(words))
    for side, edges, edge_tags in [("left", firsts, tags.str.head(3)), ("right", lasts, tags.str.tail(3))]:
        lists = frame[Private.NEIGHBOURS + side]
        counts = frame[Private.NEIGHBOUR_COUNTS + side].explode().to_numpy()
        owners, neighbours = owners_of(lists.list.len().to_numpy()), lists.explode().to_numpy()
        yield f"{side}_neighbour", owners, neighbours, counts
        yield f"{side}_pair", owners, neighbours * HASH_BASE + words[edges[owners]], counts
        yield (
            f"{side}_neighbour_and_tag",
            owners,
            neighbours * HASH_BASE + hash_strings(edge_tags)[owners],
            counts,
        )


@dataclass(frozen=True)
class WordEvidence:
    index: KeyIndex
    accepted: Array
    seen: Array
    base_rate: float

    @classmethod
    def gather(cls, clues: list[Clues], labels: Array, usable: Array) -> "WordEvidence":
        """Tally the clues of the `usable` candidates."""
        rows, hashes, weights = (np.concatenate(part) for part in list(zip(*clues))[1:])
        kept = usable[rows]
        index = KeyIndex(distinct(hashes[kept]))
        places = index.find(hashes[kept])[1]
        accepted = np.bincount(places, (weights * labels[rows])[kept]).astype(np.float32)
        seen = np.bincount(places, weights[kept]).astype(np.float32)
        return cls(index, accepted, seen, _base_rate(labels[usable]))

    def features(self, clues: list[Clues], size: int) -> pl.DataFrame:
        tallies = (
            (self.index.lookup(c.hashes, self.accepted), self.index.lookup(c.hashes, self.seen))
            for c in clues
        )
        return _features(clues, tallies, self.base_rate, size)

    def to_data(self) -> dict[str, Any]:
        return {
            "clues": self.index.keys,
            "accepted": self.accepted,
            "seen": self.seen,
            "base_rate": self.base_rate,
        }

    @classmethod
    def from_data(cls, data: dict[str, Any]) -> "WordEvidence":
        return cls(KeyIndex(data["clues"]), data["accepted"], data["seen"], data["base_rate"])


def held_out_features(clues: list[Clues], labels: Array, usable: Array) -> pl.DataFrame:
    """The features of training rows, each from the labels of the other folds alone."""

    def tallies(family: Clues) -> tuple[Array, Array]:
        places = KeyIndex(distinct(family.hashes)).find(family.hashes)[1]
        cells, weights = places * _FOLDS + family.rows % _FOLDS, family.weights * usable[family.rows]
        accepted, seen = (
            np.bincount(places, w)[places] - np.bincount(cells, w)[cells]
            for w in (weights * labels[family.rows], weights)
        )
        return accepted, seen

    return _features(clues, map(tallies, clues), _base_rate(labels[usable]), len(labels))


def _base_rate(labels: Array) -> float:
    return float((labels.sum() + 1) / (len(labels) + 2))


def _features(
    clues: list[Clues], tallies: Iterable[tuple[Array, Array]], base_rate: float, size: int
) -> pl.DataFrame:
    columns = {}
    for (name, rows, _, weights), (accepted, seen) in zip(clues, tallies):
        rate = (accepted + _PRIOR_EXAMPLES * base_rate) / (seen + _PRIOR_EXAMPLES)
        evidence = np.log(rate / (1 - rate)) - np.log(base_rate / (1 - base_rate))
        columns[name] = np.bincount(rows, weights * evidence, size)
        columns[f"{name}_examples"] = np.bincount(rows, weights * np.log1p(seen), size)
        if name in _SEVERAL_EACH:
            columns[f"{name}_best"] = np.maximum.reduceat(evidence, run_starts(rows))
    return pl.DataFrame(columns).cast(pl.Float32)
