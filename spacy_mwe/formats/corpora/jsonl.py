"""JSONL corpora: one object per document, with its "text" and, once annotated, its "mwes"."""

import json
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

import numpy as np

from ...expression import DEFAULT_LABEL, Mark
from ...support.arrays import Array, offsets_of
from ...support.errors import MweError
from ...support.files import writing
from ...tokens.columns import length_of
from ...tokens.raw.ink import ink_before_tokens, ink_places
from ...tokens.raw.text import OffsetMark
from ...tokens.table import Origin, TokenTable
from ..documents.blocks import Document
from ..documents.rows import DEFAULT_COLUMN, document_of_row
from ..input_file import InputFile
from ..json_lines import read_objects


def read_jsonl(file: InputFile) -> Iterator[Document]:
    wanted = file.text_column or DEFAULT_COLUMN
    for number, column, record in read_objects(file.path, file.locale.or_in("en"), wanted):
        document = document_of_row(record, column, f"{file.name}:{number}")
        yield with_marks(document, f"{file.path}, line {number}") if file.whole else document


def with_marks(document: Document, place: str) -> Document:
    """The expressions are our `mwes` or else Prodigy's `spans`, which count unless their `answer` says no."""
    record = dict(document.origin.fields)
    if "mwes" in record:
        listed = record.pop("mwes") or []
    elif record.get("answer", "accept") in ("reject", "ignore"):
        return document._replace(is_marked=False)
    else:
        spans = record.get("spans")
        has_spans = isinstance(spans, list) and all(
            isinstance(span, dict) and "start" in span for span in spans
        )
        listed = [span for span in spans if span.get("answer") != "reject"] if has_spans and spans else []
    try:
        marks = [_offset_mark(each, len(document.origin.text or "")) for each in listed]
    except (KeyError, TypeError, AttributeError, ValueError) as error:
        raise MweError(f'{place}: each expression needs a "start" and an "end" within the text.') from error
    return document._replace(origin=document.origin._replace(fields=record), marks=marks)


def _offset_mark(mwe: dict[str, Any], length: int) -> OffsetMark:
    ranges = [(int(start), int(end)) for start, end in mwe.get("tokens") or [(mwe["start"], mwe["end"])]]
    if not all(0 <= start <= end <= length for start, end in ranges):
        raise ValueError(ranges)
    label, entry = str(mwe.get("label") or DEFAULT_LABEL), str(mwe.get("lemma") or "")
    return OffsetMark(
        ranges, Mark((), label, entry, mwe.get("score"), fields=dict(mwe.get("fields") or {}) or None)
    )


def write_jsonl(tables: Iterable[TokenTable], path: Path) -> None:
    with writing(path) as stream:
        for table in tables:
            texts = table.texts(table.doc_starts[:-1], table.doc_starts[1:])
            origins = table.origins or [Origin()] * len(texts)
            ink, lengths = ink_before_tokens(table), length_of(table.columns["orth"])
            for doc, (origin, marks) in enumerate(zip(origins, table.marks_by(table.doc_starts))):
                start, end = table.doc_starts[doc : doc + 2]
                text, ranges = texts[doc] if origin.text is None else origin.text, []
                if marks and origin.text is None:
                    starts = offsets_of(lengths[start:end] + table.spaces[start:end])[:-1]
                    ranges = np.stack([starts, starts + lengths[start:end]], 1).tolist()
                elif marks:
                    ranges = _ranges_in(text, ink[start : end + 1] - ink[start])
                mwes = [_describe(mark, ranges, text) for mark in marks]
                record = {
                    **(origin.fields or {"source": table.sources[doc]}),
                    origin.column: text,
                    "mwes": mwes,
                }
                stream.write(json.dumps(record, ensure_ascii=False, default=str) + "\n")


def _ranges_in(given: str, ink: Array) -> list[list[int]]:
    """Each token's characters in the text as it was given. Those of whitespace are all between its neighbours."""
    starts, ends = ink_places(given)
    firsts = np.append(starts, len(given)).take(ink[:-1], mode="clip")
    lasts = np.append(0, ends).take(ink[1:], mode="clip")
    return list(np.sort(np.stack([firsts, lasts], 1)).tolist())


def _describe(mark: Mark, ranges: list[list[int]], text: str) -> dict[str, object]:
    members = [ranges[token] for token in mark.tokens]
    start, end = members[0][0], members[-1][1]
    words = " ".join(text[first:last] for first, last in members) if mark.is_gappy else text[start:end]
    described = {"start": start, "end": end, "text": words, "lemma": mark.entry or None, "label": mark.label}
    optional = {"score": mark.score, "id": (mark.fields or {}).get("id"), "fields": mark.fields}
    return (
        described
        | {"tokens": members}
        | {name: value for name, value in optional.items() if value is not None}
    )
