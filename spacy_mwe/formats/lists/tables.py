"""The rows of a list as a table with typed columns."""

import json
from collections.abc import Sequence
from typing import Any

import polars as pl

from .columns import STATISTIC, TEXT_COLUMNS, computed_columns, is_exact_number
from .numbers import COUNT_COLUMN, numbers_in


def table_of(rows: Sequence[dict[str, Any]]) -> pl.DataFrame:
    """Every column that any row has. Our statistics become numbers, and the user's cells stay as they are."""
    names = dict.fromkeys(name for row in rows for name in row) or ["term"]
    statistics = {*computed_columns(names), *filter(STATISTIC.fullmatch, names)}
    return pl.DataFrame(
        [_column(name, [row.get(name) for row in rows], name in statistics) for name in names]
    )


def _column(name: str, cells: list[Any], is_statistic: bool) -> pl.Series:
    values = [None if cell == "" else cell for cell in cells]
    if name == "forms":
        return pl.Series(name, values, pl.List(pl.String), strict=False)
    if name == "label":
        return pl.Series(name, [{True: "yes", False: "no", None: None}[value] for value in values], pl.String)
    filled = [value for value in values if value is not None]
    types = set(map(type, filled))
    if types == {list} and all(isinstance(item, str) for value in filled for item in value):
        return pl.Series(name, values, pl.List(pl.String))
    if name not in TEXT_COLUMNS and types in ({bool}, {float}):
        return pl.Series(name, values)
    texts = pl.Series(name, list(map(_as_text, values)), pl.String)
    if name in TEXT_COLUMNS:
        return texts
    if is_statistic:
        return as_numbers(texts)
    has_point = texts.drop_nulls().str.contains(".", literal=True)
    if filled and has_point.n_unique() == 1 and all(map(is_exact_number, texts.drop_nulls())):
        return texts.cast(pl.Float64 if has_point.any() else pl.Int64)
    return texts


def _as_text(value: object) -> str | None:
    if value is None or isinstance(value, str):
        return value
    return json.dumps(value, ensure_ascii=False) if isinstance(value, dict | list | bool) else str(value)


def as_numbers(column: pl.Series) -> pl.Series:
    """A column of text as numbers, if all its cells are numbers as some spreadsheet writes them."""
    is_count = COUNT_COLUMN.search(column.name)
    for dtype in [pl.Int64] if is_count else [pl.Int64, pl.Float64]:
        numbers = column.cast(dtype, strict=False)
        if numbers.null_count() == column.null_count():
            return numbers
    if not column.str.contains(r"\d").all():
        return column
    numbers = pl.Series(column.name, numbers_in(column.to_list(), column.name), pl.Float64)
    if numbers.null_count() > column.null_count():
        return column
    return (
        numbers.cast(pl.Int64)
        if is_count and ((numbers % 1 == 0) & (numbers.abs() < 2**53)).all()
        else numbers
    )
