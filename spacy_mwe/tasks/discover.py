"""Discover expressions in a corpus, and rank them."""

from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Unpack

import polars as pl

from ..discovery.candidates import Candidates
from ..discovery.comparison import Comparison
from ..discovery.filters import filtered, spellings_of
from ..discovery.word_counts import with_word_counts
from ..formats.arguments import Inputs, Lists
from ..formats.earlier_list import EarlierList
from ..formats.list_reader import list_writer, lists_from, write_list
from ..formats.registry import writes_word_counts
from ..matching.entries import settled
from ..ranking.choices import ByVariability, Rank, ranking_for
from ..support.errors import MweError
from ..support.files import PathLike
from .shared.checks import checked_task
from .shared.options import SearchOptions
from .shared.searching import start_search


@checked_task
def discover(
    inputs: Inputs,
    output: PathLike | None = None,
    *,
    min_count: int = 2,
    rank: Rank = None,
    min_score: float | None = None,
    top: int | None = None,
    exclude: "Lists | None" = None,
    local_maxs: bool = False,
    tbx_version: int | None = None,
    **options: Unpack[SearchOptions],
) -> Candidates:
    """Find, count and rank the candidates of a corpus, and write them to `output` if that is given.

    `rank` is a measure's name or a ranker's folder. `exclude` is a glossary, as a path or as strings,
    whose entries are left out. `local_maxs` keeps only the candidates that LocalMaxs does. If `output`
    is there already, the labels, corrections and columns that a user has put into it are kept.
    """
    if min_count < 1 or (top is not None and top < 1):
        raise MweError("`min_count` and `top` must be at least 1.")
    if output is not None or tbx_version is not None:
        list_writer(output or "", tbx_version)
    with start_search(inputs, options) as plan:
        earlier = None if output is None else EarlierList.at(Path(output), plan.job.locale)
        ranking = (
            ByVariability()
            if options.get("variants") and not rank
            else ranking_for(rank, plan.query, plan.lang)
        )
        glossary = spellings_of(
            row
            for rows in lists_from(() if exclude is None else exclude, plan.job.locale)
            for row in settled(rows)
        )
        extraction = plan.extract(min_count, ranking.needs)
        if needed := {name: plan.sources.pop(name) for name in sorted(ranking.needs.sources)}:
            extraction = replace(
                extraction, addition=Comparison(needed, extraction, extraction.frames()).add_to
            )

        kept = filtered(extraction, ranking.score(extraction), min_score, glossary, local_maxs)
        if output is not None and writes_word_counts(output):
            kept = (with_word_counts(frame, extraction) for frame in kept)
        if plan.query.has_gaps:
            kept = (frame.with_columns(flexibility=pl.lit("gap")) for frame in kept)
        candidates = Candidates(extraction, kept, top)
        if plan.sources:
            # A source that the ranking does not need is asked only about the candidates that are kept.
            candidates.add_columns(Comparison(plan.sources, extraction, candidates.frames()).add_to)
        if output is not None:
            frames = partial(candidates.public_frames, with_word_counts=writes_word_counts(output))
            locale = plan.job.locale.or_in(candidates.lang)
            write_list(earlier.merged_into(frames) if earlier else frames(), output, locale, tbx_version)
        return candidates
