"""Does learning from a first session of review improve what comes next?

Plays a person who decides the best 200 candidates of an ACTER domain as its gold list does, runs `learn`,
and goes on with the best 500 undecided ones. The baseline goes on down the default ranking instead.
Every setting is the default.

    python benchmarks/review_loop.py [DOMAIN_FOLDER...]
"""

import sys
import tempfile
from pathlib import Path

import polars as pl
from harness import DATA, cached

import spacy_mwe

DECISIONS = 200
NEXT = 500


def judged(index: Path, gold: Path, folder: Path, rank: Path | None = None) -> pl.DataFrame:
    """The ranked candidates, each with the label that the gold list gives it."""
    spacy_mwe.evaluate(spacy_mwe.discover(index, rank=rank), gold, output=folder / "judged.jsonl")
    return pl.read_ndjson(folder / "judged.jsonl", infer_schema_length=None)


def precision(rows: pl.DataFrame) -> str:
    return f"{(rows['label'] == 'yes').sum() / len(rows):.1%}"


def play(domain: Path, folder: Path) -> list[str]:
    index = cached(f"acter-{domain.name}.index", lambda path: spacy_mwe.index(domain / "texts", path))
    before = judged(index, domain / "terms.tsv", folder)
    decided = before.head(DECISIONS)
    decided.select("term", "key", "label").write_csv(folder / "labels.csv")
    spacy_mwe.learn(index, folder / "labels.csv", folder / "ranker")
    after = judged(index, domain / "terms.tsv", folder, folder / "ranker")
    following = (
        ranking.join(decided, on="key", how="anti", maintain_order="left").head(NEXT)
        for ranking in (before, after)
    )
    return [domain.name, f"{len(before):,}", precision(decided), *map(precision, following)]


if __name__ == "__main__":
    print(f"| Domain | Candidates | First {DECISIONS} | Next {NEXT}, default | Next {NEXT}, after `learn` |")
    print("|---|--:|--:|--:|--:|")
    for domain in map(Path, sys.argv[1:] or [DATA / "acter" / "htfl"]):
        with tempfile.TemporaryDirectory() as folder:
            print(f"| {' | '.join(play(domain, Path(folder)))} |", flush=True)
