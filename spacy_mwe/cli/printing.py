"""Results for the terminal."""

import sys
import unicodedata
from collections.abc import Iterable, Sequence


def printable(text: str) -> str:
    """Corpus text must not move the cursor or change the terminal's settings."""
    return (
        text
        if text.isprintable()
        else "".join("\ufffd" if unicodedata.category(c) == "Cc" else c for c in text)
    )


def print_lines(lines: Iterable[str]) -> None:
    for line in lines:
        sys.stdout.write(f"{line}\n")
    sys.stdout.flush()


def print_table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """Text is set to the left of its column and numbers to the right."""
    from rich.cells import cell_len

    body = list(rows)
    is_text = [isinstance(value, str) for value in (body[0] if body else header)]
    cells = [list(header), *([_shown(value) for value in row] for row in body)]
    widths = [max(map(cell_len, column)) for column in zip(*cells)]

    def padded(cell: str, width: int, left: bool) -> str:
        padding = " " * (width - cell_len(cell))
        return cell + padding if left else padding + cell

    print_lines("  ".join(map(padded, row, widths, is_text)).rstrip() for row in cells)


def _shown(value: object) -> str:
    if isinstance(value, float):
        return f"{value:.2e}" if 0 < abs(value) < 0.001 else f"{value:.3f}"
    return f"{value:,}" if isinstance(value, int) else printable(str(value))
