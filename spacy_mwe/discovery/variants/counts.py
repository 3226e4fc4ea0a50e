"""How often word sequences are written spaced, hyphenated and joined, summed shard by shard."""

from collections.abc import Callable, Sequence
from functools import partial

import numpy as np
import polars as pl

from ...index.corpus import Corpus
from ...index.shard import Shard
from ...index.summing import summed
from ...support.arrays import Array, distinct
from ...support.hashing import KeyIndex, group_hashes, hash_sequences, hash_strings, letter_hashes
from ...support.progress import track
from ...support.workers import Workers
from ...tokens.words import Words
from .spellings import SPELLINGS, Spellings, written_words

LENGTHS = (2, 3)

WordsOf = Callable[[Shard], Words]


def find_variants(
    corpus: Corpus, workers: Workers, min_count: int, min_spellings: int, words_of: WordsOf
) -> pl.DataFrame:
    """The sequences that have `min_spellings` spellings at least `min_count` times each, sorted by `hash`.

    Words and hyphenated sequences are few, so all are counted. A spaced sequence is counted only if
    one of those could make it a candidate, which keeps memory in proportion to the vocabulary.
    """
    joined, hyphenated = count_unspaced(corpus, workers, words_of)
    frequent_words = joined.filter(pl.col("joined") >= min_count)["letters"].to_numpy()
    wanted = hyphenated.filter(pl.col("hyphenated") >= min_count)
    if min_spellings == 3:
        wanted = wanted.filter(np.isin(wanted["letters"].to_numpy(), frequent_words))
    step = partial(
        _spaced,
        words_of=words_of,
        sequences=KeyIndex(np.sort(wanted["hash"].to_numpy())),
        letters=KeyIndex(np.sort(frequent_words)) if min_spellings < 3 else None,
    )
    (spaced,) = summed(step, corpus.shards, workers, "Counting spaced spellings")
    counts = spaced.join(hyphenated, on=["hash", "letters", "key"], how="full", coalesce=True)
    counts = counts.join(joined, on="letters", how="left").fill_null(0)
    # 1 2, 1-2 and 12 are not spellings of one thing.
    is_number = pl.col("key").str.contains(r"\d \d")
    has_enough = pl.sum_horizontal(pl.col(SPELLINGS) >= min_count) >= min_spellings
    return counts.filter(has_enough, ~is_number).sort("hash")


def count_unspaced(corpus: Corpus, workers: Workers, words_of: WordsOf = written_words) -> list[pl.DataFrame]:
    """Two tables: every word's count as `joined`, and every sequence's as `hyphenated`. Both have `letters`."""
    return summed(partial(_unspaced, words_of=words_of), corpus.shards, workers, "Counting spellings")


def _unspaced(shard: Shard, words_of: WordsOf) -> list[pl.DataFrame]:
    spellings = Spellings(words_of(shard))
    letters, counts = spellings.word_counts()
    hyphenated = [_tally(spellings, spellings.hyphenated(n), n, "hyphenated") for n in LENGTHS]
    return [pl.DataFrame({"letters": letters, "joined": counts}), pl.concat(hyphenated)]


def _spaced(
    shard: Shard, words_of: WordsOf, sequences: KeyIndex, letters: KeyIndex | None
) -> list[pl.DataFrame]:
    spellings, tallies = Spellings(words_of(shard)), []
    for length in LENGTHS:
        starts, _ = spellings.find("spaced", length, sequences)
        if letters is not None:
            others = spellings.spaced(length)
            rows, _ = letters.find(spellings.letters(others, length))
            starts = distinct(np.concatenate([starts, others.take(rows)]))
        tallies.append(_tally(spellings, starts, length, "spaced"))
    return [pl.concat(tallies)]


def _tally(spellings: Spellings, starts: Array, length: int, name: str) -> pl.DataFrame:
    hashes = spellings.hashes(starts, length)
    firsts, counts = group_hashes(hashes)
    starts = starts.take(firsts)
    words = [spellings.keys.at(starts + offset).tolist() for offset in range(length)]
    return pl.DataFrame(
        {
            "hash": hashes.take(firsts),
            "letters": spellings.letters(starts, length),
            "key": pl.Series(list(map(" ".join, zip(*words))), dtype=pl.String),
            name: counts,
        }
    )


def count_spellings(corpus: Corpus, workers: Workers, sequences: Sequence[Sequence[str]]) -> Array:
    """The three counts of any sequences of lower-cased words, as (3, m). One word has only its joined count."""
    lengths = np.fromiter(map(len, sequences), int, len(sequences))
    hashes = np.zeros(len(sequences), np.uint64)
    for length in distinct(lengths[lengths > 0]).tolist():
        rows = np.flatnonzero(lengths == length)
        hashes[rows] = hash_sequences(map(hash_strings, zip(*(sequences[row] for row in rows.tolist()))))
    letters = letter_hashes(["".join(words) for words in sequences])[:, 0]
    wanted, wanted_letters = KeyIndex(distinct(hashes)), KeyIndex(distinct(letters))
    step = partial(
        _count, lengths=distinct(lengths[lengths > 1]).tolist(), wanted=wanted, letters=wanted_letters
    )
    totals = [np.zeros(len(index), np.int64) for index in (wanted, wanted, wanted_letters)]
    for counts in track(workers.map(step, corpus.shards), "Counting spellings", total=len(corpus.shards)):
        for total, more in zip(totals, counts):
            total += more
    spaced, hyphenated, joined = totals
    return np.stack(
        [
            wanted.lookup(hashes, spaced),
            wanted.lookup(hashes, hyphenated),
            wanted_letters.lookup(letters, joined),
        ]
    )


def _count(shard: Shard, lengths: list[int], wanted: KeyIndex, letters: KeyIndex) -> list[Array]:
    spellings = Spellings(written_words(shard))
    apart = np.zeros((2, len(wanted)), np.int64)
    for counts, spelling in zip(apart, SPELLINGS):
        for length in lengths:
            np.add.at(counts, spellings.find(spelling, length, wanted)[1], 1)
    return [*apart, np.bincount(spellings.joined(letters)[1], minlength=len(letters))]
