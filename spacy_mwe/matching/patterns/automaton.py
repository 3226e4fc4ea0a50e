"""Patterns as an automaton over classes of words. Only the part that the text reaches is ever built."""

from collections.abc import Callable, Hashable, Sequence
from functools import partial
from typing import Generic, NamedTuple, TypeVar

import numpy as np

from ...support.arrays import Array, distinct
from ...support.errors import MweError
from .tree import AllOf, Anchor, AnyOf, Chain, Condition, Either, Gap, Node, Not, Relation, Repeat, Test, Word

MAX_POSITIONS = 100_000  # in all patterns, with repeats written out
MAX_STATES = 30_000
MAX_REFERENCES = 60

H = TypeVar("H", bound=Hashable)

# What is true of a word: the tests that it passes, and the places ("start", "end", "hyphen") just before it.
Facts = frozenset[Test | str]

# Register 0 collects the words of gaps. The others collect named words, and words that refer to them.
GAP_REGISTER = 0


class Numbering(Generic[H]):
    """Numbers things from 1 as they come, since 0 marks a cell that has not been computed."""

    def __init__(self, *first: H) -> None:
        self.items: list[H] = [first[0], *first]
        self._numbers = {item: number for number, item in enumerate(first, 1)}

    def __call__(self, item: H) -> int:
        if item not in self._numbers:
            if len(self.items) > MAX_STATES:
                raise MweError(
                    "These patterns are too intricate to match. Use fewer optional and repeated parts."
                )
            self._numbers[item] = len(self.items)
            self.items.append(item)
        return self._numbers[item]


class LazyTable:
    """A table of a function of two small integers, filled in as its cells are asked for."""

    def __init__(self, compute: Callable[[int, int], int]) -> None:
        self._compute = compute
        self._cells = np.zeros((64, 64), np.int32)

    def lookup(self, rows: Array | int, columns: Array, height: int, width: int) -> Array:
        old_height, stride = self._cells.shape
        if height > old_height or width > stride:
            grown = np.zeros(
                (max(old_height, 1 << height.bit_length()), max(stride, 1 << width.bit_length())), np.int32
            )
            grown[:old_height, :stride] = self._cells
            self._cells, stride = grown, grown.shape[1]
        cells = rows * stride + columns
        values = self._cells.take(cells)
        if np.count_nonzero(values) < len(values):
            for cell in distinct(cells[values == 0]).tolist():
                self._cells.flat[cell] = self._compute(*divmod(cell, stride))
            values = self._cells.take(cells)
        return values


class Limits(NamedTuple):
    """Conditions on every match, whichever pattern made it."""

    min_length: int
    max_length: int | None
    never: Condition  # true of no member
    not_at_edges: AnyOf  # true of neither the first member nor the last, unless a hyphen joins it on


class Check(NamedTuple):
    relation: Relation
    register: int
    target_register: int


class _Step(NamedTuple):
    condition: Condition
    action: frozenset[int]  # the registers that the word goes into
    target: int


class _State(NamedTuple):
    positions: frozenset[int]
    members: int = 0
    may_end: bool = False


class Automaton:
    """A transition is 2 * state + 1 if a match ends before the word, and 2 * state otherwise."""

    DEAD, START = 1, 2

    def __init__(self, patterns: Sequence[Node], limits: Limits) -> None:
        self._limits = limits
        self._steps: list[list[_Step]] = []
        self._jumps: list[list[tuple[str | None, int]]] = []
        self._registers: dict[Hashable, int] = {"gap": GAP_REGISTER}
        self._checks: dict[Check, None] = {}
        self._final, first = self._position(), self._position()
        for pattern in patterns:
            self._pattern = pattern
            self._jumps[self._add(pattern, first, False)].append((None, self._final))
        if len(self._checks) > MAX_REFERENCES:
            raise MweError(f"Patterns can refer to named words at most {MAX_REFERENCES} times in all.")
        self.checks = list(self._checks)
        self.actions = sorted(
            {step.action for steps in self._steps for step in steps} | {frozenset()}, key=sorted
        )
        self.n_registers = len(self._registers) if len(self.actions) > 1 else 0
        self.classes: Numbering[Facts] = Numbering(frozenset())
        self._states = Numbering(_State(frozenset()), _State(frozenset([first])))
        self._unions = LazyTable(lambda a, b: self.classes(self.classes.items[a] | self.classes.items[b]))
        self._transitions = [LazyTable(partial(self._transition, action=action)) for action in self.actions]

    def unite(self, first: Array | int, second: Array) -> Array:
        """The classes that have the facts of both."""
        size = len(self.classes.items)
        return self._unions.lookup(first, second, size, size)

    def advance(self, action: int, states: Array | int, classes: Array) -> Array:
        return self._transitions[action].lookup(
            states, classes, len(self._states.items), len(self.classes.items)
        )

    def _position(self) -> int:
        if len(self._steps) > MAX_POSITIONS:
            raise MweError(f"With repeats written out, patterns can have at most {MAX_POSITIONS:,} parts.")
        self._steps.append([])
        self._jumps.append([])
        return len(self._steps) - 1

    def _add(self, node: Node, start: int, in_gap: bool) -> int:
        """Add the paths of `node` from `start`, and return where they end."""
        if isinstance(node, Chain):
            for part in node.parts:
                start = self._add(part, start, in_gap)
            return start
        if isinstance(node, Gap):
            return self._add(node.part, start, True)
        end = self._position()
        if isinstance(node, Word):
            self._steps[start].append(_Step(node.condition, self._action(node, in_gap), end))
        elif isinstance(node, Anchor):
            self._jumps[start].append((node.place, end))
        elif isinstance(node, Either):
            for part in node.parts:
                self._jumps[self._add(part, start, in_gap)].append((None, end))
        else:
            self._add_repeat(node, start, end, in_gap)
        return end

    def _add_repeat(self, node: Repeat, start: int, end: int, in_gap: bool) -> None:
        for done in range(node.least if node.most is None else node.most):
            if done >= node.least:
                self._jumps[start].append((None, end))
            start = self._add(node.part, start, in_gap)
        if node.most is None:
            loop = self._position()
            self._jumps[start].append((None, loop))
            self._jumps[self._add(node.part, loop, in_gap)].append((None, loop))
            start = loop
        self._jumps[start].append((None, end))

    def _action(self, word: Word, in_gap: bool) -> frozenset[int]:
        def register(owner: Hashable) -> int:
            return self._registers.setdefault((self._pattern, owner), len(self._registers))

        registers = {GAP_REGISTER} if in_gap else set()
        if word.name:
            registers.add(register(word.name))
        for relation in word.relations:
            registers.add(register(word))
            self._checks[Check(relation, register(word), register(relation.target))] = None
        return frozenset(registers)

    def _transition(self, state_number: int, class_number: int, action: frozenset[int]) -> int:
        state = self._states.items[state_number]
        facts = self.classes.items[class_number]
        limits = self._limits
        reached, pending = set(state.positions), list(state.positions)
        while pending:
            new = {
                to for place, to in self._jumps[pending.pop()] if place is None or place in facts
            } - reached
            reached |= new
            pending += new
        accepts = self._final in reached and state.may_end and state.members >= limits.min_length
        targets = frozenset(
            step.target
            for position in reached
            for step in self._steps[position]
            if step.action == action and "end" not in facts and _holds(step.condition, facts)
        )
        after = state._replace(positions=targets)
        if GAP_REGISTER not in action:
            is_joined = "hyphen" in facts and state.members > 0
            started_badly = state.members == 1 and not state.may_end and not is_joined
            # Without a maximum, counting on would only multiply the states.
            members = min(
                state.members + 1, limits.max_length + 1 if limits.max_length else limits.min_length + 1
            )
            after = _State(targets, members, is_joined or not _holds(limits.not_at_edges, facts))
            if started_badly or members > (limits.max_length or members) or _holds(limits.never, facts):
                return 2 * self.DEAD + accepts
        return 2 * (self._states(after) if targets else self.DEAD) + accepts


def _holds(condition: Condition, facts: Facts) -> bool:
    if isinstance(condition, AllOf):
        return all(_holds(part, facts) for part in condition.parts)
    if isinstance(condition, AnyOf):
        return any(_holds(part, facts) for part in condition.parts)
    return not _holds(condition.part, facts) if isinstance(condition, Not) else condition in facts
