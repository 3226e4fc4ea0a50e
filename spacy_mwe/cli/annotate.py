"""`annotate`."""

from pathlib import Path
from typing import Annotated

from typer import Option

from ..support.progress import log
from .options import InputPaths, Options, given, input_options, pattern_options


def annotate(
    inputs: InputPaths,
    output: Annotated[
        Path, Option("--output", "-o", metavar="FILE", help=".cupt, .spacy, .jsonl, .iob, .vert or .html")
    ],
    matching: Annotated[Options, pattern_options],
    reading: Annotated[Options, input_options],
    lexicon: Annotated[
        list[Path] | None, Option(metavar="FILE", help="A word list, a candidate table or a WordNet folder.")
    ] = None,
    tagger: Annotated[str | None, Option(metavar="DIR", help="A pipeline made by 'train'.")] = None,
    label: Annotated[
        str | None, Option(help="The label of expressions that have no category. Default: MWE.")
    ] = None,
    parse: Annotated[
        bool | None, Option(help="Whether to parse. Default: where some entry may be split.")
    ] = None,
) -> None:
    """Mark expressions in a corpus, from a lexicon, a tagger or patterns."""
    from ..tasks.annotate import annotate

    total = annotate(
        inputs,
        output,
        **given(lexicon=lexicon, tagger=tagger, label=label, parse=parse),
        **matching,
        **reading,
    )
    log.info("Marked %s expressions in %s.", f"{total:,}", output)
