"""The options that give patterns."""

from collections.abc import Sequence
from typing import Any

from ...formats.patterns import patterns_from
from ...languages.locale import Locale
from ...matching.patterns.query import Pattern, Query, QueryOptions, make_query
from ...support.options import only


class PatternOptions(QueryOptions, total=False):
    patterns: Any  # a preset, a file, a pattern, or a list of those
    pattern: str | Sequence[Pattern] | None  # patterns only, so never taken for a file


def query_from(options: PatternOptions, locale: Locale) -> Query:
    patterns = [] if options.get("patterns") is None else patterns_from(options["patterns"], locale)
    patterns += patterns_from(options.get("pattern") or [], locale, files=False)
    return make_query(patterns, locale.lang, **only(options, QueryOptions))
