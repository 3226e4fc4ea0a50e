"""Decides whether words that stand apart, or in another order, still belong together."""

from functools import cache, cached_property

import numpy as np

from ...languages.profile import Profile
from ...languages.spelling import fold, is_punctuation
from ...support.arrays import Array
from ...tokens.columns import PerType, is_punctuation_mark
from ...tokens.words import Words
from ..matches import Matches
from .shapes import Freedom

MAX_GAP = 8  # words, in all the gaps of a match together
MAX_PLAIN_GAP = 4  # where no parse shows that the members are linked

_ends_clause = PerType.flag(lambda word: word[:1] in ".;:!?" and is_punctuation(word))
_breaks_phrase = PerType.flag({"VERB", "ADP", "CCONJ", "SCONJ", "PUNCT"}.__contains__)
_is_verb = PerType.flag("VERB".__eq__)
_is_auxiliary = PerType.flag("AUX".__eq__)
_is_noun = PerType.flag("NOUN".__eq__)
_is_particle = PerType.flag(lambda dep: dep in ("prt", "svp") or dep.startswith(("compound:", "expl:")))
_is_adverb = PerType.flag("ADV".__eq__)
# A function word hangs on its noun or verb, which stands in for it: "look [for] a job".
_is_function_word = PerType.flag(lambda dep: dep.partition(":")[0] in ("case", "mark", "aux"))
_is_preposition = PerType.flag({"case", "prep", "mark", "aux"}.__contains__)
_is_close_link = PerType.flag(
    lambda dep: dep.partition(":")[0] not in ("conj", "parataxis", "advcl", "ccomp")
)


@cache
def _is_linking_word(language: Profile) -> PerType:
    linking = language.prepositions | language.conjunctions
    return PerType.flag(lambda word: fold(word) in linking)


class Splitting:
    def __init__(self, words: Words, language: Profile, is_parsed: bool) -> None:
        self._words, self._language = words, language
        self._rooms: dict[bool, Array] = {}
        self._is_parsed = is_parsed
        self.max_gap = MAX_GAP if self._is_parsed else MAX_PLAIN_GAP

    def verbs(self) -> Array:
        return _is_verb(self._words.column("pos")).nonzero()[0]

    def room(self, slots: Array, plain: bool) -> Array:
        """How many words can be skipped from each slot: in a simple phrase if `plain` or unparsed, else a clause."""
        plain |= not self._is_parsed
        if plain not in self._rooms:
            words = self._words
            is_stop = (self._phrase_breaks if plain else _ends_clause(words.column("orth"))) | ~words.is_word
            # A member has to follow the gap, and the empty slot after a sentence is none.
            stops = is_stop.nonzero()[0]
            limits = stops - ~words.is_word.take(stops)
            self._rooms[plain] = limits.take(is_stop.cumsum() - is_stop)
        return np.asarray(np.maximum(self._rooms[plain].take(slots) - slots, 0))

    @cached_property
    def _phrase_breaks(self) -> Array:
        words = self._words
        breaks = is_punctuation_mark(words.column("orth"))
        if words.table.has("pos"):
            breaks |= _breaks_phrase(words.column("pos"))
        else:
            breaks |= _is_linking_word(self._language)(words.column("orth"))
        return breaks

    def allows(self, matches: Matches, freedoms: Array, is_reordered: Array, is_known_verb: Array) -> Array:
        """For each match, whether it is an occurrence. The other arrays describe the matches' entries."""
        words, table = self._words, self._words.table
        is_stated = freedoms != Freedom.IF_VERBAL
        # Without a parse, `room` has only let gaps through that are simple phrases.
        if not table.has("pos"):
            return np.asarray(is_stated | is_known_verb & ~is_reordered)
        tags = words.column("pos")
        is_verbal = self._is_verbal(matches, is_reordered)
        if not self._is_parsed:
            return np.asarray(
                is_stated | is_verbal & (is_reordered == matches.any_in_gap(_is_auxiliary(tags)))
            )
        # "rely heavily on" is split by an adverb, but "look the man up the hill" is no "look up".
        is_stray = _is_preposition(words.column("dep").at(matches.ends - 1))
        if np.count_nonzero(is_stray):
            is_stray &= (matches.sizes() == 2) & matches.any_in_gap(~_is_adverb(tags))
        allowed: Array = (is_stated | is_verbal & ~is_stray) & self._are_linked(matches)
        if np.count_nonzero(is_stated):
            is_short = matches.ends - matches.starts - matches.sizes() <= MAX_PLAIN_GAP
            allowed |= is_stated & is_short & ~matches.any_in_gap(self._phrase_breaks)
        return allowed

    def _is_verbal(self, matches: Matches, is_reordered: Array) -> Array:
        """Whether a full verb heads the match. Only nouns and particles change places with their verb."""
        tags, lasts = self._words.column("pos"), matches.ends - 1
        opens = _is_verb(tags.at(matches.starts))
        if self._language.has_fixed_order and not np.count_nonzero(is_reordered):
            return opens
        closes, deps = _is_verb(tags.at(lasts)), self._words.column("dep")
        has_head = np.where(is_reordered, closes, opens) if self._language.has_fixed_order else opens | closes
        can_move = _is_particle(deps.at(matches.starts)) | _is_particle(deps.at(lasts))
        for rows, slots in matches.by_size():
            can_move[rows] |= _is_noun(tags.at(slots)).any(axis=0)
        return np.asarray(has_head & ~_is_auxiliary(tags.at(matches.starts)) & (can_move | ~is_reordered))

    def _are_linked(self, matches: Matches) -> Array:
        """Whether the members form one piece of the dependency tree."""
        table = self._words.table
        assert table.heads is not None
        linked = np.zeros(matches.total, bool)
        for rows, slots in matches.by_size():
            tokens = self._words.tokens.take(slots)
            deps = table.column("dep").at(tokens)
            heads = tokens + table.heads.take(tokens)
            above = heads + table.heads.take(heads) * _is_function_word(deps)
            hangs_inside = ((heads[:, None] == tokens) | (above[:, None] == tokens)).any(axis=1)
            links = (hangs_inside & _is_close_link(deps) & (heads != tokens)).sum(axis=0)
            linked[rows] = links >= len(tokens) - 1
        return linked
