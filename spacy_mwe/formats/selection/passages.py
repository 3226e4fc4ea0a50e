"""Which blocks are not prose although no markup says so: contents, indexes, bibliographies, code and formulas."""

import re
from collections.abc import Sequence

from ...languages.profile import Profile
from ..documents.blocks import SEARCHED, Block, Role

_LETTERS = re.compile(r"[^\W\d_]+")
_LEADER = re.compile(r"((\. ?){5}|…{2}|(· ){4})\s*([\d, –-]+|[ivx]+)$")
_PAGE_NUMBERS = re.compile(r"[\s,](\d{1,4}|[ivx]{1,5})$|^\W*\w{0,4}\W*$")
_YEAR = re.compile(r"\b(1[89]|20)\d\d[a-z]?\b")
_AUTHOR = re.compile(r"\b[A-Z]\. |\w,? [A-Z]{1,3}[,.]|et al\b")
_PLACE_IN_JOURNAL = re.compile(r"\d\)? ?[:;,] ?\d+ ?[-–] ?\d+|\bpp?\. ?\d+ ?[-–]|\bdoi\b|ISBN", re.IGNORECASE)
_STARTS_AS_REFERENCE = re.compile(
    r"(\[\w+\]|\d+\.?)?\s*(([A-Z]\.[ -]?)+[A-Z]\w+|[\w' -]{2,30},? [A-Z]{1,3}[,.])"
)
_NUMBERED_REFERENCE = re.compile(r"\[\d+\] ([A-Z]\.[ -]|[\w'-]+,? [A-Z]{1,3}[,.])")
# A listing that is set on a grid comes out letter by letter: f o r ( i n t k = 0 ;
_SPACED_LETTERS = re.compile(r"(?: [a-z]){3} .{0,60}[;{]( |$)")
_MAX_TITLE_WORDS = 6
_MAX_ENTRY_CHARACTERS = 600
# So many blocks that are no entries may stand between two that are.
_MAX_STRAYS = 2


def roles_of(blocks: Sequence[Block], texts: Sequence[str], language: Profile) -> list[Role]:
    roles = [_own_role(block, text) for block, text in zip(blocks, texts)]
    section, last_entry = None, 0
    for number, text in enumerate(texts):
        if section and (roles[number] is section or _is_entry(text, section)):
            # A title counts only once an entry follows it: "Body mass index" may head prose.
            for each in range(last_entry, number + 1):
                roles[each] = section if roles[each] in SEARCHED else roles[each]
            last_entry = number
        elif roles[number] in (Role.CONTENTS, Role.BIBLIOGRAPHY):
            section, last_entry = roles[number], number
        elif roles[number] in SEARCHED and (titled := _section_under(text, language)):
            section, last_entry = titled, number
        elif number - last_entry > _MAX_STRAYS or len(text) > _MAX_ENTRY_CHARACTERS:
            section = None
        elif roles[number] is Role.HEADING and section is Role.BIBLIOGRAPHY:
            section = None  # Contents have headings of their own.
        elif section is Role.CONTENTS and text.endswith(".") and text.count(" ") > _MAX_TITLE_WORDS:
            section = None
    return roles


def _own_role(block: Block, text: str) -> Role:
    if block.role not in SEARCHED:
        return block.role
    if (text[-1:].isalnum() and _LEADER.search(text[-60:])) or text.count(". . .") > max(3, len(text) / 20):
        return Role.CONTENTS
    if len(block.runs) > 1 or block.runs[0].role is not Role.PROSE:
        roles = {run.role for run in block.runs}
        if Role.CODE in roles and not any(
            _LETTERS.search(run.text) for run in block.runs if run.role is Role.PROSE
        ):
            return Role.CODE
        if Role.FORMULA in roles and _words_in(block, Role.FORMULA) > _words_in(block, Role.PROSE):
            return Role.FORMULA
    if "=" in text and sum(len(word) for word in _LETTERS.findall(text) if len(word) > 3) < len(text) / 5:
        return Role.FORMULA
    if _SPACED_LETTERS.search(text, 0, 200):
        return Role.CODE
    if _NUMBERED_REFERENCE.match(text) and _YEAR.search(text) and _is_entry(text, Role.BIBLIOGRAPHY):
        return Role.BIBLIOGRAPHY
    is_reference = _STARTS_AS_REFERENCE.match(text) and _PLACE_IN_JOURNAL.search(text[-200:])
    return Role.BIBLIOGRAPHY if is_reference and _is_entry(text, Role.BIBLIOGRAPHY) else block.role


def _words_in(block: Block, role: Role) -> int:
    return sum(len(_LETTERS.findall(run.text)) for run in block.runs if run.role is role)


def _section_under(title: str, language: Profile) -> Role | None:
    words = _LETTERS.findall(title.lower()) if len(title) < 80 and not title.endswith(".") else []
    if len(words) > _MAX_TITLE_WORDS:
        return None
    if not language.bibliography_titles.isdisjoint(words):
        return Role.BIBLIOGRAPHY
    return None if language.contents_titles.isdisjoint(words[-1:]) else Role.CONTENTS


def _is_entry(text: str, section: Role) -> bool:
    if len(text) > _MAX_ENTRY_CHARACTERS:
        return False
    if section is Role.CONTENTS:
        return len(text) < 150 and bool(_PAGE_NUMBERS.search(text))
    signs = [
        _YEAR.search(text),
        _AUTHOR.search(text),
        _PLACE_IN_JOURNAL.search(text),
        text.startswith("["),
        "://" in text,
    ]
    return sum(map(bool, signs)) >= 2
