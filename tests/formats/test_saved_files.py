"""Files as people save and type them give the same result as clean ones."""

import csv
import logging
import textwrap
import unicodedata
import zipfile

import pytest
from saved_documents import write_pdf

import spacy_mwe
from spacy_mwe import MweError, read_lexicon
from spacy_mwe.formats.list_reader import table_from
from spacy_mwe.languages.locale import Locale
from spacy_mwe.support import files

TEXT = """The café's owner sold a hot dog to the first customer. The café's owner then sold a second hot dog to a \
well-known customer, who was the first customer of the day before.

A hot dog is what the well-known customer wanted from the café's owner, and the first customer got one.
"""
TABLE = "term,label,score\ncafé's owner,yes,1.5\nhot dog,yes,2\nfirst customer,no,0.5\n"

SAVINGS = {
    "bom": lambda text: text.encode("utf-8-sig"),
    "crlf": lambda text: text.replace("\n", "\r\n").encode(),
    "utf-16": lambda text: text.encode("utf-16"),
    "code page": lambda text: text.encode("cp1252"),
    "decomposed": lambda text: unicodedata.normalize("NFD", text).encode(),
    "no-break space": lambda text: text.replace("hot ", "hot\u00a0").encode(),
    "soft hyphen": lambda text: text.replace("owner", "own\u00ader").encode(),
    "curly": lambda text: text.replace("'", "’").encode(),
    "no final newline": lambda text: text.rstrip().encode(),
}
TABLE_SAVINGS = {
    "semicolons": lambda text: text.replace(",", ";").replace(".", ",").encode(),
    "title": lambda text: f"Terms for review,,\n,,\n{text},,\n".encode(),
    "case": lambda text: (
        text.replace("term,label", "Term, LABEL ").replace("yes", "TRUE").replace(",no", ",0").encode()
    ),
    "fenced": lambda text: f"```csv\n{text}```\n".encode(),
    "quoted": lambda text: ('"' + text.strip().replace(",", '","').replace("\n", '"\n"') + '"').encode(),
}


def ngrams(path):
    return spacy_mwe.discover(path, ngrams="2-3", model="blank").to_polars().drop("source")


def wrapped(width):
    return lambda text: "\n\n".join(
        textwrap.fill(paragraph, width) for paragraph in text.split("\n\n")
    ).encode()


@pytest.mark.parametrize("save", [*SAVINGS.values(), wrapped(40), wrapped(72)], ids=[*SAVINGS, "40", "72"])
def test_text(tmp_path, save):
    (tmp_path / "clean.txt").write_text(TEXT)
    (tmp_path / "saved.txt").write_bytes(save(TEXT))
    assert ngrams(tmp_path / "saved.txt").equals(ngrams(tmp_path / "clean.txt"))


def test_a_line_break_that_is_no_wrap_ends_a_sentence(tmp_path):
    (tmp_path / "a.txt").write_text("a first line with quite a few words in it\nthen a heading\n" * 3)
    assert not {"it then", "heading a"} & set(ngrams(tmp_path / "a.txt")["key"])


@pytest.mark.parametrize("save", (SAVINGS | TABLE_SAVINGS).values(), ids=SAVINGS | TABLE_SAVINGS)
def test_label_files(tmp_path, save):
    (tmp_path / "saved.csv").write_bytes(save(TABLE))
    assert [entry.term for entry in read_lexicon(tmp_path / "saved.csv")] == ["café's owner", "hot dog"]


def test_the_code_page_is_that_of_the_language(tmp_path):
    (tmp_path / "a.txt").write_bytes("černá díra\n".encode("cp1250"))
    assert read_lexicon(tmp_path / "a.txt", "cs")[0].term == "černá díra"
    (tmp_path / "a.txt").write_bytes("černá díra\n".encode("mac_latin2"))
    spacy_mwe.convert(tmp_path / "a.txt", tmp_path / "b.tsv", encoding="mac_latin2")
    assert read_lexicon(tmp_path / "b.tsv")[0].term == "černá díra"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-32", "cp1250"])
def test_the_encoding_does_not_depend_on_where_the_sample_ends(tmp_path, monkeypatch, encoding):
    text = "další černá díra je větší než ta první"
    (tmp_path / "a.txt").write_bytes(text.encode(encoding))
    for size in range(8, 80, 4):
        monkeypatch.setattr(files, "_SAMPLE_BYTES", size)
        assert list(files.read_lines(tmp_path / "a.txt", Locale("cs").code_pages)) == [(1, text)]


def test_a_stray_byte_late_in_utf8_is_refused(tmp_path, monkeypatch):
    monkeypatch.setattr(files, "_SAMPLE_BYTES", 16)
    (tmp_path / "a.txt").write_bytes("café crème\nthé\n".encode() + "pâte\n".encode("cp1252"))
    with pytest.raises(MweError, match="not utf-8 text throughout"):
        read_lexicon(tmp_path / "a.txt", "fr")


@pytest.mark.parametrize(
    ("last", "kept"), [("Total\t7", []), ("\t7", []), ("total\t2", ["total"]), ("sum up\t7", ["sum up"])]
)
def test_a_row_of_totals_is_no_term(tmp_path, last, kept):
    (tmp_path / "a.tsv").write_text(f"term\tcount\na b\t4\nc d\t3\n{last}\n")
    assert [entry.term for entry in read_lexicon(tmp_path / "a.tsv")] == ["a b", "c d", *kept]


@pytest.mark.parametrize(
    ("name", "cells", "values"),
    [
        *(("count", [f"1{mark}203", "3"], [1203, 3]) for mark in ",. \u00a0\u202f'"),
        ("count", ["12.0", ""], [12, None]),
        ("score", ["1,234.25", "0.5"], [1234.25, 0.5]),
        ("score", ["1.234,25", "1.203"], [1234.25, 1203]),
        ("score", ["1,203", "2"], [1.203, 2]),
        ("score", ["1.203", "2"], [1.203, 2]),
        ("score", ["\u22120,5", "(1,5)", "2-", "1,5E-03"], [-0.5, -1.5, -2, 0.0015]),
        ("note", ["see 1", "2"], ["see 1", "2"]),
    ],
)
def test_numbers(tmp_path, name, cells, values):
    (tmp_path / "a.tsv").write_text(f"term\t{name}\n" + "".join(f"a b\t{cell}\n" for cell in cells))
    assert table_from(tmp_path / "a.tsv")[name].to_list() == values


@pytest.mark.parametrize(
    ("text", "terms"),
    [
        ("term\tlabel\na b\t\nc d\tno\n", ["a b"]),
        ("term\tlabel\na b\t\nc d\tYes\n", ["c d"]),
        ("a b\tno\nc d\tyes\n", ["c d"]),
        ('"giant" platelet\n1,25 dihydroxy\n', ['"giant" platelet', "1,25 dihydroxy"]),
    ],
)
def test_which_rows_are_entries(tmp_path, text, terms):
    (tmp_path / "a.tsv").write_text(text)
    assert [entry.term for entry in read_lexicon(tmp_path / "a.tsv")] == terms


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("term,label\na b,maybe\n", "line 2: the label 'maybe'"),
        ("phrase,label\na b,yes\n", "line 1: no column is called 'term'"),
        ("term,label\na,b,yes\n", "line 2: expected 2 columns, found 3"),
        ("term,flexibility\n\na b,bendy\n", "line 3: Unknown flexibility"),
    ],
)
def test_ambiguous_tables_name_the_cause(tmp_path, text, message):
    (tmp_path / "a.csv").write_text(text)
    with pytest.raises(MweError, match=message):
        read_lexicon(tmp_path / "a.csv")


@pytest.mark.parametrize(("name", "separator"), [("a.csv", ","), ("a.tsv", "\t")])
def test_formulas_stay_text_and_read_back(tmp_path, name, separator):
    terms = ["=SUM(A1) x", "'=x y", '"a b', "-1 c", "@d e"]
    (tmp_path / "in.txt").write_text("\n".join(terms))
    spacy_mwe.convert(tmp_path / "in.txt", tmp_path / name)
    with (tmp_path / name).open() as stream:
        assert not any(row[0][0] in "=+-@" for row in csv.reader(stream, delimiter=separator))
    assert [entry.term for entry in read_lexicon(tmp_path / name)] == terms


def test_a_category_in_another_letter_case_is_the_same_category(tmp_path):
    (tmp_path / "a.csv").write_text("term,category\na b,IDIOM\nc d,idiom\ne f,idiom\ng h,Name\n")
    assert [entry.category for entry in read_lexicon(tmp_path / "a.csv")] == ["idiom"] * 3 + ["Name"]


def test_wordnet(tmp_path):
    (tmp_path / "index.verb").write_text("  1 A licence\nlook v 1\nlook_up v 1\n")
    (tmp_path / "index.noun").write_text("hot_dog n 1\n")
    assert [(entry.term, entry.upos) for entry in read_lexicon(tmp_path)] == [
        ("look up", "VERB"),
        ("hot dog", "NOUN"),
    ]


def test_a_terminologists_folder(tmp_path, caplog):
    folder = tmp_path / "texts"
    folder.mkdir()
    (folder / "a.html").write_text("<h1>wind</h1><p>farm: a <b>wind</b>\nfarm</p><script>wind farm</script>")
    with zipfile.ZipFile(folder / "b.DOCX", "w") as archive:
        namespace = "http://schemas.openxmlformats.org/wordprocessingml/2006/main"
        archive.writestr(
            "word/document.xml", f'<document xmlns="{namespace}"><p><t>A wind farm.</t></p></document>'
        )
    write_pdf(folder / "c.pdf", [(72, 700, "The wind farm.")])
    write_pdf(folder / "scan.pdf", [])
    for name in ("photo.png", "broken.docx", ".hidden.txt", "~$b.docx"):
        (folder / name).write_text("wind farm")
    with caplog.at_level(logging.WARNING):
        index = spacy_mwe.index(folder, tmp_path / "index", model="blank")
    assert [line.source for line in index.kwic("wind farm")] == ["a.html", "b.DOCX", "c.pdf, p. 1"]
    assert all(name in caplog.text for name in ("photo.png", "broken.docx", "scan.pdf has no text"))
