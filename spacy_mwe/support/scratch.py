"""Where work is put aside: in memory while there is room, and then in temporary files."""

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
    """`room` bytes of memory, and a folder that is made on first use and removed with this object.

    Copies on workers do not remove it.
    """

    def __init__(self, shared: bool = False, room: float = 0) -> None:
        self._room = room
        # A cluster's workers see the working folder, but not this machine's temporary one.
        self._folder = (
            Path.cwd() if shared else Path(tempfile.gettempdir())
        ) / f".spacy-mwe-{uuid.uuid4().hex}"
        weakref.finalize(self, shutil.rmtree, self._folder, ignore_errors=True)

    def holds(self, owner: object, size: int) -> bool:
        """Whether so many bytes may stay in memory. They count for as long as their `owner` lives."""
        if size >= self._room:
            return False
        self._add_room(-size)
        weakref.finalize(owner, self._add_room, size)
        return True

    def _add_room(self, size: int) -> None:
        self._room += size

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

    @property
    def is_in_memory(self) -> bool:
        return not isinstance(self._content, _Stored)

    def load(self) -> pl.DataFrame:
        import polars as pl

        if not isinstance(self._content, _Stored):
            return self._content
        with self._content.path.open("rb") as stream:
            stream.seek(self._content.offset)
            return pl.read_ipc(io.BytesIO(stream.read(self._content.size)))


def cut(frame: pl.DataFrame, bounds: Sequence[int], scratch: Scratch) -> list[Piece]:
    """The rows between each two bounds as a piece."""
    return stored([frame[start:end] for start, end in pairwise(bounds)], scratch)


def stored(frames: Sequence[pl.DataFrame], scratch: Scratch) -> list[Piece]:
    """All in memory, or all in one file."""
    pieces = list(map(Piece, frames))
    if not pieces or scratch.holds(pieces[-1], sum(int(frame.estimated_size()) for frame in frames)):
        return pieces
    with (path := scratch.new_path()).open("wb") as stream:
        contents = (frame.rechunk().write_ipc(None).getbuffer() for frame in frames)
        return [Piece(_Stored(path, stream.tell(), stream.write(content))) for content in contents]


def put_aside(frame: pl.DataFrame, scratch: Scratch) -> Piece:
    return stored([frame], scratch)[0]


def gather(pieces: Sequence[Piece]) -> pl.DataFrame:
    import polars as pl

    return pl.concat([piece.load() for piece in pieces], rechunk=True)
