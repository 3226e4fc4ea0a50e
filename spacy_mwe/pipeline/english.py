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
        return [[mark for mark in marks if mark.label in self._wanted] for marks in super().predict(docs)]

    def initialize(self, get_examples: object = None, *, nlp: Language | None = None) -> None:  # type: ignore[override]
        pass


def _as_label(words: str) -> str:
    return "_".join(words.upper().split())
