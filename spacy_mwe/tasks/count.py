"""Count phrases in an index."""

from collections.abc import Iterable

from ..index.index import Index
from ..support.files import PathLike


def count(index: Index | PathLike, phrases: str | Iterable[str], *, attr: str | None = None) -> list[int]:
    """How often each phrase occurs in an index, in any inflection that `attr` takes as the same."""
    return list(Index.of(index).count_many(phrases, attr).tolist())
