"""Differences in spelling that never make a different word."""

import re
import unicodedata
from collections.abc import Callable
from typing import NamedTuple

HYPHENS = frozenset("-\u2010\u2011\u2013")  # an en dash too can join: Michaelis–Menten

REPLACEMENTS = {
    **dict.fromkeys("\u00a0\u2007\u2009\u202f", " "),
    **dict.fromkeys("\u00ad\u200b\u2060\ufeff", ""),
    **dict.fromkeys("\u2010\u2011", "-"),
    **dict.fromkeys("\u2018\u2019\u02bc", "'"),
    **dict.fromkeys("\u201c\u201d", '"'),
    **{"ﬀ": "ff", "ﬁ": "fi", "ﬂ": "fl", "ﬃ": "ffi", "ﬄ": "ffl"},
}
SAME_LETTERS = str.maketrans(
    {
        **{"ß": "ss", "œ": "oe"},
        # Greek capitals drop their accents.
        **dict(zip("άέήίόύώΐΰς", "αεηιουωϊϋσ")),
        # Arabic and Persian keyboards give different forms of a letter. Vowel marks and tatweel are optional.
        **dict(zip("يىكأإآٱ", "ییکاااا")),
        **dict.fromkeys([*map(chr, range(0x64B, 0x653)), "\u0670", "\u0640"]),
    }
)
_REPLACEABLE = re.compile(f"[{''.join(REPLACEMENTS)}]")
_JOINING_DASH = re.compile(r"\u2013(?<=[^\W\d]\u2013)(?=[^\W\d])")

# A letter, a digit, or a combining mark, which `\w` leaves out although Indic words are full of them.
_LETTER = r"[\w\u0300-\u036f\u0483-\u0489\u0591-\u05bd\u064b-\u065f\u0900-\u0963\u0970-\u0dff\u0e31-\u0e4e]"
# In Thai, Lao, Myanmar, Khmer, Japanese and Chinese, any character may start a token.
_UNSPACED = r"\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff\u3040-\u30ff\u3400-\u9fff"
_HAS_UNSPACED = re.compile(f"[{_UNSPACED}]")
_PIECE = re.compile(rf"[{_UNSPACED}]|\w+(?=n't\b)|(?:(?![{_UNSPACED}]){_LETTER})+|[^\s\u200c-]")


def clean(text: str) -> str:
    """Compose accents, and undo what word processors do to spaces, hyphens, quotation marks and ligatures."""
    if text.isascii():
        return text
    replaced = _REPLACEABLE.sub(lambda found: REPLACEMENTS[found[0]], text)
    return _JOINING_DASH.sub("-", unicodedata.normalize("NFC", replaced))


def lower_case(text: str) -> str:
    return text.lower() if text.isascii() else clean(text).lower()


def fold(text: str) -> str:
    """The spelling under which two words are compared."""
    return text.lower() if text.isascii() else clean(text).replace("İ", "i").lower().translate(SAME_LETTERS)


def _turkic_lower_case(text: str) -> str:
    return clean(text).replace("I", "ı").replace("İ", "i").lower()


def _turkic_fold(text: str) -> str:
    return fold(_turkic_lower_case(text))


class Folding(NamedTuple):
    """How a language's words are written in lower case, and compared. Stored hashes depend on `name`."""

    name: str
    lower_case: Callable[[str], str]
    fold: Callable[[str], str]


FOLDING = Folding("2", lower_case, fold)
_TURKIC_FOLDING = Folding("2-turkic", _turkic_lower_case, _turkic_fold)
# What the counts of a scorer of format version 1 were hashed under.
FIRST_FOLDING = Folding("1", lower_case, lower_case)
FOLDINGS = {each.name: each for each in (FOLDING, _TURKIC_FOLDING, FIRST_FOLDING)}


def folding_of(lang: str | None) -> Folding:
    return _TURKIC_FOLDING if lang in ("tr", "az") else FOLDING


def is_one_piece(text: str) -> bool:
    return text.isalnum() and (text.isascii() or not _HAS_UNSPACED.search(text))


def pieces(text: str) -> list[str]:
    """Cut at every place where some tokenizer might, and drop spaces and hyphens.

    Two spellings of a phrase have the same pieces however they were hyphenated and tokenized.
    """
    return [text] if is_one_piece(text) else _PIECE.findall(text)


def comparable(term: str) -> str:
    """What two lists must have in common for `term` to be the same entry in both."""
    return " ".join(pieces(fold(term)))


def is_punctuation(word: str) -> bool:
    return not word.isalnum() and not any(map(str.isalnum, word))


def run_together(term: str) -> str:
    """What the spaced, the hyphenated and the joined spelling of a term have in common."""
    return fold(term).replace(" ", "").replace("-", "")
