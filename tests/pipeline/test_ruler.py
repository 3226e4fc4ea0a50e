"""What applications ask of the ruler."""

import json
import pickle
import subprocess
import sys
from pathlib import Path

import pytest
import spacy
from spacy.tokens import DocBin, Span

import spacy_mwe
from spacy_mwe import MweError

ENTRIES = [
    {"term": "public holiday", "id": "uk-1", "regions": ["England", "Wales"]},
    {"term": "public holiday", "id": 2, "category": "FINANCE"},
    {"term": "look up", "id": "verb"},
]
TEXT = "She looked the public holidays up."


@pytest.fixture
def ruler(nlp):
    ruler = nlp.add_pipe("mwe_ruler")
    ruler.add_entries(ENTRIES)
    return ruler


def test_ids_and_fields_come_back_for_each_entry_of_a_term(nlp, ruler):
    doc = next(DocBin().from_bytes(DocBin(docs=[nlp(TEXT)]).to_bytes()).get_docs(nlp.vocab))
    assert [(e.id, e.label) for e in doc._.mwes] == [("verb", "MWE"), ("uk-1", "MWE"), (2, "FINANCE")]
    assert list(doc._.mwes[1].fields["regions"]) == ["England", "Wales"]


def test_changing_fields_changes_no_entry(nlp, ruler):
    nlp(TEXT)._.mwes[1].fields["regions"].clear()
    assert nlp(TEXT)._.mwes[1].fields["regions"] == ["England", "Wales"]


def test_a_repeated_entry_is_found_once():
    nlp = spacy.blank("en")
    nlp.add_pipe("mwe_ruler").add_entries([ENTRIES[0], ENTRIES[0], ENTRIES[1], ENTRIES[1]])
    assert [e.id for e in nlp("a public holiday")._.mwes] == ["uk-1", 2]


def test_fields_are_saved(nlp, ruler):
    assert pickle.loads(pickle.dumps(ruler)).entries == ruler.entries
    assert len(set(ruler.entries)) == 3


def test_fields_reach_jsonl_and_come_back(tmp_path):
    spacy_mwe.annotate([TEXT], tmp_path / "a.jsonl", lexicon=ENTRIES[:1])
    spacy_mwe.convert(tmp_path / "a.jsonl", tmp_path / "b.jsonl")
    (mwe,) = json.loads((tmp_path / "b.jsonl").read_text())["mwes"]
    assert (mwe["id"], mwe["fields"]["regions"]) == ("uk-1", ["England", "Wales"])


@pytest.mark.parametrize(
    ("arguments", "left"),
    [
        ({"entry": "Public-Holiday"}, ["verb"]),
        ({"id": 2}, ["verb", "uk-1"]),
        ({"entry": "verb"}, ["uk-1", 2]),
    ],
)
def test_remove(nlp, ruler, arguments, left):
    nlp(TEXT)
    ruler.remove(**arguments)
    assert [e.id for e in nlp(TEXT)._.mwes] == left
    with pytest.raises(MweError, match="has no entry"):
        ruler.remove(**arguments)


def test_to_dict(nlp, ruler):
    found = json.loads(json.dumps(nlp(TEXT)._.mwes[0].to_dict()))
    assert [TEXT[start:end] for start, end in found["tokens"] + found["gaps"]] == [
        "looked",
        "up",
        "the public holidays",
    ]
    assert (found["start"], found["end"], found["lemma"], found["id"]) == (4, 33, "look up", "verb")


def test_a_tokens_expressions_follow_the_doc(nlp, ruler):
    doc = nlp(TEXT)
    assert [[e.id for e in token._.mwes] for token in doc[:4]] == [[], ["verb"], [], ["uk-1", 2]]
    assert doc[5]._.mwes == doc._.mwes[:1]
    with doc.retokenize() as retokenizer:
        retokenizer.merge(doc[3:5])
    assert [e.text for e in doc[4]._.mwes] == ["looked up"]
    doc.spans["mwe"] = []
    assert doc[4]._.mwes == []


@pytest.mark.parametrize(
    ("entry", "text", "expected"),
    [
        ("look up", "She looked it up.", ["the verb 'look', the particle 'up'", "It matches 'looked … up'"]),
        ("take sb for granted", "He took it.", ["an open slot", "no form of 'for' or 'granted'"]),
        ("take place", "She took first place.", ["'place' is a noun of its own after 'first'"]),
        ("IT support", "Does it support it?", ["Letter case matters in: IT", "'it' is in another case"]),
        ("credit card", "Please credit my card.", ["its words are not side by side"]),
        ("credit card", "", ["the text is empty"]),
        ("public holiday", "A public holiday.", ["It matches 'public holiday' (token 1)."]),
        ("holiday pay", "His public holiday pay.", ["the entry 'public holiday' takes those words"]),
    ],
)
def test_explain(nlp, ruler, entry, text, expected):
    ruler.add_entries(["holiday pay"])
    explanation = ruler.explain(entry, nlp(text))
    assert [each for each in expected if each not in explanation] == []


def test_entity_patterns_become_entities(nlp, tmp_path):
    source = spacy.blank("en").add_pipe("entity_ruler")
    source.add_patterns([{"label": "CARD", "pattern": "Acme credit card", "id": "acme"}])
    source.to_disk(tmp_path / "patterns.jsonl")
    nlp.add_pipe("mwe_ruler", config={"annotate_ents": True}).add_entries(
        [tmp_path / "patterns.jsonl", ENTRIES[2]]
    )
    doc = nlp("In Paris she looked two Acme credit cards up.")
    entities = {ent.text: (ent.label_, ent.id_) for ent in doc.ents}
    assert entities["Acme credit cards"] == ("CARD", "acme") and "Paris" in entities
    assert not any("looked" in text for text in entities)


def test_a_token_pattern_is_refused_with_its_place(ruler, tmp_path):
    (tmp_path / "patterns.jsonl").write_text('{"label": "A", "pattern": [{"LOWER": "a"}]}')
    with pytest.raises(MweError, match="line 1: a token pattern"):
        ruler.add_entries(tmp_path / "patterns.jsonl")


def test_realign_after_spacys_own_merger(nlp, ruler):
    nlp.add_pipe("merge_noun_chunks")
    nlp.add_pipe("mwe_realign")
    doc = nlp(TEXT)
    assert [span.text for span in doc.spans["mwe"]][:2] == [
        "looked the public holidays up",
        "the public holidays",
    ]


def test_spacy_evaluate_scores_it(tmp_path):
    nlp = spacy.blank("en")
    nlp.add_pipe("mwe_ruler").add_entries(["credit card", "hot dog"])
    nlp.to_disk(tmp_path / "model")
    gold = nlp.make_doc("A credit card for a hot dog.")
    gold.spans["mwe"] = [Span(gold, 1, 3, "MWE")]
    DocBin(docs=[gold]).to_disk(tmp_path / "gold.spacy")
    scores = spacy.cli.evaluate(str(tmp_path / "model"), tmp_path / "gold.spacy", spans_key="mwe")
    assert (scores["spans_mwe_p"], scores["spans_mwe_r"]) == (0.5, 1)


@pytest.mark.parametrize("name", ["tagger.cfg", "tagger_en_core_web_sm.cfg"])
def test_spacy_debug_config_accepts(name):
    config = Path(__file__).parents[2] / "configs" / name
    assert subprocess.run([sys.executable, "-m", "spacy", "debug", "config", config]).returncode == 0


def test_annotate_says_when_no_pipeline_is_installed(cli, tmp_path):
    (tmp_path / "a.txt").write_text("Vi holdt et møde om varmepumper.")
    (tmp_path / "terms.txt").write_text("holde møde\n")
    arguments = [
        "annotate",
        tmp_path / "a.txt",
        "--lexicon",
        tmp_path / "terms.txt",
        "--lang",
        "da",
        "-o",
        tmp_path / "a.jsonl",
    ]
    assert "inflected and split uses will be missed" in cli(*arguments).stderr
    assert "will be missed" not in cli(*arguments, "--model", "blank").stderr
