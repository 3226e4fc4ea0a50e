"""The kinds of count source, and how `compare` names one."""

import os
import re
from collections.abc import Callable, Mapping
from functools import partial
from pathlib import Path
from typing import Any

import catalogue

from ...counts.local import IndexSource, TableSource
from ...counts.protocol import UNITS, CountSource, WebSettings
from ...formats.count_tables import read_counts
from ...index.corpus import Corpus
from ...index.index import Index
from ...languages.locale import Locale
from ...support.errors import MweError, require_choice

# For each KIND in KIND:ARGUMENT, a function from the argument and the WebSettings to a source.
count_sources = catalogue.create("spacy_mwe", "sources", entry_points=True)

REST = "rest"  # the documents that `where` leaves out
_NAME = re.compile(r"[A-Za-z0-9][A-Za-z0-9_-]*")


def _infini_gram(argument: str, settings: WebSettings) -> CountSource:
    from ...counts.services import InfiniGram

    return InfiniGram(argument, settings)


def _mediawiki(argument: str, settings: WebSettings) -> CountSource:
    from ...counts.services import MediaWiki

    return MediaWiki(argument, settings)


count_sources.register("infini-gram", func=_infini_gram)
count_sources.register("mediawiki", func=_mediawiki)


def open_sources(
    compare: Any, settings: WebSettings, locale: Locale, rest: Callable[[], Corpus]
) -> dict[str, CountSource]:
    """Check and open one source, a list of them or a mapping from names to them. Nothing is sent yet."""
    if isinstance(compare, Mapping):
        named = list(compare.items())
    else:
        named = list(map(_split_name, compare if isinstance(compare, list | tuple) else [compare]))
    sources: dict[str, CountSource] = {}
    for given, item in named:
        is_rest = isinstance(item, str) and item == REST and not os.path.exists(item)  # noqa: PTH110
        default, source = (REST, IndexSource(rest())) if is_rest else _open(item, settings, locale)
        name = given or re.sub(r"[^a-z0-9]+", "_", default.lower()).strip("_") or "other"
        if not _NAME.fullmatch(name):
            raise MweError(f"{name!r} cannot name a source. Use letters, digits, _ and -.")
        if name.lower() in map(str.lower, sources):
            raise MweError(f'Two sources are called {name}. Name them, as in `compare="NAME=SOURCE"`.')
        require_choice("unit", source.unit, UNITS)
        sources[name] = source
    return sources


def _split_name(item: Any) -> tuple[str, Any]:
    found = isinstance(item, str) and not os.path.exists(item) and re.fullmatch(r"([^=:/\\]+)=(.+)", item)  # noqa: PTH110
    return (found[1], found[2]) if found else ("", item)


def _open(item: Any, settings: WebSettings, locale: Locale) -> tuple[str, CountSource]:
    """A source, after the name that it has by default."""
    if isinstance(item, Corpus):
        return item.path.resolve().stem if isinstance(item, Index) else "", IndexSource(item)
    if not isinstance(item, str | os.PathLike):
        if not isinstance(item, CountSource):
            raise MweError(
                f"A count source needs `unit` and `count`, and this {type(item).__name__} lacks one."
            )
        return type(item).__name__, item
    # A shell leaves the ~ in NAME=~/path as it is.
    path = os.path.expanduser(item)  # noqa: PTH111
    if os.path.isdir(path):  # noqa: PTH112
        return _open(Index(path), settings, locale)
    if os.path.isfile(path):  # noqa: PTH113
        read = partial(read_counts, Path(path), locale)
        next(iter(read()))  # A file that is no table is refused before the corpus is read.
        return Path(path).name.partition(".")[0], TableSource(read)
    kind, _, argument = str(item).partition(":")
    kinds = count_sources.get_all()
    if not isinstance(item, str) or kind not in kinds:
        others = ", ".join(f"{each}:..." for each in sorted(kinds))
        raise MweError(f"{item}: no such index or table. Other sources are written {others}")
    return kind, _open(kinds[kind](argument, settings), settings, locale)[1]
