import random
import zipfile

import numpy as np
import pytest
import spacy
from sklearn.ensemble import HistGradientBoostingClassifier
from spacy.tokens import Doc
from spacy.vocab import Vocab

import spacy_mwe
from spacy_mwe import MweError, Ranker, discover, learn
from spacy_mwe.ranking.learning.fitting import Examples, fit_trees
from spacy_mwe.ranking.models import Trees
from spacy_mwe.ranking.ranker import FORMAT_VERSION, RANKER_FILE
from spacy_mwe.support.stored import pack_data

VAGUE = ["nice", "new", "big", "old", "good", "recent"]


def corpus(seed, sentences):
    """Made-up compounds are terms. With an adjective before them, or cut short, they are not."""
    rng, vocab = random.Random(seed), Vocab()
    nouns = [
        "".join(rng.choices("bdgklmnprst", k=2)) + rng.choice(["ox", "ium", "ase"])
        for _ in range(sentences // 3)
    ]
    terms = [rng.sample(nouns, rng.choice([2, 2, 3])) for _ in range(sentences // 4)]
    docs = []
    for term in terms + rng.choices(terms, k=sentences - len(terms)):
        adjective = [rng.choice(VAGUE)] * (rng.random() < 0.3)
        tags = ["PRON", "VERB", "DET", *["ADJ"] * len(adjective), *["NOUN"] * len(term), "PUNCT"]
        docs.append(Doc(vocab, ["We", "saw", "the", *adjective, *term, "."], pos=tags))
    return docs, sorted({" ".join(term) for term in terms})


@pytest.fixture(scope="module")
def learnt(tmp_path_factory):
    folder = tmp_path_factory.mktemp("ranker")
    return folder, learn(*corpus(0, 400), folder)


@pytest.mark.parametrize("sentences", [40, 4000])
def test_a_ranker_works_on_smaller_and_larger_corpora(learnt, sentences):
    docs, terms = corpus(sentences, sentences)
    kept = discover(docs, rank=learnt[0], min_count=1, min_score=0.5)
    assert spacy_mwe.evaluate(kept, terms)["f"] > 0.9
    assert max(row.score for row in kept) <= 1


def test_the_report(learnt):
    report = learnt[1].report
    assert report["accepted"] > 95 and report["accepted"] + report["rejected"] == report["candidates"]
    assert min(report[name] for name in ("accuracy", "precision", "recall", "f")) > 0.9
    assert sum(report["features"].values()) == pytest.approx(1)


def test_cross_validation_does_not_leak():
    docs, _ = corpus(1, 800)
    rng = random.Random(0)
    labels = [
        {"term": row.term, "label": rng.choice(["yes", "no"])}
        for row in discover(docs, min_count=1, rank="count")
    ]
    assert 0.4 < learn(docs, labels).report["accuracy"] < 0.6


@pytest.mark.parametrize("classifier", ["default", "svm", "logistic"])
def test_100_labels_are_enough_and_unlabelled_rows_are_left_out(tmp_path, classifier):
    docs, terms = corpus(2, 600)
    rows = list(discover(docs, min_count=1, rank="count"))
    decided = set(random.Random(0).sample([row.term for row in rows], 100))
    labels = [{"term": row.term, "label": row.term in terms if row.term in decided else None} for row in rows]
    ranker, report = vars(learn(docs, labels, tmp_path, classifier=classifier)).values()
    assert report["accepted"] + report["rejected"] == 100
    saved = discover(docs, rank=tmp_path, min_count=1)
    assert saved.to_polars().equals(discover(docs, rank=ranker, min_count=1).to_polars())
    assert spacy_mwe.evaluate(saved, terms)["average_precision"] > 1.5 * len(terms) / len(rows)


def test_several_label_files_on_the_command_line(cli, tmp_path):
    docs, terms = corpus(3, 100)
    index = spacy_mwe.index(docs, tmp_path / "index")
    (tmp_path / "a.tsv").write_text("term\tlabel\n" + "".join(f"{term}\tyes\n" for term in terms))
    (tmp_path / "b.csv").write_text("term,label\n" + "".join(f"the {word},no\n" for word in VAGUE))
    result = cli(
        "learn", index.path, "--labels", tmp_path / "a.tsv", tmp_path / "b.csv", "-o", tmp_path / "ranker"
    )
    assert "25 accepted and 6 rejected" in result.stdout


def test_the_scorer_uses_a_ranker(learnt, tmp_path):
    docs, terms = corpus(4, 60)
    index = spacy_mwe.index(docs, tmp_path / "index")
    nlp = spacy.blank("xx")
    nlp.add_pipe("mwe_matcher", config={"match": "all", "overlap": True})
    nlp.add_pipe("mwe_scorer", config={"index": str(index.path), "measure": str(learnt[0])})
    expected = {row.key: row.score for row in discover(index, rank=learnt[0], min_count=1, fragments=True)}
    scores = {e.lemma: e.score for doc in nlp.pipe(index.docs(nlp.vocab)) for e in doc._.mwes}
    assert scores == pytest.approx(expected) and set(terms) < scores.keys()


def test_our_trees_predict_as_scikit_learns_do():
    rng = np.random.default_rng(0)
    features = rng.normal(size=(600, 4)).astype(np.float32)
    labels = features[:, 0] * features[:, 1] > 0
    features[rng.random(features.shape) < 0.1] = np.nan
    settings = {
        "max_iter": 15,
        "max_depth": 5,
        "learning_rate": 0.3,
        "min_samples_leaf": 5,
        "max_features": 1.0,
        "max_bins": 63,
        "max_leaf_nodes": 20,
    }
    ours = fit_trees(Examples(features, labels), **settings).model
    expected = (
        HistGradientBoostingClassifier(**settings, l2_regularization=5)
        .fit(features, labels)
        .decision_function(features)
    )
    assert ours.log_odds(features) == pytest.approx(expected)
    assert Trees.mean([ours, ours]).log_odds(features) == pytest.approx(expected)


def test_a_ranker_is_data_with_a_version(learnt, tmp_path):
    whole = (learnt[0] / RANKER_FILE).read_bytes()
    with zipfile.ZipFile(learnt[0] / RANKER_FILE) as archive:
        assert {name.rpartition(".")[2] for name in archive.namelist()} == {"json", "npy"}
    for content, message in [(whole[:-50], "cut short"), (pack_data({}, FORMAT_VERSION + 1), "Upgrade")]:
        (tmp_path / RANKER_FILE).write_bytes(content)
        with pytest.raises(MweError, match=message):
            Ranker.load(tmp_path)


def test_too_few_labels():
    with pytest.raises(MweError, match="accept 0 and reject"):
        learn(corpus(0, 40)[0], ["no such term"])


def test_the_default_ranking_beats_its_baselines(shared):
    texts = [path.read_text("utf-8") for path in sorted((shared / "acter/equi/texts").iterdir())[:10]]
    docs = list(spacy.load("en_core_web_sm", exclude=["parser", "ner"]).pipe(texts))
    rows = (line.split("\t") for line in (shared / "acter/equi/terms.tsv").read_text("utf-8").splitlines())
    gold = [{"term": term} for term, kind in rows if kind != "Named_Entity"]
    ours, *baselines = (
        spacy_mwe.evaluate(discover(docs, attr="lower", min_count=1, rank=rank), gold)["average_precision"]
        for rank in (None, "c_value", "count")
    )
    assert ours > 1.2 * max(baselines)
