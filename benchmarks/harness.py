"""What all speed benchmarks share: timing, result rows, and corpora that are prepared once."""

import gc
import gzip
import os
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple

import spacy_mwe

ROOT = Path(__file__).parent.parent
DATA = Path(os.environ.get("SPACY_MWE_DATA", ROOT.parent / "shared" / "data"))
CACHE = Path(__file__).parent / ".cache"
# Corpus sizes in millions of tokens. SPACY_MWE_SIZES=1 gives a quick run.
SIZES = [int(size) for size in os.environ.get("SPACY_MWE_SIZES", "1,10").split(",")]


class Row(NamedTuple):
    """One line of a table. Times are in seconds."""

    work: str
    ours: float
    peer: str = ""
    theirs: float | None = None
    unit: str = "s"


def timed(function: Callable[[], Any], repeats: int = 3) -> tuple[float, Any]:
    """The best time of several runs, and the last result."""
    best, result = float("inf"), None
    for _ in range(repeats):
        result = None
        gc.collect()
        start = time.perf_counter()
        result = function()
        best = min(best, time.perf_counter() - start)
    return best, result


def _run(*arguments: object) -> None:
    with TemporaryDirectory() as folder:
        subprocess.run([sys.executable, *map(str, arguments)], cwd=folder, check=True, capture_output=True)


def run_command(*arguments: object) -> None:
    _run("-m", "spacy_mwe", *arguments)


def run_python(code: str, *arguments: object) -> None:
    _run("-c", code, *arguments)


def cached(name: str, make: Callable[[Path], Any]) -> Path:
    """A file or folder in the cache, made by `make(path)` if it is not there yet."""
    CACHE.mkdir(exist_ok=True)
    if not (CACHE / name).exists():
        make(CACHE / f"unfinished-{name}")
        (CACHE / f"unfinished-{name}").rename(CACHE / name)
    return CACHE / name


def review_texts() -> Iterator[str]:
    """The English film reviews of Maas et al. 2011."""
    for path in sorted((DATA / "reviews").glob("*.txt.gz")):
        with gzip.open(path, "rt", encoding="utf-8") as stream:
            yield from (line.strip() for line in stream)


def tokenized_reviews() -> spacy_mwe.Index:
    """All 13M tokens, with no tags."""
    return spacy_mwe.Index(
        cached("reviews.index", lambda path: spacy_mwe.index(review_texts(), path, model="blank"))
    )
