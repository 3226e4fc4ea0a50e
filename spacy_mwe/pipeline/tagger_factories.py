"""What a config can name. spaCy imports this on every start, so the work is imported on first use."""

from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any

from spacy.language import Language
from spacy.pipeline import TrainablePipe
from spacy.tokens import Doc
from spacy.training import Example
from spacy.util import registry
from thinc.api import Model, Optimizer
from thinc.types import Floats2d

from ..expression import DEFAULT_KEY
from .extensions import register_extensions

Reader = Callable[[Language], Iterable[Example]]


@Language.factory(
    "mwe_tagger",
    assigns=["doc.spans"],
    default_config={
        "model": {"@architectures": "spacy_mwe.Tagger.v1"},
        "spans_key": DEFAULT_KEY,
        "threshold": None,
        "overwrite": False,
        "optimizer": None,
        "scorer": {"@scorers": "spacy_mwe.tagger_scorer.v1"},
    },
    default_score_weights={
        "mwe_f": 1.0,
        "mwe_p": 0.0,
        "mwe_r": 0.0,
        "mwe_proposal_recall": 0.0,
        "mwe_token_f": None,
        "mwe_gappy_f": None,
        "mwe_per_type": None,
    },
)
def make_tagger(
    nlp: Language,
    name: str,
    model: Model,  # type: ignore[type-arg]
    spans_key: str,
    threshold: float | None,
    overwrite: bool,
    optimizer: Optimizer | None,
    scorer: Callable[..., Any] | None,
) -> TrainablePipe:
    from .tagger import MweTagger

    register_extensions()
    return MweTagger(
        nlp.vocab,
        model,
        name,
        spans_key=spans_key,
        threshold=threshold,
        overwrite=overwrite,
        optimizer=optimizer,
        scorer=scorer,
    )


@Language.factory(
    "mwe_english",
    assigns=["doc.spans"],
    requires=["token.lemma", "token.pos", "token.dep"],
    default_config={"labels": None, "spans_key": DEFAULT_KEY, "threshold": None, "overwrite": False},
)
def make_english(
    nlp: Language,
    name: str,
    labels: list[str] | None,
    spans_key: str,
    threshold: float | None,
    overwrite: bool,
) -> TrainablePipe:
    from .english import MweEnglish

    register_extensions()
    settings = {
        "spans_key": spans_key,
        "threshold": threshold,
        "overwrite": overwrite,
        "scorer": make_scorer(),
    }
    return MweEnglish(nlp, make_model(), name, labels, **settings)


@registry.architectures("spacy_mwe.Tagger.v1")  # type: ignore[untyped-decorator]
def make_model(
    tok2vec: Model[list[Doc], list[Floats2d]] | None = None,
    tok2vec_share: float = 0.3,
    width: int = 64,
    feature_dropout: float = 0.5,
    noise: float = 0.5,
) -> Model[Any, Any]:
    from ..tagger.model.network import build_model

    return build_model(tok2vec, tok2vec_share, width, feature_dropout, noise)


@registry.scorers("spacy_mwe.tagger_scorer.v1")  # type: ignore[untyped-decorator]
def make_scorer() -> Callable[..., dict[str, Any]]:
    from ..tagger.training.examples import score_expressions

    return score_expressions


@registry.readers("spacy_mwe.Corpus.v1")  # type: ignore[untyped-decorator]
def make_reader(
    path: str | Path | None, keep_annotation: bool = True, spans_key: str = DEFAULT_KEY, max_length: int = 250
) -> Reader:
    from ..tagger.training.examples import ExampleReader

    return ExampleReader(path, keep_annotation, spans_key, max_length)


@registry.callbacks("spacy_mwe.tune_threshold.v1")  # type: ignore[untyped-decorator]
def make_threshold_tuner(corpus: Reader) -> Callable[[Language], Language]:
    from .tagger import tune_thresholds

    return lambda nlp: tune_thresholds(nlp, corpus(nlp))
