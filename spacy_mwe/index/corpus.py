"""A corpus as a list of shards, with exact counts and concordances."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from copy import copy
from itertools import chain

import numpy as np

from ..support.arrays import Array, ranges_of
from ..support.errors import MweError
from ..support.hashing import hash_strings
from ..support.progress import track
from ..support.scratch import Scratch
from ..support.workers import batched_by_size
from ..tokens.columns import intern
from ..tokens.requirements import require_annotation
from ..tokens.table import TokenTable
from ..tokens.words import POS_SEPARATOR, Attr
from .concordance import Line, concordance
from .phrases import PhraseResolver, Sequences
from .shard import MemoryShard, Shard, StoredShard, common_annotations

SHARD_SIZE = 2_000_000
# So many shards are kept in memory between the passes over them.
RESIDENT_SHARDS = 6


class Corpus:
    def __init__(self, shards: Sequence[Shard], lang: str | None = None, attr: str | None = None) -> None:
        # Shards of empty documents have nothing to search.
        self.shards = [shard for shard in shards if shard.info.tokens]
        self.lang = lang
        self.n_tokens = sum(shard.info.tokens for shard in shards)
        self.n_documents = sum(shard.info.documents for shard in shards)
        self.annotations = common_annotations([frozenset(shard.info.annotations) for shard in self.shards])
        self.tagged_by: str | None = None  # as in a table
        self._default_attr = attr
        self._scratch: Scratch | None = None

    @staticmethod
    def from_tables(tables: Iterable[TokenTable], scratch: Scratch, shard_size: int = SHARD_SIZE) -> Corpus:
        """The first shards stay in memory. Any others go into `scratch`, which lasts as long as the corpus."""
        shards: list[Shard] = []
        parts = chain.from_iterable(table.split(shard_size) for table in tables)
        for group in batched_by_size(parts, len, shard_size):
            for table in group:
                table.packed = table.original = table.origins = None
                table.marks = []
            is_resident = len(shards) < RESIDENT_SHARDS
            shards.append(MemoryShard(group) if is_resident else StoredShard.write(scratch.new_path(), group))
        corpus = Corpus(shards)
        corpus._scratch = scratch
        return corpus

    def in_language(self, lang: str | None) -> Corpus:
        """The same corpus, taken to be in `lang` if that is given."""
        corpus = copy(self)
        corpus.lang = lang or self.lang
        return corpus

    def attr(self, name: str | None = None) -> Attr:
        """What `attr` means here. The default is the lemma, or `lower` where there are no lemmas."""
        if name is None:
            has_lemmas = any("lemma" in shard.info.annotations for shard in self.shards)
            return Attr.parse(self._default_attr or ("lemma" if has_lemmas else "lower"))
        attr = Attr.parse(name)
        if self.shards:
            needs = {attr.base, *(["any tag"] if attr.with_pos else [])}
            require_annotation(needs, self.annotations, f"`attr={name}`", self.lang)
        return attr

    def tags(self) -> set[str]:
        """Every part-of-speech tag, universal or fine-grained."""
        tables = (shard.table() for shard in self.shards)
        return {
            tag
            for table in tables
            for name in ("pos", "tag")
            for tag in table.column(name).vocabulary.strings
        }

    def n_words(self, attr: str | None = None) -> int:
        """N in the measures: the tokens that count as words under `attr`."""
        return sum(shard.words(self.attr(attr).keeps_hyphens).count for shard in self.shards)

    def count(self, phrase: str, attr: str | None = None) -> int:
        """How often a phrase occurs within a sentence. Under `+pos`, a word can be typed as word/TAG."""
        return int(self.count_many([phrase], attr)[0])

    def count_many(self, phrases: str | Iterable[str], attr: str | None = None) -> Array:
        """The count of each phrase, all searched at once."""
        return self._resolver(self.attr(attr)).count([phrases] if isinstance(phrases, str) else list(phrases))

    def count_keys(self, sequences: Sequence[Sequence[str]], attr: str | None = None) -> Array:
        """The counts of sequences of exact `attr` values, each as value/TAG under `+pos`."""
        if len(sequences) and isinstance(sequences[0], str):
            raise MweError('Each sequence is a list of words, as in [("credit", "card")].')
        chosen = self.attr(attr)
        ids, keys = intern(chain.from_iterable(sequences))
        if chosen.with_pos:
            keys = [POS_SEPARATOR.join(key.rsplit("/", 1)) for key in keys]
        lengths = np.fromiter(map(len, sequences), int, len(sequences))
        return Sequences(ids, hash_strings(keys), lengths).counts(self._searchable(chosen), chosen)

    def kwic(
        self, phrase: str, attr: str | None = None, *, limit: int | None = None, window: int = 10
    ) -> Iterator[Line]:
        """Up to `limit` occurrences in corpus order, with `window` tokens of their document on each side."""
        if min(limit or 0, window) < 0:
            raise MweError("`limit` and `window` must be at least 0.")
        chosen = self.attr(attr)
        readings = self._resolver(chosen).resolve(phrase)
        sequences = Sequences.of(readings)
        lengths = np.array([len(reading.keys) for reading in readings], int)
        for shard in self.shards:
            search = shard.search(chosen)
            low, high = sequences.ranges(search)
            slots = search.suffixes[ranges_of(low, high - low)].astype(np.int64)
            order = slots.argsort()[:limit]
            if len(order):
                last_slots = (slots + np.repeat(lengths, high - low) - 1)[order]
                starts, ends = search.tokens_at(slots[order]), search.tokens_at(last_slots) + 1
                yield from concordance(shard.table(), starts, ends, window)
            if limit is not None and (limit := limit - len(order)) <= 0:
                return

    def _resolver(self, attr: Attr) -> PhraseResolver:
        return PhraseResolver(self._searchable(attr), attr)

    def _searchable(self, attr: Attr) -> list[Shard]:
        """The shards, after a suffix array has been built for each that lacks one."""
        for shard in track(
            [shard for shard in self.shards if not shard.can_search(attr)], f"Indexing by {attr}"
        ):
            shard.search(attr)
        return self.shards
