"""Progress bars and messages, all on stderr."""

import logging
import sys
from collections.abc import Callable, Iterable, Iterator, Sized
from typing import TypeVar

T = TypeVar("T")

log = logging.getLogger("spacy_mwe")


class _Lines:
    """For a log, where a bar cannot be redrawn: each state is a line of its own."""

    def write(self, text: str) -> None:
        if line := text.strip():
            sys.stderr.write(f"{line}\n")

    def flush(self) -> None:
        sys.stderr.flush()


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

    is_terminal = sys.stderr.isatty()
    done = "{n_fmt}/{total_fmt}" if total else "{n_fmt}"
    with tqdm(
        desc=description,
        total=total,
        unit=f" {unit}",
        unit_scale=size is not None,
        delay=2,
        mininterval=0.2 if is_terminal else 10,
        file=sys.stderr if is_terminal else _Lines(),
        bar_format=None if is_terminal else "{desc}: " + done + "{unit}, {elapsed}",
        position=None if is_terminal else 0,
        leave=False,
    ) as bar:
        for item in items:
            bar.update(size(item) if size else 1)
            yield item
