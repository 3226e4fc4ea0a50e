"""Reads lists of terms from .xlsx, .ods and .xls files."""

import io
import re
import zipfile
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import IO

from python_calamine import CalamineError, CalamineWorkbook

from ...languages.locale import Locale
from ...support.errors import MweError
from ...support.files import read_whole
from .columns import column_name, with_term_heading
from .delimited import Row, rows_of, unguarded

Grid = list[list[str]]
_MAX_BYTES = 2_000_000_000  # a full sheet of candidates has about half as many
_ROWS_SEARCHED_FOR_HEADER = 50
# The library fills in the rectangle around a sheet's cells, so one stray cell can ask for gigabytes.
_MAX_EMPTY_CELLS = 5_000_000
_MAX_EMPTY_PER_FILLED = 20
_FILLED_XLSX_CELL = re.compile(rb"""<(?:\w+:)?c [^>]*?\br=["']([A-Z]+)(\d+)["'][^>]*(?<!/)>""")
_ODS_TABLE = "{urn:oasis:names:tc:opendocument:xmlns:table:1.0}"


def read_spreadsheet(path: Path, locale: Locale) -> Iterator[Row]:
    """Every sheet that has a `term` column or, failing that, the first that is not empty."""
    sheets = filled_sheets(path)
    chosen = [name for name, grid in sheets.items() if _has_term_column(grid, locale)] or list(sheets)[:1]
    rows = {name: list(rows_of(enumerate(sheets[name], 1), path, locale)) for name in chosen}
    if len(chosen) < 2:
        yield from (row for own in rows.values() for row in own)
        return
    labelled = {name for name, own in rows.items() if any(row.get("label") for _, row in own)}
    for name, own in rows.items():
        # A sheet without labels is a glossary, which the labels of another sheet must not cancel.
        added = {"label": "yes"} if labelled and name not in labelled else {}
        yield from (
            (f"{line} of {name!r}", row | added | {"sheet": row.get("sheet", name)}) for line, row in own
        )


def filled_sheets(path: Path) -> dict[str, Grid]:
    content = read_whole(path, _MAX_BYTES)
    _refuse_stray_cells(content, path)
    try:
        book = CalamineWorkbook.from_filelike(content)
        sheets = [book.get_sheet_by_name(name, load_merged_cells=False) for name in book.sheet_names]
    except CalamineError as error:
        raise MweError(
            f"{path} is not a spreadsheet, or is damaged or locked with a password. Save it again as .xlsx."
        ) from error
    # A sheet may have begun as one of our CSV files, and so have their apostrophes.
    return {
        sheet.name: [unguarded(map(_as_text, cells)) for cells in sheet.to_python(skip_empty_area=False)]
        for sheet in sheets
        if sheet.start
    }


def _has_term_column(grid: Grid, locale: Locale) -> bool:
    top = grid[:_ROWS_SEARCHED_FOR_HEADER]
    return any("term" in map(column_name, with_term_heading(cells, locale)) for cells in top)


def _as_text(cell: object) -> str:
    """A spreadsheet keeps every number as a float, counts included."""
    return str(cell).removesuffix(".0") if isinstance(cell, float) else str(cell)


def _refuse_stray_cells(content: io.BytesIO, path: Path) -> None:
    from lxml.etree import XMLSyntaxError

    with suppress(zipfile.BadZipFile, XMLSyntaxError), zipfile.ZipFile(content) as archive:
        for name in archive.namelist():
            if name == "content.xml" or re.fullmatch(r"xl/worksheets/[^/]+\.xml", name):
                measure = _ods_extent if name == "content.xml" else _xlsx_extent
                height, width, filled = measure(archive.open(name))
                if height * width > _MAX_EMPTY_CELLS + _MAX_EMPTY_PER_FILLED * filled:
                    raise MweError(
                        f"{path} has a stray cell, as far out as row {height:,} and column {width:,}. "
                        "Delete it (Ctrl+End goes there)."
                    )
    content.seek(0)


def _xlsx_extent(part: IO[bytes]) -> tuple[int, int, int]:
    """The last row and column in use, and the number of cells."""
    height = width = filled = 0
    text = b""
    while chunk := part.read(1 << 22):
        text = text[-200:] + chunk
        if cells := _FILLED_XLSX_CELL.findall(text):
            columns, rows = map(set, zip(*cells))
            height, width = max(height, *map(int, rows)), max(width, *map(_column_number, columns))
            filled += len(cells)
    return height, width, filled


def _column_number(letters: bytes) -> int:
    return sum((letter - ord("A") + 1) * 26**power for power, letter in enumerate(reversed(letters)))


def _ods_extent(part: IO[bytes]) -> tuple[int, int, int]:
    from lxml.etree import iterparse

    height = width = filled = row = 0
    for _, element in iterparse(
        part, tag=[f"{_ODS_TABLE}table", f"{_ODS_TABLE}table-row"], resolve_entities=False
    ):
        if element.tag == f"{_ODS_TABLE}table":
            row = 0
            continue
        row, column = row + int(element.get(f"{_ODS_TABLE}number-rows-repeated", 1)), 0
        for cell in element:
            column += int(cell.get(f"{_ODS_TABLE}number-columns-repeated", 1))
            if len(cell):
                height, width, filled = max(height, row), max(width, column), filled + 1
        element.clear()
    return height, width, filled
