"""Build an index, and look phrases up in it."""

import os
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path
from typing import Unpack

from ..corpus import building
from ..corpus.annotator import PARSE, TAGS, parts_of
from ..corpus.corpus import Line
from ..corpus.index import Index
from ..corpus.words import Attr
from ..formats.corpora import Inputs
from ..support.errors import MweError
from ..support.files import PathLike
from ..support.progress import log
from .inputs import InputOptions, start_job
from .outputs import guarding_output


@guarding_output
def index(
    inputs: Inputs,
    output: PathLike,
    *,
    attr: str | None = None,
    parse: bool = False,
    append: bool = False,
    **options: Unpack[InputOptions],
) -> Index:
    """Index files, folders, texts or `Doc`s in the folder `output`, and open the result.

    `attr` becomes the index's default. `parse` adds a dependency parse to raw text. Without `append`,
    an earlier index in that folder is replaced once the new one is whole.
    """
    folder = Path(output)
    wants = TAGS | PARSE if parse else TAGS
    with start_job(options, wants, whole=True, keep_docs=True) as job, building.claiming(folder):
        start = building.starting_point(folder, append)
        start.attr = str(Attr.parse(attr)) if attr else start.attr
        inputs = job.peek(inputs)
        job.annotator = building.annotator_for(folder, start, job.annotator)
        job.reader.locale, job.reader.known_files = job.reader.locale.or_in(start.lang), set(start.files)
        parts = parts_of(job.reader.read(inputs))
        manifest = building.write_shards(parts, folder, start, job.annotator, job.workers, job.shard_size)
        if manifest.shards == start.shards:
            if not start.shards:
                raise MweError("The input holds no text.")
            log.warning("The input holds no new text, so %s is as it was.", folder)
        model = job.annotator.model_name() if job.reader.has_raw_text else start.model or job.reader.tagged_by
        folders = [os.path.relpath(each.resolve(), folder.resolve()) for each in job.reader.folders]
        manifest = replace(
            manifest,
            lang=job.lang,
            model=model,
            files=start.files + job.reader.fingerprints,
            folders=sorted({*start.folders, *folders}),
        )
        return building.publish(manifest, folder, parse)


def count(index: Index | PathLike, phrases: str | Iterable[str], *, attr: str | None = None) -> list[int]:
    """How often each phrase occurs in an index, in any inflection that `attr` takes as the same."""
    counts: list[int] = (
        _opened(index).count_many([phrases] if isinstance(phrases, str) else phrases, attr).tolist()
    )
    return counts


def kwic(
    index: Index | PathLike,
    phrase: str,
    *,
    attr: str | None = None,
    limit: int | None = None,
    window: int = 10,
) -> list[Line]:
    """Up to `limit` concordance lines for a phrase, with `window` tokens on each side."""
    return list(_opened(index).kwic(phrase, attr, limit=limit, window=window))


def _opened(index: Index | PathLike) -> Index:
    return index if isinstance(index, Index) else Index(index)
