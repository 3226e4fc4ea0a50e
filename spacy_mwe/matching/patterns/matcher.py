"""Finds patterns by moving every live start position forward one word at a time, as arrays."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence
from functools import partial
from itertools import compress
from typing import NoReturn

import numpy as np

from ...support.arrays import Array
from ...support.errors import MweError
from ...tokens.columns import Column, PerType, intern
from ...tokens.words import Words, folded_hash_of, hash_of
from ..matches import MAX_SPAN, Matches, check_frontier
from ..word_sets import highest_bit, lowest_bit, member_masks
from . import tree
from .automaton import GAP_REGISTER, Automaton, Check
from .numbering import numbering
from .rules import Rules
from .tree import MAX_LENGTH, Node, Test, TokenChain
from .whole_words import WholeWords, whole_words

MATCH_POLICIES = ("all", "longest", "shortest", "cqp")


PatternGroup = tuple[Sequence[Node], Rules]

_AS_NOUN = {"pos": Column.from_strings(["NOUN"]), "tag": Column.from_strings(["NN"])}
_WORD = Column.from_strings(["word"])


class Matcher:
    """Its tables grow as it meets new words, so each thread needs its own."""

    def __init__(
        self,
        groups: Sequence[PatternGroup],
        match: str = "all",
        overlap: bool = True,
        keep_hyphens: bool = False,
    ) -> None:
        self._match, self._overlap = match, overlap
        self._walkers = [
            _Walker(patterns, rules, keep_hyphens, match in ("shortest", "cqp")) for patterns, rules in groups
        ]
        # The columns that it reads.
        self.annotations = {name for walker in self._walkers for name in walker.annotations}

    def find(self, words: Words) -> Matches:
        if len(self._walkers) == 1:
            matches = self._walkers[0].find(words)
        else:
            matches = Matches.joined([walker.find(words) for walker in self._walkers]).without_repeats()
        matches = matches.without(words.unsearched())
        if matches.total > 1 and (self._match != "all" or not self._overlap):
            matches = matches.one_per_start(longest=self._match in ("all", "longest"))
            matches = matches.outermost() if self._match == "cqp" else matches
            return matches if self._overlap else matches.left_to_right()
        return matches


class _Walker:
    def __init__(self, patterns: Sequence[Node], rules: Rules, keep_hyphens: bool, is_shortest: bool) -> None:
        self._reads_tokens = all(isinstance(pattern, TokenChain) for pattern in patterns)
        self._is_bounded, self._is_shortest = rules.max_length is not None, is_shortest
        self._numbering, self._has_whole_words = rules.without_numbering, rules.has_whole_words
        limits = rules.limits(keep_hyphens or self._reads_tokens)
        self._automaton = Automaton(patterns, limits)
        nodes = [node for root in (*patterns, limits.never, limits.not_at_edges) for node in tree.walk(root)]
        tests = defaultdict(list)
        for test in dict.fromkeys(node for node in nodes if isinstance(node, Test)):
            tests[test.column].append(test)
        self._classes_of = {column: PerType(partial(self._classify, each)) for column, each in tests.items()}
        self._places = {node.place for node in nodes if isinstance(node, tree.Anchor)}
        self._places |= {"hyphen"} if limits.not_at_edges.parts else set()
        self._class_with = {
            place: self._automaton.classes(frozenset([place])) for place in ("start", "end", "hyphen")
        }
        related = {
            name
            for check in self._automaton.checks
            for name in (check.relation.attribute, check.relation.target_attribute)
        }
        self.annotations = {*self._classes_of, *related} - {"orth", "lower"}

    def _classify(self, tests: list[Test], strings: list[str]) -> Array:
        outcomes, kinds = intern(zip(*(map(bool, map(test.accepts, strings)) for test in tests)))
        classes = [self._automaton.classes(frozenset(compress(tests, kind))) for kind in kinds]
        return np.array(classes, np.int32).take(outcomes)

    def _classes(self, words: Words, whole: WholeWords | None) -> Array:
        """The class of each slot."""
        unite = self._automaton.unite
        classes = None
        for name, classes_of in self._classes_of.items():
            own = classes_of(words.column(name))
            if whole and len(whole.nouns):
                own[whole.marks if name in ("orth", "lemma") else whole.nouns] = classes_of(
                    _AS_NOUN.get(name, _WORD)
                )
            classes = own if classes is None else unite(classes, own)
        classes = np.ones(len(words), np.int32) if classes is None else classes
        classes[words.boundaries] = self._class_with["end"]
        for place in self._places - {"end"}:
            slots = words.boundaries[:-1] + 1 if place == "start" else words.after_hyphens
            if len(slots):
                classes[slots] = unite(self._class_with[place], classes.take(slots))
        return classes

    def find(self, words: Words) -> Matches:
        if not self._reads_tokens or words.keep_whitespace:
            whole = whole_words(words) if self._has_whole_words else None
            found = self._walk(words, whole)
            if whole and len(whole.marks):
                found = found.take(np.flatnonzero(whole.allow(found)))
            return found.without(
                numbering(words, self._numbering) if self._numbering and found.total else None
            )
        # spaCy's patterns see every token. Among words, a match cannot start or end with a hyphen or a space.
        tokens = Words(words.table, True, words.ignored, keep_whitespace=True)
        found = self._walk(tokens)
        firsts, lasts = (
            words.slot_of_token[tokens.tokens[slots]] for slots in (found.starts, found.ends - 1)
        )
        return Matches(firsts, lasts + 1).take(np.flatnonzero((firsts > 0) & (lasts > 0)))

    def _walk(self, words: Words, whole: WholeWords | None = None) -> Matches:
        automaton, classes = self._automaton, self._classes(words, whole)
        if automaton.n_registers:
            return self._walk_with_registers(words, classes)
        # The first step is taken once per class, since most words start nothing.
        openings = automaton.advance(0, automaton.START, np.arange(len(automaton.classes.items)))
        starts = (openings > 3).take(classes).nonzero()[0]
        steps = openings.take(classes.take(starts))
        found = []
        for length in range(1, MAX_LENGTH + 1):
            if not len(starts):
                break
            steps = automaton.advance(0, steps >> 1, classes[length:].take(starts))
            ended = starts.take((steps & 1).astype(bool).nonzero()[0])
            if len(ended):
                found.append(Matches(ended, ended + length))
            alive = (steps > 3).nonzero()[0]
            starts, steps = starts.take(alive), steps.take(alive)
        if len(starts):
            rows = self._still_wanted(starts, found)
            self._refuse_any_ending(words, classes, starts[rows] + MAX_LENGTH + 1, steps[rows] >> 1)
        return Matches.joined(found)

    def _walk_with_registers(self, words: Words, classes: Array) -> Matches:
        """The frontier forks wherever a word could go into different registers."""
        automaton = self._automaton
        starts = np.arange(len(classes))
        states = np.full(len(starts), automaton.START, np.int32)
        registers = np.broadcast_to(np.int64(0), (len(starts), automaton.n_registers))
        found = []
        # References can be checked a little beyond the limit, which spares a refusal where they fail.
        last_length = MAX_SPAN if automaton.checks and not self._is_bounded else MAX_LENGTH
        for length in range(last_length + 1):
            current, forks = classes[length:].take(starts), []
            for number, action in enumerate(automaton.actions):
                steps = automaton.advance(number, states, current)
                if number == 0 and len(ended := (steps & 1).nonzero()[0]):
                    found.append(self._checked(words, starts[ended], length, registers[ended]))
                    if length > MAX_LENGTH and found[-1].total:
                        _refuse_length(words, int(found[-1].ends[0]))
                alive = (steps > 3).nonzero()[0]
                filled = registers[alive]
                filled[:, list(action)] |= 1 << length
                forks.append((starts[alive], steps[alive] >> 1, filled))
            starts, states, registers = map(np.concatenate, zip(*forks))
            if length == MAX_LENGTH:
                rows = self._still_wanted(starts, found)
                starts, states, registers = starts[rows], states[rows], registers[rows]
            if not len(starts):
                break
            check_frontier(len(starts), words)
        self._refuse_any_ending(words, classes, starts + last_length + 1, states)
        return Matches.joined(found).without_repeats()

    def _still_wanted(self, starts: Array, found: list[Matches]) -> Array:
        """For each start that has reached the limit, whether a longer match from it would count."""
        if self._is_shortest and not self._is_bounded:
            return ~np.isin(starts, Matches.joined(found).starts)
        return np.full(len(starts), not self._is_bounded)

    def _refuse_any_ending(self, words: Words, classes: Array, slots: Array, states: Array) -> None:
        """Follow paths that are past the limit. Two that reach one slot in one state go on as one."""
        seen: set[int] = set()
        while new := set((slots << 32 | states).tolist()) - seen:
            seen |= new
            slots, states = np.divmod(np.array(sorted(new)), 1 << 32)
            actions = range(len(self._automaton.actions))
            steps = np.concatenate(
                [self._automaton.advance(action, states, classes[slots]) for action in actions]
            )
            slots = np.tile(slots, len(actions))
            if (steps & 1).any():
                _refuse_length(words, int(slots[(steps & 1).argmax()]))
            slots, states = slots[steps > 3] + 1, steps[steps > 3] >> 1

    def _checked(self, words: Words, starts: Array, length: int, registers: Array) -> Matches:
        """The matches whose references hold, cut down to run from their first member to their last."""
        for check in self._automaton.checks:
            holds = _relation_holds(check, words, starts, registers)
            starts, registers = starts[holds], registers[holds]
        members = member_masks(np.full(len(starts), length), registers[:, GAP_REGISTER])
        first, last = lowest_bit(members), highest_bit(members)
        return Matches(starts + first, starts + last + 1, member_masks(last + 1, members) >> first)


def _refuse_length(words: Words, end: int) -> NoReturn:
    last = words.tokens[end - 1 : end]
    source = words.table.sources[words.table.doc_of(last)[0]] or "the text"
    ending = " ".join(words.column("orth").at(slice(end - 5, end)).tolist())
    raise MweError(
        f"A match in {source} has over {MAX_LENGTH} words (it ends in {ending!r}). Limit the repeats, as in "
        f"{{1,8}}, or give `max_length={MAX_LENGTH}` to pass over longer matches."
    )


def _relation_holds(check: Check, words: Words, starts: Array, registers: Array) -> Array:
    """A name that matched several words means the last of them, and one that matched none fails."""
    relation, table = check.relation, words.table
    pending, targets = registers[:, check.register].copy(), registers[:, check.target_register]
    holds: Array = (pending == 0) | (targets != 0)
    target_tokens = words.tokens.take(starts + highest_bit(targets))

    def value(attribute: str, tokens: Array) -> Array:
        column = table.column("orth" if attribute == "lower" else attribute).at(tokens)
        return folded_hash_of(column) if attribute in ("lower", "lemma") else hash_of(column)

    while len(rows := np.flatnonzero(pending)):
        tokens = words.tokens.take(starts[rows] + lowest_bit(pending[rows]))
        if relation.attribute != "head":
            is_so = value(relation.attribute, tokens) == value(relation.target_attribute, target_tokens[rows])
        else:
            is_so = tokens + (0 if table.heads is None else table.heads[tokens]) == target_tokens[rows]
        holds[rows] &= is_so != relation.negated
        pending &= pending - 1
    return holds
