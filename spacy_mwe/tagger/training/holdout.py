"""Cutting a corpus into examples, and setting some aside."""

from dataclasses import replace

import numpy as np

from ...support.arrays import ranges_of, run_starts
from ...support.errors import MweError
from ...tokens.table import TokenTable, concatenate

RUN_LENGTH = 250  # tokens

_MIN_RUNS = 50
_HELD_OUT_SHARE = 0.1
_MAX_HELD_OUT_RUNS = 200


def in_runs(table: TokenTable, length: int = RUN_LENGTH) -> TokenTable:
    """The same sentences, in documents of about `length` tokens."""
    starts = table.sentence_starts[:-1]
    cuts = np.append(starts[run_starts(starts // length)], len(table))
    # A mark from elsewhere may cross a sentence boundary, but none can cross the end of a document.
    first, last = (cuts.searchsorted([mark.tokens[end] for mark in table.marks], "right") for end in (0, -1))
    cuts = np.delete(cuts, ranges_of(first, last - first))
    return replace(table, doc_starts=cuts, sources=[""] * (len(cuts) - 1), packed=None, origins=None)


def hold_out(table: TokenTable) -> tuple[TokenTable, TokenTable]:
    """Training and development data. The latter is runs of sentences, spread evenly over those with marks."""
    whole = in_runs(table, max(1, min(RUN_LENGTH, len(table) // _MIN_RUNS)))
    marked = np.unique(whole.doc_of(np.array([mark.tokens[0] for mark in whole.marks])))
    if len(marked) < 2:
        raise MweError(
            "There is too little training data to hold some out. Mark more sentences, or give `dev`."
        )
    # Each part is a run with marks, and the runs without any that follow it.
    bounds = [0, *marked[1:].tolist(), len(whole.sources)]
    count = max(1, round(len(marked) * min(_HELD_OUT_SHARE, _MAX_HELD_OUT_RUNS / len(whole.sources))))
    kept, held_out, done = [], [], 0
    for part in ((np.arange(count) + 0.5) * len(marked) / count).astype(int).tolist():
        kept.append(whole.documents(done, bounds[part]))
        done = bounds[part + 1]
        held_out.append(whole.documents(bounds[part], done))
    kept.append(whole.documents(done, bounds[-1]))
    return concatenate([each for each in kept if len(each)]), concatenate(held_out)
