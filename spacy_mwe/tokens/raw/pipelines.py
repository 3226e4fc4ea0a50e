"""Finds and loads spaCy pipelines."""

from __future__ import annotations

from collections.abc import Sequence
from functools import lru_cache
from pathlib import Path
from typing import TYPE_CHECKING

from ...languages.spacy_languages import blank_pipeline, language_class
from ...support.errors import MweError
from ...support.progress import log

if TYPE_CHECKING:
    from spacy.language import Language

BLANK = "blank"
_CACHED_SPELLINGS = 300_000


@lru_cache
def installed_model(lang: str) -> str:
    from spacy.util import get_installed_models

    language_class(lang)
    names = sorted(
        name for name in get_installed_models() if name.startswith(f"{lang}_") and "_ent_" not in name
    )
    for size in ("_core_web_sm", "_core_news_sm", "_md", "_lg", ""):
        for name in names:
            if name.endswith(size):
                return name
    log.debug("No trained pipeline is installed for %s, so the text is only tokenized.", lang)
    return BLANK


@lru_cache(maxsize=4)
def cached_pipeline(model: str, lang: str, parse: bool, thread: int) -> Language:
    """Each thread gets its own copy, since a pipeline is not safe to share."""
    unused = ["ner"] if parse else ["ner", "parser"]
    nlp = blank_pipeline(lang) if model == BLANK else load_pipeline(model, exclude=unused)
    if hasattr(nlp.tokenizer, "max_cache_size"):
        nlp.tokenizer.max_cache_size = _CACHED_SPELLINGS
    _only_predict(nlp)
    _index_lemmas(nlp)
    return nlp


def _index_lemmas(nlp: Language) -> None:
    """A rule lemmatizer asks whether a word is in a list of up to 100,000, and a set answers at once."""
    from spacy.pipeline import Lemmatizer

    for _, component in nlp.pipeline:
        if isinstance(component, Lemmatizer) and type(component).__module__.startswith("spacy."):
            table = component.lookups.get_table("lemma_index", {})
            for word_class, words in list(table.items()):
                table[word_class] = frozenset(words) if isinstance(words, list) else words


def _only_predict(nlp: Language) -> None:
    from thinc.api import Model, NumpyOps

    from .fast_ops import PredictingOps

    ops = PredictingOps()
    for model in (getattr(component, "model", None) for _, component in nlp.pipeline):
        for layer in model.walk() if isinstance(model, Model) else ():
            layer.ops = ops if type(layer.ops) is NumpyOps else layer.ops


def load_pipeline(model: str | Path, exclude: Sequence[str] = ()) -> Language:
    import spacy

    if not Path(model).exists() and not spacy.util.is_package(str(model)):
        raise MweError(
            f"No pipeline {str(model)!r}. Install it (python -m spacy download {model}) or give its folder."
        )
    try:
        return spacy.load(model, exclude=exclude)
    except MweError:
        raise
    except (OSError, ValueError, KeyError, ImportError) as error:
        reason = str(error).strip().partition("\n")[0]
        raise MweError(f"The pipeline {model} does not load ({reason}). Get a whole copy of it.") from error


def package_or_folder(nlp: Language) -> str:
    """Where a loaded pipeline came from."""
    from spacy.util import is_package

    name = f"{nlp.lang}_{nlp.meta['name']}"
    return name if is_package(name) else str(Path(nlp.path).resolve())
