"""spaCy's DocBin files."""

from collections.abc import Iterable, Iterator
from pathlib import Path

from ...support.errors import MweError
from ...support.files import writing_bytes
from ...tokens.docbin import pack, table_of_packed
from ...tokens.packed_docs import MAX_BYTES, PackedDocs, joined_docs
from ...tokens.table import TokenTable
from ..input_file import InputFile


def read_docbin(file: InputFile) -> Iterator[TokenTable]:
    from spacy.attrs import IDS

    attrs = None if file.whole else {IDS[name.upper()] for name in ("orth", "sent_start", *file.annotations)}
    packed = PackedDocs.read(file.path, attrs)
    table = table_of_packed(packed, file.name, annotations=file.annotations, with_marks=file.whole)
    table.packed = packed if file.whole else None
    yield table


def write_docbin(tables: Iterable[TokenTable], path: Path) -> None:
    """A DocBin is one compressed block, so unlike the other formats it is held in memory."""
    parts, size = [], 0
    for table in tables:
        parts.append(pack(table, with_marks=True))
        if (size := size + parts[-1].tokens.nbytes) > MAX_BYTES:
            raise MweError(f"{path} would pass the 4 GiB that a DocBin can hold. Write .cupt or JSONL.")
    with writing_bytes(path) as stream:
        stream.write(joined_docs(parts).to_bytes())
