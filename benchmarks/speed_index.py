"""The index beside tokengrams, and the commands that must answer at once."""

from collections.abc import Iterator

import numpy as np
from corpora import tokenized
from harness import SIZES, Row, run_command, timed
from tokengrams import InMemoryIndex

from spacy_mwe.index.corpus import SHARD_SIZE
from spacy_mwe.index.suffix_array import sort_suffixes
from spacy_mwe.support.workers import start_workers
from spacy_mwe.tokens.columns import Column


def suffix_arrays(ids: np.ndarray) -> list[np.ndarray]:
    """As an index builds them: shard by shard on all cores, with ids ranked by frequency first."""

    def one(shard: np.ndarray) -> np.ndarray:
        return sort_suffixes(np.argsort(np.argsort(-np.bincount(shard))).astype(np.int32).take(shard))

    with start_workers() as workers:
        return list(workers.map(one, np.array_split(ids, max(round(len(ids) / SHARD_SIZE), 1)), wave=8))


def compare(millions: int) -> Iterator[Row]:
    index = tokenized(millions)
    words = [shard.words() for shard in index.shards]
    keys = Column.joined([each.keys(index.attr()) for each in words])
    ids = (keys.ids + 1) * np.concatenate([each.is_word for each in words])
    listed, size = ids.tolist(), max(int(ids.max()) + 1, 2**16)
    theirs, peer = timed(lambda: InMemoryIndex(listed, size), 2)
    ours, arrays = timed(lambda: suffix_arrays(ids), 2)
    assert sum(map(len, arrays)) == len(ids)
    yield Row(f"Suffix array from token ids, {millions}M", ours, "tokengrams", theirs)

    trigrams = ids[np.random.default_rng(0).integers(0, len(ids) - 3, 150_000)[:, None] + np.arange(3)]
    numbered = trigrams[trigrams.all(axis=1)][:100_000].tolist()
    spelled = [[keys.vocabulary.strings[i - 1] for i in trigram] for trigram in numbered]
    number_of = {word: number for number, word in enumerate(keys.vocabulary.strings, 1)}.__getitem__
    theirs, expected = timed(lambda: [peer.count(list(map(number_of, trigram))) for trigram in spelled])
    ours, counts = timed(lambda: index.count_keys(spelled))
    assert counts.tolist() == expected
    yield Row(f"100,000 counts of three words, {millions}M", ours, "tokengrams", theirs)
    yield Row(
        f"The same, with the peer given ids, {millions}M",
        ours,
        "tokengrams",
        timed(lambda: list(map(peer.count, numbered)))[0],
    )
    phrases = list(map(" ".join, spelled))
    yield Row(f"100,000 phrases as typed, {millions}M", timed(lambda: index.count_many(phrases), 1)[0])


def rows() -> Iterator[Row]:
    for millions in SIZES:
        yield from compare(millions)
    yield Row("`--help`, whole process", timed(lambda: run_command("--help"))[0])
    for command in ("count", "kwic"):
        seconds = timed(lambda: run_command(command, tokenized(SIZES[-1]).path, "special effects"))[0]  # noqa: B023
        yield Row(f"`{command}`, whole process, {SIZES[-1]}M", seconds)
