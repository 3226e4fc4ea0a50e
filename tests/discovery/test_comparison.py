import gzip
import math
import random
from collections import Counter
from xml.etree import ElementTree

import numpy as np
import polars as pl
import pytest
from scipy.stats import chi2_contingency

import spacy_mwe
from spacy_mwe import MweError, SourceCounts, count_sources, discover, learn
from spacy_mwe.measures.association import ASSOCIATION_MEASURES


def random_sentences(seed, words):
    rng = random.Random(seed)
    return [rng.choices(words, k=rng.randint(2, 9)) for _ in range(150)]


HERE, THERE = random_sentences(0, "abcdefg"), random_sentences(1, "aabcdefh")
COUNTS = Counter(" ".join(s[i : i + n]) for s in THERE for n in (1, 2, 3) for i in range(len(s) - n + 1))
SIZE = sum(map(len, THERE))


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("comparison")
    for name, sentences in [("here", HERE), ("there", THERE)]:
        (folder / f"{name}.moses").write_text("\n".join(map(" ".join, sentences)))
    spacy_mwe.index(folder / "there.moses", folder / "there.idx", shard_size=300)
    return folder


def compared(folder, source, **options):
    return discover(folder / "here.moses", ngrams="1-3", compare=source, **options).to_polars()


def test_an_index_gives_true_counts_measures_and_contrast(folder):
    theirs = {row.key: row for row in discover(folder / "there.moses", ngrams="1-3", min_count=1)}
    size = sum(map(len, HERE))
    rows = compared(folder, folder / "there.idx").rows(named=True)
    assert {row["count_there"] > 0 for row in rows} == {False, True}
    for row in rows:
        here, there = row["count"], COUNTS[row["key"]]
        assert row["count_there"] == there
        for name in ASSOCIATION_MEASURES:
            absent = 0 if name in ("mle", "dice", "min_sensitivity") else None
            assert row[f"{name}_there"] == pytest.approx(
                getattr(theirs[row["key"]], name) if there else absent
            )
        assert row["log_ratio_there"] == pytest.approx(math.log2(here / size / (there or 0.5) * SIZE))
        g2 = chi2_contingency([[here, size - here], [there, SIZE - there]], False, "log-likelihood").statistic
        assert row["keyness_there"] == pytest.approx(math.copysign(g2, here / size - there / SIZE))


def test_shards_and_the_order_of_work_change_nothing(folder):
    late = compared(folder, folder / "there.idx")
    early = compared(folder, folder / "there.idx", rank="pmi_there", shard_size=200, jobs=1)
    assert early["score"].to_list() == late["pmi_there"].sort(descending=True, nulls_last=True).to_list()
    assert early.drop("score").sort("key").equals(late.drop("score").sort("key"))
    assert compared(folder, folder / "there.idx", min_count=10**6).columns == late.columns


@pytest.mark.parametrize(
    ("name", "header", "line", "encoding"),
    [
        ("there.tsv", "", "{ngram}\t{count}\n", "utf-8"),
        ("there.txt.gz", "", "{count}\t{ngram}\r\n", "utf-16"),
        ("there.csv", "My counts;;\n\nID;Frequency;Term\n", '1;{count};"{ngram}"\n;;\n', "utf-8-sig"),
        ("there.csv", "# made by hand\nngram,count\n", "{ngram},{count}\n", "utf-8"),
    ],
)
def test_a_table_gives_what_its_corpus_does(folder, tmp_path, name, header, line, encoding):
    content = header + "".join(line.format(ngram=ngram.upper(), count=n) for ngram, n in COUNTS.items())
    (tmp_path / name).write_bytes(
        (gzip.compress if name.endswith(".gz") else bytes)(content.encode(encoding))
    )
    assert compared(folder, tmp_path / name).equals(compared(folder, folder / "there.idx"))


def test_what_a_table_cannot_know_is_missing(folder, tmp_path, caplog):
    (tmp_path / "t.tsv").write_text("a b\t3\nA-B\t2\n")
    rows = {row["key"]: row for row in compared(folder, tmp_path / "t.tsv").rows(named=True)}
    assert [rows[key]["count_t"] for key in ("a b", "b a", "a")] == [5, 0, None]
    assert rows["a b"]["mle_t"] is None
    assert "does not state its true size" in caplog.text
    (tmp_path / "t.tsv").write_text("# total: 1,000\na b\t5\na\t9\n")
    row = compared(folder, tmp_path / "t.tsv").row(by_predicate=pl.col("key") == "a b", named=True)
    assert (row["mle_t"], row["pmi_t"]) == (0.005, None)


def test_an_index_may_be_cut_and_lemmatized_in_another_way(tmp_path):
    (tmp_path / "a.moses").write_text("T-cells|t-cell grow|grow\nred|red cells|cell")
    (tmp_path / "b.moses").write_text("t-cells grow")
    spacy_mwe.index(tmp_path / "b.moses", tmp_path / "b")
    texts = ["T-cells grow. Red cells, one red cell."]
    other = spacy_mwe.index(texts, tmp_path / "b", model="blank", append=True)
    rows = discover(tmp_path / "a.moses", ngrams=2, min_count=1, compare={"other": other})
    assert {row.term: row.count_other for row in rows} == {"T-cells grow": 2, "red cells": 1}


def test_the_command_line_takes_several_sources_and_writes_them_to_xml(cli, folder, tmp_path):
    sources = ["--compare", f"corpus={folder}/there.idx", "--compare", folder / "there.idx"]
    assert not cli(
        "discover", folder / "here.moses", "--ngrams", "2", *sources, "-o", tmp_path / "a.xml"
    ).returncode
    root = ElementTree.parse(tmp_path / "a.xml")
    sizes = {each.get("name"): int(each.get("value")) for each in root.iter("corpussize")}
    assert sizes == {"main_corpus": sum(map(len, HERE)), "corpus": SIZE, "there": SIZE}
    for word in root.iterfind("cand/ngram/w"):
        assert int(word.find("freq[@name='there']").get("value")) == COUNTS[word.get("surface")]
    assert root.find("cand/features/feat[@name='t_there']") is not None


def test_review_shows_the_columns(cli, folder, tmp_path):
    def page(*options):
        assert not cli(
            "review", folder / "here.moses", "--ngrams", "2", *options, "-o", tmp_path / "a.html"
        ).returncode
        return (tmp_path / "a.html").read_text("utf-8")

    assert "keyness_there" in page("--compare", folder / "there.idx", "--rank", "pmi_there")
    assert "keyness_there" not in page()


class Oracle:
    """Knows only the phrases in `wanted`, which nothing in the corpus gives away."""

    unit = "tokens"

    def __init__(self, wanted):
        self.wanted, self.calls = wanted, 0

    def count(self, phrases):
        self.calls += 1
        return SourceCounts(
            np.array([100 * (t in self.wanted or " " not in t) for t in phrases.texts]), 10**6
        )


def test_a_registered_source_is_a_feature_that_its_ranker_needs(cli, folder, tmp_path):
    terms = sorted(row.term for row in discover(folder / "here.moses", ngrams=3, min_count=1))
    oracle = Oracle(set(random.Random(0).sample(terms, 60)))
    count_sources.register("oracle", func=lambda argument, settings: oracle)
    options = {"ngrams": 3, "min_count": 1}
    assert learn(folder / "here.moses", sorted(oracle.wanted), **options).report["f"] < 0.6
    report = learn(
        folder / "here.moses", sorted(oracle.wanted), tmp_path / "r", compare="oracle:", **options
    ).report
    assert (report["f"], oracle.calls) == (1, 1)
    best = discover(folder / "here.moses", rank=tmp_path / "r", compare={"oracle": oracle}, top=60, **options)
    assert {row.term for row in best} == oracle.wanted
    result = cli("discover", folder / "here.moses", "--ngrams", "3", "--rank", tmp_path / "r")
    assert result.returncode == 1
    assert "--compare oracle=SOURCE" in result.stderr


@pytest.mark.parametrize(
    ("table", "options", "problem"),
    [
        ("a\t1\nb\t2\nc\tmany\n", {}, "t.tsv, line 3: expected one n-gram and one whole number"),
        ("a\t1\nb\t2\nc\t-1\n", {}, "t.tsv, line 3"),
        ("a\t1999\t5\n", {}, "t.tsv, line 1"),
        ("Just some text.\n", {}, "index it first"),
        ("", {}, "holds no counts"),
        ("a\t1\n", {"output": "t.tsv"}, "also an input"),
        ("a\t1\n", {"compare": ["t.tsv", "t=t.tsv"]}, "Two sources are called t"),
        ("a\t1\n", {"compare": "a b=t.tsv"}, "cannot name a source"),
        ("a\t1\n", {"compare": "absent.tsv"}, "no such index or table"),
        ("a\t1\n", {"rank": "keyness_other"}, 'compare="other=SOURCE"'),
    ],
)
def test_bad_sources_are_refused(folder, tmp_path, monkeypatch, table, options, problem):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "t.tsv").write_text(table)
    with pytest.raises(MweError, match=problem):
        discover(folder / "here.moses", ngrams=2, **{"compare": "t.tsv"} | options)
