"""Candidates that writers spell in several ways: *happy end*, *happy-end*, *happyend* (Nevěřilová 2018)."""

from collections import Counter
from dataclasses import dataclass, field

import numpy as np
import polars as pl

from ...index.corpus import Corpus
from ...index.shard import Shard
from ...languages.spelling import fold
from ...matching.matches import Matches
from ...matching.patterns.rules import Rules
from ...support.arrays import Array, distinct, owners_of, ranges_of
from ...support.hashing import KeyIndex, hash_strings
from ...support.workers import Workers
from ...tokens.table import TokenTable
from ...tokens.words import Words
from ..extraction import Counted, Extraction, extract
from ..occurrences import Occurrences, SameLength, Search
from ..schema import Private
from .counts import LENGTHS, find_variants
from .spellings import LOWER, SPELLINGS, KeptWords, Spellings


@dataclass(frozen=True)
class VariantFinder:
    """Finds every spelling of the rows of `variants`, which `find_variants` gives."""

    variants: pl.DataFrame

    def find(self, words: Words) -> Matches:
        return self.occurrences(words).matches

    def occurrences(self, words: Words) -> Occurrences:
        """A joined spelling has one slot, which stands for each of the candidate's words."""
        spellings, parts, groups = Spellings(words), list[Matches](), list[SameLength]()
        for length in LENGTHS:
            own = self.variants.filter(pl.col("key").str.count_matches(" ") == length - 1)
            hashes = own["hash"].to_numpy()
            found = [spellings.find(spelling, length, KeyIndex(hashes)) for spelling in SPELLINGS[:2]]
            found.append(_joined(spellings, own["letters"].to_numpy()))
            starts, rows = map(np.concatenate, zip(*found))
            steps = np.repeat([1, 1, 0], [len(each) for each, _ in found])
            order = starts.argsort(kind="stable")
            slots = starts[order] + steps[order] * np.arange(length)[:, None]
            groups.append(SameLength(slots, hashes[rows[order]]))
            parts.append(Matches(slots[0], slots[-1] + 1))
        return Occurrences(words, Matches.joined(parts), groups)


def _joined(spellings: Spellings, letters: Array) -> tuple[Array, Array]:
    """Slots, and positions in `letters`. One word may join several sequences: *tom a*, *to ma*."""
    wanted, order = KeyIndex(distinct(letters)), letters.argsort()
    slots, positions = spellings.joined(wanted)
    bounds = np.append(letters[order].searchsorted(wanted.keys), len(letters))
    sizes = np.diff(bounds).take(positions)
    return slots.take(owners_of(sizes)), order.take(ranges_of(bounds.take(positions), sizes))


@dataclass(frozen=True)
class VariantSearch(Search):
    finder: VariantFinder
    words_of: KeptWords = field(default_factory=KeptWords)

    def words(self, shard: Shard) -> Words:
        return self.words_of(shard)

    def table(self, shard: Shard) -> TokenTable:
        return self.words_of(shard).table

    def run(self, shard: Shard) -> Occurrences:
        return self.finder.occurrences(self.words(shard))

    def completed(self, described: pl.DataFrame) -> pl.DataFrame:
        """Add the three counts, and put right what was taken from a joined spelling's repeated slot."""
        variants = self.finder.variants[described[Private.ID].to_numpy()]
        keys = variants["key"].to_list()
        forms = [
            _written_once(key, each, counts)
            for key, each, counts in zip(
                keys, described["forms"].to_list(), described[Private.FORM_COUNTS].to_list()
            )
        ]
        words = variants["key"].str.split(" ")
        hashes = pl.Series(
            [hash_strings(each).tolist() for each in words.to_list()], dtype=pl.List(pl.UInt64)
        )
        return described.with_columns(
            *variants.select("key", *SPELLINGS),
            pl.Series(Private.FORM_COUNTS, [list(each.values()) for each in forms], pl.List(pl.Int64)),
            *map(hashes.alias, [Private.WORDS, Private.PLAIN_WORDS]),
            term=pl.Series(list(map(_term, keys, forms)), dtype=pl.String),
            forms=pl.Series([list(each) for each in forms], dtype=pl.List(pl.String)),
        )


def _written_once(key: str, forms: list[str], counts: list[int]) -> dict[str, int]:
    letters = key.replace(" ", "")
    firsts = (form.partition(" ")[0] for form in forms)
    return {first if fold(first) == letters else form: n for first, form, n in zip(firsts, forms, counts)}


def _term(key: str, forms: dict[str, int]) -> str:
    """The words apart, in the letter case that the spellings which keep them apart mostly have."""
    apart = Counter[str]()
    for form, count in forms.items():
        apart[form.replace("-", " ")] += count if " " in form or "-" in form else 0
    return max(apart, key=apart.__getitem__, default=key)


def extract_variants(
    corpus: Corpus, rules: Rules, *, min_count: int, min_spellings: int, with_context: bool, workers: Workers
) -> Extraction:
    """Candidates with `min_spellings` of the three spellings, each at least `min_count` times."""
    words = pl.col("key").str.split(" ")
    stop_words, words_of = sorted(rules.edge_stop_words), KeptWords()
    variants = find_variants(corpus, workers, min_count, min_spellings, words_of).filter(
        words.list.len().is_between(rules.min_length, rules.max_length or max(LENGTHS)),
        ~words.list.eval(pl.element().is_in(sorted(rules.without_words))).list.any(),
        ~(words.list.first().is_in(stop_words) | words.list.last().is_in(stop_words)),
    )
    counted = Counted(
        KeyIndex(variants["hash"].to_numpy()), variants.select(SPELLINGS).sum_horizontal().to_numpy()
    )
    search = VariantSearch(VariantFinder(variants), LOWER, words_of=words_of)
    return extract(corpus, search, with_context=with_context, workers=workers, counted=counted)
