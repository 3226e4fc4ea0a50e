"""Puts the annotation that a pipeline has given to some sentences into their table."""

from collections.abc import Collection
from dataclasses import replace

import numpy as np

from ...support.arrays import Array
from ..docbin import with_columns
from ..table import TokenTable
from ..words import hash_of


def with_annotation(
    table: TokenTable, chosen: Array, answer: TokenTable, names: Collection[str]
) -> TokenTable:
    """`answer` holds the `chosen` sentences, and gives them the annotations that are named."""
    tokens = np.flatnonzero(np.repeat(chosen, np.diff(table.sentence_starts)))
    taken = {name: np.ones(len(tokens), bool) for name in names if name in answer.columns}
    if table.tagged_by is not None and "pos" in table.columns and "pos" in answer.columns:
        # Only its parse tells a pipeline whether "have" is a full verb.
        taken.setdefault("pos", hash_of(table.column("tag").at(tokens)) == hash_of(answer.column("tag")))
    columns = dict(table.columns)
    for name, is_taken in taken.items():
        columns[name] = table.column(name).replaced(tokens[is_taken], answer.columns[name].at(is_taken))
    completed = replace(table, columns=columns)
    if "head" in names and answer.heads is not None:
        completed.heads = np.zeros(len(table), np.int32)
        completed.heads[tokens] = answer.heads
    if table.packed:
        completed.packed = with_columns(table.packed, completed, {*taken, *names})
    return completed
