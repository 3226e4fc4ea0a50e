"""Matching and discovery beside spaCy's Matcher, gensim, NLTK and conllu."""

from collections import Counter
from collections.abc import Iterator
from pathlib import Path

import conllu
import spacy
from corpora import converted, doc_bins, tagged, tokenized
from gensim.models.phrases import Phrases
from harness import SIZES, Row, timed
from nltk.collocations import (
    BigramAssocMeasures,
    BigramCollocationFinder,
    TrigramAssocMeasures,
    TrigramCollocationFinder,
)
from spacy.matcher import Matcher
from spacy.tokens import Doc, DocBin

import spacy_mwe
from spacy_mwe.matching.patterns.query import make_query
from spacy_mwe.support.workers import start_workers

PATTERN = "(ADJ|NOUN){1,6} NOUN"
TOKEN_PATTERN = [{"POS": {"IN": ["ADJ", "NOUN"]}, "OP": "{1,6}"}, {"POS": "NOUN"}]
TOKEN_PATTERNS = [[{"POS": {"IN": ["ADJ", "NOUN"]}}] * n + [{"POS": "NOUN"}] for n in range(1, 7)]


def spacy_matcher(vocab: spacy.Vocab, docs: list[Doc]) -> Matcher:
    """Whichever way of writing the pattern is faster."""
    matchers = [Matcher(vocab), Matcher(vocab)]
    for matcher, patterns in zip(matchers, [[TOKEN_PATTERN], TOKEN_PATTERNS]):
        matcher.add("MWE", patterns)
    return min(matchers, key=lambda matcher: timed(lambda: list(map(matcher, docs[:200])))[0])


def nearly(ours: int, theirs: int, tolerance: float = 0.002) -> None:
    """Peers run over sentence ends, so a few matches differ."""
    assert abs(ours - theirs) <= tolerance * theirs, (ours, theirs)


def patterns(millions: int, repeats: int) -> Iterator[Row]:
    index, vocab = tagged(millions), spacy.blank("en").vocab
    docs = list(index.docs(vocab))
    matcher = spacy_matcher(vocab, docs)
    theirs, expected = timed(lambda: sum(len(matcher(doc)) for doc in docs), repeats)

    def match() -> int:
        query = make_query([PATTERN])
        return sum(
            workers.map(lambda shard: query.find(shard.words(keep_hyphens=True)).total, index.shards, wave=8)
        )

    with start_workers() as workers:
        ours, found = timed(match)
    nearly(found, expected)
    yield Row(f"Pattern matching on an open index, {millions}M", ours, "spaCy `Matcher`", theirs, 40)
    docs.clear()

    def count_matches() -> Counter[tuple[str, ...]]:
        counts: Counter[tuple[str, ...]] = Counter()
        fresh = spacy.Vocab()
        for path in folder.iterdir():
            for doc in DocBin().from_disk(path).get_docs(fresh):
                counts.update(
                    tuple(t.lemma_.lower() for t in doc[start:end]) for _, start, end in matcher(doc)
                )
        return counts

    folder = doc_bins(millions)
    theirs, counts = timed(count_matches, repeats)
    ours, table = timed(lambda: spacy_mwe.discover(folder, pattern=PATTERN).to_polars(), repeats)
    assert (
        dict(table.select("key", "count").iter_rows())["special effect"] >= counts["special", "effect"] > 50
    )
    yield Row(
        f"DocBin to candidates with all measures, {millions}M", ours, "`Matcher` and `Counter`", theirs, 4
    )
    yield Row(
        f"`discover` with defaults on an open index, {millions}M",
        timed(lambda: spacy_mwe.discover(index).to_polars(), repeats)[0],
    )


def ngrams(millions: int, repeats: int) -> Iterator[Row]:
    index, sentences = tokenized(millions), []
    for shard in index.shards:
        words = shard.words()
        keys, bounds = words.keys(index.attr()).tolist(), words.boundaries.tolist()
        sentences += [keys[start + 1 : end] for start, end in zip(bounds, bounds[1:])]

    def with_gensim() -> None:
        bigrams = Phrases(sentences, min_count=2, threshold=-1, scoring="npmi").freeze()
        Phrases(bigrams[sentences], min_count=2, threshold=-1, scoring="npmi").export_phrases()

    def with_nltk() -> int:
        scored = 0
        for finder, measures in [
            (BigramCollocationFinder, BigramAssocMeasures),
            (TrigramCollocationFinder, TrigramAssocMeasures),
        ]:
            found = finder.from_documents(sentences)
            found.apply_freq_filter(2)
            scored += len(found.score_ngrams(measures.pmi))
        return scored

    ours, table = timed(lambda: spacy_mwe.discover(index, ngrams="2-3").to_polars(), repeats)
    peers = {"gensim `Phrases`": timed(with_gensim, repeats)[0]}
    if millions == 1:  # NLTK checks the result. It is the slower peer, so it is left out of the long run.
        peers["NLTK"], expected = timed(with_nltk, 1)
        assert len(table) == expected
    peer = min(peers, key=peers.__getitem__)
    yield Row(f"All bigrams and trigrams scored, {millions}M", ours, peer, peers[peer], 5)


def treebank(millions: int, repeats: int) -> Iterator[Row]:
    path: Path = converted(millions, ".conllu")

    def with_nltk() -> int:
        with path.open(encoding="utf-8") as stream:
            sentences = conllu.parse_incr(stream, fields=["id", "form", "lemma"])
            found = BigramCollocationFinder.from_documents([t["lemma"].lower() for t in s] for s in sentences)
        found.apply_freq_filter(2)
        return len(found.score_ngrams(BigramAssocMeasures.likelihood_ratio))

    theirs, expected = timed(with_nltk, 1)
    ours, table = timed(lambda: spacy_mwe.discover(path, ngrams=2).to_polars(), repeats)
    nearly(len(table), expected, 0.02)  # Joining hyphens are words for the peer.
    yield Row(f"CoNLL-U file to ranked candidates, {millions}M", ours, "conllu and NLTK", theirs, 5)


def rows() -> Iterator[Row]:
    for millions in SIZES:
        for compare in (patterns, ngrams, treebank):
            yield from compare(millions, 3 if millions == 1 else 1)
