"""Counts, subcorpora, concordances and collocates against plain Python, across shards."""

import random
from collections import Counter
from math import log2

import pytest
from random_docs import random_docs, sentences

import spacy_mwe
from spacy_mwe import MweError, collocates, count, discover, kwic


@pytest.fixture(params=range(4))
def corpus(request, tmp_path):
    docs = random_docs(request.param, count=60)
    return docs, spacy_mwe.index(docs, tmp_path / "index", shard_size=100)


def chosen(docs):
    """The documents whose source matches "doc *1"."""
    return docs[::10]


PATTERNS = {
    "ADJ NOUN": lambda s, i: [t.pos_ for t in s[i : i + 2]] == ["ADJ", "NOUN"],
    "[lemma=eat] ~{0,2} food": lambda s, i: (
        (s[i].lemma_ == "eat") * sum(t.text == "food" for t in s[i + 1 : i + 4])
    ),
    "[lower=cats] | of big": lambda s, i: (
        s[i].text == "cats" or [t.lemma_ for t in s[i : i + 2]] == ["of", "big"]
    ),
    "[lemma!=cat] [orth=Cat]": lambda s, i: (
        s[i].lemma_ != "cat" and [t.text for t in s[i + 1 : i + 2]] == ["Cat"]
    ),
}


@pytest.mark.parametrize("pattern", PATTERNS)
def test_counts_by_pattern_and_subcorpus(corpus, pattern):
    docs, index = corpus

    def expected(some):
        return sum(PATTERNS[pattern](each, i) for each in sentences(some) for i in range(len(each)))

    assert len(index.shards) > 3
    assert count(index, pattern=pattern) == [expected(docs)] == [kwic(index, pattern=pattern).total]
    assert count(index, pattern=pattern, where="source=doc *1") == [expected(chosen(docs))]
    by_source = count(index, pattern=pattern, by="source")
    for row in by_source.iter_rows(named=True):
        own = [docs[int(row["value"].split()[1]) - 1]]
        size = sum(map(len, sentences(own)))
        assert (row["count"], row["per_million"]) == (
            expected(own),
            pytest.approx(1e6 * expected(own) / size),
        )
    assert by_source["count"].sum() == expected(docs)


@pytest.mark.parametrize("where", [None, "source=doc *1"])
@pytest.mark.parametrize("window", [1, 3])
def test_collocates_in_a_window(corpus, window, where):
    docs, index = corpus
    own = sentences(chosen(docs) if where else docs)
    totals = Counter(token.lemma_ for each in own for token in each)
    near = Counter(
        other.lemma_
        for each in own
        for i, token in enumerate(each)
        for other in each[max(i - window, 0) : i + window + 1]
        if token.lemma_ == "eat" and other != token and other.text.isalpha()
    )
    table = collocates(index, "eats", window=window, where=where)
    assert dict(table.select("collocate", "count").rows()) == near
    # No word counts as rarer than its meetings.
    sizes = {word: max(totals[word], n) + max(totals["eat"], n) for word, n in near.items()}
    expected = [14 + log2(2 * near[word] / sizes[word]) for word in table["collocate"]]
    assert table["log_dice"].to_list() == pytest.approx(expected) == sorted(expected, reverse=True)


def test_documents_and_dispersion(corpus):
    docs, index = corpus
    counts = [
        Counter((a.lemma_, b.lemma_) for s in sentences([doc]) for a, b in zip(s, s[1:])) for doc in docs
    ]
    rows = discover(index, ngrams=2, rank="count", min_documents=5)
    for row in rows:
        own = [each[tuple(row.key.split())] for each in counts]
        deviation = sum(abs(n / row.count - len(doc) / index.n_tokens) for n, doc in zip(own, docs)) / 2
        assert (row.documents, row.dispersion) == (sum(map(bool, own)), pytest.approx(deviation))
    assert len(rows) == sum(n >= 5 for n in Counter(pair for each in counts for pair in each).values())


def test_discover_in_a_subcorpus_against_the_rest(corpus):
    docs, index = corpus
    rows = discover(index, ngrams=2, attr="lower", min_count=1, where="source=doc *1", compare="rest")
    inside, everywhere = (
        Counter(f"{a.text} {b.text}".lower() for s in sentences(some) for a, b in zip(s, s[1:]))
        for some in (chosen(docs), docs)
    )
    assert {row.key: row.count for row in rows} == inside
    assert [row.count_rest for row in rows if "-" not in row.key] == [
        everywhere[row.key] - row.count for row in rows if "-" not in row.key
    ]


def test_both_orders_are_one_row_that_can_be_looked_up(corpus):
    docs, index = corpus
    patterns = ["VERB ~{0,2} ADP", "ADP ~{0,2} VERB"]
    uses = [
        (a.pos_, j - i > 1)
        for each in sentences(docs)
        for i, a in enumerate(each)
        for j, b in enumerate(each[i + 1 : i + 4], i + 1)
        if {a.pos_, b.pos_} == {"VERB", "ADP"}
    ]
    (row,) = discover(index, pattern=patterns)
    orders = Counter(first for first, _ in uses)
    assert row.key == ("eat of" if orders["VERB"] >= orders["ADP"] else "of eat")
    assert (row.count, row.reordered) == (len(uses), pytest.approx(min(orders.values()) / len(uses)))
    assert row.split == pytest.approx(sum(is_split for _, is_split in uses) / len(uses))
    assert count(index, [row.term, row.key, "no row"], pattern=patterns) == [row.count, row.count, 0]


def test_sorting_and_sampling(corpus):
    _, index = corpus
    lines = kwic(index, "cat")
    by_left = kwic(index, "cat", sort="left")
    assert sorted(by_left) == sorted(lines)
    assert (keys := [line.left.lower().split()[::-1] for line in by_left]) == sorted(keys)
    assert (
        kwic(index, "cat", sort="right", limit=3)
        == sorted(lines, key=lambda line: line.right.lower().split())[:3]
    )
    sample = kwic(index, "cat", sample=5, seed=1)
    assert (len(sample), sample.total) == (5, len(lines)) and set(sample) <= set(lines)
    assert sample == kwic(index, "cat", sample=5, seed=1) != kwic(index, "cat", sample=5, seed=2)


def test_lists_of_tokens_are_input():
    rng = random.Random(0)
    lists = [rng.choices(["new", "york", "times"], k=rng.randrange(6)) for _ in range(50)]
    expected = Counter(" ".join(pair) for each in lists for pair in zip(each, each[1:]))
    assert {row.key: row.count for row in discover(iter(lists), ngrams=2)} == expected
    with pytest.raises(MweError, match="token is a string"):
        discover([["a", 1]], ngrams=2)
