"""Any list of terms, read as a lexicon, as labels or as a table."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Any

from ..matching.lexicon import Entry, accepted, make_entry
from ..support.errors import MweError
from ..support.files import PathLike
from .numbers import COUNT_COLUMN, numbers_in
from .registry import LIST_FORMATS, format_of, reader_for, writer_for, writes_word_counts
from .term_tables import LIST_SEPARATOR, NO, YES, Row

if TYPE_CHECKING:
    import polars as pl

_TEXT_COLUMNS = {"term", "key", "pos", "example", "label", "category", "lemma", "upos", "flexibility"}


def read_rows(path: PathLike, lang: str | None = None) -> list[Row]:
    """Rows with `label` as True, False or None, and `forms` as a list."""
    file = Path(path)
    if not file.exists():
        raise MweError(f"{file} does not exist.")
    name = "wordnet" if file.is_dir() else format_of(file, LIST_FORMATS) or "words"
    rows = []
    for number, row in reader_for(file, LIST_FORMATS, name)(file, lang):
        try:
            rows.append((number, tidy_row(row)))
        except MweError as error:
            raise MweError(f"{file}, line {number}: {error}") from error
    _unify_categories([row for _, row in rows if isinstance(row.get("category"), str)])
    return rows


def _unify_categories(rows: list[dict[str, Any]]) -> None:
    """A category typed in several letter cases gets its commonest spelling."""
    counts = Counter(row["category"] for row in rows)
    usual = {name.lower(): name for name in sorted(sorted(counts, reverse=True), key=counts.__getitem__)}
    for row in rows if len(usual) < len(counts) else ():
        row["category"] = usual[row["category"].lower()]


def tidy_row(row: dict[str, Any]) -> dict[str, Any]:
    if not row.get("term"):
        row["term"] = row.get("key")
    if not row["term"]:
        raise MweError("the term is empty. Fill it in or delete the row.")
    if "label" in row:
        label = "" if row["label"] is None else str(row["label"]).strip().lower()
        if label and label not in YES and label not in NO:
            raise MweError(
                f"the label {row['label']!r} is not yes, no or empty. Categories go under 'category'."
            )
        row["label"] = label in YES if label else None
    if isinstance(row.get("forms"), tuple):
        row["forms"] = list(row["forms"])
    if isinstance(row.get("forms"), str):
        row["forms"] = [form for form in row["forms"].split(LIST_SEPARATOR) if form]
    return row


def read_entries(path: PathLike, lang: str | None = None) -> list[Entry]:
    """Every row, whether accepted, rejected or undecided."""
    entries = []
    for number, row in read_rows(path, lang):
        try:
            entries.append(make_entry(row))
        except MweError as error:
            raise MweError(f"{path}, line {number}: {error}") from error
    return entries


def read_lexicon(path: PathLike, lang: str | None = None) -> list[Entry]:
    """The entries of a word list, a candidate table or a WordNet folder."""
    return accepted(read_entries(path, lang))


def entries_from(source: Any, lang: str | None = None) -> list[Entry]:
    """Every row of a file, a table of candidates, or an iterable of strings, mappings and entries."""
    if isinstance(source, str | Path):
        return read_entries(source, lang)
    if hasattr(source, "iter_rows"):
        source = source.iter_rows(named=True)
    entries = []
    for item in source:
        if isinstance(item, Path):
            entries += read_entries(item, lang)
        elif isinstance(item, str | Entry):
            entries.append(make_entry(item))
        elif isinstance(item, Mapping) or hasattr(item, "_asdict"):
            entries.append(make_entry(tidy_row(dict(item) if isinstance(item, Mapping) else item._asdict())))
        else:
            raise MweError(f"An entry is a string or a dictionary with a 'term', not {type(item).__name__}.")
    return entries


def read_table(path: PathLike, lang: str | None = None) -> pl.DataFrame:
    """A list with all its columns. Those that hold numbers, with a decimal point or comma, become numeric."""
    return _table_of([row for _, row in read_rows(path, lang)])


def table_from(source: Any, lang: str | None = None) -> pl.DataFrame:
    """Like `read_table`, also for a table of candidates, or an iterable of strings, mappings and entries."""
    if isinstance(source, str | Path):
        return read_table(source, lang)
    items = source.iter_rows(named=True) if hasattr(source, "iter_rows") else source
    rows = (
        {"term": i} if isinstance(i, str) else i._asdict() if isinstance(i, Entry) else dict(i) for i in items
    )
    return _table_of(list(map(tidy_row, rows)))


def _table_of(rows: list[dict[str, Any]]) -> pl.DataFrame:
    import polars as pl

    columns = []
    for name in dict.fromkeys(["term", *(name for row in rows for name in row)]):
        values = [row.get(name) for row in rows]
        if name == "label":
            values = [None if value is None else "yes" if value else "no" for value in values]
        dtype = pl.String if name in _TEXT_COLUMNS else pl.List(pl.String) if name == "forms" else None
        column = pl.Series(name, [None if value == "" else value for value in values], dtype, strict=False)
        columns.append(_numeric(column) if dtype is None and column.dtype == pl.String else column)
    return pl.DataFrame(columns).with_columns(pl.col(pl.Null).cast(pl.String))


def _numeric(column: pl.Series) -> pl.Series:
    import polars as pl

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
    return numbers.cast(pl.Int64) if is_count and (numbers % 1 == 0).all() else numbers


def write_list(frames: Iterable[pl.DataFrame], path: PathLike, lang: str | None = None) -> None:
    """Write a table, given in pieces. Columns that start with an underscore are for our own use."""
    public = (frame.drop(name for name in frame.columns if name.startswith("_")) for frame in frames)
    writer_for(path, LIST_FORMATS)(frames if writes_word_counts(path) else public, Path(path), lang)
