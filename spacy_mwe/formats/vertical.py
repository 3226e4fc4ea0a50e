"""Vertical files, as Sketch Engine, the Corpus Workbench and TreeTagger write them."""

import re
from collections.abc import Iterable, Iterator
from html import escape, unescape
from pathlib import Path

import numpy as np
import polars as pl

from ..corpus.columns import Column
from ..corpus.table import Original, TokenTable
from ..support.arrays import distinct
from ..support.files import writing
from ..support.languages import UPOS
from .blocks import (
    Block,
    column_of,
    document_names,
    move_own_tags,
    read_blocks,
    series_of,
    without_whitespace,
    wrapped,
)
from .codes import read_codes, write_codes
from .input_file import InputFile

_FINAL_TAGS = ["SENT", "$.", "FS", "PUN:sent"]
_NO_VALUE = ("_", "<unknown>", "@card@", "@ord@")
_ENTITIES = {"&lt;": "<", "&gt;": ">", "&quot;": '"', "&apos;": "'", "&amp;": "&"}
_OURS = ("mwe", "mwe_lemma")
_DOC_NAME = re.compile(r"""\b(?:id|name|file|filename|url|title)=(["'])(.*?)\1""")


def read_vertical(file: InputFile) -> Iterator[TokenTable]:
    fields: tuple[str, ...] = ()
    source = file.name
    ends = ("</s>", "\n\n", *(f"\t{tag}\t" for tag in _FINAL_TAGS))
    for block in read_blocks(file, cut_before=("\n<doc", "\n<text"), cut_after=ends):
        lines = block.lines.str.strip_chars(" ").str.strip_chars_end("\t")
        is_token = (~(lines.str.contains(r"^<[/!?\w][^\t]*>$") | (lines == ""))).to_numpy()
        token_lines = np.flatnonzero(is_token)
        cells = lines.gather(token_lines).str.split("\t")
        if len(cells):
            fields = fields or _guess_fields(cells, token_lines, block)
            table = _table(cells, fields, lines, token_lines, block, source)
            source = table.sources[-1]
            yield table


def _guess_fields(cells: pl.Series, token_lines: np.ndarray, block: Block) -> tuple[str, ...]:
    """The first column is the word. Of the next two, the lemma is the one that starts as the word does."""
    widths = cells.list.len()
    width = int(widths.mode().max())  # type: ignore[arg-type]
    if width == 1 and cells.list.first().str.contains(" ").mean() > 0.5:  # type: ignore[operator]
        raise block.error(token_lines[0], "expected one word to a line. Are the columns separated by tabs?")
    columns = [cells.list.get(i, null_on_oob=True).fill_null("") for i in range(width)]
    fields = ["orth", *(f"column {i}" for i in range(2, width + 1))]
    if (
        width >= 3
        and columns[-2].str.contains(r"^(\*|_|\d+(:.*|;.*)?)$").all()
        and columns[-2].str.contains("[*_:]").any()
    ):
        fields[-2:] = _OURS
    free = [i for i in range(1, width) if fields[i] not in _OURS]
    initials = [column.str.head(1).str.to_lowercase() for column in columns]
    likeness = {i: (initials[i] == initials[0]).sum() / len(cells) for i in free[:3]}
    if likeness and likeness[lemma := max(likeness, key=likeness.__getitem__)] > 0.5:
        fields[lemma] = "lemma"
        free.remove(lemma)
    elif len(free) > 1 and not set(columns[free[1]].unique()) <= UPOS:
        fields[free.pop(1)] = "lemma"
    universal = [i for i in free if (tags := set(columns[i].unique()) - {"_", ""}) and tags <= UPOS]
    for name, candidates in [("pos", universal), ("tag", [i for i in free[:2] if i not in universal])]:
        if candidates:
            fields[candidates[0]] = name
    return tuple(fields)


def _table(
    cells: pl.Series,
    fields: tuple[str, ...],
    lines: pl.Series,
    token_lines: np.ndarray,
    block: Block,
    source: str,
) -> TokenTable:
    if len(wide := (cells.list.len() > len(fields)).arg_true()):
        raise block.error(
            token_lines[wide[0]], f"expected {len(fields)} columns, found {len(cells[wide[0]])}"
        )
    values = {name: cells.list.get(i, null_on_oob=True) for i, name in enumerate(fields)}
    if len(empty := (values["orth"] == "").arg_true()):
        raise block.error(token_lines[empty[0]], "the word is empty")
    columns: dict[str, Column] = {
        name: column_of(values[name].str.replace_many(_ENTITIES), *(() if name == "orth" else _NO_VALUE))
        for name in ("orth", "lemma", "pos", "tag")
        if name in values
    }

    def next_tokens(pattern: str) -> np.ndarray:
        return token_lines.searchsorted(lines.str.contains(pattern).arg_true().to_numpy())

    spaces = np.ones(len(cells), bool)
    spaces[(glued := next_tokens(r"^<g ?/>$"))[glued > 0] - 1] = False
    doc_tag = r"^<(doc|text)\b[^\t]*>$"
    sources = {0: source}
    for start, tag in zip(next_tokens(doc_tag).tolist(), lines.filter(lines.str.contains(doc_tag))):
        if start < len(cells):
            sources[start] = (
                unescape(name[2]) if (name := _DOC_NAME.search(tag)) else block.place(token_lines[start])
            )
    doc_starts = np.array([*sources, len(cells)])
    starts = next_tokens(r"^</?s\b[^\t]*>$")
    if not len(starts):
        starts = next_tokens(r"^(</?(p|head)\b[^\t]*>)?$")
        is_final = values["tag"].is_in(_FINAL_TAGS) if "tag" in values else None
        if (is_final is None or not is_final.any()) and len(starts) < 2:
            is_final = values["orth"].is_in([".", "!", "?"])
        if is_final is not None:
            starts = np.append(starts, is_final.arg_true().to_numpy() + 1)
    table = TokenTable(
        columns, spaces, distinct(np.append(starts, doc_starts)), doc_starts, list(sources.values())
    )
    move_own_tags(table)
    if block.file.whole:
        table.original = Original("vertical", block.lines.to_list(), token_lines, fields)
        read_codes(table, values["mwe"].fill_null("*") if "mwe" in values else None, token_lines, block)
    return table


def write_vertical(tables: Iterable[TokenTable], path: Path) -> None:
    """Two columns are added: PARSEME's codes, and the lexicon entry."""
    with writing(path) as stream:
        for table in tables:
            if table.original and table.original.format == "vertical":
                stream.write(_rewritten(table, table.original))
            elif len(table := without_whitespace(table)):
                stream.write(_composed(table))


def _our_cells(table: TokenTable) -> pl.Series:
    entries = ["_"] * len(table)
    for mark in table.marks:
        for token in mark.tokens if mark.entry else ():
            entries[token] = mark.entry if entries[token] == "_" else f"{entries[token]};{mark.entry}"
    return pl.Series(write_codes(table)) + "\t" + pl.Series(entries).str.replace_all(r"\s", " ")


def _rewritten(table: TokenTable, original: Original) -> str:
    lines = pl.Series(original.lines)
    width = sum(field not in _OURS for field in original.fields)
    theirs = (
        (lines.gather(original.token_lines) + "\t" * width).str.split("\t").list.head(width).list.join("\t")
    )
    return (
        str(lines.scatter(original.token_lines, theirs + "\t" + _our_cells(table)).str.join("\n").item())
        + "\n"
    )


def _composed(table: TokenTable) -> str:
    names = (
        ["orth", "tag", "lemma", "pos"] if table.has("tag") and table.has("pos") else ["orth", "pos", "lemma"]
    )
    if table.has("tag") and not table.has("pos"):
        names[1] = "tag"
    cells = [series_of(table.column(name), "_").str.replace_all(r"&(\w+;)", "&amp;$1") for name in names]
    lines = cells[0].str.replace("^<", "&lt;")
    for cell in (*cells[1:], _our_cells(table)):
        lines = lines + "\t" + cell
    is_glued = ~table.spaces
    is_glued[table.sentence_starts[1:] - 1] = False
    lines = lines + pl.Series(["", "\n<g/>"]).gather(is_glued.view(np.uint8))
    documents = document_names(table)
    openings = ["<s>\n" if name is None else f'<doc id="{escape(name)}">\n<s>\n' for name in documents]
    closings = ["</s>\n" if name is None else "</s>\n</doc>\n" for name in [*documents[1:], ""]]
    return wrapped(lines, table, openings, closings)
