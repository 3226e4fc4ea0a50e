"""Score a learnt ranker on a list that it was not trained on."""

from typing import Any, Unpack

import numpy as np
import polars as pl

from ...discovery.filters import spellings_of
from ...formats.arguments import Inputs, Lists
from ...formats.list_reader import lists_from
from ...languages.spelling import comparable
from ...measures.accuracy import classification_scores
from ...ranking.learning.labels import UNLABELLED, Labels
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
        known = Labels.of(lists_from(labels, plan.job.locale))
        if len({row.label for row in known.decided}) < 2:
            raise MweError(
                "Testing a ranker takes a list with both yes and no under 'label'. "
                "For a gold list, evaluate the table that discover writes with it."
            )
        corpus, search = labelled_search(plan, known, loaded.needs)
        frames = loaded.score(plan.extraction(corpus, search, 1, with_context=True))
        labelled = (frame.filter(known.of_candidates(frame, search) != UNLABELLED) for frame in frames)
        found = pl.concat(frame.select("key", "forms", "count", "score") for frame in labelled).sort(
            "count", "key"
        )
    # A row with several spellings may be several candidates. That under its key counts, or else the commonest.
    ranks = {
        comparable(text): rank for rank, (key, forms, *_) in enumerate(found.rows()) for text in (key, *forms)
    }
    scores, labels_found = [], []
    for row in known.decided:
        rank = ranks.get(row.identity, max(ranks.get(text, -1) for text in spellings_of([row])))
        if rank >= 0:
            scores.append(found["score"][rank])
            labels_found.append(row.label)
    if not scores:
        raise MweError("No labelled term occurs in the corpus. Check that the list is for this corpus.")
    is_accepted = np.array(labels_found)
    return {
        "labelled": len(known.decided),
        "accepted": int(np.count_nonzero(is_accepted)),
        "rejected": int(np.count_nonzero(~is_accepted)),
        **classification_scores(np.array(scores) >= 0.5, is_accepted),
    }
