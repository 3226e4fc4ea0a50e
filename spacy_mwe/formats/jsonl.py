"""JSONL corpora: one object per document, with its "text" and, once annotated, its "mwes"."""

import json
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

import numpy as np

from ..corpus.annotator import Text
from ..corpus.columns import PerType
from ..corpus.table import TokenTable
from ..expression import DEFAULT_LABEL, Mark
from ..support.arrays import Array, offsets_of
from ..support.errors import MweError
from ..support.files import PathLike, read_lines, writing
from .input_file import InputFile

_length_of = PerType(lambda strings: np.fromiter(map(len, strings), np.int64, len(strings)))


def read_objects(path: PathLike, lang: str | None, field: str) -> Iterator[tuple[int, dict[str, Any]]]:
    """Each line's object, which must have a string under `field`. A line may also be just that string."""
    for number, line in read_lines(path, lang):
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
    for number, record in read_objects(file.path, file.lang or "en", "text"):
        name = next((record[key] for key in ("id", "source") if key in record), f"{file.name}:{number}")
        yield Text(record.pop("text"), str(name), record if file.whole else None)


def take_marks_from_records(table: TokenTable) -> None:
    """Turn the character offsets of a JSONL file's expressions into marks, now that it has tokens."""
    starts, ends = _character_offsets(table)
    for record, first, source in zip(table.records or (), table.doc_starts.tolist(), table.sources):
        listed: Any = record.pop("mwes", ())
        try:
            for mwe in listed:
                ranges = np.array(mwe.get("tokens") or [[mwe["start"], mwe["end"]]]) + starts[first]
                spans = zip(ends.searchsorted(ranges[:, 0], "right"), starts.searchsorted(ranges[:, 1]))
                if tokens := sorted({token for low, high in spans for token in range(low, high)}):
                    label, entry = mwe.get("label") or DEFAULT_LABEL, mwe.get("lemma") or ""
                    table.marks.append(Mark(tuple(tokens), label, entry, mwe.get("score")))
        except (KeyError, TypeError, AttributeError, ValueError, IndexError) as error:
            raise MweError(
                f'{source}: each of "mwes" needs a "start" and an "end" within the text.'
            ) from error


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
