"""Tagging once per kind of token gives what the pipeline itself does."""

import pytest
import spacy

from spacy_mwe.tokens.docs import DocEncoder
from spacy_mwe.tokens.raw.annotator import TAGS, _components
from spacy_mwe.tokens.raw.shortcuts import Shortcut

ODD = [
    "I'm gonna say it ain't so, y'all.",
    "",
    "Let's go. He lets 's go on gon",
    "na  \n c'mon on on",
    "gotta gotta",
]


def shortcut_of(nlp):
    return Shortcut.of(nlp, _components(nlp, TAGS))


@pytest.mark.parametrize("model", ["en_core_web_sm", "de_core_news_sm"])
def test_both_ways_are_equal(model, assets):
    pytest.importorskip(model)
    nlp = spacy.load(model, exclude=["parser", "ner"])
    examples = pytest.importorskip(f"spacy.lang.{nlp.lang}.examples").sentences
    shortcut = shortcut_of(nlp)
    for texts in (
        ODD,
        [*examples, *(assets / "sample.txt").read_text("utf-8").splitlines()],
        ODD[::-1],
        [""],
    ):
        found, expected = shortcut.table(texts), DocEncoder().encode(list(nlp.pipe(texts)))
        assert {name: column.tolist() for name, column in found.columns.items()} == {
            name: column.tolist() for name, column in expected.columns.items()
        }
        assert (found.spaces.tolist(), found.doc_starts.tolist()) == (
            expected.spaces.tolist(),
            expected.doc_starts.tolist(),
        )


@pytest.mark.parametrize(
    "pattern", [[{"TAG": "DT"}, {"LOWER": "bar"}], [{"LOWER": "bar", "OP": "+"}], [{"IS_SENT_START": True}]]
)
def test_a_rule_that_may_look_further_rules_it_out(pattern):
    nlp = spacy.load("en_core_web_sm", exclude=["parser", "ner"])
    assert shortcut_of(nlp)
    nlp.get_pipe("attribute_ruler").add([pattern], {"POS": "X"})
    assert shortcut_of(nlp) is None


def test_another_component_rules_it_out():
    nlp = spacy.load("en_core_web_sm", exclude=["parser", "ner"])
    nlp.add_pipe("merge_subtokens")
    assert shortcut_of(nlp) is None
