"""`mwe_ruler`: expressions from a lexicon."""

from collections.abc import Callable, Iterable
from typing import Any

from spacy.language import Language
from spacy.training import Example

from ..formats.arguments import Lists
from ..formats.list_reader import lexicon_from
from ..languages.locale import Locale
from ..matching.entries import Entry
from ..matching.lexicon.lemmatizing import with_lemmas
from ..matching.lexicon.matcher import OVERLAP_POLICIES, LexiconMatcher
from ..matching.marking import Marker
from ..matching.matches import Finder
from ..support.errors import require_choice
from ..tokens.docs import DocEncoder
from ..tokens.raw.annotator import Annotator
from .base import Finding


class MweRuler(Finding):
    def __init__(
        self, lang: str | None, name: str, annotator: Annotator | None = None, **settings: Any
    ) -> None:
        require_choice("overlap policy", settings["overlap"], OVERLAP_POLICIES)
        super().__init__(lang, name, **settings)
        self.entries: list[Entry] = []
        self._annotator = annotator

    def __len__(self) -> int:
        return len(self.entries)

    @property
    def labels(self) -> tuple[str, ...]:
        return tuple(sorted({entry.category or self._settings["label"] for entry in self.entries}))

    def add_entries(self, entries: Lists) -> None:
        """Add strings, dictionaries with a table's columns, a data frame, candidates, or lists by their paths."""
        self._set(self.entries + self._read(entries))

    def clear(self) -> None:
        self._set([])

    def initialize(
        self,
        get_examples: Callable[[], Iterable[Example]] | None = None,
        *,
        nlp: Language | None = None,
        lexicon: Any = None,  # `Lists`, which spaCy's check of the config cannot resolve
    ) -> None:
        """`lexicon` is anything that `add_entries` takes. Without it the entries stay as they are."""
        if lexicon is not None:
            self._set(self._read(lexicon))

    def _read(self, source: Lists) -> list[Entry]:
        entries = lexicon_from(source, Locale(self.lang))
        return with_lemmas(entries, self._annotator, self.lang) if self._annotator else entries

    def _set(self, entries: list[Entry]) -> None:
        self.entries, self._tools = entries, None

    def corpus_finder(self) -> Finder:
        return LexiconMatcher(self.entries, self.lang, "all")

    def _make_tools(self) -> tuple[DocEncoder, Finder, Marker]:
        matcher = LexiconMatcher(self.entries, self.lang, self._settings["overlap"])
        annotations = {"lemma", "pos", "dep", "head"} if matcher.can_split else {"lemma"}
        return DocEncoder(annotations), matcher, Marker(self._settings["label"], self.entries)

    def _data(self) -> dict[str, Any]:
        return {
            "entries": [
                {name: value for name, value in entry._asdict().items() if value} for entry in self.entries
            ]
        }

    def _restore(self, data: dict[str, Any]) -> None:
        self._set([Entry(**{**row, "forms": tuple(row.get("forms", ()))}) for row in data["entries"]])
