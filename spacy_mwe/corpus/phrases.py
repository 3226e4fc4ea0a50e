"""From phrases as people type them to the key sequences that a corpus has for them."""

import os
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import islice
from typing import NamedTuple

import numpy as np

from ..support.arrays import Array, hash_strings, offsets_of, owners_of, ranges_of
from ..support.workers import Workers
from .columns import intern
from .search import AS_FORM, AS_GLUED, AS_KEY, AS_SPACED, SearchArrays
from .shard import Shard
from .words import Attr

_MAX_READINGS = 64
_MAX_SPLITS = 8
_MAX_TOKEN_LENGTH = 40
_PARALLEL_BATCH = 20_000
_MODULUS = 2**64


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

        workers = Workers(os.cpu_count() or 1 if self.size > _PARALLEL_BATCH else 1)
        return sum(workers.map(count, shards, wave=4), np.zeros(self.size, np.int64))


class PhraseResolver:
    """Needs no tokenizer or lemmatizer: the corpus's own forms say how to cut a phrase, and what its keys are.

    A phrase stands for each key sequence under which it occurs as typed, and for itself if it is one.
    If it never occurs as typed, it stands for its most frequent reading.
    """

    def __init__(self, shards: Sequence[Shard], attr: Attr) -> None:
        self._shards, self._attr = shards, attr
        self._keys: dict[int, set[int]] = defaultdict(set)

    def resolve(self, phrases: Sequence[str]) -> list[dict[Reading, int]]:
        """For each phrase, its readings and their counts."""
        chunked = [self._chunks(phrase) for phrase in phrases]
        chunks = {chunk for phrase in chunked for chunk in phrase}
        self._look_up(chunks, [AS_SPACED])
        if self._keys[AS_SPACED]:
            # Some tokens have spaces in them, so a phrase cannot be cut at its spaces beforehand.
            chunked = [[(" ".join(w for w, _ in p), 0)] if not any(t for _, t in p) else p for p in chunked]
            chunks = {chunk for phrase in chunked for chunk in phrase}
            self._look_up(chunks)
        to_split = [text for text, tag in chunks if not tag and not (text.isalnum() and self._words(text))]
        self._look_up({(part, 0) for text in to_split for part in _substrings(text)})
        options = {chunk: self._words(*chunk) for chunk in chunks}
        for text in to_split:
            options[text, 0] = self._split_readings(text)
        candidates = [self._combine([options[chunk] for chunk in phrase]) for phrase in chunked]
        counts = iter(self._count([reading for readings in candidates for reading in readings]))
        found = [{reading: n for reading, n in zip(readings, counts) if n} for readings in candidates]
        attested = self._attested([r for each in found if len(each) > 1 for r in each if not r.is_literal])
        return [each if len(each) < 2 else _choose(each, attested) for each in found]

    def _chunks(self, phrase: str) -> list[tuple[str, int]]:
        """The words between spaces, each with the hash of its tag if it is typed as word/TAG."""
        if not self._attr.with_pos:
            return [(chunk, 0) for chunk in self._attr.normalize(phrase).split()]
        chunks = []
        for chunk in phrase.split():
            word, _, tag = chunk.rpartition("/")
            text, tag_hash = (word, _hash(tag)) if word and tag.isupper() else (chunk, 0)
            chunks.append((self._attr.normalize(text), tag_hash))
        return chunks

    def _look_up(self, chunks: set[tuple[str, int]], others: Sequence[int] = ()) -> None:
        bases = hash_strings(text for text, _ in chunks) + np.array([tag for _, tag in chunks], np.uint64)
        names = np.concatenate(
            [bases + AS_FORM, bases + AS_KEY, bases + AS_GLUED, np.array(others, np.uint64)]
        )
        for shard in self._shards if len(names) else ():
            positions, keys = shard.search(self._attr).keys_named(names)
            for name, key in zip(names[positions].tolist(), keys.tolist()):
                self._keys[name].add(key)

    def _words(self, text: str, tag: int = 0) -> list[Reading]:
        """The readings of `text` as one word."""
        form = _hash(text)
        as_key, as_form = (
            self._keys.get((form + tag + kind) % _MODULUS, set()) for kind in (AS_KEY, AS_FORM)
        )
        return [Reading((key,), (form,), key in as_key) for key in sorted(as_key | as_form)]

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
                if not cuts_a_word or self._keys.get((_hash(piece) + AS_GLUED) % _MODULUS):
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


def _hash(text: str) -> int:
    return int(hash_strings([text])[0])


def _substrings(text: str) -> Iterator[str]:
    for start in range(len(text)):
        yield from islice((text[start:end] for end in range(start + 1, len(text) + 1)), _MAX_TOKEN_LENGTH)
