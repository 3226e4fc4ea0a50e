"""Matching and discovery beside spaCy's Matcher, gensim, NLTK and conllu."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping
from pathlib import Path

import conllu
import polars as pl
import spacy
from corpora import converted, doc_bins, plain, tagged, tokenized
from gensim.models.phrases import Phrases
from harness import SIZES, Row, timed
from nltk.collocations import (
    AbstractCollocationFinder,
    BigramAssocMeasures,
    BigramCollocationFinder,
    TrigramAssocMeasures,
    TrigramCollocationFinder,
)
from spacy.matcher import Matcher
from spacy.tokens import Doc, DocBin, Span

import spacy_mwe

PATTERN = "(ADJ|NOUN){1,6} NOUN"
TOKEN_PATTERN = [{"POS": {"IN": ["ADJ", "NOUN"]}, "OP": "{1,6}"}, {"POS": "NOUN"}]
TOKEN_PATTERNS = [[{"POS": {"IN": ["ADJ", "NOUN"]}}] * n + [{"POS": "NOUN"}] for n in range(1, 7)]


def spacy_matcher(vocab: spacy.Vocab, docs: list[Doc]) -> Matcher:
    """Whichever way of writing the pattern is faster."""
    matchers = [Matcher(vocab), Matcher(vocab)]
    for matcher, patterns in zip(matchers, [[TOKEN_PATTERN], TOKEN_PATTERNS]):
        matcher.add("MWE", patterns)
    return min(matchers, key=lambda matcher: timed(lambda: list(map(matcher, docs[:200])))[0])


def within_sentence(span: Span) -> bool:
    """spaCy's matchers run over sentence ends. Such matches are left out of the check, at no cost to their time."""
    return not any(token.is_sent_start for token in span[1:])


def counts_of(candidates: pl.DataFrame) -> dict[str, int]:
    return dict(candidates.select("key", "count").iter_rows())


def frequent(counts: Mapping[str, int]) -> dict[str, int]:
    return {key: count for key, count in counts.items() if count >= 2}


def patterns(millions: int, repeats: int) -> Iterator[Row]:
    path, vocab = plain(millions).path, spacy.blank("en").vocab
    docs = list(spacy_mwe.Index(path).docs(vocab))
    matcher = spacy_matcher(vocab, docs)

    def matches(docs: Iterable[Doc]) -> Iterator[Span]:
        return (doc[start:end] for doc in docs for _, start, end in matcher(doc))

    def count(spans: Iterable[Span]) -> Counter[str]:
        return Counter(" ".join([token.lemma_ for token in span]).lower() for span in spans)

    def discover(source: Path) -> pl.DataFrame:
        return spacy_mwe.discover(source, pattern=PATTERN).to_polars()

    expected = frequent(count(filter(within_sentence, matches(docs))))
    theirs, (ours, found) = (
        timed(lambda: count(matches(docs)), repeats)[0],
        timed(lambda: discover(path), repeats),
    )
    assert counts_of(found) == expected
    peer = "`Matcher` and `Counter`"
    yield Row(
        f"A pattern's candidates from an index, {millions}M", ours, f"{peer} on `Doc`s in memory", theirs
    )
    docs.clear()

    def unpacked() -> Iterator[Doc]:
        fresh = spacy.Vocab()
        return (doc for file in folder.iterdir() for doc in DocBin().from_disk(file).get_docs(fresh))

    folder = doc_bins(millions)
    theirs = timed(lambda: count(matches(unpacked())), repeats)[0]
    ours, found = timed(lambda: discover(folder), repeats)
    assert counts_of(found) == expected
    yield Row(f"The same from DocBins, {millions}M", ours, peer, theirs)
    index = tagged(millions).path
    ours = timed(lambda: spacy_mwe.discover(index).to_polars(), repeats)[0]
    yield Row(f"`discover` with defaults on an index, {millions}M", ours)


def ngrams(millions: int, repeats: int) -> Iterator[Row]:
    index, sentences = tokenized(millions), []
    for shard in index.shards:
        words = shard.words()
        keys, bounds = words.keys(index.attr()).tolist(), words.boundaries.tolist()
        sentences += [keys[start + 1 : end] for start, end in zip(bounds, bounds[1:])]

    def with_gensim() -> dict[str, int]:
        phrases = Phrases(sentences, min_count=2, threshold=-1, scoring="npmi", delimiter=" ")
        return {key: phrases.vocab[key] for key in phrases.export_phrases()}

    theirs, expected = timed(with_gensim, repeats)
    ours, found = timed(lambda: spacy_mwe.discover(index.path, ngrams=2).to_polars(), repeats)
    assert counts_of(found) == expected
    yield Row(f"All bigrams scored, {millions}M", ours, "gensim `Phrases`", theirs)

    def with_nltk() -> dict[str, int]:
        counts = {}
        for finder, measures in [
            (BigramCollocationFinder, BigramAssocMeasures),
            (TrigramCollocationFinder, TrigramAssocMeasures),
        ]:
            counts |= scored_by_nltk(finder.from_documents(sentences), measures.pmi)
        return counts

    theirs, expected = timed(with_nltk, 1)
    ours, found = timed(lambda: spacy_mwe.discover(index.path, ngrams="2-3").to_polars(), repeats)
    assert counts_of(found) == expected
    yield Row(f"All bigrams and trigrams scored, {millions}M", ours, "NLTK", theirs)


def scored_by_nltk(finder: AbstractCollocationFinder, measure: Callable[..., float]) -> dict[str, int]:
    finder.apply_freq_filter(2)
    return {" ".join(words): finder.ngram_fd[words] for words, _ in finder.score_ngrams(measure)}


def treebank(millions: int, repeats: int) -> Iterator[Row]:
    path: Path = converted(millions, ".conllu")

    def with_nltk() -> dict[str, int]:
        with path.open(encoding="utf-8") as stream:
            sentences = conllu.parse_incr(stream, fields=["id", "form", "lemma"])
            found = BigramCollocationFinder.from_documents([t["lemma"].lower() for t in s] for s in sentences)
        return scored_by_nltk(found, BigramAssocMeasures.likelihood_ratio)

    theirs, expected = timed(with_nltk, 1)
    ours, found = timed(lambda: spacy_mwe.discover(path, ngrams=2).to_polars(), repeats)
    assert counts_of(found) == expected
    yield Row(f"CoNLL-U file to ranked candidates, {millions}M", ours, "conllu and NLTK", theirs)


def rows() -> Iterator[Row]:
    for millions in SIZES:
        for compare in (patterns, ngrams, treebank):
            yield from compare(millions, 3 if millions == 1 else 1)
