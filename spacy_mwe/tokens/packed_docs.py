"""The contents of a DocBin as whole arrays, which is many times as fast as going through its `Doc`s."""

from __future__ import annotations

import io
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from itertools import compress, pairwise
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

_CHUNK_BYTES = 1 << 18
# After each of MessagePack's marks for binary data, so many bytes give its length.
_LENGTH_BYTES = {b"\xc4": 1, b"\xc5": 2, b"\xc6": 4}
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
    def read(cls, path: PathLike, attrs: Collection[int] | None = None) -> PackedDocs:
        """With only those `attrs`, if they are given. The others are never held."""
        with open_bytes(path) as stream:
            return cls.from_bytes(stream.read(), path, attrs)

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
    def from_bytes(
        cls, data: bytes, source: object = "The data", attrs: Collection[int] | None = None
    ) -> PackedDocs:
        from srsly.msgpack import UnpackException

        try:
            message = _unpacked(_Inflating(data, source), attrs)
            lengths = np.frombuffer(message["lengths"], np.int32)
            tokens = message["tokens"].reshape(lengths.sum(), len(message["attrs"]))
            spaces = np.frombuffer(message["spaces"], bool).reshape(len(tokens))
            per_doc = no_extras(len(lengths)) | {
                name: list(message[name]) for name in _PER_DOC if name in message
            }
            return cls(message["attrs"], tokens, spaces, offsets_of(lengths), message["strings"], per_doc)
        except MweError:
            raise
        except (zlib_ng.error, UnpackException, ValueError, KeyError, TypeError) as error:  # type: ignore[misc]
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


class _Inflating:
    """Compressed data as a stream."""

    def __init__(self, data: bytes, source: object) -> None:
        self._data, self._source = io.BytesIO(data), source
        self._inflater, self._size = zlib_ng.decompressobj(), 0

    def read(self, size: int) -> bytes:
        while not self._inflater.eof:
            packed = self._inflater.unconsumed_tail or self._data.read(_CHUNK_BYTES // 8)
            if piece := self._inflater.decompress(packed, size):
                self._size += len(piece)
                if self._size > MAX_BYTES:
                    raise MweError(
                        f"{self._source} unpacks to more than 4 GiB. Split it into several DocBins."
                    )
                return piece
            if not packed:
                raise ValueError("cut short")
        return b""


def _unpacked(stream: _Inflating, attrs: Collection[int] | None) -> dict[str, Any]:
    from srsly.msgpack import Unpacker

    unpacker, message = (
        Unpacker(stream, read_size=_CHUNK_BYTES, raw=False, max_buffer_size=2**31 - 1),
        dict[str, Any](),
    )
    for _ in range(unpacker.read_map_header()):
        name = unpacker.unpack()
        if name == "tokens":
            kept = [attrs is None or attr in attrs for attr in message["attrs"]]
            message["attrs"] = list(compress(message["attrs"], kept))
            message[name] = _columns(unpacker, kept)
        else:
            message[name] = unpacker.unpack()
    stream.read(1)  # The checksum comes last.
    return message


def _columns(unpacker: Any, kept: list[bool]) -> Array:
    """The token array, read a few rows at a time while they are in the processor's cache."""
    size = int.from_bytes(_exactly(unpacker, _LENGTH_BYTES[_exactly(unpacker, 1)]), "big")
    row_bytes = 8 * len(kept)
    tokens = np.empty((size // row_bytes, sum(kept)), np.uint64, "C" if all(kept) else "F")
    step, columns = _CHUNK_BYTES // row_bytes, slice(None) if all(kept) else np.flatnonzero(kept)
    for start in range(0, len(tokens), step):
        rows = tokens[start : start + step]
        content = np.frombuffer(_exactly(unpacker, len(rows) * row_bytes), np.uint64)
        rows[:] = content.reshape(len(rows), len(kept))[:, columns]
    return tokens


def _exactly(unpacker: Any, size: int) -> bytes:
    content = b""
    while len(content) < size and (piece := unpacker.read_bytes(size - len(content))):
        content += piece
    return content
