"""Patterns in mwetoolkit's XML notation."""

import re
from collections.abc import Callable
from dataclasses import replace
from typing import NoReturn

from ...languages.spelling import clean
from ...support.errors import MweError
from ...support.safe_xml import Element
from . import tree
from .tree import AllOf, Anchor, AnyOf, Chain, Condition, Either, Gap, Node, Not, Relation, Test

_ATTRIBUTES = {"surface": "orth", "lemma": "lemma", "pos": "pos", "syn": "dep"}
_GROUP = {"id", "repeat", "ignore", "anchor_start", "anchor_end"}
_ALLOWED = {
    "pat": _GROUP,
    "either": _GROUP,
    "entry": {"entryid"},  # the first releases wrote patterns as a dictionary
    "w": {*_ATTRIBUTES, "id", "syndep", "neg", "repeat", "ignore"},
    "neg": set(_ATTRIBUTES),
}
_BACK = re.compile(rf"back:(.+)\.({'|'.join(_ATTRIBUTES)})")


def from_xml_pattern(element: Element, place: str = "Pattern") -> Node:
    """One `<pat>`. `place` names its file, for errors."""
    return _Compiler(element, place).compile()


class _Compiler:
    def __init__(self, root: Element, place: str) -> None:
        self._root, self._place = root, place
        self._referrers: dict[str, Element] = {}

    def compile(self) -> Node:
        # Naming a word slows the search, so a first pass finds which names are referred to.
        self._node(self._root, 0)
        names = [word.get("id") for word in self._root.iter("w")]
        for name, referrer in self._referrers.items():
            if names.count(name) != 1:
                self._fail(referrer, f'exactly one <w> of this pattern must have id="{name}"')
        if not names:
            self._fail(self._root, "this pattern has no <w>")
        return self._node(self._root, 0)

    def _fail(self, element: Element, problem: str) -> NoReturn:
        raise MweError(f"{self._place}, line {element.sourceline}: {problem}.")

    def _check(self, element: Element, tags: tuple[str, ...]) -> None:
        if element.tag not in tags:
            remedy = '; refer back with <w lemma="back:ID.lemma"/>' if element.tag.startswith("back") else ""
            self._fail(element, f"expected <{'> or <'.join(tags)}>, found <{element.tag}>{remedy}")
        if unknown := set(element.attrib) - _ALLOWED[element.tag]:
            known = ", ".join(sorted(_ALLOWED[element.tag]))
            self._fail(element, f"<{element.tag}> has no attribute {min(unknown)!r}; it takes {known}")

    def _node(self, element: Element, depth: int) -> Node:
        self._check(element, ("pat", "either", "w") if depth or element.tag != "entry" else ("entry",))
        if depth > tree.MAX_NESTING:
            self._fail(element, f"a pattern nests at most {tree.MAX_NESTING} deep")
        if element.tag == "w":
            node = self._word(element)
        else:
            parts = tuple(self._node(child, depth + 1) for child in element)
            node = Either(parts) if element.tag == "either" else Chain(parts)
        if repeat := element.get("repeat", "").replace(" ", ""):
            node = self._repeated(node, repeat, element)
        if _is_set(element, "ignore"):
            node = Gap(node)
        if _is_set(element, "anchor_start"):
            node = Chain((Anchor("start"), node))
        return Chain((node, Anchor("end"))) if _is_set(element, "anchor_end") else node

    def _repeated(self, node: Node, repeat: str, element: Element) -> Node:
        if not re.fullmatch(tree.QUANTIFIER, repeat):
            self._fail(element, f"repeat is one of *, +, ?, {{n}} and {{m,n}}, not {repeat!r}")
        least, most = tree.bounds_of(repeat)
        try:
            # No match is longer than the limit, so a bound beyond it is no bound.
            return tree.repeated(node, least, None if most and most > tree.MAX_LENGTH else most)
        except MweError as error:
            self._fail(element, str(error))

    def _word(self, element: Element) -> Node:
        negated = element.get("neg", "").split(":")
        if lacking := set(negated) - {"", *element.attrib}:
            self._fail(element, f"neg names {min(lacking)!r}, which this <w> does not have")
        tests = [(name, value, name in negated) for name, value in element.items() if name in _ATTRIBUTES]
        for child in element:
            self._check(child, ("neg",))
            tests += [(name, value, True) for name, value in child.items()]
        conditions: list[Condition] = []
        relations = []
        for name, value, is_negated in tests:
            if back := _BACK.fullmatch(value):
                relations.append(Relation(_ATTRIBUTES[name], back[1], _ATTRIBUTES[back[2]], is_negated))
            elif value.startswith("back:"):
                self._fail(element, f"expected a reference such as back:ID.lemma, not {value!r}")
            elif name == "syn" and re.search(r":>?\d", value):
                self._fail(element, 'a head cannot be given by its number; use syndep="RELATION:ID"')
            elif value.strip("*") or (value and is_negated):
                condition = _condition(name, value)
                conditions.append(Not(condition) if is_negated else condition)
        if syndep := element.get("syndep"):
            label, _, head = syndep.rpartition(":")
            if not label or not head:
                self._fail(element, f'expected syndep="RELATION:ID", not {syndep!r}')
            conditions.append(tree.testing("dep", _wildcard(label)))
            relations.append(Relation("head", head, "head"))
        self._referrers |= {relation.target: element for relation in relations}
        own_name = element.get("id") if element.get("id") in self._referrers else None
        return tree.word_of(AllOf(tuple(conditions)), own_name, tuple(relations))


def _is_set(element: Element, flag: str) -> bool:
    return element.get(flag, "").lower() not in ("", "false", "no", "0")


def _condition(name: str, value: str) -> Condition:
    if name == "syn":
        return tree.testing("dep", _wildcard(re.sub(r"^\*?;|:[*;]*$", "", value)))
    accepts, values = _wildcard(value), frozenset(() if "*" in value else [value])
    if name != "pos":
        return tree.testing(_ATTRIBUTES[name], accepts, values)
    universal = Test("pos", accepts, "any tag", values)
    own = replace(universal, column="tag")
    if values:
        return AnyOf((universal, own))
    # Where words have both kinds of tag, N* is meant for NN and NNS, and must not find NUM.
    return AnyOf((own, AllOf((universal, Not(Test("tag", bool))))))


def _wildcard(value: str) -> Callable[[str], object]:
    """Only `*` is special. Each piece between two is found once, so nothing backtracks."""
    first, *others = map(re.escape, clean(value).split("*"))
    rest = "".join(f"(?>.*?{piece})" for piece in others[:-1]) + "".join(f".*{last}" for last in others[-1:])
    matches = re.compile(first + rest, re.DOTALL).fullmatch
    return lambda string: matches(clean(string))
