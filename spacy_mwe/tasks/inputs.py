"""From what a user names as input to tables, or to a corpus."""

from __future__ import annotations

import os
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from itertools import chain, islice
from pathlib import Path
from typing import TYPE_CHECKING, TypedDict

from ..corpus.annotator import PARSE, TAGS, Annotator, parts_of
from ..corpus.corpus import SHARD_SIZE, Corpus, missing_annotation, require_annotation
from ..corpus.index import Index, is_index
from ..corpus.table import TokenTable
from ..formats.corpora import CorpusReader, Inputs, listed
from ..formats.input_file import EVERYTHING
from ..formats.jsonl import take_marks_from_records
from ..support.errors import MweError
from ..support.options import refuse_unknown
from ..support.scratch import Scratch
from ..support.workers import Workers, start_workers

if TYPE_CHECKING:
    from spacy.language import Language


class InputOptions(TypedDict, total=False):
    """How input is read, for every function that takes a corpus."""

    model: str | Path | Language | None  # what raw text goes through; "blank" only tokenizes
    lang: str | None
    format: str | None  # overrides the extension
    n_jobs: int | None  # by default one per core
    scheduler: str | None  # the address of a Dask scheduler
    shard_size: int  # tokens


@dataclass
class Job:
    """One command's view of its input: how it is read and tagged, and who does the work."""

    reader: CorpusReader
    annotator: Annotator
    workers: Workers
    shard_size: int

    @property
    def lang(self) -> str | None:
        """Known after `peek`. Annotated input has no language unless it says so."""
        stated = self.reader.lang or self.reader.stated_lang
        return stated or (self.annotator.text_language() if self.reader.has_raw_text else None)

    def peek(self, inputs: Inputs) -> Inputs:
        """Learn the language from the start of the input, and return the input to use from now on."""
        items = listed(inputs)
        if not isinstance(items, list | tuple):
            rest = iter(items)
            start = list(islice(rest, 1))
            items = chain(start, rest)
        else:
            start = list(items[:1])
        if start and not self.reader.lang:
            if corpus := _as_corpus(start[0]):
                self.reader.stated_lang = corpus.lang
            else:
                self.reader.note_kind(start[0])
        return items

    def want(self, annotations: Collection[str]) -> None:
        """Also give these to raw text."""
        wants = self.annotator.wants | (TAGS if annotations else frozenset())
        self.annotator = replace(
            self.annotator, wants=wants | (PARSE if PARSE & {*annotations} else frozenset())
        )

    def tables(self, inputs: Inputs, needs: Collection[str] = (), user: str = "") -> Iterator[TokenTable]:
        for table in self.annotator.tables(parts_of(self.reader.read(inputs)), self.workers):
            if needs and len(table):
                # A short text may rightly have no features or fine tags.
                require_annotation(
                    needs, table.annotations() | ({"morph"} if table.has("pos") else set()), user, self.lang
                )
            if table.records:
                take_marks_from_records(table)
            yield table

    def corpus(self, inputs: Inputs, needs: Collection[str] = (), user: str = "") -> Corpus:
        """An index is used as it is. A corpus that lacks what `user` `needs` is refused as soon as that shows."""
        items = listed(inputs)
        corpus = _as_corpus(items[0]) if isinstance(items, list) and len(items) == 1 else None
        if corpus is None or (self.annotator.model and missing_annotation(needs, corpus.annotations)):
            tables = self.tables(items, needs, user)
            corpus = Corpus.from_tables(tables, Scratch(self.workers.on_cluster), self.shard_size)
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
    output: os.PathLike[str] | str | None = None,
) -> Iterator[Job]:
    """`wants` is the annotation that raw text gets. `CorpusReader` explains `whole` and `keep_docs`."""
    refuse_unknown(options, InputOptions)
    shard_size = options.get("shard_size", SHARD_SIZE)
    if shard_size < 1:
        raise MweError(f"--shard-size must be at least 1, not {shard_size}.")
    model, lang = options.get("model"), options.get("lang")
    lang = lang and lang.lower()
    annotator = Annotator(str(model) if isinstance(model, Path) else model, lang, wants)
    if lang is None and model not in (None, "blank"):
        lang = annotator.text_language()
    reader = CorpusReader(
        options.get("format"), lang, EVERYTHING, whole, keep_docs, Path(output) if output else None
    )
    with start_workers(options.get("n_jobs"), options.get("scheduler")) as workers:
        reader.workers = workers.local
        yield Job(reader, annotator, workers, shard_size)


def _as_corpus(item: object) -> Corpus | None:
    if isinstance(item, os.PathLike) and is_index(item):
        return Index(item)
    return item if isinstance(item, Corpus) else None
