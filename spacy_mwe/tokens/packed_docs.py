"""The contents of a DocBin as whole arrays, which is many times as fast as going through its `Doc`s."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import TYPE_CHECKING, Any

import numpy as np
from zlib_ng import zlib_ng

from ..support.arrays import Array, offsets_of
from ..support.errors import MweError
from ..support.files import PathLike, open_bytes

if TYPE_CHECKING:
    from spacy.tokens import Doc
    from spacy.vocab import Vocab

# The format's own limit on its token array, which is 41M tokens with spaCy's default attributes.
MAX_BYTES = 2**32 - 1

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
        per_doc = no_extras(len(doc_bin)) | {name: v for name in _PER_DOC if (v := getattr(doc_bin, name))}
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
            per_doc = no_extras(len(lengths)) | {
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


def joined_docs(parts: Sequence[PackedDocs]) -> PackedDocs:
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


def no_extras(size: int) -> dict[str, list[Any]]:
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
