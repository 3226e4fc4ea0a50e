"""Gappy IOB: a word and a tag on each line. B, I and O mark the outer level, and b, i and o a gap."""

import re
from collections.abc import Iterable, Iterator
from pathlib import Path

import numpy as np
import polars as pl

from ...expression import DEFAULT_LABEL, Mark
from ...support.arrays import run_starts
from ...support.files import writing
from ...support.progress import log
from ...tokens.table import TokenTable
from ..input_file import InputFile
from .blocks import Block, column_of, move_own_tags, read_blocks, series_of, without_whitespace, wrapped

_TAG = re.compile(r"([BIObio])(?:-(.+))?")
# Where the word, lemma, part of speech and tag stand, by the number of columns. Nine is DiMSUM's layout.
_LAYOUTS = {
    2: {"orth": 0, "iob": 1},
    3: {"orth": 0, "pos": 1, "iob": 2},
    4: {"orth": 0, "lemma": 1, "pos": 2, "iob": 3},
}
_LAYOUTS[9] = {"orth": 1, "lemma": 2, "pos": 3, "iob": 4}


def read_iob(file: InputFile) -> Iterator[TokenTable]:
    for block in read_blocks(file, cut_before=(), cut_after=("\n\n",)):
        is_blank = (block.lines.str.strip_chars() == "").to_numpy()
        rows = np.flatnonzero(~is_blank)
        if not len(rows):
            continue
        cells = block.lines.gather(rows).str.strip_chars(" ").str.split("\t")
        width = len(cells[0])
        wrong = ((cells.list.len() != width) | (cells.list.first() == "")).arg_true()
        if width not in _LAYOUTS or len(wrong):
            row = rows[wrong[0] if width in _LAYOUTS else 0]
            raise block.error(row, "expected a word, a tab and a tag, and the same columns on every line")
        values = {name: cells.list.get(i) for name, i in _LAYOUTS[width].items()}
        tags = values.pop("iob").to_list()
        starts = np.append(run_starts(np.cumsum(is_blank)[rows]), len(rows))
        columns = {"orth": column_of(values.pop("orth"))}
        columns |= {name: column_of(series, "_") for name, series in values.items()}
        sources = [block.place(row) for row in rows[starts[:-1]].tolist()]
        table = TokenTable(columns, np.ones(len(rows), bool), starts, starts, sources)
        table.marks = _marks(tags, set(starts.tolist()), rows, block)
        move_own_tags(table)
        yield table


def _marks(tags: list[str], sentence_starts: set[int], rows: np.ndarray, block: Block) -> list[Mark]:
    found: list[tuple[list[int], str]] = []
    open_at: dict[str, list[int]] = {}
    for token, tag in enumerate(tags):
        if token in sentence_starts or tag[:1] == "O":
            open_at = {}
        if not (parsed := _TAG.fullmatch(tag)):
            raise block.error(rows[token], f"{tag!r} is not one of the tags B, I, O, b, i and o")
        if parsed[1] in "Bb":
            open_at["I" if parsed[1] == "B" else "i"] = members = [token]
            found.append((members, parsed[2] or DEFAULT_LABEL))
        elif parsed[1] in "Ii":
            if parsed[1] not in open_at:
                raise block.error(rows[token], f"{tag!r} continues an expression that has not begun")
            open_at[parsed[1]].append(token)
    return [Mark(tuple(members), label) for members, label in found]


def write_iob(tables: Iterable[TokenTable], path: Path) -> None:
    left_out = 0
    with writing(path) as stream:
        for table in filter(len, map(without_whitespace, tables)):
            tags = ["O"] * len(table)
            widest_first = sorted(table.marks, key=lambda mark: mark.tokens[0] - mark.tokens[-1])
            left_out += sum(not _place(mark, tags) for mark in widest_first)
            sentences = len(table.sentence_starts) - 1
            lines = series_of(table.columns["orth"]) + "\t" + pl.Series(tags)
            stream.write(wrapped(lines, table, [""] * sentences, ["\n"] * sentences))
    if left_out:
        log.warning(
            "IOB cannot show overlap, so %d expressions were left out. .cupt keeps them all.", left_out
        )


def _place(mark: Mark, tags: list[str]) -> bool:
    start, end = mark.tokens[0], mark.tokens[-1] + 1
    under = set(tags[start:end])
    if under != {"O"} and (under != {"o"} or mark.is_gappy):
        return False
    begin, inside = "BI" if under == {"O"} else "bi"
    tags[start:end] = "o" * (end - start)
    for token in mark.tokens:
        tags[token] = inside
    tags[start] = begin if mark.label in ("", DEFAULT_LABEL) else f"{begin}-{' '.join(mark.label.split())}"
    return True
