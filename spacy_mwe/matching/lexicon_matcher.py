"""Finds lexicon entries in any inflection, letter case and hyphenation."""

from collections.abc import Sequence

import numpy as np

from ..corpus.words import Words
from ..support.errors import MweError, require_choice
from .lexicon import Entry
from .matches import MAX_SPAN, Matches
from .shapes import Freedom, freedom_of, reorderings, spellings
from .splitting import MAX_GAP, Splitting
from .trie import Readings, Trie

OVERLAP_POLICIES = ("longest", "all")
MAX_ENTRY_WORDS = MAX_SPAN // 2


class LexiconMatcher:
    """`overlap` is "all", or "longest" for matches that share no word. `entries` in a result index `self.entries`."""

    def __init__(self, entries: Sequence[Entry], lang: str | None = None, overlap: str = "longest") -> None:
        require_choice("overlap policy", overlap, OVERLAP_POLICIES)
        self.entries, self._lang, self._overlap = entries, lang, overlap
        fixed, fixed_owners = [], []
        # Each split or reordered shape, with its entry, its freedom, and whether it is reordered.
        loose: list[tuple[list[str], int, Freedom, bool]] = []
        for number, entry in enumerate(entries):
            sequences = [words for words in spellings(entry) if words]
            if sequences and max(map(len, sequences)) > MAX_ENTRY_WORDS:
                raise MweError(
                    f"The entry {entry.term[:40]!r}... has over {MAX_ENTRY_WORDS} words. Is this a lexicon?"
                )
            fixed += sequences
            fixed_owners += [number] * len(sequences)
            if sequences and (freedom := freedom_of(entry, sequences[0], lang)):
                loose += [(words, number, freedom, False) for words in sequences]
                loose += [
                    (words, number, freedom, True) for words in reorderings(sequences[0], freedom, lang)
                ]
        loose.sort(key=lambda shape: shape[3])
        self._fixed, self._fixed_owners = Trie(fixed), np.array(fixed_owners, np.int64)
        self._loose = Trie([shape[0] for shape in loose])
        self._loose_facts = np.array(
            [(*shape[1:], entries[shape[1]].upos == "VERB") for shape in loose], np.int64
        )

    @property
    def can_split(self) -> bool:
        return len(self._loose_facts) > 0

    def find(self, words: Words) -> Matches:
        readings, splitting = Readings.of(words, self._lang), Splitting(words, self._lang)
        found = [self._owned(Matches.joined(self._fixed.find(words, readings, splitting.room)))]
        if self.can_split:
            loose = Matches.joined(self._loose.find(words, readings, splitting.room, MAX_GAP))
            if loose.total:
                found.append(self._allowed(loose, splitting))
        matches = Matches.joined(found)
        if matches.total < 2:
            return matches
        matches = matches.without_repeats()
        return matches if self._overlap == "all" else matches.largest_first()

    def _owned(self, matches: Matches) -> Matches:
        assert matches.entries is not None
        return Matches(*matches[:3], self._fixed_owners.take(matches.entries))

    def _allowed(self, loose: Matches, splitting: Splitting) -> Matches:
        assert loose.entries is not None
        gaps = np.zeros_like(loose.starts) if loose.gaps is None else loose.gaps
        owners, freedoms, is_reordered, is_verb = self._loose_facts.take(loose.entries, axis=0).T
        # In their own order and side by side, the words have been found already.
        rows = (gaps | is_reordered).nonzero()[0]
        loose = Matches(loose.starts, loose.ends, gaps, owners).take(rows)
        if not len(rows):
            return loose
        return loose.take(
            splitting.allows(loose, freedoms[rows], is_reordered[rows] > 0, is_verb[rows] > 0).nonzero()[0]
        )
