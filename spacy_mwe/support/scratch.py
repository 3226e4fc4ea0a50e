"""Temporary files, for work that does not fit in memory."""

from __future__ import annotations

import io
import shutil
import tempfile
import uuid
import weakref
from collections.abc import Sequence
from itertools import pairwise
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    import polars as pl


class Scratch:
    """A folder that is made on first use, and removed with this object. Copies on workers do not remove it."""

    def __init__(self, shared: bool = False) -> None:
        # A cluster's workers see the working folder, but not this machine's temporary one.
        self._folder = (
            Path.cwd() if shared else Path(tempfile.gettempdir())
        ) / f".spacy-mwe-{uuid.uuid4().hex}"
        weakref.finalize(self, shutil.rmtree, self._folder, ignore_errors=True)

    def new_path(self) -> Path:
        self._folder.mkdir(mode=0o700, exist_ok=True)
        return self._folder / uuid.uuid4().hex


class _Stored(NamedTuple):
    path: Path
    offset: int
    size: int


class Piece:
    """A data frame that is in memory or in a scratch file."""

    def __init__(self, content: pl.DataFrame | _Stored) -> None:
        self._content = content

    def load(self) -> pl.DataFrame:
        import polars as pl

        if not isinstance(self._content, _Stored):
            return self._content
        with self._content.path.open("rb") as stream:
            stream.seek(self._content.offset)
            return pl.read_ipc(io.BytesIO(stream.read(self._content.size)))


def cut(frame: pl.DataFrame, bounds: Sequence[int], scratch: Scratch | None) -> list[Piece]:
    """The rows between each two bounds as a piece, all in one file of `scratch` if that is given."""
    slices = [frame[start:end] for start, end in pairwise(bounds)]
    if scratch is None:
        return list(map(Piece, slices))
    pieces, path = [], scratch.new_path()
    with path.open("wb") as stream:
        for rows in slices:
            data = rows.write_ipc(None).getbuffer()
            pieces.append(Piece(_Stored(path, stream.tell(), stream.write(data))))
    return pieces


def put_aside(frame: pl.DataFrame, scratch: Scratch | None) -> Piece:
    return cut(frame, [0, len(frame)], scratch)[0]


def gather(pieces: Sequence[Piece]) -> pl.DataFrame:
    import polars as pl

    return pl.concat([piece.load() for piece in pieces], rechunk=True)
