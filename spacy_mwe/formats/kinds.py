"""Tells a list of terms from a corpus, where a command takes either."""

import re
from pathlib import Path

from ..support.files import PathLike, open_text
from .registry import CORPUS_FORMATS, LIST_FORMATS, format_of

# For extensions that both kinds use: what the start of a list has, and a corpus lacks.
_LIST_SIGNS = {
    "jsonl": re.compile(r'^\s*\{(?![^\n]*"text"\s*:)[^\n]*"term"\s*:', re.IGNORECASE),
    "mwetoolkit": re.compile(r"<(dict|candidates)[\s/>]"),
}


def holds_list(path: PathLike, lang: str | None = None) -> bool | None:
    """None where the file could be either, as plain text can."""
    if Path(path).is_dir():
        return (Path(path) / "index.noun").exists()
    as_list, as_corpus = format_of(path, LIST_FORMATS), format_of(path, CORPUS_FORMATS)
    if bool(as_list) != bool(as_corpus):
        return bool(as_list)
    if as_list not in _LIST_SIGNS or not Path(path).exists():
        return None
    with open_text(path, lang or "en") as stream:
        return bool(_LIST_SIGNS[as_list].search(stream.read(100_000)))
