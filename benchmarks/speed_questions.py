"""Questions to an index, as whole processes on 100M tokens, and collocates beside NLTK on 10M."""

import subprocess
import sys
from collections import Counter
from collections.abc import Iterator
from itertools import chain, pairwise

import numpy as np
from corpora import plain
from harness import Row, cached, timed
from nltk.collocations import BigramAssocMeasures, BigramCollocationFinder
from nltk.probability import FreqDist
from speed_scale import input_folder

import spacy_mwe
from spacy_mwe.tokens.words import Attr

WINDOW = 3


def output_of(*arguments: object) -> str:
    command = [sys.executable, "-m", "spacy_mwe", *map(str, arguments)]
    return subprocess.run(command, capture_output=True, text=True, check=True).stdout


def word_with(index: spacy_mwe.Index, uses: int) -> tuple[str, int]:
    """The noun of the first shard whose count is nearest."""
    table = index.shards[0].table()
    lemmas = {
        lemma
        for lemma, tag in zip(table.column("lemma").tolist(), table.column("pos").tolist())
        if tag == "NOUN"
    }
    words = sorted(each for each in lemmas if each.isalpha() and each.islower())
    counts = index.count_keys([[each] for each in words])
    return words[(best := int(np.abs(counts - uses).argmin()))], int(counts[best])


def on_100_million() -> Iterator[Row]:
    index = spacy_mwe.Index(
        cached("growing-100.index", lambda path: spacy_mwe.index(input_folder(100), path, lang="en"))
    )
    rare, uses = word_with(index, 200)
    seconds = timed(lambda: output_of("count", index.path, "--pattern", f"ADJ+ [lemma={rare}]"))[0]
    yield Row(f"`count --pattern` with a word of {uses:,} uses, 100M, whole process", seconds)
    yield Row(
        "`count --pattern` with no word, 100M, whole process",
        timed(lambda: output_of("count", index.path, "--pattern", "ADJ NOUN"), 1)[0],
    )
    word, uses = word_with(index, 10_000)
    for name, flags in [("by relation", []), ("in a window", ["--window", WINDOW])]:
        seconds = timed(lambda: output_of("collocates", index.path, word, *flags))[0]  # noqa: B023
        yield Row(f"`collocates` {name} of a word with {uses:,} uses, 100M, whole process", seconds)


def beside_nltk() -> list[Row]:
    """NLTK gets the sentences as lists of lower-cased words, ready in memory."""
    index, word = plain(10), "plot"
    sentences = []
    for words in (shard.words() for shard in index.shards):
        keys = words.keys(Attr("lower")).tolist()
        sentences += [keys[before + 1 : end] for before, end in pairwise(words.boundaries.tolist())]

    def with_nltk() -> dict[str, int]:
        finder = BigramCollocationFinder.from_words(
            (each for sentence in sentences if word in sentence for each in (*sentence, *[None] * WINDOW)),
            WINDOW + 1,
        )
        finder.word_fd = FreqDist(chain.from_iterable(sentences))
        finder.apply_ngram_filter(lambda *pair: word not in pair)
        counts = Counter[str]()
        for (first, second), _ in finder.score_ngrams(BigramAssocMeasures.dice):
            counts[second if first == word else first] += finder.ngram_fd[first, second] * (
                1 + (first == second)
            )
        return {each: n for each, n in counts.items() if any(map(str.isalnum, each))}

    def with_all_pairs() -> object:
        finder = BigramCollocationFinder.from_words(
            (each for own in sentences for each in (*own, *[None] * WINDOW)), WINDOW + 1
        )
        finder.apply_ngram_filter(lambda *pair: word not in pair)
        return finder.score_ngrams(BigramAssocMeasures.dice)

    ours, table = timed(lambda: spacy_mwe.collocates(index.path, word, window=WINDOW, attr="lower"))
    theirs, expected = timed(with_nltk, 1)
    assert sorted(table["count"]) == sorted(expected.values())
    work = "`collocates` in a window, 10M"
    return [
        Row(work, ours, "NLTK's finder", timed(with_all_pairs, 1)[0]),
        Row(work, ours, "the same, on the word's sentences only", theirs),
    ]


def rows() -> Iterator[Row]:
    yield from beside_nltk()
    yield from on_100_million()
