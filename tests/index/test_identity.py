"""One identity for discover, exclude, labels, count and kwic."""

import random

import pytest
from tagged_text import tagged

import spacy_mwe
from spacy_mwe import discover

TEXTS = [
    "Gear Boxes\n\nWe oil the gear box. They sell gearboxes. A gear-box is heavy.",
    "We fit a colour filter. They use color filters.",
    "We read the data files. Data files are large. Each data file is small.",
    "We touch the heated pipe. We fit a heating pipe.",
]
COUNTS = {"gear box": 4, "colour filter": 2, "data file": 3, "heated pipe": 1, "heating pipe": 1}


@pytest.fixture(scope="module")
def index(tmp_path_factory):
    return spacy_mwe.index(TEXTS, tmp_path_factory.mktemp("identity") / "index", shard_size=20)


def test_one_row_to_a_term(index):
    assert {row.term: row.count for row in discover(index)} == COUNTS


@pytest.mark.parametrize(
    ("typed", "term"),
    [
        ("gearbox", "gear box"),
        ("Gear-Boxes", "gear box"),
        ("color filters", "colour filter"),
        ("data files", "data file"),
        ("heated pipes", "heated pipe"),
    ],
)
def test_any_spelling_stands_for_all(index, typed, term):
    assert index.count(typed) == len(list(index.kwic(typed))) == COUNTS[term]
    assert {row.term for row in discover(index, exclude=[typed])} == COUNTS.keys() - {term}


def test_a_label_under_the_taggers_key_finds_its_row(index):
    old = [{"term": "data files", "key": "datum file", "label": "no"}]
    assert "data file" not in [row.term for row in discover(index, exclude=old)]


def test_appended_text_is_settled_with_the_rest(tmp_path):
    assert spacy_mwe.index(["They sell gearboxes."], tmp_path / "index").count("gearbox") == 1
    assert spacy_mwe.index(["We oil the gear box."], tmp_path / "index", append=True).count("gearbox") == 2


SPELLINGS = {
    "air": ["air/NOUN", "Air/PROPN"],
    "flow": ["flow/NOUN", "flows/NOUN/flow", "Flows/PROPN/Flows"],
    "air flow": ["airflow/NOUN", "airflows/NOUN/airflow"],
    "vapor": ["vapor/NOUN", "vapour/NOUN"],
    "the": ["the/DET"],
}


@pytest.mark.parametrize("seed", range(4))
def test_counts_equal_brute_force_whatever_the_shards(seed, tmp_path):
    chance = random.Random(seed)
    sentences = [chance.choices(list(SPELLINGS), k=6) for _ in range(60)]
    docs = tagged("en", *(" ".join(chance.choice(SPELLINGS[word]) for word in words) for words in sentences))
    index = spacy_mwe.index(docs, tmp_path / "index", lang="en", shard_size=chance.choice([30, 1000]))
    rows = list(discover(index, max_length=3, fragments=True, min_count=1))
    assert len(rows) > 20
    for row in rows:
        size, places = (
            len(row.key.split()),
            ((words, i, j) for words in sentences for j in range(7) for i in range(j)),
        )
        expected = sum(" ".join(words[i:j]) == row.key.replace("vapour", "vapor") for words, i, j in places)
        assert index.count(row.term) == expected
        assert row.count == expected or size > 3


def test_an_occurrence_counts_once_under_two_readings(tmp_path):
    docs = tagged("de", "der/DET Prozess/NOUN/Prozeß", "des/DET Prozesses/NOUN/Prozess")
    assert spacy_mwe.index(docs, tmp_path / "index", lang="de").count("Prozess") == 2
