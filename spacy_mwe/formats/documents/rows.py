"""Tables and JSON objects with a column of text. Each row is a document, and its other cells are its fields."""

import csv
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import chain, islice
from typing import Any

from ...support.errors import MweError
from ...support.files import extension, open_text
from ...tokens.table import Origin
from ..input_file import InputFile
from .blocks import Document

DEFAULT_COLUMN = "text"
_ROWS_ABOVE_HEADER = 10


def document_of_row(row: Mapping[str, Any], column: str, place: str) -> Document:
    name = next((row[key] for key in ("id", "source") if row.get(key) not in (None, "")), place)
    fields = {key: value for key, value in row.items() if key != column}
    return Document.of_text(row[column], str(name), Origin(fields=fields, column=column))


def read_table(file: InputFile) -> Iterator[Document]:
    if extension(file.path) in (".csv", ".tsv", ".tab"):
        yield from _read_delimited(file)
        return
    from ..lists.spreadsheets import filled_sheets

    sheets = filled_sheets(file.path)
    chosen = {
        name: grid
        for name, grid in sheets.items()
        if any(_column_in(row, file) for row in grid[:_ROWS_ABOVE_HEADER])
    }
    for name, grid in (chosen or sheets).items():
        yield from _documents(
            enumerate(grid, 1), file, f"{file.name}:{name}" if len(chosen) > 1 else file.name
        )


def _read_delimited(file: InputFile) -> Iterator[Document]:
    csv.field_size_limit(max(csv.field_size_limit(), 10**8))
    with open_text(file.path, file.code_pages) as stream:
        top = list(islice(stream, _ROWS_ABOVE_HEADER))
        # The separator is the one under which the column is found among the most others.
        widths = {
            mark: max(
                (len(row) for row in csv.reader(top, delimiter=mark) if _column_in(row, file)), default=0
            )
            for mark in ("\t,;" if extension(file.path) != ".csv" else ",;\t")
        }
        separator = max(widths, key=lambda mark: (widths[mark], "".join(top[:1]).count(mark)))
        yield from _documents(_numbered_rows(chain(top, stream), separator, file), file, file.name)


def _numbered_rows(lines: Iterator[str], separator: str, file: InputFile) -> Iterator[tuple[int, list[str]]]:
    number = 0
    for line in lines:
        number += 1
        reader = csv.reader(chain([line], lines), delimiter=separator, strict=True)
        try:
            yield number, next(reader)
        except csv.Error as error:
            if reader.line_num > 1:
                raise MweError(
                    f"{file.path}, line {number}: a quotation mark is never closed. Close it."
                ) from error
            yield number, line.rstrip("\n").split(separator)  # The marks are part of the text.
        number += reader.line_num - 1


def _column_in(headings: Sequence[str], file: InputFile) -> str | None:
    wanted = (file.text_column or DEFAULT_COLUMN).strip().lower()
    return next((heading for heading in headings if heading.strip().lower() == wanted), None)


def _documents(rows: Iterable[tuple[int, Sequence[str]]], file: InputFile, name: str) -> Iterator[Document]:
    rest, first = iter(rows), None
    for _, headings in islice(rest, _ROWS_ABOVE_HEADER):
        first = first or [cell for cell in headings if cell]
        if column := _column_in(headings, file):
            break
    else:
        raise MweError(
            f"{file.path} has no column {file.text_column or DEFAULT_COLUMN!r}. "
            f"Name the one with the text in `text_column`: {', '.join(first or ())[:200]}"
        )
    for number, cells in rest:
        if any(cell.strip() for cell in cells[len(headings) :]):
            raise MweError(
                f"{file.path}, line {number}: expected {len(headings)} columns, found {len(cells)}. "
                "Put quotation marks around a cell that holds the separator."
            )
        row = {heading: cell for heading, cell in zip(headings, cells) if heading}
        if any(row.values()):
            yield document_of_row({column: ""} | row, column, f"{name}:{number}")
