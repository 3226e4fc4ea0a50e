"""What surrounds a candidate's occurrences: the raw material of the features that rankers use."""

import numpy as np
import polars as pl

from ..languages.profile import Profile
from ..support.arrays import Array, distinct, owners_of
from ..support.hashing import HASH_BASE, group_hashes
from ..tokens.columns import PerType, is_punctuation_mark
from ..tokens.words import Attr
from .occurrences import Occurrences, SameLength
from .schema import Private

PASSAGE_TOKENS = 500
# The neighbours that are kept for each side of a candidate, commonest first.
MAX_NEIGHBOURS = 20

NEIGHBOUR_KINDS = (
    "edge",
    "noun",
    "adjective",
    "number",
    "determiner",
    "preposition",
    "verb",
    "conjunction",
    "punctuation",
)
_KIND_OF_TAG = {
    **dict.fromkeys(["NOUN", "PROPN", "X"], 1),
    **{"ADJ": 2, "NUM": 3, "DET": 4, "ADP": 5, "VERB": 6, "AUX": 6, "CCONJ": 7, "PUNCT": 8},
}
_NOUN, _ADJECTIVE, _OTHER = _KIND_OF_TAG["NOUN"], _KIND_OF_TAG["ADJ"], len(NEIGHBOUR_KINDS)
_OPEN_OBJECTS = [_KIND_OF_TAG[tag] for tag in ("NOUN", "ADJ", "NUM", "DET")]
_kind_of = PerType(lambda tags: np.array([_KIND_OF_TAG.get(tag, _OTHER) for tag in tags], np.uint8))
_is_title = PerType.flag(lambda word: word[:1].isupper() and not word.isupper())
_is_lower = PerType.flag(lambda word: not word[:1].isupper())
_is_bracket = PerType.flag("(".__eq__)

NO_NEIGHBOURS = pl.DataFrame(
    schema={Private.ID: pl.UInt32, "is_left": pl.Boolean, "word": pl.UInt64, "count": pl.Int64}
)


class Context:
    def __init__(self, found: Occurrences, attr: Attr, language: Profile) -> None:
        words, matches = found.words, found.matches
        self._has_head_last = language.has_head_last
        self._hashes = words.hashes(Attr(attr.base))
        orth = words.column("orth")
        self._kinds = np.where(
            is_punctuation_mark(orth), _KIND_OF_TAG["PUNCT"], _kind_of(words.column("pos"))
        )
        self._kinds[words.boundaries] = 0
        self._ends_match = np.zeros(len(words), bool)
        self._ends_match[matches.ends - 1] = True
        self._is_joined = np.zeros(len(words), bool)
        self._is_joined[words.after_hyphens] = True
        self._is_title, self._is_lower = _is_title(orth), _is_lower(orth)
        self._opens_acronym = (
            _is_bracket(orth) & ~np.roll(self._is_lower | self._is_title, -1) & words.is_word
        )
        table = words.table
        document_starts = table.doc_starts.take(table.doc_of(words.tokens))
        self._passages = words.tokens - (words.tokens - document_starts) % PASSAGE_TOKENS
        # A title is a document's first sentence, if that has no final mark.
        sentences = np.append(owners_of(np.diff(words.boundaries)), 0)
        is_title = np.isin(table.sentence_starts[:-1], table.doc_starts) & ~is_punctuation_mark(
            orth.at(words.boundaries[1:] - 1)
        )
        self._is_in_title = is_title.take(sentences)
        # For each slot: the furthest end of a match that starts there, and of one that starts earlier.
        self._reach = np.zeros(len(words), np.int64)
        np.maximum.at(self._reach, matches.starts, matches.ends)
        self._earlier_reach = np.roll(np.maximum.accumulate(self._reach), 1)

    def sums(self, group: SameLength, local: Array, size: int) -> dict[str, Array]:
        """For each candidate, how many of its occurrences have each property. `local` numbers the candidates."""
        starts, ends = group.slots[0], group.slots[-1] + 1
        left, right = self._kinds.take(starts - 1), self._kinds.take(ends)
        cut_left, cut_right = self._is_joined.take(starts), self._is_joined.take(ends)
        open_left, open_right = (left >= 1) & (left <= 3) | cut_left, (right == 1) | cut_right
        nested_left, nested_right = self._earlier_reach.take(starts) >= ends, self._reach.take(starts) > ends
        flags = {
            "alone": ~(open_left | open_right),
            "head_of_phrase": open_left & ~open_right,
            "unnested": ~(nested_left | nested_right),
            "nested_left": nested_left,
            "nested_right": nested_right,
            "cut_at_hyphen": cut_left | cut_right,
            "hyphenated": self._is_joined.take(group.slots[1:]).any(axis=0),
            "title_case": self._is_title.take(group.slots).all(axis=0) & (left != 0),
            "lower_case": self._is_lower.take(group.slots[1:]).all(axis=0)
            & (self._is_lower.take(starts) | self._is_title.take(starts) & (left == 0)),
            "whole": ~(cut_left | cut_right | self._cuts_compound(group, left, right)),
            "in_title": self._is_in_title.take(starts),
            "before_acronym": self._opens_acronym.take(ends),
        }
        sums = {name: np.bincount(local.compress(flag), minlength=size) for name, flag in flags.items()}
        for side, kinds in [("left", left), ("right", right)]:
            counts = np.bincount(local * (_OTHER + 1) + kinds, minlength=size * (_OTHER + 1)).reshape(
                size, _OTHER + 1
            )
            sums |= {f"{side}_{kind}": counts[:, i] for i, kind in enumerate(NEIGHBOUR_KINDS)}
        passages = count_distinct(local, self._passages.take(starts), size)
        return {Private.TIMES + name: values.astype(np.int32) for name, values in sums.items()} | {
            Private.PASSAGES: passages
        }

    def _cuts_compound(self, group: SameLength, left: Array, right: Array) -> Array:
        """Of *air source heat pump*, only the last two words are a phrase of their own."""
        starts, ends = group.slots[0], group.slots[-1] + 1
        # Only a word that a match takes in is a part of the compound.
        cuts_start = (left == _NOUN) & (self._earlier_reach.take(starts) >= ends)
        is_second_pair = (
            (len(group.slots) == 2) & (self._kinds.take(starts - 2) == _NOUN) & ~self._is_title.take(starts)
        )
        is_modifier = self._is_joined.take(group.slots[1:]).all(axis=0) & (right == _ADJECTIVE)
        cuts_end = ((right == _NOUN) & self._ends_match.take(ends)) | (
            is_modifier & (self._reach.take(starts) > ends)
        )
        # In "a file containing the data", the participle has an object.
        cuts_end |= (self._kinds.take(ends - 1) == _KIND_OF_TAG["VERB"]) & np.isin(right, _OPEN_OBJECTS)
        return np.asarray(((cuts_start & ~is_second_pair) | cuts_end) & self._has_head_last)

    def neighbours(self, group: SameLength) -> pl.DataFrame:
        """How often each word stands just before or after each candidate. A sentence's edge is word 0."""
        ids = np.tile(group.ids, 2)
        is_left = np.arange(len(ids)) < len(group.ids)
        words = self._hashes.take(np.concatenate([group.slots[0] - 1, group.slots[-1] + 1]))
        firsts, counts = group_hashes(words + (2 * ids + is_left).astype(np.uint64) * HASH_BASE)
        return pl.DataFrame(
            [ids[firsts], is_left[firsts], words[firsts], counts], schema=NO_NEIGHBOURS.schema
        )


def count_distinct(owners: Array, values: Array, size: int) -> Array:
    """For each owner, the number of different values that it has."""
    return np.bincount(distinct(owners.astype(np.int64) << 32 | values) >> 32, minlength=size)


def has_context(frame: pl.DataFrame) -> bool:
    return Private.PASSAGES in frame.columns


def with_neighbours(candidates: pl.DataFrame, neighbours: pl.DataFrame) -> pl.DataFrame:
    """Add, for each side, the entropy of the neighbours in bits, and the commonest with their counts."""
    count = pl.col("count")
    totals = (
        neighbours.group_by(Private.ID, "is_left", "word").agg(count.sum()).sort(Private.ID, -count, "word")
    )
    for side, rows in [("left", totals.filter("is_left")), ("right", totals.filter(~pl.col("is_left")))]:
        summary = rows.group_by(Private.ID, maintain_order=True).agg(
            (count.sum().log(2) - (count * count.log(2)).sum() / count.sum())
            .round(9)
            .alias(Private.ENTROPY + side),
            pl.col("word").head(MAX_NEIGHBOURS).alias(Private.NEIGHBOURS + side),
            count.head(MAX_NEIGHBOURS).alias(Private.NEIGHBOUR_COUNTS + side),
        )
        candidates = candidates.with_columns(*summary.drop(Private.ID))
    return candidates
