"""The three preparations of Ramisch et al. 2010, applied to the words as they are searched."""

from __future__ import annotations

import re
from collections import Counter, defaultdict
from collections.abc import Callable
from dataclasses import dataclass, replace

import numpy as np

from ..index.corpus import Corpus
from ..languages.spelling import clean, fold
from ..support.arrays import Array, offsets_of, ranges_of
from ..support.progress import track
from ..tokens.columns import Column, PerType, starts_in_lower_case
from ..tokens.splitting import split_tokens
from ..tokens.table import TokenTable
from ..tokens.words import Words

_INNER_MARK = re.compile(r"(?<=\w)([-/–\u2010\u2011])(?=\w)")
_MAX_ACRONYM_TOKENS = 4
# A spelling with capitals is kept apart if it has this share of its word's uses in running text.
_MIN_SHARE = 0.1

_is_slash_or_dash = PerType.flag({"/", "–"}.__contains__)
_is_acronym = PerType.flag(lambda word: len(word) <= 12 and sum(map(str.isupper, word)) >= 2)
_could_be_in_acronym = PerType.flag(lambda word: len(word) <= 2 or not word.islower())
_bracket = PerType(lambda words: np.array([(word == "(") - (word == ")") for word in words], np.int8))


@dataclass(frozen=True)
class Preparation:
    split: bool = False
    skip_acronyms: bool = False
    cased: frozenset[str] = frozenset()  # the spellings that are not lower-cased

    def __call__(self, words: Words) -> Words:
        table = split_tokens(words.table, _INNER_MARK) if self.split else words.table
        ignored = _bracketed_acronyms(table) if self.skip_acronyms else np.zeros(len(table), bool)
        if self.split:
            is_inner = ~table.spaces & ~np.roll(table.spaces, 1)
            ignored |= _is_slash_or_dash(table.columns["orth"]) & is_inner
        return _CasedWords(table, words, ignored, self.cased)

    def with_case_evidence(self, corpus: Corpus) -> Preparation:
        """Learn which spellings keep their capitals: those that have them in the middle of lower-case text.

        So "AIDS" and "NaCl" stay, while words that only headings and sentence starts capitalise do not.
        """
        uses: Counter[str] = Counter()
        for shard in track(corpus.shards, "Reading letter case"):
            words = self(shard.words())
            forms = words.spellings
            is_lower = starts_in_lower_case(forms) & words.is_word
            in_running_text = (
                words.is_word & np.roll(words.is_word, 1) & (np.roll(is_lower, 1) | np.roll(is_lower, -1))
            )
            counts = np.bincount(forms.ids[in_running_text], minlength=len(forms.vocabulary.strings))
            uses.update(dict(zip(forms.vocabulary.strings, counts.tolist())))
        totals: dict[str, int] = defaultdict(int)
        for form, count in uses.items():
            totals[fold(form)] += count

        def keeps_case(form: str, count: int) -> bool:
            total = totals[fold(form)]
            if form[1:] == form[1:].lower():
                return count > total / 2
            return count == total > 0 or count >= max(2, _MIN_SHARE * total)

        return replace(
            self, cased=frozenset(f for f, count in uses.items() if f != f.lower() and keeps_case(f, count))
        )


class _CasedWords(Words):
    def __init__(self, table: TokenTable, like: Words, ignored: Array, cased: frozenset[str]) -> None:
        super().__init__(table, like.keep_hyphens, ignored, folding=like.folding)
        self._cased = cased

    def _plain_keys(self, base: str, spell: Callable[[str], str]) -> Column:
        keys = super()._plain_keys(base, spell)
        if not self._cased or base == "orth":
            return keys
        forms = self.column("orth").mapped(clean)
        cased = np.flatnonzero(PerType.flag(self._cased.__contains__)(forms))
        return keys.replaced(cased, forms.at(cased))


def _bracketed_acronyms(table: TokenTable) -> Array:
    """Which tokens belong to something like "(HIV)" or "(IL-2)"."""
    orth = table.columns["orth"]
    kinds = _bracket(orth)
    brackets = np.flatnonzero(kinds)
    opens, closes = brackets[:-1], brackets[1:]
    acronyms, others = offsets_of(_is_acronym(orth)), offsets_of(~_could_be_in_acronym(orth))
    is_one = (kinds[opens] > 0) & (kinds[closes] < 0) & (closes - opens - 1 <= _MAX_ACRONYM_TOKENS)
    is_one &= (acronyms[closes] > acronyms[opens]) & (others[closes] == others[opens])
    ignored = np.zeros(len(table), bool)
    ignored[ranges_of(opens[is_one], (closes - opens + 1)[is_one])] = True
    return ignored
