"""The contents of a DocBin as whole arrays, which is many times as fast as going through its `Doc`s."""

from __future__ import annotations

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import TYPE_CHECKING, Any

import numpy as np
from zlib_ng import zlib_ng

from ..expression import DEFAULT_KEY, read_marks, write_marks
from ..support.arrays import Array, distinct, offsets_of
from ..support.errors import MweError
from ..support.files import PathLike, open_bytes
from ..support.languages import UPOS
from .docs import DocEncoder
from .table import ANNOTATIONS, TokenTable

if TYPE_CHECKING:
    from spacy.tokens import Doc
    from spacy.vocab import Vocab

# The format's own limit on its token array, which is 41M tokens with spaCy's default attributes.
MAX_BYTES = 2**32 - 1

# In a span group's attrs: the first tokens of the sentences that nobody has annotated.
UNMARKED = "mwe_unmarked"
_PER_DOC = ("cats", "flags", "span_groups", "user_data")


@dataclass(eq=False)
class PackedDocs:
    attrs: list[int]
    tokens: Array  # (n, len(attrs)) of spaCy's 64-bit values
    spaces: Array  # (n,)
    doc_starts: Array  # (d + 1,)
    strings: list[str]
    per_doc: dict[str, list[Any]]

    @classmethod
    def read(cls, path: PathLike) -> PackedDocs:
        with open_bytes(path) as stream:
            return cls.from_bytes(stream.read(), path)

    @classmethod
    def of(cls, docs: Sequence[Doc]) -> PackedDocs:
        from spacy.tokens import DocBin

        try:
            doc_bin = DocBin(store_user_data=True, docs=docs)
        except TypeError as error:
            raise MweError(
                f"A Doc's user_data cannot be saved ({error}). Keep only plain values in it."
            ) from error
        starts = offsets_of([len(tokens) for tokens in doc_bin.tokens])
        per_doc = _no_extras(len(doc_bin)) | {name: v for name in _PER_DOC if (v := getattr(doc_bin, name))}
        tokens, spaces = np.concatenate(doc_bin.tokens), np.concatenate(doc_bin.spaces).ravel()
        return cls(doc_bin.attrs, tokens, spaces, starts, sorted(doc_bin.strings), per_doc)

    @classmethod
    def from_bytes(cls, data: bytes, source: object = "The data") -> PackedDocs:
        import srsly

        try:
            message = srsly.msgpack_loads(_inflate(data, source))
            lengths = np.frombuffer(message["lengths"], np.int32)
            tokens = np.frombuffer(message["tokens"], np.uint64).reshape(lengths.sum(), len(message["attrs"]))
            spaces = np.frombuffer(message["spaces"], bool).reshape(len(tokens))
            per_doc = _no_extras(len(lengths)) | {
                name: list(message[name]) for name in _PER_DOC if name in message
            }
            return cls(message["attrs"], tokens, spaces, offsets_of(lengths), message["strings"], per_doc)
        except MweError:
            raise
        except (zlib_ng.error, ValueError, KeyError, TypeError) as error:  # type: ignore[misc]
            raise MweError(f"{source} is cut short or is not a DocBin. Save it again.") from error

    def to_bytes(self) -> bytes:
        import srsly

        message = {
            "version": "0.1",
            "attrs": self.attrs,
            "tokens": self.tokens.tobytes(),
            "spaces": self.spaces.tobytes(),
            "lengths": np.diff(self.doc_starts).astype(np.int32).tobytes(),
            "strings": self.strings,
            **self.per_doc,
        }
        return zlib_ng.compress(srsly.msgpack_dumps(message), 3)

    def documents(self, first: int, last: int) -> PackedDocs:
        tokens = slice(self.doc_starts[first], self.doc_starts[last])
        starts = self.doc_starts[first : last + 1] - tokens.start
        per_doc = {name: values[first:last] for name, values in self.per_doc.items()}
        return PackedDocs(self.attrs, self.tokens[tokens], self.spaces[tokens], starts, self.strings, per_doc)

    def docs(self, vocab: Vocab) -> Iterator[Doc]:
        from spacy.tokens import DocBin

        doc_bin = DocBin()
        bounds = list(pairwise(self.doc_starts.tolist()))
        doc_bin.attrs = self.attrs
        doc_bin.strings = set(self.strings)
        doc_bin.tokens = [self.tokens[start:end] for start, end in bounds]
        doc_bin.spaces = [self.spaces[start:end] for start, end in bounds]
        for name, values in self.per_doc.items():
            setattr(doc_bin, name, values)
        return doc_bin.get_docs(vocab)

    def table(
        self, source: str, *, annotations: Collection[str] = (*ANNOTATIONS, "head"), with_marks: bool = False
    ) -> TokenTable:
        """Reading marks takes `Doc`s, so it is done only on request."""
        from spacy.attrs import IDS
        from spacy.strings import get_string_id
        from spacy.vocab import Vocab

        # Part-of-speech tags are spaCy's own symbols, which a DocBin does not list.
        listed = [*self.strings, *UPOS, "CONJ", "EOL", "_"]
        strings = dict(zip(map(get_string_id, listed), listed))
        values = {
            name: self.tokens[:, self.attrs.index(IDS[name.upper()])]
            for name in ("orth", "sent_start", *annotations)
            if IDS[name.upper()] in self.attrs
        }
        sources = [f"{source}#{number}" for number in range(1, len(self.doc_starts))]
        try:
            table = DocEncoder(annotations).encode_arrays(
                values | {"spacy": self.spaces}, self.doc_starts, sources, strings.__getitem__
            )
        except KeyError as error:
            raise MweError(f"{source} lacks some of its own strings. Save it again.") from error
        if "sent_start" not in values and table.heads is not None:
            table.sentence_starts = _tree_starts(table.heads)
        table.packed = self
        if with_marks:
            table.unmarked = np.zeros(len(table.sentence_starts) - 1, bool)
            for doc, start in zip(self.docs(Vocab()), self.doc_starts.tolist()):
                table.marks += [mark.shifted(start) for mark in read_marks(doc)]
                if DEFAULT_KEY in doc.spans:
                    unmarked = np.array(doc.spans[DEFAULT_KEY].attrs.get(UNMARKED, ()), int)
                    table.unmarked[table.sentence_of(unmarked + start)] = True
        return table


def table_to_docs(table: TokenTable, vocab: Vocab, spans_key: str | None = DEFAULT_KEY) -> Iterator[Doc]:
    """One `Doc` per document. The table's marks replace what is under `spans_key`, unless that is None."""
    docs = (table.packed or _pack_tokens(table)).docs(vocab)
    if spans_key is None:
        yield from docs
        return
    unmarked = table.sentence_starts[:-1][table.unmarked if table.unmarked is not None else slice(0)]
    for doc, marks, start in zip(docs, table.marks_by(table.doc_starts), table.doc_starts.tolist()):
        write_marks(doc, spans_key, marks, overwrite=True)
        low, high = unmarked.searchsorted([start, start + len(doc)])
        if high > low:
            doc.spans[spans_key].attrs[UNMARKED] = (unmarked[low:high] - start).tolist()
        yield doc


def pack(table: TokenTable, *, with_marks: bool) -> PackedDocs:
    """Everything that the table was read with and, `with_marks`, its marks as the expressions."""
    from spacy.vocab import Vocab

    packed = table.packed or _pack_tokens(table)
    if not with_marks:
        return packed
    groups, strings = [], set(packed.strings)
    for doc in table_to_docs(replace(table, packed=packed), Vocab()):
        groups.append(doc.spans.to_bytes())
        strings.update(s for span in doc.spans[DEFAULT_KEY] for s in (span.label_, span.kb_id_, span.id_))
    return replace(packed, strings=sorted(strings), per_doc=packed.per_doc | {"span_groups": groups})


def with_columns(packed: PackedDocs, table: TokenTable, names: Collection[str]) -> PackedDocs:
    """The same documents, with these annotations as the table has them now."""
    from spacy.attrs import IDS

    fresh = _pack_tokens(table)
    changed = [attr for name in names if (attr := IDS[name.upper()]) in fresh.attrs]
    kept = [attr for attr in packed.attrs if attr not in changed]
    tokens = [packed.tokens[:, packed.attrs.index(attr)] for attr in kept]
    tokens += [fresh.tokens[:, fresh.attrs.index(attr)] for attr in changed]
    strings = sorted({*packed.strings, *fresh.strings})
    return replace(packed, attrs=kept + changed, tokens=np.stack(tokens, axis=1), strings=strings)


def merge(parts: Sequence[PackedDocs]) -> PackedDocs:
    """One DocBin with the documents of all parts, and every attribute that any of them has."""
    from spacy.attrs import IDS

    attrs = list(dict.fromkeys([IDS["ORTH"], *(attr for part in parts for attr in part.attrs)]))
    shifts = offsets_of([len(part.tokens) for part in parts])
    tokens = np.zeros((shifts[-1], len(attrs)), np.uint64)
    for part, start in zip(parts, shifts):
        tokens[start : start + len(part.tokens), [attrs.index(attr) for attr in part.attrs]] = part.tokens
    return PackedDocs(
        attrs,
        tokens,
        np.concatenate([np.zeros(0, bool), *(part.spaces for part in parts)]),
        offsets_of([length for part in parts for length in np.diff(part.doc_starts).tolist()]),
        sorted({string for part in parts for string in part.strings}),
        {name: [value for part in parts for value in part.per_doc[name]] for name in _PER_DOC},
    )


def _pack_tokens(table: TokenTable) -> PackedDocs:
    from spacy.attrs import IDS
    from spacy.morphology import Morphology
    from spacy.strings import StringStore, get_string_id

    values, strings = {}, set()
    morphology: Any = Morphology(StringStore())
    for name, (ids, vocabulary) in table.columns.items():
        used = distinct(ids)
        texts = [vocabulary.strings[i] for i in used.tolist()]
        if name == "morph":
            texts = [text and morphology.normalize_features(text) for text in texts]
        elif name == "pos":
            texts = [text if text in UPOS else "" for text in texts]
        hashes = np.zeros(len(vocabulary.strings), np.uint64)
        hashes[used] = np.fromiter(map(get_string_id, texts), np.uint64)
        values[name] = hashes.take(ids)
        strings.update(texts)
    values["sent_start"] = np.full(len(table), -1).astype(np.uint64)
    values["sent_start"][table.sentence_starts[:-1]] = 1
    if table.heads is not None:
        values["head"] = table.heads.astype(np.int64).astype(np.uint64)
    return PackedDocs(
        [IDS[name.upper()] for name in values],
        np.stack(list(values.values()), axis=1),
        np.asarray(table.spaces),
        np.asarray(table.doc_starts),
        sorted(strings),
        _no_extras(len(table.sources)),
    )


def _no_extras(size: int) -> dict[str, list[Any]]:
    return {
        "cats": [{} for _ in range(size)],
        "flags": [{}] * size,
        "span_groups": [b""] * size,
        "user_data": [None] * size,
    }


def _inflate(data: bytes, source: object) -> bytes:
    inflater = zlib_ng.decompressobj()
    start = inflater.decompress(data, 1 << 28)
    if inflater.eof:
        return start
    # Measure the rest without keeping it, so that a refusal needs little memory.
    size = len(start)
    while piece := inflater.decompress(inflater.unconsumed_tail, 1 << 26):
        size += len(piece)
        if size > MAX_BYTES:
            raise MweError(f"{source} unpacks to more than 4 GiB. Split it into several DocBins.")
    return zlib_ng.decompress(data, bufsize=size)


def _tree_starts(heads: Array) -> Array:
    """The places that no dependency arc crosses, which are the sentence boundaries of a parse."""
    positions = np.arange(len(heads))
    opened = np.bincount(np.minimum(positions, positions + heads) + 1, minlength=len(heads) + 1)
    closed = np.bincount(np.maximum(positions, positions + heads) + 1, minlength=len(heads) + 1)
    return np.flatnonzero(np.cumsum(opened - closed) == 0)
