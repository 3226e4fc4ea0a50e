"""Writes .cupt and CoNLL-U. Lines that were read from such a file come back as they were."""

from collections.abc import Iterable
from pathlib import Path

import numpy as np
import polars as pl

from ...support.arrays import Array
from ...support.errors import MweError
from ...support.files import writing
from ...tokens.table import Original, TokenTable
from .blocks import document_names, series_of, token_numbers, without_whitespace, wrapped
from .codes import write_codes
from .conllu import ANNOTATION_COLUMNS, GLOBAL_COLUMNS, MWE_COLUMN, STANDARD, STREUSLE


def write_cupt(tables: Iterable[TokenTable], path: Path) -> None:
    _write(tables, path, with_codes=True)


def write_conllu(tables: Iterable[TokenTable], path: Path) -> None:
    """Plain CoNLL-U, which has no column for expressions."""
    _write(tables, path, with_codes=False)


def _write(tables: Iterable[TokenTable], path: Path, with_codes: bool) -> None:
    declared = None
    sentences = 0
    with writing(path) as stream:
        for table in tables:
            original = table.original if table.original and table.original.format == "conllu" else None
            fields = original.fields if original and original.fields != STREUSLE else STANDARD
            if with_codes != (MWE_COLUMN in fields):
                fields = (*fields, MWE_COLUMN) if with_codes else tuple(f for f in fields if f != MWE_COLUMN)
            if declared is None and fields != STANDARD:
                stream.write(f"{GLOBAL_COLUMNS} {' '.join(fields)}\n")
            if (declared := declared or fields) != fields:
                raise MweError("The inputs have different columns, so they cannot go into one file.")
            if original:
                stream.write(_rewritten(table, original, fields))
            elif len(table := without_whitespace(table)):
                stream.write(_composed(table, fields, sentences + 1))
            sentences += len(table.sentence_starts) - 1


def _rewritten(table: TokenTable, original: Original, fields: tuple[str, ...]) -> str:
    codes = np.full(len(original.lines), "*", object)
    codes[original.token_lines] = write_codes(table)
    frame = pl.DataFrame({"line": original.lines, "code": codes.tolist()})
    line = pl.col("line")
    cells = line.str.strip_chars_end(" \t").str.split_exact("\t", len(original.fields) - 1)
    cells = cells.struct.rename_fields(list(original.fields))
    if MWE_COLUMN in original.fields:
        # Ranges and empty nodes are never members, and keep the code that they had.
        is_token = np.zeros(len(frame), bool)
        is_token[original.token_lines] = True
        frame = frame.with_columns(
            code=pl.when(pl.Series(is_token)).then("code").otherwise(cells.struct[MWE_COLUMN])
        )
    row = pl.concat_str(
        [pl.col("code") if f == MWE_COLUMN else cells.struct[f] for f in fields], separator="\t"
    )
    is_row = (line.str.strip_chars(" \t") != "") & ~line.str.starts_with("#")
    frame = frame.filter(~line.str.starts_with(GLOBAL_COLUMNS))
    text: str = frame.select(pl.when(is_row).then(row).otherwise(line).str.join("\n")).item()
    last = original.lines[-1]
    return text + ("\n\n" if last.strip() and not last.startswith("#") else "\n")


def _composed(table: TokenTable, fields: tuple[str, ...], first_sentence: int) -> str:
    starts = table.sentence_starts
    numbers = token_numbers(starts)
    cells = {"ID": pl.Series(numbers), "FORM": series_of(table.columns["orth"])}
    cells |= {
        name: series_of(table.columns[ours], "_")
        for ours, name in ANNOTATION_COLUMNS.items()
        if ours in table.columns
    }
    if table.heads is not None:
        cells |= _trees(table, table.heads, numbers)
    spaces = table.spaces.copy()
    spaces[table.doc_starts[1:] - 1] = True  # The validators take the end of a document for a space.
    cells["MISC"] = pl.Series(["SpaceAfter=No", "_"]).gather(spaces.view(np.uint8))
    if MWE_COLUMN in fields:
        cells[MWE_COLUMN] = pl.Series(write_codes(table))
    row = pl.concat_str([pl.col(name) if name in cells else pl.lit("_") for name in fields], separator="\t")
    openings = [
        ("" if name is None else f"# newdoc id = {name}\n")
        + (f"# source_sent_id = . . {number}\n" if MWE_COLUMN in fields else "")
        + f"# sent_id = {number}\n# text = {' '.join(text.split())}\n"
        for number, (name, text) in enumerate(
            zip(document_names(table), table.texts(starts[:-1], starts[1:])), first_sentence
        )
    ]
    return wrapped(pl.DataFrame(cells).select(row).to_series(), table, openings, ["\n"] * len(openings))


def _trees(table: TokenTable, heads: Array, numbers: Array) -> dict[str, pl.Series]:
    """Universal Dependencies wants one root to a sentence, called `root`. Any other becomes its dependent."""
    roots = np.flatnonzero(heads == 0)
    sentences = table.sentence_of(roots)
    firsts = roots[sentences.searchsorted(sentences)]
    targets = numbers + heads
    targets[roots] = np.where(roots == firsts, 0, numbers[firsts])
    relations = series_of(table.column("dep"), "_")
    is_parsed = np.logical_or.reduceat(
        (relations != "_").to_numpy() | (heads != 0), table.sentence_starts[:-1]
    )
    relations = relations.replace(["ROOT", "root"], "dep").scatter(firsts, "root")
    unparsed = pl.Series(np.repeat(~is_parsed, np.diff(table.sentence_starts)))
    return {
        "HEAD": pl.Series(targets).cast(pl.String).set(unparsed, "_"),
        "DEPREL": relations.set(unparsed, "_"),
    }
