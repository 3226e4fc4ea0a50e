"""The command, and the data that it puts into a page."""

import json
import re

import pytest

import spacy_mwe
from spacy_mwe.discovery.schema import MEASURES
from spacy_mwe.review_page import listing
from spacy_mwe.review_page.explanations import explain

QUIET = {"lang": "en", "jobs": 1}


def content(path, name="candidates"):
    return json.loads(re.search(f'id="{name}">(.*?)</script>', path.read_text("utf-8"))[1])


def values(path):
    return {measure["name"]: measure["values"] for measure in content(path)["measures"]}


def test_a_saved_list_with_its_corpus_shows_what_discovery_does(corpus, tmp_path):
    spacy_mwe.review(spacy_mwe.discover(corpus, tmp_path / "t.xlsx", **QUIET), tmp_path / "found.html")
    spacy_mwe.review(corpus, tmp_path / "saved.html", candidates=tmp_path / "t.xlsx", **QUIET)
    found, saved = tmp_path / "found.html", tmp_path / "saved.html"
    assert content(saved, "evidence-0") == content(found, "evidence-0")
    assert content(saved)["term"] == content(found)["term"]
    assert values(saved) == values(found)


def test_a_word_list_gets_counts_and_lines_from_the_corpus(corpus, tmp_path, cli):
    (tmp_path / "glossary.txt").write_text("kite line\nWind-Shaft\n")
    page = tmp_path / "page.html"
    result = cli(
        "review", corpus, "--candidates", tmp_path / "glossary.txt", "--lines", 3, "-o", page, "--lang", "en"
    )
    assert result.returncode == 0, result.stderr
    assert values(page)["count"] == [0, 25]
    absent, (counts, _, lines) = content(page, "evidence-0")
    assert (absent, counts, len(lines)) == ([[], None, None], [22, 3], 3)


def test_lines_are_spread_evenly_whatever_the_shards(corpus):
    texts = [f"Line {number} has a red fox." for number in range(20)]
    for shard_size in (30, 1000):
        found = spacy_mwe.discover(texts, pattern="red fox", model="blank", shard_size=shard_size, jobs=1)
        assert list(found.occurrences(4, spread=True)["source"]) == ["text 1", "text 6", "text 11", "text 16"]
        assert list(found.occurrences(2)["source"]) == ["text 1", "text 2"]
        assert len(found.occurrences(spread=True)) == 20


def test_the_tail_of_a_long_list_gets_fewer_lines_unless_lines_are_asked_for(corpus, tmp_path, monkeypatch):
    monkeypatch.setattr(listing, "TAIL_START", 1)
    for lines, expected in [(None, [12, 3]), (15, [15, 15])]:
        spacy_mwe.review(corpus, tmp_path / "page.html", rank="count", top=2, lines=lines, **QUIET)
        assert [len(lines) for *_, lines in content(tmp_path / "page.html", "evidence-0")] == expected


def test_a_glossary_as_labels_accepts_its_terms_and_an_unlabelled_table_does_not(corpus, tmp_path):
    found = spacy_mwe.discover(corpus, tmp_path / "table.tsv", **QUIET)
    (tmp_path / "glossary.txt").write_text("yaw motor\n")
    spacy_mwe.review(
        found, tmp_path / "page.html", labels=[tmp_path / "glossary.txt", tmp_path / "table.tsv"]
    )
    record = {"term": "yaw motor", "key": "", "pos": "", "cells": [["label", "yes"]], "isWork": True}
    assert content(tmp_path / "page.html")["earlier"] == [{"records": [record], "isExport": False}]


def test_no_lines_means_no_text_from_the_corpus(corpus, tmp_path):
    spacy_mwe.review(
        spacy_mwe.discover(corpus, tmp_path / "t.tsv", **QUIET), tmp_path / "found.html", lines=0
    )
    spacy_mwe.review(None, tmp_path / "saved.html", candidates=tmp_path / "t.tsv", lines=0)
    assert "We checked" in (tmp_path / "t.tsv").read_text()
    assert not any("We checked" in page.read_text("utf-8") for page in tmp_path.glob("*.html"))


def test_every_measure_is_explained():
    sentences = {explain(name)[1] for name in (*MEASURES, "count", "frequency", "score", "mine")}
    assert len(sentences) == len(MEASURES) + 4
    assert explain("log_dice_web")[0] == "logDice (web)"


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("-o page.html", "Nothing to review"),
        ("texts -o page.tsv", "End its name with .html"),
        ("texts -o texts/a.html", "also an input"),
        ("texts/a.html -o texts/a.html", "also an input"),
        ("texts --lines -1 -o page.html", "--lines"),
        ("--candidates list.tsv --min-count 3 -o page.html", "--min-count has no effect"),
        ("--candidates list.tsv --labels absent.tsv -o page.html", "absent.tsv does not exist"),
    ],
)
def test_refusals(arguments, message, cli, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "texts").mkdir()
    (tmp_path / "texts" / "a.html").write_text("<p>Some text.")
    (tmp_path / "list.tsv").write_text("term\nwind shaft\n")
    result = cli("review", *arguments.split())
    assert result.returncode == 1 and message in result.stderr
    assert not list(tmp_path.rglob("page.*"))


def test_candidates_display_in_a_notebook_and_become_data_frames():
    from lxml import html

    found = spacy_mwe.discover(["A red fox <b>ran</b> off."] * 3, pattern="red fox", model="blank", jobs=1)
    cells = [cell.text_content() for cell in html.fromstring(found._repr_html_()).iter("td")]
    assert "red fox" in cells and "A red fox <b>ran</b> off." in cells
    frame = found.to_pandas()
    assert list(frame.columns) == found.to_polars().columns
    assert (frame["term"][0], frame["count"].sum(), frame["pmi"].dtype) == ("red fox", 3, float)
