"""JSONL corpora: one object per document, with its "text" and, once annotated, its "mwes"."""

import json
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import Any

import numpy as np

from ...expression import DEFAULT_LABEL, Mark
from ...languages.locale import Locale
from ...support.arrays import Array, offsets_of
from ...support.errors import MweError
from ...support.files import PathLike, read_lines, writing
from ...tokens.columns import PerType
from ...tokens.raw_text import OffsetMark, Text
from ...tokens.table import TokenTable
from ..input_file import InputFile

_length_of = PerType(lambda strings: np.fromiter(map(len, strings), np.int64, len(strings)))


def read_objects(path: PathLike, locale: Locale, field: str) -> Iterator[tuple[int, dict[str, Any]]]:
    """Each line's object, which must have a string under `field`. A line may also be just that string."""
    for number, line in read_lines(path, locale.code_pages):
        if not line.strip():
            continue
        try:
            value = json.loads(line)
            record = {field: value} if isinstance(value, str) else value
            name = next(name for name in (field, field.title(), field.upper()) if name in record)
            record[field] = record.pop(name) if name != field else record[field]
            record[field].encode()
        except (ValueError, RecursionError) as error:
            raise MweError(
                f"{path}, line {number}: not valid JSON text. Put one object on each line."
            ) from error
        except (StopIteration, TypeError, AttributeError) as error:
            raise MweError(f'{path}, line {number}: expected an object with a "{field}" string.') from error
        yield number, record


def read_jsonl(file: InputFile) -> Iterator[Text]:
    for number, record in read_objects(file.path, file.locale.or_in("en"), "text"):
        text = text_of(record, f"{file.name}:{number}")
        yield with_marks(text, f"{file.path}, line {number}") if file.whole else Text(text.text, text.source)


def text_of(record: Mapping[str, Any], place: str) -> Text:
    name = next((record[key] for key in ("id", "source") if key in record), place)
    return Text(record["text"], str(name), {key: value for key, value in record.items() if key != "text"})


def with_marks(text: Text, place: str) -> Text:
    """The expressions are our `mwes` or else Prodigy's `spans`, which count unless their `answer` says no."""
    record: dict[str, Any] = dict(text.record or {})
    if "mwes" in record:
        listed = record.pop("mwes") or []
    elif record.get("answer", "accept") in ("reject", "ignore"):
        return text._replace(is_marked=False)
    else:
        spans = record.get("spans")
        has_spans = isinstance(spans, list) and all(
            isinstance(span, dict) and "start" in span for span in spans
        )
        listed = [span for span in spans if span.get("answer") != "reject"] if has_spans and spans else []
    try:
        marks = [_offset_mark(each, len(text.text)) for each in listed]
    except (KeyError, TypeError, AttributeError, ValueError) as error:
        raise MweError(f'{place}: each expression needs a "start" and an "end" within the text.') from error
    return text._replace(record=record, marks=marks)


def _offset_mark(mwe: dict[str, Any], length: int) -> OffsetMark:
    ranges = [(int(start), int(end)) for start, end in mwe.get("tokens") or [(mwe["start"], mwe["end"])]]
    if not all(0 <= start <= end <= length for start, end in ranges):
        raise ValueError(ranges)
    label, entry = str(mwe.get("label") or DEFAULT_LABEL), str(mwe.get("lemma") or "")
    return OffsetMark(ranges, Mark((), label, entry, mwe.get("score")))


def write_jsonl(tables: Iterable[TokenTable], path: Path) -> None:
    with writing(path) as stream:
        for table in tables:
            starts, ends = _character_offsets(table)
            bounds = table.doc_starts.tolist()
            texts = table.texts(table.doc_starts[:-1], table.doc_starts[1:])
            for doc, marks in enumerate(table.marks_by(table.doc_starts)):
                tokens = slice(bounds[doc], bounds[doc + 1])
                ranges = (
                    (np.stack([starts[tokens], ends[tokens]], 1) - starts[tokens][:1]).tolist()
                    if marks
                    else []
                )
                record = (table.records and table.records[doc]) or {"source": table.sources[doc]}
                mwes = [_describe(mark, ranges, texts[doc]) for mark in marks]
                stream.write(
                    json.dumps({**record, "text": texts[doc], "mwes": mwes}, ensure_ascii=False) + "\n"
                )


def _describe(mark: Mark, ranges: list[list[int]], text: str) -> dict[str, object]:
    members = [ranges[token] for token in mark.tokens]
    start, end = members[0][0], members[-1][1]
    words = " ".join(text[first:last] for first, last in members) if mark.is_gappy else text[start:end]
    described = {"start": start, "end": end, "text": words, "lemma": mark.entry or None, "label": mark.label}
    return described | {"tokens": members} | ({} if mark.score is None else {"score": mark.score})


def _character_offsets(table: TokenTable) -> tuple[Array, Array]:
    lengths = _length_of(table.columns["orth"])
    starts = offsets_of(lengths + table.spaces)[:-1]
    return starts, starts + lengths
