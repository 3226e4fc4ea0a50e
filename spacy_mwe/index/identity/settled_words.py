"""A stream of words whose lemmas are the settled keys."""

from functools import cached_property

import numpy as np
import polars as pl

from ...support.arrays import Array, compacted, owners_of
from ...tokens.columns import Column, PerType, Vocabulary
from ...tokens.words import GLUED, Attr, Words
from .known_words import KnownWords
from .uses import ADJECTIVE, roles

_keeps_case = PerType.flag(lambda key: key != key.lower())


class SettledWords(Words):
    """A word that the corpus also writes as two has two slots, one for each key. The second has its spelling.

    Verbs and function words keep the tagger's lemma, except `in_terms`: there a verb is a modifier or a slip.
    """

    def __init__(self, plain: Words, known: KnownWords, in_terms: bool) -> None:
        self.plain, orth = plain, plain.column("orth")
        types = known.of_types(orth.vocabulary)
        lemmas = plain.shown_keys("lemma")
        is_settled = (
            types["key"].is_not_null().to_numpy().take(orth.ids) & plain.is_word & ~_keeps_case(lemmas)
        )
        if not in_terms:
            is_settled &= roles(plain) <= ADJECTIVE
        self._doubled = np.flatnonzero(
            types["first_key"].is_not_null().to_numpy().take(orth.ids) & is_settled
        )
        self.first_halves = self._moved(self._doubled)

        self.table, self.ignored, self.folding = plain.table, plain.ignored, plain.folding
        self.keep_hyphens, self.keep_whitespace = plain.keep_hyphens, plain.keep_whitespace
        self.count = plain.count + len(self._doubled)
        self.boundaries = self._moved(plain.boundaries)
        self.is_word = np.insert(plain.is_word, self._doubled, True)
        self.tokens = np.insert(plain.tokens, self._doubled, plain.tokens[self._doubled])
        self.after_hyphens = np.sort(
            np.concatenate([self._moved(plain.after_hyphens), self.first_halves + 1])
        )

        ids = np.where(is_settled, orth.ids, lemmas.ids.astype(np.int32) + 2 * len(types))
        self._used, self._ids = compacted(np.insert(ids, self._doubled, ids[self._doubled] + len(types)))
        self._types, self._tagged = types, pl.Series(lemmas.vocabulary.strings, dtype=pl.String)
        self._columns, self._keys = {}, {Attr("lemma"): self._by_slot("key", "first_key")}

    def _by_slot(self, whole: str, first_half: str) -> Column:
        """`_used` points into three vocabularies, end to end: these two columns of the known words, and the tagger's."""
        strings = pl.concat([self._types[whole], self._types[first_half], self._tagged])
        return Column.from_strings(strings.gather(self._used).fill_null("").to_list()).at(self._ids)

    def shown_keys(self, base: str) -> Column:
        return self._shown if base == "lemma" else super().shown_keys(base)

    @cached_property
    def _shown(self) -> Column:
        return self._by_slot("shown", "first_shown")

    def _moved(self, slots: Array) -> Array:
        """Where the slots of the plain words now begin."""
        return np.asarray(slots + self._doubled.searchsorted(slots))

    @cached_property
    def spellings(self) -> Column:
        ids, vocabulary = self.plain.spellings
        with_blank = Vocabulary([*vocabulary.strings, ""])
        return Column(np.insert(ids.astype(np.int32), self._doubled, len(vocabulary.strings)), with_blank)

    @cached_property
    def separators(self) -> Array:
        return np.insert(self.plain.separators, self._doubled, GLUED)

    def spans(self, starts: Array, ends: Array, gaps: Array | None) -> tuple[Array, Array, Array | None]:
        """Sets of plain words, as they stand here."""
        if not len(self._doubled):
            return starts, ends, gaps
        moves = owners_of(np.diff(self._doubled, prepend=-1, append=len(self.plain)))
        new_starts, new_ends = starts + moves.take(starts), ends + moves.take(ends)
        if gaps is not None:
            gaps = gaps.copy()
            for row in np.flatnonzero((gaps != 0) & (new_ends - new_starts > ends - starts)).tolist():
                offsets = np.arange(ends[row] - starts[row])
                is_gap = np.repeat(gaps[row] >> offsets & 1, 1 + np.diff(moves[starts[row] : ends[row] + 1]))
                gaps[row] = is_gap @ (1 << np.arange(len(is_gap)))
        return new_starts, new_ends, gaps
