"""Running `discover` again over a list that a user has worked on."""

import json

import openpyxl
import polars as pl
import pytest

import spacy_mwe
from spacy_mwe import MweError, discover
from spacy_mwe.formats import earlier_list
from spacy_mwe.formats.list_reader import table_from, write_list
from spacy_mwe.languages.locale import Locale

TEXTS = ["Wind farms stand. Rotor blade one. Yaw motor two. Gear box three."] * 2
LATER = ["Wind farms stand. Rotor blade one. Tip speed four."] * 3
PATTERN = {"pattern": "wind farms | rotor blade | yaw motor | gear box | tip speed", "model": "blank"}


def rows(path):
    return {row["key"] or row["term"]: row for row in table_from(path).to_dicts()}


def edit(path, **changes):
    table = [row | changes.get(row["key"].replace(" ", "_"), {}) for row in table_from(path).to_dicts()]
    write_list([table_from([*table, *changes.get("added", ())])], path, Locale("en"))


@pytest.mark.parametrize("extension", ["xlsx", "tsv", "csv", "jsonl", "xml"])
def test_labels_corrections_and_columns_stay(tmp_path, extension):
    path = tmp_path / f"terms.{extension}"
    discover(TEXTS, path, **PATTERN)
    edit(
        path,
        wind_farms={"term": "wind farm"},
        rotor_blade={"label": "no", "Client ID": "007"},
        yaw_motor={"label": "yes", "de": "Giermotor"},
        added=[{"term": "Tip-Speed", "note": "typed in"}, {"term": "own term"}],
    )
    for _ in range(2):
        discover(LATER, path, **PATTERN)
        after = rows(path)
        assert {key: (row["term"], row["label"]) for key, row in after.items()} == {
            "wind farms": ("wind farm", None),
            "rotor blade": ("Rotor blade", "no"),
            "tip speed": ("Tip-Speed", None),
            "yaw motor": ("Yaw motor", "yes"),
            "own term": ("own term", None),
        }
        assert (after["rotor blade"]["Client ID"], after["rotor blade"]["count"]) == ("007", 3)
        assert (after["yaw motor"]["de"], after["tip speed"]["note"]) == ("Giermotor", "typed in")
        assert after["yaw motor"]["score"] is None


@pytest.mark.parametrize("large", [False, True])
@pytest.mark.parametrize("extension", ["xlsx", "tsv", "csv", "tbx", "xml", "txt"])
def test_an_untouched_list_is_simply_replaced(tmp_path, monkeypatch, extension, large):
    monkeypatch.setattr(earlier_list, "_LARGE_FILE", 0 if large else 10**9)
    discover(TEXTS, tmp_path / f"again.{extension}", **PATTERN)
    for name in ("again", "fresh"):
        discover(LATER, tmp_path / f"{name}.{extension}", **PATTERN)
    assert table_from(tmp_path / f"again.{extension}").equals(table_from(tmp_path / f"fresh.{extension}"))


@pytest.mark.parametrize("change", [{"term": "wind farm"}, {"label": "yes"}, {"example": "A better one."}])
def test_one_changed_cell_is_noticed(tmp_path, monkeypatch, change):
    monkeypatch.setattr(earlier_list, "_LARGE_FILE", 10**9 if "example" in change else 0)
    discover(TEXTS, tmp_path / "terms.tsv", **PATTERN)
    edit(tmp_path / "terms.tsv", wind_farms=change)
    discover(TEXTS, tmp_path / "terms.tsv", **PATTERN)
    assert change.items() <= rows(tmp_path / "terms.tsv")["wind farms"].items()


def test_labels_follow_their_terms_to_another_attr(tmp_path):
    discover(TEXTS, tmp_path / "terms.tsv", **PATTERN)
    edit(tmp_path / "terms.tsv", wind_farms={"label": "yes"})
    discover(TEXTS, tmp_path / "terms.tsv", attr="orth", **PATTERN)
    assert table_from(tmp_path / "terms.tsv").filter(pl.col("label") == "yes")["key"].to_list() == [
        "Wind farms"
    ]


def test_what_cannot_be_kept_is_not_replaced(tmp_path):
    discover(TEXTS, tmp_path / "terms.xlsx", **PATTERN)
    book = openpyxl.load_workbook(tmp_path / "terms.xlsx")
    book.create_sheet("Questions")["A1"] = "Ask the client"
    book.save(tmp_path / "terms.xlsx")
    (tmp_path / "terms.tsv").write_text("term\tlabel\nwind farm\tperhaps\n")
    for path in (tmp_path / "terms.xlsx", tmp_path / "terms.tsv"):
        before = path.read_bytes()
        with pytest.raises(MweError, match="not replaced"):
            discover(TEXTS, path, **PATTERN)
        assert path.read_bytes() == before


@pytest.mark.parametrize("extension", ["tsv", "csv", "jsonl", "xlsx", "tbx", "xml"])
def test_our_own_definitions_and_headwords_are_not_taken_for_the_users(tmp_path, extension):
    path = tmp_path / f"terms.{extension}"
    spacy_mwe.discover(['A fuel pump is a device that "moves" fuel. We sell oil filters.'], path)
    spacy_mwe.discover(["We sell air hoses."], path)
    assert [entry.term for entry in spacy_mwe.read_lexicon(path)] == ["air hose"]
    assert [each.name for each in tmp_path.iterdir()] == [path.name]


def test_a_typed_definition_outlasts_its_candidate(tmp_path):
    path = tmp_path / "terms.jsonl"
    spacy_mwe.discover(["We sell oil filters."], path)
    path.write_text(json.dumps(json.loads(path.read_text()) | {"definition": "Mine."}))
    for text in ("An oil filter is a part that cleans oil.", "We sell air hoses."):
        spacy_mwe.discover([text], path)
        rows = map(json.loads, path.read_text().splitlines())
        assert {row["term"]: row.get("definition") for row in rows}["oil filter"] == "Mine."
