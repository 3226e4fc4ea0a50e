"""Tables and JSON objects with a column of text. Each row is a document, and its other cells are its fields."""

import csv
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from itertools import chain, islice
from typing import Any

from ...languages.locale import primary_language
from ...languages.spacy_languages import is_language_tag
from ...support.errors import MweError
from ...support.files import extension, open_text
from ...tokens.table import Origin
from ..input_file import InputFile
from .blocks import Document

DEFAULT_COLUMN = "text"
_ROWS_ABOVE_HEADER = 10

NumberedRows = Iterable[tuple[int, Sequence[str]]]


def document_of_row(row: Mapping[str, Any], column: str, place: str) -> Document:
    name = next((row[key] for key in ("id", "source") if row.get(key) not in (None, "")), place)
    fields = {key: value for key, value in row.items() if key != column}
    return Document.of_text(row[column], str(name), Origin(fields=fields, column=column))


def read_table(file: InputFile) -> Iterator[Document]:
    for sheet, rows in grids_of(file, lambda cells: _column_in(cells, file) is not None):
        yield from _documents(rows, file, f"{file.name}:{sheet}" if sheet else file.name)


def grids_of(
    file: InputFile, is_header: Callable[[Sequence[str]], bool]
) -> Iterator[tuple[str, NumberedRows]]:
    """The rows of each sheet that has such a header, after its name if there are several."""
    if extension(file.path) in (".csv", ".tsv", ".tab"):
        yield "", _delimited_rows(file, is_header)
        return
    from ..lists.spreadsheets import filled_sheets

    sheets = filled_sheets(file.path)
    chosen = {name: grid for name, grid in sheets.items() if any(map(is_header, grid[:_ROWS_ABOVE_HEADER]))}
    for name, grid in (chosen or sheets).items():
        yield name if len(chosen) > 1 else "", enumerate(grid, 1)


def _delimited_rows(file: InputFile, is_header: Callable[[Sequence[str]], bool]) -> NumberedRows:
    csv.field_size_limit(max(csv.field_size_limit(), 10**8))
    with open_text(file.path, file.code_pages) as stream:
        top = list(islice(stream, _ROWS_ABOVE_HEADER))

        def fit(mark: str) -> tuple[int, ...]:
            """The separator is the one that gives a header, and then the most rows of its width."""
            rows = list(csv.reader(top, delimiter=mark))
            width = next((len(row) for row in rows if is_header(row)), 0)
            is_own = mark == "\t" and extension(file.path) != ".csv" and width > 1
            return (
                is_own,
                (width > 1) * sum(len(row) == width for row in rows),
                width,
                "".join(top[:1]).count(mark),
            )

        separator = max("\t,;" if extension(file.path) != ".csv" else ",;\t", key=fit)
        yield from _numbered_rows(chain(top, stream), separator, file)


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
    """In a table of translations, that of the language."""
    wanted = (file.text_column or DEFAULT_COLUMN).strip().lower()
    named = [heading for heading in headings if heading.strip().lower() == wanted]
    tags = [heading for heading in headings if not file.text_column and is_language_tag(heading.strip())]
    own = [tag for tag in tags if primary_language(tag.strip()) == (file.locale.lang or "en")]
    return next(iter(named or own), None)


def _documents(rows: NumberedRows, file: InputFile, name: str) -> Iterator[Document]:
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
