"""A shape with a place in a sentence for each of its parts."""

from dataclasses import dataclass
from functools import cached_property

from ...languages.profile import Profile
from .placing import VERB_TAGS, phrase_start
from .sentences import Sentence
from .shapes import Freedom, Role, Shape


@dataclass(frozen=True)
class Placed:
    shape: Shape
    places: list[int]
    sentence: Sentence
    language: Profile

    @property
    def is_in_order(self) -> bool:
        return self.places == sorted(self.places)

    @cached_property
    def verb(self) -> int | None:
        """The number of the part that the text has as a verb."""
        shape = self.shape
        if shape.freedom is Freedom.FIXED:
            return None
        tags = [self.sentence.tags[place] for place in self.places]
        if shape.verb is not None and (tags[shape.verb] in VERB_TAGS or self._is_mistagged_verb(shape.verb)):
            return shape.verb
        verbs = (
            number
            for number, (tag, part) in enumerate(zip(tags, shape.parts))
            if tag == "VERB" and part.role is Role.CONTENT and not part.article
        )
        return next(verbs, None)

    def _is_mistagged_verb(self, number: int) -> bool:
        place = self.places[number]
        if any(
            part.role is Role.REFLEXIVE and 0 < place - other <= 2
            for part, other in zip(self.shape.parts, self.places)
        ):
            return True
        is_known = self.shape.is_verb or bool(self.language.infinitive)
        # Taggers have seen few commands and questions, which open with their verb.
        is_first = place == 0 or self.sentence.tags[place - 1] == "PUNCT"
        is_command = is_first and len(self.places) > 1 and self.tag_after(place) not in VERB_TAGS
        return is_known and (is_command or self.sentence.tags[place] in ("", "ADJ", "X"))

    def members(self) -> list[int]:
        """An article is one where it is the entry's own."""
        members = set(self.places)
        for number, part in enumerate(self.shape.parts):
            if part.article:
                members.update(p for p in self.modifiers(number) if part.article in self.sentence.readings[p])
        return sorted(members)

    def modifiers(self, number: int) -> range:
        """The places of the determiners and modifiers before a part."""
        place = self.places[number]
        return range(phrase_start(self.sentence, place, self.member_before(place) + 1, self.language), place)

    def member_before(self, place: int) -> int:
        """The place of the nearest part before `place`, or -1."""
        return max((each for each in self.places if each < place), default=-1)

    def tags_between(self, one: int, other: int) -> set[str]:
        """Of the words that are no parts."""
        between = range(min(one, other) + 1, max(one, other))
        return {self.sentence.tags[place] for place in between if place not in self.places}

    def tag_after(self, place: int) -> str:
        """Empty where the next word is a part, or there is none."""
        is_free = place + 1 < len(self.sentence.tags) and place + 1 not in self.places
        return self.sentence.tags[place + 1] if is_free else ""

    def dependents(self, *heads: int) -> list[int]:
        """Those that are no parts."""
        return [p for p, head in enumerate(self.sentence.heads) if head in heads and p not in self.places]

    def quoted(self, place: int) -> str:
        return repr(self.sentence.written[place])
