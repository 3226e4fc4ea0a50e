"""Progress bars and messages, all on stderr."""

import logging
import sys
from collections.abc import Callable, Iterable, Iterator, Sized
from typing import TypeVar

T = TypeVar("T")

log = logging.getLogger("spacy_mwe")


def track(
    items: Iterable[T],
    description: str,
    *,
    total: int | None = None,
    unit: str = "step",
    size: Callable[[T], int] | None = None,
) -> Iterator[T]:
    """Pass `items` through, with a bar once they have taken two seconds. `size` says what an item counts for."""
    if isinstance(items, Sized):
        total = len(items) if total is None and size is None else total
    if total is not None and total < 2:
        yield from items
        return
    from tqdm import tqdm

    interval = 0.2 if sys.stderr.isatty() else 5
    with tqdm(
        desc=description,
        total=total,
        unit=f" {unit}",
        unit_scale=size is not None,
        delay=2,
        mininterval=interval,
        leave=False,
    ) as bar:
        for item in items:
            bar.update(size(item) if size else 1)
            yield item
