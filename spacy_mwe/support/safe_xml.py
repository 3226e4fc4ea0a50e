"""Parsing XML without loading anything that it points to: no DTD and no outside entity."""

import re
from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from .errors import MweError
from .files import PathLike, open_bytes, open_text

Element = Any
XML_LANG = "{http://www.w3.org/XML/1998/namespace}lang"

_SAFE = {
    "resolve_entities": "internal",
    "load_dtd": False,
    "no_network": True,
    "remove_comments": True,
    "remove_pis": True,
}
_DECLARES_CODE_PAGE = re.compile(rb"""<\?xml[^>]*encoding=["'](?!utf|ucs)""", re.IGNORECASE)
_CHUNK = 1 << 16


def parse_xml(text: str, place: str) -> Element:
    from lxml import etree

    with _explaining(place):
        return etree.fromstring(
            text.encode(), etree.XMLParser(encoding="utf-8", remove_blank_text=True, **_SAFE)
        )


def to_text(element: Element) -> str:
    from lxml import etree

    return str(etree.tostring(element, encoding="unicode", with_tail=False))


def root_element(path: PathLike, code_pages: Sequence[str]) -> Element:
    """The outermost element, for its name and attributes. Its content may be incomplete."""
    return next(_events(path, code_pages, "start", None))


def read_elements(path: PathLike, code_pages: Sequence[str], tags: Collection[str]) -> Iterator[Element]:
    """Each element with one of these tags. It is taken out of the tree, so that memory stays bounded."""
    for element in _events(path, code_pages, "end", tags):
        yield element
        if (parent := element.getparent()) is not None:
            element.clear()
            del parent[: parent.index(element)]


def _events(
    path: PathLike, code_pages: Sequence[str], event: str, tags: Collection[str] | None
) -> Iterator[Element]:
    from lxml import etree

    with open_bytes(path) as start:
        has_code_page = _DECLARES_CODE_PAGE.match(start.read(200))
    # Editors change the encoding and leave "UTF-8" in the declaration, so only a code page is believed.
    parser = etree.XMLPullParser([event], tag=tags, encoding=None if has_code_page else "utf-8", **_SAFE)
    with _explaining(path), open_bytes(path) if has_code_page else open_text(path, code_pages) as stream:
        chunk: Any = stream.read(_CHUNK).lstrip()
        while chunk:
            parser.feed(chunk if has_code_page else chunk.encode())
            yield from (element for _, element in parser.read_events())
            chunk = stream.read(_CHUNK)
        parser.close()
        yield from (element for _, element in parser.read_events())


@contextmanager
def _explaining(place: PathLike) -> Iterator[None]:
    from lxml import etree

    try:
        yield
    except etree.XMLSyntaxError as error:
        problem = re.sub(r", line \d+, column \d+$", "", " ".join(str(error.msg).split()))
        remedy = (
            "Write the character itself: entities are never loaded" if "Entity '" in problem else "Mend it"
        )
        raise MweError(f"{place}, line {error.lineno or 1}: not valid XML ({problem}). {remedy}.") from error
