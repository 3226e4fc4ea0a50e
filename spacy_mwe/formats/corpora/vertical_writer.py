"""Writes vertical files. Lines that were read from one come back as they were, with our two columns."""

from collections.abc import Iterable
from html import escape
from pathlib import Path

import numpy as np
import polars as pl

from ...support.errors import MweError
from ...support.files import extension, writing
from ...tokens.table import Original, TokenTable
from .blocks import document_names, series_of, without_whitespace, wrapped
from .codes import write_codes
from .vertical_columns import HEADER, OURS, column_at


def write_vertical(tables: Iterable[TokenTable], path: Path) -> None:
    """The added columns are PARSEME's codes and the lexicon entry.

    A new .vrt file follows the Corpus Workbench and Korp, with a header and XML's entities. Sketch Engine
    reads neither, so a .vert file has an entity only where it must.
    """
    is_xml = extension(path) == ".vrt"
    names: list[str] = []
    widths = set()
    with writing(path) as stream:
        for table in tables:
            own = table.original.fields if table.original and table.original.format == "vertical" else ()
            widths.add(len(set(own).difference(OURS)))
            if len(widths) > 1:
                raise MweError("The inputs have different columns, so they cannot go into one file.")
            if table.original and own:
                stream.write(_rewritten(table, table.original, is_xml))
            elif len(table := without_whitespace(table)):
                if not names:
                    tags = [name for name in ("tag", "pos") if table.has(name)] or ["pos"]
                    names = ["orth", tags[0], "lemma", *tags[1:]]
                    stream.write(_header(["word", *names[1:], *OURS]) + "\n" if is_xml else "")
                stream.write(_composed(table, names, is_xml))


def _header(names: Iterable[str]) -> str:
    return f"<!-- #vrt positional-attributes: {' '.join(names)} -->"


def _escaped(cells: pl.Series, is_xml: bool) -> pl.Series:
    if is_xml:
        return cells.str.replace_many({"&": "&amp;", "<": "&lt;", ">": "&gt;"})
    return cells.str.replace_all(r"&(#?\w+;)", "&amp;$1").str.replace("^<", "&lt;")


def _our_cells(table: TokenTable, is_xml: bool) -> dict[str, pl.Series]:
    entries = ["_"] * len(table)
    for mark in table.marks:
        for token in mark.tokens if mark.entry else ():
            entries[token] = mark.entry if entries[token] == "_" else f"{entries[token]};{mark.entry}"
    # An entity in a label would end the code at its semicolon.
    codes = pl.Series(write_codes(table)).str.replace_all("[&<>]", "_")
    return dict(zip(OURS, [codes, _escaped(pl.Series(entries).str.replace_all(r"\s", " "), is_xml)]))


def _rewritten(table: TokenTable, original: Original, is_xml: bool) -> str:
    added = [name for name in OURS if name not in original.fields]
    lines = pl.Series(original.lines)
    for number, line in enumerate(original.lines[: original.token_lines[0]]):
        if header := HEADER.search(line):
            lines[number] = _header([*header[1].split(), *added])
    theirs = lines.gather(original.token_lines).str.split("\t")
    cells = {name: column_at(theirs, i) for i, name in enumerate(original.fields)}
    rows = pl.DataFrame(cells | _our_cells(table, is_xml)).select(pl.concat_str(pl.all(), separator="\t"))
    return str(lines.scatter(original.token_lines, rows.to_series()).str.join("\n").item()) + "\n"


def _composed(table: TokenTable, names: list[str], is_xml: bool) -> str:
    lines = _escaped(series_of(table.columns["orth"]), is_xml)
    for name in names[1:]:
        # A bar would separate two values.
        lines += "\t" + _escaped(series_of(table.column(name), "_"), is_xml).str.replace_all(r"\|", "&#124;")
    for cells in _our_cells(table, is_xml).values():
        lines += "\t" + cells
    is_glued = ~table.spaces
    is_glued[table.sentence_starts[1:] - 1] = False
    lines += pl.Series(["", "\n<g/>"]).gather(is_glued.view(np.uint8))
    documents = document_names(table)
    openings = ["<s>\n" if name is None else f'<doc id="{escape(name)}">\n<s>\n' for name in documents]
    closings = ["</s>\n" if name is None else "</s>\n</doc>\n" for name in [*documents[1:], ""]]
    return wrapped(lines, table, openings, closings)
