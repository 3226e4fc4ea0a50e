"""The figures of `evaluate` and `learn` as tables."""

from typing import Any

from .printing import print_lines, print_table

_TEXT_SCORES = {
    "mwe": "MWE-based",
    "token": "Token-based",
    "link": "Link-based",
    "gappy": "Gappy",
    "seen": "Seen",
    "unseen": "Unseen",
}


def print_scores(scores: dict[str, Any]) -> None:
    if "mwe" in scores:
        named = [(title, scores[name]) for name, title in _TEXT_SCORES.items() if name in scores]
        named += [(f"Label {label}", score) for label, score in scores["per_label"].items()]
        print_table(["", "Precision", "", "Recall", "", "F"], (_text_row(*pair) for pair in named))
    elif "accuracy" in scores:
        found = "Of {labelled:,} labelled terms, {accepted:,} accepted and {rejected:,} rejected ones occur."
        print_lines([found.format(**scores), ""])
        print_classification("Measure", scores)
    else:
        print_table(["Measure", "Value", ""], _list_rows(scores))


def print_classification(title: str, scores: dict[str, Any]) -> None:
    names = ("accuracy", "precision", "recall", "f")
    print_table([title, "Value"], ((name.capitalize(), scores[name]) for name in names))


def _text_row(title: str, score: dict[str, Any]) -> list[object]:
    precision, recall = f"{score['correct']}/{score['predicted']}", f"{score['found']}/{score['gold']}"
    return [title, score["precision"], precision, score["recall"], recall, score["f"]]


def _list_rows(scores: dict[str, Any]) -> list[list[object]]:
    correct = "{correct}/{predicted} candidates are in the gold list".format(**scores)
    found = "{found}/{gold} gold terms are among the candidates".format(**scores)
    shared = "{shared} entries in both, {only_predicted} only in the first, {only_gold} only in the second"
    return [
        ["Precision", scores["precision"], correct],
        ["Recall (coverage)", scores["recall"], found],
        ["F", scores["f"], ""],
        ["Average precision", scores["average_precision"], ""],
        *([f"Precision at {k}", value, ""] for k, value in scores["precision_at"].items()),
        ["Overlap (Jaccard)", scores["overlap"]["jaccard"], shared.format(**scores["overlap"])],
    ]
