"""Results for the terminal."""

import json
import re
import sys
from collections.abc import Iterable, Sequence

_CONTROLS = re.compile("[\x00-\x1f\x7f-\x9f]")


def printable(text: str) -> str:
    """Corpus text must not move the cursor or change the terminal's settings."""
    return _CONTROLS.sub("\ufffd", text)


def print_json(content: object) -> None:
    print_lines([json.dumps(content, indent=2)])


def print_lines(lines: Iterable[str]) -> None:
    for line in lines:
        sys.stdout.write(f"{line}\n")
    sys.stdout.flush()


def print_table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """Text is set to the left of its column and numbers to the right."""
    from rich.console import Console
    from rich.table import Table

    body, table = list(rows), Table(box=None, pad_edge=False, header_style=None)
    for title, first in zip(header, body[0] if body else header):
        table.add_column(title, justify="left" if isinstance(first, str) else "right")
    for row in body:
        table.add_row(*map(_shown, row))
    # Cells are plain text, and a line is never wrapped.
    lines = Console(width=100_000, markup=False, emoji=False, highlight=False).render_lines(table, pad=False)
    print_lines("".join(segment.text for segment in line).rstrip() for line in lines)


def _shown(value: object) -> str:
    if isinstance(value, float):
        return f"{value:.2e}" if 0 < abs(value) < 0.001 else f"{value:.3f}"
    return f"{value:,}" if isinstance(value, int) else printable(str(value))
