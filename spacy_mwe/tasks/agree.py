"""Merge several people's labels by majority."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import combinations
from pathlib import Path
from typing import Any, NamedTuple

import polars as pl

from ..evaluation.agreement import cohen_kappa, fleiss_kappa, majority
from ..formats.arguments import Lists
from ..formats.list_reader import entries_from, table_from, write_list
from ..formats.lists.columns import users_columns
from ..formats.lists.delimited import LIST_SEPARATOR, NO
from ..formats.registry import TABLE_FORMATS, writer_for
from ..languages.locale import Locale
from ..languages.spelling import comparable
from ..matching.entries import Entry
from ..support.errors import MweError
from ..support.files import PathLike
from .shared.checks import checked_task

_NO_EXPRESSION = {"not an expression", "not an mwe", "non mwe", "none", *NO}


class Kappa(NamedTuple):
    """On yes against no, and on categories with no as one of them. None where it is not defined."""

    label: float | None
    category: float | None


@dataclass(frozen=True)
class Agreement:
    table: pl.DataFrame  # a row per entry, with `label` and `category` by majority, `disputed` and `votes`
    fleiss: Kappa
    cohen: dict[tuple[str, str], Kappa]  # for each two files

    @property
    def disputed(self) -> pl.DataFrame:
        return self.table.filter(pl.col("disputed") == "yes")


class _Vote(NamedTuple):
    label: str | None = None
    category: str | None = None  # "no" for a rejected entry

    @classmethod
    def of(cls, entry: Entry, categories: dict[str, str]) -> "_Vote":
        """`categories` gathers the first spelling of each."""
        name = comparable(entry.category)
        if entry.label is False or name in _NO_EXPRESSION - {"n"}:  # N is a noun
            return cls("no", "no")
        if name:
            return cls("yes", categories.setdefault(name, entry.category))
        return cls("yes" if entry.label else None)


@checked_task
def agree(
    labels: Sequence[Lists],
    output: PathLike | None = None,
    *,
    lang: str | None = None,
    encoding: str | None = None,
) -> Agreement:
    """Merge label files, or lists of rows, one for each person, and write the result to `output` if that is given.

    An entry gets the label that more than half of its votes are for, and likewise the category among
    those who accepted it. Without a majority the cell stays empty.
    """
    if isinstance(labels, str | Path) or len(labels) < 2:
        raise MweError("Give two or more label files, one for each person.")
    names = [str(each) if isinstance(each, str | Path) else f"list {i}" for i, each in enumerate(labels, 1)]
    if len({Path(name).resolve() for name in names}) < len(names):
        raise MweError("A label file is named twice. Give each person's once.")
    if output is not None:
        writer_for(output, TABLE_FORMATS)
    tables = [table_from(each, Locale(lang, encoding)) for each in labels]
    owners, items = _ballots([entries_from(table) for table in tables], names)
    table = _one_row_each(tables, owners).with_columns(*_decided(items))
    by_label, by_category = ([[vote[field] for vote in votes] for votes in items] for field in (0, 1))
    if {category for votes in by_category for category in votes} <= {"no", None}:
        by_category = []
    cohen = {
        (names[i], names[j]): Kappa(
            *(cohen_kappa((v[i] for v in each), (v[j] for v in each)) for each in (by_label, by_category))
        )
        for i, j in combinations(range(len(names)), 2)
    }
    if output is not None:
        write_list([table], output, Locale(lang))
    return Agreement(table, Kappa(fleiss_kappa(by_label), fleiss_kappa(by_category)), cohen)


def _ballots(files: list[list[Entry]], names: list[str]) -> tuple[list[int], list[list[_Vote]]]:
    """The entry that each row of all the files stands for, and for each entry each file's vote."""
    keyed = {comparable(entry.term): entry.identity for entries in files for entry in entries if entry.key}
    # Under `attr` +pos one key has a row for each tag sequence.
    tagged = (
        Counter(key for key, _ in {(entry.identity, entry.pos) for entry in entries}) for entries in files
    )
    repeated = {key for counts in tagged for key, count in counts.items() if count > 1}
    numbers: dict[tuple[str, str], int] = {}
    owners = []
    ballots: dict[tuple[str, str], list[_Vote]] = defaultdict(lambda: [_Vote()] * len(files))
    categories: dict[str, str] = {}
    for voter, entry in ((i, entry) for i, entries in enumerate(files) for entry in entries):
        key = entry.identity if entry.key else keyed.get(entry.identity, entry.identity)
        item, vote = (key, entry.pos if key in repeated else ""), _Vote.of(entry, categories)
        owners.append(numbers.setdefault(item, len(numbers)))
        if ballots[item][voter].label is None:
            ballots[item][voter] = vote
        elif vote.label and vote != ballots[item][voter]:
            raise MweError(f"{names[voter]} judges {entry.term!r} twice, and differently. Delete one row.")
    for voter, name in enumerate(names):
        if not any(votes[voter].label for votes in ballots.values()):
            raise MweError(f"{name} has no judgements. Fill in its 'label' or 'category' column.")
    return owners, list(ballots.values())


def _one_row_each(tables: list[pl.DataFrame], owners: list[int]) -> pl.DataFrame:
    """Each of our cells comes from the first file that fills it. The users' own texts are all kept."""
    rows = pl.concat(tables, how="diagonal_relaxed")
    theirs = [name for name in users_columns(rows.columns) if name not in Entry._fields]
    cells = []
    for name, dtype in rows.schema.items():
        filled = pl.nth(rows.columns.index(name)).drop_nulls()
        is_text = name in theirs and dtype == pl.String
        joined = filled.unique(maintain_order=True).str.join(LIST_SEPARATOR).replace("", None)
        cells.append(joined if is_text else filled.first())
    return rows.group_by(pl.Series("\0", owners), maintain_order=True).agg(cells).drop("\0")


def _decided(items: list[list[_Vote]]) -> pl.DataFrame:
    rows = []
    for votes in items:
        label = majority(vote.label for vote in votes)
        category = (
            majority(vote.category for vote in votes if vote.label == "yes") if label == "yes" else None
        )
        is_disputed = any(len(set(field) - {None}) > 1 for field in zip(*votes))
        cast = [vote.category or vote.label or "?" for vote in votes]
        rows.append((label, category, "yes" if is_disputed else "no", cast))
    schema: dict[str, Any] = {
        **dict.fromkeys(["label", "category", "disputed"], pl.String),
        "votes": pl.List(pl.String),
    }
    return pl.DataFrame(rows, schema, orient="row")
