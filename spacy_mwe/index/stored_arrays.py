"""Arrays that are derived from a corpus, kept in a folder and opened by mapping."""

import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, fields
from pathlib import Path
from typing import Self

import numpy as np


@dataclass(frozen=True)
class StoredArrays:
    def save(self, folder: Path) -> None:
        for field in fields(self):
            np.save(folder / f"{field.name}.npy", getattr(self, field.name))

    @classmethod
    def load(cls, folder: Path) -> Self:
        return cls(*(np.asarray(np.load(folder / f"{field.name}.npy", "r")) for field in fields(cls)))


@contextmanager
def appearing(folder: Path) -> Iterator[Path]:
    """Fill a folder that appears whole. If another worker makes the same one first, that one stands."""
    with tempfile.TemporaryDirectory(prefix=".draft-", dir=folder.parent) as parent:
        draft = Path(parent) / folder.name
        draft.mkdir()
        yield draft
        try:
            draft.rename(folder)
        except OSError:
            if not folder.exists():
                raise
