"""From what each shard knows about a candidate to its one row."""

import numpy as np
import polars as pl

from ..glossary.headwords import chosen
from ..tokens.words import Attr
from . import contexts
from .describing import Description
from .schema import Private


def merge(parts: Description, from_one_shard: bool, attr: Attr) -> pl.DataFrame:
    """One row per candidate, in the order of their numbers, from the rows of all shards."""
    candidates = parts.candidates
    if not from_one_shard:
        of_best = ["key", Private.WORDS, Private.PLAIN_WORDS, Private.EXAMPLE, Private.EXAMPLE_RANK]
        of_best = [name for name in of_best if name in candidates.columns]
        by_candidate = candidates.sort(Private.EXAMPLE_RANK, maintain_order=True).group_by(Private.ID)
        definition = (
            pl.col("definition").sort_by(Private.DEFINITION_RANK, "definition", nulls_last=True).first()
        )
        summable = pl.exclude(Private.ID, "definition", Private.DEFINITION_RANK, *of_best)
        candidates = by_candidate.agg(pl.col(of_best).first(), definition, summable.sum())
    if Private.PLAIN_WORDS not in candidates.columns:
        candidates = candidates.with_columns(pl.col(Private.WORDS).alias(Private.PLAIN_WORDS))
    # Most candidates have one spelling, and need no grouping.
    ids = parts.spellings[Private.ID].to_numpy()
    is_only = np.bincount(ids)[ids] == 1
    only, several = parts.spellings.filter(is_only), parts.spellings.filter(~is_only)
    forms = (
        _by_frequency(several, "form")
        .group_by(Private.ID, maintain_order=True)
        .agg(pl.col("count").alias(Private.FORM_COUNTS), forms="form")
    )
    tags = _by_frequency(several, "pos").filter(pl.col(Private.ID).is_first_distinct())
    spelled = pl.concat(
        [
            only.select(
                Private.ID,
                pl.concat_list("count").alias(Private.FORM_COUNTS),
                forms=pl.concat_list("form"),
                pos="pos",
            ),
            forms.with_columns(tags["pos"]),
        ]
    ).sort(Private.ID)
    described = candidates.sort(Private.ID).with_columns(*spelled.drop(Private.ID))
    described = described.with_columns(term=pl.col("forms").list.first(), kind=pl.lit(None, pl.String))
    if "cased" in parts.spellings.columns:
        headwords = chosen(parts.spellings, Private.ID).rename({"clashes": Private.CLASHES})
        described = described.with_columns(*(headwords if attr.base == "lemma" else headwords.drop("term")))
    if contexts.has_context(described):
        return contexts.with_neighbours(described, parts.neighbours)
    return described


def _by_frequency(spellings: pl.DataFrame, name: str) -> pl.DataFrame:
    """Each candidate's values, commonest first. Ties go to lower case, and then go by the alphabet."""
    totals = spellings.group_by(Private.ID, name).agg(pl.col("count").sum())
    return totals.sort(Private.ID, -pl.col("count"), pl.col(name).str.contains(r"^\p{Lu}"), name)
