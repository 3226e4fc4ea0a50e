"""Presets in languages other than English."""

import pytest
import spacy
from spacy.tokens import Doc

import spacy_mwe


@pytest.mark.parametrize(
    ("lang", "words", "tags", "features", "is_term"),
    [
        ("de", "Stand der Technik", "NOUN DET NOUN", ["", "Case=Gen", ""], True),
        ("de", "Kind den Ball", "NOUN DET NOUN", ["", "Case=Acc", ""], False),
        ("fr", "machine à laver", "NOUN ADP VERB", ["", "", "VerbForm=Inf"], True),
        ("fr", "machine pour laver", "NOUN ADP VERB", ["", "", "VerbForm=Inf"], False),
    ],
)
def test_shapes_of_terms_that_english_lacks(lang, words, tags, features, is_term):
    nlp = spacy.blank(lang)
    matcher = nlp.add_pipe("mwe_matcher", config={"patterns": "terms", "spans_key": "terms"})
    doc = Doc(nlp.vocab, words.split(), lemmas=words.split(), pos=tags.split(), morphs=features)
    assert [span.text for span in matcher(doc).spans["terms"]] == [words] * is_term


@pytest.mark.parametrize(
    ("text", "whole", "part"),
    [
        ("We tuned the UDP/IP driver.", "UDP/IP driver", "IP driver"),
        ("We hired an F# programmer.", "F# programmer", "# programmer"),
        ("She takes vitamin K.", "vitamin K", "takes vitamin"),
        ("They have type I diabetes.", "type I diabetes", "I diabetes"),
        ("We use a client/server model.", "client/server model", "client/server"),
        ("We fit a ground source heat pump.", "heat pump", "source heat"),
        ("We clean the fuel pump today.", "fuel pump", "fuel pump today"),
        ("Stop if the safety switch trips.", "safety switch", "safety switch trip"),
        ("We fit a pressure relief valve.", "pressure relief valve", "pressure relief"),
    ],
)
def test_terms_are_whole(text, whole, part):
    found = [row.term for row in spacy_mwe.discover([text], jobs=1)]
    assert whole in found and part not in found


def test_the_pronoun_is_no_numeral():
    assert not len(spacy_mwe.discover(["It is the film I like."], jobs=1))
