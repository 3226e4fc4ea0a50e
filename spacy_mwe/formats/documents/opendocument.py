"""OpenDocument text, as LibreOffice saves it."""

from collections.abc import Iterator
from functools import cache

from ...support.safe_xml import Element
from ..input_file import InputFile
from .blocks import Document, Role, is_fixed_width, is_typewritten
from .markup import (
    LINE_BREAK,
    NOTHING,
    PLAIN,
    Meaning,
    attribute,
    blocks_of,
    document_of,
    name_of,
    open_archive,
)
from .styles import role_of_style

_LISTS = "table-of-content alphabetical-index illustration-index table-index object-index user-index"
_ELEMENTS = {
    "h": Meaning(Role.HEADING),
    "table-cell": Meaning(Role.CELL),
    "note-body": Meaning(Role.NOTE, is_aside=True),
    "text-box": Meaning(Role.PROSE, is_aside=True),
    "custom-shape": Meaning(Role.PROSE, is_aside=True),
    "bibliography": Meaning(Role.BIBLIOGRAPHY),
    "a": Meaning(is_link=True),
    "s": Meaning(text=" "),
    "tab": Meaning(text="\t"),
    "line-break": LINE_BREAK,
    **dict.fromkeys(_LISTS.split(), Meaning(Role.CONTENTS)),
    **dict.fromkeys(
        ["tracked-changes", "annotation", "note-citation", "binary-data", "title", "desc"], NOTHING
    ),
}


def read_odt(file: InputFile) -> Iterator[Document]:
    with open_archive(file, "an OpenDocument text") as archive:
        parts = [archive.xml(name) for name in ("styles.xml", "content.xml") if name in archive.names]
        body = next(each for part in parts for each in part.iterchildren("{*}body"))
    styles = {attribute(style, "name"): style for part in parts for style in part.iter("{*}style")}

    @cache
    def role_of(name: str) -> Role | None:
        for _ in range(len(styles)):
            style = styles.get(name)
            if role := role_of_style(name.replace("_20_", " ")) or _role_of_font(style):
                return role
            name = attribute(style, "parent-style-name")
            if not name:
                break
        return None

    paragraphs = [
        (role_of(attribute(each, "style-name")), len(each.text or "")) for each in body.iter("{*}p")
    ]
    code = sum(size for role, size in paragraphs if role is Role.CODE)
    fonts_tell = not is_typewritten(code, sum(size for _, size in paragraphs))

    def meaning_of(element: Element) -> Meaning:
        name = name_of(element)
        if name not in ("p", "span"):
            return _ELEMENTS.get(name, PLAIN)
        role = role_of(attribute(element, "style-name"))
        if role is Role.CODE and not fonts_tell:
            role = None
        if name == "p":
            return Meaning(Role.PROSE if role in (None, Role.MARK) else role)
        if role is Role.NAVIGATION:
            return Meaning(role, is_aside=True)
        return Meaning(inline=role) if role in (Role.CODE, Role.MARK) else PLAIN

    return document_of(file, blocks_of(body, meaning_of))


def _role_of_font(style: Element | None) -> Role | None:
    font = None if style is None else style.find("{*}text-properties")
    if attribute(font, "display") == "none":
        return Role.NAVIGATION
    if attribute(font, "text-position").startswith(("super", "3")):
        return Role.MARK
    return (
        Role.CODE if is_fixed_width(attribute(font, "font-name") or attribute(font, "font-family")) else None
    )
