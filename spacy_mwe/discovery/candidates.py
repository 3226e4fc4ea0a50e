"""The ranked table that discovery returns."""

from __future__ import annotations

from collections import namedtuple
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from functools import cached_property
from html import escape
from typing import TYPE_CHECKING, Any

import numpy as np
import polars as pl

from ..support.progress import track
from ..support.scratch import Piece, cut, gather, put_aside
from ..support.workers import Workers
from .concordances import concordances, examples
from .extraction import PARTITION_ROWS, Extraction
from .schema import ANY_PRIVATE, PUBLIC_COLUMNS, WORD_COUNT_COLUMNS, Private

if TYPE_CHECKING:
    import pandas

_KEPT_PRIVATE = (Private.ID, Private.EXAMPLE, Private.LENGTH, WORD_COUNT_COLUMNS)


class Candidates:
    """One row per candidate, best first. Rows are named tuples of the table's columns.

    Ties go to the more frequent candidate, and then go by the key, so the order of the input does not matter.
    """

    def __init__(
        self, extraction: Extraction, scored: Iterable[pl.DataFrame], top: int | None = None
    ) -> None:
        # A cluster's connection ends with the search, and concordances are asked for later.
        self.extraction = replace(extraction, workers=extraction.workers.local)
        self.lang = extraction.corpus.lang
        pieces, keys = [], []
        for frame in scored:
            extra = [
                name
                for name in frame.columns
                if name not in (*PUBLIC_COLUMNS, "forms") and not name.startswith("_")
            ]
            pieces.append(
                put_aside(
                    frame.select(*PUBLIC_COLUMNS, *extra, "forms", *_KEPT_PRIVATE),
                    extraction.scratch,
                )
            )
            keys.append(frame.select(Private.ID, _alphabetical("key"), -pl.col("count"), -pl.col("score")))
        # NumPy sorts one key at a time, which takes a fraction of the memory that Polars does for all at once.
        order = np.lexsort([np.concatenate([each[name] for each in keys]) for name in keys[0].columns])[:top]
        self._size, sizes = len(order), list(map(len, keys))
        keys.clear()
        if all(piece.is_in_memory for piece in pieces):
            self._chunks = [Piece(gather(pieces)[order])]
        else:
            self._chunks = self._sorted_on_disk(pieces, sizes, order)

    def _sorted_on_disk(self, pieces: list[Piece], sizes: list[int], order: np.ndarray) -> list[Piece]:
        """Deal each piece's rows out to the chunks that their ranks fall in, then sort each chunk."""
        ranks = np.full(sum(sizes), len(order))
        ranks[order] = np.arange(len(order))
        bounds = [*range(0, max(len(order), 1), PARTITION_ROWS), len(order)]
        scratch, workers = self.extraction.scratch, self.extraction.workers.local

        def deal(job: tuple[Piece, np.ndarray]) -> list[Piece]:
            order = job[1].argsort()
            frame = job[0].load().with_columns(pl.Series(Private.RANK, job[1]))[order]
            return cut(frame, job[1][order].searchsorted(bounds).tolist(), scratch)

        jobs = list(zip(pieces, np.split(ranks, np.cumsum(sizes)[:-1])))
        dealt = list(track(workers.map(deal, jobs), "Ranking", total=len(jobs), unit="parts"))
        return list(
            workers.map(
                lambda parts: put_aside(gather(parts).sort(Private.RANK).drop(Private.RANK), scratch),
                zip(*dealt),
            )
        )

    def add_columns(self, add: Callable[[pl.DataFrame], pl.DataFrame]) -> None:
        """Pass each piece of the table through `add`, before the table is first used."""
        extended = (add(chunk.load()).select(pl.exclude("forms"), "forms") for chunk in self._chunks)
        self._chunks = [put_aside(chunk, self.extraction.scratch) for chunk in extended]

    def frames(self) -> Iterator[pl.DataFrame]:
        """The table in pieces that fit in memory, with a few private columns whose names start with `_`."""

        within = self.extraction.workers if len(self._chunks) == 1 else Workers()

        def with_examples(piece: Piece) -> pl.DataFrame:
            chunk = piece.load()
            return chunk.hstack(examples(self.extraction, chunk[Private.EXAMPLE].to_numpy(), within))

        frames = self.extraction.workers.map(with_examples, self._chunks)
        return track(frames, "Writing", total=len(self._chunks), unit="parts")

    def public_frames(self, with_word_counts: bool = False) -> Iterator[pl.DataFrame]:
        """The pieces as they are written. Only mwetoolkit's XML has room for the counts of words and spellings."""
        kept = pl.selectors.matches(f"^[^_]|{WORD_COUNT_COLUMNS}" if with_word_counts else "^[^_]")
        return (frame.select(kept) for frame in self.frames())

    @cached_property
    def _table(self) -> pl.DataFrame:
        return pl.concat(self.frames())

    def to_polars(self) -> pl.DataFrame:
        return self._table.select(pl.exclude(ANY_PRIVATE))

    def to_pandas(self) -> pandas.DataFrame:
        """Needs pandas to be installed."""
        import pandas

        return pandas.DataFrame(self.to_polars().to_dict(as_series=False))

    def head(self, size: int = 20) -> pl.DataFrame:
        chunk = self._chunks[0].load().head(size)
        sentences = examples(self.extraction, chunk[Private.EXAMPLE].to_numpy(), Workers())
        return chunk.select(pl.exclude(ANY_PRIVATE)).hstack(sentences)

    def occurrences(
        self, limit: int | np.ndarray | None = None, window: int = 10, spread: bool = False
    ) -> pl.DataFrame:
        """Up to `limit` concordance lines for each candidate: its `row` here, `left`, `match`, `right` and `source`.

        They are the first ones or, with `spread`, taken at even steps through the corpus. An array gives
        each candidate its own limit.
        """
        ids, counts = pl.concat(chunk.load().select(Private.ID, "count") for chunk in self._chunks)
        return concordances(self.extraction, ids.to_numpy(), counts.to_numpy(), limit, window, spread)

    def iter_rows(self, *, named: bool = True) -> Iterator[dict[str, Any]]:
        return (row for frame in self.public_frames() for row in frame.iter_rows(named=True))

    @cached_property
    def _row(self) -> Any:
        return namedtuple("Candidate", self.head(0).columns, rename=True)

    def __len__(self) -> int:
        return self._size

    def __iter__(self) -> Iterator[Any]:
        return (self._row(*row.values()) for row in self.iter_rows())

    def __getitem__(self, position: int | slice) -> Any:
        if isinstance(position, slice):
            return list(map(self._row._make, self.to_polars()[position].iter_rows()))
        return self._row(*self.to_polars().row(range(len(self))[position]))

    def __repr__(self) -> str:
        more = ", ..." if len(self) > 5 else ""
        return f"Candidates({len(self):,}: {', '.join(self.head(5)['term'])}{more})"

    def _repr_html_(self) -> str:
        shown = self.head().select("term", "pos", "count", "score", "example")
        header = "".join(f"<th>{name}</th>" for name in shown.columns)
        body = "".join(f"<tr>{''.join(map(_html_cell, row))}</tr>" for row in shown.iter_rows())
        return f"<p>{len(self):,} candidates</p><table><thead><tr>{header}</tr></thead>{body}</table>"


def _alphabetical(name: str) -> pl.Expr:
    """The first eight bytes as a number, which sorts as they do."""
    start = (pl.col(name) + "\0" * 8).cast(pl.Binary).bin.head(8)
    return start.bin.reinterpret(dtype=pl.UInt64, endianness="big")


def _html_cell(value: str | float) -> str:
    if isinstance(value, str):
        return f'<td dir="auto" style="text-align: start">{escape(value)}</td>'
    return f"<td>{value:,}</td>" if isinstance(value, int) else f"<td>{value:.3f}</td>"
