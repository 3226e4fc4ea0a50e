"""How good a sentence is as an example."""

import numpy as np

from ..support.arrays import Array
from ..tokens.columns import PerType
from ..tokens.words import Words, hash_of

_READABLE_WORDS = (6, 35)
_LONG_WORDS = 60
_MAX_SYMBOL_SHARE = 0.3

_ends_statement = PerType.flag(
    lambda word: (
        word in (".", "!", "。", "！", "।", "۔", "։")
        or (len(word) > 2 and word[-1] == "." and word[-2].isalpha())
    )
)
_ends_question = PerType.flag(set("?？؟").__contains__)
_is_closing = PerType.flag(set("\"')]»”」』").__contains__)
_opens_well = PerType.flag(lambda word: word[:1].isalpha() and not word[:1].islower())
_is_alphabetic = PerType.flag(
    lambda word: word.isalpha() or (word[:1].isalpha() and not any(map(str.isdigit, word)))
)
_is_verb = PerType.flag({"VERB", "AUX"}.__contains__)
_has_universal_tag = PerType.flag({"NOUN", "PUNCT"}.__contains__)
_bracket = PerType(lambda words: np.array([word.count("(") - word.count(")") for word in words], np.int16))


def example_ranks(words: Words) -> Array:
    """For each slot, a number that is lowest for the best example, and does not depend on the order of the input.

    Of sentences with equal faults the earliest in its document wins, and then a hash of the sentence decides.
    """
    lengths = np.diff(words.boundaries) - 1
    table, starts = words.table, words.boundaries[:-1]
    positions = np.arange(starts[-1] + lengths[-1] + 1) - np.repeat(starts, lengths + 1)
    forms = (hash_of(words.column("orth")) * words.is_word)[:-1]
    hashes = np.add.reduceat(forms * (2 * positions + 1).astype(np.uint64), starts) >> np.uint64(38)
    offsets = table.sentence_starts[:-1] - table.doc_starts[table.doc_of(table.sentence_starts[:-1])]
    ranks = _faults(words) << 58 | offsets.clip(max=2**32 - 1) << 26 | hashes.astype(np.int64)
    return np.repeat(ranks, lengths + 1)


def _faults(words: Words) -> Array:
    """For each sentence, from 0 to 31. A scrap is worse than any whole sentence."""
    orth, tags = words.column("orth"), words.column("pos")

    def per_sentence(values: Array) -> Array:
        return np.add.reduceat((values * words.is_word)[:-1], words.boundaries[:-1], dtype=np.int32)

    lengths, lasts = np.diff(words.boundaries) - 1, words.boundaries[1:] - 1
    final = orth.at(lasts - _is_closing(orth.at(lasts).compact())).compact()
    is_statement, is_question = _ends_statement(final), _ends_question(final)
    lacks_verb = (per_sentence(_is_verb(tags)) == 0) & (per_sentence(_has_universal_tag(tags)) > 0)
    letters, unsearched = per_sentence(_is_alphabetic(orth)), words.unsearched()
    faults = [
        (8, ~(is_statement | is_question)),
        (8, lacks_verb),
        (4, ~_opens_well(orth.at(words.boundaries[:-1] + 1).compact())),
        (3, letters < (1 - _MAX_SYMBOL_SHARE) * lengths - 1),
        (2, per_sentence(_bracket(orth)) != 0),
        (2, lengths > _LONG_WORDS),
        (2, (lengths < _READABLE_WORDS[0]) | (lengths > _READABLE_WORDS[1])),
        (1, is_question),
        (1, unsearched is not None and per_sentence(unsearched) > 0),
    ]
    return np.asarray(sum(weight * np.asarray(has_fault, np.int64) for weight, has_fault in faults))
