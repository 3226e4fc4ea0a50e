"""What a count source is asked, and what it answers."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple, Protocol, runtime_checkable

from ..support.errors import MweError
from ..support.files import PathLike

UNITS = ("tokens", "pages")


class Phrases(NamedTuple):
    """Candidates, their words and their parts, each named in two ways."""

    texts: list[str]  # as written: "credit cards"
    keys: list[str]  # as `attr` has them: "credit card"
    attr: str  # "lemma", "lower" or "orth"
    are_settled: bool = (
        False  # whether a key stands for all spellings of a term, and not for one tagger's lemmas
    )


class SourceCounts(NamedTuple):
    """None stands for what is not known, and 0 for what does not occur."""

    counts: Sequence[int | None]  # one for each phrase
    total: int | None  # the size of the source, in its unit


@runtime_checkable
class CountSource(Protocol):
    @property
    def unit(self) -> str:
        """Whether it counts occurrences ("tokens") or the pages that have one ("pages")."""

    def count(self, phrases: Phrases) -> SourceCounts:
        """Called once, with all phrases."""


@dataclass(frozen=True)
class WebSettings:
    rate: float | None = None  # requests a second; by default the service's own
    timeout: float = 30  # seconds for one request
    cache: PathLike | None = None  # a folder
    contact: str | None = None  # who is asking, for the User-Agent

    def __post_init__(self) -> None:
        if not ((self.rate is None or self.rate >= 0.001) and 0 < self.timeout <= 3600):
            raise MweError("`web_rate` must be at least 0.001, and `web_timeout` above 0 and at most 3600.")
        if self.contact and not (self.contact.isascii() and self.contact.isprintable()):
            raise MweError("`web_contact` goes into a header. Give an e-mail or web address in plain ASCII.")
