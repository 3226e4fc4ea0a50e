"""Writes lists of terms as Excel workbooks."""

from __future__ import annotations

import io
import math
from collections.abc import Iterable
from pathlib import Path
from tempfile import TemporaryDirectory
from traceback import clear_frames
from typing import Any

import polars as pl
from xlsxwriter import Workbook
from xlsxwriter.exceptions import FileCreateError

from ...languages.locale import Locale
from ...support.errors import MweError
from ...support.files import writing_bytes
from ...support.progress import track
from .columns import EDITABLE_COLUMNS, STATISTIC, TEXT_COLUMNS, has_checksums, is_exact_number
from .delimited import GUARDED, flattened

MAX_ROWS = 1_048_575  # Excel's limit, less the header

MAX_CHARACTERS = 32_767
_WIDTHS = {
    "term": 36,
    "key": 30,
    "pos": 22,
    "forms": 40,
    "example": 70,
    "source": 24,
    "definition": 50,
    "note": 24,
    "translation": 36,
    "alternatives": 40,
    "translation_example": 70,
}
_FIRST_COLUMNS = (
    "term",
    "label",
    "acronym",
    "count",
    "example",
    "source",
    "definition",
    "note",
    "kind",
    "forms",
)


def write_xlsx(frames: Iterable[pl.DataFrame], path: Path, locale: Locale) -> None:
    # The archive is made in memory: one that is cut short by a full disk complains again when it is collected.
    content = io.BytesIO()
    try:
        with (
            TemporaryDirectory() as folder,
            Workbook(content, {"constant_memory": True, "tmpdir": folder, "use_zip64": True}) as book,
        ):
            _fill(book, map(flattened, map(_as_glossary, frames)), path)
    except FileCreateError as error:
        clear_frames(error.args[0].__traceback__)  # closes the archive while `content` is still open
        raise error.args[0] from None
    with writing_bytes(path) as stream:
        stream.write(content.getbuffer())


def _as_glossary(frame: pl.DataFrame) -> pl.DataFrame:
    """A discovered list opens on what a person reads and fills in. One that has been worked on stays as it is."""
    if not has_checksums(frame.columns) or "label" in frame.columns:
        return frame
    blanks = (pl.lit(None, pl.String).alias(name) for name in _FIRST_COLUMNS if name not in frame.columns)
    first = dict.fromkeys(
        [
            "term",
            *(name for name in ("translation", "translation_score", "alternatives") if name in frame.columns),
            *_FIRST_COLUMNS,
        ]
    )
    return frame.with_columns(blanks).select(*first, pl.exclude(list(first)))


def _fill(book: Workbook, frames: Iterable[pl.DataFrame], path: Path) -> None:
    sheet, row = book.add_worksheet("Terms"), 0
    columns: list[str] = []
    for frame in frames:
        if row + len(frame) > MAX_ROWS:
            raise MweError(f"{path}: a sheet holds {MAX_ROWS:,} rows at most. Use `top`, or write .tsv.")
        if any((texts.str.len_chars() > MAX_CHARACTERS).any() for texts in frame.select(pl.col(pl.String))):
            raise MweError(f"{path}: a cell holds {MAX_CHARACTERS:,} characters at most. Write .tsv.")
        if not columns:
            columns = frame.columns
            _lay_out(book, sheet, frame)
        is_text = [name in (*TEXT_COLUMNS, "forms") for name in columns]
        for cells in track(frame.iter_rows(), "Writing", total=len(frame), unit="rows"):
            row += 1
            for column, value in enumerate(cells):
                is_number = not is_text[column] and isinstance(value, str) and is_exact_number(value)
                _write_cell(sheet, row, column, float(value) if is_number else value)
    sheet.autofilter(0, 0, row, max(len(columns) - 1, 0))
    if "label" in columns:
        column, choices = columns.index("label"), {"validate": "list", "source": ["yes", "no"]}
        sheet.data_validation(1, column, max(row, 1), column, choices | {"show_error": False})


def _lay_out(book: Any, sheet: Any, frame: pl.DataFrame) -> None:
    heading = book.add_format({"bold": True, "bottom": 1, "bg_color": "#EEEEEA"})
    for column, (name, dtype) in enumerate(frame.schema.items()):
        # In a cell formatted as text, a corrected term does not turn into a formula or a date.
        shown_as = "@" if name in ("key", *EDITABLE_COLUMNS, "note", "translation") else "General"
        if dtype.is_float() and STATISTIC.fullmatch(name):
            shown_as = "0.00E+00" if name.startswith("mle") else "0.000"
        width = _WIDTHS.get(name, max(len(name) + 4, 10))
        sheet.set_column(column, column, width, book.add_format({"num_format": shown_as}))
        sheet.write_string(0, column, name, heading)
    sheet.freeze_panes(1, 0)


def _write_cell(sheet: Any, row: int, column: int, value: object) -> None:
    if isinstance(value, bool):
        sheet.write_boolean(row, column, value)
    elif isinstance(value, int | float):
        if math.isfinite(value):
            sheet.write_number(row, column, value)
    elif value:
        text = str(value)
        if GUARDED.match(text):
            text = f"'{text}"
        if text.startswith("<r>") and text.endswith("</r>"):
            # XlsxWriter would copy such a string into the file as markup.
            sheet.write_rich_string(row, column, text[0], text[1], text[2:])
        else:
            sheet.write_string(row, column, text)
