"""Candidates' counts and measures in other sources, and their contrast with the corpus."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple

import numpy as np
import polars as pl

from ..counts.protocol import CountSource, Phrases, SourceCounts
from ..measures.association import ASSOCIATION_MEASURES, Counts
from ..measures.contrast import keyness, log_ratio
from ..support.arrays import Array
from ..support.errors import MweError
from ..support.progress import log
from .extraction import Extraction
from .schema import Private

# Each source adds these columns, with "_NAME" after them.
SOURCE_COLUMNS = ("count", *ASSOCIATION_MEASURES, "log_ratio", "keyness")

_ZERO_IF_ABSENT = ("mle", "dice", "min_sensitivity")
_Span = tuple[int, int]


class _SameLength(NamedTuple):
    """Candidates of one length, with the `text` and `key` of each run of words that the measures need."""

    rows: Array
    length: int
    parts: dict[_Span, pl.DataFrame]


class Comparison:
    """Asks each source once, about all the candidates of `frames`."""

    def __init__(
        self, sources: Mapping[str, CountSource], extraction: Extraction, frames: Iterable[pl.DataFrame]
    ) -> None:
        self._sources, self._extraction = sources, extraction
        parts = [pl.DataFrame(schema={"text": pl.String, "key": pl.String})]
        for frame in frames:
            parts += [part.unique() for group in _by_length(frame) for part in group.parts.values()]
        self._counts = pl.concat(parts).unique().sort("text", "key")
        texts, keys = (each.to_list() for each in self._counts)
        phrases = Phrases(texts, keys, extraction.search.attr.base, extraction.search.is_settled)
        self._totals: dict[str, int | None] = {}
        for name, source in sources.items():
            counts, self._totals[name] = source.count(phrases) if phrases.texts else SourceCounts([], 1)
            column = pl.Series(f"count_{name}", counts).cast(pl.Float64).fill_nan(None)
            if len(column) != len(phrases.texts) or (column < 0).any():
                raise MweError(f"The source {name} must give a count of 0 or more, or None, for each phrase.")
            if (column > (self._totals[name] or 0)).any() or not self._totals[name]:
                self._totals[name] = None
                log.warning("%s does not state its true size, so it gives counts and no measures.", name)
            self._counts = self._counts.with_columns(column)

    def add_to(self, frame: pl.DataFrame) -> pl.DataFrame:
        """The frame with each source's columns, null where unknown."""
        columns = {
            f"{c}_{name}": np.full(len(frame), np.nan) for name in self._sources for c in SOURCE_COLUMNS
        }
        word_counts = defaultdict(list)
        groups = list(_by_length(frame))
        for rows, length, parts in groups:
            answers = {
                span: part.join(self._counts, ["text", "key"], "left", maintain_order="left")
                for span, part in parts.items()
            }
            for name in self._sources:
                counts = {span: answer[f"count_{name}"].to_numpy() for span, answer in answers.items()}
                words = np.array([counts[i, i + 1] for i in range(length)])
                word_counts[name].append(
                    pl.Series(words.T).arr.to_list().cast(pl.List(pl.Int64), strict=False)
                )
                values = {"count": counts[0, length]}
                if total := self._totals[name]:
                    values |= _measures(counts, words, total)
                    here, size = _own_counts(frame, self._extraction, self._sources[name].unit)
                    for contrast in (log_ratio, keyness):
                        values[contrast.__name__] = contrast(here[rows], size, values["count"], total)
                for column, each in values.items():
                    columns[f"{column}_{name}"][rows] = each
        frame = frame.with_columns(pl.Series(name, each, nan_to_null=True) for name, each in columns.items())
        order = np.concatenate([np.zeros(0, int), *(group.rows for group in groups)]).argsort()
        for name, total in self._totals.items():
            by_row = pl.concat([pl.Series(dtype=pl.List(pl.Int64)), *word_counts[name]]).gather(order)
            frame = frame.with_columns(
                pl.col(f"count_{name}").cast(pl.Int64),
                by_row.alias(f"{Private.WORD_COUNTS}_{name}"),
                pl.lit(total, pl.Int64).alias(f"{Private.TOTAL}_{name}"),
                pl.lit(self._sources[name].unit).alias(Private.UNIT + name),
            )
        return frame


def _own_counts(frame: pl.DataFrame, extraction: Extraction, unit: str) -> tuple[Array, int]:
    """Pages are set against this corpus's documents, and never against its tokens."""
    if unit == "pages":
        return frame["documents"].to_numpy().astype(float), extraction.corpus.n_documents
    return frame["frequency"].to_numpy().astype(float), extraction.parts.total


def _measures(counts: dict[_Span, Array], words: Array, total: int) -> dict[str, Array]:
    """NaN where a count that a measure needs is missing, and for logarithms of 0."""
    length = len(words)
    joint = counts[0, length]
    occurs = joint > 0

    def known(spans: Iterable[_Span]) -> Array:
        # A part of a phrase that occurs cannot be absent, so the source has left it out.
        values = np.array([counts[span][occurs] for span in spans])
        return np.where(values > 0, values, np.nan)

    table = Counts(
        joint[occurs],
        known((i, i + 1) for i in range(length)),
        total,
        known((0, cut) for cut in range(1, length)),
        known((cut, length) for cut in range(1, length)),
    )
    values = {}
    for name, measure in ASSOCIATION_MEASURES.items():
        values[name] = np.where((joint == 0) & (name in _ZERO_IF_ABSENT), 0.0, np.nan)
        values[name][occurs] = measure(table)
    return values


def _by_length(frame: pl.DataFrame) -> Iterator[_SameLength]:
    """A part is spelled as in the term, where the term's words can be told apart, and otherwise as in the key."""
    keys = pl.col("key").str.split(" ")
    cuts = [pl.col("term").str.extract_all(word) for word in ("[^ ]+", "[^ -]+", "(?i:n't)|'?[^ '-]+")]
    words = pl.coalesce(*(pl.when(cut.list.len() == keys.list.len()).then(cut) for cut in cuts), keys)
    split = frame.select("term", "key", texts=words, keys=keys)
    lengths = split["keys"].list.len().to_numpy()
    for length in np.unique(lengths).tolist():
        rows = np.flatnonzero(lengths == length)
        some = split[rows]
        spans = {span for i in range(1, length) for span in [(i - 1, i), (i, i + 1), (0, i), (i, length)]}
        parts = {
            (start, end): some.select(
                text=pl.col("texts").list.slice(start, end - start).list.join(" "),
                key=pl.col("keys").list.slice(start, end - start).list.join(" "),
            )
            for start, end in spans
        }
        yield _SameLength(rows, length, parts | {(0, length): some.select(text="term", key="key")})
