"""Differences in spelling that never make a different word."""

import re
import unicodedata

HYPHENS = frozenset("-\u2010\u2011\u2013")  # an en dash too can join: Michaelis–Menten

REPLACEMENTS = {
    **dict.fromkeys("\u00a0\u2007\u2009\u202f", " "),
    **dict.fromkeys("\u00ad\u200b\u2060\ufeff", ""),
    **dict.fromkeys("\u2010\u2011", "-"),
    **dict.fromkeys("\u2018\u2019\u02bc", "'"),
    **dict.fromkeys("\u201c\u201d", '"'),
    **{"ﬀ": "ff", "ﬁ": "fi", "ﬂ": "fl", "ﬃ": "ffi", "ﬄ": "ffl"},
}
_REPLACEABLE = re.compile(f"[{''.join(REPLACEMENTS)}]")
_JOINING_DASH = re.compile(r"\u2013(?<=[^\W\d]\u2013)(?=[^\W\d])")

# A letter, a digit, or a combining mark, which `\w` leaves out although Indic words are full of them.
_LETTER = r"[\w\u0300-\u036f\u0483-\u0489\u0591-\u05bd\u064b-\u065f\u0900-\u0963\u0970-\u0dff\u0e31-\u0e4e]"
_PIECE = re.compile(rf"\w+(?=n't\b)|{_LETTER}+|[^\s\u200c-]")


def clean(text: str) -> str:
    """Compose accents, and undo what word processors do to spaces, hyphens, quotation marks and ligatures."""
    if text.isascii():
        return text
    replaced = _REPLACEABLE.sub(lambda found: REPLACEMENTS[found[0]], text)
    return _JOINING_DASH.sub("-", unicodedata.normalize("NFC", replaced))


def fold(text: str) -> str:
    """The spelling under which two words are compared."""
    return text.lower() if text.isascii() else clean(text).lower()


def pieces(text: str) -> list[str]:
    """Cut at every place where some tokenizer might, and drop spaces and hyphens.

    Two spellings of a phrase have the same pieces however they were hyphenated and tokenized.
    """
    return [text] if text.isalnum() else _PIECE.findall(text)


def comparable(term: str) -> str:
    """What two lists must have in common for `term` to be the same entry in both."""
    return " ".join(pieces(fold(term)))


def is_punctuation(word: str) -> bool:
    return not word.isalnum() and not any(map(str.isalnum, word))


def run_together(term: str) -> str:
    """What the spaced, the hyphenated and the joined spelling of a term have in common."""
    return fold(term).replace(" ", "").replace("-", "")
