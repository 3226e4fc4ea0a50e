"""Score annotated text, or a ranked list, against a gold standard."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any, Unpack

import polars as pl

from ..evaluation.alignment import Sentence, sentences_of, side_by_side
from ..evaluation.lists import overlap, score_list
from ..evaluation.tagging import TaggingScores, signature
from ..formats.arguments import Inputs, Lists
from ..formats.corpora.blocks import without_whitespace
from ..formats.kinds import is_a_list
from ..formats.list_reader import entries_from, lexicon_from, table_from, write_list
from ..formats.selection.selector import kept_roles
from ..matching.entries import accepted
from ..ranking.ranker import RANKER_FILE, Ranker
from ..support.errors import MweError
from ..support.files import PathLike
from ..tokens.words import Attr
from .shared.checks import checked_task
from .shared.inputs import start_job
from .shared.options import InputOptions, locale_of, refuse_unused
from .shared.ranker_scores import evaluate_ranker


@checked_task
def evaluate(
    predicted: "Inputs | Lists | Ranker",
    gold: "Inputs | Lists",
    *,
    train: "Inputs | None" = None,
    corpus: "Inputs | None" = None,
    attr: str | None = None,
    min_length: int = 1,
    max_length: int | None = None,
    output: PathLike | None = None,
    **options: Unpack[InputOptions],
) -> dict[str, Any]:
    """Two annotated corpora give scores by expression, token and link; with `train`, for seen and unseen too.

    Two lists give precision, recall, F, precision at k, average precision and their overlap as lexicons.
    `attr="orth"` compares them letter for letter, the lengths limit the gold terms, and `output` gets the
    list with its labels.

    A ranker and a label file give accuracy, precision, recall and F on the labelled terms in `corpus`.
    """
    if isinstance(predicted, Ranker) or (
        isinstance(predicted, str | Path) and Path(predicted, RANKER_FILE).is_file()
    ):
        if corpus is None or output is not None:
            raise MweError("A ranker is tested with `corpus`, to find the labelled terms in, and without -o.")
        searching: dict[str, Any] = {**options, "attr": attr}
        return evaluate_ranker(predicted, gold, corpus, **searching)
    if corpus is not None:
        raise MweError(f"`corpus` is for testing a ranker, and {predicted} is none.")
    locale = locale_of(options)
    predicted, gold = (list(each) if isinstance(each, Iterator) else each for each in (predicted, gold))
    is_corpus = options.get("format") or options.get("text_column")
    kinds = {not is_corpus and is_a_list(each, locale) is not False for each in (predicted, gold)}
    if len(kinds) > 1:
        raise MweError(
            "One side is a list of terms and the other a corpus. Give two lists or two annotated corpora."
        )
    if kinds == {False}:
        unused = {
            "output": output,
            "attr": attr,
            "min_length": min_length > 1 or None,
            "max_length": max_length,
        }
        refuse_unused(unused, "on annotated corpora, only on lists")
        return _evaluate_text(predicted, gold, train, options)
    refuse_unused({"train": train}, "on lists, only on annotated corpora")
    rows, terms = entries_from(predicted, locale), lexicon_from(gold, locale)
    exact = attr is not None and Attr.parse(attr).base == "orth"
    scores = score_list(rows, terms, exact=exact, min_length=min_length, max_length=max_length)
    if not scores.gold:
        raise MweError("The gold list has no terms.")
    if output is not None:
        labels = pl.Series(["no", "yes"]).gather(scores.is_gold.astype(int))
        write_list([table_from(predicted, locale).with_columns(label=labels)], output, locale)
    return scores.to_dict() | {"overlap": overlap(accepted(rows), terms, exact=exact)}


def _evaluate_text(
    predicted: Inputs, gold: Inputs, train: "Inputs | None", options: InputOptions
) -> dict[str, Any]:
    with start_job(options, frozenset(), whole=True, keep_docs=True) as job:
        job.reader.keep = kept_roles("all")

        def read(inputs: Inputs) -> Iterator[Sentence]:
            return sentences_of(map(without_whitespace, job.tables(inputs)))

        seen = (
            None
            if train is None
            else {signature(mark, each.lemmas, each.words) for each in read(train) for mark in each.marks}
        )
        scores, scored = TaggingScores(seen), 0
        for ours, theirs in side_by_side(read(predicted), read(gold)):
            if theirs.is_marked:
                scores.add(ours.marks, theirs.marks, theirs.lemmas, theirs.words)
                scored += 1
    if not scored:
        raise MweError("No sentence of the gold corpus is annotated with expressions.")
    return scores.to_dict()
