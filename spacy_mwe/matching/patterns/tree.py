"""What a pattern means, whichever notation it was written in."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass
from typing import Literal

from ...languages.spacy_languages import UPOS
from ...languages.spelling import fold
from ...support.errors import MweError

MAX_LENGTH = 32  # words in a match, its gaps included
MAX_NESTING = 40
QUANTIFIER = r"[?*+]|\{ *(\d{1,9}( *, *\d{0,9})?|, *\d{1,9}) *\}"

_SIGNS = {"?": (0, 1), "*": (0, None), "+": (1, None)}


@dataclass(frozen=True, eq=False)
class Test:
    """A test on one column. `needs` is the annotation without which it makes no sense."""

    column: str
    accepts: Callable[[str], object]
    needs: str | None = None
    values: frozenset[str] = frozenset()  # the values that it names, if it is a plain comparison


@dataclass(frozen=True, eq=False)
class AllOf:
    parts: tuple[Condition, ...] = ()


@dataclass(frozen=True, eq=False)
class AnyOf:
    parts: tuple[Condition, ...]


@dataclass(frozen=True, eq=False)
class Not:
    part: Condition


Condition = Test | AllOf | AnyOf | Not


@dataclass(frozen=True)
class Relation:
    """This word's `attribute` equals that of the word named `target` or, for "head", is that word."""

    attribute: str
    target: str
    target_attribute: str
    negated: bool = False


@dataclass(frozen=True, eq=False)
class Word:
    condition: Condition = AllOf()
    name: str | None = None
    relations: tuple[Relation, ...] = ()


@dataclass(frozen=True, eq=False)
class Chain:
    parts: tuple[Node, ...]


class TokenChain(Chain):
    """One of spaCy's token patterns, for which hyphens and whitespace are tokens like any other."""


class CqlQuery(TokenChain):
    """A query in CQL. By default its matches are those that CQP gives."""


@dataclass(frozen=True, eq=False)
class Either:
    parts: tuple[Node, ...]


@dataclass(frozen=True, eq=False)
class Repeat:
    part: Node
    least: int
    most: int | None


@dataclass(frozen=True, eq=False)
class Gap:
    """Words that must be there, but are not members."""

    part: Node


@dataclass(frozen=True, eq=False)
class Anchor:
    """A place between words: the start or end of the sentence, or a hyphen that joins two words."""

    place: Literal["start", "end", "hyphen"]


Node = Word | Chain | Either | Repeat | Gap | Anchor

ATTRIBUTES = ("orth", "lower", "lemma", "pos", "tag", "morph", "dep")


def testing(attribute: str, accepts: Callable[[str], object], values: Collection[str] = ()) -> Test:
    """A test on one of ATTRIBUTES. `accepts` gets a lower-cased form under "lower"."""
    column = "orth" if attribute == "lower" else attribute
    needs = None if column == "orth" else column
    if attribute == "pos" and not (values and UPOS.issuperset(values)):
        needs = "any tag"
    test = (lambda word: accepts(fold(word))) if attribute == "lower" else accepts
    return Test(column, test, needs, frozenset(values))


def one_of(attribute: str, values: Collection[str]) -> Test:
    return testing(attribute, frozenset(values).__contains__, values)


def word_of(condition: Condition, name: str | None = None, relations: tuple[Relation, ...] = ()) -> Node:
    """A word. One that asks for a hyphen also accepts a joining hyphen, although that is not a word."""
    tests = condition.parts if isinstance(condition, AllOf | AnyOf) else (condition,)
    word = Word(condition, name, relations)
    if any(isinstance(test, Test) and test.values & {"-", "HYPH"} for test in tests):
        return Either((word, Anchor("hyphen")))
    return word


def bounds_of(quantifier: str) -> tuple[int, int | None]:
    """The least and the most repeats that ?, *, +, {n}, {m,n}, {m,} or {,n} stands for."""
    if quantifier in _SIGNS:
        return _SIGNS[quantifier]
    least, comma, most = quantifier.replace(" ", "").strip("{}").partition(",")
    if not comma:
        return int(least), int(least)
    return int(least or 0), int(most) if most else None


def repeated(part: Node, least: int, most: int | None) -> Repeat:
    if max(least, most or 0) > MAX_LENGTH:
        raise MweError(f"a match has at most {MAX_LENGTH} words, so no more repeats than that are allowed")
    if most is not None and most < least:
        raise MweError("the smaller number of repeats goes first")
    return Repeat(part, least, most)


def walk(node: Node | Condition) -> Iterator[Node | Condition]:
    """The node and everything in it, conditions included."""
    yield node
    if isinstance(node, Word):
        yield from walk(node.condition)
    elif isinstance(node, Repeat | Gap | Not):
        yield from walk(node.part)
    elif isinstance(node, Chain | Either | AllOf | AnyOf):
        for part in node.parts:
            yield from walk(part)


def needs_of(pattern: Node) -> set[str]:
    """The annotation that a pattern reads."""
    needs: set[str | None] = set()
    for node in walk(pattern):
        if isinstance(node, Test):
            needs.add(node.needs)
        elif isinstance(node, Word):
            attributes = {a for r in node.relations for a in (r.attribute, r.target_attribute)}
            needs |= {"any tag" if attribute == "pos" else attribute for attribute in attributes}
    return {need for need in needs if need and need not in ("orth", "lower")}


def required_words(node: Node | Condition) -> list[list[Test]]:
    """Lists of tests on forms or lemmas. Every match has, for each list, a word with a value that one of them names."""
    if isinstance(node, Test):
        return [[node]] if node.values and node.column in ("orth", "lemma") else []
    if isinstance(node, Word):
        return required_words(node.condition)
    if isinstance(node, Gap) or (isinstance(node, Repeat) and node.least):
        return required_words(node.part)
    if isinstance(node, Chain | AllOf):
        return [tests for part in node.parts for tests in required_words(part)]
    if isinstance(node, Either | AnyOf) and all(options := list(map(required_words, node.parts))):
        # The longest word of each option is likely its rarest.
        return [[test for own in options for test in max(own, key=_shortest_value)]]
    return []


def _shortest_value(tests: list[Test]) -> int:
    return min(len(value) for test in tests for value in test.values)


def unknown_name(pattern: Node) -> str | None:
    """A name that some word refers to and no word has."""
    words = [node for node in walk(pattern) if isinstance(node, Word)]
    return min(
        {r.target for word in words for r in word.relations} - {word.name for word in words}, default=None
    )
