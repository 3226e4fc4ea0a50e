"""Tells the cells that `discover` wrote from those that a user has changed since."""

from typing import Any

import polars as pl
from xxhash import xxh32_hexdigest

from ...languages.spelling import comparable
from .columns import CHECKSUM, EDITABLE_COLUMNS, has_checksums
from .delimited import flattened


def checksums(table: pl.DataFrame) -> pl.Series:
    """Of each row's editable cells. The quotes and apostrophes that a file's format adds do not count."""
    table = table.with_columns(
        pl.lit(None).alias(name) for name in EDITABLE_COLUMNS if name not in table.columns
    )
    cells = pl.col(EDITABLE_COLUMNS).cast(pl.String).fill_null("").str.replace_all('"', "", literal=True)
    tidy = cells.str.strip_chars_start("'").str.strip_chars()
    texts = flattened(table.select(EDITABLE_COLUMNS)).select(
        pl.concat_str(tidy, separator="\t").cast(pl.Binary)
    )
    # After a letter, no spreadsheet takes it for a number.
    return ("x" + pl.Series(map(xxh32_hexdigest, texts.to_series()), dtype=pl.String)).alias(CHECKSUM)


def with_checksums(table: pl.DataFrame) -> pl.DataFrame:
    return table.with_columns(checksums(table))


def edited_rows(table: pl.DataFrame) -> pl.Series:
    """Without checksums, only a term that is not among its spellings shows that it has been changed."""
    if has_checksums(table.columns):
        return checksums(table).ne_missing(table[CHECKSUM])
    return pl.Series(map(_is_corrected, table.iter_rows(named=True)), dtype=pl.Boolean)


def _is_corrected(row: dict[str, Any]) -> bool:
    """Whether the term is not as we wrote it. A row without a key was typed in."""
    if not row.get("key"):
        return True
    if row.get("spaced") is not None or not row.get("forms"):
        return comparable(row["term"]) != comparable(row["key"])
    return bool(row["term"] != row["forms"][0])
