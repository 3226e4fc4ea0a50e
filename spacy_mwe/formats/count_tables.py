"""Tables of n-gram counts, streamed in blocks so that they can be of any size."""

import csv
import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import polars as pl

from ..languages.locale import Locale
from ..support.errors import MweError
from ..support.progress import track
from .corpora.blocks import Block, read_blocks
from .input_file import InputFile

_NGRAM_NAMES = ("ngram", "n-gram", "term", "phrase", "word", "key")
_COUNT_NAMES = ("count", "frequency", "freq")
_TOTAL = r"(?i)^#\s*total\W+(\d[\d,]*)[\s,;]*$"
_NOT_A_ROW = r"^[\s,;]*$|^#(\s[^\t]*[^\d\t]|$)[\s,;]*$"
_LINES_ABOVE_HEADER = 10


class _Layout(NamedTuple):
    separator: str
    ngram: int
    count_at: int
    header: int = -1  # its row


def read_counts(path: Path, locale: Locale) -> Iterator[pl.DataFrame]:
    """Blocks of `ngram` and `count`. A line such as "# total: 1000" comes as the empty n-gram."""
    layout, has_rows = None, False
    blocks = read_blocks(InputFile(path, path.name, locale), cut_before=(), cut_after=("\n",))
    for block in track(blocks, f"Reading {path.name}", unit="lines", size=lambda block: len(block.lines)):
        frame = block.lines.to_frame("line").with_row_index("row")
        line = pl.col("line")
        totals = frame.select(ngram=pl.lit(""), count=line.str.extract(_TOTAL).str.replace_all(",", ""))
        frame = frame.filter(~line.str.contains(_NOT_A_ROW), totals["count"].is_null())
        if layout is None and len(frame):
            layout = _layout(frame.head(_LINES_ABOVE_HEADER + 1), block)
            frame = frame.filter(pl.col("row").cast(pl.Int64) > layout.header)
        if layout and len(frame):
            has_rows = True
            yield _rows(frame, layout, block)
        if len(totals := totals.cast({"count": pl.Int64}, strict=False).drop_nulls()):
            yield totals
    if not has_rows:
        raise MweError(f"{path} holds no counts. Write an n-gram, a tab and its count on each line.")


def _layout(top: pl.DataFrame, block: Block) -> _Layout:
    """Columns are found by their names or, with no header, there are two in either order."""
    for separator in "\t;,":
        for row, line in top.iter_rows():
            names = [cell.strip().lower() for cell in next(csv.reader([line[:10_000]], delimiter=separator))]
            ngram, count = (
                [names.index(n) for n in known if n in names] for known in (_NGRAM_NAMES, _COUNT_NAMES)
            )
            if ngram and count:
                return _Layout(separator, ngram[0], count[0], row)
    for separator in "\t;,":
        for pattern, places in [(rf".*{separator} *\d+\s*", (0, 1)), (rf" *\d+{separator}.*", (1, 0))]:
            if sum(bool(re.fullmatch(pattern, line)) for line in top["line"]) > len(top) / 2:
                return _Layout(separator, *places)
    problem = "expected an n-gram, a tab and a count. To compare with a corpus, index it first"
    raise block.error(top["row"][0], problem)


def _rows(frame: pl.DataFrame, layout: _Layout, block: Block) -> pl.DataFrame:
    line, separator = pl.col("line").str.strip_chars_end(), layout.separator
    if separator == "\t":
        cells = line.str.split("\t")
    else:
        cell = pl.element().str.strip_suffix(separator)
        unquoted = cell.str.extract('^"(.*)"$').str.replace_all('""', '"', literal=True).fill_null(cell)
        each_cell = f'(?:"(?:[^"]|"")*"|[^{separator}]*){separator}'
        cells = (line + separator).str.extract_all(each_cell).list.eval(unquoted)
    rows = frame.select(cells=cells).select(
        ngram=pl.col("cells").list.get(layout.ngram, null_on_oob=True).str.strip_chars(),
        count=pl.col("cells").list.get(layout.count_at, null_on_oob=True).str.strip_chars(),
        is_wide=pl.col("cells").list.len() > (2 if layout.header < 0 else 2**31),
    )
    rows = rows.with_columns(pl.col("count").cast(pl.Int64, strict=False))
    is_bad = ((rows["ngram"] == "") | (rows["count"] < 0) | rows["is_wide"]).fill_null(True)
    if len(bad := is_bad.arg_true()):
        row, text = frame.row(bad[0])
        raise block.error(row, f"expected one n-gram and one whole number, found {text[:60]!r}")
    return rows.select(pl.col("ngram").str.replace_all(" [ ]+|\u00a0", " "), "count")
