"""How a corpus uses each word form: with which lemmas, word classes and capitals."""

import re
from functools import reduce

import numpy as np
import polars as pl

from ...support.arrays import Array
from ...support.hashing import group_hashes, mix
from ...tokens.columns import PerType, starts_in_lower_case
from ...tokens.words import Words
from ..shard import Shard

# A MODIFIER is a participle, a comparative or a negated adjective. Its lemma would hide what it says.
NOUN, NAME, ADJECTIVE, MODIFIER, VERB, OTHER = ROLES = range(6)
_ROLE_OF_TAG = {"NOUN": NOUN, "PROPN": NAME, "X": NAME, "ADJ": ADJECTIVE, "VERB": VERB, "AUX": VERB}
_MODIFIER_TAGS = frozenset({"VBG", "VBN", "JJR", "JJS"})
_MODIFIER_FEATURES = re.compile("VerbForm=(Part|Ger)|Degree=(Cmp|Sup)|Polarity=Neg")

_role_of = PerType(lambda tags: np.array([_ROLE_OF_TAG.get(tag, OTHER) for tag in tags], np.uint8))
_has_modifier_tag = PerType.flag(_MODIFIER_TAGS.__contains__)
_has_modifier_features = PerType.flag(_MODIFIER_FEATURES.search)
_has_plural_tag = PerType.flag({"NNS", "NNPS"}.__contains__)
_has_plural_features = PerType.flag(lambda features: "Number=Plur" in features)
has_oblique_case = PerType.flag(re.compile("Case=(?!Nom)|Definite=Def").search)
_is_small_in_titles = PerType.flag({"ADP", "DET", "CCONJ", "SCONJ", "PART", "X", "PROPN"}.__contains__)
_is_determiner = PerType.flag("DET".__eq__)
_starts_with_alpha = PerType.flag(lambda word: word[:1].isalpha())
_opens_text = PerType.flag(set(':"“„«•').__contains__)


def roles(words: Words) -> Array:
    """One of ROLES for each slot."""
    found = _role_of(words.column("pos"))
    is_marked = _has_modifier_tag(words.column("tag")) | _has_modifier_features(words.column("morph"))
    found[is_marked & ((found == ADJECTIVE) | (found == VERB))] = MODIFIER
    found[words.boundaries] = OTHER
    return found


def is_plural(words: Words) -> Array:
    return np.asarray(_has_plural_tag(words.column("tag")) | _has_plural_features(words.column("morph")))


def is_in_heading(words: Words) -> Array:
    """For each slot, whether its sentence is in title case or in capitals."""
    is_small = starts_in_lower_case(words.column("orth")) & ~_is_small_in_titles(words.column("pos"))
    has_small_word = np.logical_or.reduceat(is_small & words.is_word, words.boundaries)
    return np.repeat(
        ~has_small_word & (words.boundaries < len(words) - 1), np.diff(words.boundaries, append=len(words))
    )


def is_in_running_text(words: Words) -> Array:
    """For each slot, whether a capital there is the word's own: not in a heading, nor at the start of a sentence."""
    orth = words.column("orth")
    with_letters = np.flatnonzero(_starts_with_alpha(orth) & words.is_word)
    # A sentence has begun after its first word with a letter.
    firsts = np.append(with_letters, len(words)).take(with_letters.searchsorted(words.boundaries[:-1]))
    begun = np.minimum(firsts + 1, words.boundaries[1:])
    lengths = np.column_stack([begun - words.boundaries[:-1], words.boundaries[1:] - begun])
    has_begun = np.append(np.repeat(np.tile([False, True], len(begun)), lengths.ravel()), False)
    return np.asarray(has_begun & ~np.roll(_opens_text(orth), 1) & ~is_in_heading(words))


def uses_in(shard: Shard) -> list[pl.DataFrame]:
    """One table, with a `count` for each way in which a word is written and tagged."""
    words = shard.words()
    role = roles(words)
    is_by_adjective = np.roll(role == ADJECTIVE, 1) | np.roll(role == ADJECTIVE, -1)
    texts = {"orth": words.spellings, "lemma": words.shown_keys("lemma"), "morph": words.column("morph")}
    flags = {
        "role": role,
        "is_in_phrase": np.roll(role <= NAME, 1)
        | np.roll(role <= NAME, -1)
        | (is_by_adjective & (role <= NAME)),
        "is_plural": is_plural(words),
        "is_running": is_in_running_text(words),
        "follows_determiner": np.roll(_is_determiner(words.column("pos")) & words.is_word, 1),
    }
    slots = np.flatnonzero(words.is_word)
    kinds = reduce(lambda kind, flag: 2 * kind + flag, flags.values())
    firsts, counts = group_hashes(mix(*(each.ids for each in texts.values()), kinds).take(slots))
    slots = slots.take(firsts)
    texts["form"] = words.shown_keys("lower")
    frame = pl.DataFrame(
        {
            name: pl.Series(c.vocabulary.strings, dtype=pl.String).gather(c.ids[slots])
            for name, c in texts.items()
        }
        | {name: values[slots] for name, values in flags.items()}
    )
    return [
        frame.select(
            pl.exclude("morph"),
            gender=pl.col("morph").str.extract(r"Gender=(\w+)(?:\||$)"),
            is_oblique=has_oblique_case(texts["morph"].at(slots)),
            count=counts,
        )
    ]
