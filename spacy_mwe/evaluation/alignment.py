"""Reads two annotated corpora side by side, however each is cut into tables."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import NoReturn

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

    def extended(self, other: "Sentence") -> "Sentence":
        if not self.words:
            return other
        self.marks += [mark.shifted(len(self.words)) for mark in other.marks]
        self.places += [(first + len(self.words), *rest) for first, *rest in other.places]  # type: ignore[misc]
        self.words += other.words
        self.lemmas += other.lemmas
        self.is_marked &= other.is_marked
        return self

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
    nothing = Sentence([], [], [])
    while True:
        ours = theirs = nothing
        while not ours.words or len(ours.words) != len(theirs.words):
            compared = min(len(ours.words), len(theirs.words))
            if len(theirs.words) < len(ours.words):
                if not (more := next(gold, None)):
                    _refuse_early_end("gold file", ours.describe(compared))
                theirs = theirs.extended(more)
            elif more := next(predicted, None):
                ours = ours.extended(more)
            elif rest := theirs if theirs.words else next(gold, None):
                _refuse_early_end("prediction", rest.describe(compared))
            else:
                return
            _require_same_words(ours, theirs, compared)
        yield ours, theirs


def _refuse_early_end(side: str, other_word: str) -> NoReturn:
    raise MweError(f"The tokens differ: the {side} ends where the other has {other_word}.")


def _require_same_words(ours: Sentence, theirs: Sentence, start: int) -> None:
    end = min(len(ours.words), len(theirs.words))
    if ours.words[start:end] == theirs.words[start:end]:
        return
    for position in range(start, end):
        if ours.words[position] != theirs.words[position]:
            found, expected = ours.describe(position), theirs.describe(position)
            raise MweError(
                f"The tokens differ: the prediction has {found} where the gold file has {expected}."
            )
