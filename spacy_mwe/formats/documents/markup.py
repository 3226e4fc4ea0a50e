"""From a tree of HTML or XML to blocks. Each format only says what its elements mean."""

import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from itertools import pairwise
from typing import NamedTuple
from zipfile import BadZipFile, ZipFile
from zlib import error as zlib_error

from lxml import etree

from ...languages.spelling import clean
from ...support.errors import MweError
from ...support.files import read_whole
from ...support.safe_xml import Element
from ...tokens.raw.paragraphs import ends_sentence, unwrap
from ..input_file import InputFile
from .blocks import SEARCHED, Block, Document, Role, Run

MAX_MARKUP_BYTES = 100_000_000
MAX_FILE_BYTES = 1_000_000_000  # with pictures

_LINE_LENGTHS = range(50, 200)
_MIN_CUT_LINES = 5
_SPACES = re.compile(r"\s+")
_NOTE_MARK = re.compile(r"\W*\d[\d\W]*|[*†‡§]+")
# Before a raised number, a unit or an element is no word with a note: m2, Ca2+.
_BEFORE_NOTE_MARK = re.compile(r"([^\W\d]{3}|[^\w\s])$")


class Meaning(NamedTuple):
    block: Role | None = None  # it stands apart from the text around it
    inline: Role | None = None  # the role of the text within it
    text: str | None = None  # it stands for this, and its content is not read
    is_aside: bool = False  # as a footnote or a text box, it does not cut the sentence that it is anchored in
    is_link: bool = False


PLAIN, NOTHING, LINE_BREAK = Meaning(), Meaning(text=""), Meaning(text="\n")


@dataclass
class _Flow:
    """The block that is being gathered."""

    runs: list[Run] = field(default_factory=list)
    has_link_text: bool = False
    has_other_text: bool = False


class _Collector:
    def __init__(self, page: int) -> None:
        self.blocks: list[Block] = []
        self._page = page
        self._flows = [_Flow()]
        self._within = [Meaning(Role.PROSE, Role.PROSE)]

    def enter(self, meaning: Meaning) -> None:
        if meaning.is_aside:
            self._flows.append(_Flow())
        elif meaning.block:
            self._end_block()
        outer = self._within[-1]
        is_inherited = outer.block not in SEARCHED or meaning.block in (None, Role.PROSE)
        block = outer.block if is_inherited else meaning.block
        inline = meaning.inline or (Role.PROSE if meaning.is_aside else outer.inline)
        self._within.append(Meaning(block, inline, is_link=outer.is_link or meaning.is_link))

    def leave(self, meaning: Meaning) -> None:
        if meaning.block or meaning.is_aside:
            self._end_block()
        if meaning.is_aside:
            self._flows.pop()
        self._within.pop()

    def add(self, text: str) -> None:
        flow, within = self._flows[-1], self._within[-1]
        before = flow.runs[-1].text if flow.runs else " "
        if not (text := clean(text.lstrip(" ") if before[-1].isspace() else text)):
            return
        role = within.inline or Role.PROSE
        if role is Role.MARK and not is_note_mark(before, text):
            role = Role.PROSE
        flow.runs.append(Run(text, role, self._page))
        if within.is_link:
            flow.has_link_text |= any(map(str.isalnum, text))
        else:
            flow.has_other_text |= any(map(str.isalpha, text))

    def _end_block(self) -> None:
        flow, role = self._flows[-1], self._within[-1].block or Role.PROSE
        if not flow.runs:
            return
        if flow.has_link_text and not flow.has_other_text and role in (Role.PROSE, Role.CELL):
            role = Role.NAVIGATION
        if (block := Block(role, flow.runs)).text.strip():
            self.blocks.append(_unwrapped(block))
        self._flows[-1] = _Flow()


def is_note_mark(before: str, raised: str) -> bool:
    return bool(_NOTE_MARK.fullmatch(raised) and _BEFORE_NOTE_MARK.search(before[-3:]))


def _unwrapped(block: Block) -> Block:
    """Line breaks that only wrap the text become spaces."""
    text = block.text
    if "\n" not in text or "\n" in unwrap(text.strip()):
        return block
    return block._replace(runs=[run._replace(text=run.text.replace("\n", " ")) for run in block.runs])


def _with_lines_joined(blocks: list[Block]) -> list[Block]:
    """Text that was pasted from a PDF or a terminal has a paragraph for each of its lines."""
    texts = [block.text.strip() if block.role is Role.PROSE else "" for block in blocks]
    runs_on = [
        len(text) in _LINE_LENGTHS and not ends_sentence(text) and after[:1].islower()
        for text, after in pairwise(texts)
    ]
    # A few may be the items of a list.
    if sum(runs_on) < max(_MIN_CUT_LINES, len(blocks) / 10):
        return blocks
    joined = blocks[:1]
    for block, is_continued in zip(blocks[1:], runs_on):
        if is_continued:
            joined[-1].runs.extend([Run(" "), *block.runs])
        else:
            joined.append(block)
    return joined


def blocks_of(root: Element, meaning_of: Callable[[Element], Meaning], page: int = 0) -> list[Block]:
    collector, meanings = _Collector(page), []
    collector.enter(whole := Meaning(Role.PROSE))
    walk = etree.iterwalk(root, events=("start", "end"))
    for event, element in walk:
        if event == "start":
            meanings.append(meaning := meaning_of(element))
            collector.enter(meaning)
            if meaning.text is not None:
                collector.add(meaning.text)
                walk.skip_subtree()
            elif element.text:
                collector.add(_SPACES.sub(" ", element.text))
        else:
            collector.leave(meanings.pop())
            if element.tail:
                collector.add(_SPACES.sub(" ", element.tail))
    collector.leave(whole)
    return _with_lines_joined(collector.blocks)


def name_of(element: Element) -> str:
    """Without its namespace, which differs between versions of a format."""
    return str(element.tag).rpartition("}")[2]


def attribute(element: Element | None, name: str) -> str:
    pairs = () if element is None else element.items()
    return next((value for key, value in pairs if key.rpartition("}")[2] == name), "")


def document_of(file: InputFile, blocks: Sequence[Block]) -> Iterator[Document]:
    if not blocks:
        raise MweError(f"{file.path} has no text. If it is a scan or a picture, run OCR on it.")
    yield Document(file.name, list(blocks))


class Archive:
    """A zip file of markup, as office files and e-books are."""

    def __init__(self, archive: ZipFile) -> None:
        self._archive = archive
        self.names = dict.fromkeys(archive.namelist())

    def read(self, name: str) -> bytes:
        return self._archive.read(name)

    def xml(self, name: str) -> Element:
        parser = etree.XMLParser(
            resolve_entities=False, remove_comments=True, remove_pis=True, huge_tree=True
        )
        return etree.fromstring(self.read(name), parser)


@contextmanager
def open_archive(file: InputFile, kind: str) -> Iterator[Archive]:
    try:
        with ZipFile(read_whole(file.path, MAX_FILE_BYTES)) as archive:
            parts = (part for part in archive.infolist() if re.search(r"ml?$|\.(opf|rels)$", part.filename))
            if sum(part.file_size for part in parts) > MAX_MARKUP_BYTES:
                raise MweError(f"{file.path} holds over 100 MB once unpacked. Split it into smaller files.")
            yield Archive(archive)
    except (BadZipFile, KeyError, StopIteration, RuntimeError, zlib_error, etree.XMLSyntaxError) as error:
        raise MweError(f"{file.path} is damaged, locked or not {kind}. Save it again.") from error
