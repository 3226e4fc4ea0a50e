"""Word and PowerPoint files, in transitional or strict OOXML."""

import posixpath
import re
from collections.abc import Iterator
from functools import cache

from ...support.safe_xml import Element
from ..input_file import InputFile
from .blocks import Document, Role, is_fixed_width, is_typewritten
from .markup import (
    LINE_BREAK,
    NOTHING,
    PLAIN,
    Archive,
    Meaning,
    attribute,
    blocks_of,
    document_of,
    name_of,
    open_archive,
)
from .styles import role_of_style

_ELEMENTS = {
    "tc": Meaning(Role.CELL),
    "txbxContent": Meaning(Role.PROSE, is_aside=True),
    "oMath": Meaning(inline=Role.FORMULA),
    "hyperlink": Meaning(is_link=True),
    "noBreakHyphen": Meaning(text="-"),
    **dict.fromkeys(["tab", "ptab"], Meaning(text="\t")),
    **dict.fromkeys(["br", "cr"], LINE_BREAK),
    **dict.fromkeys(["footnote", "endnote"], Meaning(Role.NOTE)),
    **dict.fromkeys(["hdr", "ftr"], Meaning(Role.NAVIGATION)),
    # A fallback repeats what stands beside it, and deleted or moved text is no longer there.
    **dict.fromkeys(["Fallback", "del", "moveFrom", "pPr", "rPr", "sdtPr", "rt"], NOTHING),
}
_SLIDE_SHAPES = {
    **dict.fromkeys(["title", "ctrTitle", "subTitle"], Meaning(Role.HEADING)),
    **dict.fromkeys(["hdr", "ftr", "dt", "sldNum"], Meaning(Role.NAVIGATION)),
}
_OTHER_PARTS = ("footnotes", "endnotes", "header", "footer")


def read_docx(file: InputFile) -> Iterator[Document]:
    with open_archive(file, "a Word file") as archive:
        main = _related(archive, "", "officeDocument") or ["word/document.xml"]
        usual = re.compile(rf"{posixpath.dirname(main[0])}/({'|'.join(_OTHER_PARTS)})\d*\.xml")
        parts = [archive.xml(name) for name in (main[0], *filter(usual.fullmatch, archive.names))]
        styles = [archive.xml(name) for name in _related(archive, main[0], "styles")]
    meanings = _Meanings(styles, parts)
    return document_of(file, [block for part in parts for block in blocks_of(part, meanings.of)])


def read_pptx(file: InputFile) -> Iterator[Document]:
    """A slide's number is its page. The speaker's notes and SmartArt belong to their slide."""
    with open_archive(file, "a PowerPoint file") as archive:
        main = next(iter(_related(archive, "", "officeDocument")))
        targets = _targets(archive, main)
        links = (
            value for each in archive.xml(main).iter("{*}sldId") for key, value in each.items() if "}" in key
        )
        parts = [
            (number, archive.xml(name))
            for number, slide in enumerate((targets[link][1] for link in links), 1)
            for name in (
                slide,
                *_related(archive, slide, "diagramData"),
                *_related(archive, slide, "notesSlide"),
            )
        ]
    meanings = _Meanings([], [part for _, part in parts])
    return document_of(
        file, [block for number, part in parts for block in blocks_of(part, meanings.of, number)]
    )


def _targets(archive: Archive, part: str) -> dict[str, tuple[str, str]]:
    """By its id, the kind and the path of each part that this one points to."""
    folder, name = posixpath.split(part)
    listed = posixpath.join(folder, "_rels", f"{name}.rels")
    return {
        link.get("Id"): (
            link.get("Type", "").rpartition("/")[2],
            posixpath.normpath(posixpath.join(folder, link.get("Target", ""))).lstrip("/"),
        )
        for link in (archive.xml(listed) if listed in archive.names else ())
    }


def _related(archive: Archive, part: str, kind: str) -> list[str]:
    return [path for its_kind, path in _targets(archive, part).values() if its_kind == kind]


class _Meanings:
    def __init__(self, styles: list[Element], parts: list[Element]) -> None:
        self._styles = {attribute(each, "styleId"): each for part in styles for each in part.iter("{*}style")}
        self._role_of_style = cache(self._inherited_role)
        self._fonts_tell = True
        sizes = {True: 0, False: 0}
        for run in (run for part in parts for run in part.iter("{*}r")):
            sizes[self._of_run(run).inline is Role.CODE] += len(run.findtext("{*}t") or "")
        self._fonts_tell = not is_typewritten(sizes[True], sum(sizes.values()))

    def of(self, element: Element) -> Meaning:
        name = name_of(element)
        if name == "r":
            return self._of_run(element)
        if name == "p":
            role = self._paragraph_role(element)
            return Meaning(role if role is not Role.CODE or self._fonts_tell else Role.PROSE)
        if name == "sp":
            return _SLIDE_SHAPES.get(attribute(element.find("*/*/{*}ph"), "type"), PLAIN)
        # Only <t> holds text. Other leaves hold field codes and the positions of drawings.
        return _ELEMENTS.get(name) or (PLAIN if name == "t" or len(element) else NOTHING)

    def _of_run(self, run: Element) -> Meaning:
        properties = run.find("{*}rPr")
        role = None
        if properties is not None:
            role = _role_of_font(properties) or self._role_of_style(
                attribute(properties.find("{*}rStyle"), "val")
            )
        if role is Role.NAVIGATION:
            return Meaning(role, is_aside=True)
        if role is Role.MARK:
            return Meaning(inline=role)
        is_code = role is Role.CODE or self._paragraph_role(run.getparent()) is Role.CODE
        return Meaning(inline=Role.CODE) if is_code and self._fonts_tell else PLAIN

    def _paragraph_role(self, paragraph: Element) -> Role:
        # Its properties come first. Searching further would take quadratic time in a long paragraph.
        properties = next(iter(paragraph), paragraph)
        return self._role_of_style(attribute(properties.find("{*}pStyle"), "val"))

    def _inherited_role(self, style_id: str) -> Role:
        for _ in range(len(self._styles) + 1):
            style = self._styles.get(style_id)
            if style is None:
                break
            font = style.find("{*}rPr")
            if role := role_of_style(attribute(style.find("{*}name"), "val")):
                return role
            if font is not None and (role := _role_of_font(font)):
                return role
            style_id = attribute(style.find("{*}basedOn"), "val")
        return role_of_style(style_id) or Role.PROSE


def _role_of_font(properties: Element) -> Role | None:
    if re.match("[1-9]", properties.get("baseline", "")):
        return Role.MARK
    for setting in properties:
        name = name_of(setting)
        if name == "vanish" and attribute(setting, "val") not in ("0", "false", "off"):
            return Role.NAVIGATION
        if name == "vertAlign" and attribute(setting, "val") == "superscript":
            return Role.MARK
        if name in ("rFonts", "latin") and is_fixed_width(
            attribute(setting, "ascii") or setting.get("typeface", "")
        ):
            return Role.CODE
    return None
