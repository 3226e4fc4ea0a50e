"""`mwe_english`: the tagger, with the weights that ship in the package."""

from collections.abc import Iterable, Sequence
from typing import Any

from spacy.language import Language
from spacy.tokens import Doc

from ..expression import Mark
from ..support.errors import MweError, require_choice
from ..tagger.model.layers import Layer
from ..tagger.shipped import ENGLISH_FOLDER
from .tagger import MweTagger

_LITTLE_WORDS = {"ADP", "ADV", "PART", "SCONJ"}


class MweEnglish(MweTagger):
    """It is left as it is when the rest of a pipeline is initialized or trained."""

    def __init__(
        self, nlp: Language, model: Layer, name: str, labels: Sequence[str] | None, **settings: Any
    ) -> None:
        if nlp.lang != "en":
            raise MweError(f"{name} is for English, and this pipeline's language is {nlp.lang!r}.")
        super().__init__(nlp.vocab, model, name, **settings)
        self.from_disk(ENGLISH_FOLDER)
        self._wanted = super().labels if labels is None else tuple(_as_label(each) for each in labels)
        if not self._wanted:
            raise MweError(f"{name} has no `labels` to find. To find all, leave the setting out.")
        for label in self._wanted:
            require_choice("label", label, super().labels)

    @property
    def labels(self) -> tuple[str, ...]:
        return self._wanted

    @property
    def is_trainable(self) -> bool:
        return False

    def predict(self, docs: Iterable[Doc]) -> list[list[Mark]]:
        docs = list(docs)
        if any(len(doc) and not doc.has_annotation("DEP") for doc in docs):
            raise MweError(
                f"{self.name} needs tags and a parse. Add it to a trained pipeline, such as en_core_web_sm."
            )
        found = ([_by_form(mark, doc) for mark in marks] for doc, marks in zip(docs, super().predict(docs)))
        return [[mark for mark in marks if mark.label in self._wanted] for marks in found]

    def initialize(self, get_examples: object = None, *, nlp: Language | None = None) -> None:  # type: ignore[override]
        pass


def _by_form(mark: Mark, doc: Doc) -> Mark:
    """The sources list *put up with* and *as soon as* among their idioms."""
    first, *others = (doc[i].pos_ for i in mark.tokens)
    if mark.label != "IDIOM" or not {*others} <= _LITTLE_WORDS:
        return mark
    if first == "VERB":
        return mark._replace(label="PHRASAL_VERB")
    return mark._replace(label="FIXED_PHRASE") if first in _LITTLE_WORDS else mark


def _as_label(words: str) -> str:
    return "_".join(words.upper().split())
