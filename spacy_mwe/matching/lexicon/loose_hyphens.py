"""Hyphens with spaces around them, as tokenized text has them: *state - of - the - art*."""

import numpy as np

from ...support.arrays import offsets_of, ranges_of
from ...tokens.columns import PerType
from ...tokens.words import Words
from ..matches import Matches
from .readings import Readings
from .trie import Trie

_MAX_WORDS_BEFORE = 3
_MAX_HYPHENS = 8
_is_hyphen = PerType.flag("-".__eq__)
_is_tagged_as_hyphen = PerType.flag("HYPH".__eq__)


def across_loose_hyphens(trie: Trie, words: Words, readings: Readings) -> list[Matches]:
    """Matches that have them as members. One alone may be a dash, so the tagger must vouch for it."""
    is_hyphen = _is_hyphen(words.column("orth")) & words.is_word
    if not len(hyphens := is_hyphen.nonzero()[0]):
        return []
    firsts = np.maximum(hyphens - _MAX_WORDS_BEFORE, 0)
    starts = np.unique(ranges_of(firsts, hyphens - firsts))
    found = Matches.joined(
        trie.find(words, readings, lambda slots: is_hyphen[slots].astype(int), _MAX_HYPHENS, starts)
    )
    if found.gaps is None:
        return []
    sure = offsets_of(is_hyphen & _is_tagged_as_hyphen(words.column("tag")))
    skipped = np.bitwise_count(found.gaps)
    is_joined = (skipped > 1) | ((skipped == 1) & (sure[found.ends] > sure[found.starts]))
    return [found.take(is_joined.nonzero()[0])._replace(gaps=None)]
