"""Tells a list of terms from a corpus, where a command takes either."""

import re
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

from ..languages.locale import Locale
from ..support.files import PathLike, open_text
from .arguments import items_of, require_existing
from .registry import CORPUS_FORMATS, LIST_FORMATS, format_of

# For extensions that both kinds use: what the start of a list has, and a corpus lacks.
_LIST_SIGNS = {
    "jsonl": re.compile(r'^\s*\{(?![^\n]*"text"\s*:)[^\n]*"term"\s*:', re.IGNORECASE),
    "mwetoolkit": re.compile(r"<(dict|candidates)[\s/>]"),
}


def is_a_list(source: Any, locale: Locale) -> bool | None:
    """None where it could be either, as plain text can, and for a stream, which looking would use up."""
    if hasattr(source, "iter_rows") or hasattr(source, "iterrows"):
        return "text" not in getattr(source, "columns", ())
    if isinstance(source, Iterator):
        return None
    first = next(iter(items_of(source)), "")
    if isinstance(first, Path):
        require_existing(first)
        return _holds_list(first, locale)
    if isinstance(first, Mapping):
        return "text" not in first
    return None if isinstance(first, str) else hasattr(first, "term")


def _holds_list(path: PathLike, locale: Locale) -> bool | None:
    if Path(path).is_dir():
        return any(Path(path, name).exists() for name in ("index.noun", "dict/index.noun"))
    as_list, as_corpus = format_of(path, LIST_FORMATS), format_of(path, CORPUS_FORMATS)
    if bool(as_list) != bool(as_corpus):
        return bool(as_list)
    if as_list not in _LIST_SIGNS:
        return None
    with open_text(path, locale.or_in("en").code_pages) as stream:
        return bool(_LIST_SIGNS[as_list].search(stream.read(100_000)))
