"""Which entries care about letter case: those that say so, and those with a word in capitals, such as *WHO report*."""

import re

from ..entries import Entry

_WORD = re.compile(r"[^\W_]+")


def cased_words(entry: Entry) -> list[str]:
    """The words that a match must have in their own case."""
    if entry.case == "exact":
        return _WORD.findall(entry.term)
    if entry.case or entry.term.islower():
        return []
    # One letter counts only where it could be taken for the article: "vitamin A".
    capitals = [
        word
        for number, word in enumerate(_WORD.findall(entry.term))
        if word.isupper() and (sum(map(str.isalpha, word)) > 1 or (number and word == "A"))
    ]
    # A corpus may have shown that it is written in lower case too.
    return [
        word
        for word in capitals
        if not any(
            word.lower() in _WORD.findall(form) and form != entry.key for form in entry.forms if entry.key
        )
    ]


def miscased_word(wanted: list[str], text: str) -> str | None:
    """The first word of `text` that begins as one of `wanted` does, but in another case."""
    found: list[str] = _WORD.findall(text)
    for word in wanted:
        alike = [each for each in found if each.lower().startswith(word.lower()[: max(len(word) - 1, 2)])]
        size = min(len(word), *map(len, alike)) if alike else 0
        if alike and not any(each[: max(size - 1, 2)] == word[: max(size - 1, 2)] for each in alike):
            return alike[0]
    return None
