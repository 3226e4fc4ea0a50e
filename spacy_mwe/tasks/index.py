"""Build an index."""

import os
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Unpack

from ..formats.arguments import Inputs
from ..formats.selection.selector import kept_roles
from ..index import building
from ..index.index import Index
from ..index.merging import with_merged_end
from ..support.errors import MweError
from ..support.files import PathLike
from ..support.progress import log
from ..tokens.raw.annotator import PARSE, TAGS, parts_of
from ..tokens.words import Attr
from .shared.checks import checked_task
from .shared.inputs import start_job
from .shared.options import InputOptions


@checked_task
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
        job.reader.locale = job.reader.locale.or_in(start.lang)
        job.reader.keep |= kept_roles(start.keep)
        job.reader.indexed = Index(folder).fingerprints if start.shards else {}
        parts = parts_of(job.reader.read(inputs))
        manifest = building.write_shards(parts, folder, start, job.annotator, job.workers, job.shard_size)
        if manifest.shards == start.shards:
            if not start.shards:
                raise MweError("The input holds no text.")
            log.warning("The input holds no new text, so %s is as it was.", folder)
        model = job.annotator.model_name() if job.reader.has_raw_text else start.model or job.reader.tagged_by
        relative = partial(os.path.relpath, start=folder.resolve())
        folders = [relative(each.resolve()) for each in job.reader.folders]
        manifest = replace(
            manifest,
            lang=job.lang,
            model=model,
            keep=sorted(job.reader.keep),
            files=start.files | {key: relative(path) for key, path in job.reader.fingerprints.items()},
            folders=sorted({*start.folders, *folders}),
        )
        if start.shards:
            manifest = with_merged_end(manifest, folder, job.shard_size)
        # Whoever has the index open can go on reading it until the append after this one.
        built = building.publish(manifest, folder, parse, spared=start.shards)
        if not append and built.has_settled_words:
            built.spellings()  # so that the first count is as quick as any other
        return built
