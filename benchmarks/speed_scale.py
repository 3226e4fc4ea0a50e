"""Time and peak memory of whole commands at 10M and 100M tokens, with a vocabulary that keeps growing.

The input is the tagged reviews as DocBins, so the figures leave out tagging, which is linear and spaCy's.
"""

import shutil
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

import psutil
from corpora import MILLION, looked_up
from harness import CACHE, Row, cached, run_command, timed

from spacy_mwe.support.workers import batched
from spacy_mwe.tokens.docbin import pack
from spacy_mwe.tokens.packed_docs import joined_docs

SIZES = (10, 100)
_GB = 1e9


def input_folder(millions: int) -> Path:
    def write(folder: Path) -> None:
        folder.mkdir()
        for number, tables in enumerate(batched(looked_up(millions), 10)):
            (folder / f"{number:04}.spacy").write_bytes(
                joined_docs([pack(t, with_marks=False) for t in tables]).to_bytes()
            )

    return cached(f"growing-{millions}", write)


def measured(*arguments: object) -> tuple[float, float]:
    """Seconds, and the peak resident memory of the process and its children in GB, sampled ten times a second."""
    start, peak = time.perf_counter(), 0
    process = psutil.Popen(
        [sys.executable, "-m", "spacy_mwe", *map(str, arguments)], stderr=subprocess.DEVNULL
    )
    while process.poll() is None:
        with suppress(psutil.Error):
            peak = max(
                peak, sum(each.memory_info().rss for each in (process, *process.children(recursive=True)))
            )
        time.sleep(0.1)
    assert process.returncode == 0, arguments
    return time.perf_counter() - start, peak / _GB


def rows() -> Iterator[Row]:
    scratch, lexicon = CACHE / "scale", CACHE / "scale" / "lexicon.tsv"
    shutil.rmtree(scratch, ignore_errors=True)
    results: dict[str, list[tuple[float, float]]] = {}
    for millions in SIZES:
        index = scratch / f"index-{millions}"
        commands = {
            "`index`": ["index", input_folder(millions), "-o", index, "--lang", "en"],
            "`discover`": ["discover", index, "-o", scratch / "out.tsv"],
            "`discover --ngrams 2-3`": ["discover", index, "--ngrams", "2-3", "-o", scratch / "out.tsv"],
            "`discover --variants`": ["discover", index, "--variants", "-o", scratch / "out.tsv"],
            "`annotate`": ["annotate", index, "--lexicon", lexicon, "-o", scratch / "out.iob"],
        }
        for name, arguments in commands.items():
            if name == "`annotate`" and not lexicon.exists():
                run_command("discover", index, "--top", 10_000, "--rank", "count", "-o", lexicon)
            results.setdefault(name, []).append(measured(*arguments))
            print(name, millions, results[name][-1], file=sys.stderr)
        if millions == SIZES[-1]:
            size = sum(path.stat().st_size for path in index.rglob("*") if "by-lower" not in path.parts)
            yield Row(f"Index on disk, {millions}M", size / millions / MILLION, unit="bytes a token")
            for command in ("count", "kwic"):
                seconds = timed(lambda: run_command(command, index, "special effects"))[0]  # noqa: B023
                yield Row(f"`{command}`, whole process, {millions}M", seconds)
    for name, ((small, _), (large, peak)) in results.items():
        yield Row(f"{name}, {SIZES[1]}M", large)
        yield Row(f"{name}, peak memory", peak, unit="GB")
        yield Row(f"{name}, time from {SIZES[0]}M to {SIZES[1]}M", large / small, unit="times")
    shutil.rmtree(scratch)
