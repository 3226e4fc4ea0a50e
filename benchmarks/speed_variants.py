"""Variant discovery on an open index, against plain Python on token lists that are ready in memory."""

from collections import Counter
from collections.abc import Iterator
from itertools import chain, pairwise

from harness import Row, timed, tokenized_reviews

import spacy_mwe
from spacy_mwe.discovery.variants.spellings import LOWER, written_words
from spacy_mwe.tokens.words import HYPHENATED, SPACED

MIN_COUNT = 2


def token_lists(index: spacy_mwe.Index) -> list[list[str]]:
    """Lower-cased words with their hyphens, a list for each shard. "." stands wherever no space divides two words."""
    lists = []
    for shard in index.shards:
        words = written_words(shard)
        marks = {SPACED: "\0", HYPHENATED: "-"}
        unsearched = words.unsearched()
        is_searched = words.is_word if unsearched is None else words.is_word & ~unsearched
        parts = zip(words.keys(LOWER).tolist(), is_searched.tolist(), words.separators.tolist())
        text = "".join(
            (word if is_word else ".") + marks.get(after, "\0.\0") for word, is_word, after in parts
        )
        lists.append([token for token, after in pairwise(text.split("\0")) if token != "." or after != "."])
    return lists


def _passing(spaced: Counter, words: Counter) -> dict[str, tuple[int, int, int]]:
    found = {}
    for word, hyphenated in words.items():
        parts = tuple(word.split("-"))
        if len(parts) in (2, 3) and all(map(str.isalnum, parts)):
            counts = (spaced[parts], hyphenated, words["".join(parts)])
            if min(counts) >= MIN_COUNT and not any(
                a[-1].isdigit() and b[0].isdigit() for a, b in pairwise(parts)
            ):
                found[" ".join(parts)] = counts
    return found


def count_hyphenated(lists: list[list[str]]) -> dict[str, tuple[int, int, int]]:
    words, spaced = Counter(chain.from_iterable(lists)), Counter()
    wanted = {tuple(word.split("-")) for word, count in words.items() if "-" in word and count >= MIN_COUNT}
    for tokens in lists:
        spaced.update(filter(wanted.__contains__, zip(tokens, tokens[1:])))
        spaced.update(filter(wanted.__contains__, zip(tokens, tokens[1:], tokens[2:])))
    return _passing(spaced, words)


def rows() -> Iterator[Row]:
    """The peer gives only the three counts. Ours also has the measures, the forms and the ranking."""
    index = tokenized_reviews()
    ours, found = timed(lambda: spacy_mwe.discover(index, variants=True, min_count=MIN_COUNT, jobs=1))
    counts = {row.key: (row.spaced, row.hyphenated, row.joined) for row in found}
    lists = token_lists(index)
    theirs, expected = timed(lambda: count_hyphenated(lists), repeats=2)
    assert counts == expected, counts.items() ^ expected.items()
    peer = "`Counter` of the n-grams that are also hyphenated"
    yield Row("Spelling variants of 13M tokens, from an open index", ours, peer, theirs)
