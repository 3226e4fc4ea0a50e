import shutil
from pathlib import Path

import pytest
import spacy
from spacy.cli.package import package
from spacy.cli.train import train as spacy_train
from tagger_corpus import particle_verb, sentences, write_cupt

import spacy_mwe
from spacy_mwe import MweError

CONFIGS = Path(__file__).parent.parent.parent / "configs"


@pytest.fixture
def corpus(tmp_path):
    return write_cupt(tmp_path / "train.cupt", sentences(120))


@pytest.fixture
def dev(tmp_path):
    return write_cupt(tmp_path / "dev.cupt", sentences(30, seed=1))


@pytest.fixture
def short_config(tmp_path):
    """The default, with few steps."""
    config = spacy.util.load_config(CONFIGS / "tagger.cfg")
    config["training"] |= {"max_steps": 30, "eval_frequency": 30}
    config.to_disk(tmp_path / "short.cfg", interpolate=False)
    return tmp_path / "short.cfg"


def texts_found(folder, text):
    return [each.text for each in spacy.load(folder)(text)._.mwes]


def test_train_annotate_evaluate(cli, corpus, dev, tmp_path):
    result = cli("train", corpus, "--dev", dev, "-o", tmp_path / "model")
    assert result.returncode == 0, result.stderr
    report = {name: float(value) for name, value in map(str.split, result.stdout.splitlines())}
    assert min(report["f"], report["proposal_recall"]) > 0.95
    tagger = spacy.load(tmp_path / "model").get_pipe("mwe_tagger")
    assert tagger.tuned_threshold == report["threshold"] != 0.3
    assert (
        cli("annotate", dev, "--tagger", tmp_path / "model", "-o", tmp_path / "out.cupt", "-j", 1).returncode
        == 0
    )
    assert spacy_mwe.evaluate(tmp_path / "out.cupt", dev)["mwe"]["f"] == pytest.approx(report["f"], abs=1e-3)


def test_from_a_list_to_a_tagger_that_needs_neither_list_nor_index(short_config, tmp_path):
    lines = [" ".join(row[0] for row in rows) for rows in sentences(120)]
    sources = tmp_path / "sources"
    spacy_mwe.index(lines, sources / "index", model="blank", jobs=1)
    (sources / "list.txt").write_text("take walks\nthe box\nthe lamp\n")
    spacy_mwe.annotate(sources / "index", sources / "marked.cupt", lexicon=sources / "list.txt", jobs=1)
    outside = {"lexicon": sources / "list.txt", "index": sources / "index"}
    report = spacy_mwe.train(sources / "marked.cupt", tmp_path / "model", config=short_config, **outside)
    shutil.rmtree(sources)
    assert report.f > 0.8
    assert texts_found(tmp_path / "model", "they lock the box up") == ["the box"]
    assert str(tmp_path) not in (tmp_path / "model" / "config.cfg").read_text()


def test_held_out_expressions_are_known_in_the_end(short_config, tmp_path):
    rows = [particle_verb("we", f"{number}ize", "up", "box", split=False) for number in range(60)]
    corpus = write_cupt(tmp_path / "train.cupt", rows, annotated=False)
    spacy_mwe.train(corpus, tmp_path / "model", config=short_config, model="blank")
    nlp = spacy.load(tmp_path / "model")
    assert nlp.pipe_names == ["sentencizer", "mwe_tagger"]
    assert len(nlp.get_pipe("mwe_tagger").knowledge.tables["labels"]) == 60


def test_a_model_gives_a_package_for_raw_text(short_config, tmp_path):
    corpus = write_cupt(tmp_path / "train.cupt", sentences(40))
    spacy_mwe.train(corpus, tmp_path / "model", config=short_config, model="en_core_web_sm")
    (tmp_path / "packages").mkdir()
    package(tmp_path / "model", tmp_path / "packages", name="mwe", create_sdist=False)
    (packaged,) = (tmp_path / "packages").glob("*/en_mwe/en_mwe-*")
    nlp = spacy.load(packaged)
    assert "take walks" in [each.text for each in nlp("we take walks and naps")._.mwes]
    # The file's own annotation follows other conventions, so the pipeline must replace it.
    spacy_mwe.annotate(corpus, tmp_path / "out.cupt", tagger=nlp)
    bare = write_cupt(tmp_path / "bare.cupt", sentences(40), annotated=False)
    spacy_mwe.annotate(bare, tmp_path / "bare-out.cupt", tagger=nlp)
    assert spacy_mwe.evaluate(tmp_path / "out.cupt", tmp_path / "bare-out.cupt")["mwe"]["f"] == 1


@pytest.mark.parametrize("name", ["tagger.cfg", "tagger_en_core_web_sm.cfg"])
def test_the_configs_work_with_spacy_train(name, dev, tmp_path):
    overrides = {"paths.train": str(dev), "paths.dev": str(dev), "training.max_steps": 20}
    spacy_train(CONFIGS / name, tmp_path / "out", overrides=overrides | {"training.eval_frequency": 20})
    meta = spacy.util.load_meta(tmp_path / "out" / "model-best" / "meta.json")
    assert meta["performance"]["mwe_f"] > 0.6


def test_the_same_seed_gives_the_same_model(corpus, short_config, tmp_path):
    saved = []
    for seed in (1, 1, 2):
        spacy_mwe.train(corpus, tmp_path / "model", config=short_config, seed=seed)
        nlp = spacy.load(tmp_path / "model")
        saved.append(nlp.get_pipe("mwe_tagger").model.get_ref("embedded").get_param("E").tobytes())
    assert saved[0] == saved[1] != saved[2]


def test_bad_input_gets_one_line_and_leaves_nothing(cli, corpus, assets, tmp_path):
    (tmp_path / "empty.cfg").write_text('[nlp]\nlang = "en"\n')
    (tmp_path / "wrong.cfg").write_text(
        (CONFIGS / "tagger.cfg").read_text().replace("factory =", "treshold = 1\nfactory =")
    )
    (tmp_path / "rejected.tsv").write_text("term\tlabel\nthe box\tno\n")
    one = write_cupt(tmp_path / "one.cupt", sentences(1))
    bare = write_cupt(tmp_path / "bare.cupt", sentences(9), annotated=False)
    for arguments, message in [
        ([tmp_path / "none.cupt"], "does not exist"),
        ([assets / "sample.txt"], "has no marked expressions"),
        ([one], "too little training data"),
        ([corpus, "--dev", bare], "development data lacks lemmas"),
        ([corpus, "--lexicon", tmp_path / "none.txt"], "does not exist"),
        ([corpus, "--lexicon", tmp_path / "rejected.tsv"], "has no entries"),
        ([corpus, "--index", assets], "is not an index"),
        ([corpus, "--model", "no_such_model"], "No pipeline"),
        ([corpus, "--config", tmp_path / "empty.cfg"], "needs an mwe_tagger"),
        ([corpus, "--config", tmp_path / "wrong.cfg"], "treshold"),
        ([corpus, "--config", corpus], "is not a spaCy config"),
    ]:
        result = cli("train", *arguments, "-o", tmp_path / "model")
        assert result.returncode == 1
        assert message in result.stderr.splitlines()[-1]
        assert not (tmp_path / "model").exists()


def test_a_folder_of_other_files_is_not_overwritten(corpus, tmp_path):
    with pytest.raises(MweError, match="was not made by this command"):
        spacy_mwe.train(corpus, tmp_path)
