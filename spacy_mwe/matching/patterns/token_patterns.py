"""Token patterns in the notation of spaCy's `Matcher`."""

import operator
import re
from collections.abc import Callable, Mapping, Sequence
from functools import cache
from typing import Any

from ...languages.spacy_languages import blank_pipeline
from ...support.errors import MweError
from . import tree
from .syntax import features_of
from .tree import AllOf, Anchor, Chain, Node, Not, Test, TokenChain, Word

_COMPARISONS = {
    "==": operator.eq,
    "!=": operator.ne,
    ">=": operator.ge,
    "<=": operator.le,
    ">": operator.gt,
    "<": operator.lt,
}


def from_token_pattern(tokens: Sequence[Mapping[str, Any]], lang: str | None, place: str = "Pattern") -> Node:
    from spacy.schemas import validate_token_pattern

    try:
        if problems := validate_token_pattern(list(tokens)):
            raise MweError(f"not a valid spaCy token pattern: {problems[0]}")
        return TokenChain(
            tuple(_token({key.upper(): value for key, value in token.items()}, lang) for token in tokens)
        )
    except (MweError, re.error) as error:
        raise MweError(f"{place}: {error}.") from error


def _token(fields: dict[str, Any], lang: str | None) -> Node:
    op = fields.pop("OP", None)
    starts_sentence = fields.pop("IS_SENT_START", fields.pop("SENT_START", None))
    if starts_sentence not in (None, True) or (starts_sentence and op == "!"):
        raise MweError("IS_SENT_START can only be true, and cannot be negated")
    condition = AllOf(tuple(_test(name, value, lang) for name, value in fields.items()))
    node: Node = Word(Not(condition) if op == "!" else condition)
    if starts_sentence:
        node = Chain((Anchor("start"), node))
    return node if op in (None, "!") else tree.repeated(node, *tree.bounds_of(op))


def _test(name: str, wanted: Any, lang: str | None) -> Test:
    from spacy.attrs import IDS

    attribute = "orth" if name == "TEXT" else name.lower()
    if attribute == "morph":
        return tree.testing("morph", _predicate(wanted, features_of))
    if attribute in tree.ATTRIBUTES and attribute != "lower":
        values = wanted.get("IN", ()) if isinstance(wanted, dict) else [wanted]
        return tree.testing(attribute, _predicate(wanted, str), values)
    if name == "NORM":
        raise MweError("NORM depends on the tokenizer and cannot be tested here; use LOWER or LEMMA with IN")
    getter = len if name == "LENGTH" else _lexical_getters(lang or "xx").get(IDS.get(name))
    if getter is None:
        raise MweError(
            f"{name} cannot be tested here; use attributes of the word, its lemma, tags or dependency"
        )
    accepts = _predicate(wanted, lambda value: value)
    return Test("orth", lambda word: word and accepts(getter(word)))


@cache
def _lexical_getters(lang: str) -> dict[int | None, Callable[[str], Any]]:
    return dict(blank_pipeline(lang).vocab.lex_attr_getters)  # type: ignore[attr-defined]


def _predicate(wanted: Any, normal: Callable[[Any], Any]) -> Callable[[Any], bool]:
    """`normal` puts a value into the form in which it is compared."""
    items = wanted.items() if isinstance(wanted, dict) else [("==", wanted)]
    tests = [_comparison(name.upper(), argument, normal) for name, argument in items]
    return tests[0] if len(tests) == 1 else lambda value: all(test(value) for test in tests)


def _comparison(name: str, argument: Any, normal: Callable[[Any], Any]) -> Callable[[Any], bool]:
    def as_set(value: Any) -> set[Any]:
        normalized = normal(value)
        return normalized if isinstance(normalized, set) else {normalized}

    if name in _COMPARISONS:
        expected = normal(argument)
        return lambda value: bool(_COMPARISONS[name](normal(value), expected))
    if name == "REGEX":
        options = argument if isinstance(argument, dict) else {"IN": [argument]}
        compiled = [(key.upper() == "IN", list(map(re.compile, each))) for key, each in options.items()]
        return lambda value: all(
            any(e.search(value) for e in each) == is_wanted for is_wanted, each in compiled
        )
    if name in ("IN", "NOT_IN"):
        listed = {frozenset(as_set(item)) for item in argument}
        return lambda value: (frozenset(as_set(value)) in listed) == (name == "IN")
    relations: dict[str, Callable[..., object]] = {
        "IS_SUBSET": set.issubset,
        "IS_SUPERSET": set.issuperset,
        "INTERSECTS": set.intersection,
    }
    if name not in relations:
        raise MweError(f"{name} is not supported; use REGEX")
    members = set().union(*map(as_set, argument))
    return lambda value: bool(relations[name](as_set(value), members))
