"""How many more terms does a person find when the page learns as they go?

Presses the page's keys in Chromium as the gold list of an ACTER domain decides, on all candidates of the default search.

    python benchmarks/review_learning.py [DOMAIN_FOLDER...]
"""

import shutil
import sys
import tempfile
from pathlib import Path
from statistics import mean

import polars as pl
from harness import DATA, cached
from playwright.sync_api import Page, sync_playwright
from speed_review import AFTER_PAINT, OFFLINE

import spacy_mwe

DECISIONS = 1000


def terms_found(page: Page, domain: Path, folder: Path) -> tuple[int, int]:
    """In the fixed order, and in the page's."""
    index = cached(f"acter-{domain.name}.index", lambda path: spacy_mwe.index(domain / "texts", path))
    candidates = spacy_mwe.discover(index, min_count=1)
    spacy_mwe.evaluate(candidates, domain / "terms.tsv", output=folder / "judged.jsonl")
    is_term = (pl.read_ndjson(folder / "judged.jsonl", infer_schema_length=None)["label"] == "yes").to_list()
    spacy_mwe.review(candidates, folder / "page.html")
    page.goto((folder / "page.html").as_uri())
    for _ in range(DECISIONS):
        page.keyboard.press(
            "a" if is_term[page.evaluate(f"{AFTER_PAINT}.then(() => view.selected.index)")] else "r"
        )
    accepted, rejected = (int(page.inner_text(name)) for name in ("#accepted", "#rejected"))
    assert accepted + rejected == DECISIONS
    return sum(is_term[:DECISIONS]), accepted


if __name__ == "__main__":
    print("| Domain | Fixed order | Learning | Gain |\n|---|--:|--:|--:|")
    gains = []
    with sync_playwright() as playwright, tempfile.TemporaryDirectory() as folder:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=OFFLINE)
        for domain in map(Path, sys.argv[1:] or sorted((DATA / "acter").glob("*/"))):
            fixed, learnt = terms_found(
                browser.new_page(viewport={"width": 1280, "height": 720}), domain, Path(folder)
            )
            gains.append(learnt / fixed - 1)
            print(f"| {domain.name} | {fixed} | {learnt} | {gains[-1]:.0%} |", flush=True)
    print(f"| Mean | | | {mean(gains):.0%} |")
