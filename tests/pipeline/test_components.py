import pickle
import shutil
import subprocess
import sys
from importlib.metadata import distribution

import pytest
import spacy
from spacy.tokens import Doc, DocBin, Span

import spacy_mwe
from spacy_mwe import MweError
from spacy_mwe.expression import Mark, packed_groups, write_marks

TEXTS = ["Look it up on two credit cards.", "", "A credit card fee, a hot-dog and a credit card.", "Nothing."]
CORPUS = ["A credit card is a card. Secret plans use the credit card. Look up a hot dog."]
ENTRIES = [
    "credit card",
    {"term": "hot dog", "upos": "NOUN", "category": "food"},
    {"term": "look up", "flexibility": "gap"},
]


def summary(doc):
    return [t.text for t in doc], [(e.text, e.lemma, e.label, e.count, e.score) for e in doc._.mwes]


@pytest.fixture
def index(tmp_path):
    return spacy_mwe.index(CORPUS, tmp_path / "index", model="blank")


@pytest.fixture
def full(index):
    """All four rule-based components."""
    nlp = spacy.blank("en")
    nlp.add_pipe("mwe_ruler").add_entries(ENTRIES)
    nlp.add_pipe("mwe_matcher", config={"patterns": ["card fee"]}).add_patterns([[{"LOWER": "nothing"}]])
    nlp.add_pipe("mwe_scorer", config={"index": str(index.path)})
    nlp.add_pipe("mwe_merger")
    return nlp


def test_what_the_components_give(full):
    tokens, found = summary(full(TEXTS[2]))
    assert tokens == ["A", "credit card", "fee", ",", "a", "hot-dog", "and", "a", "credit card", "."]
    assert [row[:4] for row in found] == [
        ("credit card", "credit card", "MWE", 2),
        ("hot-dog", "hot dog", "food", 1),
        ("credit card", "credit card", "MWE", 2),
        ("credit card fee", "credit card fee", "MWE", 0),
    ]


def test_pipe_equals_one_call_per_doc(full):
    expected = [summary(full(text)) for text in TEXTS]
    assert list(map(summary, full.pipe(TEXTS))) == expected
    assert list(map(summary, full.pipe(TEXTS, n_process=2, batch_size=1))) == expected
    for _ in range(2):
        with full.memory_zone():
            assert list(map(summary, full.pipe(TEXTS))) == expected


def test_saved_pipelines_work_without_the_index(full, index, tmp_path):
    full.to_disk(tmp_path / "model")
    data, pickled = full.to_bytes(), pickle.dumps(full)
    expected = list(map(summary, full.pipe(TEXTS)))
    shutil.rmtree(index.path)
    from_bytes = spacy.util.load_model_from_config(full.config).from_bytes(data)
    for nlp in (spacy.load(tmp_path / "model"), from_bytes, pickle.loads(pickled)):
        assert list(map(summary, nlp.pipe(TEXTS))) == expected
    assert not any(
        b"secret" in path.read_bytes().lower() for path in (tmp_path / "model").rglob("*") if path.is_file()
    )
    strict = spacy.load(tmp_path / "model", config={"components": {"mwe_scorer": {"min_count": 2}}})
    assert [e.text for e in strict(TEXTS[2])._.mwes] == ["credit card"] * 2


def test_spacy_package(full, tmp_path):
    full.to_disk(tmp_path / "model")
    spacy.cli.package(tmp_path / "model", tmp_path, create_sdist=False, silent=True)
    packaged = spacy.load(next(tmp_path.glob("en_*/en_*/en_*")))
    assert summary(packaged(TEXTS[0])) == summary(full(TEXTS[0]))


def test_running_twice_changes_nothing(full):
    with full.select_pipes(disable="mwe_matcher"):
        for text in TEXTS:
            assert summary(full(full(text))) == summary(full(text))


def test_overwrite_and_spans_key():
    nlp = spacy.blank("en")
    nlp.add_pipe("mwe_ruler", "first").add_entries(["a b"])
    nlp.add_pipe("mwe_ruler", "second", config={"overwrite": True}).add_entries(["b c"])
    nlp.add_pipe("mwe_ruler", "third", config={"spans_key": "other"}).add_entries(["a b"])
    doc = nlp("a b c")
    assert [[e.text for e in spacy_mwe.expressions(doc, key)] for key in ("mwe", "other")] == [
        ["b c"],
        ["a b"],
    ]


def test_expressions_survive_storage_and_foreign_retokenizing(full):
    with full.select_pipes(disable=["mwe_merger", "mwe_scorer"]):
        doc = full("In New York City, look it up.")
    (stored,) = DocBin().from_bytes(DocBin(docs=[doc]).to_bytes()).get_docs(spacy.blank("en").vocab)
    joined = Doc.from_docs([doc, doc])
    with doc.retokenize() as retokenizer:
        retokenizer.merge(doc[0:5])
    assert [e.text for each in (stored, joined, doc) for e in each._.mwes] == ["look up"] * 4


def test_the_matcher_needs_no_config(nlp):
    nlp.add_pipe("mwe_matcher")
    assert [e.text for e in nlp("Offshore wind turbines make noise.")._.mwes] == ["Offshore wind turbines"]
    blank = spacy.blank("en")
    blank.add_pipe("mwe_matcher")
    with pytest.raises(MweError, match="need universal part-of-speech tags"):
        blank("Wind turbines.")


def test_a_pattern_file_is_saved_with_the_pipeline(tmp_path):
    (tmp_path / "patterns.txt").write_text("hot dog\n")
    nlp = spacy.blank("en")
    nlp.add_pipe("mwe_matcher", config={"patterns": str(tmp_path / "patterns.txt")})
    nlp.to_disk(tmp_path / "model")
    (tmp_path / "patterns.txt").unlink()
    assert len(spacy.load(tmp_path / "model")("A hot dog.").spans["mwe"]) == 1


def test_a_lexicon_from_the_initialize_block(assets):
    nlp = spacy.blank("en")
    nlp.add_pipe("mwe_ruler")
    nlp.config["initialize"]["components"]["mwe_ruler"] = {"lexicon": str(assets / "lexicon.tsv")}
    nlp.initialize()
    assert [e.label for e in nlp("It is a priori true.")._.mwes] == ["loan"]


@pytest.mark.parametrize("measure", ["pmi", "log_likelihood", "log_dice"])
def test_the_scorer_agrees_with_discover(index, measure):
    nlp = spacy.blank("en")
    nlp.add_pipe("mwe_scorer", config={"index": str(index.path), "measure": measure})
    for row in discover_rows(index):
        doc = nlp.make_doc(row.term)
        doc.spans["mwe"] = [doc[:]]
        (expression,) = nlp(doc)._.mwes
        assert (expression.count, expression.score) == (row.count, pytest.approx(getattr(row, measure)))


def discover_rows(index):
    return spacy_mwe.discover(index, ngrams="2-3", min_count=1)


def test_the_scorer_drops_spans_under_its_threshold(index):
    nlp = spacy.blank("en")
    nlp.add_pipe("mwe_ruler").add_entries(["credit card", "hot dog", "cold cat"])
    nlp.add_pipe("mwe_scorer", config={"measure": "count", "threshold": 2}).initialize(index=index)
    assert [e.text for e in nlp("A cold cat, a hot dog and credit cards.")._.mwes] == ["credit cards"]


def test_the_merger_keeps_spans_entities_and_the_parse_valid(nlp, assets):
    nlp.add_pipe("mwe_ruler", config={"overlap": "all"}).add_entries(assets / "lexicon.tsv")
    nlp.get_pipe("mwe_ruler").add_entries(["dog debt"])
    nlp.add_pipe("mwe_merger")
    doc = nlp.make_doc("It is a priori true. She paid the hot dog debt off in Paris.")
    doc.spans["other"] = [Span(doc, 11, 15, "TAIL")]
    doc = nlp(doc)
    assert [(t.text, t.lemma_, t.pos_) for t in doc if " " in t.text] == [
        ("a priori", "a priori", "ADV"),
        ("hot dog", "hot dog", "NOUN"),
    ]
    assert [e.text for e in doc._.mwes if e.is_gappy] == ["paid off"]
    assert [span.text for span in (*doc.spans["other"], *doc.ents)] == ["debt off in Paris", "Paris"]
    assert [sum(t.head == t for t in sentence) for sentence in doc.sents] == [1, 1]


def test_the_merger_can_correct_tags_instead(nlp, assets):
    nlp.add_pipe("mwe_ruler").add_entries(assets / "lexicon.tsv")
    nlp.add_pipe("mwe_merger", config={"merge": False})
    assert [(t.lemma_, t.pos_) for t in nlp("It is a priori true.")[2:4]] == [("a", "ADV"), ("priori", "ADV")]


def test_render_shows_gaps_and_escapes_text(full):
    markup = spacy_mwe.render(full(Doc(full.vocab, ["look", "<b>", "up"])))._repr_html_()
    assert '<span class="mwe-gap">&lt;b&gt;</span>' in markup
    assert markup.count("<mark") == 2


def test_every_entry_point_loads_and_none_is_heavy():
    assert all(point.load() for point in distribution("spacy-mwe").entry_points)
    code = "import spacy, sys; spacy.blank('en').add_pipe('mwe_matcher'); print(*sys.modules)"
    loaded = subprocess.run(
        [sys.executable, "-c", code], capture_output=True, text=True, check=True
    ).stdout.split()
    assert {"polars", "sklearn", "scipy", "wordfreq", "joblib"}.isdisjoint(loaded)


def test_span_groups_are_packed_as_spacy_packs_them():
    docs = [spacy.blank("en")("Look the wind turbine up.") for _ in range(2)]
    write_marks(docs[0], "mwe", [Mark((0, 4), "VPC", "look up", 0.5), Mark((2, 3), fields={"id": 7})])
    docs[0].spans["other"] = [docs[0][1:2]]
    assert [content for _, content in packed_groups(docs)] == [doc.spans.to_bytes() for doc in docs]
