"""Patterns as users give them (presets, text, token patterns, n-gram lengths), with their default rules."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Any, TypedDict

from ...languages.profile import profile
from ...languages.spacy_languages import UPOS, stop_words
from ...languages.spelling import fold
from ...support.errors import MweError, require_choice
from ...support.files import PathLike
from ...support.safe_xml import parse_xml
from ...tokens.table import TokenTable
from ...tokens.words import Words
from ..matches import Matches
from . import tree
from .cql import parse_either
from .matcher import MATCH_POLICIES, Matcher, PatternGroup
from .presets import PRESETS, SINGLE_NOUN, Preset, preset
from .rules import Rules
from .syntax import parse_pattern
from .token_patterns import from_token_pattern
from .tree import MAX_LENGTH, Node, TokenChain
from .xml_patterns import from_xml_pattern

MAX_NGRAM = 10

# A preset's name, a pattern as text or as mwetoolkit's <pat>, a spaCy token pattern, or a parsed pattern.
Pattern = str | Sequence[dict[str, Any]] | Node


@dataclass(frozen=True)
class Query:
    """It holds no state, so one query serves any number of threads and processes."""

    groups: tuple[PatternGroup, ...]
    match: str
    overlap: bool
    needs: frozenset[str]  # the annotation without which it is an error
    wants: frozenset[str]  # what raw text should be given
    named_tags: frozenset[str]  # in the user's own patterns

    @property
    def finds_terms(self) -> bool:
        return all(rules.has_whole_words for _, rules in self.groups)

    @property
    def uses_tags(self) -> bool:
        return not self.needs.isdisjoint({"pos", "tag", "any tag"})

    @property
    def has_gaps(self) -> bool:
        roots = (pattern for patterns, _ in self.groups for pattern in patterns)
        return any(isinstance(node, tree.Gap) for root in roots for node in tree.walk(root))

    @property
    def may_reorder(self) -> bool:
        """Whether it may find a verb's expression in several orders."""
        roots = [pattern for patterns, _ in self.groups for pattern in patterns]
        tests = (node for root in roots for node in tree.walk(root) if isinstance(node, tree.Test))
        has_choices = len(roots) > 1 or any(isinstance(node, tree.Either) for node in tree.walk(roots[0]))
        return has_choices and not self.finds_terms and any("VERB" in test.values for test in tests)

    def required_words(self) -> list[list[tree.Test]]:
        roots = tuple(pattern for patterns, _ in self.groups for pattern in patterns)
        return tree.required_words(roots[0] if len(roots) == 1 else tree.Either(roots))

    def matcher(self, keep_hyphens: bool = False) -> Matcher:
        return Matcher(self.groups, self.match, self.overlap, keep_hyphens)

    def words(self, table: TokenTable) -> Words:
        """What to search for marks. With only spaCy's patterns it is all tokens, so that spans are as `Matcher`'s."""
        reads_tokens = all(isinstance(patterns[0], TokenChain) for patterns, _ in self.groups)
        return Words(table, keep_hyphens=reads_tokens, keep_whitespace=reads_tokens)

    def find(self, words: Words) -> Matches:
        return self.matcher(words.keep_hyphens).find(words)

    def check_tags(self, present: Collection[str]) -> None:
        """Tags from another tagset would give an empty result, so they are an error."""
        own = self.named_tags - UPOS
        if own and own.isdisjoint(present):
            shown = ", ".join(sorted({*present} - {""})[:25])
            hint = "" if min(own).isalnum() else " For a regular expression, give `cql=True`."
            raise MweError(f"The corpus has no tag {min(own)}. Its tags include: {shown}.{hint}")


class PatternOptions(TypedDict, total=False):
    """Filters that are left out, or None, are as the preset has them. Other patterns have none."""

    patterns: PathLike | Pattern | Sequence[PathLike | Pattern] | None
    pattern: str | Sequence[Pattern] | None  # never taken for a file
    ngrams: str | int | tuple[int, int] | None
    cql: bool | None
    match: str
    overlap: bool
    min_length: int | None
    max_length: int | None
    punctuation: bool | None
    edge_stop_words: bool | None
    without_word: str | Collection[str]
    without_tag: str | Collection[str]


def make_query(
    patterns: Iterable[Pattern] = (),
    lang: str | None = None,
    options: PatternOptions | None = None,
    *,
    with_compounds: bool = False,
) -> Query:
    """`patterns` are those of the options, with their files read. With none, and no `ngrams`, the preset "terms".

    `with_compounds` adds single nouns to the terms of a language that writes its compounds as one word.
    """
    options = options or {}
    ngrams = options.get("ngrams")
    given = list(patterns) or (["terms"] if ngrams is None else [])
    presets = {item: preset(item, lang) for item in given if isinstance(item, str) and item in PRESETS}
    own = [
        _parsed(item, lang, options.get("cql"))
        for item in given
        if not (isinstance(item, str) and item in presets)
    ]
    is_cql = not presets and ngrams is None and all(isinstance(each, tree.CqlQuery) for each in own)
    match = options.get("match") or ("cqp" if is_cql else "all")
    require_choice("`match`", match, MATCH_POLICIES)
    if ngrams is not None:
        own.append(tree.Repeat(tree.Word(), *ngram_lengths(ngrams)))
    groups = [
        (tuple(map(parse_pattern, each.patterns)), rules_from(each, lang, options))
        for each in presets.values()
    ]
    of_terms = [rules for _, rules in groups if rules.has_whole_words]
    if (
        with_compounds
        and of_terms
        and profile(lang).has_closed_compounds
        and options.get("min_length") is None
    ):
        groups.append(((parse_pattern(SINGLE_NOUN),), replace(of_terms[0], min_length=1)))
    needs = {need for pattern in own for need in tree.needs_of(pattern)}
    needs |= ({"pos"} if presets else set()) | ({"any tag"} if options.get("without_tag") else set())
    tests = [node for pattern in own for node in tree.walk(pattern) if isinstance(node, tree.Test)]
    read = (node for patterns, _ in groups for pattern in patterns for node in tree.walk(pattern))
    columns = {node.column for node in (*tests, *read) if isinstance(node, tree.Test)}
    wants = {"pos" if need == "any tag" else need for need in needs} | columns
    by_notation = [
        tuple(each for each in own if isinstance(each, TokenChain) is kind) for kind in (False, True)
    ]
    return Query(
        (*groups, *((patterns, rules_from(None, lang, options)) for patterns in by_notation if patterns)),
        match,
        options.get("overlap", True),
        frozenset(needs),
        frozenset(wants - {"orth"} | {"head" for each in presets.values() if each.likes_parse}),
        frozenset(tag for test in tests if test.column in ("pos", "tag") for tag in test.values),
    )


def rules_from(source: Preset | None, lang: str | None, options: PatternOptions) -> Rules:
    least, most = options.get("min_length"), options.get("max_length")
    punctuation, stops_allowed = options.get("punctuation"), options.get("edge_stop_words")
    if stops_allowed is False and not stop_words(lang):
        raise MweError("Stop words depend on the language. Give `lang`.")
    if stops_allowed is None:
        stops_allowed = source is None or not source.drops_stop_words
    if most is None and source:
        most = max(source.max_length, min(least or 0, MAX_LENGTH))
    return Rules(
        min(2 if source else 1, most or 2) if least is None else least,
        most,
        source is None if punctuation is None else punctuation,
        frozenset() if stops_allowed else stop_words(lang),
        frozenset(map(fold, _several(options.get("without_word")))),
        frozenset(
            tag.upper() if tag.upper() in UPOS else tag for tag in _several(options.get("without_tag"))
        ),
        (lang or "xx") if source and source.finds_terms else None,
        bool(source and source.finds_terms),
    )


def _several(values: str | Collection[str] | None) -> Collection[str]:
    return [values] if isinstance(values, str) else values or ()


def ngram_lengths(ngrams: str | int | tuple[int, int]) -> tuple[int, int]:
    text = "-".join(map(str, ngrams)) if isinstance(ngrams, tuple | list) else str(ngrams)
    found = re.fullmatch(r"\s*(\d{1,9})(?:\s*[-–]\s*(\d{1,9}))?\s*", text)
    if not found or not 1 <= int(found[1]) <= int(found[2] or found[1]) <= MAX_NGRAM:
        raise MweError(
            f"`ngrams` takes a length or a range such as 2-5, from 1 to {MAX_NGRAM}, not {text!r}."
        )
    return int(found[1]), int(found[2] or found[1])


def _parsed(pattern: Pattern, lang: str | None, cql: bool | None) -> Node:
    if isinstance(pattern, str):
        is_xml = pattern.lstrip().startswith("<") and not pattern.lstrip().startswith("<s>")
        return (
            from_xml_pattern(parse_xml(pattern, "Pattern"))
            if is_xml
            else parse_either(pattern, "Pattern", cql)
        )
    return pattern if isinstance(pattern, Node) else from_token_pattern(pattern, lang)
