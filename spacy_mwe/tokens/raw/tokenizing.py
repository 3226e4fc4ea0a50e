"""Cuts that a tokenizer would not make: around note marks and code, and before the full stop in *vitamin D.*"""

from __future__ import annotations

import re
from bisect import bisect_left
from collections.abc import Iterator
from itertools import pairwise
from typing import TYPE_CHECKING

from .paragraphs import pieces_to_tag
from .text import Text

if TYPE_CHECKING:
    from spacy.language import Language
    from spacy.tokens import Doc

_LETTER_AND_STOP = re.compile(r"\.(?<= [A-Z]\.)(?=\s*(?:\n|$)| +([A-Z]\w*)\b(?!\.))")


def inputs_for(nlp: Language, text: Text) -> Iterator[str | Doc]:
    """The text's pieces, as they are or, where they need a cut, as tokens."""
    from spacy.tokens import Doc

    whole = text.text
    edges = {
        edge for start, end, _ in text.unsearched for edge in (start, end) if _is_within_word(whole, edge)
    }
    cuts, start = sorted({*edges, *_final_stops(whole, nlp.Defaults.stop_words)}), 0
    for piece in pieces_to_tag(whole):
        end = start + len(piece)
        if own := cuts[bisect_left(cuts, start + 1) : bisect_left(cuts, end)]:
            tokens = [token for a, b in pairwise([start, *own, end]) for token in nlp.make_doc(whole[a:b])]
            yield Doc(
                nlp.vocab, [token.text for token in tokens], [bool(token.whitespace_) for token in tokens]
            )
        else:
            yield piece
        start = end


def _is_within_word(text: str, position: int) -> bool:
    return 0 < position < len(text) and not text[position - 1].isspace() and not text[position].isspace()


def _final_stops(text: str, stop_words: set[str]) -> Iterator[int]:
    """A letter is an initial in "by J. Smith" and "Anna B. Smith", but not after a noun, or before "The"."""
    for stop in _LETTER_AND_STOP.finditer(text):
        before = text[max(stop.start() - 30, 0) : stop.start() - 2].rpartition(" ")[2]
        is_after_noun = before.isalpha() and before.islower() and before not in stop_words
        if not stop[1] or stop[1].lower() in stop_words or is_after_noun:
            yield stop.start()
