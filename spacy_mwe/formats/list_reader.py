"""Any list of terms, read as a lexicon, as labels or as a table."""

from __future__ import annotations

import os
from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from functools import lru_cache
from pathlib import Path
from typing import TYPE_CHECKING, Any

from ..languages.locale import UNSTATED, Locale
from ..matching.entries import Entry, accepted, is_deprecated, make_entry, tidy_text
from ..support.errors import MweError
from ..support.files import PathLike
from ..support.progress import log
from .arguments import Lists, items_of, require_existing
from .lists.columns import HEADINGS, INFLECTION_COLUMNS, column_names, users_columns
from .lists.delimited import LIST_SEPARATOR, NO, YES, Row
from .registry import LIST_FORMATS, format_of, reader_for, writer_for

if TYPE_CHECKING:
    import polars as pl

TBX_VERSIONS = (2, 3)
_PLAIN_CELLS = frozenset({str, bool, type(None)})


def read_rows(path: PathLike, locale: Locale = UNSTATED) -> list[Row]:
    """Rows with `label` as True, False or None, and `forms` as a list."""
    file = Path(path)
    require_existing(file)
    name = "wordnet" if file.is_dir() else format_of(file, LIST_FORMATS) or "words"
    if not LIST_FORMATS[name].reader:
        raise MweError(f"{file} is in a format that is only written. Use the list that it was made from.")
    rows = []
    for line, row in reader_for(file, LIST_FORMATS, name)(file, locale):
        try:
            rows.append((line, _tidy_row(row)))
        except MweError as error:
            raise MweError(f"{file}, line {line}: {error}") from error
    _unify_categories([row for _, row in rows if isinstance(row.get("category"), str)])
    return rows


def _unify_categories(rows: list[dict[str, Any]]) -> None:
    """A category typed in several letter cases gets its commonest spelling."""
    counts = Counter(row["category"] for row in rows)
    usual: dict[str, str] = {}
    for name in sorted(counts, key=lambda name: (-counts[name], name)):
        usual.setdefault(name.lower(), name)
    for row in rows:
        row["category"] = usual[row["category"].lower()]


def _tidy_row(row: dict[str, Any]) -> dict[str, Any]:
    if "pattern" in row and not row.keys() & {"term", "key"}:
        row = _from_entity_pattern(row)
    if row.get("term") in (None, ""):
        row["term"] = row.get("key")
    if row["term"] in (None, ""):
        raise MweError("the term is empty. Fill it in or delete the row.")
    if "label" in row:
        label = "" if row["label"] is None else str(row["label"]).strip().lower()
        if label and label not in YES and label not in NO:
            raise MweError(
                f"the label {row['label']!r} is not yes, no or empty. Categories go under 'category'."
            )
        row["label"] = label in YES if label else None
    if is_deprecated(row) and row.get("label") is None:
        row["label"] = False
    if isinstance(row.get("forms"), str):
        row["forms"] = [form for form in row["forms"].split(LIST_SEPARATOR) if form]
    elif row.get("forms") is not None:
        row["forms"] = list(row["forms"])
    return row


def _from_entity_pattern(row: dict[str, Any]) -> dict[str, Any]:
    """As `EntityRuler` and `SpanRuler` have them, where `label` is the category."""
    if not isinstance(row["pattern"], str):
        raise MweError("a token pattern is no entry. Give it to mwe_matcher, or to `patterns`.")
    others = {name: cell for name, cell in row.items() if name not in ("pattern", "label")}
    return {"term": row["pattern"], "category": row.get("label"), **others}


def _row_of(item: object) -> dict[str, Any]:
    """A row that was given in Python."""
    if isinstance(item, str):
        item = {"term": item}
    if isinstance(item, Entry):
        item = {name: value for name, value in item._asdict().items() if name != "fields"} | dict(item.fields)
    cells = item._asdict() if hasattr(item, "_asdict") else item
    if not isinstance(cells, Mapping):
        raise MweError(f"An entry is a string or a dictionary with a 'term', not {item!r:.40}.")
    # Data frames have NaN in their empty cells.
    values = (None if isinstance(cell, float) and cell != cell else cell for cell in cells.values())
    row = dict(zip(_names_of(tuple(cells)), values))
    if not row.keys() & {"term", "key", "pattern"}:
        raise MweError(f"An entry needs a 'term', and this one has only: {', '.join(row)[:100]}.")
    return _tidy_row(row)


@lru_cache
def _names_of(keys: tuple[object, ...]) -> list[str]:
    return column_names(map(str, keys))


def _entry_of(row: dict[str, Any]) -> Entry:
    return make_entry(row, _own_columns(tuple(row)))


def _entry_of_item(item: object) -> Entry:
    return make_entry(item) if isinstance(item, str | Entry) else _entry_of(_row_of(item))


def _checking_once(make: Callable[[Any], Entry]) -> Callable[[Any], Entry]:
    """Most rows of a large lexicon differ only in their terms. The rest of such a row is made and checked once."""

    @lru_cache(maxsize=1000)
    def rest_of(names: tuple[str, ...], cells: tuple[object, ...]) -> tuple[Any, ...]:
        return make(dict(zip(names, cells)))[1:]

    def entry_of(row: Any) -> Entry:
        if type(row) is dict and _PLAIN_CELLS.issuperset(map(type, row.values())):
            term = row.get("term")
            if type(term) is str and (term := tidy_text(term)):
                return Entry._make((term, *rest_of(tuple(row), tuple({**row, "term": "-"}.values()))))
        return make(row)

    return entry_of


@lru_cache
def _own_columns(names: tuple[str, ...]) -> list[str]:
    """What an expression brings along. The example of a discovered row would only weigh it down."""
    wanted = [*users_columns(names), *(name for name in ("acronym", "definition") if name in names)]
    # In a list that was not discovered, these are the user's.
    theirs = [name for name in ("pos", "example") if name in names and "forms" not in names]
    ours = {*Entry._fields, *(INFLECTION_COLUMNS if "paradigm" in names else ())} - {"fields"}
    return [name for name in dict.fromkeys(wanted) if name not in ours] + theirs


def read_entries(path: PathLike, locale: Locale = UNSTATED) -> list[Entry]:
    """Every row, whether accepted, rejected or undecided."""
    rows, entries, entry_of = read_rows(path, locale), [], _checking_once(_entry_of)
    for line, row in rows:
        try:
            entries.append(entry_of(row))
        except MweError as error:
            raise MweError(f"{path}, line {line}: {error}") from error
    labelled = [row for _, row in rows if row.get("label") is not None]
    if labelled and all(map(is_deprecated, labelled)):
        # Nobody has been through this list: it is a glossary with some terms that are not to be used.
        return [entry._replace(label=entry.label is None) for entry in entries]
    if rows and "label" not in rows[0][1]:
        _warn_of_hidden_labels(path, [row for _, row in rows])
    return entries


def _warn_of_hidden_labels(path: PathLike, rows: list[dict[str, Any]]) -> None:
    for name in rows[0].keys() - HEADINGS.keys():
        cells = {str(row.get(name) or "").lower() for row in rows} - {""}
        if cells <= YES | NO and any(map(str.isalpha, cells & NO)):
            log.warning("%s: every row counts. If %r holds your decisions, rename it to 'label'.", path, name)


def lists_from(source: Lists, locale: Locale = UNSTATED) -> list[list[Entry]]:
    """Every row of each file. Strings, mappings, entries and the rows of a data frame are one more list."""
    lists, own, entry_of = [], [], _checking_once(_entry_of_item)
    for item in items_of(source):
        if isinstance(item, Path):
            lists.append(read_entries(item, locale))
        else:
            own.append(entry_of(item))
    return [*lists, own] if own else lists


def entries_from(source: Lists, locale: Locale = UNSTATED) -> list[Entry]:
    """Every row of all the lists."""
    return [entry for entries in lists_from(source, locale) for entry in entries]


def lexicon_from(source: Lists, locale: Locale = UNSTATED) -> list[Entry]:
    """The rows that are entries. Each list is judged by its own labels."""
    return [entry for entries in lists_from(source, locale) for entry in accepted(entries)]


def read_lexicon(path: PathLike, lang: str | None = None, encoding: str | None = None) -> list[Entry]:
    """The entries of a word list, a candidate table, a termbase or a WordNet folder."""
    return lexicon_from(path, Locale(lang, encoding))


def table_from(source: Lists, locale: Locale = UNSTATED) -> pl.DataFrame:
    """All rows and columns of whatever `lists_from` takes."""
    from .lists.tables import table_of

    rows = []
    for item in items_of(source):
        rows += [row for _, row in read_rows(item, locale)] if isinstance(item, Path) else [_row_of(item)]
    return table_of(rows)


def with_stated_language(source: object, locale: Locale) -> Locale:
    """A termbase's own language, for where all its columns are kept and so nothing hangs on the choice."""
    if locale.tag or not isinstance(source, str | os.PathLike) or format_of(source, LIST_FORMATS) != "tbx":
        return locale
    from .lists.tbx_reader import stated_language

    return locale.or_in(stated_language(Path(source), locale))


def list_writer(path: PathLike, tbx_version: int | None = None) -> Any:
    """The function that writes this file. Asking for it early refuses a bad name before the work is done."""
    if tbx_version is not None and (
        tbx_version not in TBX_VERSIONS or format_of(path, LIST_FORMATS) != "tbx"
    ):
        raise MweError("`tbx_version` is 2 or 3, and goes with an output that ends in .tbx.")
    return writer_for(path, LIST_FORMATS, "tbx3" if tbx_version == 3 else None)


def write_list(
    frames: Iterable[pl.DataFrame], path: PathLike, locale: Locale = UNSTATED, tbx_version: int | None = None
) -> None:
    """Write a table, given in pieces."""
    list_writer(path, tbx_version)(frames, Path(path), locale)
