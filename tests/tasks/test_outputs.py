"""No output harms an input, and none is taken for input later."""

import os
import shutil
from pathlib import Path

import pytest

import spacy_mwe
from spacy_mwe import MweError

BARE = {"pattern": "hot dog", "model": "blank", "min_count": 1}


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch, assets):
    monkeypatch.chdir(tmp_path)
    Path("texts").mkdir()
    Path("texts/a.txt").write_text("A hot dog.")
    for name in ("p.txt", "p.jsonl", "list.tsv", "other.tsv"):
        Path(name).write_text("hot dog\n")
    Path("counts.tsv").write_text("hot dog\t3\n")
    Path("link.txt").symlink_to("p.txt")
    shutil.copy(assets / "sample.cupt", "a.cupt")


def snapshot():
    return {path: path.read_bytes() for path in Path().rglob("*") if path.is_file()}


def count(inputs):
    return spacy_mwe.discover(inputs, **BARE)[0].count


@pytest.mark.parametrize(
    "arguments",
    [
        "discover texts --patterns p.txt -o p.txt",
        "discover texts --patterns terms --patterns link.txt -o ./p.txt",
        "discover texts --exclude other.tsv --exclude list.tsv -o list.tsv",
        "discover texts --compare big=counts.tsv -o counts.tsv",
        "discover texts -o texts/a.txt",
        "annotate texts --patterns p.jsonl -o p.jsonl",
        "annotate texts --lexicon p.jsonl -o p.jsonl",
        "annotate texts a.cupt --ngrams 2 -o a.cupt",
        "agree list.tsv other.tsv -o other.tsv",
        "inflect list.tsv -o list.tsv",
        "evaluate list.tsv other.tsv -o other.tsv",
        "index texts -o texts",
        "train a.cupt --index texts -o texts",
        "learn a.cupt --labels list.tsv --compare texts -o texts",
    ],
)
def test_an_input_is_never_the_output(cli, arguments):
    before = snapshot()
    assert "is also an input" in cli(*arguments.split()).stderr
    assert snapshot() == before


def test_a_stream_of_paths_is_checked_too():
    with pytest.raises(MweError, match="also an input"):
        spacy_mwe.convert(Path().glob("*.cupt"), "a.cupt")


@pytest.mark.parametrize(
    ("arguments", "protected"),
    [("discover a.cupt -o list.tsv", "list.tsv"), ("index a.cupt -o index", "index/spacy-mwe-index.json")],
)
def test_a_write_protected_file_is_never_replaced(cli, arguments, protected):
    spacy_mwe.index("texts", "index", model="blank")
    Path(protected).chmod(0o444)
    before = snapshot()
    assert "write-protected" in cli(*arguments.split()).stderr
    assert snapshot() == before


def test_our_output_in_the_input_folder_is_not_counted(caplog):
    for _ in range(2):
        spacy_mwe.index("texts", "texts/index", model="blank")
        spacy_mwe.index("texts", "index", model="blank")
        spacy_mwe.discover("texts", "texts/terms.txt", **BARE)
        spacy_mwe.review("texts", "texts/review.html", **BARE)
        spacy_mwe.annotate("index", "texts/out/marked.jsonl", lexicon="list.tsv")
        spacy_mwe.annotate("texts/a.txt", "texts/marked.html", lexicon="list.tsv", model="blank")
        assert (count("texts"), count("index")) == (1, 1)
    assert "written by spacy-mwe: index, marked.html, out/marked.jsonl, review.html, terms.txt" in caplog.text
    assert count("texts/out") == 1


def test_a_file_counts_once_however_it_is_named():
    Path("texts/b.txt").symlink_to("a.txt")
    os.link("texts/a.txt", "texts/c.txt")
    Path("texts/loop").symlink_to(".")
    assert count(["texts", "texts/a.txt", "./texts"]) == 1
    shutil.copy("texts/a.txt", "texts/copy.txt")
    assert count("texts") == 2


def test_appending_adds_only_new_files():
    spacy_mwe.index("texts", "index", model="blank")
    Path("texts/b.txt").write_text("Another hot dog.")
    for _ in range(2):
        assert spacy_mwe.index("texts", "index", append=True).count("hot dog") == 2


def test_an_unreadable_file_is_named_and_left_out_whole(caplog):
    Path("texts/b.jsonl").write_text('{"text": "A hot dog."}\n{broken\n')
    Path("texts/c.txt.gz").write_bytes(b"not gzip")
    Path("texts/d.conllu").write_text("1\thot dog\n")
    Path("texts/e.txt").symlink_to("nowhere")
    assert count("texts") == 1
    assert all(name in caplog.text for name in ("b.jsonl, line 2", "c.txt.gz", "d.conllu", "e.txt"))
    Path("texts/a.txt").unlink()
    with pytest.raises(MweError, match="d.conllu"):
        spacy_mwe.convert("texts", "out.jsonl")


def test_the_texts_of_an_index_are_among_its_inputs():
    spacy_mwe.index(["texts", "p.txt"], "index", model="blank")
    for name in ("texts/a.txt", "p.txt"):
        with pytest.raises(MweError, match="also an input"):
            spacy_mwe.discover("index", name, **BARE)
    assert count(["texts", "index"]) == 2
    spacy_mwe.index("index", "copy")
    assert spacy_mwe.index("texts", "copy", append=True).count("hot dog") == 2


def test_a_changed_file_is_not_appended_in_passing():
    spacy_mwe.index("texts", "index", model="blank")
    Path("texts/a.txt").write_text("A hot dog. And more.")
    with pytest.raises(MweError, match="a.txt has changed"):
        spacy_mwe.index("texts", "index", append=True)
    assert spacy_mwe.index("texts/a.txt", "index", append=True).count("hot dog") == 2


def test_a_list_whose_work_would_be_lost_is_kept_aside():
    Path("mine.csv").write_text(labelled := "term,label\nhot dog,yes\n")
    Path("more.csv").write_text("term,label\nhot dog,yes\ncold dog,no\n")
    spacy_mwe.convert("mine.csv", "out.csv")
    spacy_mwe.convert("more.csv", "out.csv")
    assert not list(Path().glob("*.bak"))
    spacy_mwe.convert("list.tsv", "mine.csv")
    assert Path("mine.csv.1.bak").read_text() == labelled


def test_a_list_whose_decision_would_be_reversed_is_kept_aside():
    Path("mine.csv").write_text(labelled := "term,label\nhot dog,yes\n")
    Path("other.csv").write_text("term,label\nhot dog,no\ncold dog,yes\n")
    spacy_mwe.convert("other.csv", "mine.csv")
    assert Path("mine.csv.1.bak").read_text() == labelled
