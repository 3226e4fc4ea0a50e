"""`discover`."""

from pathlib import Path
from typing import Annotated

from typer import Option

from ..support.progress import log
from .options import InputPaths, Options, TbxVersionOption, discover_options
from .printing import print_table

_SHOWN = 25


def discover(
    inputs: InputPaths,
    options: Annotated[Options, discover_options],
    output: Annotated[
        Path | None,
        Option(
            "--output", "-o", metavar="FILE", help="The table to write. Without it, the best are printed."
        ),
    ] = None,
    tbx_version: TbxVersionOption = None,
) -> None:
    """Find and rank the expressions of a corpus."""
    from ..tasks.discover import discover

    candidates = discover(inputs, output, tbx_version=tbx_version, **options)
    if not len(candidates):
        log.info("No candidates passed the filters. Try --min-count 1 or other patterns.")
    elif output:
        log.info("Wrote %s candidates to %s.", f"{len(candidates):,}", output)
    else:
        best = candidates.head(options.get("top", _SHOWN))
        columns = [
            name
            for name in ("term", "pos", "count", "spaced", "hyphenated", "joined", "score")
            if name in best.columns
        ]
        print_table(columns, best.select(columns).iter_rows())
        if len(best) < len(candidates):
            log.info(
                "These are the best %d of %s. -o FILE.tsv writes them all.", len(best), f"{len(candidates):,}"
            )
