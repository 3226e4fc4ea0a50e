"""What a shard stores to find word sequences under one `attr`. It is all arrays, opened by mapping."""

from dataclasses import dataclass

import numpy as np

from ..support.arrays import Array, distinct, narrowed, owners_of, ranges_of, run_starts
from ..tokens.columns import PerType, starts_with_letter
from ..tokens.words import GLUED, Attr, Words, hash_of
from .stored_arrays import StoredArrays
from .suffix_array import find_ranges, sort_suffixes

# A name is the hash of a typed word, plus that of its tag if it has one, plus one of these.
AS_FORM, AS_KEY, AS_GLUED, AS_SPACED = range(4)

_has_space = PerType.flag(lambda word: " " in word)


@dataclass(frozen=True)
class SearchArrays(StoredArrays):
    """An entry is a key together with one of its forms. Key ids count from 1, most frequent first."""

    stream: Array  # the entry in each slot
    entry_keys: Array
    entry_forms: Array
    suffixes: Array
    key_hashes: Array  # sorted
    key_ids: Array
    names: Array  # sorted
    name_keys: Array  # the hash of a key that the name can stand for
    # A slot's token is the slot plus the last shift that starts at or before it.
    shift_slots: Array
    shifts: Array

    @classmethod
    def build(cls, words: Words, attr: Attr) -> "SearchArrays":
        keys = words.keys(attr)
        forms = words.keys(Attr("orth" if attr.keeps_hyphens else "lower"))
        counts = np.bincount(keys.ids[words.is_word], minlength=len(keys.vocabulary.strings))
        by_count = np.argsort(-counts, kind="stable")[: np.count_nonzero(counts)]
        ranks = np.zeros(len(counts), np.int32)
        ranks[by_count] = np.arange(1, len(by_count) + 1)
        ids = ranks.take(keys.ids) * words.is_word
        pairs = (ids.astype(np.int64) << 32 | forms.ids) * words.is_word
        entries = distinct(pairs)
        stream = entries.searchsorted(pairs)
        samples = np.zeros(len(entries), np.intp)
        samples[stream] = np.arange(len(stream))
        form_hashes = hash_of(forms.at(samples))
        key_hashes = hash_of.of(keys.vocabulary)[by_count]
        by_hash = key_hashes.argsort()
        shifts = words.tokens - np.arange(len(words))
        shift_slots = run_starts(shifts)
        return cls(
            narrowed(stream),
            (entries >> 32).astype(np.int32),
            form_hashes,
            sort_suffixes(ids),
            key_hashes[by_hash],
            narrowed(by_hash + 1),
            *_names(words, attr, samples[1:], form_hashes[stream]),
            narrowed(shift_slots),
            narrowed(shifts[shift_slots]),
        )

    def keys_named(self, names: Array) -> tuple[Array, Array]:
        """Pairs of a position in `names` and the hash of a key that it stands for."""
        low = self.names.searchsorted(names)
        sizes = self.names.searchsorted(names, "right") - low
        return owners_of(sizes), self.name_keys[ranges_of(low, sizes)]

    def ids_of(self, key_hashes: Array) -> Array:
        """A key that this shard lacks gets an id that is in no slot."""
        absent = len(self.key_ids) + 1
        if absent == 1:
            return np.full(len(key_hashes), absent)
        positions = self.key_hashes.searchsorted(key_hashes).clip(max=absent - 2)
        return np.where(self.key_hashes[positions] == key_hashes, self.key_ids[positions].astype(int), absent)

    def ranges(self, queries: Array) -> tuple[Array, Array]:
        """The range of `suffixes` for each column of key ids in `queries`, (n, m)."""

        def ids_at(slots: Array | slice) -> Array:
            entries = self.stream[slots] if isinstance(slots, slice) else self.stream.take(slots, mode="clip")
            return self.entry_keys.take(entries)

        return find_ranges(self.suffixes, ids_at, (len(self.key_ids) + 1).bit_length(), queries)

    def tokens_at(self, slots: Array) -> Array:
        return np.asarray(slots + self.shifts[self.shift_slots.searchsorted(slots, "right") - 1])


def _names(words: Words, attr: Attr, samples: Array, form_hashes: Array) -> tuple[Array, Array]:
    """Everything that a word may be typed as. `samples` holds one slot of each entry."""
    keys = hash_of(words.keys(attr).at(samples))
    names = [form_hashes[samples], hash_of(words.keys(Attr(attr.base)).at(samples)) + AS_KEY]
    if attr.with_pos:
        names += [name + hash_of(words.column("pos").at(samples)) for name in names]
    orth = words.column("orth")
    is_glued = (words.separators == GLUED) & np.roll(starts_with_letter(orth), -1)
    facts = [distinct(form_hashes[is_glued]) + AS_GLUED]
    if _has_space(orth.at(samples)).any():
        facts.append(np.array([AS_SPACED], np.uint64))
    all_names = np.concatenate(names + facts)
    all_keys = np.concatenate([keys] * len(names) + facts)
    order = np.lexsort((all_keys, all_names))
    order = order[run_starts(all_names[order] * 3 + all_keys[order])]
    return all_names[order], all_keys[order]
