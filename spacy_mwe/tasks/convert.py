"""Convert a corpus or a list of terms to another format."""

from pathlib import Path
from typing import Unpack

from ..formats.corpora import Inputs
from ..formats.kinds import holds_list
from ..formats.lists import read_table, write_list
from ..formats.registry import CORPUS_FORMATS, LIST_FORMATS, format_of, writer_for
from ..support.files import PathLike, check_output
from .inputs import InputOptions, start_job


def convert(source: Inputs, output: PathLike, **options: Unpack[InputOptions]) -> None:
    """Write `source` in the format that the extension of `output` names. Marked expressions are kept."""
    check_output(output, [source])
    is_list = (
        isinstance(source, str | Path)
        and not options.get("format")
        and holds_list(source, options.get("lang"))
    )
    as_corpus = format_of(output, CORPUS_FORMATS)
    takes_corpus = as_corpus and CORPUS_FORMATS[as_corpus].writer
    if is_list or (format_of(output, LIST_FORMATS) and not takes_corpus and is_list is None):
        write_list([read_table(source, options.get("lang"))], output, options.get("lang"))
        return
    write = writer_for(output, CORPUS_FORMATS)
    with start_job(options, whole=True, keep_docs=True, output=output) as job:
        write(job.tables(source), Path(output))
