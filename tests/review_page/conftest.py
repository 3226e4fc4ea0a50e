import random
import shutil
from itertools import product

import pytest
from playwright.sync_api import sync_playwright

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
        path = self._folder / download.value.suggested_filename
        download.value.save_as(path)
        return path

    def import_(self, path):
        """Returns what the page says about it."""
        self.page.evaluate("document.getElementById('message').replaceChildren()")
        self.page.set_input_files("#import-file", path)
        return self.text("#message:not(:empty)")


@pytest.fixture
def open_page(browser, tmp_path):
    """Opens pages in one browser profile, and fails the test on a script error or a network request."""
    context = browser.new_context(viewport={"width": 1300, "height": 1400}, offline=True)
    context.set_default_timeout(15_000)
    problems = []
    context.on("weberror", lambda error: problems.append(error.error))
    context.on("request", lambda request: request.url.startswith("file:") or problems.append(request.url))

    def open_(path, before=""):
        page = context.new_page()
        page.add_init_script(before)
        page.goto(path.as_uri())
        return Tab(page, tmp_path)

    yield open_
    context.close()
    assert not problems
