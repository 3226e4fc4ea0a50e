"""Makes DATA/idioms/en-magpie-{train,dev}.jsonl.gz from the archive of Dankers et al., unless they are there."""

import gzip
import json
import re
import sys
import zlib
from pathlib import Path
from typing import Any
from zipfile import ZipFile

INPUT = re.compile(r"[^/]+/data/magpie/inputs/\d+\.tsv")
DEV_ONE_IN = 9


def row_of(line: str) -> dict[str, Any] | None:
    """A line has a flag for each word between spaces. None for a use that is unclear, or whose flags do not fit."""
    text, flags, entry, usage, variant = line.split("\t")[:5]
    words = list(re.finditer(r"\S+", text))
    members = [word.span() for word, flag in zip(words, flags.split()) if flag == "1"]
    if usage not in ("figurative", "literal") or len(words) != len(flags.split()) or not members:
        return None
    return {"text": text, "mwes": [{"entry": entry, "members": members, "usage": usage, "variant": variant}]}


def main(data: Path) -> None:
    paths = [data / "idioms" / f"en-magpie-{split}.jsonl.gz" for split in ("train", "dev")]
    if paths[0].exists():
        return
    if not (data / "magpie.zip").exists():
        sys.exit(
            f"{data} holds neither {paths[0].name} nor magpie.zip. Run: python -m spacy project assets --extra"
        )
    with ZipFile(data / "magpie.zip") as archive:
        files = (archive.read(name).decode() for name in sorted(filter(INPUT.fullmatch, archive.namelist())))
        rows = [row for content in files for line in content.split("\n") if line and (row := row_of(line))]
    paths[0].parent.mkdir(exist_ok=True)
    for is_dev, path in enumerate(paths):
        own = (row for row in rows if (zlib.crc32(row["text"].encode()) % DEV_ONE_IN == 0) == is_dev)
        path.write_bytes(gzip.compress("".join(json.dumps(row) + "\n" for row in own).encode()))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
