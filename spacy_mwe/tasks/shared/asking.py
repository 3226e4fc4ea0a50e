"""From what count, kwic and collocates are asked to its hits in an index."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import partial
from typing import TYPE_CHECKING, TypedDict

import numpy as np

from ...index.index import Index
from ...index.subcorpus import Where
from ...languages.locale import Locale
from ...languages.spacy_languages import UPOS
from ...querying.hits import Answer, Hits
from ...querying.parts import Documents
from ...support.errors import MweError
from ...support.progress import log
from ...support.workers import start_workers
from ...tokens.raw.annotator import PARSE, TAGS, Annotator, NeedsParse
from ...tokens.requirements import require_annotation
from ...tokens.table import TokenTable, concatenate

if TYPE_CHECKING:
    from ...matching.patterns.query import PatternOptions

_MAX_SPLIT_WORDS = 5
_NEAR = 9  # tokens


class QueryOptions(TypedDict, total=False):
    pattern: str | Sequence[str] | None
    entry: str | Sequence[str] | None
    cql: bool | None
    match: str
    max_length: int | None
    attr: str | None
    where: Where | None


def _listed(value: str | Sequence[str] | None) -> list[str]:
    return [value] if isinstance(value, str) else list(value or ())


def answers(documents: Documents, phrases: Sequence[str], options: QueryOptions) -> list[Answer]:
    """One for each phrase, pattern and entry. With patterns, a phrase is the row that `discover` finds by them."""
    index, attr = documents.index, options.get("attr")
    patterns, entries = _listed(options.get("pattern")), _listed(options.get("entry"))
    matching: PatternOptions = {
        name: options[name] for name in ("cql", "match", "max_length") if options.get(name) is not None
    }  # type: ignore[assignment]
    if matching and not patterns:
        raise MweError(f"`{min(matching)}` goes with `pattern`.")
    if phrases and patterns:
        from .looking_up import candidate_hits

        found = list(zip(phrases, candidate_hits(index, phrases, attr, {**matching, "pattern": patterns})))
    else:
        found = [(each, (Hits.whole(*pair) for pair in index.occurrences(each, attr))) for each in phrases]
        found += [(each, _by_pattern(index, each, matching)) for each in patterns]
    found += [(each, _by_entry(index, each)) for each in entries]
    return [Answer(query, documents.among(hits)) for query, hits in found]


def only_answer(documents: Documents, phrase: str | None, options: QueryOptions) -> Answer:
    found = answers(documents, [] if phrase is None else [phrase], options)
    if len(found) != 1:
        raise MweError("Give one phrase, one `pattern` or one `entry`. A phrase may also go with patterns.")
    return found[0]


def _by_pattern(index: Index, pattern: str, options: PatternOptions) -> Iterator[Hits]:
    from ...formats.patterns import query_from
    from ...querying.finding import pattern_hits

    query = query_from({**options, "pattern": pattern}, Locale(index.lang))
    can_add = _annotator(index, query.wants).can_add(index.annotations, index.tagged_by)
    require_annotation(query.needs, index.annotations | can_add, "This pattern", index.lang)
    if query.named_tags - UPOS:
        query.check_tags(index.tags())
    if can_add:
        log.info(
            "The index has no parse, so it is parsed for this run. To keep one, build it with `parse=True`."
        )
    is_empty = True
    for hits in pattern_hits(index, query, partial(_completed, _annotator(index, query.wants), None)):
        is_empty &= not hits.total
        yield hits
    if is_empty:
        note_other_reading(pattern, options.get("cql"))


def _by_entry(index: Index, entry: str) -> Iterator[Hits]:
    from ...matching.entries import make_entry
    from ...matching.lexicon.lemmatizing import with_lemmas
    from ...matching.lexicon.matcher import LexiconMatcher
    from ...querying.finding import entry_hits

    lemmatizer = Annotator(index.tagged_by or None, index.lang, TAGS)
    matcher = LexiconMatcher(with_lemmas([make_entry(entry)], lemmatizer, index.lang), index.lang)
    annotator = _annotator(index, PARSE if matcher.can_split else frozenset())
    return entry_hits(index, matcher, partial(_completed, annotator, matcher.needs_parse))


def _annotator(index: Index, wants: frozenset[str]) -> Annotator:
    return Annotator(None, index.lang, TAGS | PARSE if wants & PARSE else frozenset())


def _completed(annotator: Annotator, needs_parse: NeedsParse | None, table: TokenTable) -> TokenTable:
    if not annotator.can_add(table.annotations(), table.tagged_by):
        return table
    with start_workers() as workers:
        return concatenate(list(annotator.tables([table], workers, needs_parse)))


def note_other_reading(patterns: str | Sequence[object], cql: bool | None) -> None:
    """For patterns that have found nothing."""
    from ...matching.patterns.cql import differs_as_cql

    texts = [patterns] if isinstance(patterns, str) else [each for each in patterns if isinstance(each, str)]
    if cql is None and any(map(differs_as_cql, texts)):
        log.warning(
            "Quoted values are literal here. To read them as CQL's regular expressions, give `cql=True`."
        )


def note_split_uses(index: Index, phrase: str, attr: str | None) -> None:
    """For a phrase that has no match."""
    if not 1 < len(words := phrase.split()) <= _MAX_SPLIT_WORDS:
        return
    for found in zip(*(index.occurrences(word, attr) for word in words)):
        rarest, *others = sorted((starts for starts, _ in found), key=len)
        nearby = (
            each.searchsorted(rarest + _NEAR, "right") > each.searchsorted(rarest - _NEAR) for each in others
        )
        if np.all(list(nearby), axis=0).any():
            log.warning(
                "The words of %r are never side by side, but do occur near each other. For its split uses, give its "
                "dictionary form as `entry`. For a row of discover, add the same `pattern`, which may name a preset.",
                phrase,
            )
            return
