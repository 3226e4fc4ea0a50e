"""The words of a token table, as the stream that patterns, lexicons and suffix arrays all read."""

from collections.abc import Callable
from functools import cached_property
from itertools import filterfalse
from typing import NamedTuple

import numpy as np

from ..languages.spelling import FOLDING, HYPHENS, Folding, clean, fold, lower_case
from ..support.arrays import Array, distinct, offsets_of
from ..support.errors import require_choice
from ..support.hashing import hash_strings
from .columns import Column, PerType, Vocabulary, is_annotated, starts_with_letter
from .table import UNSEARCHED, TokenTable

ATTRS = ("lemma", "lower", "orth", "lemma+pos", "lower+pos", "orth+pos")
POS_SEPARATOR = "\x1f"

# What stands between a word and the next one.
GLUED, SPACED, HYPHENATED = range(3)
SEPARATORS = ("", " ", "-")

_WORD, _WHITESPACE, _HYPHEN = range(3)


def _kind(token: str) -> int:
    if token in HYPHENS:
        return _HYPHEN
    return _WORD if token.strip() else _WHITESPACE


_kind_of = PerType(lambda tokens: np.fromiter(map(_kind, tokens), np.uint8, len(tokens)))
hash_of = PerType(hash_strings)
folded_hash_of = PerType(lambda strings: hash_strings(map(fold, strings)))
lower_hash_of = PerType(lambda strings: hash_strings(map(lower_case, strings)))


class Attr(NamedTuple):
    """What makes two words the same."""

    base: str = "lemma"
    with_pos: bool = False

    @classmethod
    def parse(cls, name: str) -> "Attr":
        require_choice("`attr`", name.lower(), ATTRS)
        return cls(name.lower().removesuffix("+pos"), "+" in name)

    @property
    def keeps_hyphens(self) -> bool:
        return self.base == "orth"

    @property
    def annotations(self) -> set[str]:
        return ({"lemma"} if self.base == "lemma" else set()) | ({"pos"} if self.with_pos else set())

    def normalize(self, text: str, folding: Folding) -> str:
        return text if self.base == "orth" else folding.fold(text)

    def __str__(self) -> str:
        return f"{self.base}+pos" if self.with_pos else self.base


class Words:
    """A stream of slots: one per word, and an empty one before and after each sentence.

    Whitespace is not a word, and nor is a hyphen with no space on either side, unless they are kept.
    A sentence of which nothing is searched has no words.
    """

    def __init__(
        self,
        table: TokenTable,
        keep_hyphens: bool = False,
        ignored: Array | None = None,
        keep_whitespace: bool = False,
        folding: Folding = FOLDING,
    ) -> None:
        if UNSEARCHED in table.columns:
            ignored = _in_unsearched_sentence(table) | (False if ignored is None else ignored)
        self.table, self.folding = table, folding
        self.keep_hyphens, self.keep_whitespace, self.ignored = keep_hyphens, keep_whitespace, ignored
        skipped = _kind_of(table.columns["orth"])
        joining = hyphens = (skipped == _HYPHEN).nonzero()[0]
        if len(hyphens):
            joining = _joining(hyphens, skipped, table)
            skipped[hyphens] = _WORD
            skipped[joining] = _WORD if keep_hyphens else _HYPHEN
        if keep_whitespace:
            skipped[skipped == _WHITESPACE] = _WORD
        kept = (skipped == _WORD if ignored is None else (skipped == _WORD) & ~ignored).nonzero()[0]
        self.count = len(kept)
        # The empty slots.
        self.boundaries = kept.searchsorted(table.sentence_starts) + np.arange(len(table.sentence_starts))
        self.is_word = np.ones(len(kept) + len(self.boundaries), bool)
        self.is_word[self.boundaries] = False
        # The token in each slot. An empty slot has token 0, so its values mean nothing.
        self.tokens = np.zeros(len(self.is_word), np.intp)
        self.tokens[self.is_word] = kept
        # The slots of the words that a hyphen joins to the word before.
        self.after_hyphens = joining = joining if ignored is None else joining[~ignored[joining]]
        if len(joining):
            ordinals = kept.searchsorted(joining + 1)
            self.after_hyphens = ordinals + table.sentence_starts.searchsorted(joining, "right")
        self._columns: dict[str, Column] = {}
        self._keys: dict[Attr, Column] = {}

    def __len__(self) -> int:
        return len(self.tokens)

    @cached_property
    def slot_of_token(self) -> Array:
        """0 for a token that is not a word."""
        slots = np.zeros(len(self.table), np.intp)
        slots[self.tokens[self.is_word]] = np.flatnonzero(self.is_word)
        return slots

    def column(self, name: str) -> Column:
        if name not in self._columns:
            ids, vocabulary = self.table.column(name)
            self._columns[name] = Column(ids.take(self.tokens), vocabulary)
        return self._columns[name]

    def unsearched(self) -> Array | None:
        """For each slot, whether no match may have it as a member. None where all are searched."""
        return (
            is_annotated(self.column(UNSEARCHED)) & self.is_word if UNSEARCHED in self.table.columns else None
        )

    @cached_property
    def spellings(self) -> Column:
        """The word forms as they are shown."""
        orth = self.column("orth")
        strings = orth.vocabulary.strings
        is_clean = self.keep_hyphens or all(clean(word) == word for word in filterfalse(str.isascii, strings))
        return orth if is_clean else orth.mapped(clean)

    @cached_property
    def separators(self) -> Array:
        """For each slot, one of GLUED, SPACED and HYPHENATED."""
        is_next_token = np.append(np.diff(self.tokens) == 1, False)
        kinds = np.where(is_next_token & ~self.table.spaces.take(self.tokens), GLUED, SPACED).astype(np.uint8)
        if not self.keep_hyphens:
            kinds[self.after_hyphens - 1] = HYPHENATED
        kinds[self.boundaries] = SPACED
        kinds[self.boundaries[1:] - 1] = SPACED
        return kinds

    def keys(self, attr: Attr) -> Column:
        """Each word's value under `attr`. A word with no lemma has its form instead."""
        if attr not in self._keys:
            self._keys[attr] = (
                self._keys_with_pos(attr) if attr.with_pos else self._plain_keys(attr.base, self.folding.fold)
            )
        return self._keys[attr]

    def hashes(self, attr: Attr) -> Array:
        """The hash of each slot's key, and 0 for the empty slots."""
        hashes = hash_of(self.keys(attr))
        hashes[self.boundaries] = 0
        return hashes

    def shown_keys(self, base: str) -> Column:
        """The keys as a list shows them, with their own ß and accents."""
        return self._plain_keys(base, self.folding.lower_case)

    def _plain_keys(self, base: str, spell: Callable[[str], str]) -> Column:
        if base == "orth":
            return self.column("orth")
        if base == "lower" or "lemma" not in self.table.columns:
            return self.column("orth").mapped(spell)
        lemmas = self.column("lemma").mapped(spell)
        missing = np.flatnonzero(~is_annotated(lemmas))
        return (
            lemmas.replaced(missing, self.column("orth").at(missing).compact().mapped(spell))
            if len(missing)
            else lemmas
        )

    def _keys_with_pos(self, attr: Attr) -> Column:
        plain, tags = self.keys(Attr(attr.base)), self.column("pos")
        words, tag_names = plain.vocabulary.strings, tags.vocabulary.strings
        pairs = plain.ids.astype(np.int64) * len(tag_names) + tags.ids
        used = distinct(pairs)
        word_ids, tag_ids = np.divmod(used, len(tag_names))
        strings = [
            words[w] + POS_SEPARATOR + tag_names[t] for w, t in zip(word_ids.tolist(), tag_ids.tolist())
        ]
        return Column(used.searchsorted(pairs), Vocabulary(strings))

    def tokens_of(self, slots: list[int]) -> list[int]:
        """The tokens of these words, with the hyphens and whitespace between those that are neighbours."""
        tokens = self.tokens[slots].tolist()
        members: list[int] = tokens[:1]
        for i in range(1, len(slots)):
            members += range(tokens[i - 1] + 1 if slots[i] == slots[i - 1] + 1 else tokens[i], tokens[i] + 1)
        return members


def _in_unsearched_sentence(table: TokenTable) -> Array:
    is_unsearched = is_annotated(table.columns[UNSEARCHED])
    is_searched = ~is_unsearched & starts_with_letter(table.columns["orth"])
    searched, unsearched = (
        np.diff(offsets_of(flags)[table.sentence_starts]) for flags in (is_searched, is_unsearched)
    )
    return np.repeat((searched == 0) & (unsearched > 0), np.diff(table.sentence_starts))


def _joining(hyphens: Array, kinds: Array, table: TokenTable) -> Array:
    """The hyphens that touch a word of their own sentence on both sides."""
    starts = table.sentence_starts
    sentences = starts.searchsorted(hyphens, "right")
    inner = hyphens[(starts[sentences - 1] < hyphens) & (hyphens + 1 < starts[sentences])]
    is_loose = table.spaces[inner - 1] | table.spaces[inner] | kinds[inner - 1] | kinds[inner + 1]
    joining: Array = inner[is_loose == 0]
    return joining
