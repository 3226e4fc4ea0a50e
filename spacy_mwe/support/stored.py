"""Saved data: a zip file of JSON and NumPy arrays, with a format version. Loading it runs no code."""

import io
import json
import zipfile
import zlib
from collections.abc import Iterable
from pathlib import Path
from typing import Any, Self

import numpy as np

from .errors import MweError, require_version
from .files import writing_bytes

DATA_FILE = "data.zip"
_JSON = "data.json"


def pack_data(data: dict[str, Any], version: int) -> bytes:
    """The same data always gives the same bytes."""
    arrays = {name: value for name, value in data.items() if isinstance(value, np.ndarray)}
    plain = {"format_version": version} | {name: value for name, value in data.items() if name not in arrays}
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        archive.writestr(zipfile.ZipInfo(_JSON), json.dumps(plain), zipfile.ZIP_DEFLATED)
        for name, values in arrays.items():
            content = io.BytesIO()
            np.save(content, values, allow_pickle=False)
            archive.writestr(zipfile.ZipInfo(f"{name}.npy"), content.getbuffer(), zipfile.ZIP_DEFLATED, 1)
    return buffer.getvalue()


def unpack_data(content: bytes, what: str, newest_version: int) -> dict[str, Any]:
    try:
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            data = dict(json.loads(archive.read(_JSON)))
            names = [name for name in archive.namelist() if name.endswith(".npy")]
            data |= {name.removesuffix(".npy"): np.load(io.BytesIO(archive.read(name))) for name in names}
    except (zipfile.BadZipFile, zlib.error, KeyError, ValueError, TypeError, EOFError) as error:
        raise MweError(f"{what} is damaged or cut short. Get a whole copy, or make it again.") from error
    require_version(what, data.pop("format_version", None), newest_version)
    return data


class Stored:
    """spaCy's four methods for saving and loading, for a component that defines `_data` and `_restore`."""

    name: str
    format_version = 1

    def _data(self) -> dict[str, Any]:
        return {}

    def _restore(self, data: dict[str, Any]) -> None:
        pass

    def to_bytes(self, *, exclude: Iterable[str] = ()) -> bytes:
        return pack_data(self._data(), self.format_version)

    def from_bytes(self, data: bytes, *, exclude: Iterable[str] = ()) -> Self:
        self._restore(unpack_data(data, f"The saved component {self.name}", self.format_version))
        return self

    def to_disk(self, path: str | Path, *, exclude: Iterable[str] = ()) -> None:
        with writing_bytes(Path(path) / DATA_FILE) as stream:
            stream.write(self.to_bytes())

    def from_disk(self, path: str | Path, *, exclude: Iterable[str] = ()) -> Self:
        return self.from_bytes((Path(path) / DATA_FILE).read_bytes())
