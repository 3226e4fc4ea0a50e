import textwrap
from itertools import permutations

import numpy as np
import pytest

import spacy_mwe
from spacy_mwe.tokens.raw.annotator import Annotator
from spacy_mwe.tokens.raw.text import Text


@pytest.fixture
def sentences(tmp_path):
    def split(text):
        (doc,) = spacy_mwe.index([text], tmp_path / "index", model="blank").docs()
        return [" ".join(token.text for token in each if not token.is_space) for each in doc.sents]

    return split


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("See Fig. 3 now. 4 came.", ["See Fig . 3 now .", "4 came ."]),
        ("It is Staph. aureus. It grows.", ["It is Staph . aureus .", "It grows ."]),
        ("no capitals. two sentences.", ["no capitals .", "two sentences ."]),
        ("Take vitamin D. Patients did.", ["Take vitamin D .", "Patients did ."]),
        ("Ask for J. Smith or Ann B. Lee.", ["Ask for J. Smith or Ann B. Lee ."]),
        ("A solar panel.[4] It works.", ["A solar panel . [ 4 ]", "It works ."]),
        ("A cell¹ of 3 m² has Ca²⁺ in it.² So.", ["A cell ¹ of 3 m² has Ca²⁺ in it . ²", "So ."]),
    ],
)
def test_words_and_sentences(sentences, text, expected):
    assert sentences(text) == expected


@pytest.mark.parametrize("width", [40, 100, 140, 250])
def test_wrapped_lines_are_joined_at_any_width(sentences, width):
    text = "The crew came to the site in May, and looked at the largest pump before they went home. " * 20
    assert sentences(textwrap.fill(text, width)) == sentences(text)


def test_an_en_dash_joins_as_a_hyphen_does(nlp):
    texts = ["The dose–response curve rose.", "The dose-response curve fell.", "One dose – response curve."]
    assert {row.key: row.count for row in spacy_mwe.discover(texts)}["dose response curve"] == 2
    nlp.add_pipe("mwe_ruler").add_entries(["dose-response curve"])
    assert [len(nlp(text).spans["mwe"]) for text in texts] == [1, 1, 0]


def test_a_word_that_is_never_a_verb_ends_its_compound(tmp_path, english):
    texts = [
        "Afterwards the technician must replace the pressure relief valve with a new one.",
        "Let the pump run. Pumps are good.",
    ]
    assert english(texts[0])[8].pos_ == "VERB"
    first, second = spacy_mwe.index(texts, tmp_path / "index").docs()
    assert (first[8].pos_, second[3].pos_, second[6].pos_) == ("NOUN", "VERB", "AUX")


def test_a_document_does_not_depend_on_its_neighbours():
    texts = [
        "It runs as root.",
        '"Open it," he said.',
        "(See it.) Go",
        '"? Why',
        "... and Fig",
        ". 3 eye drops",
        "may sting",
    ]

    def annotation(some):
        table = Annotator("en_core_web_sm").tag([Text(text, "") for text in some])
        opens = np.isin(np.arange(len(table)), table.sentence_starts).tolist()
        return list(zip(table.column("orth").tolist(), table.column("tag").tolist(), opens))

    for pair in permutations(texts, 2):
        assert annotation(pair) == annotation(pair[:1]) + annotation(pair[1:])
