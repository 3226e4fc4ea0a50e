"""Whether a text has the annotation that a job needs."""

from collections.abc import Collection

from ..languages.profile import profile
from ..support.errors import MweError

_ANNOTATION_NAMES = {
    "lemma": "lemmas",
    "pos": "universal part-of-speech tags",
    "tag": "fine-grained tags",
    "any tag": "part-of-speech tags",
    "morph": "morphological features",
    "dep": "dependency labels",
    "head": "a dependency parse",
}


def missing_annotation(needs: Collection[str], present: Collection[str]) -> str | None:
    """The name of one annotation that is needed and absent."""
    available = {*present, *(["any tag"] if {"pos", "tag"} & {*present} else [])}
    return next(
        (name for need, name in _ANNOTATION_NAMES.items() if need in needs and need not in available), None
    )


def require_annotation(needs: Collection[str], present: Collection[str], user: str, lang: str | None) -> None:
    missing = missing_annotation(needs, present)
    if missing:
        example = profile(lang).pipeline.format(lang=lang)
        raise MweError(
            f"{user} needs {missing}, which the corpus (or part of it) lacks. Install a trained pipeline "
            f"(python -m spacy download {example}) and name it with `model`. `ngrams` needs none."
        )
