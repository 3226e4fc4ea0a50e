"""Whether a hyphen at the end of a line splits one word or joins two, going by the document's own spellings."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import pairwise

from ....languages.frequencies import frequency_list
from ....languages.profile import profile
from ....languages.spelling import fold

_WORDS = re.compile(r"[^\W_]+(?:-[^\W_]+)*")
_LAST_PART, _FIRST_PART = re.compile(r"[^\W_]*$"), re.compile(r"[^\W_]*")
_COMMON_WORD, _RARE_WORD = 1e-6, 1e-7


class Hyphens:
    def __init__(self, whole_words: Sequence[str], splits: Sequence[tuple[str, str]], lang: str) -> None:
        """`splits` are the words on either side of each such hyphen, and `whole_words` all others."""
        self._lang = lang
        self._seen = Counter(_WORDS.findall(fold(" ".join(whole_words))))
        for spelling, count in [item for item in self._seen.items() if item[0].count("-") > 1]:
            for pair in pairwise(spelling.split("-")):
                self._seen["-".join(pair)] += count
        verdicts = Counter(self._own_verdict(*_parts(*split)) for split in splits)
        # Word processors break a line at a real hyphen, and most split no other word.
        self._splits_words = verdicts[""] * 5 >= verdicts["-"] or verdicts["-"] < 3

    def between(self, before: str, after: str) -> str:
        """What stands between the two: nothing, a hyphen, or a hyphen and a space, as in *pre- and postwar*."""
        left, right = _parts(before, after)
        if (verdict := self._own_verdict(left, right)) is not None:
            return verdict
        language = profile(self._lang)
        if right in language.conjunctions and fold(left + right) not in frequency_list(self._lang):
            return "- "
        is_one_word = len(left) > 1 and (left + right).isalpha() and left[-1].isupper() == right[:1].isupper()
        if not is_one_word or not self._splits_words:
            return "-"
        general = frequency_list(self._lang)
        are_words = all(len(part) > 2 and general.get(fold(part), 0) > _COMMON_WORD for part in (left, right))
        # The list comes from the web, so among its rare words are compounds that have lost their hyphen.
        is_word = language.has_closed_compounds or general.get(fold(left + right), 0) > _RARE_WORD
        return "-" if are_words and not is_word else ""

    def _own_verdict(self, left: str, right: str) -> str | None:
        joined, hyphenated = self._seen[fold(left + right)], self._seen[fold(f"{left}-{right}")]
        if joined == hyphenated:
            return None
        return "" if joined > hyphenated else "-"


def _parts(before: str, after: str) -> tuple[str, str]:
    return _LAST_PART.findall(before[-60:])[0], _FIRST_PART.findall(after)[0]
