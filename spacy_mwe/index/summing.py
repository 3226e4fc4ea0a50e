"""Adds up tables that are counted shard by shard."""

from collections.abc import Callable, Iterable, Sequence

import polars as pl

from ..support.progress import track
from ..support.workers import Workers
from .shard import Shard


def summed(
    step: Callable[[Shard], list[pl.DataFrame]], shards: Sequence[Shard], workers: Workers, description: str
) -> list[pl.DataFrame]:
    """Each of the tables that `step` gives, with its last column summed over the shards."""

    def added(results: Iterable[list[pl.DataFrame]]) -> list[pl.DataFrame]:
        return [table.group_by(table.columns[:-1]).sum() for table in map(pl.concat, zip(*results))]

    held: list[list[pl.DataFrame]] = []
    for tables in track(workers.map(step, shards), description, total=len(shards), unit="parts"):
        held.append(tables)
        # Adding up only when the rows have doubled keeps the time linear.
        if len(held) > 8 and sum(len(each[0]) for each in held[1:]) > len(held[0][0]):
            held = [added(held)]
    return added(held)
