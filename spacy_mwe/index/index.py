"""The index: a folder of shards, and a manifest that says which of them make up the corpus."""

from __future__ import annotations

import json
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import asdict, dataclass, field
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

from xxhash import xxh3_64_hexdigest

from ..languages.spacy_languages import blank_pipeline
from ..languages.spelling import folding_of
from ..support.errors import MweError, require_version
from ..support.files import PathLike, writing
from ..support.workers import Workers
from ..tokens.table import TokenTable
from ..tokens.words import Attr
from .corpus import RESIDENT_SHARDS, Corpus
from .identity.spellings import RULES_VERSION, KnownSpellings
from .shard import ShardInfo, StoredShard
from .stored_arrays import appearing

if TYPE_CHECKING:
    from spacy.tokens import Doc
    from spacy.vocab import Vocab

    from .identity.known_words import KnownWords

_Kept = TypeVar("_Kept", KnownSpellings, "KnownWords")

FORMAT_VERSION = 2
MANIFEST = "spacy-mwe-index.json"
LOCK = "spacy-mwe-index.lock"


@dataclass
class Manifest:
    lang: str | None = None
    attr: str | None = None
    model: str | None = None
    shards: list[str] = field(default_factory=list)
    # Counts the finished builds. Shards carry it in their names, so only unfinished work is ever reused.
    generation: int = 0
    # What was read, relative to the index. Each file comes after its fingerprint, so that none is added twice.
    files: dict[str, str] = field(default_factory=dict)
    folders: list[str] = field(default_factory=list)
    keep: list[str] = field(default_factory=list)  # as the option was given, for appending

    @classmethod
    def read(cls, folder: Path) -> Manifest:
        if not (folder / MANIFEST).is_file():
            state = "is an unfinished index" if is_index(folder) else "is not an index"
            raise MweError(f"{folder} {state}. Build it with: spacy-mwe index INPUT -o {folder}")
        try:
            content = dict(json.loads((folder / MANIFEST).read_bytes()))
        except (ValueError, TypeError) as error:
            raise MweError(f"{folder / MANIFEST} is damaged. Build the index again.") from error
        require_version(f"The index {folder}", content.pop("format_version", None), FORMAT_VERSION)
        return cls(**content)

    def attr_of(self, tables: Sequence[TokenTable]) -> Attr:
        """What a shard of these tables is first indexed by."""
        return Attr.parse(self.attr or ("lemma" if "lemma" in ShardInfo.of(tables).annotations else "lower"))

    def write(self, folder: Path) -> None:
        with writing(folder / MANIFEST) as stream:
            json.dump({"format_version": FORMAT_VERSION, **asdict(self)}, stream, indent=2)


def is_index(path: PathLike) -> bool:
    """Whether this is an index, finished or not."""
    folder = path if isinstance(path, Path) else Path(path)
    return folder.is_dir() and any((folder / name).is_file() for name in (MANIFEST, LOCK))


class Index(Corpus):
    """An index on disk, opened for counting, concordances and discovery."""

    def __init__(self, path: PathLike) -> None:
        self.path = Path(path)
        manifest = Manifest.read(self.path)
        self._stored = [
            StoredShard(self.path.resolve() / "shards" / name, folding_of(manifest.lang))
            for name in manifest.shards
        ]
        for shard in self._stored:
            shard.stays_open = len(self._stored) <= RESIDENT_SHARDS
        super().__init__(self._stored, manifest.lang, manifest.attr)
        self.stored_shards = [shard for shard in self._stored if shard.info.tokens]
        self.tagged_by = manifest.model
        self.fingerprints = {
            key: (self.path.resolve() / name).resolve() for key, name in manifest.files.items()
        }
        self.input_folders = [self.path.resolve() / folder for folder in manifest.folders]

    @classmethod
    def of(cls, source: Index | PathLike) -> Index:
        return source if isinstance(source, Index) else cls(source)

    def _known_spellings(self) -> KnownSpellings:
        return self._kept("spellings", KnownSpellings.load, super()._known_spellings)

    def _known_words(self, workers: Workers) -> KnownWords:
        from .identity.known_words import KnownWords

        return self._kept("words", KnownWords.load, partial(super()._known_words, workers))

    def _kept(self, name: str, load: Callable[[Path], _Kept], make: Callable[[], _Kept]) -> _Kept:
        """It lies beside the shards, under a name that changes with those and with the rules."""
        sources = [self.lang, RULES_VERSION, *(shard.folder.name for shard in self._stored)]
        folder = self.path / "shards" / f"{name}-{xxh3_64_hexdigest(repr(sources).encode())}"
        with suppress(OSError, ValueError, EOFError):
            return load(folder)
        made = make()
        # On a read-only index it stays in memory instead.
        with suppress(OSError), appearing(folder) as draft:
            made.save(draft)
        return made

    def __repr__(self) -> str:
        return f"Index({str(self.path)!r}, {self.n_tokens:,} tokens in {self.n_documents:,} documents)"

    def docs(self, vocab: Vocab | None = None) -> Iterator[Doc]:
        """The documents in order, with everything that they had when they were added."""
        vocab = blank_pipeline(self.lang or "xx").vocab if vocab is None else vocab
        for shard in self._stored:
            yield from shard.packed().docs(vocab)

    def fields(self) -> Iterator[dict[str, Any]]:
        """For each document its `source`, its `file` and `folder` where they are known, and its own fields."""
        return (fields for shard in self._stored for fields in shard.fields())

    def tables(self, *, with_docs: bool = False) -> Iterator[TokenTable]:
        """The input as it came. Entities and other spans are only in the DocBins, which are read `with_docs`."""
        for shard in self._stored:
            yield from shard.as_it_came(with_docs, self.tagged_by)
