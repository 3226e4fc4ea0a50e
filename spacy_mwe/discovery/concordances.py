"""The text around candidates, fetched only for the rows that are shown."""

import numpy as np
import polars as pl

from ..index.concordance import Line, concordance
from ..languages.spelling import clean
from ..support.arrays import Array, compacted, distinct, owners_of, run_starts
from ..support.hashing import KeyIndex
from ..support.workers import Workers
from ..tokens.table import TokenTable
from .extraction import Extraction

# A longer sentence is cut down to about this many tokens around the candidate.
_EXAMPLE_TOKENS = 90
_EXAMPLE_SCHEMA = {"example": pl.String, "source": pl.String}


def examples(extraction: Extraction, locations: Array, workers: Workers) -> pl.DataFrame:
    """The sentence at each location as `example`, and where it stands as `source`."""
    shard_numbers, tokens = locations >> 32, locations & 0xFFFFFFFF

    def of_shard(number: int) -> tuple[Array, pl.DataFrame]:
        rows = np.flatnonzero(shard_numbers == number)
        return rows, _examples_in(extraction.search.table(extraction.corpus.shards[number]), tokens[rows])

    positions, frames = np.zeros(len(locations), np.int64), [pl.DataFrame(schema=_EXAMPLE_SCHEMA)]
    for rows, frame in workers.map(of_shard, distinct(shard_numbers).tolist()):
        positions[rows] = sum(map(len, frames)) + np.arange(len(rows))
        frames.append(frame)
    return pl.concat(frames, rechunk=True)[positions]


def _examples_in(table: TokenTable, tokens: Array) -> pl.DataFrame:
    places, local = compacted(tokens)
    sentences, third = table.sentence_of(places), _EXAMPLE_TOKENS // 3
    starts = table.sentence_starts[sentences]
    starts += np.maximum((places - starts) // third - 1, 0) * third
    firsts = run_starts(starts)
    ends = np.minimum(table.sentence_starts[sentences[firsts] + 1], starts[firsts] + _EXAMPLE_TOKENS)
    texts = pl.Series(table.texts(starts[firsts], ends, clean), dtype=pl.String).str.strip_chars()
    untidy = texts.str.contains_any(["  ", "\n", "\t", "\r"]).arg_true()
    texts = texts.scatter(untidy, texts.gather(untidy).str.replace_all(r"\s+", " "))
    sources = pl.Series(table.places(places), dtype=pl.String)
    shown = owners_of(np.diff(firsts, append=len(starts)))
    return pl.DataFrame({"example": texts.gather(shown[local]), "source": sources.gather(local)})


def concordances(
    extraction: Extraction, ids: Array, counts: Array, limit: int | Array | None, window: int, spread: bool
) -> pl.DataFrame:
    """`limit` occurrences of each of the candidates with these numbers. `row` is a position in `ids`."""
    order = ids.argsort()
    wanted = KeyIndex(extraction.index.keys[ids[order]])
    counts, seen = counts[order].astype(np.int64), np.zeros(len(ids), np.int64)
    quotas = counts if limit is None else np.minimum(counts, np.broadcast_to(limit, len(ids))[order])
    frames = [pl.DataFrame(schema={"row": pl.Int64, **dict.fromkeys(Line._fields, pl.String)})]
    for found in extraction.run(extraction.search.run, extraction.corpus.shards, "Quoting"):
        for slots, numbers in found.among(wanted):
            by_candidate = numbers.argsort(kind="stable")
            starts = run_starts(numbers[by_candidate])
            earlier = np.arange(len(numbers)) - np.repeat(starts, np.diff(starts, append=len(numbers)))
            owners = numbers[by_candidate]
            earlier += seen[owners]
            np.add.at(seen, numbers, 1)
            places = earlier * quotas[owners] % counts[owners] if spread else earlier
            taken = by_candidate[places < quotas[owners]]
            firsts, lasts = found.words.tokens[slots[0, taken]], found.words.tokens[slots[-1, taken]]
            lines = concordance(found.words.table, firsts, lasts + 1, window)
            columns = [order[numbers[taken]], *(zip(*lines) if lines else [[]] * 4)]
            frames.append(pl.DataFrame(columns, schema=frames[0].schema, orient="col"))
    return pl.concat(frames).sort("row", maintain_order=True)
