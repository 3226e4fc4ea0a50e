"""What a page shows, from a discovery or from a saved table."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np
import polars as pl
from xxhash import xxh64_hexdigest

from ..discovery.candidates import Candidates
from ..discovery.schema import ANY_PRIVATE, Private
from ..index.concordance import Line
from ..languages.spelling import comparable
from ..matching.entries import Entry
from ..support.arrays import Array
from .decisions import travelling_columns

# Lines are most of a page's size, so by default the far end of a long list gets fewer.
LINES, LINES_IN_TAIL, TAIL_START = 12, 3, 5000

_WINDOW = 12
_LINE_SCHEMA = {"row": pl.Int64, **dict.fromkeys([*Line._fields, "other"], pl.String)}


class Listing(NamedTuple):
    table: pl.DataFrame  # best first
    lines: (
        pl.DataFrame
    )  # concordance lines, each with its candidate's `row` and the `other` side of its segment
    # The browser keeps decisions under this name, which does not depend on the ranking.
    identity: str
    lang: str | None
    columns: dict[str, list[str | None]]  # those to export as they are
    is_keyed_by_tags: bool  # whether one key with other tags is another candidate


def _limits(limit: int | None, size: int) -> Array:
    if limit is not None:
        return np.full(size, limit)
    return np.where(np.arange(size) < TAIL_START, LINES, LINES_IN_TAIL)


def from_discovery(candidates: Candidates, limit: int | None) -> Listing:
    extraction = candidates.extraction
    identity = xxh64_hexdigest(extraction.index.keys.tobytes(), extraction.corpus.n_tokens)
    lines = candidates.occurrences(_limits(limit, len(candidates)), _WINDOW, spread=True)
    lines = lines.with_columns(other=pl.lit(None, pl.String))
    table = pl.concat(candidates.frames())
    columns = travelling_columns(table.select(pl.exclude(ANY_PRIVATE)))
    return Listing(table, lines, identity, candidates.lang, columns, extraction.search.attr.with_pos)


def from_table(table: pl.DataFrame, entries: Sequence[Entry], lang: str | None) -> Listing:
    """With no corpus at hand, a row's example is its only concordance line."""
    blank = pl.repeat(None, len(table), eager=True)
    examples = table.get_column("memory_example", default=table.get_column("example", default=blank))
    others = table.get_column("translation_example", default=blank)
    lines = [
        (row, *_cut(text, entry), other)
        for row, (text, other, entry) in enumerate(zip(examples, others, entries))
        if text
    ]
    counts = table["count"] if "count" in table.columns else [None] * len(table)
    names = sorted(
        f"{entry.key or entry.term}\t{entry.pos}\t{count}" for entry, count in zip(entries, counts)
    )
    identity = xxh64_hexdigest("\n".join(names).encode())
    is_keyed_by_tags = len({(each.key, each.pos) for each in entries if each.key}) > len(
        {each.key for each in entries} - {""}
    )
    quoted = pl.DataFrame(lines, _LINE_SCHEMA, orient="row")
    return Listing(table, quoted, identity, lang, travelling_columns(table), is_keyed_by_tags)


def with_other_sides(listing: Listing, by_place: Mapping[str, str]) -> Listing:
    """Give each line the translation of its segment."""
    others = pl.Series([by_place.get(source) for source in listing.lines["source"]], dtype=pl.String)
    return listing._replace(lines=listing.lines.with_columns(other=pl.coalesce(others, "other")))


def _cut(sentence: str, entry: Entry) -> Line:
    for form in sorted({entry.term, *entry.forms}, key=lambda form: (-len(form), form)):
        left, match, right = sentence.partition(form)
        if match:
            return Line(left, match, right, "")
    return Line("", "", sentence, "")


def with_evidence(saved: Listing, entries: Sequence[Entry], found: Listing, limit: int | None) -> Listing:
    """Give the rows of a saved table the lines, spellings and missing measures that were `found` for them."""
    candidates = found.table.select("key", "forms", Private.FORM_COUNTS).rows(named=True)
    partners = _partners(entries, candidates)
    pairs = pl.DataFrame({"found": partners}, {"found": pl.List(pl.Int64)}).with_row_index("row")
    pairs = pairs.with_columns(limit=_limits(limit, len(entries)))
    lines = (
        pairs.explode("found")
        .cast(pl.Int64)
        .join(found.lines, left_on="found", right_on="row", maintain_order="left_right")
        .filter(pl.int_range(pl.len()).over("row") < pl.col("limit"))
        .drop("found", "limit")
    )
    spellings = [_spellings(entry, (candidates[n] for n in own)) for entry, own in zip(entries, partners)]
    missing = found.table.select(pl.selectors.numeric() | pl.selectors.by_name("pos")).drop(
        "score", *saved.table.columns, strict=False
    )
    table = saved.table.with_columns(
        *(column.gather(pairs["found"].list.first()) for column in missing),
        pl.Series(Private.FORM_COUNTS, [list(each.values()) for each in spellings], pl.List(pl.Int64)),
        forms=pl.Series([list(each) for each in spellings], dtype=pl.List(pl.String)),
    )
    if "count" in missing.columns:
        table = table.with_columns(count=pl.col(Private.FORM_COUNTS).list.sum())
    examples = saved.lines.join(lines, on="row", how="anti")
    # Tags are part of a row's name in the browser, so a list that gains them is another list there.
    identity = saved.identity + ("-tagged" if "pos" in missing.columns else "")
    return saved._replace(table=table, lines=pl.concat([lines, examples]), identity=identity, lang=found.lang)


def _partners(entries: Sequence[Entry], candidates: Sequence[dict[str, Any]]) -> list[list[int]]:
    """For each entry, the candidate that it was written from or else all that share a spelling with it."""
    by_key = {candidate["key"]: number for number, candidate in enumerate(candidates)}
    by_spelling = defaultdict(set)
    for number, candidate in enumerate(candidates):
        for text in (candidate["key"], *candidate["forms"]):
            by_spelling[comparable(text)].add(number)

    def partners(entry: Entry) -> list[int]:
        same = by_key.get(entry.key)
        if same is not None and {*entry.forms} <= {*candidates[same]["forms"]}:
            return [same]
        texts = (entry.key, entry.term, *entry.forms)
        return sorted({number for text in texts for number in by_spelling.get(comparable(text), ())})

    return list(map(partners, entries))


def _spellings(entry: Entry, candidates: Iterable[dict[str, Any]]) -> dict[str, int]:
    counts = Counter(dict.fromkeys(entry.forms, 0))
    for candidate in candidates:
        counts.update(dict(zip(candidate["forms"], candidate[Private.FORM_COUNTS])))
    return dict(counts.most_common())
