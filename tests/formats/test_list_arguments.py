"""Which rows of which lists count, however the lists are given."""

import gzip
import zipfile
from pathlib import Path

import openpyxl
import pandas
import polars as pl
import pytest
import spacy

import spacy_mwe
from spacy_mwe import MweError, read_lexicon
from spacy_mwe.formats.list_reader import table_from

TEXT = "A wind turbine has a rotor blade, a yaw motor and a gear box."


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("texts").mkdir()
    Path("texts/a.txt").write_text(TEXT)
    Path("words.txt").write_text("gear box\n")
    Path("reviewed.csv").write_text("Terms,Labels\nwind turbine,yes\nrotor blade,no\nyaw motor,\n")


def marked(entries):
    nlp = spacy.blank("en")
    nlp.add_pipe("mwe_ruler").add_entries(entries)
    return [(e.lemma, e.label) for e in nlp(TEXT)._.mwes]


def test_each_file_is_judged_alone(cli):
    assert marked(["words.txt", "reviewed.csv"]) == [("wind turbine", "MWE"), ("gear box", "MWE")]
    result = cli("annotate", "texts", "--lexicon", "words.txt", "--lexicon", "reviewed.csv", "-o", "a.iob")
    assert "Marked 2 " in result.stderr


def test_only_decided_rows_are_excluded():
    pattern = "wind turbine | rotor blade | yaw motor | gear box"
    found = spacy_mwe.discover(
        "texts", pattern=pattern, min_count=1, exclude=["reviewed.csv", "words.txt"], model="blank"
    )
    assert [row.key for row in found] == ["yaw motor"]


def test_a_word_list_gets_only_entries():
    spacy_mwe.convert("reviewed.csv", "out.txt")
    assert Path("out.txt").read_text() == "wind turbine\n"


def test_decisions_under_another_heading_are_pointed_out(caplog):
    Path("a.csv").write_text("term,Keep it\nwind turbine,yes\nrotor blade,no\n")
    assert len(read_lexicon("a.csv")) == 2
    assert "If 'Keep it' holds your decisions" in caplog.text


ROWS = {"Term": ["wind turbine", "gear box"], "category": ["MACHINE", None]}


@pytest.mark.parametrize(
    "entries",
    [ROWS, pandas.DataFrame(ROWS), pl.DataFrame(ROWS), pandas.DataFrame(ROWS).to_dict("records")],
    ids=["columns", "pandas", "polars", "records with NaN"],
)
def test_data_frames_are_rows(entries):
    assert marked(entries) == [("wind turbine", "MACHINE"), ("gear box", "MWE")]


def test_one_dictionary_is_one_entry():
    assert marked({"term": "gear box", "category": "PART"}) == [("gear box", "PART")]
    with pytest.raises(MweError, match="needs a 'term'"):
        marked({"gear box": "PART"})


@pytest.mark.parametrize(
    "paths",
    [
        ["texts", "textz"],
        ["textz"],
        ["texts", "my textz"],
        ["texts/b"],
        ["texts/a.txt", "text/my b", "text/my c"],
        ["my notes.txt"],
        iter(["texts", "textz"]),
    ],
)
def test_a_mistyped_corpus_is_an_error(paths):
    with pytest.raises(MweError, match="does not exist"):
        spacy_mwe.discover(paths, ngrams=2, model="blank")


@pytest.mark.parametrize("paths", [["wordz.txt"], ["words.txt", "reviewed"], ("wordz.txt", "other.tsv")])
def test_a_mistyped_list_is_an_error_everywhere(paths, assets):
    calls = [
        lambda: marked(paths),
        lambda: spacy_mwe.annotate("texts", "a.iob", lexicon=paths),
        lambda: spacy_mwe.discover("texts", exclude=paths),
        lambda: spacy_mwe.learn("texts", paths),
        lambda: spacy_mwe.review("texts", "a.html", labels=paths),
        lambda: spacy_mwe.train(assets / "sample.cupt", "model", lexicon=paths),
    ]
    for call in calls:
        with pytest.raises(MweError, match="does not exist"):
            call()


def test_words_that_resemble_paths_are_still_entries():
    assert len(marked(["texts", "gear box", "TCP/IP", "Node.js", "yaw motor"])) == 2


def test_rows_with_a_text_are_a_corpus():
    found = spacy_mwe.discover(pandas.DataFrame({"text": [TEXT] * 2}), pattern="gear box", model="blank")
    assert [(row.key, row.count) for row in found] == [("gear box", 2)]


def test_every_sheet_with_terms_is_read_and_judged_alone():
    book = openpyxl.Workbook()
    for cells in [("term", "label"), ("wind turbine", "yes"), ("rotor blade", None)]:
        book.active.append(cells)
    book.create_sheet("Notes")["A1"] = "Ask on Tuesday"
    for cell, text in {"A1": "Term", "A2": "gear box", "C2": "no heading"}.items():
        (book["More"] if "More" in book else book.create_sheet("More"))[cell] = text
    book.save("a.xlsx")
    assert [entry.term for entry in read_lexicon("a.xlsx")] == ["wind turbine", "gear box"]
    assert table_from("a.xlsx")["column 3"].to_list() == [None, None, "no heading"]


def test_a_far_cell_is_refused():
    book = openpyxl.Workbook()
    book.active["A1"], book.active["XFD1048576"] = "term", "stray"
    book.save("a.xlsx")
    with zipfile.ZipFile("a.ods", "w") as archive:
        archive.writestr(
            "content.xml",
            '<a xmlns:t="urn:oasis:names:tc:opendocument:xmlns:table:1.0"><t:table>'
            '<t:table-row t:number-rows-repeated="1048575"/><t:table-row>'
            '<t:table-cell t:number-columns-repeated="16383"/><t:table-cell><p>stray</p></t:table-cell>'
            "</t:table-row></t:table></a>",
        )
    for name in ("a.xlsx", "a.ods"):
        with pytest.raises(MweError, match="row 1,048,576 and column 16,384"):
            read_lexicon(name)


def test_a_page_that_unpacks_to_too_much_is_refused():
    Path("a.html.gz").write_bytes(gzip.compress(b"<p>a b</p>" * 100_000) * 1000)
    with pytest.raises(MweError, match="over 100 MB once unpacked"):
        spacy_mwe.discover("a.html.gz", ngrams=2, model="blank")
