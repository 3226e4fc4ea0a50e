"""Reads vertical files, as Sketch Engine, the Corpus Workbench and TreeTagger write them."""

import re
from collections.abc import Callable, Iterator
from html import unescape
from html.entities import html5

import numpy as np
import polars as pl

from ...support.arrays import Array, distinct
from ...tokens.columns import Column
from ...tokens.table import Origin, Original, TokenTable
from ..input_file import InputFile
from .blocks import Block, column_of, heads_of, move_own_tags, read_blocks
from .codes import read_codes
from .vertical_columns import HEADER, OURS, are_ours, column_at, guessed_fields, named_fields

_FINAL_TAGS = ["SENT", "$.", "FS", "PUN:sent"]
_NO_VALUE = ("_", "<unknown>", "@card@", "@ord@")
_ENTITY = re.compile(r"&#?\w+;")
_DOC_NAME = re.compile(r"""\b(?:id|name|file|filename|url|title)=(["'])(.*?)\1""")
_ATTRIBUTE = re.compile(r"""\s([\w:.-]+)=(["'])(.*?)\2""")
_DOC_TAG = r"^<(doc|text)\b[^\t]*>$"


def read_vertical(file: InputFile) -> Iterator[TokenTable]:
    fields: tuple[str, ...] = ()
    last = file.name, Origin()  # the document that is open
    ends = ("</s>", "</sentence>", "\n\n", *(f"\t{tag}\t" for tag in _FINAL_TAGS))
    for block in read_blocks(file, cut_before=("\n<doc", "\n<text"), cut_after=ends):
        lines = block.lines.str.strip_chars(" ").str.strip_chars_end("\t")
        is_token = (~(lines.str.contains(r"^<[/!?\w][^\t]*>$") | (lines == ""))).to_numpy()
        token_lines = np.flatnonzero(is_token)
        cells = lines.gather(token_lines).str.split("\t")
        if len(cells):
            fields = fields or _fields(cells, token_lines, block)
            table = _table(cells, fields, lines, token_lines, block, last)
            last = table.sources[-1], (table.origins or [Origin()])[-1]
            yield table


def _fields(cells: pl.Series, token_lines: Array, block: Block) -> tuple[str, ...]:
    if names := block.file.columns:
        last_two = [column_at(cells, i) for i in (len(names), len(names) + 1)]
        return named_fields([*names, *OURS] if are_ours(*last_two) else names)
    if header := HEADER.search("\n".join(block.lines[: int(token_lines[0])])):
        return named_fields(header[1].split())
    width = int(cells.list.len().mode().to_numpy().max())
    if width == 1 and cells.list.first().str.contains(" ").sum() > len(cells) / 2:
        raise block.error(token_lines[0], "expected one word to a line. Are the columns separated by tabs?")
    # Empty cells at the end of a line have been stripped, so a column may be empty on most lines.
    width = max(width, int(block.lines.gather(token_lines).str.count_matches("\t").to_numpy().min()) + 1)
    return guessed_fields([column_at(cells, i) for i in range(width)])


def _table(
    cells: pl.Series,
    fields: tuple[str, ...],
    lines: pl.Series,
    token_lines: Array,
    block: Block,
    last: tuple[str, Origin],
) -> TokenTable:
    if len(wide := (cells.list.len() > len(fields)).arg_true()):
        raise block.error(
            token_lines[wide[0]], f"expected {len(fields)} columns, found {len(cells[wide[0]])}"
        )
    values = {name: column_at(cells, i) for i, name in enumerate(fields)}
    if len(empty := (values["orth"] == "").arg_true()):
        raise block.error(token_lines[empty[0]], "the word is empty")

    def next_tokens(pattern: str) -> Array:
        return token_lines.searchsorted(lines.str.contains(pattern).arg_true().to_numpy())

    spaces = np.ones(len(cells), bool)
    glued = next_tokens(r"^<g ?/>$")
    spaces[glued[glued > 0] - 1] = False
    sources, origins = {0: last[0]}, {0: last[1]}
    for start, tag in zip(next_tokens(_DOC_TAG).tolist(), lines.filter(lines.str.contains(_DOC_TAG))):
        if start < len(cells):
            name = _DOC_NAME.search(tag)
            sources[start] = unescape(name[2]) if name else block.place(token_lines[start])
            origins[start] = Origin(
                fields={key: unescape(value) for key, _, value in _ATTRIBUTE.findall(tag)}
            )
    doc_starts = np.array([*sources, len(cells)])
    starts = distinct(np.append(_sentence_starts(values, next_tokens), doc_starts))
    table = TokenTable(_columns(values), spaces, starts, doc_starts, list(sources.values()))
    table.origins = list(origins.values())
    move_own_tags(table)
    if "head" in values:
        table.heads = heads_of(values["head"].cast(pl.Int32, strict=False).fill_null(0).to_numpy(), starts)
    if block.file.whole:
        table.original = Original("vertical", block.lines.to_list(), token_lines, fields)
        codes = values["mwe"].replace("", "*") if "mwe" in values else None
        read_codes(table, codes, token_lines, block)
    return table


def _sentence_starts(values: dict[str, pl.Series], next_tokens: Callable[[str], Array]) -> Array:
    """By sentence tags. Without any, by paragraphs and blank lines, and by final tags or else final marks."""
    if len(starts := next_tokens(r"^</?(s|sentence)(\s[^\t]*)?>$")):
        return starts
    starts = next_tokens(r"^(</?(p|paragraph|head)\b[^\t]*>)?$")
    is_final = values.get("tag", values.get("pos", values["orth"])).is_in(_FINAL_TAGS)
    if not is_final.any() and len(starts) < 2:
        is_final = values["orth"].is_in([".", "!", "?"])
    return np.append(starts, is_final.arg_true().to_numpy() + 1)


def _columns(values: dict[str, pl.Series]) -> dict[str, Column]:
    columns = {"orth": column_of(values["orth"]).mapped(_decoded)}
    for name in {"lemma", "pos", "tag", "dep"} & values.keys():
        columns[name] = column_of(values[name], *_NO_VALUE).mapped(_first_value)
    if "lempos" in values and "lemma" not in values:
        lemmas = values["lempos"].str.replace_all(r"-[a-z](\||$)", "$1")
        columns["lemma"] = column_of(lemmas, *_NO_VALUE).mapped(_first_value)
    if "morph" in values:
        columns["morph"] = column_of(values["morph"]).mapped(_features)
    return columns


def _first_value(cell: str) -> str:
    """Of `a|b`, or of the set `|a|b|`."""
    return _decoded(cell.removeprefix("|").partition("|")[0])


def _features(cell: str) -> str:
    """Only features as Universal Dependencies writes them."""
    return "|".join(feature for feature in cell.split("|") if feature.count("=") == 1)


def _decoded(cell: str) -> str:
    # Without its semicolon, as in "R&amp" or "a&not", it is the corpus's own text.
    return _ENTITY.sub(
        lambda entity: html5.get(entity[0][1:], entity[0]) if "#" not in entity[0] else unescape(entity[0]),
        cell,
    )
