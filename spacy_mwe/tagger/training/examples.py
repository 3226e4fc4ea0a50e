"""Training examples from any corpus format, and their scores."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any

from spacy.language import Language
from spacy.training import Example
from spacy.util import resolve_dot_names
from spacy.vocab import Vocab

from ...evaluation.tagging import TaggingScores
from ...expression import read_marks
from ...formats.corpus_reader import CorpusReader
from ...languages.locale import Locale
from ...support.errors import MweError
from ...support.files import PathLike
from ...tokens.docbin import table_to_docs
from ...tokens.table import TokenTable
from ..gold import scored_marks, unmarked_tokens
from .holdout import in_runs


class ExampleReader:
    """Gives runs of whole sentences with about `max_length` tokens, with the same tokens on both sides.

    With `keep_annotation`, the predicted side has the file's lemmas, tags and parse. The file is read once.
    """

    def __init__(self, path: PathLike | None, keep_annotation: bool, spans_key: str, max_length: int) -> None:
        self.path, self.keep_annotation, self.spans_key = path, keep_annotation, spans_key
        self.max_length = max_length
        self._vocab: Vocab | None = None
        self._examples: list[Example] = []

    def __call__(self, nlp: Language) -> Iterator[Example]:
        if self._vocab is not nlp.vocab:
            self._vocab, self._examples = nlp.vocab, list(self._read(nlp))
        # Annotating components write on what they are given.
        return (Example(example.predicted.copy(), example.reference) for example in self._examples)

    def _read(self, nlp: Language) -> Iterator[Example]:
        if self.path is None:
            raise MweError("A corpus has no path. Give --paths.train FILE and --paths.dev FILE.")
        for table in CorpusReader(locale=Locale(nlp.lang), whole=True).read(Path(self.path)):
            if not isinstance(table, TokenTable):
                raise MweError(f"{self.path} is not tokenized. Run it through spacy-mwe convert first.")
            table = in_runs(table, self.max_length)
            bare = replace(table, columns={"orth": table.columns["orth"]}, heads=None)
            predicted = table_to_docs(table if self.keep_annotation else bare, nlp.vocab, None)
            yield from map(Example, predicted, table_to_docs(table, nlp.vocab, self.spans_key))


def configured_examples(nlp: Language, setting: str) -> list[Example]:
    """`setting` is "train_corpus" or "dev_corpus"."""
    config = nlp.config.interpolate()
    (corpus,) = resolve_dot_names(config, [config["training"][setting]])
    return list(corpus(nlp))


def as_the_tagger_sees(
    examples: Iterable[Example], nlp: Language | None, tagger: object
) -> Iterable[Example]:
    """spaCy runs the annotating components before each update, but not before `initialize`."""
    if nlp is None:
        return examples
    training = nlp.config.interpolate()["training"]
    names = {*training["annotating_components"]} & {*training["frozen_components"]}
    return run_before(examples, nlp, tagger, names) if names else examples


def run_before(examples: Iterable[Example], nlp: Language, tagger: object, names: set[str]) -> list[Example]:
    """Copies of the examples that have been through those of the named components that precede `tagger`."""
    examples = list(examples)
    docs: Iterable[Any] = (example.predicted.copy() for example in examples)
    for name, component in nlp.components:
        if component is tagger:
            break
        if name in names:
            docs = component.pipe(docs, batch_size=32) if hasattr(component, "pipe") else map(component, docs)
    return [Example(doc, example.reference) for doc, example in zip(docs, examples)]


def score_expressions(examples: Iterable[Example], *, spans_key: str, **_: object) -> dict[str, Any]:
    """PARSEME's scores: an expression is right if its set of tokens is."""
    totals = TaggingScores()
    for example in examples:
        is_unmarked = unmarked_tokens(example, spans_key)
        found = [mark for mark in read_marks(example.predicted, spans_key) if not is_unmarked[mark.tokens[0]]]
        # An expression that the predicted tokens cannot express still counts, on tokens that do not exist.
        gold = [
            mark if mark.tokens else mark._replace(tokens=(-1 - number,))
            for number, mark in enumerate(scored_marks(example, spans_key))
        ]
        totals.add(found, gold)
    whole = totals.scores["mwe"]
    per_label = {name: {"p": s.precision, "r": s.recall, "f": s.f} for name, s in totals.per_label.items()}
    scores = {
        "mwe_p": whole.precision,
        "mwe_r": whole.recall,
        "mwe_f": whole.f,
        "mwe_token_f": totals.scores["token"].f,
        "mwe_gappy_f": totals.scores["gappy"].f,
        "mwe_per_type": per_label,
        # The names that `spacy evaluate` prints.
        f"spans_{spans_key}_p": whole.precision,
        f"spans_{spans_key}_r": whole.recall,
        f"spans_{spans_key}_f": whole.f,
    }
    return scores if whole.gold or whole.predicted else dict.fromkeys(scores)
