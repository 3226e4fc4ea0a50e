"""A corpus as a list of shards, with exact counts and concordances."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from copy import copy
from itertools import chain
from typing import TYPE_CHECKING

import numpy as np

from ..languages.detection import main_other_language
from ..languages.spelling import FOLDING, Folding
from ..support.arrays import Array
from ..support.errors import MweError
from ..support.hashing import hash_strings
from ..support.progress import track
from ..support.scratch import Scratch
from ..support.workers import Workers, batched_by_size, start_workers
from ..tokens.columns import intern
from ..tokens.requirements import require_annotation
from ..tokens.table import TokenTable
from ..tokens.words import POS_SEPARATOR, Attr
from .concordance import Line, concordance
from .identity.spellings import KnownSpellings
from .identity.typed import NounPhraseSearch
from .phrases import PhraseResolver, Sequences, occurrences_of
from .shard import MemoryShard, Shard, StoredShard, common_annotations

if TYPE_CHECKING:
    from .identity.known_words import KnownWords

SHARD_SIZE = 2_000_000
# So many shards are kept in memory between the passes over them.
RESIDENT_SHARDS = 6
_SAMPLES, _SAMPLE_TOKENS = 20, 100


def _even_size(total: int, about: int) -> int:
    return total // max(round(total / about), 1) + 1


class Corpus:
    def __init__(self, shards: Sequence[Shard], lang: str | None = None, attr: str | None = None) -> None:
        # Shards of empty documents have nothing to search.
        self.shards = [shard for shard in shards if shard.info.tokens]
        self.lang, self.folding = lang, shards[0].folding if shards else FOLDING
        self.n_tokens = sum(shard.info.tokens for shard in shards)
        self.n_documents = sum(shard.info.documents for shard in shards)
        self.annotations = common_annotations([frozenset(shard.info.annotations) for shard in self.shards])
        self.tagged_by: str | None = None  # as in a table
        self._default_attr = attr
        self._scratch: Scratch | None = None
        self._known: dict[str | None, KnownWords] = {}
        self._spellings: dict[str | None, KnownSpellings] = {}

    @staticmethod
    def from_tables(
        tables: Iterable[TokenTable], scratch: Scratch, folding: Folding, shard_size: int = SHARD_SIZE
    ) -> Corpus:
        """The first shards stay in memory. Any others go into `scratch`, which lasts as long as the corpus."""
        shards: list[Shard] = []
        parts = chain.from_iterable(table.split(_even_size(len(table), shard_size)) for table in tables)
        # A part that is nearly large enough is spared the joining of vocabularies.
        for group in batched_by_size(parts, len, shard_size - shard_size // 4):
            for table in group:
                table.packed = table.original = table.origins = None
                table.marks = []
            is_resident = len(shards) < RESIDENT_SHARDS
            shards.append(
                MemoryShard(group, folding)
                if is_resident
                else StoredShard.write(scratch.new_path(), group, folding)
            )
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

    @property
    def has_settled_words(self) -> bool:
        """Whether it has the tags and lemmas that `known_words` goes by."""
        return {"pos", "lemma"} <= self.annotations

    def known_words(self, workers: Workers) -> KnownWords:
        if self.lang not in self._known:
            self._known[self.lang] = self._known_words(workers)
        return self._known[self.lang]

    def _known_words(self, workers: Workers) -> KnownWords:
        from .identity.known_words import KnownWords

        return KnownWords.of(self.shards, self.lang or self._likely_language(), workers)

    def _likely_language(self) -> str | None:
        """Which word of a phrase is its head depends on the language, which annotated input may not state."""
        table = self.shards[0].table()
        starts = np.arange(0, len(table), max(len(table) // _SAMPLES, _SAMPLE_TOKENS))
        return main_other_language(table.texts(starts, np.minimum(starts + _SAMPLE_TOKENS, len(table))), "xx")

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
        chosen, texts = self.attr(attr), [phrases] if isinstance(phrases, str) else list(phrases)
        counts, others = np.zeros(len(texts), np.int64), np.arange(len(texts))
        if terms := self._noun_phrases(texts, chosen):
            for shard in self.shards:
                counts += np.bincount(terms.occurrences(shard.search(chosen))[0], minlength=len(texts))
            others = np.flatnonzero(~terms.is_noun_phrase)
        counts[others] = self._resolver(chosen).count([texts[row] for row in others.tolist()])
        return counts

    def count_keys(self, sequences: Sequence[Sequence[str]], attr: str | None = None) -> Array:
        """The counts of sequences of exact `attr` values, each as value/TAG under `+pos`."""
        if len(sequences) and isinstance(sequences[0], str):
            raise MweError('Each sequence is a list of words, as in [("credit", "card")].')
        chosen = self.attr(attr)
        ids, keys = intern(chain.from_iterable(sequences))
        parts = (key.rsplit("/", 1) if chosen.with_pos else [key] for key in keys)
        # A list shows a key with its ß and its accents, which the index has folded away.
        keys = [
            POS_SEPARATOR.join([word if word.isascii() else chosen.normalize(word, self.folding), *tag])
            for word, *tag in parts
        ]
        lengths = np.fromiter(map(len, sequences), int, len(sequences))
        return Sequences(ids, hash_strings(keys), lengths).counts(self._searchable(chosen), chosen)

    def kwic(
        self, phrase: str, attr: str | None = None, *, limit: int | None = None, window: int = 10
    ) -> Iterator[Line]:
        """Up to `limit` occurrences in corpus order, with `window` tokens of their document on each side."""
        if min(limit or 0, window) < 0:
            raise MweError("`limit` and `window` must be at least 0.")
        for shard, (starts, ends) in zip(self.shards, self.occurrences(phrase, attr)):
            if len(starts):
                yield from concordance(shard.table(), starts[:limit], ends[:limit], window)
            if limit is not None and (limit := limit - len(starts)) <= 0:
                return

    def occurrences(self, phrase: str, attr: str | None = None) -> Iterator[tuple[Array, Array]]:
        """For each shard: the tokens at which the phrase starts, in order, and those at which it has ended."""
        chosen = self.attr(attr)
        terms = self._noun_phrases([phrase], chosen)
        readings = [] if terms else self._resolver(chosen).resolve(phrase)
        for shard in self.shards:
            search = shard.search(chosen)
            firsts, lasts = terms.occurrences(search)[1:] if terms else occurrences_of(readings, search)
            order = firsts.argsort()
            yield search.tokens_at(firsts[order]), search.tokens_at(lasts[order]) + 1

    def _noun_phrases(self, phrases: Sequence[str], attr: Attr) -> NounPhraseSearch | None:
        """None if no phrase is one, or if `attr` is literal."""
        if attr != Attr("lemma") or not self.has_settled_words:
            return None
        terms = NounPhraseSearch(phrases, self.spellings(), self._resolver(attr), self.lang)
        return terms if terms.is_noun_phrase.any() else None

    def spellings(self) -> KnownSpellings:
        if self.lang not in self._spellings:
            self._spellings[self.lang] = self._known_spellings()
        return self._spellings[self.lang]

    def _known_spellings(self) -> KnownSpellings:
        with start_workers() as workers:
            return KnownSpellings.of(self.known_words(workers))

    def _resolver(self, attr: Attr) -> PhraseResolver:
        return PhraseResolver(self._searchable(attr), attr, self.folding)

    def _searchable(self, attr: Attr) -> list[Shard]:
        """The shards, after a suffix array has been built for each that lacks one."""
        for shard in track(
            [shard for shard in self.shards if not shard.can_search(attr)], f"Indexing by {attr}"
        ):
            shard.search(attr)
        return self.shards
