"""Write the page in which a person goes through the candidates."""

import os
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from ..discovery.candidates import Candidates
from ..discovery.extraction import Extraction
from ..discovery.occurrences import Search
from ..discovery.ranking import ByColumn
from ..formats.corpora import Inputs, listed
from ..formats.lists import entries_from, read_entries, read_table
from ..matching.lexicon import Entry
from ..matching.lexicon_matcher import LexiconMatcher
from ..review.listing import Listing, from_discovery, from_table, with_evidence
from ..review.page import write_page
from ..support.errors import MweError
from ..support.files import PathLike, check_output
from ..support.options import only
from ..support.progress import log
from .discover import discover
from .inputs import InputOptions, start_job

CATEGORIES = ("TERM", "NAME", "IDIOM")
DEFAULT_TOP = 100_000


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
    label_files = [labels] if isinstance(labels, str | os.PathLike) else list(labels)
    sources = [] if inputs is None else listed(inputs)
    paths = [item for item in sources if isinstance(item, Path)] if isinstance(sources, list) else []
    _check_output(Path(output), paths, [candidates, *label_files])
    earlier = [entry for file in label_files for entry in _decisions_in(file, options.get("lang"))]
    if candidates is not None:
        listing, entries = _saved(candidates, inputs, lines, top or DEFAULT_TOP, options)
        earlier = [*filter(_is_decided, entries), *earlier]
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


def _check_output(output: Path, corpus: Sequence[Path], lists: Sequence[object]) -> None:
    check_output(output, [*corpus, *lists])
    if output.suffix.lower() not in (".html", ".htm"):
        raise MweError(f"{output}: a review page is HTML. End its name with .html.")
    if any(output.resolve().is_relative_to(folder.resolve()) for folder in corpus):
        raise MweError(f"{output} would be read as part of the corpus. Write to a file outside the input.")


def _is_decided(entry: Entry) -> bool:
    return entry.label is not None or bool(entry.category)


def _decisions_in(file: PathLike, lang: str | None) -> list[Entry]:
    """A glossary, which has neither labels nor keys, accepts all its terms."""
    entries = read_entries(file, lang)
    if not any(entry.label is not None or entry.key for entry in entries):
        return [entry._replace(label=True) for entry in entries]
    if not any(map(_is_decided, entries)):
        log.warning("%s has no decisions: its 'label' column is missing or empty.", file)
    # An undecided row still matters if its spelling was corrected.
    return [
        entry for entry in entries if _is_decided(entry) or (entry.forms and entry.term not in entry.forms)
    ]


def _saved(
    file: PathLike, inputs: Inputs | None, lines: int | None, top: int, options: dict[str, Any]
) -> tuple[Listing, list[Entry]]:
    """The listing of a saved table's best rows, and all its rows."""
    reading = only(options, InputOptions)
    if unused := options.keys() - {*reading, "attr"}:
        option = min(unused).replace("_", "-")
        raise MweError(f"--{option} has no effect on the list in --candidates. Give it to discover instead.")
    with start_job(reading) as job:
        inputs = None if inputs is None else job.peek(inputs)
        table = read_table(file, job.lang)
        entries = entries_from(table, job.lang)
        shown = entries[:top]
        listing = from_table(table.head(top), shown, job.lang)
        if inputs is not None and shown:
            corpus = job.corpus(inputs)
            search = Search(LexiconMatcher(shown, corpus.lang, "all"), corpus.attr(options.get("attr")))
            extraction = Extraction(corpus, search, min_count=1, workers=job.workers)
            found = from_discovery(Candidates(extraction, ByColumn("count").score(extraction)), lines)
            listing = with_evidence(listing, shown, found, lines)
    return listing, entries
