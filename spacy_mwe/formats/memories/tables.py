"""Tables with a column for each language."""

from collections.abc import Iterator
from itertools import islice

from ...languages.spacy_languages import is_language_tag
from ...support.errors import MweError
from ..documents.rows import grids_of
from ..input_file import InputFile
from .units import Side, Unit

_ROLES = ("source", "target")


def read_columns(file: InputFile) -> Iterator[Unit]:
    """The columns are headed by language tags, or `source` and `target`. Without such a header there are just two."""
    for sheet, rows in grids_of(file, lambda cells: len(cells) > 1):
        columns: dict[int, str | None] = {}
        for number, cells in (row for row in rows if any(map(str.strip, row[1]))):
            place = f"{sheet}:{number}" if sheet else str(number)
            if not columns and (columns := _named_columns([cell.strip() for cell in cells])):
                width = len(cells)
                continue
            if not columns:
                columns, width = {0: None, 1: None}, 2
            if any(map(str.strip, cells[width:])):
                raise MweError(
                    f"{file.path}, line {place}: expected {width} columns, found {len(cells)}. "
                    "Head the two with the text by their languages, such as en and de."
                )
            yield Unit(place, [Side(tag, cells[i] if i < len(cells) else "") for i, tag in columns.items()])


def has_language_columns(file: InputFile) -> bool:
    sheets = grids_of(file, lambda cells: len(cells) > 1)
    return any(
        _named_columns([cell.strip() for cell in cells]) for _, rows in sheets for _, cells in islice(rows, 1)
    )


def _named_columns(headings: list[str]) -> dict[int, str | None]:
    lowered = [each.lower() for each in headings]
    if {*_ROLES} <= {*lowered}:
        return {lowered.index(role): None for role in _ROLES}
    tags: dict[int, str | None] = {i: each for i, each in enumerate(headings) if is_language_tag(each)}
    return tags if len(tags) > 1 else {}
