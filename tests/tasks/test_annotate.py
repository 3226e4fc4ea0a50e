import json

import pytest
import spacy

from spacy_mwe import MweError, annotate

TEXT = "A credit card number is on the credit card of the bank."
LEXICON = ["credit card", "credit card number", "of the bank"]


@pytest.mark.parametrize(
    ("options", "expected"),
    [
        ({}, ["credit card number", "credit card", "of the bank"]),
        ({"min_length": 3}, ["credit card number", "of the bank"]),
        ({"max_length": 2}, ["credit card"] * 2),
        ({"without_word": ["Number", "bank"]}, ["credit card"] * 2),
        ({"without_tag": ["ADP"]}, ["credit card number", "credit card"]),
        ({"edge_stop_words": False}, ["credit card number", "credit card"]),
    ],
)
def test_filters_apply_to_a_lexicon_before_the_longest_is_chosen(tmp_path, options, expected):
    annotate([TEXT], tmp_path / "a.jsonl", lexicon=LEXICON, **options)
    assert [mwe["lemma"] for mwe in json.loads((tmp_path / "a.jsonl").read_text())["mwes"]] == expected


@pytest.fixture
def pipeline():
    nlp = spacy.blank("en")
    nlp.add_pipe("mwe_ruler", config={"spans_key": "mine"}).add_entries(LEXICON)
    nlp.add_pipe("mwe_merger", config={"spans_key": "other"})
    return nlp


def test_the_marks_are_those_of_the_finders_whatever_comes_last(tmp_path, pipeline):
    assert annotate([TEXT], tmp_path / "a.jsonl", tagger=pipeline) == 3


def test_an_option_without_effect_is_refused(tmp_path, pipeline):
    for options in ({"lexicon": LEXICON, "match": "all"}, {"tagger": pipeline, "min_length": 3}):
        with pytest.raises(MweError, match="has no effect"):
            annotate([TEXT], tmp_path / "a.jsonl", **options)
    with pytest.raises(MweError, match="needs a dependency parse"):
        annotate([TEXT], tmp_path / "a.jsonl", lexicon=LEXICON, model="blank", parse=True)
