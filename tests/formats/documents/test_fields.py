"""Text columns, the fields that an index keeps, and offsets into the user's own text."""

import json
import unicodedata

import openpyxl
import polars as pl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import spacy_mwe
from spacy_mwe import MweError

ROWS = [{"Body": 'An "oil pump", new.\nIt runs.', "year": "2020"}, {"Body": "Two oil pumps.", "year": "2021"}]


def records(path):
    return [json.loads(line) for line in path.read_text("utf-8").split("\n") if line]


@pytest.mark.parametrize("name", ["a.csv", "semicolons.csv", "a.tsv", "a.xlsx", "a.jsonl"])
def test_a_text_column(tmp_path, name):
    (folder := tmp_path / "news").mkdir()
    path, table = folder / name, pl.DataFrame(ROWS)
    if name == "a.xlsx":
        book = openpyxl.Workbook()
        for row in [["Survey"], table.columns, *table.rows()]:
            book.active.append(row)
        book.save(path)
    elif name == "a.jsonl":
        table.write_ndjson(path)
    else:
        table.write_csv(path, separator={"a.csv": ",", "a.tsv": "\t"}.get(name, ";"))
    with pytest.raises(MweError, match="text_column"):
        spacy_mwe.index(path, tmp_path / "index", model="blank")
    index = spacy_mwe.index(folder, tmp_path / "index", model="blank", text_column="body")
    assert [(each["file"], each["folder"], each["year"]) for each in index.fields()] == [
        (name, "news", "2020"),
        (name, "news", "2021"),
    ]
    assert spacy_mwe.annotate(index, tmp_path / "out.jsonl", lexicon=["oil pump"]) == 2
    assert [
        {key: each[key] for key in each if key != "mwes"} for each in records(tmp_path / "out.jsonl")
    ] == ROWS


def test_the_fields_of_column_files(tmp_path):
    word = "1\ta\ta\tX\t_\t_\t_\t_\t_\t_\n\n"
    (tmp_path / "a.conllu").write_text(
        f"# newdoc id = d1\n# meta::genre = news\n# sent_id = 1\n# text = a\n{word}# note = x\n{word}# newdoc\n{word}"
    )
    (tmp_path / "b.vert").write_text("<doc id='d2' author=\"A &amp; B\">\n<s>\na\tX\ta\n</s>\n</doc>\n")
    index = spacy_mwe.index([tmp_path / "a.conllu", tmp_path / "b.vert"], tmp_path / "index")
    own = [{key: each[key] for key in each.keys() - {"source", "folder"}} for each in index.fields()]
    assert own == [
        {"file": "a.conllu", "id": "d1", "genre": "news"},
        {"file": "a.conllu"},
        {"file": "b.vert", "id": "d2", "author": "A & B"},
    ]


FILLERS = [
    "ﬁ",
    "é",
    "e\u0301",
    "\u00ad",
    "\u200b",
    "\u00a0",
    "😀",
    "“",
    "\r\n",
    "\n\n",
    "  ",
    " a ",
    "\u1112\u1161",
    "x–y",
]
SPELLINGS = [
    "oil filter",
    "oil ﬁlter",
    "oil\u00a0fil\u00adter",
    "oil  filter",
    "oil–filter",
    "café au lait",
    "cafe\u0301 au lait",
]


@settings(max_examples=40, derandomize=True, deadline=None)
@given(
    st.lists(
        st.tuples(st.lists(st.sampled_from(FILLERS), max_size=4).map("".join), st.sampled_from(SPELLINGS)),
        max_size=4,
    )
)
def test_offsets_point_into_the_text_as_it_was_given(tmp_path_factory, parts):
    folder, text, expected = tmp_path_factory.mktemp("offsets"), "", []
    for filler, spelling in parts:
        text += f"{filler} ({spelling}"
        expected.append([len(text) - len(spelling), len(text)])
        text += ") "
    lexicon = ["oil filter", unicodedata.normalize("NFC", "café au lait")]
    spacy_mwe.annotate([{"text": text}], folder / "a.jsonl", lexicon=lexicon, model="blank", keep="all")
    spacy_mwe.convert(folder / "a.jsonl", folder / "b.jsonl", model="blank")
    (record,) = records(folder / "a.jsonl")
    assert (record["text"], [[mwe["start"], mwe["end"]] for mwe in record["mwes"]]) == (text, expected)
    assert records(folder / "b.jsonl") == [record]


def test_a_table_of_texts_is_not_written_over(tmp_path):
    (folder := tmp_path / "news").mkdir()
    pl.DataFrame(ROWS).write_csv(folder / "a.csv")
    index = spacy_mwe.index(folder, tmp_path / "index", model="blank", text_column="body")
    for source, options in [(folder, {"text_column": "body"}), (index, {})]:
        with pytest.raises(MweError, match="also an input"):
            spacy_mwe.discover(source, folder / "a.csv", ngrams=2, **options)
