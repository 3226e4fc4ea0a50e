import itertools
from collections import Counter

import numpy as np
import pytest
from random_docs import ngrams, random_docs
from spacy.tokens import Doc
from spacy.vocab import Vocab

import spacy_mwe
from spacy_mwe.index.suffix_array import sort_suffixes
from spacy_mwe.support.arrays import distinct
from spacy_mwe.support.hashing import KeyIndex
from spacy_mwe.tokens.words import ATTRS


@pytest.mark.parametrize("attr", ATTRS)
@pytest.mark.parametrize("shard_size", [25, 10_000])
def test_counts_equal_brute_force(tmp_path, attr, shard_size):
    docs = random_docs(seed=len(attr) + shard_size)
    index = spacy_mwe.index(docs, tmp_path / "index", shard_size=shard_size, jobs=1)
    assert (len(index.shards) > 1) == (shard_size == 25)
    expected = Counter(ngrams(docs, attr, range(1, 10)))
    words = [*sorted({gram[0] for gram in expected}), "absent/X"]
    queries = [*expected, *itertools.product(words, repeat=2), *(gram * 2 for gram in expected)]
    assert index.count_keys(queries, attr).tolist() == [expected[query] for query in queries]
    # One query takes a binary search, where a batch takes a table.
    for query in queries[::40]:
        assert index.count_keys([query], attr)[0] == expected[query]


def test_a_small_batch_in_a_large_shard(tmp_path):
    docs = random_docs(seed=1, count=600)
    expected = Counter(ngrams(docs, "lemma", [2, 3, 7]))
    queries = list(expected)[::150]
    index = spacy_mwe.index(docs, tmp_path / "index")
    assert index.count_keys(queries).tolist() == [expected[query] for query in queries]


@pytest.mark.parametrize("types", [3, 200, 30_000, 1_200_000])
def test_suffixes_are_sorted_with_codes_of_every_length(types):
    ids = np.random.default_rng(0).choice([0, 1, types // 2, types - 2, types - 1], 300)
    assert sort_suffixes(ids).tolist() == sorted(range(len(ids)), key=lambda i: ids[i:].tolist())


@pytest.mark.parametrize("size", [0, 1, 150, 5000])
def test_key_index_equals_a_dictionary(size):
    hashes = np.random.default_rng(size).integers(0, 2**64, 2 * size + 1, np.uint64)
    keys = distinct(hashes[:size])
    places = {key: place for place, key in enumerate(keys.tolist())}
    found = KeyIndex(keys).lookup(hashes, np.arange(len(keys)), -1)
    assert found.tolist() == [places.get(value, -1) for value in hashes.tolist()]


@pytest.fixture(scope="module")
def cards(tmp_path_factory):
    texts = [
        "I lost a credit card. Two Credit-card firms sold credit cards.",
        "They credit. Card games cannot help Alzheimer's disease, and don’t.",
    ]
    return spacy_mwe.index(texts, tmp_path_factory.mktemp("cards") / "index")


@pytest.mark.parametrize(
    ("phrase", "attr", "count"),
    [
        ("credit cards", None, 3),
        ("CREDIT-CARD", None, 3),
        ("credit\u00a0card", None, 3),
        ("credit card", "lower", 2),
        ("credit card", "orth", 1),
        ("Credit-card", "orth", 1),
        ("credit/VERB", "lemma+pos", 1),
        ("credit card", "lemma+pos", 3),
        ("credit. card", None, 0),
        ("creditcard", None, 0),
        ("cannot help", None, 1),
        ("Alzheimer’s disease", None, 1),
        ("don't", None, 1),
        ("", None, 0),
    ],
)
def test_phrases_are_taken_as_typed(cards, phrase, attr, count):
    assert cards.count(phrase, attr) == count


def test_a_form_with_two_lemmas_counts_as_it_is_used(tmp_path):
    rows = [
        ("saw blades", "saw blade"),
        ("saw blade", "saw blade"),
        ("sees blade", "see blade"),
        ("saw it", "see it"),
    ]
    docs = [Doc(Vocab(), forms.split(), lemmas=lemmas.split()) for forms, lemmas in rows]
    index = spacy_mwe.index(docs, tmp_path / "index")
    assert spacy_mwe.count(index, ["saw blades", "sees blades", "saw it"]) == [2, 1, 1]


def test_tokens_with_spaces_or_hyphens_in_them(tmp_path):
    docs = [Doc(Vocab(), ["in", "New York", "T-cell", "tests"]), Doc(Vocab(), ["T", "cell", "tests"])]
    index = spacy_mwe.index(docs, tmp_path / "index")
    assert spacy_mwe.count(index, ["in New York", "T-cell tests", "T cell tests"]) == [1, 2, 1]


def test_every_discovered_term_can_be_looked_up(cards):
    rows = list(spacy_mwe.discover(cards, ngrams="1-4", min_count=1))
    counts = spacy_mwe.count(cards, [row.term for row in rows])
    assert len(rows) > 40
    assert [row.term for row, count in zip(rows, counts) if count < row.frequency] == []


def test_concordance_lines_have_their_source(cards):
    assert spacy_mwe.kwic(cards, "credit cards", window=2, limit=2) == [
        ("lost a ", "credit card", ". Two", "text 1"),
        (". Two ", "Credit-card", " firms sold", "text 1"),
    ]
