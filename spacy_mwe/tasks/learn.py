"""Learn a ranker from a gold list or from label files."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Unpack

from ..corpus.corpus import Corpus
from ..discovery.extraction import Extraction
from ..discovery.labels import Labels
from ..discovery.learning import Learner, Recipe
from ..discovery.ranker import RANKER_FILE, Needs, Ranker
from ..formats.corpora import Inputs
from ..formats.lists import entries_from
from ..matching.lexicon_matcher import LexiconMatcher
from ..matching.matches import AnyFinder, Finder
from ..support.files import PathLike, check_output_folder
from .searching import SearchOptions, start_search


@dataclass(frozen=True)
class Learnt:
    ranker: Ranker
    report: dict[str, Any]  # cross-validated accuracy, precision, recall and f, and each feature's importance


def learn(
    inputs: Inputs,
    labels: Any,
    output: PathLike | None = None,
    *,
    classifier: str = "default",
    features: Sequence[str] | None = None,
    folds: int = 5,
    min_count: int = 1,
    **options: Unpack[SearchOptions],
) -> Learnt:
    """Learn which candidates of a corpus are wanted, and save the ranker in the folder `output`.

    `labels` is one list or several, as paths, or one list as strings or dictionaries. In a list without
    labels every row is accepted and all other candidates are rejected. `classifier` is "default", "svm"
    or "logistic", and `features` names the feature groups to use.
    """
    recipe = Recipe(classifier, features, folds)
    if output is not None:
        check_output_folder(output, RANKER_FILE)
    with start_search(inputs, options) as plan:
        known = Labels.of([entries_from(each, plan.lang) for each in _lists(labels)])
        # Decisions count even for terms that no pattern proposes, so they are enough for an untagged corpus.
        is_optional = not known.gold and not any(
            options.get(name) for name in ("patterns", "pattern", "ngrams")
        )
        corpus = plan.corpus(Needs(True, frozenset({"pos"})), check=not is_optional)
        finders: list[Finder] = [plan.query]
        if known.decided:
            fixed = [row._replace(flexibility=row.flexibility or "fixed") for row in known.decided]
            finders.append(LexiconMatcher(fixed, corpus.lang, "all"))
        search = plan.search(corpus, Needs(), AnyFinder(finders))

        def extract(part: Corpus) -> Extraction:
            return plan.extraction(part, search, min_count, with_context=True)

        ranker, report = Learner(corpus, extract, known, recipe, plan.sources).learn()
    if output is not None:
        ranker.save(output, {"report.json": json.dumps(report, indent=2)})
    return Learnt(ranker, report)


def _lists(labels: Any) -> list[Any]:
    is_several = isinstance(labels, list | tuple) and all(
        isinstance(each, Path) or (isinstance(each, str) and len(each) < 250 and Path(each).is_file())
        for each in labels
    )
    return list(labels) if is_several else [labels]
