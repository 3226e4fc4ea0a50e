"""`review`."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from ..support.progress import log
from .options import Options, discover_options, given


def review(
    output: Annotated[Path, Option("--output", "-o", metavar="FILE.html", help="The page to write.")],
    options: Annotated[Options, discover_options],
    inputs: Annotated[
        list[Path] | None,
        Argument(metavar="INPUT...", help="Files, folders or an index.", show_default=False),
    ] = None,
    candidates: Annotated[
        Path | None,
        Option(metavar="FILE", help="Review this list. INPUT is then optional, and adds concordances."),
    ] = None,
    labels: Annotated[
        list[Path] | None, Option(metavar="FILE", help="Start with the decisions in this label file.")
    ] = None,
    category: Annotated[
        list[str] | None,
        Option(metavar="NAME", help="A category for the keys 1 to 9. Default: TERM, NAME and IDIOM."),
    ] = None,
    lines: Annotated[
        int | None, Option(help="Concordance lines per candidate. Default: 12, and 3 after the best 5,000.")
    ] = None,
) -> None:
    """Write a page for accepting and rejecting candidates in a browser."""
    from ..tasks.review import review

    chosen = given(candidates=candidates, labels=labels, categories=category, lines=lines)
    size = review(inputs or None, output, **chosen, **options)
    log.info("Wrote %s candidates to %s. Open it in a browser.", f"{size:,}", output)
