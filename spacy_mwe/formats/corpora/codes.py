"""PARSEME's column of expression codes: `*` for none, `_` for not annotated, `1:LABEL` and `1` for members."""

import re
from collections import defaultdict

import numpy as np
import polars as pl

from ...expression import DEFAULT_LABEL, Mark
from ...support.arrays import Array
from ...tokens.table import TokenTable
from .blocks import Block

_CODE = re.compile(r"\s*(\d{1,9})(?::(.*))?\s*")


def read_codes(table: TokenTable, codes: pl.Series | None, token_lines: Array, block: Block) -> None:
    """Set the table's marks. Without codes, nobody has looked for expressions in it."""
    if codes is None or not len(table):
        table.unmarked = np.ones(len(table.sentence_starts) - 1, bool)
        return
    table.unmarked = np.logical_and.reduceat((codes == "_").to_numpy(), table.sentence_starts[:-1])
    members: dict[tuple[int, int], list[int]] = defaultdict(list)
    labels = {}
    marked = np.flatnonzero(~codes.is_in(["*", "_"]).to_numpy())
    for token, sentence, cell in zip(
        marked.tolist(), table.sentence_of(marked).tolist(), codes.gather(marked)
    ):
        for code in cell.split(";"):
            if not (parsed := _CODE.fullmatch(code)):
                raise block.error(
                    token_lines[token], f"{cell!r} is not an expression code such as *, 1 or 1:LABEL"
                )
            expression = sentence, int(parsed[1])
            if token not in members[expression][-1:]:
                members[expression].append(token)
            if parsed[2]:
                labels[expression] = parsed[2]
    table.marks = [Mark(tuple(tokens), labels.get(each, DEFAULT_LABEL)) for each, tokens in members.items()]


def write_codes(table: TokenTable) -> list[str]:
    """One cell per token."""
    cells = ["*"] * len(table)
    if table.unmarked is not None:
        cells = np.where(np.repeat(table.unmarked, np.diff(table.sentence_starts)), "_", "*").tolist()
    marks = sorted(table.marks, key=lambda mark: tuple(mark.tokens))
    sentences = table.sentence_of(np.array([mark.tokens[0] for mark in marks], int))
    numbers = np.arange(1, len(marks) + 1) - sentences.searchsorted(sentences)
    labels = {
        label: re.sub(r"[\s;]+", "_", label) or DEFAULT_LABEL for label in {mark.label for mark in marks}
    }
    for mark, number in zip(marks, numbers.tolist()):
        code = f"{number}:{labels[mark.label]}"
        for token in mark.tokens:
            cells[token] = code if cells[token] in "*_" else f"{cells[token]};{code}"
            code = str(number)
    return cells
