"""`train`."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from ..support.progress import log
from .options import Options, given
from .printing import print_lines


def train(
    corpus: Annotated[Path, Argument(metavar="TRAIN", help="A corpus in which expressions are marked.")],
    output: Annotated[Path, Option("--output", "-o", metavar="DIR", help="The pipeline's folder.")],
    dev: Annotated[
        Path | None, Option(metavar="FILE", help="Development data. Default: a tenth of TRAIN.")
    ] = None,
    lexicon: Annotated[
        list[Path] | None, Option(metavar="FILE", help="A word list, table or WordNet folder, as evidence.")
    ] = None,
    index: Annotated[Path | None, Option(metavar="DIR", help="An index, whose counts are evidence.")] = None,
    config: Annotated[Path | None, Option(metavar="FILE", help="A config for 'spacy train'.")] = None,
    seed: Annotated[int | None, Option(min=0, max=2**32 - 1, help="The random seed. Default: 0.")] = None,
    model: Annotated[
        str | None,
        Option(help="Build on this spaCy pipeline, or 'blank', so that the result takes raw text."),
    ] = None,
    lang: Annotated[str | None, Option(help="The language, such as en or cs.")] = None,
    format: Annotated[str | None, Option(help="The input's format, if its extension does not say.")] = None,
    columns: Annotated[str | None, Option(metavar="NAME,...", help="The columns of a vertical file.")] = None,
) -> None:
    """Train a tagger that finds expressions in context, unseen ones too."""
    from ..tasks.train import train

    options: Options = given(model=model, lang=lang, format=format, columns=columns)
    report = train(corpus, output, dev=dev, lexicon=lexicon, index=index, config=config, seed=seed, **options)
    log.info("Saved %s. On the development data:", output)
    print_lines(f"{name}\t{value:.3f}" for name, value in vars(report).items())
