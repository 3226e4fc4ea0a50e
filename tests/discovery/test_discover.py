import math
from collections import Counter

import numpy as np
import polars as pl
import pytest
from polars.testing import assert_frame_equal
from random_docs import ngrams, random_docs, sentences
from spacy.tokens import Doc
from spacy.vocab import Vocab

import spacy_mwe
from spacy_mwe import MweError, discover
from spacy_mwe.discovery import candidates, extraction
from spacy_mwe.measures.association import signed_g2


@pytest.mark.parametrize("attr", ["lemma", "orth"])
@pytest.mark.parametrize("shard_size", [40, 10_000])
def test_counts_and_measures_equal_brute_force(attr, shard_size):
    docs = random_docs(5, count=30)
    counts = Counter(ngrams(docs, attr, range(1, 5)))
    total = sum(count for gram, count in counts.items() if len(gram) == 1)
    wanted = {gram: count for gram, count in counts.items() if len(gram) > 1 and count >= 2}
    rows = list(discover(docs, ngrams="2-4", min_count=2, attr=attr, shard_size=shard_size))
    assert {tuple(row.key.split()): row.count for row in rows} == wanted
    assert [row.score for row in rows] == sorted((row.log_likelihood for row in rows), reverse=True)
    for row in rows:
        gram = tuple(row.key.split())
        expected = math.prod(counts[(word,)] for word in gram) / total ** (len(gram) - 1)
        splits = np.array([(counts[gram[:cut]], counts[gram[cut:]]) for cut in range(1, len(gram))], float)
        around = [
            n for other, n in wanted.items() if other != gram and f" {row.key} " in f" {' '.join(other)} "
        ]
        assert row.frequency == row.count
        assert row.pmi == pytest.approx(math.log2(row.count / expected))
        assert row.log_likelihood == pytest.approx(signed_g2(np.array(row.count), *splits.T, total).min())
        assert row.c_value == pytest.approx(
            math.log2(len(gram)) * (row.count - sum(around) / max(len(around), 1))
        )


@pytest.mark.parametrize(
    "options", [{}, {"pattern": "NOUN ~{0,2} []"}, {"ngrams": "1-3", "attr": "lower+pos", "local_maxs": True}]
)
def test_results_do_not_depend_on_shards_partitions_or_workers(monkeypatch, options):
    docs = random_docs(7, count=40)
    whole = discover(docs, min_count=1, jobs=1, **options).to_polars()
    monkeypatch.setattr(extraction, "PARTITION_ROWS", 15)
    monkeypatch.setattr(candidates, "PARTITION_ROWS", 15)
    assert len(whole) > 3
    assert_frame_equal(discover(docs, min_count=1, jobs=2, shard_size=60, **options).to_polars(), whole)


def test_count_is_matches_and_frequency_ignores_tags():
    docs = random_docs(2, count=40)
    pairs = [
        (a, b) for s in sentences(docs) for a, b in zip(s, s[1:]) if (a.lemma_, b.lemma_) == ("big", "cat")
    ]
    # Two patterns that match the same words give one occurrence.
    row = next(
        r for r in discover(docs, pattern=["ADJ NOUN", "big NOUN"], attr="lemma+pos") if r.key == "big cat"
    )
    assert (row.count, row.frequency) == (sum(b.pos_ == "NOUN" for _, b in pairs), len(pairs))
    assert row.count < row.frequency


TEXTS = [
    "T-cell receptors",
    "The T cell receptor was found in the blood of the patient.",
    "We saw that T-cell receptors bind. A wind farm is a wind farm.",
]


@pytest.fixture(scope="module")
def docs(english):
    return list(english.pipe(TEXTS))


def test_a_row(docs):
    found = discover(docs, rank="c_value")
    assert found[0][:5] == ("T cell receptor", "t cell receptor", "NOUN NOUN NOUN", 3, 3)
    assert found[0].forms == ["T-cell receptors", "T cell receptor"]
    assert found[0].example == "We saw that T-cell receptors bind."
    assert found.occurrences().filter(pl.col("row") == 0)["match"].to_list() == [
        "T-cell receptors",
        "T cell receptor",
        "T-cell receptors",
    ]


@pytest.mark.parametrize(
    ("options", "keys"),
    [
        ({}, {"t cell receptor", "t cell", "cell receptor", "wind farm"}),
        ({"min_count": 3, "max_length": 2}, {"t cell", "cell receptor"}),
        ({"match": "longest", "overlap": False}, {"t cell receptor", "wind farm"}),
        ({"exclude": ["Wind-Farm", "T cell receptors", "t-cell"]}, {"cell receptor"}),
        ({"without_word": ["receptor"]}, {"t cell", "wind farm"}),
        ({"rank": "count", "min_score": 3, "min_length": 3}, {"t cell receptor"}),
        ({"ngrams": 2, "without_tag": ["DET"], "without_word": ["cell"]}, {"wind farm"}),
        ({"ngrams": 3, "edge_stop_words": False}, {"t cell receptor"}),
        ({"local_maxs": True}, {"t cell receptor", "wind farm"}),
        ({"min_count": 99}, set()),
    ],
)
def test_filters(docs, options, keys):
    assert {row.key for row in discover(docs, **{"min_count": 2, "fragments": True} | options)} == keys


@pytest.mark.parametrize("rank", ["weirdness", "tf_idf", "npmi", "frequency", "default"])
def test_rankings_are_sorted_and_finite(docs, rank):
    scores = [row.score for row in discover(docs, rank=rank, min_count=1, top=5, fragments=True)]
    assert len(scores) == 5 and np.isfinite(scores).all()
    assert scores == sorted(scores, reverse=True)


def test_annotated_input_is_not_taken_for_english():
    doc = Doc(Vocab(), ["other", "cats"] * 2, pos=["ADJ", "NOUN"] * 2)
    assert "other cats" in [row.term for row in discover([doc])]
    assert "other cats" not in [row.term for row in discover([doc], lang="en")]
    with pytest.raises(MweError, match="`lang`"):
        discover([doc], rank="weirdness")


def pairs(texts, **options):
    docs = [Doc(Vocab(), text.split()) for text in texts]
    return {row.key: row.count for row in discover(docs, ngrams=2, min_count=1, **options)}


def test_truecase_goes_by_running_text():
    texts = [
        "in AIDS care",
        "of AIDS care",
        "hearing aids care",
        "of NaCl salt",
        "Hearing aids help",
        "HEARING AIDS",
    ]
    found = pairs(texts, truecase=True)
    assert [found[key] for key in ("AIDS care", "aids care", "NaCl salt", "hearing aids")] == [2, 1, 1, 2]


def test_split_words_and_skip_acronyms():
    found = pairs(
        ["T-cell count", "T cell/ratio", "virus ( HIV ) type", "virus ( rare ) type"],
        split_words=True,
        skip_acronyms=True,
    )
    assert [found[key] for key in ("t cell", "cell ratio", "virus type", "( rare")] == [2, 1, 1, 1]


def test_wind_energy_terms_come_first(shared, tmp_path):
    text = (shared / "acter/wind/texts/wind_en_01.txt").read_text("utf-8")[:100_000]
    best = {row.key for row in spacy_mwe.discover([text], top=50)}
    assert {"wind turbine", "tip speed ratio", "power coefficient"} <= best
