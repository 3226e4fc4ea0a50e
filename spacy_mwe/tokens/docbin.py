"""From the contents of a DocBin to a token table, and back."""

from __future__ import annotations

from collections.abc import Collection, Iterator
from dataclasses import replace
from typing import TYPE_CHECKING, Any

import numpy as np

from ..expression import DEFAULT_KEY, packed_groups, read_marks, write_marks
from ..languages.spacy_languages import UPOS
from ..support.arrays import Array, distinct
from ..support.errors import MweError
from .docs import DocEncoder
from .packed_docs import PackedDocs, no_extras
from .table import ANNOTATIONS, LAYOUT, TokenTable

if TYPE_CHECKING:
    from spacy.tokens import Doc
    from spacy.vocab import Vocab

# In a span group's attrs: the first tokens of the sentences that nobody has annotated.
UNMARKED = "mwe_unmarked"


def table_of_packed(
    packed: PackedDocs,
    source: str,
    *,
    annotations: Collection[str] = (*ANNOTATIONS, "head"),
    with_marks: bool = False,
) -> TokenTable:
    """Reading marks takes `Doc`s, so it is done only on request."""
    from spacy.attrs import IDS
    from spacy.strings import get_string_id
    from spacy.vocab import Vocab

    # Part-of-speech tags are spaCy's own symbols, which a DocBin does not list.
    listed = [*packed.strings, *UPOS, "CONJ", "EOL", "_"]
    strings = dict(zip(map(get_string_id, listed), listed))
    values = {
        name: packed.tokens[:, packed.attrs.index(IDS[name.upper()])]
        for name in ("orth", "sent_start", *annotations)
        if IDS[name.upper()] in packed.attrs
    }
    sources = [f"{source}#{number}" for number in range(1, len(packed.doc_starts))]
    try:
        table = DocEncoder(annotations).encode_arrays(
            values | {"spacy": packed.spaces}, packed.doc_starts, sources, strings.__getitem__
        )
    except KeyError as error:
        raise MweError(f"{source} lacks some of its own strings. Save it again.") from error
    if "sent_start" not in values and table.heads is not None:
        table.sentence_starts = _tree_starts(table.heads)
    table.packed = packed
    if with_marks:
        table.unmarked = np.zeros(len(table.sentence_starts) - 1, bool)
        # The bytes of a group have its key.
        has_marks = any(DEFAULT_KEY.encode() in (groups or b"") for groups in packed.per_doc["span_groups"])
        for doc, start in zip(packed.docs(Vocab()) if has_marks else (), packed.doc_starts.tolist()):
            table.marks += [mark.shifted(start) for mark in read_marks(doc)]
            if DEFAULT_KEY in doc.spans:
                unmarked = np.array(doc.spans[DEFAULT_KEY].attrs.get(UNMARKED, ()), int)
                table.unmarked[table.sentence_of(unmarked + start)] = True
    return table


def table_to_docs(table: TokenTable, vocab: Vocab, spans_key: str | None = DEFAULT_KEY) -> Iterator[Doc]:
    """One `Doc` per document. The table's marks replace what is under `spans_key`, unless that is None."""
    docs = (table.packed or _pack_tokens(table)).docs(vocab)
    if spans_key is None:
        yield from docs
        return
    unmarked = table.sentence_starts[:-1][table.unmarked if table.unmarked is not None else slice(0)]
    for doc, marks, start in zip(docs, table.marks_by(table.doc_starts), table.doc_starts.tolist()):
        write_marks(doc, spans_key, marks, overwrite=True)
        low, high = unmarked.searchsorted([start, start + len(doc)])
        if high > low:
            doc.spans[spans_key].attrs[UNMARKED] = (unmarked[low:high] - start).tolist()
        yield doc


def pack(table: TokenTable, *, with_marks: bool) -> PackedDocs:
    """Everything that the table was read with and, `with_marks`, its marks as the expressions."""
    from spacy.vocab import Vocab

    packed = table.packed or _pack_tokens(table)
    if not with_marks:
        return packed
    groups, strings = [], set(packed.strings)
    for doc, content in packed_groups(table_to_docs(replace(table, packed=packed), Vocab())):
        groups.append(content)
        strings.update(s for span in doc.spans[DEFAULT_KEY] for s in (span.label_, span.kb_id_, span.id_))
    return replace(packed, strings=sorted(strings), per_doc=packed.per_doc | {"span_groups": groups})


def with_columns(packed: PackedDocs, table: TokenTable, names: Collection[str]) -> PackedDocs:
    """The same documents, with these annotations as the table has them now."""
    from spacy.attrs import IDS

    fresh = _pack_tokens(table)
    changed = [attr for name in names if (attr := IDS[name.upper()]) in fresh.attrs]
    kept = [attr for attr in packed.attrs if attr not in changed]
    tokens = [packed.tokens[:, packed.attrs.index(attr)] for attr in kept]
    tokens += [fresh.tokens[:, fresh.attrs.index(attr)] for attr in changed]
    strings = sorted({*packed.strings, *fresh.strings})
    return replace(packed, attrs=kept + changed, tokens=np.stack(tokens, axis=1), strings=strings)


def _pack_tokens(table: TokenTable) -> PackedDocs:
    from spacy.attrs import IDS
    from spacy.morphology import Morphology
    from spacy.strings import StringStore, get_string_id

    values, strings = {}, set()
    morphology: Any = Morphology(StringStore())
    for name in (name for name in table.columns if name not in LAYOUT):
        ids, vocabulary = table.columns[name]
        used = distinct(ids)
        texts = [vocabulary.strings[i] for i in used.tolist()]
        if name == "morph":
            texts = [text and morphology.normalize_features(text) for text in texts]
        elif name == "pos":
            texts = [text if text in UPOS else "" for text in texts]
        hashes = np.zeros(len(vocabulary.strings), np.uint64)
        hashes[used] = np.fromiter(map(get_string_id, texts), np.uint64)
        values[name] = hashes.take(ids)
        strings.update(texts)
    values["sent_start"] = np.full(len(table), -1).astype(np.uint64)
    values["sent_start"][table.sentence_starts[:-1]] = 1
    if table.heads is not None:
        values["head"] = table.heads.astype(np.int64).astype(np.uint64)
    return PackedDocs(
        [IDS[name.upper()] for name in values],
        np.stack(list(values.values()), axis=1),
        np.asarray(table.spaces),
        np.asarray(table.doc_starts),
        sorted(strings),
        no_extras(len(table.sources)),
    )


def _tree_starts(heads: Array) -> Array:
    """The places that no dependency arc crosses, which are the sentence boundaries of a parse."""
    positions = np.arange(len(heads))
    opened = np.bincount(np.minimum(positions, positions + heads) + 1, minlength=len(heads) + 1)
    closed = np.bincount(np.maximum(positions, positions + heads) + 1, minlength=len(heads) + 1)
    return np.flatnonzero(np.cumsum(opened - closed) == 0)
