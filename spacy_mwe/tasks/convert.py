"""Convert a corpus or a list of terms to another format."""

from pathlib import Path
from typing import Unpack

from ..formats.corpus_reader import Inputs
from ..formats.kinds import is_a_list
from ..formats.list_reader import list_writer, table_from, with_stated_language, write_list
from ..formats.registry import CORPUS_FORMATS, LIST_FORMATS, format_of, writer_for
from ..languages.locale import Locale
from ..support.files import PathLike
from ..support.options import refuse_unknown
from .shared.inputs import InputOptions, start_job
from .shared.outputs import guarding_output


@guarding_output
def convert(
    source: Inputs, output: PathLike, *, tbx_version: int | None = None, **options: Unpack[InputOptions]
) -> None:
    """Write `source` in the format that the extension of `output` names. Marked expressions are kept."""
    refuse_unknown(options, InputOptions)
    locale = Locale(options.get("lang"))
    is_list = False if options.get("format") else is_a_list(source, locale)
    as_corpus = format_of(output, CORPUS_FORMATS)
    takes_corpus = as_corpus and CORPUS_FORMATS[as_corpus].writer
    if is_list or tbx_version or (format_of(output, LIST_FORMATS) and not takes_corpus and is_list is None):
        list_writer(output, tbx_version)
        locale = with_stated_language(source, locale)
        write_list([table_from(source, locale)], output, locale, tbx_version)
        return
    write = writer_for(output, CORPUS_FORMATS)
    with start_job(options, whole=True, keep_docs=True) as job:
        write(job.tables(source), Path(output))
