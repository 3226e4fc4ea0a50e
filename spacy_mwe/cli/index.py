"""`index`, `count` and `kwic`."""

import sys
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from ..support.progress import log
from .options import AttrOption, InputPaths, Options, input_options
from .printing import print_lines, printable

IndexPath = Annotated[Path, Argument(metavar="INDEX", help="A folder made by 'index'.")]


def index(
    inputs: InputPaths,
    output: Annotated[Path, Option("--output", "-o", metavar="DIR", help="The index's folder.")],
    reading: Annotated[Options, input_options],
    attr: AttrOption = None,
    parse: Annotated[bool, Option("--parse", help="Also run the dependency parser on raw text.")] = False,
    append: Annotated[bool, Option("--append", help="Add to the index instead of replacing it.")] = False,
) -> None:
    """Tag and index a corpus once, for all later commands."""
    from ..tasks import index as tasks

    built = tasks.index(inputs, output, attr=attr, parse=parse, append=append, **reading)
    log.info("%s holds %s tokens in %s documents.", output, f"{built.n_tokens:,}", f"{built.n_documents:,}")


def count(
    folder: IndexPath,
    phrases: Annotated[
        list[str], Argument(metavar="PHRASE...", help="Phrases as typed, or - to read one per line.")
    ],
    attr: AttrOption = None,
) -> None:
    """Print how often each phrase occurs."""
    from ..tasks import count as tasks

    if phrases == ["-"]:
        phrases = [line.strip() for line in sys.stdin if line.strip()]
    counts = tasks.count(folder, phrases, attr=attr)
    print_lines(f"{n}\t{printable(phrase)}" for n, phrase in zip(counts, phrases))


def kwic(
    folder: IndexPath,
    phrase: Annotated[str, Argument(metavar="PHRASE")],
    attr: AttrOption = None,
    limit: Annotated[int, Option(min=0, help="Most lines to show; 0 shows all.")] = 50,
    width: Annotated[int, Option(min=1, help="Characters on each side.")] = 45,
) -> None:
    """Show a phrase in context, with the source of each line."""
    from ..tasks import kwic as tasks

    lines = tasks.kwic(folder, phrase, attr=attr, limit=limit + 1 if limit else None, window=width // 3 + 1)
    shown = lines[: limit or None]
    span = width + max((len(line.match) for line in shown), default=0)
    print_lines(
        printable(f"{left[-width:]:>{width}}{(match + right)[:span]:{span}}  {source}")
        for left, match, right, source in shown
    )
    if len(lines) > len(shown):
        log.info("These are the first %d. --limit 0 shows all.", limit)
    elif not lines:
        log.info("The index does not have %r.", phrase)
