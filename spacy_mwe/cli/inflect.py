"""`inflect`."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from ..support.progress import log


def inflect(
    lexicon: Annotated[Path, Argument(metavar="LEXICON", help="A word list or a table of terms.")],
    output: Annotated[Path, Option("--output", "-o", metavar="FILE", help="The extended lexicon.")],
    index: Annotated[
        Path | None, Option(metavar="DIR", help="An index in which to look for the forms, and so find nouns.")
    ] = None,
    lang: Annotated[str | None, Option(help="The language. Default: the index's, or cs.")] = None,
    paradigms: Annotated[
        Path | None, Option(metavar="FILE", help="Inflection tables of your own, as JSON.")
    ] = None,
    jobs: Annotated[int | None, Option("--jobs", "-j", help="Workers. Default: one per core.")] = None,
) -> None:
    """Add the case forms of noun expressions to a lexicon."""
    from ..tasks.inflect import inflect

    table = inflect(lexicon, output, index=index, lang=lang, paradigms=paradigms, n_jobs=jobs)
    inflected, doubtful = table["paradigm"].count(), table["review"].count()
    log.info("Inflected %s of %s rows into %s.", f"{inflected:,}", f"{len(table):,}", output)
    if doubtful:
        log.info("Taken for nouns only by their head, with a note under 'review': %s.", f"{doubtful:,}")
