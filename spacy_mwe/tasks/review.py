"""Write the page in which a person goes through the candidates."""

from collections.abc import Sequence
from pathlib import Path
from typing import Unpack, cast

import polars as pl

from ..discovery.candidates import Candidates
from ..discovery.extraction import extract
from ..discovery.occurrences import Search
from ..discovery.schema import ANY_PRIVATE
from ..formats.arguments import Inputs, Lists, items_of
from ..formats.corpus_reader import listed
from ..formats.list_reader import entries_from, table_from
from ..formats.lists.columns import TRANSLATION_COLUMNS
from ..matching.lexicon.matcher import LexiconMatcher
from ..ranking.choices import ByColumn, Rank
from ..review_page.decisions import decisions_in_list, label_file_of, travelling_columns, update_keys
from ..review_page.listing import Listing, from_discovery, from_table, with_evidence, with_other_sides
from ..review_page.page import write_page
from ..support.errors import MweError
from ..support.files import PathLike, refuse_folder
from ..support.progress import log
from .discover import discover
from .shared.checks import checked_task
from .shared.inputs import start_job
from .shared.options import InputOptions, SearchOptions, locale_of, refuse_unused

CATEGORIES = ("TERM", "NAME", "IDIOM")
DEFAULT_TOP = 100_000


class ReviewOptions(SearchOptions, total=False):
    """As `discover` has them."""

    min_count: int
    rank: Rank
    min_score: float | None
    exclude: "Lists | None"
    local_maxs: bool
    kind: str
    fragments: bool


@checked_task
def review(
    inputs: "Inputs | Candidates | None",
    output: PathLike,
    *,
    candidates: PathLike | None = None,
    labels: Lists = (),
    categories: Sequence[str] = CATEGORIES,
    lines: int | None = None,
    top: int | None = None,
    to: str | None = None,
    **options: Unpack[ReviewOptions],
) -> int:
    """Write a self-contained HTML page of candidates, and return how many it has.

    `inputs` is a corpus, searched with `discover`'s `options`, or what `discover` returned. With
    `candidates`, a saved list, the corpus is optional and only supplies concordances and measures.
    `labels` are label files whose decisions the page starts with; later files win. Each candidate gets
    up to `lines` concordance lines: by default 12, and 3 after the best 5,000. With `to`, the corpus is a translation
    memory, and the page shows both its sides and the translations that `align` finds.
    """
    if (lines or 0) < 0 or (top is not None and top < 1):
        raise MweError("`lines` must be at least 0, and `top` at least 1.")
    if inputs is None and candidates is None:
        raise MweError("Nothing to review. Name a corpus, or a list with `candidates`.")
    if Path(output).suffix.lower() not in (".html", ".htm"):
        raise MweError(f"{output}: a review page is HTML. End its name with .html.")
    refuse_folder(output)
    if inputs is not None and not isinstance(inputs, Candidates):
        inputs = listed(inputs)
    paths = [item for item in inputs if isinstance(item, Path)] if isinstance(inputs, list) else []
    locale, items = locale_of(options), list(items_of(labels))
    label_lists = items if all(isinstance(item, Path) for item in items) else [items]
    earlier = [label_file_of(table_from(each, locale), each) for each in label_lists]
    if to is not None:
        listing, saved = _bilingual(candidates, inputs, lines, top or DEFAULT_TOP, to, options)
        earlier = [decisions_in_list(saved), *earlier]
    elif candidates is not None:
        listing, saved = _saved(candidates, inputs, lines, top or DEFAULT_TOP, options)
        earlier = [decisions_in_list(saved), *earlier]
    else:
        if isinstance(inputs, Candidates) and (options or top):
            raise MweError("These candidates have been found already. Give the options to discover().")
        found = (
            inputs if isinstance(inputs, Candidates) else discover(inputs, top=top or DEFAULT_TOP, **options)
        )
        listing = from_discovery(found, lines)
        for file in earlier:
            update_keys(file["records"], found.extraction)
    if lines == 0:
        listing = listing._replace(
            table=listing.table.drop("example", strict=False),
            lines=listing.lines.clear(),
            columns={
                name: cells
                for name, cells in listing.columns.items()
                if name not in ("translation_example", "memory_example")
            },
        )
    if top is None and len(listing.table) == DEFAULT_TOP:
        log.info("The page stops at the best %s candidates. `top` changes that.", f"{DEFAULT_TOP:,}")
    named = [*paths, *([Path(candidates)] if candidates else [])]
    title = named[0].resolve().name if named else Path(output).stem
    write_page(listing, output, title=title, earlier=earlier, categories=list(categories))
    return len(listing.table)


def _saved(
    file: PathLike, inputs: "Inputs | None", lines: int | None, top: int, options: ReviewOptions
) -> tuple[Listing, pl.DataFrame]:
    """The listing of a saved table's best rows, and all its rows."""
    used = {*InputOptions.__annotations__, "attr"}
    refuse_unused({name: value for name, value in options.items() if name not in used}, "on a saved list")
    with start_job(options) as job:
        inputs = None if inputs is None else job.peek(inputs)
        table = table_from(file, job.locale)
        shown = entries_from(table.head(top))
        listing = from_table(table.head(top), shown, job.lang)
        if inputs is not None and shown:
            corpus = job.corpus(inputs)
            search = Search(LexiconMatcher(shown, corpus.lang, "all"), corpus.attr(options.get("attr")))
            extraction = extract(corpus, search, min_count=1, workers=job.workers)
            found = from_discovery(Candidates(extraction, ByColumn("count").score(extraction)), lines)
            listing = with_evidence(listing, shown, found, lines)
    return listing, table


def _bilingual(
    file: PathLike | None,
    inputs: "Inputs | Candidates | None",
    lines: int | None,
    top: int,
    to: str,
    options: ReviewOptions,
) -> tuple[Listing, pl.DataFrame]:
    """As `_saved`. A saved list that has translations already is not aligned again."""
    from .shared.memories import memory_of, pairs_in, source_corpus, with_translations

    if inputs is None or isinstance(inputs, Candidates):
        raise MweError("`to` goes with a translation memory. Name one as the input.")
    with start_job(options) as job:
        pairs = list(pairs_in(inputs, job, to))
        memory = memory_of(pairs, job, to)
        corpus, saved = source_corpus(memory, job), pl.DataFrame(schema={"term": pl.String})
        searching = cast(
            ReviewOptions, {name: value for name, value in options.items() if name not in ("keep", "model")}
        )
        if file is None:
            listing = from_discovery(discover(corpus, top=top, **searching), lines)
        else:
            listing, saved = _saved(file, corpus, lines, top, searching)
        if "alternatives" not in listing.table.columns:
            public = listing.table.select(pl.exclude(ANY_PRIVATE))
            found = (
                with_translations(public, memory, job, to, None, is_discovered=False)
                .select(TRANSLATION_COLUMNS)
                .drop("translation_example")
            )
            listing = listing._replace(
                table=listing.table.with_columns(found), columns=listing.columns | travelling_columns(found)
            )
    return with_other_sides(listing, {pair.place: pair.target for pair in pairs}), saved
