"""spaCy's token patterns match as its `Matcher` does, or are refused."""

import random

import pytest
import spacy
from random_docs import random_docs
from spacy.matcher import Matcher

from spacy_mwe import MweError, discover

TOKENS = [
    {},
    {"IS_PUNCT": True},
    {"IS_SPACE": True},
    {"ORTH": "-"},
    {"LOWER": "cat"},
    {"LOWER": "Cat"},
    {"LEMMA": {"IN": ["cat", "big"]}},
    {"POS": {"NOT_IN": ["NOUN"]}},
    {"LENGTH": {">": 3}},
    {"IS_TITLE": False},
    {"TEXT": {"REGEX": "s$"}},
]


@pytest.mark.parametrize("seed", range(60))
def test_spans_are_the_matchers(seed):
    rng, nlp = random.Random(seed), spacy.blank("en")
    operators = [{}, {}, {"OP": "?"}, {"OP": "+"}, {"OP": "!"}, {"OP": "{1,2}"}]
    pattern = [rng.choice(TOKENS) | rng.choice(operators) for _ in range(rng.randint(1, 3))]
    ours = nlp.add_pipe("mwe_matcher", config={"patterns": [pattern], "match": "all", "overlap": True})
    theirs = Matcher(nlp.vocab)
    theirs.add("pattern", [pattern])
    for doc in filter(len, random_docs(seed)):
        doc = spacy.tokens.Doc(nlp.vocab).from_bytes(doc.to_bytes())
        expected = {(span.start, span.end) for sent in doc.sents for span in theirs(sent, as_spans=True)}
        assert {(span.start, span.end) for span in ours(doc).spans["mwe"]} == expected


def test_discovery_sees_the_hyphen_as_a_token():
    patterns = [[{"LOWER": "hello"}, {"IS_PUNCT": True}, {"LOWER": "world"}], "good bye"]
    found = discover(["hello-world and hello world, good-bye"], patterns=patterns, min_count=1, model="blank")
    assert {(row.term, row.count) for row in found} == {("hello-world", 1), ("good-bye", 1)}


@pytest.mark.parametrize(
    "token", [{"NORM": "not"}, {"ENT_TYPE": "ORG"}, {"SPACY": True}, {"IS_SENT_START": False}]
)
def test_what_cannot_be_tested_is_refused(token):
    with pytest.raises(MweError, match="cannot be tested here|can only be true"):
        discover(["It isn't."], patterns=[[token]], model="blank")
