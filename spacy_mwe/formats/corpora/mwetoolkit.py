"""mwetoolkit's corpora: its XML, and Moses-style lines of surface|lemma|pos|syn."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
import polars as pl

from ...expression import Mark
from ...languages.spacy_languages import UPOS
from ...support.arrays import Array, offsets_of, owners_of
from ...support.errors import MweError
from ...support.progress import log
from ...support.safe_xml import Element, read_elements, root_element, to_text
from ...support.workers import batched_by_size
from ...tokens.table import TokenTable
from ..input_file import InputFile
from .blocks import Block, column_of, heads_of, move_own_tags, read_blocks

FIELDS = ("surface", "lemma", "pos", "syn")
UNKNOWN_LEMMA = "<unknown>"

_BLOCK_TOKENS = 200_000
_MOSES_ESCAPES = {
    "${dollar}": "$",
    "${pipe}": "|",
    "&#124;": "|",
    "${hash}": "#",
    "${space}": " ",
    "${tab}": "\t",
    "${newline}": "\n",
}
_XML_ESCAPES = {
    "&amp;": "&",
    "&lt;": "<",
    "&gt;": ">",
    "&quot;": '"',
    "&#9;": "\t",
    "&#10;": "\n",
    "&#13;": "\r",
}


class _Sentence(NamedTuple):
    line: int
    length: int
    markup: str  # as the parser writes it out again, which is in one regular form
    expressions: list[list[int]]


def read_xml_corpus(file: InputFile) -> Iterator[TokenTable]:
    if root_element(file.path, file.locale.code_pages).tag != "corpus":
        raise MweError(
            f"{file.path} is not an mwetoolkit corpus, the only XML that is read: it has no <corpus>."
        )
    sentences = (
        _sentence(element, file) for element in read_elements(file.path, file.locale.code_pages, ["s"])
    )
    filled, is_annotated = (each for each in sentences if each.length), False
    for batch in batched_by_size(filled, lambda each: each.length, _BLOCK_TOKENS):
        lines, lengths, markup, expressions = zip(*batch)
        table = _table(_xml_words(markup), np.array(lengths), lines, file)
        table.marks = [
            Mark(tuple(members)).shifted(start)
            for start, own in zip(table.sentence_starts.tolist(), expressions)
            for members in own
        ]
        is_annotated |= bool(table.marks)
        table.unmarked = None if is_annotated else table.unmarked
        yield table


def _sentence(element: Element, file: InputFile) -> _Sentence:
    markup = to_text(element)
    length, expressions = markup.count("<w ") + markup.count("<w/>") + markup.count("<w>"), []
    for occurrence in element.iter("mweoccur") if file.whole else ():
        numbers = [part.get("index", "") for part in occurrence]
        if not numbers or not all(n.isdecimal() and len(n) < 10 and 0 < int(n) <= length for n in numbers):
            raise MweError(
                f"{file.path}, line {occurrence.sourceline}: each <mwepart> needs an index from 1 to {length}."
            )
        expressions.append(sorted({int(number) - 1 for number in numbers}))
    return _Sentence(element.sourceline, length, markup, expressions)


def _xml_words(markup: Sequence[str]) -> pl.DataFrame:
    """The fields of every <w>. Asking the parser for them would take several calls for each token."""
    tags = pl.Series(["".join(markup)]).str.extract_all("<w(?:[ /][^>]*)?>")[0]
    types = tags.unique()
    fields = {name: types.str.extract(f'^<w(?: [^=]+="[^"]*")*? {name}="([^"]*)"') for name in FIELDS}
    by_type = pl.DataFrame(fields).select(pl.all().str.replace_many(_XML_ESCAPES))
    return by_type.select(pl.all().gather(tags.cast(pl.Enum(types)).to_physical()))


def read_moses(file: InputFile) -> Iterator[TokenTable]:
    """One sentence to a line. The last factors may be left out, from every word alike."""
    width = 0
    for block in read_blocks(file, cut_before=(), cut_after=("\n",)):
        rows = (~block.lines.str.contains(r"^[ \t]*$|^#([^|]|$)")).arg_true().to_numpy()
        if len(rows):
            sentences = block.lines.gather(rows).str.extract_all(r"[^ \t]+")
            lengths, tokens = sentences.list.len().to_numpy(), sentences.explode()
            widths = tokens.str.count_matches("|", literal=True) + 1
            width = width or min(int(widths.mode().to_numpy().max()), len(FIELDS))
            _check_widths(tokens, widths != width, width, np.repeat(rows, lengths), block)
            words = tokens.str.split_exact("|", len(FIELDS) - 1).struct.rename_fields(FIELDS).struct.unnest()
            words = words.select(pl.all().str.replace_many(_MOSES_ESCAPES))
            yield _table(words, lengths, (rows + block.first_line).tolist(), file)


def _check_widths(tokens: pl.Series, is_wrong: pl.Series, width: int, rows: Array, block: Block) -> None:
    if len(wrong := is_wrong.arg_true()):
        expected, found = "|".join(FIELDS[:width]), tokens[wrong[0]][:60]
        raise block.error(rows[wrong[0]], f"expected {expected}, found {found!r}. Write ${{pipe}} for a bar")


def _table(words: pl.DataFrame, lengths: Array, lines: Sequence[int], file: InputFile) -> TokenTable:
    """Each sentence is a document. A word that has only a lemma is spelled as that."""
    forms = words.select(pl.coalesce(pl.col("surface", "lemma").replace("", None))).to_series()
    if len(empty := forms.is_null().arg_true()):
        raise MweError(
            f"{file.path}, line {lines[owners_of(lengths)[empty[0]]]}: a word has no surface form."
        )
    columns = {
        "orth": column_of(forms),
        "lemma": column_of(words["lemma"], UNKNOWN_LEMMA),
        "pos": column_of(words["pos"]),
    }
    starts = offsets_of(lengths)
    table = TokenTable(
        {name: column for name, column in columns.items() if any(column.vocabulary.strings)},
        np.ones(len(words), bool),
        starts,
        starts,
        [f"{file.name}:{line}" for line in lines],
        unmarked=np.ones(len(lengths), bool),
    )
    move_own_tags(table)
    if "pos" in table.columns and not {"", *UPOS}.issuperset(columns["pos"].vocabulary.strings):
        # A Doc would lose the few tags that are not UPOS.
        table.columns["tag"] = columns["pos"]
    if (words["syn"] != "").any():
        _add_syntax(table, words["syn"], file)
    return table


def _add_syntax(table: TokenTable, syn: pl.Series, file: InputFile) -> None:
    """`syn` is free text, which by custom is "relation:head;relation:head". Heads count from 1."""
    values = column_of(syn)
    types = pl.Series(values.vocabulary.strings, dtype=pl.String).str.strip_chars(";")
    if several := int(types.str.contains(";").to_numpy().take(values.ids).sum()):
        log.warning(
            "%s: only the first relation is kept for %s words with several.", file.name, f"{several:,}"
        )
    firsts = types.str.replace(";.*", "")
    labels = column_of(firsts.str.replace(r":>?\d+$", ""))
    table.columns["dep"] = labels.at(values.ids)
    heads = firsts.str.extract(r":>?(\d{1,9})$").cast(pl.Int32, strict=False).fill_null(0).to_numpy()
    table.heads = heads_of(heads.take(values.ids), table.sentence_starts)
