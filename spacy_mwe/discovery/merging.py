"""From what each shard knows about a candidate to its one row."""

import numpy as np
import polars as pl

from ..glossary.headwords import chosen
from ..support.arrays import Array, compacted, first_of_each, lowest_of_each
from ..tokens.words import Attr
from . import contexts
from .describing import Description
from .schema import Private

_OF_EXAMPLE = (Private.ID, "key", Private.WORDS, Private.PLAIN_WORDS, Private.EXAMPLE, Private.EXAMPLE_RANK)


def merge(parts: Description, attr: Attr) -> pl.DataFrame:
    """One row per candidate, in the order of their numbers, from the rows of all shards."""
    candidates = _summed(parts.candidates)
    if Private.PLAIN_WORDS not in candidates.columns:
        candidates = candidates.with_columns(pl.col(Private.WORDS).alias(Private.PLAIN_WORDS))
    described = candidates.hstack(_spelled(parts.spellings))
    described = described.with_columns(term=pl.col("forms").list.first(), kind=pl.lit(None, pl.String))
    if "cased" in parts.spellings.columns:
        headwords = chosen(parts.spellings, Private.ID).rename({"clashes": Private.CLASHES})
        described = described.with_columns(*(headwords if attr.base == "lemma" else headwords.drop("term")))
    if contexts.has_context(described):
        return contexts.with_neighbours(described, parts.neighbours)
    return described


def _summed(rows: pl.DataFrame) -> pl.DataFrame:
    """The best example and the best definition, and the sums of all else."""
    numbers, owners = compacted(rows[Private.ID].to_numpy())
    best = lowest_of_each(owners, rows[Private.EXAMPLE_RANK].to_numpy(), len(numbers))
    definitions = (
        rows.select(Private.ID, "definition", Private.DEFINITION_RANK)
        .drop_nulls("definition")
        .sort(Private.DEFINITION_RANK, "definition")
        .unique(Private.ID, keep="first")
    )
    summable = rows.select(pl.exclude(*_OF_EXAMPLE, *definitions.columns))
    return (
        rows.select(pl.exclude(*summable.columns, "definition", Private.DEFINITION_RANK))[best]
        .with_columns(pl.Series(each.name, _sums(owners, each.to_numpy(), len(numbers))) for each in summable)
        .hstack(
            pl.DataFrame({Private.ID: numbers.astype(np.uint32)})
            .join(definitions, Private.ID, "left", maintain_order="left")
            .select("definition")
        )
    )


def _sums(owners: Array, values: Array, size: int) -> Array:
    sums = np.zeros(size, values.dtype)
    np.add.at(sums, owners, values)
    return sums


def _spelled(spellings: pl.DataFrame) -> pl.DataFrame:
    """Each candidate's forms and their counts, and its commonest tags. Most have one of each, and need no grouping."""
    numbers, owners = compacted(spellings[Private.ID].to_numpy())
    texts = spellings.select("form", "pos")
    firsts = texts[first_of_each(owners, len(numbers))]
    differs = (texts["form"] != firsts["form"].gather(owners)) | (
        texts["pos"] != firsts["pos"].gather(owners)
    )
    has_several = np.bincount(owners[differs.to_numpy()], minlength=len(numbers)) > 0
    totals = _sums(owners, spellings["count"].to_numpy(), len(numbers))
    only = firsts.with_columns(count=totals).select(
        pl.concat_list("count").alias(Private.FORM_COUNTS), forms=pl.concat_list("form"), pos="pos"
    )
    several = spellings.select(Private.ID, "form", "pos", "count").filter(has_several.take(owners))
    forms = (
        _by_frequency(several, "form")
        .group_by(Private.ID, maintain_order=True)
        .agg(pl.col("count").alias(Private.FORM_COUNTS), forms="form")
    )
    tags = _by_frequency(several, "pos").filter(pl.col(Private.ID).is_first_distinct())
    rows = np.where(has_several, len(only) + has_several.cumsum() - 1, np.arange(len(only)))
    return pl.concat([only, forms.drop(Private.ID).with_columns(tags["pos"])], rechunk=True)[rows]


def _by_frequency(spellings: pl.DataFrame, name: str) -> pl.DataFrame:
    """Each candidate's values, commonest first. Ties go to lower case, and then go by the alphabet."""
    totals = spellings.group_by(Private.ID, name).agg(pl.col("count").sum())
    return totals.sort(Private.ID, -pl.col("count"), pl.col(name).str.contains(r"^\p{Lu}"), name)
