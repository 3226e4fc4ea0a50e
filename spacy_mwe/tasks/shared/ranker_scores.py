"""Score a learnt ranker on a list that it was not trained on."""

from typing import Any, Unpack

import numpy as np

from ...discovery.schema import Private
from ...formats.arguments import Inputs, Lists
from ...formats.list_reader import lists_from
from ...measures.accuracy import classification_scores
from ...ranking.learning.labels import Labels
from ...ranking.ranker import Ranker
from ...support.errors import MweError
from ...support.files import PathLike
from ..learn import labelled_search
from .options import SearchOptions
from .searching import start_search


def evaluate_ranker(
    ranker: PathLike | Ranker, labels: Lists, inputs: Inputs, **options: Unpack[SearchOptions]
) -> dict[str, Any]:
    """Accuracy, precision, recall and F at a score of 0.5, on the rows of `labels` that occur in the corpus."""
    loaded = ranker if isinstance(ranker, Ranker) else Ranker.load(ranker)
    with start_search(inputs, options) as plan:
        known = Labels([], Labels.of(lists_from(labels, plan.job.locale)).decided)
        if len({row.label for row in known.decided}) < 2:
            raise MweError(
                "Testing a ranker takes a list with both yes and no under 'label'. "
                "For a gold list, evaluate the table that discover writes with it."
            )
        corpus, search = labelled_search(plan, known, loaded.needs)
        frames = loaded.score(plan.extraction(corpus, search, 1, with_context=True))
        found = known.labelled(frames, search)
    if found.is_empty():
        raise MweError("No labelled term occurs in the corpus. Check that the list is for this corpus.")
    is_accepted = found[Private.LABEL].to_numpy() > 0
    return {
        "labelled": len(known.decided),
        "accepted": int(np.count_nonzero(is_accepted)),
        "rejected": int(np.count_nonzero(~is_accepted)),
        **classification_scores(found["score"].to_numpy() >= 0.5, is_accepted),
    }
