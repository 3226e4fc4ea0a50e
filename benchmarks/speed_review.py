"""The review page with 50,000 candidates, in Chromium: time until it can be used, and time per key press."""

import shutil
import statistics
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

from harness import Row, timed, tokenized_reviews
from playwright.sync_api import Page, sync_playwright

import spacy_mwe

CANDIDATES = 50_000
KEYS = "a r r 1 a j r u a k Space 2 End r Home".split()  # noqa: SIM905
ROUNDS = 10
OFFLINE = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--no-first-run",
]

# A timer set from an animation frame runs once that frame has been laid out and painted.
AFTER_PAINT = "new Promise((done) => requestAnimationFrame(() => setTimeout(() => done(performance.now()))))"
TIME_KEYS = f"""
addEventListener("keydown", (event) => {{
  window.answer = {AFTER_PAINT}.then((now) => (now - event.timeStamp) / 1000);
}});
"""


def opening_time(page: Page, file: Path) -> float:
    """Until the whole file is loaded, and the first candidate is painted with its concordance."""
    start = time.perf_counter()
    page.goto(file.as_uri())
    page.evaluate(AFTER_PAINT)
    elapsed = time.perf_counter() - start
    assert page.locator("#concordance .line").count()
    return elapsed


def key_times(page: Page) -> Iterator[float]:
    """From the key event to the end of the next frame, which includes the wait for that frame."""
    for key in KEYS * ROUNDS:
        page.keyboard.press(key)
        yield page.evaluate("window.answer")


def page_rows(file: Path) -> Iterator[Row]:
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=OFFLINE)
        openings = []
        for _ in range(3):
            page = browser.new_page(viewport={"width": 1366, "height": 768})
            page.add_init_script(TIME_KEYS)
            openings.append(opening_time(page, file))
            presses = list(key_times(page))
            assert page.text_content("#accepted") != "0"
            page.close()
    yield Row("Open that page, median of 3", statistics.median(openings))
    yield Row("A key press in it, median", statistics.median(presses))
    yield Row("A key press in it, 95th percentile", statistics.quantiles(presses, n=20)[-1])


def rows() -> Iterator[Row]:
    corpus = tokenized_reviews()
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder) / "reviews.html"
        seconds, size = timed(
            lambda: spacy_mwe.review(corpus, file, ngrams="2-3", min_count=20, top=CANDIDATES), 1
        )
        assert size == CANDIDATES
        yield Row(
            f"`review`: {CANDIDATES:,} n-grams of 13M tokens, {file.stat().st_size / 1e6:.0f} MB", seconds
        )
        yield from page_rows(file)


if __name__ == "__main__":
    for row in rows():
        print(row)
