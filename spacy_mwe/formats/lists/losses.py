"""For the formats that cannot hold a whole list: what is left out is named."""

from collections.abc import Collection
from pathlib import Path

import polars as pl

from ...matching.entries import DEPRECATED, status_of
from ...support.progress import log


def only_entries(table: pl.DataFrame, path: Path, *, keep_deprecated: bool = False) -> pl.DataFrame:
    """The rows that are entries. In a file without labels, any other would be taken for one."""
    blank = pl.repeat("", len(table), dtype=pl.String, eager=True)
    labels, statuses = (
        table.get_column(name, default=blank).fill_null("").str.to_lowercase() for name in ("label", "status")
    )
    is_deprecated = statuses.is_in([each for each in statuses.unique() if status_of(each) == DEPRECATED])
    is_accepted = (labels == "yes") & ~is_deprecated
    is_kept = is_accepted if is_accepted.any() else (labels != "no") & ~is_deprecated
    kept = table.filter(is_kept | (is_deprecated & keep_deprecated))
    if left_out := len(table) - len(kept):
        log.warning(
            "%s has no room for labels. Rejected and undecided rows left out: %s.", path, f"{left_out:,}"
        )
    return kept


def name_lost_columns(path: Path, names: Collection[str]) -> None:
    if names:
        log.warning("%s cannot hold these columns, which are left out: %s.", path, ", ".join(names))
