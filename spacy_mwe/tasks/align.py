"""Find the translations of terms in a translation memory."""

from collections.abc import Collection
from typing import TYPE_CHECKING, Unpack, cast

import polars as pl

from ..formats.arguments import Inputs, Lists
from ..formats.list_reader import list_writer, table_from, write_list
from ..formats.lists.checksums import with_checksums
from ..support.errors import MweError
from ..support.files import PathLike
from .discover import discover
from .shared.checks import checked_task
from .shared.inputs import start_job
from .shared.memories import memory_of, pairs_in, source_corpus, with_translations
from .shared.options import InputOptions, PipelineOptions, refuse_unused

if TYPE_CHECKING:
    from spacy.language import Language


@checked_task
def align(
    inputs: Inputs,
    output: PathLike | None = None,
    *,
    to: str,
    terms: "Lists | None" = None,
    to_model: "PathLike | Language | None" = None,
    min_count: int | None = None,
    top: int | None = None,
    tbx_version: int | None = None,
    keep: str | Collection[str] | None = None,
    **options: Unpack[PipelineOptions],
) -> pl.DataFrame:
    """The `terms`, or those that `discover` finds in the source, with their translations into the language `to`.

    `inputs` are bilingual files, folders of them, or (source, target) pairs. `to_model` gives dictionary forms.
    """
    if output is not None or tbx_version is not None:
        list_writer(output or "", tbx_version)
    with start_job(cast(InputOptions, {**options, "keep": keep})) as job:
        locale = job.reader.locale.or_in("en")
        table = None if terms is None else table_from(terms, locale)
        if table is not None:
            refuse_unused({"min_count": min_count, "top": top}, "with `terms`")
            if table.is_empty():
                raise MweError("The list of `terms` is empty.")
        memory = memory_of(list(pairs_in(inputs, job, to)), job, to)
        if table is None:
            found = discover(
                source_corpus(memory, job), min_count=min_count, top=top, jobs=options.get("jobs")
            )
            table = found.to_polars()
        table = with_translations(table, memory, job, to, to_model, is_discovered=terms is None)
    if output is not None:
        write_list([with_checksums(table) if terms is None else table], output, locale, tbx_version)
    return table
