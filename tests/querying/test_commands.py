"""count, kwic and collocates, as a linguist calls them on tagged English."""

import polars as pl
import pytest
from openpyxl import load_workbook

import spacy_mwe
from spacy_mwe import MweError, collocates, count, discover, kwic

ROWS = [
    {"text": "She gives a fine performance. He gave it up.", "genre": "film", "year": 1999},
    {"text": "They gave a <bad> performance. A strong performance was given.", "genre": "film", "year": 2005},
    {"text": "The performance improved. We gave up.", "genre": ["news", "sport"], "year": 2010},
]


@pytest.fixture(scope="module", params=[False, True], ids=["tagged", "parsed"])
def index(request, tmp_path_factory):
    return spacy_mwe.index(ROWS, tmp_path_factory.mktemp("index") / "index", parse=request.param)


def test_an_entry_is_found_as_the_ruler_finds_it(index, nlp):
    nlp.add_pipe("mwe_ruler").add_entries(["give a performance"])
    expected = [each.text for row in ROWS for each in nlp(row["text"])._.mwes]
    assert kwic(index, entry="give a performance").to_polars()["members"].to_list() == expected
    assert len(expected) == 3


def test_every_row_of_discover_can_be_looked_up(index):
    for preset in ("light-verb", "verb-particle"):
        rows = discover(index, patterns=preset, min_count=1)
        assert len(rows) and count(index, [row.term for row in rows], pattern=preset) == [
            row.count for row in rows
        ]


def test_an_absent_phrase_with_split_uses_says_how_to_see_them(cli, index):
    result = cli("count", index.path, "give performance", "improved news")
    assert result.stdout == "0\tgive performance\n0\timproved news\n"
    assert result.stderr.count("--entry") == 1


@pytest.mark.parametrize(
    ("where", "expected"),
    [
        (["genre=sport"], 1),
        (["genre=film", "genre=news"], 4),
        (["genre=film", "year>=2000"], 2),
        (["genre!=film"], 1),
        ({"year": [1999, 2010]}, 2),
    ],
)
def test_where(index, where, expected):
    assert count(index, "performance", where=where) == [expected]


@pytest.mark.parametrize(
    ("where", "message"),
    [("gnre=film", "They have: genre"), ("genre=Film", "film, news"), ("film", "FIELD=VALUE")],
)
def test_a_mistyped_where_is_no_count_of_0(index, where, message):
    for task in (lambda: count(index, "performance", where=where), lambda: discover(ROWS, where=where)):
        with pytest.raises(MweError, match=message):
            task()


def test_count_by_a_field(cli, index):
    lines = cli("count", index.path, "--entry", "give up", "--by", "year").stdout.splitlines()
    assert lines == ["1\tgive up\t1999\t90909.09", "0\tgive up\t2005\t0.00", "1\tgive up\t2010\t125000.00"]


def test_a_concordance_lines_up_and_shows_members(cli, index):
    result = cli("kwic", index.path, "--entry", "give up", "--width", 12)
    assert [line[12:].split(".")[0] for line in result.stdout.splitlines()] == ["[gave] it [up]", "gave up"]
    assert "2" in result.stderr


def test_a_concordance_is_exported(index, tmp_path):
    for name in ("a.tsv", "a.xlsx", "a.html"):
        kwic(index, "performance", tmp_path / name)
    assert pl.read_csv(tmp_path / "a.tsv", separator="\t")["match"].to_list() == ["performance"] * 4
    assert load_workbook(tmp_path / "a.xlsx").active.max_row == 5
    page = (tmp_path / "a.html").read_text()
    assert page.count("<b>performance</b>") == 4 and "<bad>" not in page


def test_collocates_by_relation(index):
    table = collocates(index, "performance")
    found = {
        (word, relation): n for word, relation, n in table.select("collocate", "relation", "count").rows()
    }
    assert (
        found["give", "object of"] >= 1 and found["fine", "modifier"] == found["improve", "subject of"] == 1
    )
    assert table.filter(collocate="fine")["example"].to_list() == ["She gives a fine performance."]


def test_cql_where_it_differs(cli, index):
    query = '[lemma="give|take" & tag="V.*"] []{0,3} [tag="RP"]'
    assert count(index, pattern=query) == [2]
    result = cli("count", index.path, "--pattern", '[lemma="give|take"]')
    assert result.stdout.startswith("0\t") and "--cql" in result.stderr
    assert count(index, pattern='[lemma="give|take"]', cql=True) == [5]


def test_a_marked_corpus_gives_its_lexicon(assets, tmp_path):
    spacy_mwe.convert(assets / "sample.cupt", tmp_path / "lexicon.tsv")
    table = pl.read_csv(tmp_path / "lexicon.tsv", separator="\t")
    assert table["count"].sum() == 14 and table["category"].null_count() == 0
    assert table.row(0)[0] == "credit card"
