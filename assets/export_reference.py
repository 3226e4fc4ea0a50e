"""Writes the prose of the Python language reference as one text file per topic."""

import re
import sys
from pathlib import Path
from pydoc_data.topics import topics

# Grammar rules, code, tables and underlined headings.
NOT_PROSE = re.compile(r"::=|>>>|^\s*[+|]|^\s*([*=~-])\1{2,}\s*$", re.MULTILINE)


def main(folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    seen = set()  # Topics repeat each other's sections.
    for name, text in topics.items():
        kept = []
        for block in re.split(r"\n\s*\n", text):
            paragraph = " ".join(block.replace("*", "").split())
            if paragraph.endswith((".", ":")) and not NOT_PROSE.search(block) and paragraph not in seen:
                seen.add(paragraph)
                kept.append(paragraph)
        if kept:
            (folder / f"{name}.txt").write_text("\n\n".join(kept), encoding="utf-8")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
