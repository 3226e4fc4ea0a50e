"""Lays out the English part of the ACTER archive as DATA/acter/DOMAIN/{texts,terms.tsv}, unless that is there."""

import re
import sys
from pathlib import Path
from zipfile import ZipFile

WANTED = re.compile(r"[^/]+/en/(\w+)/annotated/(?:(texts/[\w.]+\.txt)|.*_lists/\1_en_terms_nes\.tsv)")


def main(data: Path) -> None:
    if (data / "acter").exists():
        return
    if not (data / "acter.zip").exists():
        sys.exit(f"{data} holds neither acter/ nor acter.zip. Run: python -m spacy project assets")
    with ZipFile(data / "acter.zip") as archive:
        for found in filter(None, map(WANTED.fullmatch, archive.namelist())):
            target = data / "acter" / found[1] / (found[2] or "terms.tsv")
            target.parent.mkdir(parents=True, exist_ok=True)
            target.write_bytes(archive.read(found[0]))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
