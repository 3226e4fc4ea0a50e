"""One occurrence of an expression, and the only code that reads or writes it on a `Doc`.

An expression is one span from its first token to its last. `label` is its category and `kb_id` its
lexicon entry. If it has gaps, `id` lists its members as character ranges from the span's start.
Values that a span has no room for are lists in the group's `attrs`, in the order of the spans.
"""

from __future__ import annotations

import re
import struct
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from copy import deepcopy
from dataclasses import dataclass, field
from functools import cache
from itertools import chain, compress, islice, pairwise, repeat
from operator import sub
from typing import TYPE_CHECKING, Any, NamedTuple

if TYPE_CHECKING:
    from spacy.tokens import Doc, Span, Token

DEFAULT_KEY = "mwe"
DEFAULT_LABEL = "MWE"

_MEMBER_RANGES = re.compile(r"\d+-\d+( \d+-\d+)+")
_STORED_SPAN = struct.Struct(">QQQllll")
_GROUP_LISTS = ("scores", "counts", "upos", "fields")


class Mark(NamedTuple):
    """An expression as plain data. `tokens` are the positions of its members, in order."""

    tokens: Sequence[int]
    label: str = DEFAULT_LABEL
    entry: str = ""
    score: float | None = None
    frequency: int | None = None
    upos: str | None = None
    fields: Mapping[str, Any] | None = None

    @property
    def is_gappy(self) -> bool:
        return self.tokens[-1] - self.tokens[0] >= len(self.tokens)

    def shifted(self, distance: int) -> Mark:
        return Mark(tuple([token + distance for token in self.tokens]), *self[1:])


class MarkColumns(NamedTuple):
    """The marks of several documents, a list per field, which is much faster to write than a tuple per mark."""

    bounds: list[int]  # document i has the rows from bounds[i] up to bounds[i + 1]
    starts: list[int]
    ends: list[int]
    labels: list[str]
    entries: list[str]
    members: dict[int, Sequence[int]]  # for the rows that have gaps
    values: dict[str, list[Any]]  # any of _GROUP_LISTS

    @classmethod
    def of(cls, marks: Sequence[Mark]) -> MarkColumns:
        tokens, labels, entries, *values = map(list, zip(*marks)) if marks else [[]] * 3
        return cls(
            [0, len(marks)],
            [members[0] for members in tokens],
            [members[-1] + 1 for members in tokens],
            labels,
            entries,
            {row: mark.tokens for row, mark in enumerate(marks) if mark.is_gappy},
            {name: each for name, each in zip(_GROUP_LISTS, values) if each.count(None) < len(each)},
        )

    def rows(self) -> list[Mark]:
        tokens: list[Sequence[int]] = list(map(range, self.starts, self.ends))
        for row, members in self.members.items():
            tokens[row] = members
        values = (self.values.get(name) or repeat(None) for name in _GROUP_LISTS)
        return list(map(Mark._make, zip(tokens, self.labels, self.entries, *values)))


@dataclass(frozen=True, repr=False)
class Expression:
    """An expression in a `Doc`. `tokens` are its members alone, while `span` covers its gaps too."""

    span: Span
    tokens: list[Token]
    score: float | None = None
    count: int | None = None
    upos: str | None = None
    fields: dict[str, Any] = field(default_factory=dict)

    @property
    def id(self) -> Any:
        return self.fields.get("id")

    @property
    def label(self) -> str:
        return self.span.label_

    @property
    def is_gappy(self) -> bool:
        return len(self.tokens) < sum(not token.is_space for token in self.span)

    @property
    def text(self) -> str:
        """The members as they are written, with one space for each gap."""
        parts = [self.tokens[0].text] if self.tokens else []
        for before, token in zip(self.tokens, self.tokens[1:]):
            parts += [before.whitespace_ if token.i == before.i + 1 else " ", token.text]
        return "".join(parts)

    @property
    def lemma(self) -> str:
        """The lexicon entry or, without one, the lower-cased lemmas of the words."""
        words = [token.lemma_ or token.text for token in self.tokens if token.text != "-"]
        return self.span.kb_id_ or " ".join(words).lower()

    def to_dict(self) -> dict[str, Any]:
        """For JSON. All offsets count characters of the `Doc`'s text, and `tokens` and `gaps` are ranges of them."""
        gaps = (self.span.doc[one.i + 1 : other.i] for one, other in pairwise(self.tokens))
        return {
            "text": self.text,
            "lemma": self.lemma,
            "label": self.label,
            "id": self.id,
            "start": self.span.start_char,
            "end": self.span.end_char,
            "tokens": [[token.idx, token.idx + len(token)] for token in self.tokens],
            "gaps": [[gap.start_char, gap.end_char] for gap in gaps if gap.text.strip()],
            "score": self.score,
            "count": self.count,
            "upos": self.upos,
            "fields": self.fields,
        }

    def __repr__(self) -> str:
        return f"Expression({self.text!r}, lemma={self.lemma!r}, label={self.label!r})"


def expressions(doc: Doc, key: str = DEFAULT_KEY) -> list[Expression]:
    """The expressions under `doc.spans[key]`."""
    return [_expression(*each) for each in _read(doc, key)]


def expression_of(doc: Doc, mark: Mark) -> Expression:
    ranges = doc.vocab.strings.add(_member_ranges(doc, mark.tokens)) if mark.is_gappy else 0
    span = _span_classes()[0](
        doc, mark.tokens[0], mark.tokens[-1] + 1, mark.label, None, None, mark.entry, ranges
    )
    return _expression(span, mark.tokens, mark[3:])


def _expression(span: Span, members: Sequence[int], values: Sequence[Any]) -> Expression:
    score, count, upos, fields = values
    tokens = [token for i in members if not (token := span.doc[i]).is_space]
    return Expression(span, tokens, score, count, upos, deepcopy(fields) if fields else {})


def read_marks(doc: Doc, key: str = DEFAULT_KEY, *, keep_empty: bool = False) -> list[Mark]:
    return [
        Mark(tuple(members), span.label_, span.kb_id_, *values)
        for span, members, values in _read(doc, key)
        if members or keep_empty
    ]


def write_marks(doc: Doc, key: str, marks: Sequence[Mark], *, overwrite: bool = False) -> None:
    """Add `marks` to `doc.spans[key]`, except those whose tokens are already an expression there."""
    write_columns([doc], key, MarkColumns.of(marks), overwrite=overwrite)


def write_columns(docs: Sequence[Doc], key: str, marks: MarkColumns, *, overwrite: bool = False) -> None:
    """`write_marks` for a batch."""
    span_class, group_class = _span_classes()
    bounds, ids = marks.bounds, [0] * len(marks.starts)
    for row, members in marks.members.items():
        ids[row] = _member_ranges(docs[bisect_right(bounds, row) - 1], members)  # type: ignore[call-overload]
    owners = chain.from_iterable(map(repeat, docs, map(sub, bounds[1:], bounds)))
    spans = map(
        span_class,
        owners,
        marks.starts,
        marks.ends,
        marks.labels,
        repeat(None),
        repeat(None),
        marks.entries,
        ids,
    )
    for doc, low, high in zip(docs, bounds, bounds[1:]):
        own, groups = list(islice(spans, high - low)), doc.spans.data
        attrs = marks.values and {name: values[low:high] for name, values in marks.values.items()}
        if key in groups and not overwrite and len(groups[key]):
            rows = [
                tuple(marks.members.get(row) or range(marks.starts[row], marks.ends[row]))
                for row in range(low, high)
            ]
            own, attrs = _after_existing(doc, key, own, rows, attrs)
        groups[key] = group_class(doc, name=key, attrs=attrs, spans=own)


def _after_existing(
    doc: Doc, key: str, spans: list[Span], members: list[tuple[int, ...]], values: dict[str, list[Any]]
) -> tuple[list[Span], dict[str, Any]]:
    old, attrs = _read(doc, key), dict(doc.spans[key].attrs)
    taken = {tuple(tokens) for _, tokens, _ in old}
    is_new = [tokens not in taken for tokens in members]
    for name in {*values, *attrs}.intersection(_GROUP_LISTS):
        attrs[name] = [*_values(attrs, name, len(old)), *compress(_values(values, name, len(spans)), is_new)]
    return [*(span for span, _, _ in old), *compress(spans, is_new)], attrs


def keep_marks(doc: Doc, key: str, marks: Sequence[Mark | None]) -> None:
    """Give each span under `key` the values of its mark, or drop it if that is None."""
    kept = [(span, mark) for (span, _, _), mark in zip(_read(doc, key), marks) if mark]
    lists = {name: [mark[place] for _, mark in kept] for place, name in enumerate(_GROUP_LISTS, 3)}
    _replace_group(doc, key, [span for span, _ in kept], lists)


def realign(doc: Doc) -> Doc:
    """After retokenizing, give every span of every group the tokens that it now touches. Returns the `Doc`."""
    for key in list(doc.spans):
        _replace_group(doc, key, [span for span, _, _ in _read(doc, key)], {})
    return doc


@cache
def _span_classes() -> tuple[Any, Any]:
    # Imported late, so that reading an index does not wait for spaCy.
    from spacy.tokens import Span, SpanGroup

    return Span, SpanGroup


def _replace_group(doc: Doc, key: str, spans: list[Span], attrs: dict[str, Any]) -> None:
    old = doc.spans[key]
    doc.spans[key] = _span_classes()[1](doc, name=old.name, attrs=old.attrs | attrs, spans=spans)


def _read(doc: Doc, key: str) -> list[tuple[Span, Sequence[int], Sequence[Any]]]:
    """Each span with its members and values, going by character offsets, which outlast retokenizing."""
    group = doc.spans.get(key)
    if not group:
        return []
    values = zip(*(_values(group.attrs, name, len(group)) for name in _GROUP_LISTS))
    return [(*_resolve(doc, *stored), own) for stored, own in zip(_stored_spans(group), values)]


def _stored_spans(group: Any) -> list[tuple[int, ...]]:
    try:
        return [
            (each.id, each.kb_id, each.label, each.start, each.end, each.start_char, each.end_char)
            for each in group
        ]
    except IndexError:
        # A span whose tokens are gone cannot be fetched, but it is still in the group's bytes.
        from srsly import msgpack_loads

        return list(map(_STORED_SPAN.unpack, msgpack_loads(_span_bytes(group))["spans"]))


def packed_groups(docs: Iterable[Doc]) -> Iterator[tuple[Doc, bytes]]:
    """Each with what `doc.spans.to_bytes()` gives. That makes a new packer every time, which is very slow."""
    from srsly.msgpack import Packer

    pack = Packer(use_bin_type=True).pack
    for doc in docs:
        keys = defaultdict(list)
        for key, group in doc.spans.items():
            spans = [_STORED_SPAN.pack(*each) for each in _stored_spans(group)]
            keys[pack({"name": group.name, "attrs": group.attrs, "spans": spans})].append(key)
        yield doc, pack(dict(keys) or [])


def _span_bytes(group: Any) -> bytes:
    attrs, group.attrs = group.attrs, {}  # Users may keep anything there, serializable or not.
    try:
        return bytes(group.to_bytes())
    finally:
        group.attrs = attrs


def _resolve(
    doc: Doc, span_id: int, kb_id: int, label: int, start: int, _: int, start_char: int, end_char: int
) -> tuple[Span, Sequence[int]]:
    whole = doc.char_span(start_char, end_char, alignment_mode="expand") if end_char > start_char else None
    members: Sequence[int] = range(whole.start, whole.end) if whole else ()
    strings: Any = doc.vocab.strings
    listed = strings[span_id] if span_id and span_id in strings else ""
    if whole and _MEMBER_RANGES.fullmatch(listed):
        ranges = [[start_char + int(offset) for offset in item.split("-")] for item in listed.split()]
        members = [
            t.i for t in whole if any(first < t.idx + len(t) and t.idx < last for first, last in ranges)
        ]
        is_gappy = members and Mark(members).is_gappy
        span_id = doc.vocab.strings.add(_member_ranges(doc, members)) if is_gappy else 0
    first, last = (members[0], members[-1] + 1) if members else (min(start, len(doc)),) * 2
    return _span_classes()[0](doc, first, last, label, None, None, kb_id, span_id), members


def _values(attrs: dict[str, Any], name: str, size: int) -> list[Any]:
    values = attrs.get(name, ())
    if len(values) != size:
        # Someone has added or removed spans, so no value can be tied to its span any more.
        return [None] * size
    return list(values.tolist() if hasattr(values, "tolist") else values)


def _member_ranges(doc: Doc, positions: Sequence[int]) -> str:
    origin = doc[positions[0]].idx
    tokens = [doc[position] for position in positions]
    return " ".join(f"{token.idx - origin}-{token.idx - origin + len(token)}" for token in tokens)
