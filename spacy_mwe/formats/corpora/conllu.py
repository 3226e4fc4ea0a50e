"""Reads CoNLL-U and its extensions: PARSEME's .cupt and STREUSLE's .conllulex and MISC fields."""

import re
from collections.abc import Iterable, Iterator
from functools import partial
from itertools import chain, compress

import numpy as np
import polars as pl

from ...expression import DEFAULT_LABEL, Mark
from ...support.arrays import Array, run_starts
from ...tokens.table import Origin, Original, TokenTable
from ..input_file import InputFile
from .blocks import Block, column_of, heads_of, move_own_tags, read_blocks, token_numbers
from .codes import read_codes

STANDARD = ("ID", "FORM", "LEMMA", "UPOS", "XPOS", "FEATS", "HEAD", "DEPREL", "DEPS", "MISC")
MWE_COLUMN = "PARSEME:MWE"
GLOBAL_COLUMNS = "# global.columns ="
ANNOTATION_COLUMNS = {"lemma": "LEMMA", "pos": "UPOS", "tag": "XPOS", "morph": "FEATS", "dep": "DEPREL"}
STREUSLE = (*STANDARD, "SMWE", "LEXCAT", "LEXLEMMA", "SS", "SS2", "WMWE", "WCAT", "WLEMMA", "LEXTAG")
_LAYOUTS = {10: STANDARD, 11: (*STANDARD, MWE_COLUMN), 19: STREUSLE}
_NEW_DOC = "# newdoc"
_CODE_COLUMNS = (MWE_COLUMN, "SMWE", "LEXCAT")
_SURPLUS = "surplus"
_COMMENT = re.compile(r"#\s*(?:newdoc\s+|meta::)?([^=]*?)\s*=\s*(.*?)\s*")
_OF_SENTENCE = re.compile(r"(\w+_)?sent_\w+|text(_\w+)?|translit|newpar.*|s_type|global\..*|")


def read_conllu(file: InputFile) -> Iterator[TokenTable]:
    """A file without `# newdoc` lines has one document per sentence."""
    blocks = read_blocks(file, cut_before=(f"\n{_NEW_DOC}",), cut_after=("\n\n", "\n \n"))
    if (first := next(blocks, None)) is None:
        return
    names, source, origin = _column_names(first), None, Origin()
    has_streusle_marks = file.whole and "MISC" in names and "MWELen=" in first.text
    parse = partial(_parse, names=names, file=file, has_streusle_marks=has_streusle_marks)
    for table, block, headers, line_numbers in file.workers.map(parse, chain([first], blocks)):
        table.doc_starts, table.sources, source = _documents(
            headers, line_numbers, table.sentence_starts, block, source
        )
        if table.original and (len(headers) or origin.fields) and len(table):
            table.origins = _origins(headers["row"].to_list(), table.original, table.doc_starts, origin)
            origin = table.origins[-1]
        yield table


def _declared_columns(lines: Iterable[str]) -> tuple[str, ...]:
    """The names that the file declares or, failing that, those that its first token line implies."""
    for line in lines:
        if line.startswith(GLOBAL_COLUMNS):
            return tuple(line.removeprefix(GLOBAL_COLUMNS).upper().split())
        if line.strip() and not line.startswith("#"):
            return _LAYOUTS.get(line.rstrip().count("\t") + 1, STANDARD)
    return STANDARD


def _column_names(block: Block) -> tuple[str, ...]:
    names = _declared_columns(block.text.split("\n", 1000)[:1000])
    if "FORM" not in names or len(set(names)) < len(names):
        raise block.error(0, "global.columns must name FORM, and no column twice")
    return names


def _parse(
    block: Block, names: tuple[str, ...], file: InputFile, has_streusle_marks: bool
) -> tuple[TokenTable, Block, pl.DataFrame, Array]:
    """The table, and what its documents are found from, since one may have begun in an earlier block."""
    wanted = {
        ours: name for ours, name in ANNOTATION_COLUMNS.items() if name in names and ours in file.annotations
    }
    others = ["ID", "FORM", "MISC"]
    others += ["HEAD"] if "head" in file.annotations else []
    others += _CODE_COLUMNS if file.whole else []
    first, last = names[0], names[-1]
    frame = block.cells(
        [*names, _SURPLUS], [first, last, _SURPLUS, *wanted.values(), *(n for n in others if n in names)]
    )
    is_blank = (
        (pl.col(first).fill_null("").str.strip_chars() == "")
        & pl.col(last).is_null()
        & pl.col("FORM").is_null()
    )
    is_comment = pl.col(first).str.starts_with("#").fill_null(False)
    rows = frame.with_columns(sentence=is_blank.cum_sum()).filter(~is_blank & ~is_comment)
    if len(bad := (rows[last].is_null() | (rows[_SURPLUS].str.strip_chars() != "")).arg_true()):
        row = rows["row"][bad[0]]
        width = block.lines[row].rstrip().count("\t") + 1
        raise block.error(row, f"expected {len(names)} columns, found {width}. Are they separated by tabs?")
    ranges = rows.clear()
    if "ID" in names:
        rows = rows.with_columns(number=pl.col("ID").cast(pl.Int32, strict=False))
        ranges = rows.filter(pl.col("number").is_null())
        if len(bad := (~ranges["ID"].fill_null("").str.contains(r"^\d+[-.]\d+$")).arg_true()):
            raise block.error(ranges["row"][bad[0]], f"{ranges['ID'][bad[0]]!r} is not a token number")
        rows = rows.filter(pl.col("number").is_not_null()) if len(ranges) else rows
    line_numbers = rows["row"].to_numpy().astype(np.int64)
    starts = np.append(run_starts(rows["sentence"].to_numpy()), len(rows))
    numbers = token_numbers(starts)
    if "ID" in names and len(wrong := np.flatnonzero(rows["number"].to_numpy() != numbers)):
        problem = (
            f"expected token number {numbers[wrong[0]]}. Is the blank line between two sentences missing?"
        )
        raise block.error(line_numbers[wrong[0]], problem)
    if len(bad := rows["FORM"].is_null().arg_true()):
        raise block.error(line_numbers[bad[0]], "the word is empty")

    columns = {"orth": column_of(rows["FORM"])} | {
        ours: column_of(rows[name], "_") for ours, name in wanted.items()
    }
    headers = frame.select("row", line=first).filter(pl.col("line").str.starts_with(_NEW_DOC))
    table = TokenTable(columns, _spaces(rows, ranges, line_numbers), starts, starts, [])
    move_own_tags(table)
    if "HEAD" in names and "head" in file.annotations:
        table.heads = _heads(rows, starts, block)
    if file.whole:
        table.original = Original("conllu", block.lines.to_list(), line_numbers, names)
        codes = _codes(rows)
        if codes is None and has_streusle_marks:
            table.marks = _streusle_marks(rows["MISC"], table, line_numbers, block)
        else:
            read_codes(table, codes, line_numbers, block)
    return table, block, headers, line_numbers


def _documents(
    headers: pl.DataFrame, line_numbers: Array, starts: Array, block: Block, open_source: str | None
) -> tuple[Array, list[str], str | None]:
    firsts = line_numbers.searchsorted(headers["row"].to_numpy())
    named = {
        first: header.partition("=")[2].strip() or block.place(row)
        for first, row, header in zip(firsts.tolist(), headers["row"], headers["line"])
    }
    if open_source is None:
        loose = starts[starts < min(named, default=starts[-1])]
        sources = dict(zip(loose.tolist(), map(block.place, line_numbers[loose].tolist())))
    else:
        sources = {0: open_source}
    is_start = set(starts[:-1].tolist()) if named or open_source else sources
    sources = {first: name for first, name in (sources | named).items() if first in is_start}
    last = next(reversed(named.values()), open_source)
    return np.array([*sources, starts[-1]]), list(sources.values()), last


def _origins(headers: list[int], original: Original, doc_starts: Array, open_origin: Origin) -> list[Origin]:
    """A document's fields are the comments from its `# newdoc` on, except those that describe a sentence."""
    found = {0: open_origin}
    for row in headers:
        first = int(original.token_lines.searchsorted(row))
        if first < len(original.token_lines):
            comments = filter(
                None, map(_COMMENT.fullmatch, original.lines[row : original.token_lines[first]])
            )
            fields = {each[1]: each[2] for each in comments if not _OF_SENTENCE.fullmatch(each[1])}
            found[first] = Origin(fields=fields)
    return [found.get(start, Origin()) for start in doc_starts[:-1].tolist()]


def _spaces(rows: pl.DataFrame, ranges: pl.DataFrame, line_numbers: Array) -> Array:
    if "MISC" not in rows.columns:
        return np.ones(len(rows), bool)
    spaces = ~rows["MISC"].str.contains("SpaceAfter=No", literal=True).fill_null(False).to_numpy()
    # The words of a contraction keep spaces between them, since they are not pieces of its spelling.
    for row, number, misc in ranges.select("row", "ID", "MISC").iter_rows():
        if "-" in number and "SpaceAfter=No" in (misc or ""):
            first, last = map(int, number.split("-"))
            last_word = line_numbers.searchsorted(row) + last - first
            spaces[last_word : last_word + 1] = False  # a range may point past the end
    return spaces


def _heads(rows: pl.DataFrame, starts: Array, block: Block) -> Array | None:
    cells = rows["HEAD"].fill_null("0").replace(["_", "-"], "0")
    heads = cells.cast(pl.Int32, strict=False).fill_null(-1).to_numpy()
    lengths = np.diff(starts)
    if len(bad := np.flatnonzero((heads < 0) | (heads > np.repeat(lengths, lengths)))):
        row = int(bad[0])
        raise block.error(rows["row"][row], f"the head {rows['HEAD'][row]!r} is not a token of this sentence")
    return heads_of(heads, starts)


def _codes(rows: pl.DataFrame) -> pl.Series | None:
    if "SMWE" not in rows.columns or MWE_COLUMN in rows.columns:
        return rows[MWE_COLUMN].fill_null("").str.strip_chars() if MWE_COLUMN in rows.columns else None
    number = pl.col("SMWE").fill_null("_").replace("_", "*").str.replace(":.*", "")
    is_first = pl.col("SMWE").str.ends_with(":1")
    return rows.select(
        pl.when(is_first).then(number + ":" + pl.col("LEXCAT")).otherwise(number).fill_null("")
    ).to_series()


def _streusle_marks(misc: pl.Series, table: TokenTable, line_numbers: Array, block: Block) -> list[Mark]:
    """The first word of a strong expression has its length, gaps included, and its words, as in "gave <1> up"."""
    marks = []
    for token in misc.str.contains(r"(^|\|)MWELen=").arg_true().to_list():
        fields = dict(field.partition("=")[::2] for field in misc[token].split("|"))
        length = int(fields["MWELen"]) if re.fullmatch(r"\d{1,4}", fields["MWELen"]) else 0
        is_member = []
        for word in fields.get("MWEString", fields.get("MWELemma", "")).split():
            is_member += [False] * int(gap[1]) if (gap := re.fullmatch(r"<(\d{1,4})>", word)) else [True]
        is_member = [True] * length if all(is_member) else is_member
        sentence_end = table.sentence_starts[table.sentence_of(token) + 1]
        if not 0 < length == len(is_member) or token + length > sentence_end:
            raise block.error(
                line_numbers[token], "MWELen does not fit the expression's words, or its sentence"
            )
        members = tuple(compress(range(token, token + length), is_member))
        marks.append(Mark(members, fields.get("MWECat", DEFAULT_LABEL)))
    return marks
