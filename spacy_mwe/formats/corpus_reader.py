"""Streams any mix of files, folders, indexes, texts and `Doc`s."""

from __future__ import annotations

import os
from collections import ChainMap
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from hashlib import file_digest
from itertools import chain, count, groupby, islice
from pathlib import Path
from typing import TYPE_CHECKING, Any
from uuid import uuid4

import numpy as np
from xxhash import xxh3_128

from ..expression import DEFAULT_KEY
from ..index.corpus import Corpus
from ..index.index import MANIFEST, Index, is_index
from ..languages.locale import UNSTATED, Locale
from ..support.arrays import distinct, offsets_of
from ..support.errors import MweError
from ..support.files import extension
from ..support.progress import log
from ..support.workers import Workers, batched_by_size
from ..tokens.columns import Column
from ..tokens.docs import DocEncoder
from ..tokens.packed_docs import PackedDocs
from ..tokens.raw.text import Text
from ..tokens.table import Origin, TokenTable
from .arguments import Inputs, items_of, require_existing
from .corpora.jsonl import with_marks
from .documents.blocks import Document, Role
from .documents.rows import DEFAULT_COLUMN, document_of_row
from .folders import corpus_files
from .input_file import EVERYTHING, InputFile
from .registry import CORPUS_FORMATS, RAW_FORMATS, TABLE_EXTENSIONS, format_of, reader_for
from .selection.selector import Selector

if TYPE_CHECKING:
    from spacy.tokens import Doc


_DOC_BATCH_TOKENS = 200_000
# A fault in a file of up to so many bytes is met before any of it is passed on, so all of it can be left out.
_SMALL_FILE = 10_000_000


def listed(inputs: Inputs) -> Iterable[Any]:
    return items_of(inputs, is_corpus=True)


@dataclass
class CorpusReader:
    """`whole` also reads marked expressions; `keep_docs` keeps all that a `Doc` has, such as its entities."""

    format: str | None = None
    locale: Locale = UNSTATED
    annotations: frozenset[str] = EVERYTHING
    whole: bool = False
    keep_docs: bool = False
    columns: tuple[str, ...] = ()
    text_column: str | None = None
    keep: frozenset[Role] = frozenset()  # what is searched although it is not prose
    workers: Workers = field(default_factory=Workers)
    # The files that are in an index already, by their fingerprints. Without an index in play, none are taken.
    indexed: dict[str, Path] | None = None
    # What the inputs have shown so far.
    has_raw_text: bool = field(default=False, init=False)
    raw_bytes: int = field(default=0, init=False)
    stated_lang: str | None = field(default=None, init=False)
    tagged_by: str | None = field(default=None, init=False)
    fingerprints: dict[str, Path] = field(default_factory=dict, init=False)
    folders: list[Path] = field(default_factory=list, init=False)
    # As `indexed`, for the indexes that are in the input.
    _beside: dict[str, Path] = field(default_factory=dict, init=False)
    _seen: set[tuple[int, int] | Path] = field(default_factory=set, init=False)

    def read(self, inputs: Inputs) -> Iterator[Text | TokenTable]:
        items, self._seen, self._beside = listed(inputs), set(), {}
        for item in items if isinstance(items, list) else ():
            if isinstance(item, Path):
                require_existing(item)
        for item in items if isinstance(items, list) and len(items) > 1 else ():
            if isinstance(item, Index) or (isinstance(item, Path) and is_index(item)):
                self._beside |= Index.of(item).fingerprints
        self._indexed_names = {
            path.name for path in chain((self.indexed or {}).values(), self._beside.values())
        }
        selector = Selector(self.keep, self.locale.lang or self.stated_lang or "en")
        for found in selector.texts(self._read_all(items)):
            self.has_raw_text |= isinstance(found, Text)
            yield found

    def note_kind(self, item: Any) -> None:
        """Note what an input says of its language, without reading it."""
        if isinstance(item, Corpus) or (isinstance(item, Path) and is_index(item)):
            corpus = item if isinstance(item, Corpus) else Index(item)
            self.stated_lang = self.stated_lang or corpus.lang
            self.tagged_by = self.tagged_by or corpus.tagged_by
        elif isinstance(item, Path) and item.is_dir():
            for file in corpus_files(item, self.is_corpus, quiet=True):
                self.note_kind(file)
        elif isinstance(item, Path):
            is_raw = self._format_of(item) in RAW_FORMATS
            self.has_raw_text |= is_raw
            self.raw_bytes += item.stat().st_size if is_raw and item.is_file() else 0
        elif hasattr(item, "vocab"):
            self.stated_lang = self.stated_lang or item.vocab.lang or None
        elif not _is_token_list(item):
            self.has_raw_text = True

    def _format_of(self, path: Path) -> str | None:
        if self.format or not extension(path):
            return self.format or "text"
        return "table" if extension(path) in TABLE_EXTENSIONS else format_of(path, CORPUS_FORMATS)

    def is_corpus(self, path: Path) -> bool:
        """For a file in a folder, where a table is more likely a glossary."""
        name = self._format_of(path)
        return name is not None and (name != "table" or bool(self.text_column or self.format))

    def _read_all(self, items: Iterable[Any]) -> Iterator[Document | TokenTable]:
        numbers, column = count(1), self.text_column or DEFAULT_COLUMN
        for (is_doc, is_token_list), run in groupby(
            items, lambda item: (hasattr(item, "vocab"), _is_token_list(item))
        ):
            if is_token_list:
                for lists in batched_by_size(run, len, _DOC_BATCH_TOKENS):
                    yield _table_of_lists(lists, [f"text {next(numbers)}" for _ in lists])
                continue
            if is_doc:
                for docs in batched_by_size(run, len, _DOC_BATCH_TOKENS):
                    yield self._read_docs(docs, [f"doc {next(numbers)}" for _ in docs])
                continue
            for item in run:
                if isinstance(item, str):
                    yield Document.of_text(item, f"text {next(numbers)}")
                elif isinstance(item, Mapping) and isinstance(item.get(column), str):
                    document = document_of_row(item, column, f"text {next(numbers)}")
                    yield with_marks(document, document.source)
                elif isinstance(item, Index | Path):
                    yield from self._read_path(item.path if isinstance(item, Index) else item)
                else:
                    raise MweError(
                        f"Expected a path, a text, a list of tokens, a Doc or a row with a {column!r}, not {item!r:.40}."
                    )

    def _read_docs(self, docs: list[Doc], sources: list[str]) -> TokenTable:
        self.note_kind(docs[0])
        table = DocEncoder(self.annotations).encode(
            docs, sources=sources, spans_key=DEFAULT_KEY if self.whole else None
        )
        if self.keep_docs:
            table.packed = PackedDocs.of(docs)
        return table

    def _read_path(self, path: Path) -> Iterator[Document | TokenTable]:
        require_existing(path)
        if path.is_dir() and not is_index(path):
            yield from self._read_folder(path)
        elif self._is_new(path, is_named=True):
            yield from self._read_file(path, path.name)

    def _is_new(self, path: Path, is_named: bool = False) -> bool:
        """False for a file that has been read already, under any name."""
        status = path.stat()
        identity = (status.st_dev, status.st_ino) if status.st_ino else path.resolve()
        if identity in self._seen:
            log.warning("Left out, as it is in the input twice: %s", path)
            return False
        self._seen.add(identity)
        indexed = ChainMap(self.indexed or {}, self._beside)
        if not indexed or not os.access(path, os.R_OK):
            return True
        if _fingerprint(path) in indexed:
            log.warning("Left out, as the index has it already: %s", path)
            return False
        if path.name in self._indexed_names and path.resolve() in indexed.values():
            problem = f"{path} has changed since it was indexed, and the index keeps its old text."
            if not is_named:
                raise MweError(f"{problem} Build the index again, or name this file to add it all the same.")
            log.warning(problem)
        return True

    def _read_file(self, path: Path, name: str) -> Iterator[Document | TokenTable]:
        if is_index(path):
            self.note_kind(index := Index(path))
            self.fingerprints |= index.fingerprints
            yield from index.tables(with_docs=self.keep_docs)
        else:
            read = reader_for(path, CORPUS_FORMATS, self._format_of(path))
            name = os.fsencode(name).decode(errors="replace")
            file = InputFile(
                path,
                name,
                self.locale,
                self.annotations,
                self.whole,
                self.workers,
                self.columns,
                self.text_column,
            )
            folder = os.fsencode(path.absolute().parent.name).decode(errors="replace")
            yield from (_from_file(found, name, folder) if self.whole else found for found in read(file))
        if self.indexed is not None:
            self.fingerprints[_fingerprint(path)] = path.resolve()

    def _read_folder(self, folder: Path) -> Iterator[Document | TokenTable]:
        if not (files := corpus_files(folder, self.is_corpus)):
            raise MweError(f"{folder} holds no file in a known format. Name the format with `format`.")
        self.folders.append(folder)

        def begun(path: Path) -> Iterable[Document | TokenTable] | MweError:
            rest = self._read_file(path, path.relative_to(folder).as_posix())
            is_small = path.is_file() and path.stat().st_size < _SMALL_FILE
            try:
                return chain(list(islice(rest, None if is_small else 1)), rest)
            except OSError as error:
                return MweError(f"{path}: {error.strerror or error}.")
            except MweError as error:
                return error

        # Most of a DocBin's time goes into unpacking, which threads can share.
        limit = 25e6 if self.whole else 60e6
        is_packed = all(
            format_of(path, CORPUS_FORMATS) == "docbin" and path.stat().st_size < limit for path in files
        )
        new, failures = list(filter(self._is_new, files)), 0
        for content in (self.workers if is_packed else Workers()).map(begun, new):
            if not isinstance(content, MweError):
                yield from content
            elif (failures := failures + 1) == len(files):
                raise content
            else:
                log.warning("Left out: %s", content)


def _is_token_list(item: object) -> bool:
    return isinstance(item, list | tuple) and not hasattr(item, "_asdict")


def _table_of_lists(lists: list[Sequence[str]], sources: list[str]) -> TokenTable:
    """Each list is a document of one sentence."""
    orth, starts = Column.from_strings(list(chain.from_iterable(lists))), offsets_of(list(map(len, lists)))
    if odd := [each for each in orth.vocabulary.strings if not isinstance(each, str) or not each]:
        raise MweError(f"A token is a string that is not empty, and {odd[0]!r:.40} is none.")
    return TokenTable({"orth": orth}, np.ones(len(orth.ids), bool), distinct(starts), starts, sources)


def _from_file(found: Document | TokenTable, file: str, folder: str) -> Document | TokenTable:
    if isinstance(found, Document):
        return found._replace(origin=found.origin._replace(file=file, folder=folder))
    own = [origin._replace(file=file, folder=folder) for origin in found.origins or ()]
    found.origins = own or [Origin(file, folder)] * len(found.sources)
    return found


def _fingerprint(path: Path) -> str:
    """The same for a file that has been moved, and another for one that has been changed or copied to a new name."""
    file = path / MANIFEST if is_index(path) else path
    if not file.is_file():
        return uuid4().hex  # A pipe cannot be read twice.
    with file.open("rb") as stream:
        return file_digest(stream, lambda: xxh3_128(os.fsencode(path.resolve().name))).hexdigest()
