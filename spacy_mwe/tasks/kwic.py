"""Show a phrase in its contexts."""

from ..index.concordance import Line
from ..index.index import Index
from ..support.files import PathLike


def kwic(
    index: Index | PathLike,
    phrase: str,
    *,
    attr: str | None = None,
    limit: int | None = None,
    window: int = 10,
) -> list[Line]:
    """Up to `limit` concordance lines for a phrase, with `window` tokens on each side."""
    return list(Index.of(index).kwic(phrase, attr, limit=limit, window=window))
