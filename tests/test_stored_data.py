"""Data that each release has saved. The files are never made again: every later release must open them."""

import json
import shutil
from pathlib import Path

import pytest
import spacy

import spacy_mwe

STORED = Path(__file__).parent / "stored"
TEXT = "She looked it up on two credit cards near the train station."


@pytest.fixture
def stored(tmp_path):
    """A copy, since using an index can add to it."""
    return shutil.copytree(STORED / "v1", tmp_path / "stored")


def test_the_index(stored):
    index = spacy_mwe.Index(stored / "index")
    assert (index.lang, index.count("credit cards"), index.count("credit cards", "lower")) == ("en", 3, 1)
    assert next(index.kwic("hot dogs")).source == "sample.txt"
    (doc,) = index.docs()
    assert (doc.text[:14], len(spacy_mwe.expressions(doc))) == ("Paying by card", 14)
    assert spacy_mwe.annotate(index, stored / "out.cupt", lexicon=stored / "lexicon.tsv") == 5


def test_an_index_of_version_1_grows_and_keeps_its_marks(stored, assets):
    assert spacy_mwe.evaluate(stored / "index", assets / "sample.cupt")["mwe"]["f"] == 1
    index = spacy_mwe.index(["Two more credit cards."], stored / "index", append=True)
    assert index.count("credit cards") == 4
    assert spacy_mwe.annotate(index, stored / "out.jsonl", lexicon=stored / "lexicon.tsv") == 6


def test_an_index_of_version_2(tmp_path, assets):
    index = spacy_mwe.Index(shutil.copytree(STORED / "v2" / "index", tmp_path / "index"))
    assert index.count("credit cards") == 4
    spacy_mwe.convert(index, tmp_path / "out.cupt")
    assert (tmp_path / "out.cupt").read_text().startswith((assets / "sample.cupt").read_text())
    spacy_mwe.annotate(index, tmp_path / "out.jsonl", lexicon=["look up"])
    record = json.loads((tmp_path / "out.jsonl").read_text().splitlines()[-1])
    assert (record["year"], [mwe["text"] for mwe in record["mwes"]]) == (2020, ["looked up"])


def test_the_ranker(stored):
    best = spacy_mwe.discover(stored / "index", rank=stored / "ranker", min_count=1, top=2)
    assert {row.key: round(row.score, 4) for row in best} == {"credit card": 0.8409, "interest rate": 0.8379}


def test_the_lexicon(stored):
    entries = spacy_mwe.read_lexicon(stored / "lexicon.tsv")
    assert [(entry.citation, entry.category) for entry in entries] == [
        ("credit card", "PRODUCT"),
        ("hot dog", ""),
    ]


@pytest.mark.parametrize("version", ["v1", "v2"])
def test_the_pipeline(version):
    nlp = spacy.load(STORED / version / "pipeline")
    assert sum(name.startswith("mwe_") for name in nlp.pipe_names) == 5
    with nlp.select_pipes(enable=["sentencizer", "mwe_tagger"]):
        assert {e.text: round(e.score, 3) for e in nlp(TEXT)._.mwes} == {
            "looked up": 1.0,
            "credit cards": 1.0,
        }
    doc = nlp(TEXT)
    assert {(e.text, e.count) for e in doc._.mwes} >= {("credit cards", 3), ("train station", 2)}
    assert "credit cards" in [token.text for token in doc]
