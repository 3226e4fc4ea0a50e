"""Web pages, Markdown and EPUB."""

import posixpath
import re
from collections.abc import Iterator
from urllib.parse import unquote

from lxml import etree

from ...support.errors import MweError
from ...support.files import open_text, read_whole
from ...support.safe_xml import Element
from ..input_file import InputFile
from .blocks import Block, Document, Role
from .markup import (
    LINE_BREAK,
    MAX_MARKUP_BYTES,
    NOTHING,
    PLAIN,
    Meaning,
    blocks_of,
    document_of,
    open_archive,
)


def _each(names: str, meaning: Meaning) -> dict[str, Meaning]:
    return dict.fromkeys(names.split(), meaning)


_TAGS = {
    **_each(
        "address article blockquote body center dd details div dl fieldset figure form", Meaning(Role.PROSE)
    ),
    **_each("aside header hgroup hr li main ol p section table tr ul", Meaning(Role.PROSE)),
    **_each("caption dt figcaption h1 h2 h3 h4 h5 h6 legend summary", Meaning(Role.HEADING)),
    **_each("td th", Meaning(Role.CELL)),
    **_each("listing pre xmp", Meaning(Role.CODE)),
    **_each("code kbd samp tt", Meaning(inline=Role.CODE)),
    **_each("math var", Meaning(inline=Role.FORMULA)),
    **_each("dialog footer menu nav noscript option title", Meaning(Role.NAVIGATION)),
    **_each("button select textarea", Meaning(Role.NAVIGATION, is_aside=True)),
    **_each("annotation audio canvas del iframe object rp rt script style svg template video", NOTHING),
    "br": LINE_BREAK,
    "sup": Meaning(inline=Role.MARK),
}
# What ARIA roles, EPUB's types and the usual class names say.
_HINTS = {
    **_each(
        "banner breadcrumb breadcrumbs contentinfo footer menu menubar nav navbar navbox",
        Meaning(Role.NAVIGATION),
    ),
    **_each("navfooter navheader navigation pagination search sphinxsidebar", Meaning(Role.NAVIGATION)),
    **_each("cookie-banner cookie-notice site-footer site-header skip-link", Meaning(Role.NAVIGATION)),
    **_each("doc-index doc-toc table-of-contents toc", Meaning(Role.CONTENTS)),
    **_each("bibliography doc-bibliography ref-list references reflist", Meaning(Role.BIBLIOGRAPHY)),
    **_each("codeblock memproto programlisting sourcecode", Meaning(Role.CODE)),
    **_each("tooltiptext ttc", Meaning(Role.NAVIGATION)),
    **_each("katex math mathjax", Meaning(inline=Role.FORMULA)),
    **_each("doc-noteref noteref", Meaning(inline=Role.MARK)),
    **_each("doc-pagebreak headerlink pagebreak", NOTHING),
}
_PAGE_LINKS = ("next", "prev", "up")
_HIDDEN_CLASSES = {"hidden", "screen-reader-text", "sr-only", "visually-hidden"}
_HIDDEN_STYLE = re.compile(r"display\s*:\s*none|visibility\s*:\s*hidden", re.IGNORECASE)
_DECLARED_CODE_PAGE = re.compile(rb"""<[^>]{1,200}(?:charset|encoding)=["']?(?!utf)([\w-]+)""", re.IGNORECASE)
_FRONT_MATTER = re.compile(r"\A(---|\+\+\+)\n\w.*?\n\1\n", re.DOTALL)
# Markup beyond CommonMark: footnotes' labels, and the fences and roles of MyST and MkDocs.
_EXTENSIONS = re.compile(r"\[\^[\w-]+\]:?|^:::.*|\{[\w:-]+\}(?=`)", re.MULTILINE)
_DISPLAYED_FORMULA = re.compile(r"^\$\$([^$]+)\$\$", re.MULTILINE)


def read_html(file: InputFile) -> Iterator[Document]:
    declared = _DECLARED_CODE_PAGE.search(read_whole(file.path, MAX_MARKUP_BYTES).read(2000))
    # Browsers read Latin-1 and ASCII as Windows does.
    name = (
        re.sub(r"^(iso-8859-1|latin-?1|(us-)?ascii)$", "cp1252", declared[1].decode().lower())
        if declared
        else None
    )
    with open_text(file.path, [name] if name and not file.locale.encoding else file.code_pages) as stream:
        return document_of(file, _blocks(stream.read().encode()))


def read_markdown(file: InputFile) -> Iterator[Document]:
    from markdown_it import MarkdownIt

    read_whole(file.path, MAX_MARKUP_BYTES)
    with open_text(file.path, file.code_pages) as stream:
        text = _FRONT_MATTER.sub("", stream.read())
    text = _DISPLAYED_FORMULA.sub(lambda found: f"<math>{' '.join(found[1].split())}</math>", text)
    page = MarkdownIt().enable(["table", "strikethrough"]).render(_EXTENSIONS.sub("", text))
    return document_of(file, _blocks(page.encode()))


def read_epub(file: InputFile) -> Iterator[Document]:
    with open_archive(file, "an EPUB") as archive:
        name = next(archive.xml("META-INF/container.xml").iter("{*}rootfile")).attrib["full-path"]
        package = archive.xml(name)
        places = {item.get("id"): unquote(item.get("href", "")) for item in package.iter("{*}item")}
        chapters = (places[item.get("idref")] for item in package.iter("{*}itemref"))
        paths = [posixpath.normpath(posixpath.join(posixpath.dirname(name), each)) for each in chapters]
        if "META-INF/encryption.xml" in archive.names:
            locked = {
                each.get("URI") for each in archive.xml("META-INF/encryption.xml").iter("{*}CipherReference")
            }
            if locked.intersection(paths):
                raise MweError(f"{file.path} is locked against copying. Ask for a copy without DRM.")
        return document_of(file, [block for path in paths for block in _blocks(archive.read(path))])


def _blocks(page: bytes) -> list[Block]:
    # In XHTML these may close themselves, and an HTML parser would take the rest of the page for their content.
    page = re.sub(rb"<(script|title|style|textarea|iframe)\b[^<>]*/>", b"", page)
    parser = etree.HTMLParser(encoding="utf-8", remove_comments=True, remove_pis=True, huge_tree=True)
    root = etree.fromstring(page, parser)
    return [] if root is None else blocks_of(root, _meaning)


def _meaning(element: Element) -> Meaning:
    tag, attributes = element.tag, element.attrib
    meaning = _TAGS.get(tag, PLAIN)
    if tag == "header" and next(element.iterancestors("article", "main", "section"), None) is None:
        return meaning if element.find(".//h1") is not None else Meaning(Role.NAVIGATION)
    if (
        tag in ("p", "div", "li", "td")
        and element.find("p") is None
        and any(link.get("rel") in _PAGE_LINKS for link in element.iterchildren("a"))
    ):
        return Meaning(Role.NAVIGATION)
    if not attributes or meaning is NOTHING or tag in ("html", "body", "main"):
        return meaning
    hints = " ".join(attributes.get(name, "") for name in ("role", "epub:type", "class")).lower().split()
    is_hidden = "hidden" in attributes or _HIDDEN_STYLE.search(attributes.get("style", ""))
    if is_hidden or not _HIDDEN_CLASSES.isdisjoint(hints):
        return Meaning(Role.NAVIGATION, is_aside=True)
    if tag == "div" and attributes.get("title") in ("header", "footer"):  # as LibreOffice saves a page's
        return Meaning(Role.NAVIGATION)
    if "fragment" in hints and element.find("div[@class='line']") is not None:  # as Doxygen writes a listing
        return Meaning(Role.CODE)
    # An id is often made from a heading, so only that of a bare container is believed.
    hints += [attributes.get("id", "").lower()] if tag in ("div", "ul") and "class" not in attributes else []
    for hinted in filter(None, map(_HINTS.get, hints)):
        # In running text, "menu" is the name of one.
        if not hinted.block or meaning.block:
            return hinted._replace(block=hinted.block or meaning.block)
    if tag != "a" or "href" not in attributes:
        return meaning
    before = element.getprevious()
    is_in_menu = before is not None and before.tag == "a" and not before.tail and bool(before.text)
    return Meaning(Role.PROSE if is_in_menu else None, is_link=True)
