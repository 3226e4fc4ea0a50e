"""A learnt ranker, and its folder on disk."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import polars as pl

from ..discovery.extraction import Extraction
from ..languages.frequencies import frequency_list
from ..support.arrays import Array
from ..support.errors import MweError
from ..support.files import PathLike, writing_folder
from ..support.stored import pack_data, unpack_data
from .features import groups as features
from .features.dictionaries import NO_DICTIONARIES, Dictionaries
from .features.rows import Rows
from .features.word_evidence import WordEvidence, clues_of
from .models import Model, model_from_data, model_to_data

FORMAT_VERSION = 1
RANKER_FILE = "ranker.zip"
PRIOR = "default_ranker"
SHIPPED = Path(__file__).parent / "default_ranker"

_BLOCK_ROWS = 50_000


class Needs(NamedTuple):
    """What a ranking asks of the search."""

    context: bool = False  # what surrounds the occurrences
    annotations: frozenset[str] = frozenset()
    attr: str | None = None  # to use unless the user names one
    sources: frozenset[str] = frozenset()  # the names of count sources


@dataclass(frozen=True)
class Ranker:
    model: Model
    groups: list[str]
    features: list[str]  # the model's columns
    lang: str | None = None
    attr: str | None = None
    evidence: WordEvidence | None = None
    # The default ranker as it was at training time, if its opinion is one of the features.
    prior: Ranker | None = None
    dictionaries: Dictionaries = NO_DICTIONARIES

    @property
    def is_learnt(self) -> bool:
        """From one corpus, unlike those that ship."""
        return self.attr is not None

    @property
    def needs(self) -> Needs:
        annotations = frozenset({"pos"} if "pattern" in self.groups else ())
        return Needs(True, annotations, self.attr, features.sources_in(self.features))

    def score(self, extraction: Extraction) -> Iterator[pl.DataFrame]:
        def scored(frame: pl.DataFrame) -> pl.DataFrame:
            blocks = (
                Rows(block, extraction, extraction.corpus.lang or self.lang, self.dictionaries)
                for block in frame.iter_slices(_BLOCK_ROWS)
            )
            return frame.with_columns(
                score=probability(np.concatenate([np.zeros(0), *map(self.log_odds, blocks)]))
            )

        return map(scored, extraction.frames())

    def log_odds(self, rows: Rows) -> Array:
        table = describe_rows(rows, self.groups, self.prior)
        if self.evidence:
            table = table.hstack(self.evidence.features(clues_of(rows), len(table)))
        return self.log_odds_of(table)

    def log_odds_of(self, table: pl.DataFrame) -> Array:
        if missing := [name for name in self.features if name not in table.columns]:
            raise MweError(
                f"This ranker needs the feature {missing[0]!r}, which cannot be computed here. "
                "Give the `lang` and the sources that it was learnt with, or learn it again."
            )
        return self.model.log_odds(np.column_stack([table[name].to_numpy() for name in self.features]))

    def to_data(self, prefix: str = "") -> dict[str, Any]:
        data = {"groups": self.groups, "features": self.features, "lang": self.lang, "attr": self.attr}
        data |= self.evidence.to_data() if self.evidence else {}
        data |= self.dictionaries.to_data()
        data |= model_to_data(self.model, "model.") | (self.prior.to_data("prior.") if self.prior else {})
        return {prefix + name: value for name, value in data.items()}

    @classmethod
    def from_data(cls, data: dict[str, Any]) -> Ranker:
        prior = {
            name.removeprefix("prior."): value for name, value in data.items() if name.startswith("prior.")
        }
        return cls(
            model_from_data(data, "model."),
            data["groups"],
            data["features"],
            data["lang"],
            data["attr"],
            WordEvidence.from_data(data) if "clues" in data else None,
            cls.from_data(prior) if prior else None,
            Dictionaries.from_data(data),
        )

    def save(self, folder: PathLike, extra_files: dict[str, str] | None = None) -> None:
        with writing_folder(folder, RANKER_FILE) as draft:
            (draft / RANKER_FILE).write_bytes(pack_data(self.to_data(), FORMAT_VERSION))
            for name, text in (extra_files or {}).items():
                (draft / name).write_text(text, encoding="utf-8")

    @classmethod
    def load(cls, folder: PathLike) -> Ranker:
        file = Path(folder) / RANKER_FILE
        if not file.is_file():
            raise MweError(f"{folder} is not a ranker. Make one with: spacy-mwe learn")
        return cls.from_data(unpack_data(file.read_bytes(), f"The ranker {folder}", FORMAT_VERSION))


@cache
def default_ranker(lang: str | None) -> Ranker:
    """One of the two that ship with the package: with general-language frequencies, or without."""
    return Ranker.load(SHIPPED / ("general" if frequency_list(lang) else "plain"))


def describe_rows(rows: Rows, groups: list[str], prior: Ranker | None) -> pl.DataFrame:
    """The features of `groups` and, if there is a prior, its own features and its opinion."""
    table = features.compute(rows, dict.fromkeys([*groups, *(prior.groups if prior else ())]))
    return table.with_columns(pl.Series(PRIOR, prior.log_odds_of(table), pl.Float32)) if prior else table


def probability(log_odds: Array) -> Array:
    # Rounding hides the last bits, which depend on how rows were batched.
    return np.asarray(np.exp(-np.logaddexp(0, -np.round(log_odds, 9))))
