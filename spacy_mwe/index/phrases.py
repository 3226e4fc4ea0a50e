"""From phrases as people type them to the key sequences that a corpus has for them."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import chain, islice
from typing import NamedTuple

import numpy as np

from ..languages.spelling import Folding
from ..support.arrays import Array, distinct, offsets_of, owners_of, ranges_of
from ..support.hashing import hash_string
from ..support.workers import start_workers
from ..tokens.columns import intern
from ..tokens.words import POS_SEPARATOR, Attr
from .search import AS_FORM, AS_GLUED, AS_KEY, AS_SPACED, SearchArrays
from .shard import Shard

_MAX_READINGS = 64
_MAX_SPLITS = 8
_MAX_TOKEN_LENGTH = 40
_PARALLEL_BATCH = 20_000
_MODULUS = 2**64

# What was typed between two spaces, with POS_SEPARATOR before its tag if it was typed as word/TAG.
Chunk = str


class Reading(NamedTuple):
    """One way to take a phrase: the hashes of its keys, and of the typed words that led to them."""

    keys: tuple[int, ...] = ()
    forms: tuple[int, ...] = ()
    is_literal: bool = True  # every word was typed as its key


class Sequences:
    """Sequences of key hashes, grouped by length so that each group is searched at once."""

    def __init__(self, word_ids: Array, word_hashes: Array, lengths: Array) -> None:
        self.size = len(lengths)
        self._word_hashes = word_hashes
        starts = offsets_of(lengths)
        self._groups = []
        for length in np.flatnonzero(np.bincount(lengths)[1:]) + 1:
            rows = np.flatnonzero(lengths == length)
            self._groups.append((rows, word_ids.take(starts[rows] + np.arange(length)[:, None])))

    @classmethod
    def of(cls, readings: Sequence[Reading]) -> "Sequences":
        ids, hashes = intern([key for reading in readings for key in reading.keys])
        return cls(
            ids, np.array(hashes, np.uint64), np.array([len(reading.keys) for reading in readings], int)
        )

    def ranges(self, search: SearchArrays) -> tuple[Array, Array]:
        low, high = np.zeros((2, self.size), np.int64)
        ids = search.ids_of(self._word_hashes)
        for rows, queries in self._groups:
            low[rows], high[rows] = search.ranges(ids.take(queries))
        return low, high

    def counts(self, shards: Sequence[Shard], attr: Attr) -> Array:
        def count(shard: Shard) -> Array:
            low, high = self.ranges(shard.search(attr))
            return np.asarray(high - low)

        with start_workers(None if self.size > _PARALLEL_BATCH and len(shards) > 1 else 1) as workers:
            return sum(workers.map(count, shards, wave=4), np.zeros(self.size, np.int64))


class PhraseResolver:
    """Needs no tokenizer or lemmatizer: the corpus's own forms say how to cut a phrase, and what its keys are.

    A phrase stands for each key sequence under which it occurs as typed, and for itself if it is one.
    If it never occurs as typed, it stands for its most frequent reading.
    """

    def __init__(self, shards: Sequence[Shard], attr: Attr, folding: Folding) -> None:
        self._shards, self._attr = shards, attr
        self._normalize = partial(attr.normalize, folding=folding)
        self._keys: dict[int, set[int]] = defaultdict(set)

    def count(self, phrases: Sequence[str]) -> Array:
        """The total count of each phrase. Those with one reading, word for word, are counted as arrays."""
        chunked, options = self._options(phrases)
        ids, chunks = intern(chain.from_iterable(chunked))
        each = [options[chunk] for chunk in chunks]
        is_ambiguous = np.array(
            [len(found) > 1 or any(len(r.keys) > 1 for r in found) for found in each], bool
        )
        hashes = np.array([found[0].keys[0] if found else 0 for found in each], np.uint64)
        lengths = np.fromiter(map(len, chunked), np.int64, len(chunked))
        counts = Sequences(ids, hashes, lengths).counts(self._shards, self._attr)
        others = distinct(owners_of(lengths)[is_ambiguous[ids]]).tolist()
        counts[others] = [
            sum(found.values()) for found in self._readings([chunked[i] for i in others], options)
        ]
        return counts

    def resolve(self, phrase: str) -> list[Reading]:
        return list(self._readings(*self._options([phrase]))[0])

    def tokenizations(self, phrases: Sequence[str]) -> list[set[tuple[int, ...]]]:
        """For each phrase, the ways to cut it into the corpus's words, as the hashes of those."""
        chunked, options = self._options(phrases)
        return [
            {reading.forms for reading in self._combine([options[c] for c in chunks])} for chunks in chunked
        ]

    def _options(self, phrases: Sequence[str]) -> tuple[list[list[Chunk]], dict[Chunk, list[Reading]]]:
        """Each phrase's chunks, and the readings of each chunk."""
        chunked = list(map(self._chunks, phrases))
        chunks = set(chain.from_iterable(chunked))
        self._look_up(chunks, [AS_SPACED])
        if self._keys[AS_SPACED]:
            # Some tokens have spaces in them, so a phrase cannot be cut at its spaces beforehand.
            chunked = [p if any(POS_SEPARATOR in chunk for chunk in p) else [" ".join(p)] for p in chunked]
            chunks = set(chain.from_iterable(chunked))
            self._look_up(chunks)
        options = {chunk: self._words(chunk) for chunk in chunks}
        to_split = [
            c for c, found in options.items() if POS_SEPARATOR not in c and not (found and c.isalnum())
        ]
        self._look_up({part for chunk in to_split for part in _substrings(chunk)})
        return chunked, options | {chunk: self._split_readings(chunk) for chunk in to_split}

    def _readings(
        self, chunked: list[list[Chunk]], options: dict[Chunk, list[Reading]]
    ) -> list[dict[Reading, int]]:
        """For each phrase, the readings that it stands for, and their counts."""
        candidates = [self._combine([options[chunk] for chunk in phrase]) for phrase in chunked]
        counts = iter(self._count([reading for readings in candidates for reading in readings]))
        found = [{reading: n for reading, n in zip(readings, counts) if n} for readings in candidates]
        attested = self._attested([r for each in found if len(each) > 1 for r in each if not r.is_literal])
        return [each if len(each) < 2 else _choose(each, attested) for each in found]

    def _chunks(self, phrase: str) -> list[Chunk]:
        if not self._attr.with_pos:
            return self._normalize(phrase).split()
        parts = ((chunk, *chunk.rpartition("/")) for chunk in phrase.split())
        normalize = self._normalize
        return [
            normalize(word) + POS_SEPARATOR + tag if word and tag.isupper() else normalize(chunk)
            for chunk, word, _, tag in parts
        ]

    def _look_up(self, chunks: set[Chunk], others: Sequence[int] = ()) -> None:
        bases = np.array([_name(chunk)[1] for chunk in chunks], np.uint64)
        names = np.concatenate(
            [bases + AS_FORM, bases + AS_KEY, bases + AS_GLUED, np.array(others, np.uint64)]
        )
        names.sort()
        for shard in self._shards if len(names) else ():
            positions, keys = shard.search(self._attr).keys_named(names)
            for name, key in zip(names[positions].tolist(), keys.tolist()):
                self._keys[name].add(key)

    def _words(self, chunk: Chunk) -> list[Reading]:
        """The readings of a chunk as one word."""
        form, name = _name(chunk)
        as_key = self._keys.get((name + AS_KEY) % _MODULUS, ())
        return [
            Reading((key,), (form,), key in as_key)
            for key in sorted({*as_key, *self._keys.get(name + AS_FORM, ())})
        ]

    def _split_readings(self, text: str) -> list[Reading]:
        """The readings of `text` as a run of known tokens, fewest first."""
        skippable = " " if self._attr.keeps_hyphens else " -"
        splits: list[list[list[str]]] = [[] for _ in text] + [[[]]]  # those of text[start:]
        for start in reversed(range(len(text))):
            found: list[list[str]] = []
            for end in (*range(start + 1, min(len(text), start + _MAX_TOKEN_LENGTH + 1)), len(text)):
                piece = text[start:end]
                if not splits[end] or not self._words(piece):
                    continue
                cuts_a_word = end < len(text) and text[end - 1].isalnum() and text[end].isalnum()
                if not cuts_a_word or self._keys.get((_name(piece)[0] + AS_GLUED) % _MODULUS):
                    found += ([piece, *rest] for rest in splits[end])
            if text[start] in skippable and 0 < start < len(text) - 1:
                is_dash = text[start] == "-" and " " in text[start - 1 : start + 2]
                found = found if is_dash else [s for s in found if s[0] != "-"] + splits[start + 1]
            splits[start] = sorted(found, key=len)[:_MAX_SPLITS]
        return [reading for split in splits[0] for reading in self._combine(list(map(self._words, split)))]

    def _combine(self, options: list[list[Reading]]) -> list[Reading]:
        readings = [Reading()] if options else []
        for choices in options:
            readings = [
                Reading(
                    start.keys + word.keys, start.forms + word.forms, start.is_literal and word.is_literal
                )
                for start in readings
                for word in choices
            ]
            if len(readings) > _MAX_READINGS:
                readings = [reading for reading, n in zip(readings, self._count(readings)) if n]
        return readings

    def _count(self, readings: list[Reading]) -> list[int]:
        return list(Sequences.of(readings).counts(self._shards, self._attr).tolist())

    def _attested(self, readings: list[Reading]) -> set[Reading]:
        """Those that occur somewhere with the forms that were typed."""
        pending = set(readings)
        for shard in self._shards:
            if not pending:
                break
            search, batch = shard.search(self._attr), list(pending)
            low, high = Sequences.of(batch).ranges(search)
            lengths = np.array([len(reading.forms) for reading in batch])
            forms = np.array([form for reading in batch for form in reading.forms], np.uint64)
            owners, slots = owners_of(high - low), search.suffixes[ranges_of(low, high - low)]
            first_forms = offsets_of(lengths)
            for depth in range(lengths.max()):
                is_same = (
                    search.entry_forms[search.stream[slots + depth]] == forms[first_forms[owners] + depth]
                )
                is_whole = is_same & (lengths[owners] == depth + 1)
                pending.difference_update(batch[owner] for owner in np.unique(owners[is_whole]).tolist())
                owners, slots = owners[is_same & ~is_whole], slots[is_same & ~is_whole]
        return set(readings) - pending


def _choose(counts: dict[Reading, int], attested: set[Reading]) -> dict[Reading, int]:
    chosen = {r.keys: r for r in counts if r.is_literal or r in attested}.values()
    return {reading: counts[reading] for reading in chosen or [max(counts, key=counts.__getitem__)]}


def _name(chunk: Chunk) -> tuple[int, int]:
    """The hash of a chunk's word, and its name in the search arrays, which takes in its tag."""
    word, _, tag = chunk.partition(POS_SEPARATOR)
    form = hash_string(word)
    return form, (form + hash_string(tag)) % _MODULUS if tag else form


def _substrings(text: str) -> Iterator[str]:
    for start in range(len(text)):
        yield from islice((text[start:end] for end in range(start + 1, len(text) + 1)), _MAX_TOKEN_LENGTH)


def occurrences_of(readings: Sequence[Reading], search: SearchArrays) -> tuple[Array, Array]:
    """Their first and their last slots in one shard."""
    low, high = Sequences.of(readings).ranges(search)
    firsts = search.suffixes[ranges_of(low, high - low)].astype(np.int64)
    return firsts, firsts + np.repeat([len(reading.keys) for reading in readings], high - low).astype(int) - 1
