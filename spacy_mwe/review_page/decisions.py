"""The decisions that a page starts with, as the records that its script reads."""

from pathlib import Path
from typing import Any

import polars as pl

from ..formats.list_reader import entries_from
from ..formats.lists.checksums import edited_rows
from ..formats.lists.columns import users_columns
from ..formats.lists.delimited import flattened
from ..support.progress import log

Record = dict[str, Any]


def travelling_columns(table: pl.DataFrame) -> dict[str, list[str | None]]:
    """The cells that the page does nothing with but export again, as text."""
    names = [name for name in users_columns(table.columns) if name not in ("label", "category")]
    names += ["kind", "acronym", "definition", "source"]
    return {each.name: each.cast(pl.String).to_list() for each in flattened(table) if each.name in names}


def records_of(table: pl.DataFrame) -> list[Record]:
    columns = travelling_columns(table)
    if "example" in table.columns:
        columns["example"] = table["example"].to_list()
    records = []
    for row, entry in enumerate(entries_from(table)):
        fields = {name: getattr(entry, name) for name in ("term", "key", "pos", "forms", "label", "category")}
        cells = {name: values[row] for name, values in columns.items() if values[row]}
        records.append(
            {name: value for name, value in fields.items() if value not in ("", ())} | {"columns": cells}
        )
    return records


def is_decided(record: Record) -> bool:
    return record["label"] is not None or "category" in record


def decisions_in(table: pl.DataFrame, source: object) -> list[Record]:
    """A glossary, which has neither labels nor keys, accepts all its terms."""
    records = records_of(table)
    if not any(record["label"] is not None or "key" in record for record in records):
        return [record | {"label": True} for record in records]
    if not any(map(is_decided, records)) and isinstance(source, Path):
        log.warning("%s has no decisions: its 'label' column is missing or empty.", source)
    users = {*users_columns(table.columns)} - {"source", "flexibility"}
    return [
        record
        for record, is_edited in zip(records, edited_rows(table))
        if is_decided(record) or (is_edited and "key" in record) or not users.isdisjoint(record["columns"])
    ]
