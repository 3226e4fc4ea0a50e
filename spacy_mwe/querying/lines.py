"""A concordance: its lines chosen, sorted, and with the members of split matches known."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from html import escape
from typing import TYPE_CHECKING

import numpy as np

from ..index.concordance import Line, concordance
from ..index.corpus import Corpus
from ..languages.spelling import fold
from ..support.arrays import offsets_of
from ..tokens.table import TokenTable
from .hits import Hits

if TYPE_CHECKING:
    import polars as pl

SORTS = ("left", "match", "right")
_NOTEBOOK_LINES = 50
STYLE = """<style>
.mwe-lines td { white-space: pre; padding: .1em 0; text-align: start }
.mwe-lines td:first-child { text-align: end }
.mwe-lines td:last-child { padding-inline-start: 2em; opacity: .65 }
</style>"""

# The runs of a match, each with whether it is of members.
Runs = list[tuple[str, bool]]


class Concordance(list[Line]):
    """A list of lines. `total` counts all the matches, also those that it has no line for."""

    def __init__(self, lines: Iterable[tuple[Line, Runs]] = (), total: int = 0) -> None:
        pairs = list(lines)
        super().__init__(line for line, _ in pairs)
        self.runs, self.total = [runs for _, runs in pairs], total

    def to_polars(self) -> pl.DataFrame:
        import polars as pl

        members = (" ".join(text.strip() for text, is_member in runs if is_member) for runs in self.runs)
        rows = [
            (left.strip(), match, right.strip(), own, source)
            for (left, match, right, source), own in zip(self, members)
        ]
        return pl.DataFrame(
            rows, dict.fromkeys(["left", "match", "right", "members", "source"], pl.String), orient="row"
        )

    def html(self, limit: int | None = None) -> str:
        def row(line: Line, runs: Runs) -> str:
            match = "".join(
                f"<b>{escape(text)}</b>" if is_member else escape(text) for text, is_member in runs
            )
            cells = (escape(line.left), match + escape(line.right), escape(line.source))
            return f'<tr dir="auto">{"".join(f"<td>{cell}</td>" for cell in cells)}</tr>\n'

        rows = "".join(map(row, self[:limit], self.runs))
        return f'{STYLE}<p>{len(self[:limit]):,} of {self.total:,} matches</p><table class="mwe-lines">\n{rows}</table>\n'

    def _repr_html_(self) -> str:
        return self.html(_NOTEBOOK_LINES)


def concordance_of(
    corpus: Corpus,
    hits: list[Hits],
    window: int,
    sort: str | None,
    sample: int | None,
    seed: int,
    limit: int | None,
) -> Concordance:
    """A sample is drawn from all the matches, then sorted, and then cut to `limit`."""
    bounds = offsets_of([each.total for each in hits])
    chosen = np.arange(bounds[-1])
    if sample is not None and sample < len(chosen):
        chosen = np.sort(np.random.default_rng(seed).choice(len(chosen), sample, replace=False))
    chosen = chosen if sort else chosen[:limit]
    cuts, lines = chosen.searchsorted(bounds), list[tuple[Line, Runs]]()
    for number, shard in enumerate(corpus.shards):
        if len(rows := chosen[cuts[number] : cuts[number + 1]] - bounds[number]):
            lines += lines_of(shard.table(), hits[number].take(rows), window)
    if sort:
        lines.sort(key=lambda pair: _sort_key(pair[0], sort))
    return Concordance(lines[:limit], int(bounds[-1]))


def lines_of(table: TokenTable, hits: Hits, window: int) -> Iterator[tuple[Line, Runs]]:
    for line, (start, end, members) in zip(
        concordance(table, hits.starts, hits.ends, window), zip(*(each.tolist() for each in hits))
    ):
        if not members:
            yield line, [(line.match, True)]
            continue
        flags = [bool(members >> offset & 1) for offset in range(end - start)]
        cuts = (
            np.array([0, *(i for i in range(1, len(flags)) if flags[i] != flags[i - 1]), len(flags)]) + start
        )
        texts = table.texts(cuts[:-1], cuts[1:])
        runs = [
            (" ".join(text.split()) + " " * text[-1].isspace(), number % 2 == 0)
            for number, text in enumerate(texts)
        ]
        yield line, [*runs[:-1], (runs[-1][0].rstrip(), runs[-1][1])]


def _sort_key(line: Line, sort: str) -> list[str]:
    """The left context goes by its words from the match outwards."""
    if sort == "left":
        return fold(line.left).split()[::-1]
    return [fold(line.match), *fold(line.right).split()] if sort == "match" else fold(line.right).split()
