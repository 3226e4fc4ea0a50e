"""Whether text is plainly in another language than the expected one."""

import re
from collections import Counter
from collections.abc import Sequence
from importlib.util import find_spec

from .spacy_languages import stop_words

_WORD = re.compile(r"[^\W\d_]+")
_SAMPLE_CHARACTERS = 400
_MIN_CHARACTERS = 40
_SAMPLES = 50
# Prose has a third or more of its words from its language's stop list, and few from any other's.
_OWN_SHARE = 0.2
_MIN_STOP_WORDS = 3
_WRITTEN_WITHOUT_SPACES = ("ja", "th", "zh", "ko")
_SPACY_CODES = {"no": "nb"}


def other_language(text: str, lang: str) -> str | None:
    """The identifier alone is unsure of names and jargon, so the stop words of both languages must bear it out."""
    if len(text) < _MIN_CHARACTERS:
        return None
    sample = text[:_SAMPLE_CHARACTERS]
    words = _WORD.findall(sample.lower())
    own = sum(map(stop_words(lang).__contains__, words))
    if own >= _OWN_SHARE * len(words):
        return None
    from py3langid import classify

    found: str = classify(sample)[0]
    found = _SPACY_CODES.get(found, found)
    if found == lang or not find_spec(f"spacy.lang.{found}"):
        return None
    if found in _WRITTEN_WITHOUT_SPACES:
        return found if len(sample.encode()) > 2 * len(sample) else None
    theirs = [word for word in words if word in stop_words(found)]
    is_borne_out = (
        len(theirs) >= max(_OWN_SHARE * len(words), 2.5 * own) and len(set(theirs)) >= _MIN_STOP_WORDS
    )
    return found if is_borne_out else None


def main_other_language(texts: Sequence[str], lang: str) -> str | None:
    """The language of most samples, taken at even steps, unless more than a few seem to be in `lang`."""
    whole = " ".join(texts)
    starts = range(0, len(whole), max(len(whole) // _SAMPLES, _SAMPLE_CHARACTERS))
    votes = Counter(other_language(whole[start : start + _SAMPLE_CHARACTERS], lang) for start in starts)
    return votes.most_common(1)[0][0] if votes and votes[None] < 0.4 * votes.total() else None
