"""`mwe_ruler`: expressions from a lexicon."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from itertools import pairwise
from typing import Any

from spacy.language import Language
from spacy.tokens import Doc, Span
from spacy.training import Example
from spacy.util import filter_spans

from ..expression import Mark, MarkColumns
from ..formats.arguments import Lists
from ..formats.list_reader import lexicon_from
from ..languages.locale import Locale
from ..languages.spelling import comparable
from ..matching.entries import Entry, Fields
from ..matching.lexicon.barriers import barriers
from ..matching.lexicon.explaining import explanation
from ..matching.lexicon.lemmatizing import with_lemmas
from ..matching.lexicon.matcher import OVERLAP_POLICIES, LexiconMatcher
from ..matching.marking import Marker
from ..matching.matches import Finder
from ..support.errors import MweError, require_choice
from ..tokens.docs import DocEncoder
from ..tokens.raw.annotator import Annotator
from ..tokens.table import TokenTable
from ..tokens.words import Words
from .base import Finding


class MweRuler(Finding):
    format_version = 2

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

    def remove(self, entry: str | None = None, *, id: object = None) -> None:
        """Remove the entries with this term, or with this id. A string that is no entry's term is taken as an id."""
        if (entry is None) == (id is None):
            raise MweError("Give either an entry's term or its `id`.")
        gone = set(self._named(entry) if entry is not None else ())
        wanted = id if entry is None else entry
        gone = gone or {
            each for each in self.entries if "id" in each.fields and str(each.fields["id"]) == str(wanted)
        }
        if not gone:
            raise MweError(f"{self.name} has no entry {wanted!r}.")
        self._set([each for each in self.entries if each not in gone])

    def explain(self, entry: str | Entry | Mapping[str, Any], doc: Doc) -> str:
        """How the entry is read, and why it does or does not match in `doc`. It need not have been added."""
        if not isinstance(doc, Doc):
            raise MweError("explain needs a Doc: ruler.explain(entry, nlp(text)).")
        own = self._named(entry) if isinstance(entry, str) else []
        # In a dictionary, a term is never taken for the name of a file.
        chosen = own or self._read([{"term": entry} if isinstance(entry, str) else entry])
        if not chosen:
            return "This row is rejected or deprecated, so it is no entry."
        with self._lock:
            winners = self.match([doc]).rows() if own else None
        words = self._words(DocEncoder().encode([doc])) if len(doc) else None
        return explanation(chosen[0], self.lang, words, winners)

    def _named(self, term: str) -> list[Entry]:
        """As it is written or, failing that, in any spelling."""
        spelling = comparable(term)
        return [each for each in self.entries if each.term == term] or [
            each for each in self.entries if comparable(each.term) == spelling
        ]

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

    def _words(self, table: TokenTable) -> Words:
        table.sentence_starts = barriers(table)
        return Words(table)

    def set_annotations(self, docs: Sequence[Doc], marks: MarkColumns) -> None:
        super().set_annotations(docs, marks)
        if self._settings["annotate_ents"]:
            rows = marks.rows()
            for doc, (start, end) in zip(docs, pairwise(marks.bounds)):
                _add_entities(doc, rows[start:end])

    def _make_tools(self) -> tuple[DocEncoder, Finder, Marker]:
        matcher = LexiconMatcher(self.entries, self.lang, self._settings["overlap"])
        annotations = {"lemma", "tag"} | ({"pos", "morph", "dep", "head"} if matcher.can_split else set())
        return DocEncoder(annotations), matcher, Marker(self._settings["label"], self.entries)

    def _data(self) -> dict[str, Any]:
        return {
            "entries": [
                {name: value for name, value in entry._asdict().items() if value} for entry in self.entries
            ]
        }

    def _restore(self, data: dict[str, Any]) -> None:
        self._set(
            [
                Entry(**row | {"forms": tuple(row.get("forms", ())), "fields": Fields(row.get("fields", ()))})
                for row in data["entries"]
            ]
        )


def _add_entities(doc: Doc, marks: list[Mark]) -> None:
    """An entity has no gaps. Like `SpanRuler`'s, ours replace those that they overlap."""
    new = filter_spans(
        Span(
            doc,
            mark.tokens[0],
            mark.tokens[-1] + 1,
            mark.label,
            span_id=str((mark.fields or {}).get("id", "")),
        )
        for mark in marks
        if not mark.is_gappy
    )
    if new:
        taken = {token.i for span in new for token in span}
        kept = [span for span in doc.ents if taken.isdisjoint(range(span.start, span.end))]
        doc.set_ents([*kept, *new])
