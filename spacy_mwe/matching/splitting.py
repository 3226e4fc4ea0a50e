"""Decides whether words that stand apart, or in another order, still belong together."""

import numpy as np

from ..corpus.columns import Column, PerType
from ..corpus.words import Words
from ..support.arrays import Array
from ..support.spelling import fold, is_punctuation
from . import english
from .matches import Matches
from .shapes import Freedom

MAX_GAP = 8  # words, in all the gaps of a match together
MAX_PLAIN_GAP = 4  # where no parse shows that the members are linked

_ends_clause = PerType.flag(lambda word: word[:1] in ".;:!?" and is_punctuation(word))
_is_punctuation = PerType.flag(is_punctuation)
_is_english_preposition = PerType.flag(lambda word: fold(word) in english.PREPOSITIONS | {"and", "or", "but"})
_breaks_phrase = PerType.flag({"VERB", "ADP", "CCONJ", "SCONJ", "PUNCT"}.__contains__)
_is_verb = PerType.flag("VERB".__eq__)
_is_auxiliary = PerType.flag("AUX".__eq__)
_is_noun = PerType.flag("NOUN".__eq__)
_is_particle = PerType.flag(lambda dep: dep in ("prt", "svp") or dep.startswith(("compound:", "expl:")))
_is_adverb = PerType.flag("ADV".__eq__)
# A function word hangs on its noun or verb, which stands in for it: "look [for] a job".
_is_function_word = PerType.flag(lambda dep: dep.partition(":")[0] in ("case", "mark", "aux"))
_is_preposition = PerType.flag({"case", "prep", "mark", "aux"}.__contains__)
_is_loose_link = PerType.flag(lambda dep: dep.partition(":")[0] in ("conj", "parataxis", "advcl", "ccomp"))


class Splitting:
    def __init__(self, words: Words, lang: str | None) -> None:
        self._words, self._lang = words, lang
        self._rooms: dict[bool, Array] = {}

    def room(self, slots: Array, plain: bool) -> Array:
        """How many words can be skipped from each slot: within a clause or, if `plain`, a simple phrase."""
        if plain not in self._rooms:
            words = self._words
            stops = (self._phrase_breaks() if plain else _ends_clause(words.column("orth"))) | ~words.is_word
            self._rooms[plain] = stops.nonzero()[0]
        stops = self._rooms[plain]
        ends = stops.take(stops.searchsorted(slots))
        # A member has to follow, and the empty slot after a sentence is none.
        return np.asarray(np.maximum(ends - slots - ~self._words.is_word.take(ends), 0))

    def _phrase_breaks(self) -> Array:
        words = self._words
        breaks = _is_punctuation(words.column("orth"))
        if words.table.has("pos"):
            breaks |= _breaks_phrase(words.column("pos"))
        elif self._lang == "en":
            breaks |= _is_english_preposition(words.column("orth"))
        return breaks

    def allows(self, matches: Matches, freedoms: Array, is_reordered: Array, is_known_verb: Array) -> Array:
        """For each match, whether it is an occurrence. The other arrays describe the matches' entries."""
        words = self._words
        assert matches.gaps is not None
        inner = matches.gaps[:, None] >> np.arange((matches.ends - matches.starts).max()) & 1 == 1
        between = (matches.starts[:, None] + np.arange(inner.shape[1])).clip(max=len(words) - 1)
        tags = words.column("pos")
        is_plain = (inner.sum(axis=1) <= MAX_PLAIN_GAP) & ~(self._phrase_breaks()[between] & inner).any(
            axis=1
        )
        is_stated = freedoms != Freedom.IF_VERBAL
        if not words.table.has("pos"):
            return np.asarray(is_plain & (is_stated | is_known_verb & ~is_reordered))
        is_verbal = self._is_verbal(
            matches, tags.at(between), ~inner & (between < matches.ends[:, None]), is_reordered
        )
        if words.table.heads is None:
            is_passive = (_is_auxiliary(tags.at(between)) & inner).any(axis=1)
            return np.asarray(is_plain & (is_stated | is_verbal & (is_reordered == is_passive)))
        # "rely heavily on" is split by an adverb, but "look the man up the hill" is no "look up".
        has_object = (~_is_adverb(tags.at(between)) & inner).any(axis=1)
        is_stray = (
            (matches.sizes() == 2) & has_object & _is_preposition(words.column("dep").at(matches.ends - 1))
        )
        return np.asarray(
            is_stated & is_plain | (is_stated | is_verbal & ~is_stray) & self._are_linked(matches)
        )

    def _is_verbal(self, matches: Matches, tags: Column, is_member: Array, is_reordered: Array) -> Array:
        """Whether a full verb heads the match. Only nouns and particles change places with their verb."""
        words = self._words
        opens, closes = (
            _is_verb(words.column("pos").at(edge)) for edge in (matches.starts, matches.ends - 1)
        )
        has_head = np.where(is_reordered, closes, opens) if self._lang == "en" else opens | closes
        has_particle = _is_particle(words.column("dep").at(np.stack([matches.starts, matches.ends - 1]))).any(
            axis=0
        )
        can_move = (_is_noun(tags) & is_member).any(axis=1) | has_particle
        return np.asarray(
            has_head & ~_is_auxiliary(words.column("pos").at(matches.starts)) & (can_move | ~is_reordered)
        )

    def _are_linked(self, matches: Matches) -> Array:
        """Whether the members form one piece of the dependency tree."""
        table = self._words.table
        assert table.heads is not None
        linked = np.zeros(matches.total, bool)
        for rows, slots in matches.by_size():
            tokens = self._words.tokens.take(slots)
            deps = table.column("dep").at(tokens)
            heads = tokens + table.heads[tokens]
            above = np.where(_is_function_word(deps), heads + table.heads[heads], heads)
            hangs_inside = ((heads[:, None] == tokens) | (above[:, None] == tokens)).any(axis=1)
            links = hangs_inside & (heads != tokens) & ~_is_loose_link(deps)
            linked[rows] = links.sum(axis=0) >= len(tokens) - 1
        return linked
