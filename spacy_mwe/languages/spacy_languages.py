"""What spaCy knows about a language without a trained pipeline."""

from functools import cache
from typing import TYPE_CHECKING

from ..support.errors import MweError
from .profile import profile
from .spelling import fold

if TYPE_CHECKING:
    from spacy.language import Language

UPOS = frozenset(
    "ADJ ADP ADV AUX CCONJ DET INTJ NOUN NUM PART PRON PROPN PUNCT SCONJ SYM VERB X SPACE".split()  # noqa: SIM905
)


@cache
def language_class(lang: str) -> "type[Language]":
    from spacy.util import get_lang_class

    try:
        return get_lang_class(lang)
    except ImportError as error:
        raise MweError(
            f"spaCy has no language {lang!r}. Give a code such as en or cs, or xx for any."
        ) from error


def blank_pipeline(lang: str) -> "Language":
    try:
        return language_class(lang)()
    except ImportError as error:
        remedy = " ".join(str(error).split())
        raise MweError(f"The tokenizer for {lang!r} is not installed. {remedy}") from error


@cache
def stop_words(lang: str | None) -> frozenset[str]:
    """Empty where the language is not known."""
    listed = frozenset(map(fold, language_class(lang).Defaults.stop_words)) if lang else frozenset()
    return listed - profile(lang).content_words
