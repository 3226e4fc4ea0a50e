"""The readers of raw text: how their time grows, and a long PDF beside pypdf.

Needs LibreOffice, and Debian's package r-doc-pdf or another long PDF in SPACY_MWE_PDF.
"""

import json
import os
import sys
from collections import deque
from collections.abc import Iterator
from pathlib import Path

import polars as pl
import pypdf
from corpora import texts
from harness import ROOT, Row, cached, timed

from spacy_mwe.formats.corpus_reader import CorpusReader

sys.path.append(str(ROOT / "tests"))
from saved_documents import paragraphs, save_as, write_source

PDF = Path(os.environ.get("SPACY_MWE_PDF", "/usr/share/doc/r-doc-pdf/manual/R-exts.pdf"))
SAVED = ("docx", "odt", "html", "epub", "pdf")
SIZES = (20_000, 200_000)  # tokens


def read(path: Path) -> None:
    """Up to the tagger: extraction, and the choice of what is searched."""
    deque(CorpusReader().read(path), maxlen=0)


def write_all(folder: Path, tokens: int) -> None:
    folder.mkdir()
    reviews = texts(tokens)
    source = write_source(folder / "a.fodt", paragraphs("\n".join(reviews)))
    for name in SAVED:
        save_as(name, [source], folder)
    for name in ("a.txt", "a.md"):
        (folder / name).write_text("\n\n".join(reviews), "utf-8")
    cues = (part for review in reviews for part in review.split(". "))
    (folder / "a.srt").write_text(
        "".join(f"1\n00:00:01,000 --> 00:00:02,000\n{cue}\n\n" for cue in cues), "utf-8"
    )
    (folder / "a.jsonl").write_text("".join(json.dumps({"text": each}) + "\n" for each in reviews))
    pl.DataFrame({"text": reviews}).write_csv(folder / "a.csv")
    source.unlink()


def long_pdf(path: Path) -> Iterator[Row]:
    pages = pypdf.PdfReader(path).pages
    work, ours = f"Reading {path.name}, {len(pages)} pages", timed(lambda: read(path))[0]
    yield Row(work, ours, "pypdf's bare text", timed(lambda: [page.extract_text() for page in pages], 1)[0])


def rows() -> Iterator[Row]:
    small, large = (
        cached(f"documents-{size}", lambda path, size=size: write_all(path, size)) for size in SIZES
    )
    for path in sorted(large.iterdir()):
        seconds = timed(lambda path=path: read(path))[0]
        tenth = timed(lambda path=path: read(small / path.name))[0]
        yield Row(f"Reading {path.suffix}, 200,000 tokens", seconds, "ten times 20,000", 10 * tenth)
    for path in (PDF, large / "a.pdf"):
        yield from long_pdf(path)
