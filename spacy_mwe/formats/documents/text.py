"""Plain text, and the text of Word, HTML and PDF files."""

import logging
from collections.abc import Iterable, Iterator

from ...support.errors import MweError
from ...support.files import read_lines, read_whole
from ...tokens.paragraphs import ends_sentence
from ...tokens.raw_text import Text
from ..input_file import InputFile

# A longer file becomes several documents, so that it streams and is tagged on all cores.
DOCUMENT_CHARACTERS = 100_000

_MAX_BYTES = 100_000_000  # of markup; a PDF also holds pictures
_HTML_BLOCKS = "p div li dt dd td th br h1 h2 h3 h4 h5 h6 title caption blockquote pre section article option"


def read_text(file: InputFile) -> Iterator[Text]:
    return _documents((line for _, line in read_lines(file.path, file.locale.or_in("en").code_pages)), file)


def read_one_per_line(file: InputFile) -> Iterator[Text]:
    lines = read_lines(file.path, file.locale.or_in("en").code_pages)
    return (Text(line, f"{file.name}:{number}") for number, line in lines if line.strip())


def read_docx(file: InputFile) -> Iterator[Text]:
    from xml.etree.ElementTree import ParseError
    from zipfile import BadZipFile

    import docx2txt

    try:
        text = docx2txt.process(read_whole(file.path, _MAX_BYTES))
    except (BadZipFile, KeyError, ParseError) as error:
        raise MweError(f"{file.path} is damaged or is not a Word file. Save it again as .docx.") from error
    return _documents(text.splitlines(), file)


def read_html(file: InputFile) -> Iterator[Text]:
    from bs4 import BeautifulSoup

    page = BeautifulSoup(read_whole(file.path, _MAX_BYTES), "lxml")
    for block in page.find_all(_HTML_BLOCKS.split()):
        block.insert_before("\u2029")
        block.insert_after("\u2029")
    paragraphs = (" ".join(paragraph.split()) for paragraph in page.get_text().split("\u2029"))
    return _documents((line for paragraph in paragraphs if paragraph for line in (paragraph, "")), file)


def read_pdf(file: InputFile) -> Iterator[Text]:
    from pypdf import PdfReader
    from pypdf.errors import DependencyError, PyPdfError

    logging.getLogger("pypdf").setLevel(logging.ERROR)
    try:
        pages = PdfReader(read_whole(file.path, 10 * _MAX_BYTES)).pages
        text = "\n".join(page.extract_text().strip() for page in pages)
    except (PyPdfError, DependencyError) as error:
        raise MweError(f"{file.path} is damaged or locked ({error}). Save it again.") from error
    if not text.strip():
        raise MweError(f"{file.path} has no text, so it is probably a scan. Run OCR on it.")
    return _documents(text.encode(errors="replace").decode().splitlines(), file)


def _documents(lines: Iterable[str], file: InputFile) -> Iterator[Text]:
    held: list[str] = []
    size = 0
    for line in lines:
        held.append(line)
        size += len(line) + 1
        is_good_end = size > DOCUMENT_CHARACTERS and (not line.strip() or ends_sentence(line))
        if is_good_end or size > 2 * DOCUMENT_CHARACTERS:
            yield Text("\n".join(held).strip(), file.name)
            held, size = [], 0
    if text := "\n".join(held).strip():
        yield Text(text, file.name)
