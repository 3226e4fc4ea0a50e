"""Presets in languages other than English."""

import pytest
import spacy
from spacy.tokens import Doc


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
