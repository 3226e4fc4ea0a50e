"""The tagger that ships in the package."""

import json
import pickle

import pytest
import spacy
from tagger_corpus import particle_verb, write_cupt

import spacy_mwe
from spacy_mwe import MweError
from spacy_mwe.expression import Mark
from spacy_mwe.tagger.headwords import with_headword
from spacy_mwe.tagger.shipped import ENGLISH_FOLDER

TEXT = "She bit the bullet and called the wedding off."
EXPECTED = [("bite the bullet", "IDIOM"), ("call off", "PHRASAL_VERB")]


def found(doc):
    return [(each.lemma, each.label) for each in doc._.mwes]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (TEXT, EXPECTED),
        ("They made a quick decision.", [("make decision", "LIGHT_VERB")]),
        ("They sell credit cards in New York.", [("credit card", "COMPOUND"), ("New York", "NAME")]),
        ("The talks have been on the rocks since May.", [("on the rocks", "IDIOM")]),
        ("The gulls were sitting on the rocks by the sea.", []),
        ("They put up with it.", [("put up with", "PHRASAL_VERB")]),
        ("", []),
    ],
)
def test_it_finds(nlp, text, expected):
    nlp.add_pipe("mwe_english")
    assert found(nlp(text)) == expected


@pytest.mark.parametrize(
    ("text", "tokens", "expected"),
    [
        ("According to Tom, it works.", (0, 1), "according to"),
        ("It is supposed to rain.", (1, 2, 3), "be supposed to"),
        ("I am going to leave.", (2, 3), "going to"),
        ("She is a grown-up.", (3, 4, 5), "grown-up"),
        ("The boards of directors met.", (1, 2, 3), "board of directors"),
        ("Two mistakes were made.", (1, 3), "make mistake"),
        ("They sell Christmas trees.", (2, 3), "Christmas tree"),
        ("He kept his eye on it.", (1, 2, 3, 4), "keep one's eye on"),
        ("She was on tenterhooks.", (2, 3), "on tenterhooks"),
    ],
)
def test_dictionary_forms_by_rule(english, text, tokens, expected):
    assert with_headword(Mark(tokens, "X"), english(text)).entry == expected


def test_a_setting_picks_labels(nlp):
    assert nlp.add_pipe("mwe_english", config={"labels": ["phrasal verb"]}).labels == ("PHRASAL_VERB",)
    assert found(nlp(TEXT)) == EXPECTED[1:]
    with pytest.raises(MweError, match="PHRASAL_VERB"):
        nlp.add_pipe("mwe_english", "other", config={"labels": ["verbs"]})


def test_it_says_what_it_needs():
    with pytest.raises(MweError, match="for English"):
        spacy.blank("de").add_pipe("mwe_english")
    nlp = spacy.blank("en")
    nlp.add_pipe("mwe_english")
    with pytest.raises(MweError, match="en_core_web_sm"):
        nlp(TEXT)


def test_it_is_saved_pickled_and_left_alone_by_initialize(english, tmp_path):
    nlp = spacy.blank("en")
    nlp.add_pipe("mwe_english")
    nlp.initialize()
    nlp.to_disk(tmp_path)
    for copy in (spacy.load(tmp_path), pickle.loads(pickle.dumps(nlp))):
        assert found(copy(spacy.tokens.Doc(copy.vocab).from_bytes(english(TEXT).to_bytes()))) == EXPECTED


def test_annotate(cli, tmp_path):
    (tmp_path / "a.txt").write_text(TEXT)
    assert (
        cli("annotate", tmp_path / "a.txt", "--tagger", "english", "-o", tmp_path / "a.jsonl").returncode == 0
    )
    mwes = json.loads((tmp_path / "a.jsonl").read_text())["mwes"]
    assert [(mwe["lemma"], mwe["label"]) for mwe in mwes] == EXPECTED


@pytest.mark.parametrize("label", ["PHRASAL_VERB", "OURS"])
def test_training_goes_on_from_it(tmp_path, capsys, label):
    rows = [
        particle_verb(who, "zorble", "off", noun, True)
        for who in ("we", "they", "you")
        for noun in ("box", "lamp", "door", "rope")
    ]
    path = write_cupt(tmp_path / "own.cupt", rows)
    path.write_text(path.read_text().replace("VPC", label))
    spacy_mwe.train(path, tmp_path / "model", base="english")
    assert "model-last" not in capsys.readouterr().err
    nlp = spacy.load(tmp_path / "model")
    assert found(nlp("we zorble the wall off")) == [("zorble off", label)]
    assert found(nlp(f"{TEXT} They live in New York.")) == [*EXPECTED, ("New York", "NAME")]


def test_the_weights_are_at_most_10_mb():
    assert sum(file.stat().st_size for file in ENGLISH_FOLDER.iterdir()) < 10_000_000
