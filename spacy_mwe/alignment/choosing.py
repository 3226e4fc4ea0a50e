"""From the spans of all a term's uses to its translations. A translator mostly renders a term in one way."""

import numpy as np
import polars as pl

from .uses import Uses

_ROUNDS = 3
_SHARPNESS = 0.7  # Links are surer of themselves than they should be.
_DOUBT = 0.5  # uses that are counted against any translation
_MAX_TRANSLATIONS = 6


def chosen_spans(spans: pl.DataFrame, uses: Uses) -> pl.DataFrame:
    """The spans that stand for each `term`'s best translations, the likeliest first.

    Each has its translation's `rank`, its `score` as a share of the term's uses, and the `count` of those that are sure.
    """
    spans = spans.with_columns(term=uses.terms[spans["use"].to_numpy()])
    spans = _with_chances(spans.filter(pl.col("is_whole").any().over("term", "key")))
    best = (
        spans.with_columns(pl.col("chance").sum().over("use", "key"))
        .sort("chance", "fit", "start", descending=True)
        .unique(["use", "key"], keep="first", maintain_order=True)
    )
    totals = best.group_by("term", "key").agg(
        evidence=pl.col("chance").sum().round(6),
        count=(pl.col("chance") > 0.5).sum(),
        is_seen=pl.col("is_whole").any(),
    )
    ranked = (
        totals.with_columns(
            score=pl.col("evidence") / (np.bincount(uses.terms)[totals["term"].to_numpy()] + _DOUBT)
        )
        .filter("is_seen")
        .sort("evidence", "key", descending=True)
        .with_columns(rank=pl.int_range(pl.len()).over("term"))
        .filter((pl.col("rank") == 0) | (pl.col("count") > 0), pl.col("rank") < _MAX_TRANSLATIONS)
    )
    chosen = best.filter("is_whole").join(ranked.drop("is_seen"), ["term", "key"], maintain_order="left")
    return chosen.filter(pl.col("chance") >= 0.4 * pl.col("chance").max().over("term", "key"))


def _with_chances(spans: pl.DataFrame) -> pl.DataFrame:
    """A span is as likely as it fits, times the term's other uses that have it. Having none has the odds of 1."""
    spans = spans.with_columns(odds=(_SHARPNESS * pl.col("fit").cast(pl.Float64)).exp(), others=0)
    weight, chance = pl.col("odds") * (pl.col("others") + 1), pl.col("chance")
    for _ in range(_ROUNDS):
        spans = spans.with_columns(chance=weight / (weight.sum().over("use") + 1))
        spans = spans.with_columns(others=chance.sum().over("term", "key") - chance.sum().over("use", "key"))
    return spans.drop("odds", "others")
