"""What stands within a sentence and is no part of a term: addresses, names from programs, formulas and note marks."""

import re
from collections.abc import Iterator
from functools import lru_cache

from ..documents.blocks import Role

# Each of the shapes below has one of these, which few words of prose do.
_SIGN = re.compile(r"[/@\\_=$^(]|\.[a-z]|--[a-z]")
_CHUNK_END = re.compile(r"\S*")
_MAX_START = 200
_OPENING, _CLOSING = "\"'([{<«„`*_", "\"')]}>»`*_.,;:!?"
_SHAPES = {
    Role.ADDRESS: r"\w+://.*|www\..+|[\w.+-]+@[\w-]+\.[\w.-]+|(~|\.\.?)?/[a-zA-Z.].+|[A-Za-z]:\\.*|\\\\.+"
    r"|([\w.-]+/)*[a-z][\w-]+(\.[\w-]+)*\.[a-z][a-z\d]{1,3}(/.*)?",
    Role.CODE: r"[a-z][\w.-]+\(\d?|--[a-z].*|\$\{?[A-Z_]{2}.*|[^\W_]+_\w.*",
    Role.FORMULA: r".*(\w[=^]\S|\\[a-z]{2}).*|\$[^\d].*\$",
}
_PATTERNS = {role: re.compile(shape) for role, shape in _SHAPES.items()}
_RAISED = "⁰¹²³⁴⁵⁶⁷⁸⁹"
# Not m² or Ca²⁺, and not a chemist's benzo[1,2]oxazole.
_MARK = re.compile(
    rf"[\[{_RAISED}](?:(?<=\[)\d{{1,3}}(?:[,–-] ?\d{{1,3}})*\]"
    rf"|(?<=[^\W\d]{{3}}[^\[]|..[.,;:)][^\[])[{_RAISED}]*)(?![\w⁺⁻])"
)


def inline_ranges(text: str) -> Iterator[tuple[int, int, Role]]:
    position = 0
    while sign := _SIGN.search(text, position):
        earliest = max(position, sign.start() - _MAX_START)
        start = max(earliest - 1, *(text.rfind(space, earliest, sign.start()) for space in " \n\t")) + 1
        position = _CHUNK_END.match(text, sign.start()).end()  # type: ignore[union-attr]
        opened = text[start:position].lstrip(_OPENING)
        core = opened.rstrip(_CLOSING)
        if role := _role_of(core[:_MAX_START]):
            yield position - len(opened), position - len(opened) + len(core), role
    for mark in _MARK.finditer(text):
        yield *mark.span(), Role.MARK


@lru_cache(maxsize=10_000)
def _role_of(chunk: str) -> Role | None:
    return next((role for role, pattern in _PATTERNS.items() if pattern.fullmatch(chunk)), None)
