"""Where the paragraphs and sentences of raw text end."""

import re
from collections.abc import Iterator
from functools import cache

import numpy as np

from ..support.arrays import Array, distinct
from .columns import PerType, is_punctuation_mark, is_whitespace
from .table import TokenTable

_WRAP_WIDTHS = range(30, 133)
_PIECE_LENGTH = 20_000
_BLANK_LINES = re.compile(r"(\n\s*\n)")
_PARAGRAPH = re.compile(r"\s*[^\n]+\s*|\n+")
_SENTENCE_END = re.compile(r"""[.!?:。؟]["')\]]*$""")
_SENTENCE_MARK = re.compile(r"[.!?,。؟]")


def unwrap(text: str) -> str:
    """Join the lines of hard-wrapped paragraphs. Other line breaks stay, and end a sentence."""
    if "\n" not in text:
        return text
    blocks = _BLANK_LINES.split(text)
    blocks[::2] = map(_unwrap_block, blocks[::2])
    return "".join(blocks)


def ends_sentence(line: str) -> bool:
    return bool(_SENTENCE_END.search(line.rstrip()[-8:]))


def _unwrap_block(block: str) -> str:
    body = block.strip()
    lines = [line.rstrip() for line in body.split("\n")]
    width = max((len(line) for line in lines if " " in line), default=0)
    if len(lines) < 2 or width not in _WRAP_WIDTHS or not _SENTENCE_MARK.search(body):
        return block
    # How long each line would be with the next word on it.
    reaches = [len(line) + 1 + len(after.split()[0]) for line, after in zip(lines, lines[1:])]
    is_open = [not ends_sentence(line) for line in lines[:-1]]
    # Lines in a proportional font vary in length, so "full" allows some slack.
    is_full = [reach > 0.8 * width for reach, opened in zip(reaches, is_open) if opened]
    if sum(is_full) <= len(is_full) / 2:
        return block
    joined = [lines[0]]
    for line, after, reach, opened in zip(lines, lines[1:], reaches, is_open):
        if reach > width or (opened and (reach > 0.8 * width or after.lstrip()[0].islower())):
            joined += ["" if re.search(r"\w-$", line[-2:]) else " ", after.lstrip()]
        else:
            joined += ["\n", after]
    return block.replace(body, "".join(joined), 1)


def pieces_to_tag(text: str) -> Iterator[str]:
    """Paragraphs, and parts of very long ones, that add up to exactly `text`."""
    for paragraph in _PARAGRAPH.findall(text) or [""]:
        start = 0
        while len(paragraph) - start > _PIECE_LENGTH:
            window = start + _PIECE_LENGTH // 2, start + _PIECE_LENGTH
            cuts = (
                at + len(mark) for mark in (". ", " ", "。") if (at := paragraph.rfind(mark, *window)) >= 0
            )
            end = next(cuts, window[1])
            yield paragraph[start:end]
            start = end
        yield paragraph[start:]


@cache
def _final_marks() -> str:
    from spacy.pipeline import Sentencizer

    return "".join(Sentencizer.default_punct_chars)


_is_final = PerType.flag(
    lambda word: "\n" in word or (not word.isalnum() and not word.strip(_final_marks()) and word[:2] != "..")
)


def sentence_starts_by_rule(table: TokenTable) -> Array:
    """A sentence starts after final punctuation or a line break, and whatever clings to them."""
    orth = table.columns["orth"]
    is_final, is_space = _is_final(orth), is_whitespace(orth)
    is_glued = ~np.roll(table.spaces | is_space, 1)
    openers = np.flatnonzero(~(is_final | is_space | (is_punctuation_mark(orth) & is_glued)))
    starts = openers[1:][np.diff(np.cumsum(is_final)[openers]) > 0]
    return distinct(np.concatenate([starts, table.doc_starts]))
