"""Lists of terms as spreadsheets."""

from __future__ import annotations

import math
from collections.abc import Iterable, Iterator
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING, Any

from ..support.errors import MweError
from ..support.files import open_bytes, writing_bytes
from ..support.progress import track
from .term_tables import GUARDED, Row, flattened, rows_of, unguarded

if TYPE_CHECKING:
    import polars as pl

MAX_ROWS = 1_048_575  # Excel's limit, less the header

_WIDTHS = {"term": 36, "key": 30, "pos": 22, "forms": 40, "example": 100}
_ROWS_SEARCHED_FOR_HEADER = 50


def read_spreadsheet(path: Path, lang: str | None) -> Iterator[Row]:
    """The first sheet that has a `term` column or, failing that, the first that is not empty."""
    from python_calamine import CalamineError, CalamineWorkbook

    try:
        with open_bytes(path) as stream:
            book = CalamineWorkbook.from_filelike(stream)
        sheets = [book.get_sheet_by_name(name, load_merged_cells=False) for name in book.sheet_names]
    except CalamineError as error:
        raise MweError(
            f"{path} is not a spreadsheet, or is damaged or locked with a password. Save it again as .xlsx."
        ) from error
    filled = [sheet for sheet in sheets if sheet.start]
    for sheet in [*filter(_has_term_column, filled), *filled][:1]:
        # A sheet may have begun as one of our CSV files, and so have their apostrophes.
        grid = (unguarded(map(_as_text, cells)) for cells in sheet.to_python(skip_empty_area=False))
        yield from rows_of(enumerate(grid, 1), path)


def _has_term_column(sheet: Any) -> bool:
    top = sheet.to_python(nrows=_ROWS_SEARCHED_FOR_HEADER)
    return any(_as_text(cell).strip().lower() in ("term", "terms") for cells in top for cell in cells)


def _as_text(cell: object) -> str:
    """A spreadsheet keeps every number as a float, counts included."""
    return str(cell).removesuffix(".0") if isinstance(cell, float) else str(cell)


def write_xlsx(frames: Iterable[pl.DataFrame], path: Path, lang: str | None) -> None:
    from xlsxwriter import Workbook

    with (
        writing_bytes(path) as stream,
        TemporaryDirectory() as folder,
        Workbook(stream, {"constant_memory": True, "tmpdir": folder, "use_zip64": True}) as book,
    ):
        sheet, row = book.add_worksheet("Terms"), 0
        columns: list[str] = []
        for frame in map(flattened, frames):
            if row + len(frame) > MAX_ROWS:
                raise MweError(f"{path}: a sheet holds {MAX_ROWS:,} rows at most. Use --top, or write .tsv.")
            if not columns:
                columns = frame.columns
                _lay_out(book, sheet, frame)
            for cells in track(frame.iter_rows(), "Writing", total=len(frame), unit="rows"):
                row += 1
                for column, value in enumerate(cells):
                    _write_cell(sheet, row, column, value)
        sheet.autofilter(0, 0, row, max(len(columns) - 1, 0))
        if "label" in columns:
            column, choices = columns.index("label"), {"validate": "list", "source": ["yes", "no"]}
            sheet.data_validation(1, column, max(row, 1), column, choices | {"show_error": False})


def _lay_out(book: Any, sheet: Any, frame: pl.DataFrame) -> None:
    heading = book.add_format({"bold": True, "bottom": 1, "bg_color": "#EEEEEA"})
    for column, (name, dtype) in enumerate(frame.schema.items()):
        # In a cell formatted as text, a corrected term does not turn into a formula or a date.
        shown_as = "@" if name in ("term", "key") else "General"
        if dtype.is_float():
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
