"""Outside lexicons, reduced to hashes. They are evidence: the model learns how far to trust them."""

from collections.abc import Iterable, Iterator

import numpy as np
from spacy.language import Language

from ...languages.profile import profile
from ...languages.spelling import lower_case
from ...matching.entries import Entry
from ...support.arrays import Array, offsets_of
from ...support.hashing import hash_strings, mix
from ..groups import MAX_EXTENT, MAX_WORDS, Groups
from ..hashing import HashTable, Tables, salted
from ..tokens import Tokens
from .multisets import find_multisets, multiset_table

_MAX_GAP = 4
_KINDS = {"NOUN": 1, "VERB": 2, "ADJ": 3, "ADV": 4}  # any other entry is of kind 0


def learn_lexicon(entries: Iterable[Entry], nlp: Language) -> Tables:
    listed = sorted(
        {(words, _KINDS.get(entry.upos, 0)) for entry in entries for words in _readings(entry, nlp)}
    )
    if not listed:
        return {}
    phrases, kinds = zip(*listed)
    sizes = np.array([len(words) for words in phrases])
    column = hash_strings(word for words in phrases for word in words)
    groups = Groups(offsets_of(sizes)[:-1] << MAX_EXTENT | 2**sizes - 1)
    hashes = [column[slots].tolist() for slots in groups.tolist()]
    is_verb = np.array(kinds) == _KINDS["VERB"]
    ends = _end_keys(column, groups)
    inner = np.delete(groups.slots, groups.starts)
    parts = np.concatenate(
        [ends[:2].ravel(), ends[2:, is_verb].ravel(), mix(column[inner - 1], column[inner])]
    )
    return {
        "lexicon": multiset_table(hashes),
        "lexicon kinds": HashTable.summed([(groups.sequence(column), 1 << np.array(kinds))]),
        "lexicon parts": HashTable.summed([(parts, np.ones(len(parts), np.int32))]),
    }


def find_entries(tokens: Tokens, tables: Tables) -> Groups:
    if "lexicon" not in tables:
        return Groups.union([])
    found = [find_multisets(tables["lexicon"], tokens, column, 0) for column in (tokens.lemma, tokens.form)]
    if "lexicon with gaps" in tables:  # A tagger of format version 1 has this instead of the entries' text.
        found.append(find_multisets(tables["lexicon with gaps"], tokens, tokens.lemma, _MAX_GAP))
    return Groups.union([*found, *([tokens.found.groups] if tokens.found else [])])


def entry_kinds(tokens: Tokens, groups: Groups, tables: Tables) -> Array:
    """A bit for each part of speech under which the words, in this order, are an entry."""
    if "lexicon" not in tables:
        return np.zeros(len(groups), np.int32)
    kinds = tables["lexicon kinds"]
    found: Array = kinds[groups.sequence(tokens.lemma)] | kinds[groups.sequence(tokens.form)]
    return found


def lexicon_numbers(tokens: Tokens, groups: Groups, kinds: Array, tables: Tables) -> list[Array]:
    """Whether each group is an entry, and how much it has in common with entries."""
    if "lexicon" not in tables:
        return []
    lemmas, parts = tokens.lemma, tables["lexicon parts"]
    is_pair = parts.has(mix(lemmas.take(groups.slots), np.roll(lemmas.take(groups.slots), -1)))
    is_pair[groups.starts + groups.sizes - 1] = False
    return [
        kinds > 0,
        (kinds > 0) & (groups.gaps > 0),
        (kinds > 0) & (groups.sizes > 2),
        tables["lexicon"][groups.bag(lemmas)] > 0,
        groups.sum(is_pair.astype(np.int32)) / np.maximum(groups.sizes - 1, 1),
        parts.has(mix(lemmas.take(groups.first - 1), lemmas.take(groups.first))),
        parts.has(mix(lemmas.take(groups.last), lemmas.take(groups.last + 1))),
        *np.log1p(parts[_end_keys(lemmas, groups)], dtype=np.float32),
    ]


def _end_keys(column: Array, groups: Groups) -> Array:
    """The first and the last word: once for all entries, and once for verbs."""
    return salted([column.take(groups.first), column.take(groups.last)] * 2)


def _readings(entry: Entry, nlp: Language) -> Iterator[tuple[str, ...]]:
    """The entry's words, as a treebank would cut them and as the pipeline does."""
    for text in {entry.term, entry.key} - {""}:
        words = [word for word in lower_case(text).split() if word not in profile(nlp.lang).person_slots]
        readings = [words]
        if not all(map(str.isalnum, words)):
            readings.append([token.text for token in nlp.make_doc(" ".join(words)) if token.text != "-"])
        yield from (tuple(reading) for reading in readings if 0 < len(reading) <= MAX_WORDS)
