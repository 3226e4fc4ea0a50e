"""What spaCy knows about a language without a trained pipeline."""

from functools import cache
from typing import TYPE_CHECKING

from ..support.errors import MweError
from .spelling import fold

if TYPE_CHECKING:
    from spacy.language import Language

UPOS = frozenset(
    "ADJ ADP ADV AUX CCONJ DET INTJ NOUN NUM PART PRON PROPN PUNCT SCONJ SYM VERB X SPACE".split()  # noqa: SIM905
)

# On spaCy's English list, yet at home at the edge of a term: "third party", "front leg", "function call".
_ENGLISH_CONTENT_WORDS = (
    "amount back bottom call empty first front full name part serious side third top whole"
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
    return listed.difference(_ENGLISH_CONTENT_WORDS.split()) if lang == "en" else listed
