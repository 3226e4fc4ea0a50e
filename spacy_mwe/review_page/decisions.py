"""The label files that a page starts with, as its script reads them. `static/state/label-file.js` has the same rules."""

from collections.abc import Collection, Sequence
from pathlib import Path
from typing import TypedDict

import polars as pl

from ..discovery.extraction import Extraction
from ..formats.list_reader import entries_from
from ..formats.lists.checksums import edited_rows
from ..formats.lists.columns import users_columns
from ..formats.lists.delimited import flattened
from ..matching.entries import Entry
from ..support.progress import log

# Every export of a page has these, and no `score`.
EXPORTED = ("term", "key", "label", "category", "pos", "count", "forms", "example")
# These come from the corpus, so an empty one withdraws nothing.
DESCRIBED = ("forms", "example", "source", "kind", "acronym")


class Record(TypedDict):
    term: str
    key: str
    pos: str
    cells: list[tuple[str, str]]
    isWork: bool


class LabelFile(TypedDict):
    records: list[Record]
    isExport: bool  # In a page's export, an empty cell withdraws what was there.


def travelling_columns(table: pl.DataFrame, more: Collection[str] = ()) -> dict[str, list[str | None]]:
    """The cells that the page exports again, as text."""
    names = [name for name in users_columns(table.columns) if name not in ("label", "category")]
    names += ["kind", "acronym", "definition", "source", *more]
    return {each.name: each.cast(pl.String).to_list() for each in flattened(table) if each.name in names}


def label_file_of(table: pl.DataFrame, source: object) -> LabelFile:
    """A glossary, which has neither labels nor keys, accepts all its terms."""
    entries = entries_from(table)
    if {*EXPORTED} <= {*table.columns} and "score" not in table.columns:
        return _label_file(table, entries, [True] * len(entries), is_export=True)
    if not any(entry.label is not None or entry.key for entry in entries):
        return _label_file(table, [entry._replace(label=True) for entry in entries], [True] * len(entries))
    if not any(map(_is_decided, entries)) and isinstance(source, Path):
        log.warning("%s has no decisions: its 'label' column is missing or empty.", source)
    users = {*users_columns(table.columns)} - {"source", "flexibility"}
    filled = [cells for name, cells in travelling_columns(table).items() if name in users]
    is_work = [
        _is_decided(entry) or (is_edited and bool(entry.key)) or any(cells)
        for entry, is_edited, *cells in zip(entries, edited_rows(table), *filled)
    ]
    return _label_file(table, entries, is_work)


def decisions_in_list(table: pl.DataFrame) -> LabelFile:
    """Of the list that is under review, whose other cells the page has anyway."""
    entries = entries_from(table)
    return _label_file(table, entries, list(map(_is_decided, entries)))


def _is_decided(entry: Entry) -> bool:
    return entry.label is not None or bool(entry.category)


def _label_file(
    table: pl.DataFrame, entries: Sequence[Entry], is_work: Sequence[bool], is_export: bool = False
) -> LabelFile:
    columns, records = travelling_columns(table, DESCRIBED), []
    for row, entry in enumerate(entries):
        if not is_work[row]:
            continue
        cells = [("label", "yes" if _is_decided(entry) else ""), ("category", entry.category)]
        cells += [(name, values[row] or "") for name, values in columns.items()]
        cells = [(name, cell) for name, cell in cells if cell or (is_export and name not in DESCRIBED)]
        if entry.label is False:
            cells = list((dict(cells) | {"label": "no", "category": ""}).items())
        records.append(Record(term=entry.term, key=entry.key, pos=entry.pos, cells=cells, isWork=True))
    return LabelFile(records=records, isExport=is_export)


def update_keys(records: Sequence[Record], extraction: Extraction) -> None:
    """A record whose key no candidate has, as after a change of `attr`, gets that of the candidate with its words."""
    known = extraction.search.known if extraction.search.is_settled else None
    if known is None or not any(record["key"] for record in records):
        return
    keys = {key for frame in extraction.frames() for key in frame["key"]}
    if not (strays := [record for record in records if record["key"] and record["key"] not in keys]):
        return
    taken = {record["key"] for record in records}
    free = {known.identity(key): key for key in sorted(keys - taken)}
    for record, identity in zip(strays, known.identities([record["key"] for record in strays])):
        record["key"] = free.pop(identity, record["key"])
