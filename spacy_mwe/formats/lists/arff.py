"""Writes candidates as ARFF, for WEKA."""

import re
from collections.abc import Iterable
from itertools import chain
from pathlib import Path

import polars as pl

from ...languages.locale import Locale
from ...support.files import writing
from .losses import name_lost_columns


def write_arff(frames: Iterable[pl.DataFrame], path: Path, locale: Locale) -> None:
    """Most learners refuse string attributes, so each term stands in a comment above its row."""
    frames = iter(frames)
    first = next(frames)
    lost = [
        each.name
        for each in first
        if not each.dtype.is_numeric() and each.name not in ("term", "pos", "label")
    ]
    name_lost_columns(path, lost)
    table = pl.concat(
        frame.select(pl.exclude("forms", "example", "source", "definition"))
        for frame in chain([first], frames)
    )
    words = table.get_column("key", default=table["term"]).fill_null(table["term"])
    columns = {"n": words.str.count_matches(r"\S+")}
    columns |= {_token(each.name): each for each in table if each.dtype.is_numeric()}
    kinds = dict.fromkeys(columns, "numeric")
    tags = table.get_column("pos", default=pl.Series(dtype=pl.String)).replace("", None)
    if patterns := {each: _token("#".join(each.split())) for each in sorted(tags.drop_nulls().unique())}:
        columns["pos_pattern"] = tags.replace(patterns)
        kinds["pos_pattern"] = f"{{{','.join(dict.fromkeys(patterns.values()))}}}"
    if "label" in table.columns:
        # WEKA takes the last attribute for the class.
        columns["label"] = table["label"].replace({"yes": "True", "no": "False"})
        kinds["label"] = "{True,False}"
    cells = [column.cast(pl.String).fill_null("?").alias(name) for name, column in columns.items()]
    rows = pl.select(pl.concat_str(cells, separator=",")).to_series()
    with writing(path) as stream:
        stream.write("@relation candidates\n\n")
        stream.writelines(f"@attribute {name} {kind}\n" for name, kind in kinds.items())
        stream.write("\n@data\n")
        stream.writelines("% " + table["term"].str.replace_all(r"[\s\p{Cc}]+", " ") + "\n" + rows + "\n")


def _token(text: str) -> str:
    """Readers disagree on quoting, so a character that would need it is written as its code: `_2c` for a comma."""
    return re.sub(r"[^A-Za-z0-9_#$.:+-]", lambda found: f"_{ord(found[0]):x}", text)
