"""Lays out the ACTER archive as DATA/acter/DOMAIN/{texts,terms.tsv}, unless that is there.

Two domains in French and Dutch go to acter-fr and acter-nl.
"""

import re
import sys
from pathlib import Path
from zipfile import ZipFile

WANTED = re.compile(
    r"[^/]+/(en|(?:fr|nl)(?=/corp|/equi))/(\w+)/annotated/(?:(texts/[\w.]+\.txt)|.*_lists/\2_\1_terms_nes\.tsv)"
)


def main(data: Path) -> None:
    if (data / "acter").exists():
        return
    if not (data / "acter.zip").exists():
        sys.exit(f"{data} holds neither acter/ nor acter.zip. Run: python -m spacy project assets")
    with ZipFile(data / "acter.zip") as archive:
        for found in filter(None, map(WANTED.fullmatch, archive.namelist())):
            folder = "acter" if found[1] == "en" else f"acter-{found[1]}"
            target = data / folder / found[2] / (found[3] or "terms.tsv")
            target.parent.mkdir(parents=True, exist_ok=True)
            target.write_bytes(archive.read(found[0]))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
