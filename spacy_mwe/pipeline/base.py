"""What the rule-based components share: batching, saving, and turning matches into spans."""

from __future__ import annotations

import threading
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any

from spacy.tokens import Doc
from spacy.training import Example
from spacy.util import raise_error

from ..expression import MarkColumns, write_columns
from ..matching.marking import Marker
from ..matching.matches import Finder
from ..support.stored import Stored
from ..support.workers import batched_by_size
from ..tokens.docs import DocEncoder
from ..tokens.table import TokenTable
from ..tokens.words import Words
from .extensions import register_extensions

_MAX_BATCH_TOKENS = 50_000


class Component(Stored):
    """A subclass defines `_process`."""

    def __init__(self, lang: str | None, name: str, **settings: Any) -> None:
        register_extensions()
        self.name, self.lang, self._settings = name, lang, settings
        self._on_error: Callable[..., Any] = raise_error
        # Work per word type is cached, and a server may call one pipeline from many threads.
        self._lock = threading.Lock()

    def __call__(self, doc: Doc) -> Doc:
        with self._lock:
            self._process([doc])
        return doc

    def pipe(self, stream: Iterable[Doc], *, batch_size: int = 1000) -> Iterator[Doc]:
        for docs in batched_by_size(stream, len, _MAX_BATCH_TOKENS, batch_size):
            try:
                with self._lock:
                    self._process(docs)
            except Exception as error:
                self._on_error(self.name, self, docs, error)
            else:
                yield from docs

    def set_error_handler(self, error_handler: Callable[..., Any]) -> None:
        self._on_error = error_handler

    def get_error_handler(self) -> Callable[..., Any]:
        return self._on_error

    def _process(self, docs: Sequence[Doc]) -> None:
        raise NotImplementedError

    def __reduce__(self) -> tuple[Any, ...]:
        return _rebuild, (type(self), self.lang, self.name, self._settings, self.to_bytes())


def _rebuild(
    kind: type[Component], lang: str | None, name: str, settings: dict[str, Any], data: bytes
) -> Component:
    return kind(lang, name, **settings).from_bytes(data)


class Finding(Component):
    """A component that adds what a finder finds. `match` is the pure half, `set_annotations` the other."""

    def __init__(
        self, lang: str | None, name: str, *, spans_key: str, overwrite: bool, **settings: Any
    ) -> None:
        super().__init__(lang, name, spans_key=spans_key, overwrite=overwrite, **settings)
        self.spans_key, self.overwrite = spans_key, overwrite
        self._tools: tuple[DocEncoder, Finder, Marker] | None = None

    def _make_tools(self) -> tuple[DocEncoder, Finder, Marker]:
        raise NotImplementedError

    def corpus_finder(self) -> Finder:
        """Finds everything in a corpus that this component could mark, overlaps included."""
        raise NotImplementedError

    def _words(self, table: TokenTable) -> Words:
        return Words(table)

    def match(self, docs: Sequence[Doc]) -> MarkColumns:
        """The expressions of the `Doc`s, which are left as they are."""
        if not any(map(len, docs)):
            return MarkColumns.of([])._replace(bounds=[0] * (len(docs) + 1))
        encoder, finder, marker = self._tools = self._tools or self._make_tools()
        words = self._words(encoder.encode(docs))
        return marker.marks(finder.find(words), words, words.table.doc_starts)

    def score(self, examples: Iterable[Example], **_: object) -> dict[str, Any]:
        from ..tagger.training.examples import score_expressions

        return score_expressions(examples, spans_key=self.spans_key)

    def set_annotations(self, docs: Sequence[Doc], marks: MarkColumns) -> None:
        write_columns(docs, self.spans_key, marks, overwrite=self.overwrite)

    def _process(self, docs: Sequence[Doc]) -> None:
        self.set_annotations(docs, self.match(docs))
