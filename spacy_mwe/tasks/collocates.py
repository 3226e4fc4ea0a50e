"""Find the words that go with a word or an expression."""

from pathlib import Path
from typing import Unpack

import polars as pl

from ..formats.registry import TABLE_FORMATS, writer_for
from ..index.index import Index
from ..languages.locale import UNSTATED
from ..querying.collocating import collocates_of
from ..querying.parts import Documents
from ..support.errors import MweError
from ..support.files import PathLike
from .shared.asking import QueryOptions, only_answer
from .shared.checks import checked_task

_DEFAULT_WINDOW = 3
_MAX_WINDOW = 100


@checked_task
def collocates(
    index: Index | PathLike,
    word: str | None = None,
    output: PathLike | None = None,
    *,
    window: int | None = None,
    min_count: int = 1,
    top: int | None = None,
    **options: Unpack[QueryOptions],
) -> pl.DataFrame:
    """The collocates within `window` words on each side or, without that, by grammatical relation, ranked by logDice."""
    if min(each for each in (window, min_count, top) if each is not None) < 1 or (window or 0) > _MAX_WINDOW:
        raise MweError(f"`min_count` and `top` must be at least 1, and `window` from 1 to {_MAX_WINDOW}.")
    write = None if output is None else writer_for(output, TABLE_FORMATS)
    index = Index.of(index)
    if window is None and "pos" not in index.annotations:
        window = _DEFAULT_WINDOW
    documents = Documents(index, options.get("where"))
    hits = only_answer(documents, word, options).hits
    table = collocates_of(documents, hits, index.attr(options.get("attr")), window, min_count)[:top]
    if write and output is not None:
        write([table], Path(output), UNSTATED)
    return table
