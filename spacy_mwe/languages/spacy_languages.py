"""What spaCy knows about a language without a trained pipeline."""

import re
from functools import cache
from importlib.util import find_spec
from typing import TYPE_CHECKING

from ..support.errors import MweError
from .locale import primary_language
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


def is_language_tag(heading: str) -> bool:
    """Such as `de` and `pt-BR`. `id` is also the code of Indonesian, but as a heading seldom means that."""
    is_tag = re.fullmatch(r"(?i:(?!id$)[a-z]{2})([-_]([A-Za-z]{2}|\d{3}|[A-Z][a-z]{3}))*", heading)
    return bool(is_tag and find_spec(f"spacy.lang.{primary_language(heading)}"))
