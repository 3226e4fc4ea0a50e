"""Lists of terms as TSV, CSV, JSONL or one term to a line, as programs write them and people save them."""

from __future__ import annotations

import csv
import math
import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Any

from ...languages.locale import Locale
from ...languages.spacy_languages import is_language_tag
from ...support.errors import MweError
from ...support.files import extension, read_lines, writing, writing_bytes
from ...support.progress import log
from ..json_lines import read_objects
from .columns import column_name, column_names, with_term_heading
from .numbers import numbers_in

if TYPE_CHECKING:
    import polars as pl

# A row's line, and its cells under their columns' names.
Row = tuple[int | str, dict[str, Any]]

LIST_SEPARATOR = " | "
# With TRUE and FALSE as spreadsheets write them in some other languages.
_YES = "yes y true 1 1.0 1,0 x accept accepted ja wahr oui vrai ano pravda sí sì verdadero vero"
_NO = "no n false 0 0.0 0,0 reject rejected nein falsch non faux ne nee nepravda falso"
YES, NO = frozenset(_YES.split()), frozenset(_NO.split())

_OTHER_COLUMNS = {"key", "label", "count", "score", "category", "lemma", "upos", "flexibility", "frequency"}
_TOTALS = {"", "total", "totals", "grand total", "sum", "summe", "gesamt", "celkem", "totaal", "totale"}
_ROWS_ABOVE_HEADER = 10
_MAX_LINES_IN_ROW = 500
# A spreadsheet would run such a cell, unless an apostrophe stands before it.
_FORMULA = r"'*[=+\-@]"
GUARDED = re.compile(f"'{_FORMULA}")


def read_delimited(path: Path, locale: Locale) -> Iterator[Row]:
    """The separator is whichever one reveals a header with a `term` column."""
    # A table copied from a chat or a web page may have Markdown's fences around it.
    lines = [
        "\n" if line.startswith("```") else f"{line}\n" for _, line in read_lines(path, locale.code_pages)
    ]
    top = [line for line in lines[:200] if line.strip(" \t\n,;")][:_ROWS_ABOVE_HEADER]
    is_word_list = extension(path) not in (".csv", ".tsv")
    for separator in sorted("\t;,|", key=lambda mark: -sum(mark in line for line in top)):
        headers = [
            list(map(column_name, with_term_heading(cells, locale))) for _, cells in _split(top, separator)
        ]
        # In a word list, a lone "term" below the first line is just a word.
        if any(
            "term" in names and not (is_word_list and i and len(names) == 1)
            for i, names in enumerate(headers)
        ):
            if all(len(names) == 1 for names in headers):
                separator = "\t"
            return rows_of(_split(lines, separator), path, locale)
    if extension(path) == ".csv":
        separator = next((mark for mark in "\t;," if top and all(mark in line for line in top[-3:])), "\t")
        return rows_of(_split(lines, separator), path, locale)
    numbered = enumerate((line.rstrip("\n") for line in lines), 1)
    return rows_of(
        ((number, line.split("\t")) for number, line in numbered if not line.startswith("# ")),
        path,
        locale,
        False,
    )


def rows_of(
    grid: Iterable[tuple[int, Sequence[str]]], path: Path, locale: Locale, find_header: bool = True
) -> Iterator[Row]:
    """Name the cells of a table. Empty rows, and titles above the header, are passed over."""
    filled = [(number, cells) for number, cells in grid if any(cell.strip() for cell in cells)]
    headings = [with_term_heading(cells, locale) for _, cells in filled[:_ROWS_ABOVE_HEADER]]
    top = [list(map(column_name, cells)) for cells in headings]
    with_term = [i for i, names in enumerate(top) if "term" in names and find_header]
    header = max(with_term, key=lambda i: len(_OTHER_COLUMNS.intersection(top[i])), default=None)
    if header is None:
        yield from _headless_rows(filled, top, path)
        return
    line = filled[header][0]
    if repeated := [name for name in {"term", *_OTHER_COLUMNS} if top[header].count(name) > 1]:
        raise MweError(f"{path}, line {line}: two columns are called {repeated[0]!r}. Rename one.")
    is_bilingual = headings[header] != filled[header][1]
    if is_bilingual:
        _require_own_statuses(top[header], filled[header][1], path)
    names, body = column_names(headings[header]), filled[header + 1 :]
    if body and _is_total([cells for _, cells in body], names):
        log.warning("%s, line %d: left out, as a row of totals.", path, body.pop()[0])
    if is_bilingual:
        place = names.index("term")
        own = [(number, cells) for number, cells in body if "".join(cells[place : place + 1]).strip()]
        if len(own) < len(body):
            log.warning(
                "%s: left out %d rows with nothing under %s.",
                path,
                len(body) - len(own),
                filled[header][1][place],
            )
        body = own
    is_named = [bool(heading.strip()) for heading in headings[header]]
    for number, cells in body:
        if any(cell.strip() for cell in cells[len(names) :]):
            raise MweError(
                f"{path}, line {number}: expected {len(names)} columns, found {len(cells)}. "
                "Put quotation marks around a cell that holds the separator."
            )
        is_header_again = len(names) > 1 and list(map(column_name, cells[:2])) == top[header][:2]
        if not is_header_again:
            stripped = map(str.strip, cells)
            yield (
                number,
                {name: cell for name, cell, named in zip(names, stripped, is_named) if cell or named},
            )


def _require_own_statuses(names: list[str], headings: Sequence[str], path: Path) -> None:
    """Read from its second language, a glossary's statuses may be about the words of its first."""
    earlier = list(filter(is_language_tag, names[: names.index("term")]))
    tag = headings[names.index("term")].strip()
    if earlier and not {"status", f"{tag}:deprecated"}.isdisjoint(names):
        raise MweError(
            f"{path} does not say whether its statuses are for {earlier[0]} or {tag}. "
            "Convert it to TBX with that language as `lang`, and use that."
        )


def _is_total(body: list[Sequence[str]], names: list[str]) -> bool:
    """Whether the last row is a spreadsheet's sum. "Total" can also be a term, so a column must add up."""
    last = dict(zip(names, map(str.strip, body[-1])))
    if last.get("term", "").lower().rstrip(":") not in _TOTALS or last.get("label") or last.get("key"):
        return False
    for column in range(min(len(names), len(body[-1]))):
        *parts, total = numbers_in(
            [cells[column] if column < len(cells) else "" for cells in body], names[column]
        )
        if total and len(parts) > 1 and math.isclose(total, sum(filter(None, parts)), rel_tol=1e-3):
            return True
    return False


def _headless_rows(
    filled: list[tuple[int, Sequence[str]]], top: list[list[str]], path: Path
) -> Iterator[Row]:
    """Without a header the first column is the term, and a second of yes and no is the label."""
    for (number, _), names in zip(filled, top[:3]):
        if len(names) > 1 and _OTHER_COLUMNS.intersection(names[1:]):
            raise MweError(
                f"{path}, line {number}: no column is called 'term'. Give that name to the expressions."
            )
    seconds = {cells[1].strip().lower() for _, cells in filled if len(cells) > 1} - {""}
    has_labels = seconds <= YES | NO or {"yes", "no"} <= seconds
    for number, cells in filled:
        names = column_names(["term", "label" if has_labels else "", *[""] * len(cells)])
        yield number, {name: cell for name, cell in zip(names, map(str.strip, cells)) if cell}


def _split(lines: list[str], separator: str) -> Iterator[tuple[int, list[str]]]:
    csv.field_size_limit(max(csv.field_size_limit(), 10**7))
    done = 0
    while done < len(lines):
        first, cells = done, lines[done].rstrip("\n").split(separator)
        done += 1
        if '"' in lines[first]:
            rest = (lines[i] for i in range(first, min(len(lines), first + _MAX_LINES_IN_ROW)))
            reader = csv.reader(rest, delimiter=separator, skipinitialspace=True, strict=True)
            # What is not valid quoting is part of the text, as in: "giant" platelet
            with suppress(csv.Error):
                cells, done = next(reader), first + reader.line_num
        yield first + 1, unguarded(cells)


def unguarded(cells: Iterable[str]) -> list[str]:
    """The cells without the apostrophes that were put before formulas."""
    return [cell[1:] if cell[:1] == "'" and GUARDED.match(cell) else cell for cell in cells]


def read_jsonl_terms(path: Path, locale: Locale) -> Iterator[Row]:
    for number, _, record in read_objects(path, locale, "term", "pattern"):
        yield number, dict(zip(column_names(record), record.values()))


def flattened(frame: pl.DataFrame) -> pl.DataFrame:
    """Lists as text, for formats whose cells hold one value."""
    import polars as pl

    return frame.with_columns(pl.selectors.list().cast(pl.List(pl.String)).list.join(LIST_SEPARATOR))


def write_tsv(frames: Iterable[pl.DataFrame], path: Path, locale: Locale) -> None:
    """A cell is quoted only where it must be, so `cut` and CSV readers agree on the rest."""
    import polars as pl

    def quoted(text: pl.Expr) -> pl.Expr:
        enclosed = '"' + text.str.replace_all('"', '""', literal=True) + '"'
        return pl.when(text.str.contains(r'^"|[\t\r\n]')).then(enclosed).otherwise(text).name.keep()

    with writing_bytes(path) as stream:
        for number, frame in enumerate(map(_guarded, frames)):
            frame.columns = (
                pl.DataFrame({"name": frame.columns}).select(quoted(pl.col("name")))["name"].to_list()
            )
            cells = frame.with_columns(quoted(pl.col(pl.String)))
            cells.write_csv(stream, separator="\t", include_header=not number, quote_style="never")


def write_csv(frames: Iterable[pl.DataFrame], path: Path, locale: Locale) -> None:
    import polars as pl

    with writing_bytes(path) as stream:
        for number, frame in enumerate(map(_guarded, frames)):
            # Excel reads UTF-8 only after a byte order mark, and plain ASCII is better off without one.
            texts = [pl.Series(frame.columns), *frame.select(pl.col(pl.String))]
            needs_mark = any(column.str.contains(r"[^\x00-\x7f]").any() for column in texts)
            frame.write_csv(stream, include_header=not number, include_bom=needs_mark and not number)


def write_jsonl_terms(frames: Iterable[pl.DataFrame], path: Path, locale: Locale) -> None:
    with writing_bytes(path) as stream:
        for frame in frames:
            frame.write_ndjson(stream)


def write_word_list(frames: Iterable[pl.DataFrame], path: Path, locale: Locale) -> None:
    import polars as pl

    from .losses import name_lost_columns, only_entries

    names: dict[str, None] = {}
    narrow = []
    for frame in frames:
        names |= dict.fromkeys(frame.columns)
        narrow.append(frame.select(pl.selectors.by_name("term", "label", "status", require_all=False)))
    terms = only_entries(pl.concat(narrow), path)["term"].str.replace_all(r"\s+", " ")
    name_lost_columns(path, [name for name in names if name != "term"])
    with writing(path) as stream:
        stream.writelines(terms + "\n")


def _guarded(frame: pl.DataFrame) -> pl.DataFrame:
    import polars as pl

    cells = flattened(frame).with_columns(
        pl.col(pl.String).str.replace(f"^({_FORMULA})", "'$1").replace("", None)
    )
    cells.columns = [f"'{name}" if re.match(_FORMULA, name) else name for name in frame.columns]
    return cells
