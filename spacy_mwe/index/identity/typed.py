"""Finds noun phrases, as people type them, in all the spellings that discovery takes for one term."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import groupby, islice, product
from typing import NamedTuple

import numpy as np

from ...languages.lemmas import noun_lemma
from ...languages.profile import profile, rewritten
from ...languages.spelling import folding_of
from ...support.arrays import Array, compacted, owners_of, ranges_of
from ...support.hashing import HASH_BASE, group_hashes, hash_string, mix
from ..phrases import PhraseResolver
from ..search import SearchArrays
from .spellings import AS_LEMMA, IS_MODIFIER, IS_VERB, MAY_BE_NOUN, MAY_BE_VERB, KnownSpellings

_MAX_WORDS, _MAX_READINGS = 12, 64
_MODULUS = 2**64


class _Word(NamedTuple):
    keys: tuple[int, ...]
    traits: int


class _Wanted(NamedTuple):
    """One sequence of the tagger's lemmas, and the identities that the words there must have."""

    phrase: int
    lemmas: tuple[int, ...]
    identities: tuple[int, ...]
    takes_any_form: bool  # of the first lemma, as a verb does


class NounPhraseSearch:
    """The suffix arrays go by the tagger's lemmas, so each lemma of a word is tried, and the forms are checked."""

    def __init__(
        self, phrases: Sequence[str], spellings: KnownSpellings, resolver: PhraseResolver, lang: str | None
    ) -> None:
        self._spellings, self._lemmas = spellings, dict[tuple[int, bool], list[int]]()
        chunked = [folding_of(lang).fold(phrase).split() for phrase in phrases]
        words = self._words({chunk for chunks in chunked for chunk in chunks}, resolver, lang)
        self.is_noun_phrase = np.zeros(len(phrases), bool)
        wanted: set[_Wanted] = set()
        for number, chunks in enumerate(chunked):
            choices = product(*map(words.__getitem__, chunks)) if 0 < len(chunks) <= _MAX_WORDS else ()
            readings = [[word for part in parts for word in part] for parts in islice(choices, _MAX_READINGS)]
            if any(map(_is_noun_phrase, readings)):
                self.is_noun_phrase[number] = True
                wanted.update(each for reading in readings for each in self._wanted(number, reading))
        self._by_length = [list(same) for _, same in groupby(sorted(wanted, key=_length), _length)]

    def _words(
        self, chunks: set[str], resolver: PhraseResolver, lang: str | None
    ) -> dict[str, list[list[_Word]]]:
        """The ways to read each chunk as known words."""

        def known(hashes: list[int]) -> list[_Word | None]:
            rows = self._spellings.rows_of(np.array(hashes, np.uint64))
            columns = (self._spellings.first_keys, self._spellings.keys, self._spellings.traits)
            return [
                _Word((first, key) if first else (key,), traits) if row >= 0 else None
                for row, first, key, traits in zip(rows.tolist(), *(each[rows].tolist() for each in columns))
            ]

        language, found = profile(lang), dict[str, list[list[_Word]]]()

        def add(names: dict[str, int], traits: int = 0) -> None:
            for chunk, word in zip(names, known(list(names.values()))):
                is_new = word and all(word.keys != other.keys for (other,) in found.get(chunk, ()))
                if word and is_new and word.traits & traits == traits:
                    found.setdefault(chunk, []).append([word])

        def as_lemma(word: str | None) -> int:
            return (hash_string(language.neutral(word or "")) + AS_LEMMA) % _MODULUS

        # A dictionary form may be one that the corpus lacks, or has only as a form of another word.
        add({chunk: hash_string(chunk) for chunk in chunks})
        add({chunk: as_lemma(chunk) for chunk in chunks})
        add({chunk: as_lemma(rewritten(chunk, language.modifier_bases)) for chunk in chunks}, IS_MODIFIER)
        add({chunk: as_lemma(language.singular(chunk)) for chunk in chunks - found.keys()})
        add({chunk: as_lemma(noun_lemma(chunk, lang)) for chunk in chunks - found.keys()})
        to_cut = sorted(chunk for chunk in chunks if chunk not in found or not chunk.isalnum())
        for chunk, cuts in zip(to_cut, resolver.tokenizations(to_cut)):
            in_parts = [known(list(forms)) for forms in cuts]
            found[chunk] = found.get(chunk, []) + [
                list(filter(None, parts)) for parts in in_parts if all(parts)
            ]
        return found

    def _wanted(self, number: int, phrase: list[_Word]) -> Iterator[_Wanted]:
        keys = [key for word in phrase for key in word.keys]
        takes_any_form = len(keys) == 1 or bool(phrase[0].traits & MAY_BE_VERB)
        for identities in self._groupings(keys):
            choices = [self._lemmas_of(identity, len(keys) == 1) for identity in identities]
            if takes_any_form:
                choices[0] = [*choices[0], identities[0]]
            yield from (_Wanted(number, lemmas, identities, takes_any_form) for lemmas in product(*choices))

    def _groupings(self, keys: list[int]) -> Iterator[tuple[int, ...]]:
        """The identities of the words, with any two keys that the corpus also joins as one."""
        if not keys:
            yield ()
            return
        yield from ((keys[0], *rest) for rest in self._groupings(keys[1:]))
        if len(keys) > 1 and self._lemmas_of(
            joined := (keys[0] * int(HASH_BASE) + keys[1]) % _MODULUS, False
        ):
            yield from ((joined, *rest) for rest in self._groupings(keys[2:]))

    def _lemmas_of(self, identity: int, only_nominal: bool) -> list[int]:
        if (identity, only_nominal) not in self._lemmas:
            known = self._spellings
            rows = slice(
                *(known.identities.searchsorted(np.uint64(identity), side) for side in ("left", "right"))
            )
            lemmas = known.lemmas[rows]
            self._lemmas[identity, only_nominal] = (
                lemmas[known.is_nominal[rows]] if only_nominal else lemmas
            ).tolist()
        return self._lemmas[identity, only_nominal]

    def occurrences(self, search: SearchArrays) -> tuple[Array, Array, Array]:
        """In one shard: for each its phrase's number, its first slot and its last."""
        found = [np.zeros((3, 0), np.int64)]
        for wanted in self._by_length:
            phrases, lemmas, identities, takes_any_form = zip(*wanted)
            lemma_hashes, identity_hashes = (np.array(each, np.uint64).T for each in (lemmas, identities))
            low, high = search.ranges(search.ids_of(lemma_hashes.ravel()).reshape(lemma_hashes.shape))
            owners, slots = (
                owners_of(high - low),
                search.suffixes[ranges_of(low, high - low)].astype(np.int64),
            )
            is_free = np.array(takes_any_form) & (lemma_hashes[0] == identity_hashes[0])
            for depth, wanted_here in enumerate(identity_hashes):
                entries, places = compacted(search.stream[slots + depth])
                is_same = (
                    self._spellings.identities_of(search.entry_forms[entries])[places] == wanted_here[owners]
                )
                is_same |= is_free[owners] & (depth == 0)
                owners, slots = owners[is_same], slots[is_same]
            found.append(np.stack([np.array(phrases)[owners], slots, slots + len(lemma_hashes) - 1]))
        numbers, firsts, lasts = np.concatenate(found, axis=1)
        # Two readings of a phrase may find the same words.
        once, _ = group_hashes(mix(numbers, firsts, lasts))
        return numbers[once], firsts[once], lasts[once]


def _length(wanted: _Wanted) -> int:
    return len(wanted.lemmas)


def _is_noun_phrase(words: list[_Word]) -> bool:
    first, last = words[0].traits, words[-1].traits
    if len(words) == 1:
        return len(words[0].keys) == 2 or bool(first & MAY_BE_NOUN)
    has_verb = any(word.traits & IS_VERB for word in words[:-1])
    has_noun = any(word.traits & MAY_BE_NOUN for word in words)
    return has_noun and not has_verb and bool(last & (MAY_BE_NOUN | IS_MODIFIER))
