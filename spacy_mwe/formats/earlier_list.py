"""Keeps what a user has put into a list of candidates when that list is written again."""

import math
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
from .lists.columns import computed_columns, users_columns
from .lists.delimited import LIST_SEPARATOR
from .registry import LIST_FORMATS, format_of

# Of these cells only a rerun on the same corpus, or other work on the row, shows that they are the user's.
_EDITABLE = ("pos", "forms", "example", "source")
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
        self._rows = table.to_dicts()
        self._worked_on = {number for number, row in enumerate(self._rows) if self._is_worked_on(row)}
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

    def _is_worked_on(self, row: Cells) -> bool:
        cells = {name for name in self._users_columns if row[name] not in (None, [])}
        is_our_flexibility = cells == {"flexibility"} and row["flexibility"] == "gap"
        return _is_corrected(row) or (bool(cells) and not is_our_flexibility)

    @classmethod
    def users_cells_in(cls, path: Path) -> set[tuple[str, str]]:
        """The term and the column of each cell that a user has filled. None count in a file that is no table."""
        try:
            earlier = (
                cls(table_from(path, with_stated_language(path, UNSTATED))) if _may_hold_work(path) else None
            )
        except MweError:
            return set()
        rows = [earlier._rows[number] for number in earlier._worked_on] if earlier else []
        return {(comparable(row["term"]), name) for row in rows for name in users_columns(row) if row[name]}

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

        def same_tags(key: str, pos: str, forms: list[str]) -> Iterable[int]:
            return (number for number in self._by_key.get(key, ()) if self._rows[number].get("pos") == pos)

        def same_key(key: str, pos: str, forms: list[str]) -> Iterable[int]:
            # Under `attr` +pos a key has a row for each tag sequence.
            return self._by_key[key] if len(self._by_key.get(key, ())) == 1 else ()

        def same_spelling(key: str, pos: str, forms: list[str]) -> Iterable[int]:
            return (by_spelling.get(comparable(text), -1) for text in (key, *forms))

        new = pl.concat(frame.select("key", "pos", "forms") for frame in frames())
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
        rows = [{} if number is None else self._rows[number] for number in earlier]
        terms = [row["term"] if row and _is_corrected(row) else None for row in rows]
        columns["term"] = pl.Series("term", terms, pl.String).fill_null(columns["term"])
        unchanged = list(map(self._same_evidence, frame["key"], frame["count"], frame["mle"]))
        for name in _EDITABLE:
            cells = [
                (row if name in ("example", "source") and row else same).get(name)
                for row, same in zip(rows, unchanged)
            ]
            columns[name] = pl.Series(name, cells, columns[name].dtype).fill_null(columns[name])
        order = dict.fromkeys([*(name for name in self._table.columns if name in columns), *columns])
        return pl.DataFrame([columns[name] for name in order])

    def _same_evidence(self, key: str, count: int, share: float) -> Cells:
        """The earlier row, if it came from the same occurrences in a corpus of the same size."""
        rows = [self._rows[number] for number in self._by_key.get(key, ())]
        is_same = len(rows) == 1 and rows[0].get("count") == count and isinstance(rows[0].get("mle"), float)
        return rows[0] if is_same and math.isclose(rows[0]["mle"], share) else {}


def _is_corrected(row: Cells) -> bool:
    """Whether the term is not as we wrote it. A row without a key was typed in."""
    if not row.get("key"):
        return True
    if row.get("spaced") is not None or not row.get("forms"):
        return comparable(row["term"]) != comparable(row["key"])
    return bool(row["term"] != row["forms"][0])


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


def _may_hold_work(path: Path) -> bool:
    has_columns = format_of(path, LIST_FORMATS) not in ("words", "arff")
    return has_columns and path.is_file() and path.stat().st_size > 0 and not _is_untouched(path)


def _is_untouched(path: Path) -> bool:
    """A quick look at a large table, which would take long to read row by row."""
    if path.suffix not in (".tsv", ".csv") or path.stat().st_size < _LARGE_FILE:
        return False
    layout: Cells = {"separator": "\t", "quote_char": None} if path.suffix == ".tsv" else {}
    table = pl.scan_csv(path, infer_schema=False, glob=False, **layout)
    term, usual = (
        each.str.strip_chars('"')
        for each in (pl.col("term"), pl.col("forms").str.split(LIST_SEPARATOR).list.first())
    )
    try:
        has_work = users_columns(table.collect_schema().names()) not in ([], ["flexibility"])
        is_changed = (term != usual).fill_null(True) & ~term.str.contains('"', literal=True)
        return not has_work and not table.select(is_changed.any()).collect(engine="streaming").item()
    except pl.exceptions.PolarsError:
        return False
