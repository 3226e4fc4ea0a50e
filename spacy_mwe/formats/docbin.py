"""spaCy's DocBin files."""

from collections.abc import Iterable, Iterator
from pathlib import Path

from ..corpus.docbin import MAX_BYTES, PackedDocs, merge, pack
from ..corpus.table import TokenTable
from ..support.errors import MweError
from ..support.files import writing_bytes
from .input_file import InputFile


def read_docbin(file: InputFile) -> Iterator[TokenTable]:
    yield PackedDocs.read(file.path).table(file.name, annotations=file.annotations, with_marks=file.whole)


def write_docbin(tables: Iterable[TokenTable], path: Path) -> None:
    """A DocBin is one compressed block, so unlike the other formats it is held in memory."""
    parts, size = [], 0
    for table in tables:
        parts.append(pack(table, with_marks=True))
        if (size := size + parts[-1].tokens.nbytes) > MAX_BYTES:
            raise MweError(f"{path} would pass the 4 GiB that a DocBin can hold. Write .cupt or JSONL.")
    with writing_bytes(path) as stream:
        stream.write(merge(parts).to_bytes())
