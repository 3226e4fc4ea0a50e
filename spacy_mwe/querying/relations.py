"""Which words are an object, a subject or a modifier of which: by the parse or, without one, by the tags."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from ..support.arrays import Array
from ..tokens.columns import PerType
from ..tokens.words import Words

# What a dependent is to its head, and what the head is to it.
RELATIONS = (
    ("object", "object of"),
    ("subject", "subject of"),
    ("modifier", "modifies"),
    ("particle", "particle of"),
    ("and/or", "and/or"),
    ("preposition", "preposition of"),
)
OBJECT, SUBJECT, MODIFIER, PARTICLE, COORDINATION, PREPOSITION = range(len(RELATIONS))
NONE = -1
# The names of Universal Dependencies, and of spaCy's English and German. A passive's subject is its verb's object.
_LINKS = {
    OBJECT: "obj dobj oa nsubjpass nsubj:pass",
    SUBJECT: "nsubj sb",
    MODIFIER: "amod advmod compound nk mo nn",
    PARTICLE: "prt compound:prt svp",
    COORDINATION: "conj cj",
    PREPOSITION: "prep op mnr case",
}
_RELATION_OF_LINK = {link: relation for relation, links in _LINKS.items() for link in links.split()}
_relation_of = PerType(
    lambda links: np.array(
        [_RELATION_OF_LINK.get(each, _RELATION_OF_LINK.get(each.partition(":")[0], NONE)) for each in links],
        int,
    )
)
_is_case = PerType.flag("case".__eq__)
_is_oblique = PerType.flag(lambda link: link.partition(":")[0] in ("obl", "nmod"))


class Links(NamedTuple):
    """By slot: the slot of the word's head, and their relation or NONE."""

    heads: Array
    relations: Array


def links_of(words: Words) -> Links:
    tags = np.array(words.column("pos").vocabulary.strings, object)

    def is_tagged(*names: str) -> Array:
        return np.asarray(np.isin(tags, names).take(words.column("pos").ids) & words.is_word)

    if words.table.heads is None or not words.table.has("dep"):
        return _by_tags(is_tagged, len(words))
    deps = words.column("dep")
    heads = words.slot_of_token.take(words.tokens + words.table.heads.take(words.tokens), mode="clip")
    relations = np.where(words.is_word & (heads > 0), _relation_of(deps), NONE)
    # German has one name for all that stands in a noun phrase, and one for all that modifies a verb.
    is_content = is_tagged("ADJ", "ADV", "NOUN", "PROPN", "VERB")
    relations[(relations == MODIFIER) & is_tagged("ADP")] = PREPOSITION
    relations[(relations == MODIFIER) & (~is_content | is_tagged("ADP").take(heads))] = NONE
    # Its conjunctions head the second word. In Universal Dependencies, a preposition hangs on its noun.
    is_indirect = ((relations == COORDINATION) & is_tagged("CCONJ").take(heads)) | _is_case(deps)
    relations[_is_case(deps) & ~(_is_oblique(deps).take(heads) & is_tagged("ADP"))] = NONE
    return Links(np.where(is_indirect, heads.take(heads), heads), relations)


def _by_tags(is_tagged: Callable[..., Array], size: int) -> Links:
    """For a subject before its verb and an object after it."""
    own = np.arange(size)

    def next_outside(flags: Array) -> Array:
        later = np.minimum.accumulate(np.where(flags, size - 1, own)[::-1])[::-1]
        return np.append(later[1:], size - 1)

    def last_outside(flags: Array) -> Array:
        return np.append(0, np.maximum.accumulate(np.where(flags, 0, own))[:-1])

    is_noun, is_adjective, is_verb, is_adverb = (
        is_tagged("NOUN", "PROPN"),
        *map(is_tagged, ("ADJ", "VERB", "ADV")),
    )
    is_head = is_noun & ~np.roll(is_noun, -1)
    before_phrase = last_outside(is_tagged("DET", "ADJ", "NUM", "NOUN", "PROPN", "ADV", "PRON"))
    after_phrase = next_outside(is_tagged("AUX", "ADV", "PART"))
    noun = next_outside((is_noun | is_adjective) & ~is_head)
    # The first that fits applies.
    rules = [
        (OBJECT, is_head & is_verb[before_phrase], before_phrase),
        (SUBJECT, is_head & is_verb[after_phrase] & ~is_tagged("ADP")[before_phrase], after_phrase),
        (MODIFIER, (is_noun | is_adjective) & ~is_head & is_head[noun], noun),
        (MODIFIER, is_adjective & np.roll(is_noun, 1), own - 1),
        (MODIFIER, is_adverb & np.roll(is_adjective | is_verb, -1), own + 1),
        (MODIFIER, is_adverb & np.roll(is_verb, 1), own - 1),
        (PREPOSITION, is_tagged("ADP") & np.roll(is_verb | is_noun | is_adjective, 1), own - 1),
    ]
    relations, fits, heads = zip(*rules)
    return Links(np.select(fits, heads, 0), np.select(fits, relations, NONE))
