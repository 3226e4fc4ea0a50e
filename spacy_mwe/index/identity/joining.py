"""Finds the words that a corpus also writes as two: *airflow* beside *air flow* and *air-flow*."""

from collections.abc import Sequence
from functools import partial

import numpy as np
import polars as pl

from ...support.arrays import tally
from ...support.workers import Workers
from ...tokens.columns import length_of
from ..shard import Shard
from ..summing import summed
from .uses import ADJECTIVE, MODIFIER, NAME, roles

_MIN_LETTERS = 3  # of each part, unless a hyphen joins them
# A rarer spelling apart is taken for a slip, or for two words that meet by chance.
_MIN_SHARE_APART = 0.04


def with_joins(forms: pl.DataFrame, shards: Sequence[Shard], workers: Workers) -> pl.DataFrame:
    """Such a word gets the key of its first part as `first_key`, and that of its second as `key`. So for `shown`."""
    count, letters = pl.col("count"), pl.col("key").str.replace_all("-", "", literal=True)
    whole = (
        forms.filter(pl.col("key").str.contains(r"^\p{L}[\p{L}-]{3,}\p{L}$"))
        .group_by("key")
        .agg(
            count.sum(),
            joined=count.filter(~pl.col("form").str.contains("-")).sum(),
            nominal=(pl.col("nouns") + pl.col("adjectives") + pl.col("modifiers")).sum(),
        )
        .filter(2 * pl.col("nominal") > count)
        .select(letters=letters, whole="key", joined="joined")
    )
    step = partial(_pairs_in, keys=forms.select("form", "key"), letters=whole["letters"])
    (pairs,) = summed(step, shards, workers, "Comparing spellings")
    cuts = (
        pairs.join(whole, "letters")
        .filter(count >= _MIN_SHARE_APART * pl.col("joined"))
        .sort(-count, "first_key", "second_key")
        .unique("whole", keep="first")
    )
    forms = forms.join(
        cuts.select("first_key", "second_key", key="whole"), "key", "left", maintain_order="left"
    )
    shown = forms.unique("key").select("key", "shown")
    forms = forms.with_columns(key=pl.coalesce("second_key", "key")).drop("second_key")
    return forms.with_columns(
        shown=pl.col("key").replace(shown["key"], shown["shown"]),
        first_shown=pl.col("first_key").replace(shown["key"], shown["shown"]),
    )


def _pairs_in(shard: Shard, keys: pl.DataFrame, letters: pl.Series) -> list[pl.DataFrame]:
    words = shard.words()
    role, forms = roles(words), words.shown_keys("lower")
    is_long = length_of(forms) >= _MIN_LETTERS
    is_second = (role <= NAME) & is_long & np.roll((role <= ADJECTIVE) & is_long, 1)
    is_second[words.after_hyphens] = role[words.after_hyphens] <= MODIFIER
    slots = np.flatnonzero(is_second)
    pairs, counts = tally(forms.ids[slots - 1].astype(np.int64) << 32 | forms.ids[slots])
    types = pl.DataFrame({"form": forms.vocabulary.strings}).join(keys, "form", "left", maintain_order="left")
    first, second = types[pairs >> 32], types[pairs & 0xFFFFFFFF]
    found = pl.DataFrame(
        {
            "letters": first["form"] + second["key"],
            "first_key": first["key"],
            "second_key": second["key"],
            "count": counts,
        }
    )
    return [found.filter(pl.col("letters").is_in(letters.implode()))]
