"""Joins the files in `static/` and a listing into one HTML file."""

import json
import re
from collections.abc import Iterator, Sequence
from importlib.resources import files
from pathlib import Path
from typing import Any

import polars as pl
from xxhash import xxh64_hexdigest

from ..discovery.schema import Private
from ..formats.lists.columns import HEADINGS, TEXT_COLUMNS, computed_columns
from ..formats.lists.delimited import LIST_SEPARATOR, NO, YES
from ..formats.lists.tables import as_numbers
from ..support.files import PathLike, writing
from ..support.progress import track
from .clues import clues_of
from .decisions import DESCRIBED, EXPORTED, LabelFile
from .explanations import TAGS, explain
from .listing import Listing

# Concordances are most of the file. They come last, in blocks that are parsed only when one is shown.
BLOCK_ROWS = 200

_TEXT_COLUMNS = ("term", "key", "pos")
_LINKED = re.compile(r'<link rel="stylesheet" href="(.+?)">|<script src="(.+?)"></script>')
_DATA_MARK = re.compile("<!-- (?:candidates|evidence) -->")


def write_page(
    listing: Listing, path: PathLike, *, title: str, earlier: Sequence[LabelFile], categories: Sequence[str]
) -> None:
    """`earlier` are the label files that the page starts with."""
    # The browser's storage is small, so a decision does not take along an example that the page has anyway.
    examples = {("example", each) for each in listing.table.get_column("example", default=pl.Series())}
    for record in (record for file in earlier for record in file["records"]):
        record["cells"] = [cell for cell in record["cells"] if cell not in examples]
    clues, clue_count = clues_of(listing.table)
    content = {
        "title": title,
        "fileName": f"{Path(path).stem}.labels.tsv",
        "lang": listing.lang,
        "categories": categories,
        "earlier": [file for file in earlier if file["records"]],
        "isKeyedByTags": listing.is_keyed_by_tags,
        "clues": clues,
        "clueCount": clue_count,
        "tags": TAGS,
        "blockRows": BLOCK_ROWS,
        "labelFile": {
            "yes": sorted(YES),
            "no": sorted(NO),
            "separator": LIST_SEPARATOR,
            "headings": HEADINGS,
            "exported": EXPORTED,
            "described": DESCRIBED,
            "computed": sorted(computed_columns([*HEADINGS, *listing.table.columns])),
        },
        "columns": listing.columns,
        **_columns(listing.table),
    }
    content["listId"] = xxh64_hexdigest(listing.identity.encode())[:12]
    content["pageId"] = xxh64_hexdigest(json.dumps([content["term"], earlier]).encode())[:8]
    start, scripts, end = _DATA_MARK.split(_LINKED.sub(_inlined, _static("page.html")))
    with writing(path) as stream:
        stream.write(start + _embedded("candidates", content) + scripts)
        blocks = -(-len(listing.table) // BLOCK_ROWS)
        for number, block in enumerate(track(_blocks(listing), "Writing", total=blocks, unit="parts")):
            stream.write(_embedded(f"evidence-{number}", block))
        stream.write(end)


def _columns(table: pl.DataFrame) -> dict[str, Any]:
    typed = (
        as_numbers(each) if each.dtype == pl.String and each.name not in (*TEXT_COLUMNS, "id") else each
        for each in table
    )
    numbers = pl.DataFrame(
        [each for each in typed if each.dtype.is_numeric() and not each.name.startswith("_")]
    )
    numbers = numbers.with_columns(pl.selectors.float().cast(pl.Float64).round_sig_figs(5))
    measures = [
        {
            "name": column.name,
            **dict(zip(["title", "sentence"], explain(column.name))),
            "isWhole": column.dtype.is_integer(),
            "values": column.set(~column.is_finite(), None).to_list(),
        }
        for column in numbers
        if column.is_finite().any()
    ]
    texts = {name: table[name].to_list() for name in (*_TEXT_COLUMNS, "forms") if name in table.columns}
    return {**texts, "measures": measures}


def _blocks(listing: Listing) -> Iterator[list[tuple[Any, ...]]]:
    """For each candidate, the counts of its spellings, its example and its concordance lines."""
    lines = listing.lines.group_by("row").agg(
        lines=pl.concat_list("left", "match", "right", "source", "other")
    )
    blank = pl.repeat(None, len(listing.table), eager=True)
    own = {name: listing.table.get_column(name, default=blank) for name in (Private.FORM_COUNTS, "example")}
    rows = pl.DataFrame(own).with_row_index("row").cast({"row": pl.Int64})
    evidence = rows.join(lines, on="row", how="left", maintain_order="left").drop("row")
    return (block.rows() for block in evidence.iter_slices(BLOCK_ROWS))


def _embedded(name: str, content: object) -> str:
    # With no "<" in it, corpus text can neither end the element nor open a comment.
    text = json.dumps(content, ensure_ascii=False, separators=(",", ":")).replace("<", r"\u003c")
    return f'<script type="application/json" id="{name}">{text}</script>\n'


def _inlined(link: re.Match[str]) -> str:
    tag = "style" if link[1] else "script"
    return f"<{tag}>\n{_static(link[1] or link[2])}</{tag}>"


def _static(name: str) -> str:
    return (files(__package__) / "static" / name).read_text("utf-8")
