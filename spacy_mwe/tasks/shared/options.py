"""The keyword options that several functions share. `cli/flags.py` says what each is for."""

from collections.abc import Collection, Mapping, Sequence
from typing import TYPE_CHECKING, TypedDict

from ...counts.protocol import CountSource
from ...index.corpus import Corpus
from ...index.subcorpus import Where
from ...languages.locale import Locale
from ...matching.patterns.query import PatternOptions
from ...support.errors import MweError
from ...support.files import PathLike

if TYPE_CHECKING:
    from spacy.language import Language


class PipelineOptions(TypedDict, total=False):
    model: "PathLike | Language | None"
    lang: str | None
    encoding: str | None
    jobs: int | None


class InputOptions(PipelineOptions, total=False):
    format: str | None
    columns: str | Sequence[str] | None
    text_column: str | None
    keep: str | Collection[str] | None
    scheduler: str | None
    shard_size: int


class MatchOptions(InputOptions, PatternOptions, total=False):
    pass


class SearchOptions(MatchOptions, total=False):
    where: Where | None
    attr: str | None
    truecase: bool
    split_words: bool
    skip_acronyms: bool
    variants: bool
    min_spellings: int
    compare: "Compared | Sequence[Compared] | Mapping[str, Compared] | None"
    web_rate: float
    web_timeout: float
    web_cache: PathLike
    web_contact: str


Compared = PathLike | Corpus | CountSource


def locale_of(options: InputOptions) -> Locale:
    return Locale(options.get("lang"), options.get("encoding"))


def refuse_unused(options: Mapping[str, object], where: str) -> None:
    """Refuse any of these options that was given, rather than accept it and do nothing."""
    if given := [name for name, value in options.items() if value is not None]:
        raise MweError(f"`{given[0]}` has no effect {where}. Leave it out.")
