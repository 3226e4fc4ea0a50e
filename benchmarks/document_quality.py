"""How much of a domain's top 100 survives being saved by LibreOffice, which needs its English hyphenation patterns.

python benchmarks/document_quality.py DATA [DOMAIN...]
"""

import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import spacy_mwe

sys.path.append(str(Path(__file__).parent.parent / "tests"))
from saved_documents import paragraphs, save_as, write_source

FORMATS = ("docx", "odt", "html", "pdf")


def top_100(folder: Path) -> set[str]:
    return set(spacy_mwe.discover(folder, top=100).to_polars()["key"])


def shared_terms(texts: Path, scratch: Path) -> list[int]:
    sources = [
        write_source(scratch / f"{path.stem}.fodt", paragraphs(path.read_text("utf-8")))
        for path in texts.glob("*.txt")
    ]
    expected = top_100(texts)
    return [len(expected & top_100(save_as(name, sources, scratch / name))) for name in FORMATS]


if __name__ == "__main__":
    print("| Domain |", " | ".join(FORMATS), "|")
    for domain in sys.argv[2:] or ["corp", "equi", "htfl", "wind"]:
        with TemporaryDirectory() as folder:
            counts = shared_terms(Path(sys.argv[1], "acter", domain, "texts"), Path(folder))
        print("|", " | ".join(map(str, [domain, *counts])), "|", flush=True)
