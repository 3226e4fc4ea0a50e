"""Learn a ranker from a gold list or from label files."""

import json
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any, Unpack

from ..discovery.occurrences import Search
from ..formats.arguments import Inputs, Lists
from ..formats.list_reader import lists_from
from ..index.corpus import Corpus
from ..matching.lexicon.matcher import LexiconMatcher
from ..matching.matches import AnyFinder, Finder
from ..ranking.features.dictionaries import Dictionaries, Dictionary, Source
from ..ranking.learning.labels import Labels
from ..ranking.learning.learner import RECIPES, Learner
from ..ranking.ranker import RANKER_FILE, Needs, Ranker
from ..support.errors import require_choice
from ..support.files import PathLike, check_output_folder
from .shared.checks import checked_task
from .shared.options import SearchOptions
from .shared.searching import Plan, start_search


@dataclass(frozen=True)
class Learnt:
    ranker: Ranker
    report: dict[str, Any]  # cross-validated accuracy, precision, recall and f, and each feature's importance


@checked_task
def learn(
    inputs: Inputs,
    labels: Lists,
    output: PathLike | None = None,
    *,
    recipe: str = "default",
    classifier: str | None = None,
    features: str | Sequence[str] | None = None,
    folds: int | None = None,
    dictionary: Source | None = None,
    foreign: Source | None = None,
    homographs: Source | None = None,
    min_count: int = 1,
    **options: Unpack[SearchOptions],
) -> Learnt:
    """Learn which candidates of a corpus are wanted, and save the ranker in the folder `output`.

    `labels` is one list or several, as paths, or one list as strings or dictionaries. In a list without
    labels every row is accepted and all other candidates are rejected. `classifier` is "default", "svm"
    or "logistic", and `features` names the feature groups to use. The `recipe` "neverilova" sets these
    and `folds` as in that paper. `dictionary`, `foreign` and `homographs` are each a word list, a Hunspell
    .dic file or a language of wordfreq, for the words of the corpus's language, a foreign one, and both.
    """
    require_choice("recipe", recipe, RECIPES)
    features = features.replace(",", " ").split() if isinstance(features, str) else features
    changes: dict[str, Any] = {"classifier": classifier, "groups": features, "folds": folds}
    chosen = replace(RECIPES[recipe], **{name: value for name, value in changes.items() if value is not None})
    if output is not None:
        check_output_folder(output, RANKER_FILE)
    with start_search(inputs, options) as plan:
        known = Labels.of(lists_from(labels, plan.job.locale))
        words = (
            None if each is None else Dictionary.of(each, plan.job.locale)
            for each in (dictionary, foreign, homographs)
        )
        chosen = replace(chosen, dictionaries=Dictionaries(*words))
        corpus, search = labelled_search(plan, known, Needs(True, frozenset({"pos"})))

        extraction = plan.extraction(corpus, search, min_count, with_context=True)
        ranker, report = Learner(extraction, known, chosen, plan.sources).learn()
    if output is not None:
        ranker.save(output, {"report.json": json.dumps(report, indent=2)})
    return Learnt(ranker, report)


def labelled_search(plan: Plan, known: Labels, needs: Needs) -> tuple[Corpus, Search]:
    """A search for the plan's candidates and for every term that has been decided."""
    # Decisions count even for terms that no pattern proposes, so they are enough for an untagged corpus.
    is_optional = not known.gold and not any(
        plan.options.get(name) for name in ("patterns", "pattern", "ngrams")
    )
    corpus = plan.corpus(needs, check=not is_optional)
    finders: list[Finder] = [plan.query]
    if known.decided:
        fixed = [row._replace(flexibility=row.flexibility or "fixed") for row in known.decided]
        finders.append(LexiconMatcher(fixed, corpus.lang, "all"))
    return corpus, plan.search(corpus, needs, AnyFinder(finders))
