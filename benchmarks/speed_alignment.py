"""align after tagging, beside NLTK's IBM model 1.

The memory is the two German ones in DATA/memories, and then copies in which rare words get new endings.
"""

import resource
from collections import Counter
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from itertools import count, islice, pairwise
from multiprocessing import get_context

import numpy as np
from harness import DATA, Row, timed

from spacy_mwe.alignment.memory import Memory
from spacy_mwe.alignment.translating import translations_of
from spacy_mwe.matching.entries import Entry
from spacy_mwe.support.workers import Workers
from spacy_mwe.tasks.discover import discover
from spacy_mwe.tasks.shared.inputs import start_job
from spacy_mwe.tasks.shared.memories import memory_of, pairs_in, source_corpus
from spacy_mwe.tokens.raw.annotator import Annotator
from spacy_mwe.tokens.table import TokenTable, concatenate

ROUNDS = 5


def grown(table: TokenTable, units: int) -> TokenTable:
    counts = Counter(table.columns["orth"].tolist())

    def copy(number: int) -> TokenTable:
        ending = "".join("aeinorstlu"[int(digit)] for digit in str(number)) if number else ""
        altered = table.documents(0, len(table.sources) - 1)
        for name in {"orth", "lemma"} & table.columns.keys():
            altered.columns[name] = altered.columns[name].mapped(
                lambda word: word + ending * (counts[word] == 1 and word.isalpha())
            )
        return altered

    return concatenate(list(map(copy, islice(count(), units // len(table.sources) + 2)))).documents(0, units)


def prepared(units: int) -> tuple[Memory, list[Entry]]:
    with start_job({"lang": "en", "jobs": 1}) as job:
        small = memory_of(
            list(pairs_in(sorted((DATA / "memories").glob("*-de.tmx.gz")), job, "de")), job, "de"
        )
        terms = [Entry(row.term) for row in discover(source_corpus(small, job), jobs=1)]
    return Memory(grown(small.source, units), grown(small.target, units), "en", "de"), terms


def ours(units: int) -> tuple[float, float]:
    """Seconds, and the process's peak memory in GB."""
    memory, terms = prepared(units)
    seconds, table = timed(lambda: translations_of(terms, memory, Annotator("blank", "de"), Workers()), 1)
    assert table["translation"].count() > 0.8 * len(terms)
    return seconds, resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1e6


def theirs(units: int) -> float:
    """One direction, and nothing but the table of word translations."""
    from nltk.translate import AlignedSent, IBMModel1

    memory, _ = prepared(units)
    sides = []
    for table in (memory.target, memory.source):
        words = np.array(table.columns["orth"].mapped(str.lower).tolist(), object)
        sides.append([list(words[start:end]) for start, end in pairwise(table.doc_starts)])
    return timed(lambda: IBMModel1(list(map(AlignedSent, *sides)), ROUNDS), 1)[0]


def rows() -> Iterator[Row]:
    with ProcessPoolExecutor(1, get_context("spawn"), max_tasks_per_child=1) as pool:
        (small, _), (large, peak) = pool.map(ours, [10_000, 100_000])
        peer = pool.submit(theirs, 100_000).result()
    yield Row("`align` after tagging, 10,000 units", small)
    yield Row(
        f"The same, 100,000 units, in {peak:.1f} GB", large, f"NLTK's IBM model 1, {ROUNDS} rounds", peer
    )
