"""What every corpus reader is given."""

from dataclasses import dataclass, field
from pathlib import Path

from ..corpus.table import ANNOTATIONS
from ..support.workers import Workers

EVERYTHING = frozenset({*ANNOTATIONS, "head"})


@dataclass(frozen=True)
class InputFile:
    path: Path
    name: str  # how concordances refer to it
    lang: str | None = None
    annotations: frozenset[str] = EVERYTHING  # a reader may skip the others
    whole: bool = False  # also read marked expressions, and keep what is needed to write the file again
    workers: Workers = field(default_factory=Workers)  # threads that a reader may use
