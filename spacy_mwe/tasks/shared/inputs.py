"""From what a user names as input to tables, or to a corpus."""

from __future__ import annotations

import os
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from itertools import chain, islice

import numpy as np

from ...formats.arguments import Inputs
from ...formats.corpus_reader import CorpusReader, listed
from ...formats.input_file import EVERYTHING
from ...formats.selection.selector import kept_roles
from ...index.corpus import SHARD_SIZE, Corpus
from ...index.index import Index, is_index
from ...index.subcorpus import Selection
from ...languages.locale import Locale
from ...languages.spelling import folding_of
from ...support.errors import MweError
from ...support.progress import log, track
from ...support.scratch import Scratch
from ...support.workers import Workers, start_workers
from ...tokens.raw.annotator import PARSE, TAGS, Annotator, NeedsParse, parts_of
from ...tokens.raw.text import Text
from ...tokens.requirements import require_annotation
from ...tokens.table import Origin, TokenTable
from .options import InputOptions, locale_of

_MANY_BYTES = 1_000_000  # of raw text, which will be tagged on all cores


@dataclass
class Job:
    """One command's view of its input: how it is read and tagged, and who does the work."""

    reader: CorpusReader
    annotator: Annotator
    workers: Workers
    shard_size: int
    selection: Selection | None = None

    @property
    def lang(self) -> str | None:
        """Known after `peek`. Annotated input has no language unless it says so."""
        stated = self.reader.locale.lang or self.reader.stated_lang
        return stated or (self.annotator.text_language() if self.reader.has_raw_text else None)

    @property
    def locale(self) -> Locale:
        """For the lists and patterns that go with the input."""
        return self.reader.locale.or_in(self.lang)

    def peek(self, inputs: Inputs) -> Inputs:
        """Learn the language from the inputs, or from the first of a stream, and return those to use from now on."""
        items = start = listed(inputs)
        if not isinstance(items, list):
            rest = iter(items)
            start = list(islice(rest, 1))
            items = chain(start, rest)
        for item in start:
            self.reader.note_kind(item)
        if self.reader.raw_bytes > _MANY_BYTES and isinstance(self.annotator.model, str | None):
            self.workers.start_processes("spacy")
        if self.reader.keep and self.reader.tagged_by is not None and not self.reader.has_raw_text:
            raise MweError("`keep` has no effect on an index. Build the index with it.")
        self.annotator = replace(self.annotator, lang=self.annotator.lang or self.reader.stated_lang)
        return items

    def want(self, annotations: Collection[str]) -> None:
        """Also give these to raw text."""
        wants = self.annotator.wants | (TAGS if annotations else frozenset())
        self.annotator = replace(
            self.annotator, wants=wants | (PARSE if PARSE & {*annotations} else frozenset())
        )

    def tables(
        self,
        inputs: Inputs,
        needs: Collection[str] = (),
        user: str = "",
        needs_parse: NeedsParse | None = None,
    ) -> Iterator[TokenTable]:
        tables = self.annotator.tables(parts_of(self._read(inputs)), self.workers, needs_parse)
        for table in track(tables, "Reading", unit="tokens", size=len):
            if needs and len(table):
                # A short text may rightly have no features or fine tags.
                require_annotation(
                    needs, table.annotations() | ({"morph"} if table.has("pos") else set()), user, self.lang
                )
            yield table

    def _read(self, inputs: Inputs) -> Iterator[Text | TokenTable]:
        if self.selection is None:
            yield from self.reader.read(inputs)
            return
        self.reader.whole = True  # for each document's file and folder
        for item in self.reader.read(inputs):
            if isinstance(item, Text):
                yield from [item] if self.selection.chooses([item.origin.all_fields(item.source)])[0] else []
                continue
            origins = item.origins or [Origin()] * len(item.sources)
            is_chosen = self.selection.chooses(map(Origin.all_fields, origins, item.sources))
            sentences = np.flatnonzero(is_chosen[item.doc_of(item.sentence_starts[:-1])])
            yield from [item.excerpt(sentences)[0]] if len(sentences) else []
        self.selection.check()

    def corpus(self, inputs: Inputs, needs: Collection[str] = (), user: str = "") -> Corpus:
        """An index is used as it is, unless annotation can be added. A corpus without what `user` `needs` is refused."""
        items = listed(inputs)
        corpus = (
            _as_corpus(items[0])
            if isinstance(items, list) and len(items) == 1 and not self.selection
            else None
        )
        if corpus is not None and (lacking := self.annotator.can_add(corpus.annotations, corpus.tagged_by)):
            if lacking <= PARSE:
                log.info(
                    "The index has no parse, so it is parsed for this run. To keep one, build it with `parse=True`."
                )
            corpus = None
        if corpus is None:
            tables = self.tables(items, needs, user)
            corpus = Corpus.from_tables(
                tables, Scratch(self.workers.on_cluster), folding_of(self.lang), self.shard_size
            )
        if not corpus.n_tokens:
            raise MweError("The input holds no text.")
        require_annotation(needs, corpus.annotations, user, corpus.lang or self.lang)
        return corpus.in_language(self.lang)


@contextmanager
def start_job(
    options: InputOptions,
    wants: frozenset[str] = TAGS,
    *,
    whole: bool = False,
    keep_docs: bool = False,
) -> Iterator[Job]:
    """`wants` is the annotation that raw text gets. `CorpusReader` explains `whole` and `keep_docs`."""
    shard_size = options.get("shard_size", SHARD_SIZE)
    if shard_size < 1:
        raise MweError(f"`shard_size` must be at least 1, not {shard_size}.")
    model, locale, columns = options.get("model"), locale_of(options), options.get("columns") or ()
    annotator = Annotator(os.fspath(model) if isinstance(model, os.PathLike) else model, locale.lang, wants)
    if locale.tag is None and model not in (None, "blank"):
        locale = locale.or_in(annotator.text_language())
    names = tuple(columns.replace(",", " ").split() if isinstance(columns, str) else columns)
    reader = CorpusReader(options.get("format"), locale, EVERYTHING, whole, keep_docs, names)
    reader.text_column, reader.keep = options.get("text_column"), kept_roles(options.get("keep"))
    with start_workers(options.get("jobs"), options.get("scheduler")) as workers:
        reader.workers = workers.local
        yield Job(reader, annotator, workers, shard_size)


def _as_corpus(item: object) -> Corpus | None:
    if isinstance(item, os.PathLike) and is_index(item):
        return Index(item)
    return item if isinstance(item, Corpus) else None
