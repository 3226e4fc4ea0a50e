"""Which groups of words are worth scoring: seen expressions, lexicon entries and productive shapes."""

import re
from collections import Counter
from collections.abc import Sequence

import numpy as np

from ...support.arrays import Array
from ...tokens.columns import PerType
from ..gold import Gold
from ..groups import MAX_GAP, MAX_WORDS, Groups
from ..hashing import HashTable, Tables, outcomes
from ..tokens import Tokens
from .lexicon import find_entries
from .multisets import find_multisets, multiset_table
from .shapes import SOURCES, ShapeSource, tree_links

_MIN_PARTNERS = 5  # different words that an anchor forms an expression with
_MIN_LINK_COUNT = 2
_MIN_LINK_PRECISION = 0.005
_is_address = PerType.flag(re.compile(r"^[@#][^\W\d]|://|^www\.|\w@\w").search)


def learn_proposals(batches: Sequence[Gold]) -> Tables:
    seen = (words for gold in batches for words in _words_of(gold, gold.tokens.identity))
    tables = {
        "seen": multiset_table(words for words in seen if len(words) <= MAX_WORDS),
        "anchors": _anchors(batches),
        "links": _paying(
            HashTable.summed(map(_link_outcomes, batches)), _MIN_LINK_COUNT, _MIN_LINK_PRECISION
        ),
    }
    for source in SOURCES:
        counts = HashTable.summed(_shape_outcomes(source, gold, tables) for gold in batches)
        tables[source.name] = _paying(counts, source.min_right, source.min_precision)
    return tables


def propose(tokens: Tokens, tables: Tables, own: Groups | None = None) -> Groups:
    """`own` are expressions that the tables were learned from. None is proposed just because of itself."""

    def supported(groups: Groups, counts: Array) -> Groups:
        return groups[counts > (0 if own is None else groups.among(own))]

    seen = find_multisets(tables["seen"], tokens, tokens.identity, MAX_GAP)
    found = [supported(seen, tables["seen"][seen.bag(tokens.identity)]), find_entries(tokens, tables)]
    for source in SOURCES:
        if len(counts := tables[source.name]):
            groups, keys = source.list_shapes(tokens, tables)
            found.append(supported(groups, counts[keys]))
    return Groups.union(found)


def without_addresses(tokens: Tokens, groups: Groups) -> Groups:
    """Edited text has too few handles, hashtags and URLs to teach that they are no part of an expression."""
    is_address = _is_address(tokens.words.column("orth")) & tokens.is_word
    return groups[groups.bag(is_address * 1) == 0] if len(groups) and is_address.any() else groups


def _words_of(gold: Gold, column: Array) -> list[list[int]]:
    return [column[slots].tolist() for slots in gold.expressions.tolist()]


def _anchors(batches: Sequence[Gold]) -> HashTable:
    expressions = {frozenset(words) for gold in batches for words in _words_of(gold, gold.tokens.lemma)}
    partners = Counter(word for words in expressions if len(words) == 2 for word in words)
    return HashTable.of(np.array([word for word, n in partners.items() if n >= _MIN_PARTNERS], np.uint64))


def _link_outcomes(gold: Gold) -> tuple[Array, Array]:
    lower, upper, types = tree_links(gold.tokens)
    owners = np.full(len(gold.tokens), -1)
    owners[gold.expressions.slots] = gold.expressions.owners
    is_inside = (owners[lower] == owners[upper]) & (owners[lower] >= 0)
    return outcomes(types[gold.is_annotated[lower]], is_inside[gold.is_annotated[lower]])


def _shape_outcomes(source: ShapeSource, gold: Gold, tables: Tables) -> tuple[Array, Array]:
    groups, keys = source.list_shapes(gold.tokens, tables)
    is_annotated = gold.is_annotated[groups.first]
    return outcomes(keys[is_annotated], groups[is_annotated].among(gold.expressions))


def _paying(counts: HashTable, min_right: int, min_precision: float) -> HashTable:
    """The keys that are right often enough, with how often that is."""
    right, occurred = counts.values.T
    pays = (right >= min_right) & (right >= min_precision * occurred)
    return HashTable(counts.keys[pays], right[pays])
