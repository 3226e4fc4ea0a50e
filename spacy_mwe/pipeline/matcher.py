"""`mwe_matcher`: expressions by pattern."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Any, cast

from ..formats.patterns import patterns_from
from ..languages.locale import Locale
from ..matching.marking import Marker
from ..matching.matches import Finder
from ..matching.patterns.query import PatternOptions, Query, make_query
from ..support.errors import MweError
from ..tokens.docs import DocEncoder
from ..tokens.requirements import missing_annotation
from ..tokens.table import TokenTable
from ..tokens.words import Words
from .base import Finding


class MweMatcher(Finding):
    def __init__(self, lang: str | None, name: str, **settings: Any) -> None:
        super().__init__(lang, name, **settings)
        self.patterns: list[Any] = []
        self._added: list[Any] = []
        self._query: Query | None = None

    def add_patterns(self, patterns: Iterable[str | Sequence[dict[str, Any]]]) -> None:
        """Add patterns as text or in spaCy's token notation. The first ones added replace the default preset."""
        added = [*self._added, *([patterns] if isinstance(patterns, str) else patterns)]
        make_query(added, self.lang)
        self._restore({"added": added})

    def query(self) -> Query:
        """Reads a pattern file, if the config names one and no saved copy has been loaded."""
        if self._query is None:
            settings = self._settings
            if settings["patterns"] is not None:
                self.patterns = self.patterns or patterns_from(
                    settings["patterns"], Locale(self.lang), parsed=False
                )
            self._query = make_query(
                [*self.patterns, *self._added], self.lang, cast(PatternOptions, settings)
            )
        return self._query

    def corpus_finder(self) -> Finder:
        return replace(self.query(), match="all", overlap=True)

    def _make_tools(self) -> tuple[DocEncoder, Finder, Marker]:
        matcher = self.query().matcher()
        needs = {"tag" if need == "any tag" else need for need in self.query().needs}
        return DocEncoder(matcher.annotations | needs), matcher, Marker(self._settings["label"])

    def _words(self, table: TokenTable) -> Words:
        # A Doc's table has a column only if some token has a value in it.
        present = [*table.columns, *(["head"] if table.heads is not None else [])]
        if missing := missing_annotation(self.query().needs, present):
            raise MweError(
                f"The patterns of {self.name} need {missing}, which this Doc lacks. "
                "Add the component at the end of a trained pipeline, such as en_core_web_sm."
            )
        return self.query().words(table)

    def _data(self) -> dict[str, Any]:
        self.query()
        return {"patterns": self.patterns, "added": self._added}

    def _restore(self, data: dict[str, Any]) -> None:
        self.patterns, self._added = data.get("patterns", self.patterns), data["added"]
        self._query = self._tools = None
