"""Show a phrase, a pattern or an entry in its contexts."""

from pathlib import Path
from typing import Unpack

from ..formats.registry import CONCORDANCE_FORMATS, writer_for
from ..index.index import Index
from ..querying.lines import SORTS, Concordance, concordance_of
from ..querying.parts import Documents
from ..support.errors import MweError, require_choice
from ..support.files import PathLike
from .shared.asking import QueryOptions, only_answer
from .shared.checks import checked_task


@checked_task
def kwic(
    index: Index | PathLike,
    phrase: str | None = None,
    output: PathLike | None = None,
    *,
    limit: int | None = None,
    window: int = 10,
    sort: str | None = None,
    sample: int | None = None,
    seed: int = 0,
    **options: Unpack[QueryOptions],
) -> Concordance:
    """Up to `limit` concordance lines, with `window` tokens on each side, written to `output` if that is given."""
    if min(limit or 0, window, seed) < 0 or (sample is not None and sample < 1):
        raise MweError("`limit`, `window` and `seed` must be at least 0, and `sample` at least 1.")
    if sort is not None:
        require_choice("`sort`", sort, SORTS)
    write = None if output is None else writer_for(output, CONCORDANCE_FORMATS)
    documents = Documents(Index.of(index), options.get("where"))
    hits = list(only_answer(documents, phrase, options).hits)
    lines = concordance_of(documents.index, hits, window, sort, sample, seed, limit)
    if write and output is not None:
        write(lines, Path(output))
    return lines
