import json

import pytest
import spacy
from filelock import FileLock
from spacy.tokens import DocBin

import spacy_mwe
from spacy_mwe import Index, MweError
from spacy_mwe.index.index import LOCK, MANIFEST
from spacy_mwe.tokens.docbin import table_of_packed
from spacy_mwe.tokens.packed_docs import PackedDocs


def build(texts, folder, **options):
    return spacy_mwe.index(texts, folder, model="blank", jobs=1, **options)


def test_docs_come_back_whole(tmp_path, english):
    docs = list(english.pipe(["The number of agents at the root in Paris.", "", "She looked it up.  Twice."]))
    docs[2].spans["other"] = [docs[2][1:3]]
    docs[2].cats = {"short": 1.0}
    DocBin(docs=docs).to_disk(tmp_path / "docs.spacy")
    for source in (docs, tmp_path / "docs.spacy"):
        index = spacy_mwe.index(source, tmp_path / "index", shard_size=5)
        assert [doc.to_json() for doc in index.docs(english.vocab)] == [doc.to_json() for doc in docs]
        assert spacy_mwe.count(index, ["number of agents", "root"]) == [1, 1]


def test_our_reading_of_a_docbin_is_spacys(english):
    """Both directions lean on the layout of a DocBin's bytes."""
    doc = english("A root agent counts the number.")
    packed = PackedDocs.from_bytes(DocBin(docs=[doc]).to_bytes())
    table = table_of_packed(packed, "")
    assert table.columns["pos"].tolist() == [token.pos_ for token in doc]
    assert table.heads.tolist() == [token.head.i - token.i for token in doc]
    (again,) = DocBin().from_bytes(packed.to_bytes()).get_docs(english.vocab)
    assert again.to_json() == doc.to_json()


def test_raw_text_is_kept_and_split_into_sentences(tmp_path):
    text = 'One two. "Three four!" Five\n\nHeading\nSix seven'
    (doc,) = build([text], tmp_path / "index").docs()
    assert doc.text == text
    assert [sent.text.strip() for sent in doc.sents] == [
        "One two.",
        '"Three four!"',
        "Five",
        "Heading",
        "Six seven",
    ]


def test_a_text_over_max_length(tmp_path):
    nlp = spacy.blank("en")
    nlp.max_length = 30_000
    assert (
        spacy_mwe.index(["wind power " * 10_000], tmp_path / "index", model=nlp).count("power wind") == 9_999
    )


def test_the_parser_runs_only_on_request(tmp_path):
    assert "head" not in spacy_mwe.index(["She gave up."], tmp_path / "index").annotations
    assert "head" in spacy_mwe.index(["She gave up."], tmp_path / "index", parse=True).annotations
    assert "head" in spacy_mwe.index(["He gave in."], tmp_path / "index", append=True).annotations


def test_append_adds_and_a_rebuild_replaces(tmp_path):
    folder = tmp_path / "index"
    build(["hot dog"], folder, lang="cs")
    index = spacy_mwe.index(["hot dog"], folder, append=True)
    assert (index.count("hot dog"), index.n_documents, index.lang) == (2, 2, "cs")
    with pytest.raises(MweError, match="cannot be added"):
        build(["hot dog"], folder, append=True, lang="de")
    assert build(["cold dog"], folder).count("hot dog") == 0
    assert len(list((folder / "shards").iterdir())) == 1


def test_an_interrupted_build_keeps_the_old_index_and_its_finished_shards(tmp_path, monkeypatch):
    monkeypatch.setattr("spacy_mwe.formats.selection.selector._CHARACTERS_AHEAD", 1)
    folder = tmp_path / "index"
    build(["old text"], folder)
    texts = [f"new text {number} " * 6000 for number in range(4)]

    def interrupted():
        yield from texts[:3]
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        build(interrupted(), folder, shard_size=10)
    assert spacy_mwe.count(folder, ["old text", "new text"]) == [1, 0]
    written = {path: path.stat().st_mtime_ns for path in folder.glob("shards/1-*/docs.spacy")}
    assert len(written) >= 2
    assert build(iter(texts), folder, shard_size=10).count("new text") == 24_000
    assert written == {path: path.stat().st_mtime_ns for path in written}


def test_only_an_index_is_overwritten(tmp_path):
    (tmp_path / "thesis.txt").write_text("My thesis.")
    for target in (tmp_path, tmp_path / "thesis.txt"):
        with pytest.raises(MweError, match="not an index"):
            build(["A text."], target)
    assert [path.read_text() for path in tmp_path.iterdir()] == ["My thesis."]


def test_a_failed_first_build_leaves_nothing(tmp_path):
    with pytest.raises(MweError, match="does not exist"):
        build(tmp_path / "absent.txt", tmp_path / "index")
    assert not (tmp_path / "index").exists()


def test_a_second_writer_is_refused(tmp_path):
    build(["A text."], tmp_path)
    with FileLock(tmp_path / LOCK), pytest.raises(MweError, match="Another process"):
        build(["More text."], tmp_path, append=True)


def test_a_newer_format_is_refused(tmp_path):
    build(["A text."], tmp_path)
    (tmp_path / MANIFEST).write_text(json.dumps({"format_version": 99}))
    with pytest.raises(MweError, match="version 99.*Upgrade"):
        Index(tmp_path)


def test_every_truncated_file_is_reported(tmp_path):
    build(["One more text, with some words."], tmp_path)
    for path in [file for file in tmp_path.rglob("*") if file.is_file() and file.name != LOCK]:
        whole = path.read_bytes()
        path.write_bytes(whole[: len(whole) * 9 // 10])
        with pytest.raises(MweError, match="damaged"):
            spacy_mwe.kwic(tmp_path, "text")
            list(Index(tmp_path).docs())
            list(Index(tmp_path).tables())
        path.write_bytes(whole)


def test_a_named_model_adds_what_annotated_input_lacks(tmp_path):
    (tmp_path / "bare.vert").write_text("<s>\nBig\ncats\nsleep\n</s>\n")
    with pytest.raises(MweError, match="needs universal part-of-speech tags.*`model`"):
        spacy_mwe.discover(tmp_path / "bare.vert")
    found = spacy_mwe.discover(tmp_path / "bare.vert", model="en_core_web_sm", min_count=1)
    assert "big cat" in [row.key for row in found]


def test_appends_are_merged_and_give_what_one_build_does(assets, english, tmp_path):
    marked = list(spacy_mwe.index(assets / "sample.cupt", tmp_path / "marked", lang="en").docs())
    parts = [
        *(
            [{"text": f"The wind turbine turns {n} times.", "id": f"t{n}", "year": 2000 + n}]
            for n in range(3)
        ),
        [english("Siemens makes a wind turbine.")],
        marked,
        [assets / "sample.txt"],
        [{"text": ""}],
        [{"text": "Another wind turbine."}],
    ]
    whole = spacy_mwe.index([item for part in parts for item in part], tmp_path / "whole", parse=True, jobs=1)
    for part in parts:
        earlier = spacy_mwe.Index(tmp_path / "grown") if part is parts[-1] else None
        grown = spacy_mwe.index(part, tmp_path / "grown", append=True, parse=True, jobs=1)
    assert len(grown.shards) <= 2 and earlier.count("wind turbine") + 1 == grown.count("wind turbine")

    def content(index):
        found = spacy_mwe.discover(index, min_count=1).to_polars().drop("source").rows()
        marks = [[(each.text, each.label) for each in spacy_mwe.expressions(doc)] for doc in index.docs()]
        fields = [each.get("year") for each in index.fields()]
        return found, marks, fields, [(doc.text, [each.text for each in doc.ents]) for doc in index.docs()]

    assert content(grown) == content(whole)
