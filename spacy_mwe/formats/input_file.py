"""What every corpus reader is given."""

from dataclasses import dataclass, field
from pathlib import Path

from ..languages.locale import UNSTATED, Locale
from ..support.workers import Workers
from ..tokens.table import ANNOTATIONS

EVERYTHING = frozenset({*ANNOTATIONS, "head"})


@dataclass(frozen=True)
class InputFile:
    path: Path
    name: str  # how concordances refer to it
    locale: Locale = UNSTATED
    annotations: frozenset[str] = EVERYTHING  # a reader may skip the others
    whole: bool = False  # also read marked expressions, and keep what is needed to write the file again
    workers: Workers = field(default_factory=Workers)  # threads that a reader may use
    columns: tuple[str, ...] = ()  # the user's names for those of a vertical file
    text_column: str | None = None  # of a table or of JSONL

    @property
    def code_pages(self) -> list[str]:
        """For raw text, which is English unless the user says otherwise."""
        return self.locale.or_in("en").code_pages
