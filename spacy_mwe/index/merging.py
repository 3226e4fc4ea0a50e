"""Joins the small shards that appending leaves, since every search pays for each shard."""

from dataclasses import replace
from pathlib import Path

from xxhash import xxh3_128_hexdigest

from ..languages.spelling import folding_of
from .index import Manifest
from .shard import StoredShard

# A shard takes in those after it while it is tiny, or at most so many times their size.
# So few shards are left, and a token is rewritten only a few times.
_TINY, _RATIO = 30_000, 4


def with_merged_end(manifest: Manifest, folder: Path, shard_size: int) -> Manifest:
    folding, names = folding_of(manifest.lang), list(manifest.shards)
    group = [StoredShard(folder / "shards" / names.pop(), folding)]
    while names and _takes_in(
        shard := StoredShard(folder / "shards" / names[-1], folding), group, shard_size
    ):
        group.insert(0, shard)
        names.pop()
    if len(group) == 1:
        return manifest
    name = f"{manifest.generation}-{xxh3_128_hexdigest(repr(manifest.shards).encode())}"
    if not (target := folder / "shards" / name).exists():
        tables = [table for shard in group for table in shard.as_it_came(True, manifest.model)]
        StoredShard.write(target, tables, folding, manifest.attr_of(tables))
    return replace(manifest, shards=[*names, name])


def _takes_in(shard: StoredShard, later: list[StoredShard], shard_size: int) -> bool:
    own, theirs = shard.info.tokens, sum(each.info.tokens for each in later)
    # Whether any shard has lemmas decides the index's default `attr`.
    is_alike = ("lemma" in shard.info.annotations) == ("lemma" in later[0].info.annotations)
    return is_alike and own <= max(_TINY, _RATIO * theirs) and own + theirs <= shard_size
