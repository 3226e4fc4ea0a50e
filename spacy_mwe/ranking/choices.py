"""What `rank` can be, and how each choice scores candidates."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Protocol

import numpy as np
import polars as pl

from ..discovery.comparison import SOURCE_COLUMNS
from ..discovery.extraction import Extraction
from ..discovery.schema import MEASURES, Private
from ..discovery.subsequences import by_length
from ..discovery.variants.spellings import SPELLINGS
from ..languages.frequencies import frequency_list
from ..matching.patterns.query import Query
from ..measures.association import Counts, npmi
from ..support.errors import MweError
from ..support.files import PathLike
from .features.groups import general
from .features.rows import Rows
from .models import Linear
from .ranker import Needs, Ranker, default_ranker

_COLUMNS = {name: name for name in (*MEASURES, "count", "frequency")} | {
    "tf_idf": Private.TF_IDF,
    "tfidf": Private.TF_IDF,
}

Rank = PathLike | Ranker | None


class Ranking(Protocol):
    @property
    def needs(self) -> Needs: ...

    def score(self, extraction: Extraction) -> Iterator[pl.DataFrame]:
        """The extraction's frames, each with a `score` column."""


@dataclass(frozen=True)
class ByColumn:
    name: str
    needs: Needs = Needs()  # noqa: RUF009

    def score(self, extraction: Extraction) -> Iterator[pl.DataFrame]:
        return (frame.with_columns(score=pl.col(self.name).cast(pl.Float64)) for frame in extraction.frames())


class ByWeirdness:
    """The mean over a candidate's words of log2(rate in the corpus / rate in general language)."""

    needs = Needs()

    def score(self, extraction: Extraction) -> Iterator[pl.DataFrame]:
        for frame in extraction.frames():
            means = (
                general(Rows(frame, extraction, extraction.corpus.lang))["weirdness_mean"]
                if len(frame)
                else np.zeros(0)
            )
            yield frame.with_columns(score=means / np.log(2))


def ranking_for(rank: Rank, query: Query, lang: str | None, *, for_names: bool = False) -> Ranking:
    """By default the shipped ranker for term patterns, and log-likelihood for all others."""
    if isinstance(rank, Ranker):
        return rank
    if rank is None:
        rank = "default" if query.finds_terms else "log_likelihood"
    name = rank.lower().replace("-", "_") if isinstance(rank, str) else None
    if name in _COLUMNS:
        return ByColumn(_COLUMNS[name])
    if name == "weirdness":
        if not frequency_list(lang):
            raise MweError(
                f"Weirdness needs general frequencies, and there are none for the language {lang!r}."
                if lang
                else "Weirdness needs the general frequencies of a language. Give `lang`."
            )
        return ByWeirdness()
    if name == "default":
        return _not_against_names(default_ranker(lang)) if for_names else default_ranker(lang)
    if not Path(rank).is_dir():
        if name and (of_source := re.fullmatch(rf"(?:{'|'.join(SOURCE_COLUMNS)})_([\w-]+)", str(rank))):
            return ByColumn(str(rank), Needs(sources=frozenset([of_source[1]])))
        choices = ", ".join(["default", *list(_COLUMNS)[:-1], "weirdness"])
        raise MweError(f"{str(rank)!r} is neither a ranker's folder nor one of: {choices}.")
    return Ranker.load(rank)


def _not_against_names(ranker: Ranker) -> Ranker:
    """The shipped ranker puts names last by one weight, which would leave them all with scores near 0."""
    assert isinstance(ranker.model, Linear)
    weights = np.where(np.array(ranker.features) == "is_name", 0, ranker.model.weights)
    return replace(ranker, model=replace(ranker.model, weights=weights))


class ByVariability:
    """How strongly the words attract each other when written apart, times how often writers waver.

    The joined count stays out of the association: in an accident such as *tom a*, it is another word's.
    """

    needs = Needs()

    def score(self, extraction: Extraction) -> Iterator[pl.DataFrame]:
        for frame in extraction.frames():
            counts, attraction = frame.select(SPELLINGS).to_numpy(), np.zeros(len(frame))
            for rows, words in by_length(frame[Private.WORDS]):
                apart = counts[rows, :2].sum(axis=1)
                attraction[rows] = npmi(
                    Counts(apart, extraction.plain_parts.of(words), extraction.parts.total)
                )
            yield frame.with_columns(
                score=attraction * np.log2(1 + counts.sum(axis=1) - counts.max(axis=1, initial=0))
            )
