"""From what a user names as input to tables, or to a corpus."""

from __future__ import annotations

import os
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING, TypedDict

from ..corpus.annotator import PARSE, TAGS, Annotator, parts_of
from ..corpus.corpus import SHARD_SIZE, Corpus
from ..corpus.index import Index, is_index
from ..corpus.table import TokenTable
from ..formats.corpora import CorpusReader, Inputs, listed
from ..formats.input_file import EVERYTHING
from ..formats.jsonl import take_marks_from_records
from ..support.errors import MweError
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
        """Known once the input has been read. Annotated input has no language unless it says so."""
        stated = self.reader.lang or self.reader.stated_lang
        return stated or (self.annotator.text_language() if self.reader.has_raw_text else None)

    def tables(self, inputs: Inputs) -> Iterator[TokenTable]:
        for table in self.annotator.tables(parts_of(self.reader.read(inputs)), self.workers):
            if table.records:
                take_marks_from_records(table)
            yield table

    def scratch(self) -> TemporaryDirectory[str]:
        """A cluster's workers see the working folder, but not this machine's temporary one."""
        return TemporaryDirectory(prefix=".spacy-mwe-", dir=Path.cwd() if self.workers.on_cluster else None)

    @contextmanager
    def corpus(self, inputs: Inputs) -> Iterator[Corpus]:
        """An index is used as it is. Other input lasts until the block ends."""
        items = [inputs] if isinstance(inputs, Corpus) else listed(inputs)
        if isinstance(items, list) and len(items) == 1 and (opened := _as_corpus(items[0])):
            if (
                self.annotator.model is None
                or not (self.annotator.wants & {"pos", "head"}) - opened.annotations
            ):
                yield opened.in_language(self.reader.lang)
                return
        with self.scratch() as folder:
            corpus = Corpus.from_tables(self.tables(items), Path(folder), shard_size=self.shard_size)
            if not corpus.n_tokens:
                raise MweError("The input holds no text.")
            yield corpus.in_language(self.lang)


@contextmanager
def start_job(
    options: InputOptions,
    wants: frozenset[str] = TAGS,
    *,
    only: frozenset[str] = EVERYTHING,
    whole: bool = False,
    keep_docs: bool = False,
    output: os.PathLike[str] | str | None = None,
) -> Iterator[Job]:
    """`wants` is the annotation that raw text should get, and `only` what is worth reading from annotated files."""
    if unknown := options.keys() - InputOptions.__annotations__.keys():
        raise TypeError(f"Unknown option {min(unknown)!r}.")
    shard_size = options.get("shard_size", SHARD_SIZE)
    if shard_size < 1:
        raise MweError(f"--shard-size must be at least 1, not {shard_size}.")
    model, lang = options.get("model"), options.get("lang")
    lang = lang and lang.lower()
    wants = wants & (TAGS | PARSE) | (PARSE if wants & PARSE else frozenset())
    annotator = Annotator(str(model) if isinstance(model, Path) else model, lang, wants)
    if lang is None and model not in (None, "blank"):
        lang = annotator.text_language()
    reader = CorpusReader(
        options.get("format"), lang, only, whole, keep_docs, Path(output) if output else None
    )
    with start_workers(options.get("n_jobs"), options.get("scheduler")) as workers:
        yield Job(reader, annotator, workers, shard_size)


def _as_corpus(item: object) -> Corpus | None:
    if isinstance(item, os.PathLike) and is_index(item):
        return Index(item)
    return item if isinstance(item, Corpus) else None
