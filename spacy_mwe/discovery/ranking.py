"""What `--rank` can be, and how each choice scores candidates."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple, Protocol

import polars as pl

from ..matching.query import Query
from ..support.errors import MweError
from ..support.files import PathLike
from .extraction import MEASURES, Extraction

Rank = PathLike | None


class Needs(NamedTuple):
    context: bool = False  # what surrounds the occurrences
    annotations: frozenset[str] = frozenset()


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


def ranking_for(rank: Rank, query: Query) -> Ranking:
    if rank is None:
        rank = "c_value" if query.presets & {"terms", "compounds"} else "log_likelihood"
    if rank in (*MEASURES, "count", "frequency"):
        return ByColumn(str(rank))
    raise MweError(f"Unknown --rank {rank}.")
