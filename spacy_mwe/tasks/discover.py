"""Discover expressions in a corpus, and rank them."""

from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import Unpack

import polars as pl

from ..discovery.candidates import Candidates
from ..discovery.comparison import Comparison
from ..discovery.filters import filtered, is_fragment
from ..discovery.schema import KINDS, Private
from ..formats.arguments import Inputs, Lists
from ..formats.earlier_list import EarlierList, can_hold_work
from ..formats.list_reader import list_writer, lists_from, write_list
from ..formats.lists.checksums import with_checksums
from ..formats.registry import writes_word_counts
from ..languages.locale import Locale
from ..matching.entries import settled
from ..ranking.choices import ByVariability, Rank, ranking_for
from ..ranking.ranker import Ranker
from ..support.errors import MweError, require_choice
from ..support.files import PathLike
from .shared.asking import note_other_reading
from .shared.checks import checked_task
from .shared.options import SearchOptions
from .shared.searching import start_search
from .shared.word_counts import with_word_counts


@checked_task
def discover(
    inputs: Inputs,
    output: PathLike | None = None,
    *,
    min_count: int | None = None,
    min_documents: int | None = None,
    rank: Rank = None,
    min_score: float | None = None,
    top: int | None = None,
    exclude: "Lists | None" = None,
    local_maxs: bool = False,
    kind: str = "all",
    fragments: bool = False,
    tbx_version: int | None = None,
    **options: Unpack[SearchOptions],
) -> Candidates:
    """Find, count and rank the candidates of a corpus, and write them to `output` if that is given.

    `rank` is a measure's name or a ranker's folder. `exclude` is a glossary, as a path or as strings,
    whose entries are left out. `local_maxs` keeps only the candidates that LocalMaxs does, `kind` only
    terms or names, and `fragments` also those that occur only inside longer terms. If `output` is there
    already, the labels, corrections and columns that a user has put into it are kept.
    """
    require_choice("`kind`", kind, (*KINDS, "all"))
    if any(limit is not None and limit < 1 for limit in (min_count, min_documents, top)):
        raise MweError("`min_count`, `min_documents` and `top` must be at least 1.")
    if output is not None or tbx_version is not None:
        list_writer(output or "", tbx_version)
    with start_search(inputs, options) as plan:
        earlier = None if output is None else EarlierList.at(Path(output), plan.job.locale)
        ranking = (
            ByVariability()
            if options.get("variants") and not rank
            else ranking_for(rank, plan.query, plan.lang, for_names=kind == "name")
        )
        if kind != "all" and not plan.query.uses_tags:
            raise MweError(
                "Names are told from terms by their tags, so `kind` needs a preset or a pattern with tags."
            )
        lists = lists_from(() if exclude is None else exclude, plan.job.locale)
        glossary = [row for rows in lists for row in settled(rows)]
        extraction = plan.extract(min_count, ranking.needs)
        if needed := {name: plan.sources.pop(name) for name in sorted(ranking.needs.sources)}:
            extraction = replace(
                extraction, addition=Comparison(needed, extraction, extraction.frames()).add_to
            )

        conditions = [] if min_score is None else [pl.col("score") >= min_score]
        conditions += [] if min_documents is None else [pl.col("documents") >= min_documents]
        conditions += [] if kind == "all" else [pl.col("kind") == kind]
        if (known := extraction.search.known) and plan.query.finds_terms and not fragments:
            # A ranker that has learnt from the user's own terms may know better.
            is_learnt = isinstance(ranking, Ranker) and ranking.is_learnt
            conditions.append(~is_fragment(known.lang) | (is_learnt & (pl.col("score") >= 0.5)))
        kept = filtered(extraction, ranking.score(extraction), conditions, glossary, local_maxs)
        if output is not None and writes_word_counts(output):
            kept = (with_word_counts(frame, extraction) for frame in kept)
        if plan.query.has_gaps or extraction.search.orders:
            kept = map(_with_fixedness, kept)
        candidates = Candidates(extraction, kept, top)
        if not len(candidates):
            note_other_reading(options.get("pattern") or (), options.get("cql"))
        if plan.sources:
            # A source that the ranking does not need is asked only about the candidates that are kept.
            candidates.add_columns(Comparison(plan.sources, extraction, candidates.frames()).add_to)
        if output is not None:
            _write(candidates, output, earlier, plan.job.locale.or_in(candidates.lang), tbx_version)
        return candidates


def _with_fixedness(frame: pl.DataFrame) -> pl.DataFrame:
    split, reordered = (pl.col(name) / pl.col("count") for name in (Private.SPLIT, Private.REORDERED))
    flexibility = pl.when(reordered > 0).then(pl.lit("free")).otherwise(pl.lit("gap"))
    return frame.with_columns(split=split, reordered=reordered, flexibility=flexibility)


def _write(
    candidates: Candidates,
    output: PathLike,
    earlier: EarlierList | None,
    locale: Locale,
    tbx_version: int | None,
) -> None:
    def frames() -> Iterator[pl.DataFrame]:
        found = candidates.public_frames(with_word_counts=writes_word_counts(output))
        return map(with_checksums, found) if can_hold_work(Path(output)) else found

    write_list(earlier.merged_into(frames) if earlier else frames(), output, locale, tbx_version)
