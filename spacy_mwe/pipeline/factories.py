"""The factories of the rule-based components.

spaCy imports this module on every start, so each factory imports its class only when it is called.
"""

from collections.abc import Callable
from pathlib import Path
from typing import Any, Literal

from spacy.language import Language
from spacy.tokens import Doc

from ..expression import DEFAULT_KEY, DEFAULT_LABEL, realign
from .extensions import register_extensions

register_extensions()
Language.component("mwe_realign", func=realign, assigns=["doc.spans"])

Pipe = Callable[[Doc], Doc]


def _language(nlp: Language) -> str | None:
    return None if nlp.lang == "xx" else nlp.lang


@Language.factory(
    "mwe_matcher",
    default_config={
        "spans_key": DEFAULT_KEY,
        "overwrite": False,
        "label": DEFAULT_LABEL,
        "patterns": None,
        "match": "longest",
        "overlap": False,
        "min_length": None,
        "max_length": None,
    },
    assigns=["doc.spans"],
)
def make_matcher(
    nlp: Language,
    name: str,
    spans_key: str,
    overwrite: bool,
    label: str,
    patterns: str | list[Any] | None,
    match: Literal["all", "longest", "shortest"],
    overlap: bool,
    min_length: int | None,
    max_length: int | None,
) -> Pipe:
    from .matcher import MweMatcher

    rules = {"match": match, "overlap": overlap, "min_length": min_length, "max_length": max_length}
    return MweMatcher(
        _language(nlp),
        name,
        spans_key=spans_key,
        overwrite=overwrite,
        label=label,
        patterns=patterns,
        **rules,
    )


@Language.factory(
    "mwe_ruler",
    default_config={
        "spans_key": DEFAULT_KEY,
        "overwrite": False,
        "label": DEFAULT_LABEL,
        "overlap": "longest",
        "annotate_ents": False,
    },
    assigns=["doc.spans"],
)
def make_ruler(
    nlp: Language,
    name: str,
    spans_key: str,
    overwrite: bool,
    label: str,
    overlap: Literal["longest", "all"],
    annotate_ents: bool,
) -> Pipe:
    from ..tokens.raw.annotator import Annotator
    from .ruler import MweRuler

    return MweRuler(
        _language(nlp),
        name,
        Annotator(nlp),
        spans_key=spans_key,
        overwrite=overwrite,
        label=label,
        overlap=overlap,
        annotate_ents=annotate_ents,
    )


@Language.factory(
    "mwe_scorer",
    default_config={
        "spans_key": DEFAULT_KEY,
        "index": None,
        "measure": "log_dice",
        "threshold": None,
        "min_count": 0,
    },
    requires=["doc.spans"],
    assigns=["doc.spans"],
)
def make_scorer(
    nlp: Language,
    name: str,
    spans_key: str,
    index: str | Path | None,
    measure: str,
    threshold: float | None,
    min_count: int,
) -> Pipe:
    from .scorer import MweScorer

    settings = {"index": index, "measure": measure, "threshold": threshold, "min_count": min_count}
    return MweScorer(
        _language(nlp), name, lambda: [pipe for _, pipe in nlp.pipeline], spans_key=spans_key, **settings
    )


@Language.factory(
    "mwe_merger",
    default_config={"spans_key": DEFAULT_KEY, "merge": True},
    requires=["doc.spans"],
    assigns=["token.lemma", "token.pos"],
    retokenizes=True,
)
def make_merger(nlp: Language, name: str, spans_key: str, merge: bool) -> Pipe:
    from .merger import MweMerger

    return MweMerger(_language(nlp), name, spans_key=spans_key, merge=merge)
