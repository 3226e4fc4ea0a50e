"""Some candidates, as every group of features sees them."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import polars as pl

from ...discovery.extraction import Extraction
from ...discovery.schema import Private
from ...support.arrays import Array, offsets_of
from .dictionaries import NO_DICTIONARIES, Dictionaries


@dataclass
class Rows:
    """Some candidates of an extraction. Arrays "by word" have all their words laid end to end."""

    frame: pl.DataFrame
    extraction: Extraction
    lang: str | None
    dictionaries: Dictionaries = NO_DICTIONARIES

    def __getitem__(self, name: str) -> Array:
        return self.frame[name].to_numpy().astype(float)

    def select(self, **features: pl.Expr) -> dict[str, Array]:
        selected = self.frame.select(**features).cast(pl.Float64).fill_null(0)
        return {name: selected[name].to_numpy() for name in features}

    @cached_property
    def offsets(self) -> Array:
        return offsets_of(self.frame[Private.LENGTH].to_numpy())

    @cached_property
    def words(self) -> pl.Series:
        """The keys, by word."""
        return self.frame.select(pl.col("key").str.split(" ").list.head(Private.LENGTH)).to_series().explode()

    @cached_property
    def word_counts(self) -> Array:
        """The corpus counts, by word."""
        return self.extraction.plain_parts.of(self.frame[Private.PLAIN_WORDS].explode().to_numpy()).astype(
            float
        )

    def per_type(self, function: Callable[[list[str]], Array]) -> Array:
        """A function of words, called once for each that is distinct, by word."""
        types = self.words.unique()
        return function(types.to_list()).take(
            self.words.cast(pl.Enum(types)).to_physical().to_numpy(), axis=0
        )

    def summaries(self, name: str, by_word: Array) -> dict[str, Array]:
        starts = self.offsets[:-1]
        return {
            f"{name}_first": by_word[starts],
            f"{name}_last": by_word[self.offsets[1:] - 1],
            f"{name}_min": np.minimum.reduceat(by_word, starts),
            f"{name}_max": np.maximum.reduceat(by_word, starts),
            f"{name}_mean": np.add.reduceat(by_word, starts) / self[Private.LENGTH],
        }
