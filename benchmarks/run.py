"""Runs the speed benchmarks and prints a Markdown table. Run nothing else meanwhile.

python benchmarks/run.py                    all of them
python benchmarks/run.py index components   those in speed_index.py and speed_components.py
"""

import sys
from importlib import import_module
from pathlib import Path

from harness import Row


def amount(value: float, unit: str) -> str:
    if unit != "s":
        return f"{value:.3g} {unit}"
    return f"{value:,.0f} s" if value >= 100 else f"{value:.3g} s" if value >= 1 else f"{1000 * value:.3g} ms"


def line(row: Row) -> str:
    cells = [row.work, amount(row.ours, row.unit), "", ""]
    if row.theirs is not None:
        cells[2:] = [f"{row.peer}: {amount(row.theirs, row.unit)}", f"{row.theirs / row.ours:.3g}x"]
    return f"| {' | '.join(cells)} |"


def main(names: list[str]) -> None:
    everything = sorted(path.stem.removeprefix("speed_") for path in Path(__file__).parent.glob("speed_*.py"))
    print("| Work | spacy-mwe | Peer | Ratio |\n|---|--:|---|--:|")
    for name in names or everything:
        for row in import_module(f"speed_{name}").rows():
            print(line(row), flush=True)


if __name__ == "__main__":
    main(sys.argv[1:])
