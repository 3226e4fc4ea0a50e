"""`learn`."""

import json
from pathlib import Path
from typing import Annotated, Any

from typer import Option

from ..support.progress import log
from .options import InputPaths, Options, given, search_options
from .printing import print_lines, print_table

_FEATURES_SHOWN = 12


def learn(
    inputs: InputPaths,
    labels: Annotated[list[Path], Option(metavar="FILE...", help="A gold list, or label files.")],
    output: Annotated[Path, Option("--output", "-o", metavar="RANKER_DIR", help="The ranker's folder.")],
    searching: Annotated[Options, search_options],
    recipe: Annotated[
        str | None,
        Option(metavar="default|neverilova", help="The model, features and folds of Nevěřilová 2018."),
    ] = None,
    classifier: Annotated[
        str | None, Option(metavar="default|svm|logistic", help="Ours, or that of either paper.")
    ] = None,
    features: Annotated[
        str | None, Option(metavar="GROUP,...", help="The feature groups to use. -GROUP leaves one out.")
    ] = None,
    folds: Annotated[int | None, Option(help="For cross-validation. Default: 5.")] = None,
    dictionary: Annotated[
        str | None,
        Option(metavar="FILE|LANG", help="The language's words: a list or Hunspell .dic. Default: wordfreq."),
    ] = None,
    foreign: Annotated[
        str | None,
        Option(metavar="FILE|LANG", help="A foreign language's words. Default: en, or fr for English."),
    ] = None,
    homographs: Annotated[
        Path | None, Option(metavar="FILE", help="The words of both languages, if you have a list of them.")
    ] = None,
    min_count: Annotated[int | None, Option(help="Fewest occurrences. Default: 1.")] = None,
    as_json: Annotated[bool, Option("--json", help="Print the report as JSON.")] = False,
) -> None:
    """Learn a ranker from a gold list or from your decisions."""
    from ..tasks.learn import learn

    groups = features and [group.strip() for group in features.split(",")]
    settings = given(classifier=classifier, features=groups, folds=folds, min_count=min_count)
    settings |= given(recipe=recipe, dictionary=dictionary, foreign=foreign, homographs=homographs)
    report = learn(inputs, labels, output, **settings, **searching).report
    if as_json:
        print_lines([json.dumps(report, indent=2)])
    else:
        _print_report(report)
    log.info("Saved the ranker. Use it with: spacy-mwe discover INPUT --rank %s", output)


def _print_report(report: dict[str, Any]) -> None:
    print_lines(
        [f"Learnt from {report['accepted']:,} accepted and {report['rejected']:,} rejected candidates.", ""]
    )
    scores = [(name.capitalize(), report[name]) for name in ("accuracy", "precision", "recall", "f")]
    print_table([f"{report['folds']}-fold cross-validation", "Value"], scores)
    print_lines([""])
    print_table(["Feature", "Importance"], list(report["features"].items())[:_FEATURES_SHOWN])
