"""Plain text."""

from collections.abc import Iterator

from ...support.files import read_lines
from ...tokens.raw.paragraphs import ends_sentence
from ...tokens.raw.text import DOCUMENT_CHARACTERS
from ..input_file import InputFile
from .blocks import Document


def read_text(file: InputFile) -> Iterator[Document]:
    held: list[str] = []
    size = 0
    for _, line in read_lines(file.path, file.code_pages):
        held.append(line)
        size += len(line) + 1
        is_good_end = size > DOCUMENT_CHARACTERS and (not line.strip() or ends_sentence(line))
        if is_good_end or size > 2 * DOCUMENT_CHARACTERS:
            yield Document.of_text("\n".join(held).strip(), file.name)
            held, size = [], 0
    if text := "\n".join(held).strip():
        yield Document.of_text(text, file.name)


def read_one_per_line(file: InputFile) -> Iterator[Document]:
    lines = read_lines(file.path, file.code_pages)
    return (Document.of_text(line, f"{file.name}:{number}") for number, line in lines if line.strip())
