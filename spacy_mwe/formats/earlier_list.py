"""Keeps what a user has put into a list of candidates when that list is written again."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import Any

import polars as pl

from ..languages.locale import UNSTATED, Locale
from ..languages.spelling import comparable
from ..support.errors import MweError
from ..support.files import open_bytes
from ..support.progress import log
from .list_reader import table_from, with_stated_language
from .lists.checksums import edited_rows
from .lists.columns import EDITABLE_COLUMNS, computed_columns, has_checksums, users_columns
from .registry import LIST_FORMATS, format_of

_LARGE_FILE = 20_000_000  # bytes
Cells = dict[str, Any]


class EarlierList:
    """The list that is about to be replaced."""

    def __init__(self, table: pl.DataFrame) -> None:
        self._table = table
        self._users_columns = users_columns(table.columns)
        # We give a source to every row that has a count. Where some have none, the user has made that column.
        is_ours = {"source", "count"} <= {*table.columns} and "source" not in self._users_columns
        if is_ours and table.drop_nulls("count")["source"].has_nulls():
            self._users_columns.append("source")
        self._rows, self._is_edited = table.to_dicts(), edited_rows(table)
        self._worked_on = {number for number, row in enumerate(self._rows) if self._has_users_cells(row)}
        self._worked_on.update(self._is_edited.arg_true())
        self._by_key: dict[str, list[int]] = defaultdict(list)
        for number, row in enumerate(self._rows):
            self._by_key[row.get("key") or ""].append(number)

    @classmethod
    def at(cls, path: Path, locale: Locale) -> "EarlierList | None":
        """None where there is nothing to keep. A file that may hold work which cannot be kept is refused."""
        if not _may_hold_work(path):
            return None
        try:
            _refuse_what_is_no_list(path, format_of(path, LIST_FORMATS))
            return cls(table_from(path, locale))
        except MweError as error:
            raise MweError(f"{error} It is not replaced, as it may hold your work.") from error

    def _has_users_cells(self, row: Cells) -> bool:
        cells = {name for name in self._users_columns if row[name] not in (None, [])}
        is_our_flexibility = cells == {"flexibility"} and row["flexibility"] == "gap"
        return bool(cells) and not is_our_flexibility

    @classmethod
    def users_cells_in(cls, path: Path) -> set[tuple[str, str, str]]:
        """The term, column and content of each cell that a user has filled. None count in a file that is no table."""
        try:
            earlier = (
                cls(table_from(path, with_stated_language(path, UNSTATED))) if _may_hold_work(path) else None
            )
        except MweError:
            return set()
        if earlier is None:
            return set()
        written = [name for name in ("acronym", "definition") if name in earlier._table.columns]
        return {
            (comparable(earlier._rows[number]["term"]), name, str(earlier._rows[number][name]))
            for number in earlier._worked_on
            for name in [
                *users_columns(earlier._table.columns),
                *(written if earlier._is_edited[number] else ()),
            ]
            if earlier._rows[number][name]
        }

    def merged_into(self, frames: Callable[[], Iterable[pl.DataFrame]]) -> Iterator[pl.DataFrame]:
        """The new list with the user's cells, and after it their rows that it does not have."""
        partners = self._partners(frames) if self._worked_on else {}
        position, merged = 0, pl.DataFrame()
        for frame in frames():
            earlier = [partners.get(position + row) for row in range(len(frame))]
            position += len(frame)
            yield (merged := self._with_users_cells(frame, earlier))
        if left := sorted(self._worked_on.difference(partners.values())):
            log.info("Your rows that are no longer candidates are kept at the end: %s.", f"{len(left):,}")
            kept = [name for name in self._table.columns if name not in computed_columns(self._table.columns)]
            rows = pl.DataFrame([self._table[name].gather(left) for name in kept])
            yield pl.concat([merged.clear(), rows], how="diagonal_relaxed")

    def _partners(self, frames: Callable[[], Iterable[pl.DataFrame]]) -> dict[int, int]:
        """For each new row that the user has worked on, the earlier one: by key, and failing that by spelling."""
        free, partners = set(self._worked_on), dict[int, int]()
        by_spelling = {
            comparable(self._rows[number]["term"]): number for number in sorted(free, reverse=True)
        }

        def same_tags(key: str, term: str, pos: str, forms: list[str]) -> Iterable[int]:
            return (number for number in self._by_key.get(key, ()) if self._rows[number].get("pos") == pos)

        def same_key(key: str, term: str, pos: str, forms: list[str]) -> Iterable[int]:
            # Under `attr` +pos a key has a row for each tag sequence.
            return self._by_key[key] if len(self._by_key.get(key, ())) == 1 else ()

        def same_spelling(key: str, term: str, pos: str, forms: list[str]) -> Iterable[int]:
            return (by_spelling.get(comparable(text), -1) for text in (key, term, *forms))

        new = pl.concat(frame.select("key", "term", "pos", "forms") for frame in frames())
        for likeness in (same_tags, same_key, same_spelling):
            for position, row in enumerate(new.iter_rows() if free else ()):
                number = next((each for each in likeness(*row) if each in free), None)
                if number is not None and position not in partners:
                    partners[position] = number
                    free.remove(number)
        return partners

    def _with_users_cells(self, frame: pl.DataFrame, earlier: list[int | None]) -> pl.DataFrame:
        columns = {each.name: each for each in frame}
        numbers = pl.Series(earlier, dtype=pl.UInt32)
        for name in self._users_columns:
            theirs = self._table[name].gather(numbers)
            columns[name] = theirs.fill_null(columns[name]) if name in columns else theirs
        # A row that has been edited keeps all such cells. Without checksums that is known only of the term.
        is_edited = self._is_edited.gather(numbers).fill_null(False)
        was_written = (
            self._table.get_column("key", default=self._table["term"].clear(len(self._table)))
            .gather(numbers)
            .is_not_null()
        )
        is_checked = has_checksums(self._table.columns)
        for name in {*EDITABLE_COLUMNS}.intersection(self._table.columns).difference(self._users_columns):
            theirs = self._table[name].gather(numbers).cast(columns[name].dtype)
            if is_checked or name == "term":
                columns[name] = theirs.zip_with(
                    is_edited & (was_written | theirs.is_not_null()), columns[name]
                )
            elif name in ("example", "source"):
                columns[name] = theirs.fill_null(columns[name])
        order = dict.fromkeys([*(name for name in self._table.columns if name in columns), *columns])
        return pl.DataFrame([columns[name] for name in order])


def _refuse_what_is_no_list(path: Path, name: str | None) -> None:
    """A workbook or a termbase can hold more than its rows do."""
    if name == "xlsx":
        from .lists.spreadsheets import filled_sheets

        if len(sheets := filled_sheets(path)) > 1:
            raise MweError(
                f"{path} has the sheets {', '.join(sheets)}. Move all but the list to another workbook."
            )
    if name == "tbx":
        from .lists.tbx_reader import SIGNATURE

        with open_bytes(path) as stream:
            if SIGNATURE.encode() not in stream.read(2000):
                raise MweError(f"{path} is another program's termbase. Write to a new file.")


def can_hold_work(path: Path) -> bool:
    return format_of(path, LIST_FORMATS) not in ("words", "arff")


def _may_hold_work(path: Path) -> bool:
    return can_hold_work(path) and path.is_file() and path.stat().st_size > 0 and not _is_untouched(path)


def _is_untouched(path: Path) -> bool:
    """A quick look at a large table, which would take long to read row by row."""
    if path.suffix not in (".tsv", ".csv") or path.stat().st_size < _LARGE_FILE:
        return False
    layout: Cells = {"separator": "\t", "quote_char": None} if path.suffix == ".tsv" else {}
    table = pl.scan_csv(path, infer_schema=False, glob=False, **layout)
    try:
        names = table.collect_schema().names()
        if not has_checksums(names) or users_columns(names) not in ([], ["flexibility"]):
            return False
        return not any(edited_rows(batch).any() for batch in table.collect_batches())
    except pl.exceptions.PolarsError:
        return False
