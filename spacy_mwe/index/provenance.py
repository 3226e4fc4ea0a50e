"""What a shard keeps beside its tokens, so that its input comes out of the index as it went in."""

import json
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby
from pathlib import Path
from typing import Any

import numpy as np
from zlib_ng import gzip_ng

from ..expression import Mark
from ..tokens.table import LAYOUT, Origin, Original, TokenTable

FILE_NAME = "provenance.json.gz"


def write_provenance(folder: Path, parts: Sequence[TokenTable], whole: TokenTable) -> None:
    """`whole` is the parts end to end. Neighbouring parts that are alike are stored as one run."""

    def kind(part: TokenTable) -> tuple[object, ...]:
        return part.tagged_by, sorted(part.annotations()), part.original and id(part)

    runs = []
    for (tagged_by, annotations, _), group in groupby(parts, kind):
        alike = list(group)
        original = alike[0].original
        runs.append(
            {
                "documents": sum(len(part.sources) for part in alike),
                "tagged_by": tagged_by,
                "annotations": annotations,
                "original": original and original._asdict() | {"token_lines": original.token_lines.tolist()},
            }
        )
    content = {
        "runs": runs,
        "origins": [
            [len(list(same)), *origin]
            for origin, same in groupby(whole.origins or [Origin()] * len(whole.sources))
        ],
        "marks": [[list(mark.tokens), *mark[1:]] for mark in whole.marks],
        "unmarked": None if whole.unmarked is None else np.flatnonzero(whole.unmarked).tolist(),
    }
    (folder / FILE_NAME).write_bytes(gzip_ng.compress(json.dumps(content, default=str).encode(), 2, mtime=0))


def _read(folder: Path) -> dict[str, Any]:
    return dict(json.loads(gzip_ng.decompress((folder / FILE_NAME).read_bytes())))


def _origins(content: dict[str, Any]) -> list[Origin]:
    return [origin for count, *values in content["origins"] for origin in [Origin(*values)] * count]


def origins_in(folder: Path) -> list[Origin]:
    return _origins(_read(folder))


def as_it_came(folder: Path, whole: TokenTable) -> Iterator[TokenTable]:
    """A shard's table in runs, each with its marks, fields and original lines."""
    content = _read(folder)
    marks = [Mark(tuple(tokens), *values) for tokens, *values in content["marks"]]
    whole = replace(whole, marks=marks, origins=_origins(content))
    if content["unmarked"] is not None:
        whole.unmarked = np.isin(np.arange(len(whole.sentence_starts) - 1), content["unmarked"])
    first = 0
    for run in content["runs"]:
        table = whole.documents(first, first + run["documents"])
        first += run["documents"]
        table = table if table is whole else table.compact()
        table.columns = {
            name: each
            for name, each in table.columns.items()
            if name in ("orth", *LAYOUT, *run["annotations"])
        }
        table.heads = table.heads if "head" in run["annotations"] else None
        table.tagged_by = run["tagged_by"]
        if stored := run["original"]:
            table.original = Original(
                stored["format"],
                stored["lines"],
                np.array(stored["token_lines"], np.int64),
                tuple(stored["fields"]),
            )
        yield table
