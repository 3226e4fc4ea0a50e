"""All that a corpus has settled about its word forms, for looking up slot by slot."""

from __future__ import annotations

import json
from collections.abc import Iterable, Sequence
from functools import cache, cached_property, lru_cache
from pathlib import Path

import numpy as np
import polars as pl

from ...languages.lemmas import noun_lemma
from ...languages.profile import profile
from ...languages.spelling import Folding, folding_of, pieces
from ...support.arrays import Array
from ...support.hashing import KeyIndex, hash_strings
from ...support.workers import Workers
from ...tokens.columns import PerType, Vocabulary
from ..shard import Shard
from ..summing import summed
from .joining import with_joins
from .settling import settle
from .uses import uses_in

_TOTALS = ("count", "nouns", "adjectives", "in_phrases")


class KnownWords:
    """`table` has the columns that `settle` and `with_joins` give."""

    def __init__(self, table: pl.DataFrame, lang: str | None) -> None:
        hashes = hash_strings(table["form"].to_list())
        order = hashes.argsort()
        self.table, self.lang = table[order], lang
        self._index = KeyIndex(hashes[order])

    @classmethod
    def of(cls, shards: Sequence[Shard], lang: str | None, workers: Workers) -> KnownWords:
        (uses,) = summed(uses_in, shards, workers, "Reading words")
        return cls(with_joins(settle(uses, lang), shards, workers), lang)

    def save(self, folder: Path) -> None:
        self.table.write_ipc(folder / "forms.arrow", compression="lz4")
        (folder / "lang.json").write_text(json.dumps(self.lang))

    @classmethod
    def load(cls, folder: Path) -> KnownWords:
        lang = json.loads((folder / "lang.json").read_bytes())
        try:
            return cls(pl.read_ipc((folder / "forms.arrow").read_bytes()), lang)
        except pl.exceptions.PolarsError as error:
            raise ValueError(f"{folder} is damaged.") from error

    def rows(self, hashes: Array) -> pl.DataFrame:
        """The row for each hash of a folded form. That of an unknown one is null."""
        positions = pl.Series(self._index.lookup(hashes, np.arange(len(self._index)), -1))
        return self.table.select(pl.all().gather(positions.set(positions < 0, None)))

    def of_types(self, vocabulary: Vocabulary) -> pl.DataFrame:
        """The rows of these spellings, by id."""
        return self.rows(_lower_hash_of(folding_of(self.lang)).of(vocabulary)[: len(vocabulary.strings)])

    def totals(self, words: pl.Series) -> pl.DataFrame:
        """The counts of all forms that have each word as their key or, if none has, of that form."""
        by_form = self.rows(hash_strings(words)).select(_TOTALS)
        by_key = words.to_frame("shown").join(self._by_key, "shown", "left", maintain_order="left")
        return by_key.select(pl.col(name).fill_null(by_form[name]) for name in _TOTALS)

    @cached_property
    def _by_key(self) -> pl.DataFrame:
        return self.table.group_by("shown").agg(pl.col(_TOTALS).sum())

    def identities(self, texts: Iterable[str]) -> list[str]:
        """Of noun phrases as a user has typed them, in any inflection and spelling. They compare with `identity`."""
        phrases = [pieces(folding_of(self.lang).lower_case(text)) for text in texts]
        words = sorted({word for phrase in phrases for word in phrase})
        rows = self.rows(hash_strings(words))
        known = pl.concat_str("first_shown", "shown", separator=" ", ignore_nulls=True)
        language = profile(self.lang)
        keys = {
            word: key or noun_lemma(word, self.lang) or language.singular(word)
            for word, key in zip(words, rows.select(known).to_series())
        }
        return [self.identity(" ".join(map(keys.__getitem__, phrase))) for phrase in phrases]

    def identity(self, key: str) -> str:
        """Of a candidate's key."""
        return "".join(_neutral(word, self.lang) for word in pieces(key))


@cache
def _lower_hash_of(folding: Folding) -> PerType:
    return PerType(lambda words: hash_strings(map(folding.lower_case, words)))


@lru_cache(maxsize=200_000)
def _neutral(word: str, lang: str | None) -> str:
    return profile(lang).neutral(word)
