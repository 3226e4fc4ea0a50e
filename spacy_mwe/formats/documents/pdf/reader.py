"""Reads a PDF's text, page by page, and gives each paragraph its role."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

import pypdfium2

from ....languages.spelling import clean
from ....support.errors import MweError
from ....support.files import read_whole
from ....support.progress import track
from ...input_file import InputFile
from ..blocks import Block, Document, Role, Run, is_typewritten
from ..markup import MAX_FILE_BYTES, document_of
from .furniture import furniture
from .hyphens import Hyphens
from .lines import Line, lines_of
from .paragraphs import Layout, Paragraph, is_split
from .words import PageWords

_MAX_HEADING_WORDS = 20


def read_pdf(file: InputFile) -> Iterator[Document]:
    pages = _without_typewriting(_pages(file))
    running = furniture(pages)
    body = [[line for line in lines if id(line) not in running] for lines in pages]
    layout = Layout(body)
    paragraphs = layout.paragraphs(body)
    hyphens = _hyphens_of(paragraphs, file.locale.lang or "en")
    blocks = [Block(_role(each, layout.body_size), _runs(each, hyphens)) for each in paragraphs]
    blocks += [
        Block.of(clean(line.text), Role.NAVIGATION)
        for lines in pages
        for line in lines
        if id(line) in running
    ]
    return document_of(file, blocks)


def _pages(file: InputFile) -> list[list[Line]]:
    pages = []
    try:
        with pypdfium2.PdfDocument(read_whole(file.path, MAX_FILE_BYTES).getvalue()) as pdf:
            for number, page in enumerate(track(pdf, f"Reading {file.name}", unit="pages"), 1):
                pages.append(list(lines_of(PageWords(page.get_textpage()), number)))
                page.close()
    except pypdfium2.PdfiumError as error:
        if error.err_code == pypdfium2.raw.FPDF_ERR_PASSWORD:
            raise MweError(f"{file.path} is locked with a password. Save a copy without it.") from error
        raise MweError(f"{file.path} is damaged or is not a PDF. Get a whole copy of it.") from error
    return pages


def _without_typewriting(pages: list[list[Line]]) -> list[list[Line]]:
    lines = [line for page in pages for line in page]
    runs = [run for line in lines for run in line.runs]
    if is_typewritten(
        sum(len(run.text) for run in runs if run.role is Role.CODE), sum(len(run.text) for run in runs)
    ):
        for line in lines:
            line.runs[:] = [
                run._replace(role=Role.PROSE) if run.role is Role.CODE else run for run in line.runs
            ]
    return pages


def _hyphens_of(paragraphs: Sequence[Paragraph], lang: str) -> Hyphens:
    whole, splits = [], []
    for paragraph in paragraphs:
        starts_split = False
        for line, after in zip(paragraph, [*paragraph[1:], None]):
            words = list(line.words)
            ends_split = after is not None and is_split(line)
            if after and ends_split:
                splits.append((words.pop()[:-1], after.words[0]))
            whole += words[1:] if starts_split else words
            starts_split = ends_split
    return Hyphens(whole, splits, lang)


def _role(paragraph: Paragraph, body_size: float) -> Role:
    first = paragraph[0]
    is_prominent = first.size > 1.1 * body_size or all(line.is_bold for line in paragraph)
    if is_prominent and sum(len(line.words) for line in paragraph) <= _MAX_HEADING_WORDS:
        return Role.HEADING
    return Role.NOTE if first.size < 0.9 * body_size else Role.PROSE


def _runs(paragraph: Paragraph, hyphens: Hyphens) -> list[Run]:
    runs = list(paragraph[0].runs)
    for line, after in pairwise(paragraph):
        text, role, page = runs.pop()
        if not is_split(line):
            text += " "
        elif not line.words[-1].endswith("\u00ad"):  # A soft hyphen has gone already.
            text = text[:-1] + hyphens.between(line.words[-1][:-1], after.words[0])
        runs += [Run(text, role, page), *after.runs]
    return runs
