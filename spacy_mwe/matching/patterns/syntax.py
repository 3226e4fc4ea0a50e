"""The parser of the pattern language, which docs/patterns.md describes."""

import re
from collections.abc import Callable
from dataclasses import replace
from typing import Literal, NoReturn

from ...languages.spacy_languages import UPOS
from ...languages.spelling import clean, fold
from ...support.errors import MweError
from . import tree
from .tree import AllOf, Anchor, AnyOf, Chain, Condition, Either, Gap, Node, Not, Relation, Test, Word

MAX_CHARACTERS = 20_000

ALIASES = {"form": "orth", "text": "orth", "upos": "pos", "xpos": "tag", "feats": "morph", "deprel": "dep"}
_ANCHORS: dict[str, Literal["start", "end", "hyphen"]] = {"^": "start", "$": "end", "-": "hyphen"}
_QUOTED = r'"((?:[^"\\]|\\.)*)"' + r"|'((?:[^'\\]|\\.)*)'(?!\w)"


class PatternError(MweError):
    """A syntax error. Its first line says all; the next two draw an arrow to the column."""

    def __init__(self, problem: str, pattern: str = "", column: int = 0, place: str = "Pattern") -> None:
        start = max(0, column - 60)
        arrow = f"  {pattern[start : column + 40]}\n  {' ' * (column - 1 - start)}^"
        super().__init__(f"{place}, column {column}: {problem}.\n{arrow}" if column else problem)
        self.column = column


def parse_pattern(text: str, place: str = "Pattern") -> Node:
    """`place` says where the text came from, for errors."""
    return Parser(text, place).parse()


class Parser:
    """Its grammar of sequences is CQL's too."""

    _END_OF_CHAIN = r"(?=[|)]|$)"

    def __init__(self, text: str, place: str) -> None:
        self._text, self._place = clean(text).replace("\t", " "), place
        self._at = self._last_start = self._depth = 0

    def parse(self) -> Node:
        if len(self._text) > MAX_CHARACTERS:
            self._fail(
                f"a pattern has at most {MAX_CHARACTERS:,} characters; use a lexicon for lists",
                MAX_CHARACTERS,
            )
        pattern = self._whole()
        if not self._take("$"):
            self._fail(f"unexpected {self._text[self._at]!r}")
        if name := tree.unknown_name(pattern):
            self._fail(f"no word is named {name!r}; name one as in {name}:NOUN", self._text.find(f"@{name}"))
        return pattern

    def _whole(self) -> Node:
        return self._alternatives()

    def _take(self, expression: str, skip_space: bool = True) -> re.Match[str] | None:
        while skip_space and self._text[self._at : self._at + 1].isspace():
            self._at += 1
        if found := re.compile(expression).match(self._text, self._at):
            self._last_start, self._at = self._at, found.end()
        return found

    def _fail(self, problem: str, at: int | None = None) -> NoReturn:
        raise PatternError(problem, self._text, (self._at if at is None else at) + 1, self._place)

    def _alternatives(self) -> Node:
        options = [self._chain()]
        while self._take(r"\|"):
            options.append(self._chain())
        conditions = [o.condition for o in options if isinstance(o, Word) and not o.name and not o.relations]
        if len(options) > 1 and len(conditions) == len(options):
            return Word(AnyOf(tuple(conditions)))
        return Either(tuple(options)) if len(options) > 1 else options[0]

    def _chain(self) -> Node:
        parts = [self._quantified()]
        while not self._take(self._END_OF_CHAIN):
            parts.append(self._quantified())
        return Chain(tuple(parts)) if len(parts) > 1 else parts[0]

    def _quantified(self) -> Node:
        node = self._atom()
        if not self._take(r"(?=[?*+{])"):
            return node
        found = self._take(tree.QUANTIFIER) or self._fail("expected repeats such as {2}, {1,3} or {2,}")
        try:
            return tree.repeated(node, *tree.bounds_of(found[0]))
        except MweError as error:
            self._fail(str(error), self._last_start)

    def _atom(self) -> Node:
        self._depth += 1
        if self._depth > tree.MAX_NESTING:
            self._fail(f"a pattern nests at most {tree.MAX_NESTING} deep")
        node = self._bare_atom()
        self._depth -= 1
        return node

    def _bare_atom(self) -> Node:
        if found := self._take(r"[$^-]"):
            return Anchor(_ANCHORS[found[0]])
        if self._take(r"~"):
            return Gap(self._atom() if self._take(r"""(?=[\w(\[!"'/])""", skip_space=False) else Word())
        if self._take(r"\("):
            opened, node = self._last_start, self._alternatives()
            return node if self._take(r"\)") else self._fail("this bracket is never closed", opened)
        if found := self._take(r"!|([a-z_]\w*):"):
            start, word = self._last_start, self._atom()
            if not isinstance(word, Word) or (word.relations and not found[1]):
                self._fail("only a single word can be named or negated", start)
            return replace(word, name=found[1]) if found[1] else replace(word, condition=Not(word.condition))
        if self._take(r"\["):
            return self._bracket(self._last_start)
        if accepts := self._regex():
            return Word(tree.testing("orth", accepts))
        if (text := self._quoted()) is not None:
            return _literal(text)
        if not (found := self._take(r"\w[\w']*(?:(?<=[A-Z])\$(?=\s+\S|[|)]))?")):
            self._fail("expected a tag, a word, [tests], ~ or (")
        return self._tag_or_word(found[0])

    def _tag_or_word(self, name: str) -> Node:
        if name in UPOS:
            return Word(tree.one_of("pos", [name]))
        if name.upper() in UPOS:
            self._fail(f'write {name.upper()} for the tag, or "{name}" for the word', self._last_start)
        if name.isupper():
            tests = (Test(column, name.__eq__, "any tag", frozenset([name])) for column in ("pos", "tag"))
            return tree.word_of(AnyOf(tuple(tests)))
        return _literal(name)

    def _bracket(self, opened: int) -> Node:
        conditions: list[Condition] = []
        relations: list[Relation] = []
        while not self._take(r"\]"):
            if self._take("$"):
                self._fail("this bracket is never closed", opened)
            if not (found := self._take(r"(\w+) *(!?)= *")):
                self._fail("expected a test such as lemma=take")
            attribute = ALIASES.get(found[1].lower(), found[1].lower())
            is_feature = attribute not in (*tree.ATTRIBUTES, "head")
            if is_feature and not found[1].istitle() and not re.fullmatch(r"([A-Z][a-z]+)+", found[1]):
                self._fail(
                    f"unknown attribute {found[1]!r}; use {', '.join(tree.ATTRIBUTES)} or head",
                    self._last_start,
                )
            if not is_feature and (reference := self._take(r"@(\w+)(?:\.(\w+))?")):
                other = ALIASES.get(reference[2], reference[2] or attribute)
                if other not in (("head",) if attribute == "head" else tree.ATTRIBUTES):
                    self._fail(f"{attribute} cannot be compared with {other}", self._last_start)
                relations.append(Relation(attribute, reference[1], other, bool(found[2])))
            elif attribute == "head":
                self._fail("expected a named word, as in v:VERB [head=@v]")
            else:
                test = self._values("morph", f"{found[1]}=") if is_feature else self._values(attribute)
                conditions.append(Not(test) if found[2] else test)
            self._take(r"[,&]")
        return tree.word_of(AllOf(tuple(conditions)), None, tuple(relations))

    def _values(self, attribute: str, feature: str = "") -> Test:
        if not feature and (accepts := self._regex()):
            return tree.testing(attribute, accepts)
        values = [self._value()]
        while self._take(r"\|"):
            values.append(self._value())
        if attribute == "morph":
            wanted = {feature + value for value in values}
            return tree.testing("morph", lambda morph: not wanted.isdisjoint(features_of(morph)))
        if attribute not in ("lemma", "lower", "dep"):
            return tree.one_of(attribute, values)
        folded = frozenset(map(fold, values))
        return tree.testing(attribute, lambda value: fold(value) in folded, folded)

    def _value(self) -> str:
        if (text := self._quoted()) is not None:
            return text
        found = self._take(r'[^\s\[\]|"]*[^\s\[\]|",&]') or self._fail("expected a value")
        return found[0]

    def _quoted(self) -> str | None:
        if found := self._take(_QUOTED):
            return re.sub(r"\\(.)", r"\1", found[1] or found[2] or "")
        return self._fail("this quotation mark is never closed") if self._take('(?=")') else None

    def _regex(self) -> Callable[[str], object] | None:
        if not self._take("(?=/)"):
            return None
        found = self._take(r"/((?:[^/\\]|\\.)*)/(i?)") or self._fail(
            "this regular expression is never closed"
        )
        try:
            return re.compile(found[1], re.IGNORECASE if found[2] else 0).search
        except (re.error, OverflowError, RecursionError) as error:
            self._fail(f"bad regular expression ({error})", self._last_start)


def features_of(morph: str) -> set[str]:
    """Each Feature=Value on its own: two for Case=Acc,Nom."""
    fields = (field.partition("=") for field in morph.split("|") if "=" in field)
    return {f"{name}={value}" for name, _, values in fields for value in values.split(",")}


def _literal(text: str) -> Node:
    """Words in any letter case and, where there are lemmas, any inflection."""

    def word(value: str) -> Node:
        tests = (
            Test(c, lambda string: fold(string) == value, None, frozenset([value])) for c in ("orth", "lemma")
        )
        return tree.word_of(AnyOf(tuple(tests)))

    words = [word(value) for value in fold(text).split() or [""]]
    return Chain(tuple(words)) if len(words) > 1 else words[0]
