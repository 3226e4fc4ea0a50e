"""What counting needs of the known words, as arrays that an index keeps."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np

from ...languages.profile import profile
from ...languages.spelling import folding_of
from ...support.arrays import Array
from ...support.hashing import extended, hash_strings
from ..stored_arrays import StoredArrays

if TYPE_CHECKING:
    from .known_words import KnownWords

# Raise it when words are settled differently, so that indexes work their spellings out again.
RULES_VERSION = 1
AS_LEMMA = 1

# What a word mostly is, and what it is often enough to be meant as.
IS_MODIFIER, IS_VERB, MAY_BE_NOUN, MAY_BE_VERB = 1, 2, 4, 8
_MIN_SHARE = 0.1


@dataclass(frozen=True)
class KnownSpellings(StoredArrays):
    """A word's identity is the hash of its key, or of its two keys in a row."""

    names: Array  # sorted: the hashes of forms, and of lemmas in neutral spelling plus AS_LEMMA
    first_keys: Array  # 0 for a word that is not also written as two
    keys: Array
    traits: Array
    # Each identity, sorted, with each lemma that the tagger gave it.
    identities: Array
    lemmas: Array
    is_nominal: Array

    @classmethod
    def of(cls, known: KnownWords) -> KnownSpellings:
        import polars as pl

        table, count = known.table.sort(-pl.col("count"), "form"), pl.col("count")
        fold = folding_of(known.lang).fold
        first_keys = (
            hash_strings(map(fold, table["first_key"].fill_null("")))
            * table["first_key"].is_not_null().to_numpy()
        )
        keys = hash_strings(map(fold, table["key"]))

        def share(*names: str) -> pl.Expr:
            return pl.sum_horizontal(names).sum().over("first_key", "key") / count.sum().over(
                "first_key", "key"
            )

        traits = table.select(
            IS_MODIFIER * (share("adjectives", "modifiers") > 0.5)
            + IS_VERB * ((pl.col("verbs") > count / 2) & (share("nouns") <= _MIN_SHARE))
            + MAY_BE_NOUN * (share("nouns") > _MIN_SHARE)
            + MAY_BE_VERB * (share("verbs") > _MIN_SHARE)
        ).to_numpy()[:, 0]
        lemmas = hash_strings(profile(known.lang).neutrals(table["lemma"].to_list()))
        names = np.concatenate([hash_strings(map(fold, table["form"])), lemmas + AS_LEMMA])
        names, rows = np.unique(names, return_index=True)
        rows %= len(table)
        pairs = (
            table.select("tagged_lemmas", "noun_lemmas", identity=extended(first_keys, keys))
            .explode("tagged_lemmas")
            .group_by("identity", "tagged_lemmas")
            .agg(is_nominal=pl.col("tagged_lemmas").is_in(pl.col("noun_lemmas")).any())
            .sort("identity", "tagged_lemmas")
        )
        return cls(
            names,
            first_keys[rows],
            keys[rows],
            traits[rows].astype(np.uint8),
            pairs["identity"].to_numpy(),
            hash_strings(map(fold, pairs["tagged_lemmas"])),
            pairs["is_nominal"].to_numpy(),
        )

    def rows_of(self, hashes: Array) -> Array:
        """-1 for a name that is not known."""
        rows = self.names.searchsorted(hashes).clip(max=len(self.names) - 1)
        return np.where(self.names[rows] == hashes, rows, -1)

    def identities_of(self, forms: Array) -> Array:
        rows = self.rows_of(forms)
        return extended(self.first_keys[rows], self.keys[rows])
