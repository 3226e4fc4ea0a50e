"""Reads two annotated corpora side by side, however each is cut into tables."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from ..expression import Mark
from ..languages.spelling import clean
from ..support.errors import MweError
from ..tokens.table import TokenTable


@dataclass
class Sentence:
    """Its tokens without whitespace, with marks counted from the first."""

    words: list[str]
    lemmas: list[str]
    marks: list[Mark]
    is_marked: bool = True
    places: list[tuple[int, int, str]] = field(default_factory=list)  # first token, sentence number, source

    def extend(self, other: "Sentence") -> None:
        self.marks += [mark.shifted(len(self.words)) for mark in other.marks]
        self.places += [(first + len(self.words), *rest) for first, *rest in other.places]  # type: ignore[misc]
        self.words += other.words
        self.lemmas += other.lemmas
        self.is_marked &= other.is_marked

    def describe(self, position: int) -> str:
        first, number, source = next(place for place in reversed(self.places) if place[0] <= position)
        return f"{self.words[position]!r} (sentence {number}, token {position - first + 1}, in {source})"


def sentences_of(tables: Iterable[TokenTable]) -> Iterator[Sentence]:
    """The tables must have no whitespace tokens."""
    number = 0
    for table in filter(len, tables):
        words = table.columns["orth"].mapped(clean).tolist()
        lemmas = table.column("lemma").tolist()
        starts = table.sentence_starts.tolist()
        documents = table.doc_of(table.sentence_starts[:-1]).tolist()
        for i, marks in enumerate(table.marks_by(table.sentence_starts)):
            number += 1
            tokens = slice(starts[i], starts[i + 1])
            is_marked = table.unmarked is None or not table.unmarked[i]
            yield Sentence(
                words[tokens], lemmas[tokens], marks, is_marked, [(0, number, table.sources[documents[i]])]
            )


def side_by_side(
    predicted: Iterator[Sentence], gold: Iterator[Sentence]
) -> Iterator[tuple[Sentence, Sentence]]:
    """Pairs with the same tokens. Where the two sides end sentences differently, sentences are joined."""
    sides = predicted, gold
    while True:
        pair = Sentence([], [], []), Sentence([], [], [])
        compared = 0
        while not pair[0].words or len(pair[0].words) != len(pair[1].words):
            behind = int(len(pair[1].words) < len(pair[0].words))
            if more := next(sides[behind], None):
                pair[behind].extend(more)
            elif longer := (pair[1 - behind] if pair[1 - behind].words else next(gold, None)):
                name = ("prediction", "gold file")[behind]
                raise MweError(
                    f"The tokens differ: the {name} ends where the other has {longer.describe(compared)}."
                )
            else:
                return
            for position in range(compared, compared := min(len(side.words) for side in pair)):
                if pair[0].words[position] != pair[1].words[position]:
                    found, expected = (side.describe(position) for side in pair)
                    raise MweError(
                        f"The tokens differ: the prediction has {found} where the gold file has {expected}."
                    )
        yield pair
