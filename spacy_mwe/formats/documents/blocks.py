"""What every reader of raw text gives: blocks with a role, made of runs with a place."""

import re
from collections.abc import Sequence
from enum import StrEnum
from typing import NamedTuple

from ...languages.spelling import clean
from ...tokens.raw.paragraphs import paragraphs_of, unwrap
from ...tokens.raw.sentences import NOTE_MARK
from ...tokens.raw.text import OffsetMark
from ...tokens.table import Origin


class Role(StrEnum):
    """What a block, or a run within one, is. The values of those that are not searched are what `keep` takes."""

    PROSE = "prose"
    HEADING = "heading"
    CELL = "cell"
    NOTE = "note"
    CODE = "code"
    NAVIGATION = "navigation"  # menus, running headers and footers, hidden text
    CONTENTS = "contents"  # and indexes
    BIBLIOGRAPHY = "bibliography"
    FORMULA = "formulas"
    ADDRESS = "addresses"  # URLs and paths
    FOREIGN = "foreign"
    MARK = NOTE_MARK  # points to a note or a reference


SEARCHED = frozenset({Role.PROSE, Role.HEADING, Role.CELL, Role.NOTE})

_FIXED_WIDTH = re.compile(
    r"mono(?!type|ton)|courier|consol|menlo|monaco|typewriter|code|lucida ?console|mon[lu]|(cm|sf|ec|tx)[a-z]?tt",
    re.IGNORECASE,
)
# With this share of a document in it, a fixed-width font is just the body's.
_MOSTLY = 0.85


class Run(NamedTuple):
    text: str  # clean
    role: Role = Role.PROSE
    page: int = 0  # 0 where there are none


class Block(NamedTuple):
    role: Role
    runs: list[Run]

    @classmethod
    def of(cls, text: str, role: Role = Role.PROSE) -> "Block":
        return cls(role, [Run(text)])

    @property
    def text(self) -> str:
        return "".join([run.text for run in self.runs])


class Document(NamedTuple):
    source: str
    blocks: list[Block]
    origin: Origin = Origin()
    marks: Sequence[OffsetMark] = ()
    is_marked: bool = True

    @classmethod
    def of_text(cls, text: str, source: str, origin: Origin | None = None) -> "Document":
        """Text that is the user's own, and so stays whole. Its blocks keep the whitespace between them."""
        blocks = list(map(Block.of, paragraphs_of(unwrap(clean(text)))))
        return cls(source, blocks, (origin or Origin())._replace(text=text))


def is_fixed_width(font_name: str) -> bool:
    return bool(_FIXED_WIDTH.search(font_name.lower().replace("unicode", "")))


def is_typewritten(fixed_width_characters: int, characters: int) -> bool:
    return fixed_width_characters > _MOSTLY * characters
