"""From a memory and some terms to the columns of their translations."""

from collections.abc import Sequence

import numpy as np
import polars as pl

from ..formats.lists.delimited import LIST_SEPARATOR
from ..index.identity.uses import is_plural
from ..languages.spelling import comparable, fold, pieces
from ..matching.entries import Entry
from ..matching.lexicon.matcher import LexiconMatcher
from ..support.arrays import Array, first_of_each
from ..support.progress import log
from ..support.workers import Workers
from ..tokens.columns import intern
from ..tokens.raw.annotator import Annotator
from ..tokens.table import TokenTable
from .choosing import chosen_spans
from .links import MAX_PIECES, links_of
from .memory import Memory
from .naming import names_of
from .pieces import Pieces
from .spans import spans_of
from .uses import Uses

# Below either, a translation is more often wrong than right.
_MIN_EVIDENCE, _MIN_SCORE = 0.6, 0.15
_EXAMPLE_TOKENS = 12


def translations_of(
    entries: Sequence[Entry], memory: Memory, tagger: Annotator, workers: Workers
) -> pl.DataFrame:
    """A row for each entry. `tagger` is for the target language."""
    numbers, _ = intern(comparable(entry.term) for entry in entries)
    terms = [entries[row] for row in first_of_each(numbers, int(numbers.max(initial=-1)) + 1)]
    source, target = Pieces.of(memory.source_words, memory.lang), Pieces.of(memory.target_words, memory.to)
    if too_long := np.count_nonzero(np.diff([source.starts, target.starts]).max(axis=0) > MAX_PIECES):
        log.info("Segments of over %d words are not aligned: %s.", MAX_PIECES, f"{too_long:,}")
    uses = Uses.of(LexiconMatcher(terms, memory.lang), source)
    spans = _placed(chosen_spans(spans_of(uses, links_of(source, target), target), uses), uses, target)
    spans = spans.with_columns(is_plural=_are_plural(terms, uses, source)[spans["term"].to_numpy()])
    names = names_of(spans, target.words, tagger, workers) if len(spans) else pl.Series(dtype=pl.String)
    found = _by_term(_merged(spans.with_columns(name=names.gather(spans["translation"]))), memory)
    rows = pl.DataFrame({"term": numbers, "count": np.bincount(uses.terms, minlength=len(terms))[numbers]})
    return rows.join(found.cast({"term": pl.Int32}), "term", "left", maintain_order="left").drop("term")


def _placed(spans: pl.DataFrame, uses: Uses, target: Pieces) -> pl.DataFrame:
    firsts, lasts = target.slots[spans["start"].to_numpy()], target.slots[spans["end"].to_numpy() - 1]
    forms = target.words.table.texts(target.words.tokens[firsts], target.words.tokens[lasts] + 1)
    return spans.with_columns(
        first=firsts,
        last=lasts,
        unit=uses.units[spans["use"].to_numpy()],
        form=pl.Series(forms, dtype=pl.String).str.strip_chars(" -"),
        translation=pl.struct("term", "rank").rank("dense") - 1,
    )


def _are_plural(terms: Sequence[Entry], uses: Uses, source: Pieces) -> Array:
    """Whether each is cited with a plural, as *closing entries* is."""
    flags, plurals = np.zeros(len(terms), bool), is_plural(source.words)
    for term, use in zip(*np.unique(uses.terms, return_index=True)):
        slots = uses.slots_of(use, source)
        forms = source.words.spellings.at(slots[plurals[slots]]).tolist()
        flags[term] = any(fold(form) in pieces(fold(terms[term].term)) for form in forms)
    return flags


def _merged(spans: pl.DataFrame) -> pl.DataFrame:
    """Translations that have got one name are one, although a dictionary gave their forms different lemmas."""
    spans = spans.with_columns(letters=pl.col("name").str.to_lowercase().str.replace_all(r"\W", ""))
    figures = ("evidence", "score", "count")
    merged = (
        spans.unique("translation")
        .sort("translation")
        .group_by("term", "letters", maintain_order=True)
        .agg(pl.col("name").first(), pl.col(figures).sum())
        .sort("term", -pl.col("evidence"), maintain_order=True)
        .with_columns(rank=pl.int_range(pl.len()).over("term"))
        .with_row_index("translation")
    )
    rest = spans.drop("translation", "rank", "name", *figures)
    return rest.join(merged, ["term", "letters"], maintain_order="left")


def _by_term(spans: pl.DataFrame, memory: Memory) -> pl.DataFrame:
    lengths = np.diff(memory.source.doc_starts)[spans["unit"].to_numpy()]
    # A good example is sure, and of middling length.
    order = pl.col("chance").round(1) - np.abs(lengths - _EXAMPLE_TOKENS) / 50
    forms = pl.col("form").filter(pl.col("form").str.to_lowercase().is_first_distinct())
    translations = (
        spans.with_columns(order=order)
        .sort(pl.len().over("translation", "form"), "order", descending=True, maintain_order=True)
        .group_by("translation")
        .agg(
            pl.col("term", "rank", "name", "evidence", "score", "count").first(),
            forms,
            pl.col("unit").get(pl.col("order").arg_max()),
        )
        .sort("translation")
    )
    is_given = (pl.col("rank") == 0) & (pl.col("evidence") >= _MIN_EVIDENCE) & (pl.col("score") >= _MIN_SCORE)
    counted = pl.format("{} ({})", "name", pl.col("count").clip(1))
    others = (
        translations.filter(~is_given, pl.col("count") > 0)
        .group_by("term")
        .agg(alternatives=counted.str.join(LIST_SEPARATOR))
    )
    given = translations.filter(is_given)
    units = given["unit"].to_numpy()
    described = given.select(
        "term",
        translation="name",
        translation_score=pl.col("score").round(3),
        translation_count=pl.col("count").clip(1),
        translation_forms=pl.col("form").list.join(LIST_SEPARATOR),
        example=_segments(memory.source, units),
        translation_example=_segments(memory.target, units),
        source=pl.Series([memory.source.sources[unit] for unit in units], dtype=pl.String),
    )
    return described.join(others, "term", "full", coalesce=True)


def _segments(table: TokenTable, units: Array) -> pl.Series:
    return pl.Series(
        table.texts(table.doc_starts[units], table.doc_starts[units + 1]), dtype=pl.String
    ).str.strip_chars()
