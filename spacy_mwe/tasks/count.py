"""Count phrases, patterns and entries in an index."""

from collections.abc import Iterable
from typing import TYPE_CHECKING, Unpack

from ..index.index import Index
from ..querying.parts import Breakdown, Documents
from ..support.errors import MweError
from ..support.files import PathLike
from .shared.asking import QueryOptions, answers
from .shared.checks import checked_task

if TYPE_CHECKING:
    import polars as pl


@checked_task
def count(
    index: Index | PathLike,
    phrases: str | Iterable[str] | None = None,
    *,
    by: str | None = None,
    **options: Unpack[QueryOptions],
) -> "list[int] | pl.DataFrame":
    """How often each phrase, then each `pattern` and then each `entry` occurs, in the documents that `where` chooses.

    With `by`, a table of the counts and rates for each value of that field.
    """
    index, texts = Index.of(index), [phrases] if isinstance(phrases, str) else list(phrases or ())
    if phrases is None and not options.get("pattern") and not options.get("entry"):
        raise MweError("Give a phrase, a `pattern` or an `entry`.")
    if by is None and not any(value is not None for name, value in options.items() if name != "attr"):
        return list(index.count_many(texts, options.get("attr")).tolist())
    documents = Documents(index, options.get("where"))
    if by is None:
        return [sum(each.total for each in hits) for _, hits in answers(documents, texts, options)]
    import polars as pl

    parts = Breakdown(documents, by)
    counted = [(query, parts.counts(hits)) for query, hits in answers(documents, texts, options)]
    rows = [
        (counts[value], query, value, 1e6 * counts[value] / parts.sizes[value], parts.sizes[value])
        for query, counts in counted
        for value in parts.values()
    ]
    return pl.DataFrame(rows, ["count", "query", "value", "per_million", "words"], orient="row")
