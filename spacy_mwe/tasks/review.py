"""Write the page in which a person goes through the candidates."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import polars as pl

from ..discovery.candidates import Candidates
from ..discovery.extraction import Extraction
from ..discovery.occurrences import Search
from ..formats.arguments import items_of
from ..formats.corpus_reader import Inputs, listed
from ..formats.list_reader import entries_from, table_from
from ..languages.locale import Locale
from ..matching.lexicon.matcher import LexiconMatcher
from ..ranking.choices import ByColumn
from ..review_page.decisions import decisions_in, is_decided, records_of
from ..review_page.listing import Listing, from_discovery, from_table, with_evidence
from ..review_page.page import write_page
from ..support.errors import MweError
from ..support.files import PathLike, refuse_folder
from ..support.options import only
from ..support.progress import log
from .discover import discover
from .shared.inputs import InputOptions, start_job
from .shared.outputs import guarding_output

CATEGORIES = ("TERM", "NAME", "IDIOM")
DEFAULT_TOP = 100_000


@guarding_output
def review(
    inputs: Inputs | None,
    output: PathLike,
    *,
    candidates: PathLike | None = None,
    labels: Any = (),
    categories: Sequence[str] = CATEGORIES,
    lines: int | None = None,
    top: int | None = None,
    **options: Any,
) -> int:
    """Write a self-contained HTML page of candidates, and return how many it has.

    `inputs` is a corpus, searched with `discover`'s `options`, or what `discover` returned. With
    `candidates`, a saved list, the corpus is optional and only supplies concordances and measures.
    `labels` are label files whose decisions the page starts with; later files win. Each candidate gets
    up to `lines` concordance lines: by default 12, and 3 after the best 5,000.
    """
    if (lines or 0) < 0 or (top is not None and top < 1):
        raise MweError("--lines must be at least 0, and --top at least 1.")
    if inputs is None and candidates is None:
        raise MweError("Nothing to review. Name a corpus, or a list with --candidates.")
    if Path(output).suffix.lower() not in (".html", ".htm"):
        raise MweError(f"{output}: a review page is HTML. End its name with .html.")
    refuse_folder(output)
    if inputs is not None and not isinstance(inputs, Candidates):
        inputs = listed(inputs)
    paths = [item for item in inputs if isinstance(item, Path)] if isinstance(inputs, list) else []
    locale, items = Locale(options.get("lang")), list(items_of(labels))
    label_lists = items if all(isinstance(item, Path) for item in items) else [items]
    earlier = [decision for each in label_lists for decision in decisions_in(table_from(each, locale), each)]
    if candidates is not None:
        listing, saved = _saved(candidates, inputs, lines, top or DEFAULT_TOP, options)
        earlier = [*filter(is_decided, records_of(saved)), *earlier]
    elif isinstance(inputs, Candidates):
        if options or top:
            raise MweError("These candidates have been found already. Give the options to discover().")
        listing = from_discovery(inputs, lines)
    else:
        listing = from_discovery(discover(inputs, top=top or DEFAULT_TOP, **options), lines)
    if lines == 0:
        listing = listing._replace(
            table=listing.table.drop("example", strict=False), lines=listing.lines.clear()
        )
    if top is None and len(listing.table) == DEFAULT_TOP:
        log.info("The page stops at the best %s candidates. --top changes that.", f"{DEFAULT_TOP:,}")
    named = [*paths, *([Path(candidates)] if candidates else [])]
    title = named[0].resolve().name if named else Path(output).stem
    write_page(listing, output, title=title, earlier=earlier, categories=list(categories))
    return len(listing.table)


def _saved(
    file: PathLike, inputs: Inputs | None, lines: int | None, top: int, options: dict[str, Any]
) -> tuple[Listing, pl.DataFrame]:
    """The listing of a saved table's best rows, and all its rows."""
    reading = only(options, InputOptions)
    if unused := options.keys() - {*reading, "attr"}:
        option = min(unused).replace("_", "-")
        raise MweError(f"--{option} has no effect on the list in --candidates. Give it to discover instead.")
    with start_job(reading) as job:
        inputs = None if inputs is None else job.peek(inputs)
        table = table_from(file, job.locale)
        shown = entries_from(table.head(top))
        listing = from_table(table.head(top), shown, job.lang)
        if inputs is not None and shown:
            corpus = job.corpus(inputs)
            search = Search(LexiconMatcher(shown, corpus.lang, "all"), corpus.attr(options.get("attr")))
            extraction = Extraction(corpus, search, min_count=1, workers=job.workers)
            found = from_discovery(Candidates(extraction, ByColumn("count").score(extraction)), lines)
            listing = with_evidence(listing, shown, found, lines)
    return listing, table
