"""Builds an index so that stopping at any moment loses neither the old index nor the finished shards."""

import pickle
import shutil
import uuid
from collections.abc import Collection, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from pathlib import Path

from xxhash import xxh3_128_hexdigest

from ..languages.spelling import Folding, folding_of
from ..support.errors import MweError
from ..support.files import refuse_protected
from ..support.progress import track
from ..support.workers import Workers, batched, batched_by_size
from ..tokens.raw.annotator import PARSE, Annotator, Part, estimated_tokens
from ..tokens.requirements import require_annotation
from .corpus import Corpus
from .index import LOCK, MANIFEST, Index, Manifest, is_index
from .shard import StoredShard


@contextmanager
def claiming(folder: Path) -> Iterator[None]:
    """Become the only writer of a folder that is new, empty, an index, or an unfinished one."""
    from filelock import FileLock, Timeout

    if folder.exists() and not is_index(folder) and (folder.is_file() or any(folder.iterdir())):
        raise MweError(f"{folder} exists and is not an index. Choose a new or empty folder.")
    refuse_protected(folder)
    refuse_protected(folder / MANIFEST)
    is_new = not folder.exists()
    folder.mkdir(parents=True, exist_ok=True)
    try:
        with FileLock(folder / LOCK, timeout=0):
            (folder / "shards").mkdir(exist_ok=True)
            try:
                yield
            except BaseException:
                if is_new and not any((folder / "shards").iterdir()):
                    shutil.rmtree(folder, ignore_errors=True)
                raise
    except Timeout as error:
        raise MweError(f"Another process is writing the index {folder}. Wait for it to finish.") from error
    finally:
        if folder.exists():
            (folder / LOCK).touch()  # It also marks an unfinished index as ours.


def starting_point(folder: Path, append: bool) -> Manifest:
    """What the new manifest starts from: the old one when appending, otherwise only its generation."""
    if append and (folder / MANIFEST).exists():
        return Manifest.read(folder)
    try:
        return Manifest(generation=Manifest.read(folder).generation)
    except MweError:
        return Manifest(generation=_unused_generation(folder))


def _unused_generation(folder: Path) -> int:
    # The shards of a damaged index must not be taken for finished work.
    return uuid.uuid4().int % 10**6 if (folder / MANIFEST).exists() else 0


def annotator_for(folder: Path, start: Manifest, asked: Annotator) -> Annotator:
    """Appended text is treated as the index's own was."""
    if not start.shards:
        return asked
    if asked.lang and start.lang and asked.lang != start.lang:
        raise MweError(f"{folder} is in {start.lang!r}, so text in {asked.lang!r} cannot be added to it.")
    wants = asked.wants | (Index(folder).annotations & PARSE)
    return Annotator(asked.model or start.model, asked.lang or start.lang, wants)


def write_shards(
    parts: Iterable[Part],
    folder: Path,
    start: Manifest,
    annotator: Annotator,
    workers: Workers,
    shard_size: int,
) -> Manifest:
    """Write a shard for each `shard_size` tokens, and return `start` with them added."""
    settings = start.attr, annotator.model if isinstance(annotator.model, str | None) else uuid.uuid4()
    pieces = (
        piece for part in parts for piece in ([part] if isinstance(part, list) else part.split(shard_size))
    )
    jobs = (
        (
            folder.resolve()
            / "shards"
            / _name(start.generation, (settings, annotator.lang, sorted(annotator.wants), group)),
            group,
        )
        for group in batched_by_size(pieces, estimated_tokens, shard_size)
    )
    names, folding = list(start.shards), folding_of(annotator.lang)
    for wave in track(batched(jobs, workers.count), "Indexing", unit="tokens", size=_wave_tokens):
        names += [target.name for target, _ in wave]
        pending = [(target, group) for target, group in wave if not target.exists()]
        if not (workers.on_cluster and len(pending) == workers.count):
            # Tagging is shared out batch by batch, which keeps every core busy however few the shards.
            pending = [(target, list(annotator.tables(group, workers))) for target, group in pending]
        list(workers.map(partial(_write_shard, annotator=annotator, start=start, folding=folding), pending))
    return replace(start, shards=names, generation=start.generation + 1)


def publish(manifest: Manifest, folder: Path, needs_parse: bool, spared: Collection[str] = ()) -> Index:
    """Switch the index to the new shards, and only then remove the old, except those that are `spared`."""
    corpus = Corpus(
        [StoredShard(folder / "shards" / name, folding_of(manifest.lang)) for name in manifest.shards],
        manifest.lang,
    )
    corpus.attr(manifest.attr)  # refuses an attribute that the corpus lacks
    require_annotation({"head"} if needs_parse else (), corpus.annotations, "`parse`", manifest.lang)
    manifest.write(folder)
    for entry in (folder / "shards").iterdir():
        if entry.name not in (*manifest.shards, *spared):
            shutil.rmtree(entry, ignore_errors=True)
    return Index(folder)


def _name(generation: int, content: object) -> str:
    return f"{generation}-{xxh3_128_hexdigest(pickle.dumps(content))}"


def _wave_tokens(wave: list[tuple[Path, list[Part]]]) -> int:
    return sum(estimated_tokens(part) for _, group in wave for part in group)


def _write_shard(
    job: tuple[Path, list[Part]], annotator: Annotator, start: Manifest, folding: Folding
) -> None:
    target, group = job
    tables = list(annotator.tables(group, Workers()))
    StoredShard.write(target, tables, folding, start.attr_of(tables))
