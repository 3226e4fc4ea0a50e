import csv
import random
import shutil
from itertools import product

import pytest
from playwright.sync_api import sync_playwright

import spacy_mwe

OFFLINE = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--no-first-run",
]

TERMS = [
    " ".join(pair)
    for pair in product(["wind", "rotor", "gear", "yaw"], ["shaft", "brake", "sensor", "motor"])
]
OTHERS = [
    " ".join(pair) for pair in product(["new", "large", "good", "old"], ["thing", "part", "way", "idea"])
]


def conllu(words):
    """`words` are "form/TAG" or "form/TAG/lemma"."""
    lines = []
    for number, word in enumerate(words, 1):
        form, tag, *lemma = word.split("/")
        lines.append("\t".join([str(number), form, *(lemma or [form.lower()]), tag, *"______"]))
    return "\n".join(lines) + "\n\n"


@pytest.fixture(scope="session")
def terms():
    return TERMS


@pytest.fixture(scope="session")
def corpus(tmp_path_factory):
    """Each of TERMS and OTHERS 2 to 6 times, and "wind shaft" also 20 times in "wind shaft seal" and 3 as a plural."""
    chance = random.Random(0)
    phrases = ["wind/NOUN shaft/NOUN seal/NOUN"] * 20 + ["wind/NOUN shafts/NOUN/shaft"] * 3
    for pairs, tag in ((TERMS, "NOUN"), (OTHERS, "ADJ")):
        for number, (first, second) in enumerate(map(str.split, pairs)):
            phrases += [f"{first}/{tag} {second}/NOUN"] * (2 + number % 5)
    chance.shuffle(phrases)
    sentences = (
        conllu(f"We/PRON checked/VERB the/DET {phrase} at/ADP {number}/NUM ./PUNCT".split())
        for number, phrase in enumerate(phrases)
    )
    path = tmp_path_factory.mktemp("corpus") / "turbines.conllu"
    path.write_text("".join(sentences))
    return path


@pytest.fixture(scope="module")
def browser():
    chromium = shutil.which("chromium")
    if not chromium:
        pytest.skip("needs chromium on PATH")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=OFFLINE)


class Tab:
    """A review page, as a person sees and uses it."""

    def __init__(self, page, folder):
        self.page, self._folder = page, folder

    def press(self, keys):
        for key in keys.split():
            self.page.keyboard.press(key)

    def type(self, text):
        self.page.keyboard.insert_text(text)

    def text(self, selector):
        return self.page.text_content(selector)

    def texts(self, selector):
        return self.page.locator(selector).all_text_contents()

    @property
    def selected(self):
        return self.page.input_value("#spelling")

    @property
    def listed(self):
        return self.texts("#rows bdi")

    @property
    def labels(self):
        rows = self.page.eval_on_selector_all("#rows .row", "rows => rows.map(row => row.dataset.label)")
        return {term: label for term, label in zip(self.listed, rows) if label}

    def export(self):
        with self.page.expect_download() as download:
            self.press("Control+s")
        path = self._folder / f"{len(list(self._folder.iterdir()))}-{download.value.suggested_filename}"
        download.value.save_as(path)
        return path

    def exported(self, *columns):
        """The export's rows by term."""
        with self.export().open(encoding="utf-8-sig", newline="") as stream:
            return {
                row["term"]: tuple(row.get(name, "") for name in columns)
                for row in csv.DictReader(stream, delimiter="\t")
            }

    def offer(self, path):
        """Imports a file, and returns the conflicts that the page then shows."""
        self.page.evaluate("document.getElementById('message').replaceChildren()")
        self.page.set_input_files("#import-file", path)
        self.page.wait_for_selector("#message:not(:empty), #conflicts[open]")
        return self.conflicts

    @property
    def conflicts(self):
        cells = "rows => rows.map(row => [...row.cells].map(cell => cell.textContent))"
        return [tuple(row) for row in self.page.eval_on_selector_all("#conflicts[open] tbody tr", cells)]

    def answer(self, button):
        self.page.click(f"#conflicts button[value={button}]")
        self.settle()

    def settle(self):
        """A dialog's answer is acted on in a later task."""
        self.page.evaluate("new Promise(done => requestAnimationFrame(() => setTimeout(done)))")

    def import_(self, path, answer="all"):
        """Returns what the page says about it."""
        if self.offer(path):
            self.answer(answer)
        return self.text("#message:not(:empty)")

    def write(self, key, text):
        self.press(f"{key} Control+a")
        self.type(text)
        self.press("Enter")
        self.settle()


@pytest.fixture
def new_profile(browser, tmp_path):
    """Gives functions that each open pages in one browser profile. A script error or a request fails the test."""
    contexts, problems = [], []

    def new(width=1300, height=1400, **options):
        context = browser.new_context(viewport={"width": width, "height": height}, offline=True, **options)
        contexts.append(context)
        context.set_default_timeout(15_000)
        context.on("weberror", lambda error: problems.append(error.error))
        context.on("request", lambda request: request.url.startswith("file:") or problems.append(request.url))

        def open_(path, before=""):
            page = context.new_page()
            page.add_init_script(before)
            page.goto(path.as_uri())
            return Tab(page, tmp_path)

        return open_

    yield new
    for context in contexts:
        context.close()
    assert not problems


@pytest.fixture
def open_page(new_profile):
    return new_profile()


@pytest.fixture(scope="module")
def found(corpus):
    return spacy_mwe.discover(corpus, rank="count", lang="en", jobs=1)


@pytest.fixture(scope="module")
def ranked(found):
    return [row.term for row in found]


@pytest.fixture(scope="module")
def page_file(found, tmp_path_factory):
    path = tmp_path_factory.mktemp("page") / "turbines.html"
    spacy_mwe.review(found, path)
    return path


@pytest.fixture
def tab(open_page, page_file):
    return open_page(page_file)


@pytest.fixture
def open_list(open_page, tmp_path):
    """Opens a page made from the text of a CSV file."""

    def open_(rows, name="list", **options):
        with (tmp_path / f"{name}.csv").open("w", encoding="utf-8", newline="") as stream:
            csv.writer(stream).writerows(rows)
        spacy_mwe.review(None, tmp_path / f"{name}.html", candidates=tmp_path / f"{name}.csv", **options)
        return open_page(tmp_path / f"{name}.html")

    return open_
