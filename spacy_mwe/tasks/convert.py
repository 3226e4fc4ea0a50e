"""Convert a corpus or a list of terms to another format."""

from pathlib import Path
from typing import Unpack

from ..formats.arguments import Inputs, Lists
from ..formats.kinds import is_a_list
from ..formats.list_reader import list_writer, table_from, with_stated_language, write_list
from ..formats.registry import CORPUS_FORMATS, LIST_FORMATS, format_of, writer_for
from ..support.errors import MweError
from ..support.files import PathLike
from .shared.checks import checked_task
from .shared.inputs import start_job
from .shared.options import InputOptions, locale_of, refuse_unused


@checked_task
def convert(
    source: "Inputs | Lists",
    output: PathLike,
    *,
    tbx_version: int | None = None,
    to: str | None = None,
    **options: Unpack[InputOptions],
) -> None:
    """Write `source` in the format that the extension of `output` names. Marked expressions are kept, or listed.

    `to` is the language of a list's `translation` column.
    """
    locale = locale_of(options)
    is_list = False if options.get("format") or options.get("text_column") else is_a_list(source, locale)
    as_corpus = format_of(output, CORPUS_FORMATS)
    takes_corpus = as_corpus and CORPUS_FORMATS[as_corpus].writer
    if (
        is_list
        or (tbx_version and takes_corpus)
        or (format_of(output, LIST_FORMATS) and not takes_corpus and is_list is None)
    ):
        list_writer(output, tbx_version)
        locale = with_stated_language(source, locale)
        table = table_from(source, locale)
        if to is not None:
            if "translation" not in table.columns:
                raise MweError("`to` names the language of the column 'translation', which this list lacks.")
            import polars as pl

            table = table.with_columns(translation_lang=pl.lit(to))
        write_list([table], output, locale, tbx_version)
        return
    refuse_unused({"to": to}, "on a corpus")
    if format_of(output, LIST_FORMATS) and not takes_corpus:
        _list_marks(source, output, tbx_version, options)
        return
    write = writer_for(output, CORPUS_FORMATS)
    with start_job(options, whole=True, keep_docs=True) as job:
        write(job.tables(source), Path(output))


def _list_marks(source: Inputs, output: PathLike, tbx_version: int | None, options: InputOptions) -> None:
    from ..glossary.marked import marked_expressions

    list_writer(output, tbx_version)
    with start_job(options, frozenset(), whole=True) as job:
        rows = marked_expressions(job.tables(job.peek(source)), job.lang)
        if not len(rows):
            raise MweError("The corpus has no marked expressions to list. To find some, use discover.")
        write_list([rows], output, job.locale, tbx_version)
