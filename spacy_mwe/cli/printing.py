"""Results for the terminal."""

import json
import os
import re
import sys
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from ..index.concordance import Line
    from ..querying.lines import Concordance

_STYLES = re.compile("\x1b\\[\\dm")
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


def print_concordance(lines: "Concordance", width: int) -> None:
    """Lined up on the match. Its members are bold in a terminal. Elsewhere, those of a split match are in brackets."""
    from rich.cells import cell_len, set_cell_size

    is_bold = sys.stdout.isatty() and not os.environ.get("NO_COLOR")

    def marked(text: str, is_split: bool) -> str:
        opening, closing = ("\x1b[1m", "\x1b[0m") if is_bold else ("[", "]") if is_split else ("", "")
        return f"{opening}{printable(text.rstrip())}{closing}{text[len(text.rstrip()) :]}"

    matches = [
        "".join(marked(text, len(runs) > 1) if own else printable(text) for text, own in runs)
        for runs in lines.runs
    ]
    sizes = [cell_len(_STYLES.sub("", match)) for match in matches]
    span = width + max(sizes, default=0)

    def row(line: "Line", match: str, size: int) -> str:
        left, right = (
            set_cell_size(printable(line.left)[::-1], width)[::-1],
            set_cell_size(printable(line.right), span - size),
        )
        return f"{left}{match}{right}  {printable(line.source)}"

    print_lines(map(row, lines, matches, sizes))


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
