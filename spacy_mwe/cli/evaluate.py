"""`evaluate`."""

import json
from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Option

from .options import Options, given, input_options
from .printing import print_lines, print_table

_TEXT_SCORES = {
    "mwe": "MWE-based",
    "token": "Token-based",
    "link": "Link-based",
    "gappy": "Gappy",
    "seen": "Seen",
    "unseen": "Unseen",
}


def evaluate(
    predicted: Annotated[
        Path, Argument(metavar="PREDICTED", help="An annotated corpus, a ranked list or a ranker.")
    ],
    gold: Annotated[Path, Argument(metavar="GOLD", help="The right answers, of the same kind.")],
    reading: Annotated[Options, input_options],
    train: Annotated[
        Path | None, Option(help="The training corpus, to score seen and unseen expressions apart.")
    ] = None,
    corpus: Annotated[
        list[Path] | None,
        Option(metavar="INPUT", help="For a ranker: the corpus in which to score GOLD's labelled terms."),
    ] = None,
    attr: Annotated[str | None, Option(help="With 'orth', lists are compared letter for letter.")] = None,
    min_length: Annotated[
        int | None, Option(help="Count only gold terms of at least this many words.")
    ] = None,
    max_length: Annotated[
        int | None, Option(help="Count only gold terms of at most this many words.")
    ] = None,
    output: Annotated[
        Path | None,
        Option("--output", "-o", metavar="FILE", help="Write the list with each candidate labelled."),
    ] = None,
    as_json: Annotated[bool, Option("--json", help="Print the figures as JSON.")] = False,
) -> None:
    """Score annotated text, a ranked list or a ranker against a gold standard."""
    from ..tasks.evaluate import evaluate

    settings = given(
        train=train, corpus=corpus, attr=attr, min_length=min_length, max_length=max_length, output=output
    )
    scores = evaluate(predicted, gold, **settings, **reading)
    if as_json:
        print_lines([json.dumps(scores, indent=2)])
    elif "mwe" in scores:
        named = [(title, scores[name]) for name, title in _TEXT_SCORES.items() if name in scores]
        named += [(f"Label {label}", score) for label, score in scores["per_label"].items()]
        print_table(["", "Precision", "", "Recall", "", "F"], (_text_row(*pair) for pair in named))
    elif "accuracy" in scores:
        found = "Of {labelled:,} labelled terms, {accepted:,} accepted and {rejected:,} rejected ones occur."
        print_lines([found.format(**scores), ""])
        print_table(
            ["Measure", "Value"],
            ((name.capitalize(), scores[name]) for name in ("accuracy", "precision", "recall", "f")),
        )
    else:
        print_table(["Measure", "Value", ""], _list_rows(scores))


def _text_row(title: str, score: dict[str, Any]) -> list[object]:
    precision, recall = f"{score['correct']}/{score['predicted']}", f"{score['found']}/{score['gold']}"
    return [title, score["precision"], precision, score["recall"], recall, score["f"]]


def _list_rows(scores: dict[str, Any]) -> list[list[object]]:
    return [
        [
            "Precision",
            scores["precision"],
            f"{scores['correct']}/{scores['predicted']} candidates are in the gold list",
        ],
        [
            "Recall (coverage)",
            scores["recall"],
            f"{scores['found']}/{scores['gold']} gold terms are among the candidates",
        ],
        ["F", scores["f"], ""],
        ["Average precision", scores["average_precision"], ""],
        *([f"Precision at {k}", value, ""] for k, value in scores["precision_at"].items()),
        [
            "Overlap (Jaccard)",
            scores["overlap"]["jaccard"],
            "{shared} entries in both, {only_predicted} only in the first, {only_gold} only in the second".format(
                **scores["overlap"]
            ),
        ],
    ]
