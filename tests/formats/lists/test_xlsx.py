import csv
import shutil
import subprocess

import openpyxl
import polars as pl
import pytest

import spacy_mwe
from spacy_mwe import MweError, read_lexicon
from spacy_mwe.formats.list_reader import read_entries, table_from, write_list
from spacy_mwe.formats.lists import xlsx

AWKWARD = [
    "=SUM(A1)",
    "</script>",
    "+1 up",
    "'=x",
    "007",
    "1e5",
    "TRUE",
    "3-4",
    "<r>a</r>",
    "a_x000D_b",
    "žluť ů",
]


@pytest.fixture
def table():
    rows = range(len(AWKWARD))
    return pl.DataFrame(
        {
            "term": AWKWARD,
            "count": [number + 2 for number in rows],
            "score": [number / 8 for number in rows],
            "forms": [[term, "https://example.org"] for term in AWKWARD],
        }
    )


@pytest.fixture
def book(table, tmp_path):
    write_list([table[:4], table[4:]], tmp_path / "terms.xlsx")
    return tmp_path / "terms.xlsx"


def test_another_library_finds_text_numbers_a_frozen_header_and_filters(book):
    sheet = openpyxl.load_workbook(book).active
    assert (sheet.freeze_panes, sheet.auto_filter.ref) == ("A2", f"A1:D{len(AWKWARD) + 1}")
    assert {tuple(cell.data_type for cell in row) for row in sheet.iter_rows(min_row=2)} == {
        ("s", "n", "n", "s")
    }
    assert [cell.value for cell in sheet[2]] == ["=SUM(A1)", 2, 0, "=SUM(A1) | https://example.org"]


@pytest.mark.parametrize("extension", ["xlsx", "csv", "tsv"])
def test_a_table_reads_back_unchanged(table, tmp_path, extension):
    write_list([table], tmp_path / f"terms.{extension}")
    assert table_from(tmp_path / f"terms.{extension}").equals(table)


def test_a_sheet_that_a_person_labelled(book):
    workbook = openpyxl.load_workbook(book)
    sheet = workbook.active
    for row, label in enumerate(["Label ", "Yes", False, 1, None, True, 0], 1):
        sheet.cell(row, 5, label)
    sheet["H3"] = "ask Tuesday"
    sheet.insert_rows(1, 2)
    sheet["A1"] = "Terms for the manual"
    workbook.create_sheet("Notes", 0)["A1"] = "Nothing to see"
    workbook.save(book)
    assert [entry.label for entry in read_entries(book)][:7] == [True, False, True, None, True, False, None]
    assert [entry.term for entry in read_lexicon(book)] == ["=SUM(A1)", "+1 up", "007"]
    sheet["E6"] = "maybe"
    workbook.save(book)
    with pytest.raises(MweError, match="line 6: the label 'maybe'"):
        read_entries(book)


@pytest.mark.skipif(not shutil.which("soffice"), reason="needs LibreOffice")
@pytest.mark.parametrize("target", ["xlsx", "ods"])
def test_a_sheet_that_libreoffice_saved_again(table, tmp_path, target):
    table = table.with_columns(label=pl.lit("yes"))
    write_list([table], tmp_path / "terms.xlsx")
    profile = f"-env:UserInstallation={(tmp_path.parent / 'libreoffice').as_uri()}"
    command = ["soffice", profile, "--headless", "--convert-to", target, "--outdir", "saved", "terms.xlsx"]
    subprocess.run(command, cwd=tmp_path, check=True, capture_output=True)
    assert table_from(tmp_path / "saved" / f"terms.{target}").equals(table)


def test_a_csv_file_that_was_saved_as_a_sheet(table, tmp_path):
    table = table.filter(pl.col("term") != "a_x000D_b")  # which openpyxl does not escape
    write_list([table], tmp_path / "terms.csv")
    workbook = openpyxl.Workbook()
    for cells in csv.reader((tmp_path / "terms.csv").read_text("utf-8-sig").splitlines()):
        workbook.active.append(cells)
    workbook.save(tmp_path / "terms.xlsx")
    assert table_from(tmp_path / "terms.xlsx").equals(table)


def test_missing_and_infinite_numbers_are_empty_cells(tmp_path):
    table = pl.DataFrame({"term": list("abcd"), "pmi": [None, float("nan"), float("inf"), 0.5]})
    write_list([table], tmp_path / "terms.xlsx")
    assert list(table_from(tmp_path / "terms.xlsx")["pmi"]) == [None, None, None, 0.5]


def test_a_list_too_long_for_a_sheet_writes_nothing(table, tmp_path, monkeypatch):
    monkeypatch.setattr(xlsx, "MAX_ROWS", 5)
    with pytest.raises(MweError, match="`top`"):
        write_list([table[:4], table[4:]], tmp_path / "terms.xlsx")
    assert not list(tmp_path.iterdir())


def test_a_damaged_file_is_refused(book):
    for content in (book.read_bytes()[:900], b"term\nwind turbine\n", b""):
        book.write_bytes(content)
        with pytest.raises(MweError, match="not a spreadsheet"):
            read_entries(book)


def test_a_discovered_list_opens_as_a_glossary(tmp_path):
    spacy_mwe.discover(["A fuel pump (FP) is a device that moves fuel."], tmp_path / "terms.xlsx")
    sheet = openpyxl.load_workbook(tmp_path / "terms.xlsx").active
    header, first = ([cell.value for cell in row[:8]] for row in sheet[1:2])
    assert header == ["term", "label", "acronym", "count", "example", "source", "definition", "note"]
    assert first[:4] == ["fuel pump", None, "FP", 1] and first[6].startswith("A fuel pump")
    assert [(str(each.sqref), each.formula1) for each in sheet.data_validations.dataValidation] == [
        ("B2", '"yes,no"')
    ]
