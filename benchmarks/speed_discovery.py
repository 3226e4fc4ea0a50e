"""Matching and discovery beside spaCy's Matcher, gensim, NLTK and conllu."""

import json
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping
from pathlib import Path
from tempfile import TemporaryDirectory

import conllu
import numpy as np
import polars as pl
import spacy
from corpora import converted, doc_bins, plain, tagged, tokenized
from gensim.models.phrases import Phrases
from harness import SIZES, Row, run_command, run_python, timed
from nltk.collocations import (
    AbstractCollocationFinder,
    BigramAssocMeasures,
    BigramCollocationFinder,
    TrigramAssocMeasures,
    TrigramCollocationFinder,
)
from spacy.matcher import Matcher
from spacy.tokens import Doc, Span

import spacy_mwe
from spacy_mwe.languages.spelling import fold

PATTERN = "(ADJ|NOUN){1,6} NOUN"
TOKEN_PATTERN = [{"POS": {"IN": ["ADJ", "NOUN"]}, "OP": "{1,6}"}, {"POS": "NOUN"}]
TOKEN_PATTERNS = [[{"POS": {"IN": ["ADJ", "NOUN"]}}] * n + [{"POS": "NOUN"}] for n in range(1, 7)]
COUNTING = """
import collections, json, pathlib, sys, spacy
vocab = spacy.Vocab()
matcher = spacy.matcher.Matcher(vocab)
matcher.add("MWE", json.loads(sys.argv[3]))
bins = (spacy.tokens.DocBin().from_disk(path) for path in pathlib.Path(sys.argv[1]).iterdir())
spans = (doc[start:end] for each in bins for doc in each.get_docs(vocab) for _, start, end in matcher(doc))
counts = collections.Counter(" ".join([token.lemma_ for token in span]).lower() for span in spans)
pathlib.Path(sys.argv[2]).write_text("".join(f"{key} {n}\\n" for key, n in counts.most_common() if n > 1))
"""


def spacy_matcher(vocab: spacy.Vocab, docs: list[Doc]) -> tuple[Matcher, list[list[dict]]]:
    """Whichever way of writing the pattern is faster."""
    ways = [(Matcher(vocab), [TOKEN_PATTERN]), (Matcher(vocab), TOKEN_PATTERNS)]
    for matcher, patterns in ways:
        matcher.add("MWE", patterns)
    return min(ways, key=lambda way: timed(lambda: list(map(way[0], docs[:200])))[0])


def within_sentence(span: Span) -> bool:
    """spaCy's matchers run over sentence ends. Such matches are left out of the check, at no cost to their time."""
    return not any(token.is_sent_start for token in span[1:])


def counts_of(candidates: pl.DataFrame) -> dict[str, int]:
    return {fold(key): count for key, count in candidates.select("key", "count").iter_rows()}


def frequent(counts: Mapping[str, int]) -> dict[str, int]:
    return {key: count for key, count in counts.items() if count >= 2}


def patterns(millions: int, repeats: int) -> Iterator[Row]:
    path, vocab = plain(millions).path, spacy.blank("en").vocab
    folder, docs = doc_bins(millions), list(spacy_mwe.Index(path).docs(vocab))
    matcher, fastest = spacy_matcher(vocab, docs)

    def matches(docs: Iterable[Doc]) -> Iterator[Span]:
        return (doc[start:end] for doc in docs for _, start, end in matcher(doc))

    def count(spans: Iterable[Span]) -> Counter[str]:
        return Counter(" ".join([token.lemma_ for token in span]).lower() for span in spans)

    # We time the default, which also joins a term's spellings. Forms are what both sides count alike.
    forms = (" ".join([token.lower_ for token in span]) for span in filter(within_sentence, matches(docs)))
    assert counts_of(
        spacy_mwe.discover(folder, pattern=PATTERN, attr="lower", min_count=2).to_polars()
    ) == frequent(Counter(map(fold, forms)))
    theirs = timed(lambda: count(matches(docs)), repeats)[0]
    ours = timed(lambda: spacy_mwe.discover(path, pattern=PATTERN).to_polars(), repeats)[0]
    peer = "`Matcher` and `Counter`"
    yield Row(
        f"A pattern's candidates from an index, {millions}M", ours, f"{peer} on `Doc`s in memory", theirs
    )
    docs.clear()

    with TemporaryDirectory() as name:
        output = Path(name, "found.tsv")
        theirs = timed(lambda: run_python(COUNTING, folder, output, json.dumps(fastest)), repeats)[0]
        options = ["--pattern", PATTERN, "--lang", "en", "-o", output]
        ours = timed(lambda: (output.unlink(), run_command("discover", folder, *options)), repeats)[0]
        written = pl.read_csv(output, separator="\t", infer_schema=False, quote_char=None)
    assert len(written) == len(spacy_mwe.discover(folder, pattern=PATTERN, lang="en"))
    yield Row(f"The same from DocBins, whole process, {millions}M", ours, peer, theirs)
    index = tagged(millions).path
    ours = timed(lambda: spacy_mwe.discover(index).to_polars(), repeats)[0]
    yield Row(f"`discover` with defaults on an index, {millions}M", ours)


def ngrams(millions: int, repeats: int) -> Iterator[Row]:
    index, sentences = tokenized(millions), []
    for shard in index.shards:
        words = shard.words()
        # We pass over URLs and the like, so the peers' sentences are cut there.
        unsearched = words.unsearched()
        cuts = words.boundaries if unsearched is None else np.flatnonzero(unsearched | ~words.is_word)
        keys, bounds = words.keys(index.attr()).tolist(), cuts.tolist()
        sentences += [keys[start + 1 : end] for start, end in zip(bounds, bounds[1:])]

    def with_gensim(stream: Iterable[list[str]]) -> tuple[Phrases, dict[str, int]]:
        phrases = Phrases(stream, min_count=2, threshold=-1, scoring="npmi", delimiter=" ")
        return phrases, {key: phrases.vocab[key] for key in phrases.export_phrases()}

    theirs, (bigrams, expected) = timed(lambda: with_gensim(sentences), repeats)
    # For longer phrases gensim joins the pairs that it has found, and counts again. So it finds only some.
    second_pass, (_, longer) = timed(lambda: with_gensim(bigrams.freeze()[sentences]), repeats)
    with_both_passes = theirs + second_pass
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

    ours, found = timed(lambda: spacy_mwe.discover(index.path, ngrams="2-3").to_polars(), repeats)
    theirs, expected = timed(with_nltk, 1)
    assert counts_of(found) == expected
    assert all(expected[key] >= count for key, count in longer.items() if key.count(" ") == 2)
    yield Row(f"All bigrams and trigrams scored, {millions}M", ours, "NLTK", theirs)
    yield Row(
        f"All bigrams and trigrams scored, {millions}M", ours, "gensim `Phrases`, twice", with_both_passes
    )


def scored_by_nltk(finder: AbstractCollocationFinder, measure: Callable[..., float]) -> dict[str, int]:
    finder.apply_freq_filter(2)
    return {" ".join(words): finder.ngram_fd[words] for words, _ in finder.score_ngrams(measure)}


def treebank(millions: int, repeats: int) -> Iterator[Row]:
    path: Path = converted(millions, ".conllu")

    def with_nltk() -> dict[str, int]:
        with path.open(encoding="utf-8") as stream:
            sentences = conllu.parse_incr(stream, fields=["id", "form", "lemma"])
            found = BigramCollocationFinder.from_documents([fold(t["lemma"]) for t in s] for s in sentences)
        return scored_by_nltk(found, BigramAssocMeasures.likelihood_ratio)

    theirs, expected = timed(with_nltk, 1)
    ours, found = timed(lambda: spacy_mwe.discover(path, ngrams=2).to_polars(), repeats)
    assert counts_of(found) == expected
    yield Row(f"CoNLL-U file to ranked candidates, {millions}M", ours, "conllu and NLTK", theirs)


def rows() -> Iterator[Row]:
    for millions in SIZES:
        for compare in (patterns, ngrams, treebank):
            yield from compare(millions, 3 if millions == 1 else 1)
