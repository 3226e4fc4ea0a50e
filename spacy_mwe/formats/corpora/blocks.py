"""Shared by the formats with one token to a line: streaming in blocks, and columns of strings."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
import polars as pl

from ...languages.spacy_languages import UPOS
from ...support.arrays import Array, distinct, first_of_each
from ...support.errors import MweError
from ...support.files import MAX_LINE_LENGTH, open_text
from ...support.hashing import KeyIndex
from ...tokens.columns import Column, PerType, Vocabulary
from ...tokens.table import TokenTable
from ..input_file import InputFile

BLOCK_CHARACTERS = 8_000_000

_is_blank = PerType.flag(lambda word: not word.strip())


@dataclass
class Block:
    """Lines of a file that hold whole sentences."""

    file: InputFile
    first_line: int
    text: str  # with no line end after the last line

    @cached_property
    def lines(self) -> pl.Series:
        return pl.Series([self.text]).str.split("\n")[0]  # type: ignore[no-any-return]

    def cells(self, names: Sequence[str], wanted: Iterable[str]) -> pl.DataFrame:
        """Each line's `row` and `wanted` cells. Empty and missing cells are null."""
        data = f"{chr(9).join(names)}\n{self.text}\n".encode()
        table = pl.scan_csv(
            data, separator="\t", quote_char=None, infer_schema=False, truncate_ragged_lines=True
        )
        return table.select(list(dict.fromkeys(wanted))).with_row_index("row").collect()

    def place(self, row: int) -> str:
        return f"{self.file.name}:{self.first_line + row}"

    def error(self, row: int, problem: str) -> MweError:
        end = "" if problem.endswith(("?", ".")) else "."
        return MweError(f"{self.file.path}, line {self.first_line + row}: {problem}{end}")


def read_blocks(file: InputFile, *, cut_before: Sequence[str], cut_after: Sequence[str]) -> Iterator[Block]:
    """Blocks end before a document where they can, and otherwise after the line that ends a sentence."""
    first_line, text = 1, ""
    with open_text(file.path, file.locale.code_pages) as stream:
        while True:
            more = stream.read(BLOCK_CHARACTERS)
            text += more
            is_last = len(more) < BLOCK_CHARACTERS
            end = len(text) if is_last else _last_cut(text, cut_before, cut_after)
            if end:
                yield Block(file, first_line, text[: end - (text[end - 1] == "\n")])
                first_line, text = first_line + text.count("\n", 0, end), text[end:]
            elif len(text) > MAX_LINE_LENGTH:
                raise MweError(
                    f"{file.path}, line {first_line}: no sentence ends within {MAX_LINE_LENGTH:,} characters. "
                    "Is `format` right?"
                )
            if is_last:
                return


def _last_cut(text: str, cut_before: Sequence[str], cut_after: Sequence[str]) -> int:
    before = max((text.rfind(mark) for mark in cut_before), default=-1)
    if before > len(text) // 100:
        return before + 1
    return max(
        (text.find("\n", at + len(mark) - 1) + 1 for mark in cut_after if (at := text.rfind(mark)) >= 0),
        default=0,
    )


def column_of(values: pl.Series, *missing: str) -> Column:
    """Values in `missing`, and nulls, are read as not annotated."""
    values = values.fill_null("")
    hashes = values.hash().to_numpy()
    index = KeyIndex(distinct(hashes))
    ids = index.find(hashes)[1]
    types = values.gather(first_of_each(ids, len(index))).replace(missing, "").to_list()
    return Column(ids.astype(np.int32), Vocabulary(types))


def series_of(column: Column, missing: str = "") -> pl.Series:
    """Tabs and line breaks, which would end a field, become spaces."""
    strings = pl.Series(column.vocabulary.strings, dtype=pl.String).gather(column.ids)
    return strings.str.replace_all(r"[\t\r\n]", " ").replace("", missing)


def token_numbers(sentence_starts: Array) -> Array:
    """Each token's place in its sentence, counted from 1."""
    firsts = np.repeat(sentence_starts[:-1], np.diff(sentence_starts))
    return np.asarray(np.arange(1, len(firsts) + 1) - firsts)


def heads_of(numbers: Array, sentence_starts: Array) -> Array | None:
    """The distances to heads that are given by their place. One outside its sentence is no head."""
    lengths = np.diff(sentence_starts)
    is_inside = (numbers > 0) & (numbers <= np.repeat(lengths, lengths))
    distances = np.where(is_inside, numbers - token_numbers(sentence_starts), 0).astype(np.int32)
    return distances if is_inside.any() else None


def move_own_tags(table: TokenTable) -> None:
    """Tags that are not UPOS are the corpus's fine-grained tags, whichever column they stood in."""
    if "pos" in table.columns and not table.has("tag"):
        tags = set(table.columns["pos"].vocabulary.strings) - {""}
        if len(tags - UPOS) > len(tags & UPOS):
            table.columns["tag"] = table.columns.pop("pos")


def without_whitespace(table: TokenTable) -> TokenTable:
    """The table as column formats need it: no whitespace tokens, and no expression across two sentences."""
    starts_sentence = np.zeros(len(table) + 1, bool)
    starts_sentence[table.sentence_starts] = True
    for mark in table.marks:
        starts_sentence[mark.tokens[0] + 1 : mark.tokens[-1] + 1] = False
    is_space = _is_blank(table.columns["orth"])
    if not is_space.any() and np.count_nonzero(starts_sentence) == len(table.sentence_starts):
        return replace(table, packed=None, original=None, origins=None, tagged_by=None)
    kept = np.flatnonzero(~is_space)
    position = np.append(0, np.cumsum(~is_space))
    starts = np.unique(position[starts_sentence])
    heads = None
    if table.heads is not None:
        targets = np.arange(len(table)) + table.heads
        parents = np.where(is_space[targets], targets[targets], targets)[kept]
        heads = np.where(is_space[parents], 0, position[parents] - np.arange(len(kept)))
    new, dropped = position.tolist(), is_space.tolist()
    marks = [mark._replace(tokens=[new[i] for i in mark.tokens if not dropped[i]]) for mark in table.marks]
    return TokenTable(
        {name: column.at(kept) for name, column in table.columns.items()},
        (table.spaces | np.append(is_space[1:], False))[kept],
        starts,
        position[table.doc_starts],
        table.sources,
        heads,
        [mark for mark in marks if mark.tokens],
        None if table.unmarked is None else table.unmarked[table.sentence_of(kept[starts[:-1]])],
    )


def wrapped(lines: pl.Series, table: TokenTable, openings: Sequence[str], closings: Sequence[str]) -> str:
    """The token lines, with a text before and after each sentence."""
    blank = pl.repeat("", len(table), dtype=pl.String, eager=True)
    before = blank.clone().scatter(table.sentence_starts[:-1], pl.Series(openings, dtype=pl.String))
    after = blank.clone().scatter(table.sentence_starts[1:] - 1, pl.Series(closings, dtype=pl.String))
    return str((before + lines + "\n" + after).str.join("").item())


def document_names(table: TokenTable) -> list[str | None]:
    """For each sentence, the source of the document that it opens, if it opens one."""
    opened = dict(zip(table.doc_starts.tolist(), (" ".join(source.split()) for source in table.sources)))
    return [opened.get(start) for start in table.sentence_starts[:-1].tolist()]
