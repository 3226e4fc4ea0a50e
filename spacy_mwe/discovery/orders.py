"""Makes one candidate of a verb's expression in all its orders, such as *stát se* and *se stát*."""

from collections.abc import Iterable
from typing import NamedTuple

import polars as pl

from ..support.arrays import Array
from ..support.hashing import KeyIndex
from ..tokens.columns import PerType
from ..tokens.words import Attr, Words

_is_verb = PerType.flag("VERB".__eq__)


class Orders(NamedTuple):
    rarer: KeyIndex  # the hashes of the orders that are not their words' commonest
    commonest: Array

    @classmethod
    def of(cls, tallies: Iterable[pl.DataFrame]) -> "Orders":
        totals = pl.concat(tallies).group_by("words", "order").agg(pl.col("count", "verb_first").sum())
        ranked = totals.sort("count", "verb_first", "order", descending=True)
        rarer = (
            ranked.with_columns(commonest=pl.col("order").first().over("words"))
            .filter(pl.col("order") != pl.col("commonest"))
            .sort("order")
        )
        return cls(KeyIndex(rarer["order"].to_numpy()), rarer["commonest"].to_numpy())

    def applied(self, hashes: Array) -> Array:
        rows, places = self.rarer.find(hashes)
        hashes[rows] = self.commonest[places]
        return hashes


def tally_orders(words: Words, attr: Attr, groups: Iterable[tuple[Array, Array]]) -> pl.DataFrame:
    """Of the occurrences with exactly one verb. Each group has their slots, (n, m), and their hashes."""
    hashes, is_verb = words.hashes(attr), _is_verb(words.column("pos"))
    frames = [pl.DataFrame(schema={"words": pl.UInt64, "order": pl.UInt64, "verb_first": pl.Boolean})]
    for slots, orders in groups:
        columns = {"words": hashes[slots].sum(axis=0), "order": orders, "verb_first": is_verb[slots[0]]}
        frames.append(pl.DataFrame(columns).filter(is_verb[slots].sum(axis=0) == 1))
    return pl.concat(frames).group_by("words", "order").agg(pl.col("verb_first").sum(), count=pl.len())
