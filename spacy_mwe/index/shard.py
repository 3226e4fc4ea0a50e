"""A piece of a corpus that fits in memory: a table in hand, or a folder that holds one."""

from __future__ import annotations

import json
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import asdict, dataclass, replace
from functools import lru_cache
from gzip import BadGzipFile
from pathlib import Path
from typing import Any

import numpy as np

from ..languages.spelling import FOLDING, Folding
from ..support.arrays import Array, narrowed
from ..support.errors import MweError
from ..tokens.columns import Column, Vocabulary
from ..tokens.docbin import pack, table_of_packed
from ..tokens.packed_docs import PackedDocs, joined_docs
from ..tokens.table import Origin, TokenTable, concatenate
from ..tokens.words import Attr, Words
from . import provenance
from .search import SearchArrays
from .stored_arrays import appearing


@dataclass(frozen=True)
class ShardInfo:
    tokens: int
    documents: int
    annotations: list[str]

    @classmethod
    def of(cls, tables: Sequence[TokenTable]) -> ShardInfo:
        shared = common_annotations([table.annotations() for table in tables if len(table)])
        return cls(sum(map(len, tables)), sum(len(table.sources) for table in tables), sorted(shared))


def common_annotations(each: Sequence[frozenset[str]]) -> frozenset[str]:
    """What all parts have. Features and fine tags count if any has them, as words may rightly have none."""
    if not each:
        return frozenset()
    return frozenset.intersection(*each) | (frozenset.union(*each) & {"morph", "tag"})


class MemoryShard:
    def __init__(self, tables: Sequence[TokenTable], folding: Folding = FOLDING) -> None:
        self.info, self.folding = ShardInfo.of(tables), folding
        self._table = tables[0] if len(tables) == 1 else concatenate(tables)
        self._words: dict[bool, Words] = {}
        self._searches: dict[Attr, SearchArrays] = {}

    def __reduce__(self) -> tuple[type, tuple[list[TokenTable], Folding]]:
        return MemoryShard, ([self._table], self.folding)

    def table(self) -> TokenTable:
        return self._table

    def words(self, keep_hyphens: bool = False) -> Words:
        if keep_hyphens not in self._words:
            self._words[keep_hyphens] = Words(self._table, keep_hyphens, folding=self.folding)
        return self._words[keep_hyphens]

    def can_search(self, attr: Attr) -> bool:
        return attr in self._searches

    def search(self, attr: Attr) -> SearchArrays:
        if attr not in self._searches:
            self._searches[attr] = SearchArrays.build(self.words(attr.keeps_hyphens), attr)
        return self._searches[attr]


class StoredShard:
    """A folder with a DocBin, the token table derived from it, and search arrays for each `attr` used."""

    def __init__(self, folder: Path, folding: Folding) -> None:
        self.folder, self.folding, self.stays_open = folder, folding, False
        self._kept: MemoryShard | None = None
        self._was_there = folder.exists()
        with self._reading():
            self.info = ShardInfo(**json.loads((folder / "shard.json").read_bytes()))
        self._searches: dict[Attr, SearchArrays] = {}

    def __reduce__(self) -> tuple[type, tuple[Path, Folding]]:
        return StoredShard, (self.folder, self.folding)

    @classmethod
    def write(
        cls, folder: Path, tables: Sequence[TokenTable], folding: Folding, attr: Attr | None = None
    ) -> StoredShard:
        """Without `attr` only the table is stored, which is enough for one pass of discovery."""
        table = concatenate(tables)
        with appearing(folder) as draft:
            arrays = {name: column.ids for name, column in table.columns.items()}
            arrays |= {"sentence_starts": table.sentence_starts, "doc_starts": table.doc_starts}
            if table.heads is not None:
                arrays["heads"] = table.heads
            for name, values in arrays.items():
                np.save(draft / f"{name}.npy", narrowed(values))
            np.save(draft / "spaces.npy", table.spaces)
            strings = {name: column.vocabulary.strings for name, column in table.columns.items()}
            for name, content in [("strings", strings), ("sources", table.sources)]:
                (draft / f"{name}.json").write_text(json.dumps(content, separators=(",", ":")))
            (draft / "shard.json").write_text(json.dumps(asdict(ShardInfo.of(tables))))
            if attr is not None:
                parts = tables if any(part.packed for part in tables) else [table]
                packed = joined_docs(
                    [pack(part, with_marks=bool(part.marks) and not part.packed) for part in parts]
                )
                (draft / "docs.spacy").write_bytes(packed.to_bytes())
                del packed
                provenance.write_provenance(draft, tables, table)
            # A shard of empty documents is never searched.
            if attr is not None and len(table):
                (search := draft / _search_name(attr, folding)).mkdir()
                SearchArrays.build(Words(table, attr.keeps_hyphens, folding=folding), attr).save(search)
        return cls(folder, folding)

    def table(self) -> TokenTable:
        return self._open().table()

    def words(self, keep_hyphens: bool = False) -> Words:
        return self._open().words(keep_hyphens)

    def _open(self) -> MemoryShard:
        if self.stays_open:
            self._kept = self._kept or _OpenShard(self)
        return self._kept or _opened(self)

    def packed(self) -> PackedDocs:
        with self._reading():
            return PackedDocs.read(self.folder / "docs.spacy")

    def as_it_came(self, with_docs: bool, tagged_by: str | None) -> Iterator[TokenTable]:
        """Its input as tables. `with_docs` adds what only a `Doc` has, such as entities."""
        table = replace(self.table(), packed=self.packed() if with_docs else None)
        if (self.folder / provenance.FILE_NAME).exists():
            with self._reading():
                yield from provenance.as_it_came(self.folder, table)
        else:
            # A shard of format version 1 has its marks in its DocBin, and only the index knows its pipeline.
            marked = table_of_packed(self.packed(), "", annotations=(), with_marks=True)
            yield replace(table, marks=marked.marks, unmarked=marked.unmarked, tagged_by=tagged_by)

    def origins(self) -> list[Origin]:
        with self._reading():
            has_origins = (self.folder / provenance.FILE_NAME).exists()
            return provenance.origins_in(self.folder) if has_origins else [Origin()] * self.info.documents

    def fields(self) -> list[dict[str, Any]]:
        return [origin.all_fields(source) for source, origin in zip(self.table().sources, self.origins())]

    def can_search(self, attr: Attr) -> bool:
        return attr in self._searches or (self.folder / _search_name(attr, self.folding)).exists()

    def search(self, attr: Attr) -> SearchArrays:
        folder = self.folder / _search_name(attr, self.folding)
        if attr in self._searches:
            return self._searches[attr]
        if not folder.exists():
            built = SearchArrays.build(self.words(attr.keeps_hyphens), attr)
            # On a read-only index the arrays stay in memory instead.
            with suppress(OSError), appearing(folder) as draft:
                built.save(draft)
            if not folder.exists():
                return self._searches.setdefault(attr, built)
        with self._reading():
            return _mapped_search(self, folder)

    def _load(self) -> TokenTable:
        def array(name: str) -> Array:
            return np.asarray(np.load(self.folder / f"{name}.npy", "r"))

        with self._reading():
            strings = json.loads((self.folder / "strings.json").read_bytes())
            return TokenTable(
                {name: Column(array(name), Vocabulary(values)) for name, values in strings.items()},
                array("spaces"),
                array("sentence_starts").astype(np.int64),
                array("doc_starts").astype(np.int64),
                json.loads((self.folder / "sources.json").read_bytes()),
                array("heads") if (self.folder / "heads.npy").exists() else None,
            )

    @contextmanager
    def _reading(self) -> Iterator[None]:
        try:
            yield
        except (FileNotFoundError, BadGzipFile, ValueError, TypeError, EOFError) as error:
            if self._was_there and not self.folder.exists():
                raise MweError(
                    f"{self.folder.parent.parent} has changed since it was opened. Open it again."
                ) from error
            raise MweError(f"The index is damaged in {self.folder}. Build it again.") from error


def _search_name(attr: Attr, folding: Folding) -> str:
    """Arrays that were built under another folding are passed over, and built again."""
    return f"by-{attr}" if attr.base == "orth" else f"by-{attr}.{folding.name}"


class _OpenShard(MemoryShard):
    def __init__(self, shard: StoredShard) -> None:
        self.info, self._table, self._words, self._searches = shard.info, shard._load(), {}, {}
        self.folding = shard.folding


Shard = MemoryShard | StoredShard

# Of a large corpus, few shards are open at once. Every mapped array holds a file handle.
_opened = lru_cache(maxsize=2)(_OpenShard)


@lru_cache(maxsize=16)
def _mapped_search(shard: StoredShard, folder: Path) -> SearchArrays:
    return SearchArrays.load(folder)
