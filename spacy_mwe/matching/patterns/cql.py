"""CQL, as the Corpus Workbench's CQP reads it: quoted values are regular expressions for a whole token."""

import re
import unicodedata
from collections.abc import Callable
from dataclasses import replace

from ...languages.spacy_languages import UPOS
from . import tree
from .syntax import ALIASES, Parser, PatternError, parse_pattern
from .tree import (
    AllOf,
    Anchor,
    AnyOf,
    Chain,
    Condition,
    CqlQuery,
    Either,
    Node,
    Not,
    Relation,
    Repeat,
    Test,
    Word,
)

_ALIASES = ALIASES | {"word": "orth", "lc": "lower"}
_QUOTED = r""""((?:[^"\\]|\\.|"")*)"|'((?:[^'\\]|\\.|'')*)'"""
_PLAIN_CHOICES = re.compile(r"\(?\w+(\|\w+)*\)?")
# Our own notation accepts these, but only CQL has them.
_SIGNS = re.compile(r"&|\swithin\s+s\s*$|\[\s*word\s*=")
_TAG_TEST = re.compile(r'\b(pos|tag)\s*!?=\s*"([^"]*)"')
_WILDCARD = re.compile(r"\.[*+?]")


def parse_either(text: str, place: str = "Pattern", cql: bool | None = None) -> Node:
    """Unless `cql` chooses, a pattern is CQL if it has something that only CQL has."""
    if cql is not None:
        return _CqlParser(text, place).parse() if cql else parse_pattern(text, place)
    readings = [parse_pattern, lambda text, place: _CqlParser(text, place).parse()]
    first, second = reversed(readings) if _looks_like_cql(text) else readings
    try:
        return first(text, place)
    except PatternError as error:
        try:
            return second(text, place)
        except PatternError as other:
            # The reading that got further is more likely the one that was meant.
            raise (other if other.column > error.column else error) from None


def _looks_like_cql(text: str) -> bool:
    """No tag is called "NN.*", and no universal one "JJ"."""
    return bool(_SIGNS.search(re.sub(_QUOTED, '""', text))) or any(
        _WILDCARD.search(value) or (name == "pos" and value not in UPOS)
        for name, value in _TAG_TEST.findall(text)
    )


def differs_as_cql(text: str) -> bool:
    """Whether a pattern in our own notation would be a query for something else."""
    try:
        is_ours = not isinstance(parse_either(text), CqlQuery) and bool(parse_either(text, cql=True))
    except PatternError:
        return False
    return is_ours and any(re.search(r"[|.*+?\[(\\]", "".join(each)) for each in re.findall(_QUOTED, text))


class _CqlParser(Parser):
    _END_OF_CHAIN = r"(?=[|);&]|::|within\b|$)"

    def _whole(self) -> Node:
        query = self._alternatives()
        if self._take("::|&"):
            query = self._constrained(query)
            while self._take("&"):
                query = self._constrained(query)
        if self._take(r"within\b") and not self._take(r"s\b|<s */>"):
            self._fail("only 'within s' is known. To choose documents by their fields, give `where`")
        self._take(";")
        return CqlQuery((query,))

    def _constrained(self, query: Node) -> Node:
        found = self._take(r"(\w+)\.(\w+) *(!?)= *(\w+)\.(\w+)") or self._fail(
            "expected a test such as a.lemma = b.lemma"
        )
        if not any(isinstance(node, Word) and node.name == found[1] for node in tree.walk(query)):
            self._fail(f"no token has the label {found[1]!r}", self._last_start)
        relation = Relation(self._attribute(found[2]), found[4], self._attribute(found[5]), bool(found[3]))
        return _with_relation(query, found[1], relation)

    def _attribute(self, name: str) -> str:
        if (attribute := _ALIASES.get(name, name)) not in tree.ATTRIBUTES:
            self._fail(
                f"unknown attribute {name!r}; use word, lemma, pos, tag, lc, morph or dep", self._last_start
            )
        return attribute

    def _bare_atom(self) -> Node:
        if found := self._take(r"<(/?)s>"):
            return Anchor("end" if found[1] else "start")
        if self._take(r"\("):
            opened, node = self._last_start, self._alternatives()
            return node if self._take(r"\)") else self._fail("this bracket is never closed", opened)
        self._take("@")  # The target only matters for sorting in CQP.
        name = found[1] if (found := self._take(r"(\w+) *:(?!:)")) else None
        if not self._take(r"\["):
            return Word(self._test("orth"), name)
        opened = self._last_start
        condition = AllOf() if self._take(r"(?=\])") else self._any()
        return (
            Word(condition, name) if self._take(r"\]") else self._fail("this bracket is never closed", opened)
        )

    def _any(self) -> Condition:
        options = [self._all()]
        while self._take(r"\|"):
            options.append(self._all())
        return AnyOf(tuple(options)) if len(options) > 1 else options[0]

    def _all(self) -> Condition:
        parts = [self._condition()]
        while self._take("&"):
            parts.append(self._condition())
        return AllOf(tuple(parts)) if len(parts) > 1 else parts[0]

    def _condition(self) -> Condition:
        if found := self._take(r"[!(]"):
            self._depth += 1
            if self._depth > tree.MAX_NESTING:
                self._fail(f"a pattern nests at most {tree.MAX_NESTING} deep")
            inner = Not(self._condition()) if found[0] == "!" else self._any()
            self._depth -= 1
            return inner if found[0] == "!" or self._take(r"\)") else self._fail("expected )")
        found = self._take(r"(\w+) *(!?)=") or self._fail('expected a test such as lemma="take"')
        test = self._test(self._attribute(found[1]))
        return Not(test) if found[2] else test

    def _test(self, attribute: str) -> Condition:
        quoted = self._take(_QUOTED) or self._fail("expected a quoted value, or [tests]")
        start, text = (
            self._last_start,
            (quoted[1] or "").replace('""', '"') + (quoted[2] or "").replace("''", "'"),
        )
        flags = found[1] if (found := self._take(r"%([cdl]+)")) else ""
        accepts = self._whole_match(re.escape(text) if "l" in flags else text, flags, start)
        is_plain = _PLAIN_CHOICES.fullmatch(text) and not {*flags} & {"d", "l"}
        values = text.strip("()").split("|") if is_plain else []
        if attribute == "pos" and not (values and {*values} <= {*UPOS}):
            # In CQP's corpora, `pos` is the fine tag.
            fine, universal = (Test(column, accepts, "any tag") for column in ("tag", "pos"))
            has_no_fine = Test("tag", "".__eq__, "any tag")
            return AnyOf((fine, universal if values else AllOf((has_no_fine, universal))))
        return tree.testing(attribute, accepts, values if attribute in ("orth", "lower", "lemma") else ())

    def _whole_match(self, expression: str, flags: str, start: int) -> Callable[[str], object]:
        import regex  # It has POSIX classes and Unicode properties, as CQP does.

        try:
            compiled = regex.compile(
                _unaccented(expression) if "d" in flags else expression, regex.I if "c" in flags else 0
            )
        except (regex.error, OverflowError, RecursionError) as error:
            self._fail(f"bad regular expression ({error})", start)
        return (lambda value: compiled.fullmatch(_unaccented(value))) if "d" in flags else compiled.fullmatch


def _unaccented(text: str) -> str:
    return "".join(each for each in unicodedata.normalize("NFD", text) if not unicodedata.combining(each))


def _with_relation(node: Node, name: str, relation: Relation) -> Node:
    if isinstance(node, Word) and node.name == name:
        return replace(node, relations=(*node.relations, relation))
    if isinstance(node, Chain | Either):
        return replace(node, parts=tuple(_with_relation(part, name, relation) for part in node.parts))
    return replace(node, part=_with_relation(node.part, name, relation)) if isinstance(node, Repeat) else node
