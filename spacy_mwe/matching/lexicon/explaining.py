"""Says in plain words how an entry was read, and why it matched a text or did not."""

from collections.abc import Iterator, Sequence

from ...expression import Mark
from ...languages.profile import Profile, profile
from ...tokens.words import Words
from ..entries import Entry
from ..grammar.sentences import Sentence
from ..grammar.shapes import Freedom, Part, Role, Shape, parse_entry
from .letter_case import cased_words
from .matcher import LexiconMatcher

_MAX_LINES = 5  # of each kind
_FREEDOMS = {
    Freedom.FIXED: "Its words must stand side by side, except where it has a slot.",
    Freedom.BY_GRAMMAR: "Its words may stand apart or move, as far as grammar allows.",
    Freedom.GAP: "Its words may stand apart, but keep their order.",
    Freedom.FREE: "Its words may stand apart, in any order.",
}
_ROLES = {Role.CONTENT: "", Role.PREPOSITION: "the preposition ", Role.PARTICLE: "the particle "}


def explanation(entry: Entry, lang: str | None, words: Words | None, winners: Sequence[Mark] | None) -> str:
    """`winners` are what the whole lexicon marks in the text, if the entry is part of it."""
    spellings, shapes = parse_entry(entry, lang)
    lines = list(_reading(entry, spellings, shapes, profile(lang)))
    if words is None:
        return "\n".join([*lines, "No match: the text is empty."])
    matcher = LexiconMatcher([entry], lang, "all")
    matches = matcher.find(words)
    found = [matches.slots_of(row) for row in range(matches.total)]
    outcome = [_about_match(slots, entry, words, winners) for slots in found[:_MAX_LINES]]
    taken = {slot for slots in found for slot in slots}
    misses = {tuple(slots): why for slots, why in matcher.refusals(words) if taken.isdisjoint(slots)}
    outcome += [
        f"No match at {_shown(slots, words)}: {why}." for slots, why in list(misses.items())[:_MAX_LINES]
    ]
    lines += outcome or [f"No match: {_what_is_missing(spellings, shapes, words, lang)}."]
    if not found and not words.table.has("lemma") and not words.table.has("pos"):
        lines.append(
            "The text has no lemmas or tags. With a trained pipeline, inflected and split uses are found."
        )
    return "\n".join(lines)


def _reading(
    entry: Entry, spellings: list[list[str]], shapes: list[Shape], language: Profile
) -> Iterator[str]:
    ways = [_described(shape) for shape in shapes] or [", ".join(map(repr, words)) for words in spellings]
    yield f"{entry.term!r} is read as: {'; or '.join(list(dict.fromkeys(ways))[:_MAX_LINES])}."
    if shapes:
        yield _FREEDOMS[shapes[0].freedom]
    elif len(spellings[0]) > 1:
        yield "Its words must stand side by side." + (
            "" if entry.flexibility else " If it is a verb that may be split, give it the upos VERB."
        )
    if cased := cased_words(entry):
        yield f"Letter case matters in: {', '.join(cased)}."


def _described(shape: Shape) -> str:
    items = [item for number, part in enumerate(shape.parts) for item in _items(part, number == shape.verb)]
    return ", ".join([*items, "an open slot"] if shape.ends_with_slot else items)


def _items(part: Part, is_verb: bool) -> Iterator[str]:
    if part.has_slot:
        yield "an open slot"
    if part.has_possessive:
        yield "any possessive"
    if part.article:
        yield f"the article {part.article!r}"
    if part.role is Role.REFLEXIVE:
        yield "any reflexive pronoun"
    else:
        yield f"{'the verb ' if is_verb else _ROLES[part.role]}{part.word!r}"


def _shown(slots: Sequence[int], words: Words) -> str:
    orth = words.column("orth")
    text = [
        orth.vocabulary.strings[orth.ids[slot]] if slot in slots else "…"
        for slot in range(slots[0], slots[-1] + 1)
    ]
    once = [word for word, before in zip(text, ["", *text]) if word != "…" or before != "…"]
    return f"{' '.join(once)!r} (token {words.tokens[slots[0]]})"


def _about_match(slots: list[int], entry: Entry, words: Words, winners: Sequence[Mark] | None) -> str:
    tokens = set(words.tokens_of(slots))
    rivals = [mark for mark in winners or () if not tokens.isdisjoint(mark.tokens)]
    if rivals and not any(mark.entry == entry.citation for mark in rivals):
        return f"It fits {_shown(slots, words)}, but the entry {rivals[0].entry!r} takes those words."
    return f"It matches {_shown(slots, words)}." + (
        " The ruler does not have it yet." if winners is None else ""
    )


def _what_is_missing(spellings: list[list[str]], shapes: list[Shape], words: Words, lang: str | None) -> str:
    readings = frozenset().union(*Sentence.of(words, 1, len(words), lang).readings)
    wanted = [[(part.word, part.readings) for part in shape.parts] for shape in shapes]
    wanted = wanted or [[(word, frozenset([word])) for word in spelling] for spelling in spellings]
    lacking = min(([word for word, own in each if readings.isdisjoint(own)] for each in wanted), key=len)
    if lacking:
        return f"the text has no form of {' or '.join(map(repr, lacking))}"
    return "its words are too far apart, or not in one clause" if shapes else "its words are not side by side"
