"""A translation memory as tokens."""

from dataclasses import dataclass, replace
from functools import cached_property

from ..tokens.table import TokenTable
from ..tokens.words import Words


@dataclass
class Memory:
    """Unit n is document n of both tables. Only the source is tagged."""

    source: TokenTable
    target: TokenTable
    lang: str | None
    to: str

    @cached_property
    def source_words(self) -> Words:
        return _by_unit(self.source)

    @cached_property
    def target_words(self) -> Words:
        return _by_unit(self.target)


def _by_unit(table: TokenTable) -> Words:
    """Translators split and join sentences, so a whole segment counts as one."""
    return Words(replace(table, sentence_starts=table.doc_starts))
