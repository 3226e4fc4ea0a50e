"""Finds lexicon entries in any inflection, letter case and hyphenation."""

from collections.abc import Sequence
from itertools import compress

import numpy as np

from ...languages.profile import profile
from ...support.arrays import Array
from ...support.errors import MweError, require_choice
from ...tokens.table import TokenTable
from ...tokens.words import Words
from ..entries import Entry
from ..matches import MAX_SPAN, Matches
from ..patterns.rules import Rules
from .readings import Readings
from .shapes import Freedom, freedom_of, has_placeholder, reorderings, spellings
from .splitting import Splitting
from .trie import Trie

OVERLAP_POLICIES = ("longest", "all")
MAX_ENTRY_WORDS = MAX_SPAN // 2


class LexiconMatcher:
    """`overlap` is "all", or "longest" for matches that share no word. `entries` in a result index `self.entries`."""

    def __init__(
        self,
        entries: Sequence[Entry],
        lang: str | None = None,
        overlap: str = "longest",
        rules: Rules | None = None,
    ) -> None:
        require_choice("overlap policy", overlap, OVERLAP_POLICIES)
        language = profile(lang)
        self.entries, self._language, self._overlap = entries, language, overlap
        self._rules = None if rules == Rules() else rules
        fixed: list[list[str]] = []
        counts = []
        loose, reordered = [], []
        for number, entry in enumerate(entries):
            sequences = spellings(entry, language)
            fixed += sequences
            counts.append(len(sequences))
            if sequences and (freedom := freedom_of(entry, sequences[0], language)):
                loose += [(words, number, freedom, False) for words in sequences]
                reordered += [
                    (words, number, freedom, True) for words in reorderings(sequences[0], freedom, language)
                ]
        if len(longest := max(fixed, key=len, default=[])) > MAX_ENTRY_WORDS:
            raise MweError(
                f"The entry {' '.join(longest)[:40]!r}... has over {MAX_ENTRY_WORDS} words. Is this a lexicon?"
            )
        # Open slots make every step dearer, so the few shapes that have them are searched apart.
        owners = np.repeat(np.arange(len(entries)), counts)
        is_open = np.fromiter(map(has_placeholder, fixed), bool)
        self._fixed = [
            (Trie.of(list(compress(fixed, kind.tolist()))), owners[kind])
            for kind in (~is_open, is_open)
            if kind.any()
        ]
        loose += reordered
        self._loose = Trie.of([shape[0] for shape in loose])
        # For each split or reordered shape: its entry, its freedom, whether it is reordered, whether it is a verb.
        self._loose_facts = np.array(
            [(*shape[1:], entries[shape[1]].upos == "VERB") for shape in loose], np.int64
        )
        self._needs_verb = all(shape[2] is Freedom.IF_VERBAL for shape in loose)
        self._loose_length = max((len(shape[0]) for shape in loose), default=0)
        self._last_words = Trie.of([[word] for word in {shape[0][-1] for shape in loose}])

    @property
    def can_split(self) -> bool:
        return len(self._loose_facts) > 0

    def find(self, words: Words) -> Matches:
        readings = Readings.of(words, self._language)
        splitting = Splitting(words, self._language, words.table.heads is not None)
        found = [
            part._replace(entries=owners[part.entries])
            for trie, owners in self._fixed
            for part in trie.find(words, readings, splitting.room)
        ]
        if self.can_split:
            starts = self._near_verbs(words, readings, splitting)
            loose = Matches.joined(
                self._loose.find(words, readings, splitting.room, splitting.max_gap, starts)
            )
            if loose.total and (loose := self._allowed(loose, splitting)).total:
                found.append(loose)
        matches = Matches.joined(found).without(words.unsearched())
        if self._rules:
            matches = matches.take(self._rules.allows(matches, words).nonzero()[0])
        if matches.total < 2:
            return matches
        matches = matches.without_repeats()
        return matches if self._overlap == "all" else matches.largest_first()

    def needs_parse(self, table: TokenTable) -> Array:
        """For each sentence, whether it has the words of some entry apart, or in another order."""
        words = Words(table)
        readings = Readings.of(words, self._language)
        splitting = Splitting(words, self._language, is_parsed=True)
        is_needed = np.zeros(len(words.boundaries) - 1, bool)

        # Tags may change with the parse, so no slot or gap is ruled out by them.
        def room(slots: Array, plain: bool) -> Array:
            return splitting.room(slots, False)

        found = self._loose.find(words, readings, room, splitting.max_gap)
        apart = [
            part
            for trie, _ in self._fixed
            if trie.has_placeholders
            for part in trie.find(words, readings, room)
        ]
        for matches in found:
            assert matches.entries is not None
            is_reordered = self._loose_facts[matches.entries, 2]
            apart.append(
                matches.take(np.flatnonzero(is_reordered | (0 if matches.gaps is None else matches.gaps)))
            )
        is_needed[words.boundaries.searchsorted(Matches.joined(apart).starts) - 1] = True
        return is_needed

    def _near_verbs(self, words: Words, readings: Readings, splitting: Splitting) -> Array:
        """The slots at which a match that needs a verb at one of its ends can start."""
        if not self._needs_verb or not words.table.has("pos"):
            return np.arange(len(words))
        verbs = splitting.verbs()
        if len(words) < 1000:
            return np.arange(verbs[-1] + 1 if len(verbs) else 0)
        closing = Matches.joined(self._last_words.find(words, readings, splitting.room, 0, verbs)).starts
        is_start = np.zeros(len(words), bool)
        is_start[verbs] = True
        is_start[(closing[:, None] - np.arange(splitting.max_gap + self._loose_length)).clip(min=0)] = True
        return is_start.nonzero()[0]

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
