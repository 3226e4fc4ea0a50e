"""Streams any mix of files, folders, indexes, texts and `Doc`s."""

from __future__ import annotations

import os
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import chain, count, groupby
from pathlib import Path
from typing import TYPE_CHECKING, Any

from ..corpus.annotator import Text
from ..corpus.corpus import Corpus
from ..corpus.docbin import PackedDocs
from ..corpus.docs import DocEncoder
from ..corpus.index import Index, is_index
from ..corpus.table import TokenTable
from ..expression import DEFAULT_KEY
from ..support.errors import MweError
from ..support.files import extension
from ..support.progress import log
from ..support.workers import Workers, batched_by_size
from .input_file import EVERYTHING, InputFile
from .registry import CORPUS_FORMATS, RAW_FORMATS, format_of, reader_for
from .text import NoTextError

if TYPE_CHECKING:
    from spacy.tokens import Doc

# One path or index, or an iterable of paths, indexes, texts and Docs.
Inputs = Any

_DOC_BATCH_TOKENS = 200_000
_NAMES_SHOWN = 20
_SMALL_DOCBIN = 25_000_000  # bytes


def listed(inputs: Inputs) -> Iterable[Any]:
    """A lone string is a path. Among several, a string is a path only if that file exists; otherwise it is text."""
    if isinstance(inputs, str | os.PathLike):
        return [Path(inputs)]
    if isinstance(inputs, Corpus) or hasattr(inputs, "vocab"):
        return [inputs]
    if isinstance(inputs, list | tuple) and inputs and all(map(_names_a_file, inputs)):
        return [Path(item) for item in inputs]
    return inputs  # type: ignore[no-any-return]


def _names_a_file(item: object) -> bool:
    if not isinstance(item, str) or len(item) > 1000 or "\0" in item:
        return isinstance(item, os.PathLike)
    looks_like_one = format_of(item, CORPUS_FORMATS) and not any(map(str.isspace, item))
    return bool(looks_like_one or (item.strip(". ") and os.path.exists(item)))  # noqa: PTH110


@dataclass
class CorpusReader:
    """`whole` also reads marked expressions; `keep_docs` keeps all that a `Doc` has, such as its entities."""

    format: str | None = None
    lang: str | None = None
    annotations: frozenset[str] = EVERYTHING
    whole: bool = False
    keep_docs: bool = False
    output: Path | None = None
    workers: Workers = field(default_factory=Workers)
    # What the inputs have shown so far.
    has_raw_text: bool = field(default=False, init=False)
    stated_lang: str | None = field(default=None, init=False)

    def read(self, inputs: Inputs) -> Iterator[Text | TokenTable]:
        items = listed(inputs)
        for item in items if isinstance(items, list) else ():
            if isinstance(item, Path) and not item.exists():
                raise MweError(f"{item} does not exist.")
        for found in self._read_all(items):
            self.has_raw_text |= isinstance(found, Text)
            yield found

    def note_kind(self, item: Any) -> None:
        """Note what an input says of its language, without reading it."""
        if isinstance(item, os.PathLike):
            files = _walk(Path(item)) if Path(item).is_dir() else [Path(item)]
            names = (
                self.format or format_of(file, CORPUS_FORMATS) or extension(file) or "text" for file in files
            )
            self.has_raw_text |= not RAW_FORMATS.isdisjoint(names)
        elif hasattr(item, "vocab"):
            self.stated_lang = item.vocab.lang or None
        else:
            self.has_raw_text = True

    def _read_all(self, items: Iterable[Any]) -> Iterator[Text | TokenTable]:
        numbers = count(1)
        for is_doc, run in groupby(items, lambda item: hasattr(item, "vocab")):
            if is_doc:
                for docs in batched_by_size(run, len, _DOC_BATCH_TOKENS):
                    yield self._read_docs(docs, [f"doc {next(numbers)}" for _ in docs])
                continue
            for item in run:
                if isinstance(item, str):
                    yield Text(item, f"text {next(numbers)}")
                elif isinstance(item, Index | os.PathLike):
                    yield from self._read_stored(item)
                else:
                    raise MweError(f"Expected a path, a text or a Doc, not {type(item).__name__}.")

    def _read_docs(self, docs: list[Doc], sources: list[str]) -> TokenTable:
        from spacy.tokens import DocBin

        self.stated_lang = self.stated_lang or docs[0].vocab.lang or None
        table = DocEncoder(self.annotations).encode(
            docs, sources=sources, spans_key=DEFAULT_KEY if self.whole else None
        )
        if self.keep_docs:
            table.packed = PackedDocs.of(DocBin(docs=docs))
        return table

    def _read_stored(self, item: Index | os.PathLike[str]) -> Iterator[Text | TokenTable]:
        if isinstance(item, Index) or is_index(item):
            index = item if isinstance(item, Index) else Index(item)
            self.stated_lang = self.stated_lang or index.lang
            yield from index.tables(from_docs=self.keep_docs, with_marks=self.whole)
        elif (path := Path(item)).is_dir():
            yield from self._read_folder(path)
        else:
            yield from self._read_file(path, path.name)

    def _read_file(self, path: Path, name: str) -> Iterator[Text | TokenTable]:
        if self.output and self.output.exists() and path.samefile(self.output):
            raise MweError(f"{self.output} is also an input. Write to a file outside the input.")
        read = reader_for(path, CORPUS_FORMATS, self.format or (None if extension(path) else "text"))
        yield from read(InputFile(path, name, self.lang, self.annotations, self.whole, self.workers))

    def _read_folder(self, folder: Path) -> Iterator[Text | TokenTable]:
        files: list[Path] = []
        unknown: list[Path] = []
        for path in _walk(folder):
            is_known = path.is_file() and (
                self.format or not extension(path) or format_of(path, CORPUS_FORMATS)
            )
            (files if is_known else unknown).append(path)
        if unknown:
            names = ", ".join(str(path.relative_to(folder)) for path in unknown[:_NAMES_SHOWN])
            more = f" and {len(unknown) - _NAMES_SHOWN:,} more" if len(unknown) > _NAMES_SHOWN else ""
            log.warning("Left out, as not in a corpus format: %s%s", names, more)
        if not files:
            raise MweError(f"{folder} holds no file in a known format. Name the format with --format.")
        sources = [path.relative_to(folder).as_posix() for path in files]
        if all(
            format_of(path, CORPUS_FORMATS) == "docbin" and path.stat().st_size < _SMALL_DOCBIN
            for path in files
        ):
            # Most of the time goes into unpacking, which threads can share.
            yield from chain.from_iterable(
                self.workers.map(lambda job: list(self._read_file(*job)), zip(files, sources))
            )
            return
        for path, name in zip(files, sources):
            try:
                yield from self._read_file(path, name)
            except NoTextError as error:
                log.warning("Left out: %s", error)


def _walk(folder: Path) -> Iterator[Path]:
    """Files in a fixed order, without hidden ones and Word's lock files. An index counts as a file."""
    for path in sorted(folder.iterdir()):
        if not path.name.startswith((".", "~$", "__MACOSX")):
            is_plain_folder = path.is_dir() and not path.is_symlink() and not is_index(path)
            yield from _walk(path) if is_plain_folder else [path]
