"""The `mwe_tagger` component."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import islice
from pathlib import Path
from typing import Any, Self

import numpy as np
from spacy.language import Language
from spacy.pipeline import TrainablePipe
from spacy.tokens import Doc
from spacy.training import Example, validate_examples, validate_get_examples
from spacy.vocab import Vocab
from thinc.api import Optimizer, set_dropout_rate

from ..expression import DEFAULT_KEY, Mark, write_marks
from ..index.corpus import Corpus
from ..support.arrays import Array
from ..support.errors import MweError
from ..support.files import PathLike
from ..support.progress import log
from ..support.stored import DATA_FILE, Stored
from ..support.workers import batched_by_size
from ..tagger.annotation import NAMES, annotation_in, check_annotation, with_known_root
from ..tagger.decoding import DEFAULT_THRESHOLD, THRESHOLDS, best_threshold, choose
from ..tagger.features.inputs import features_of
from ..tagger.gold import Gold, gold_table, scored_marks, unmarked_tokens
from ..tagger.groups import Groups
from ..tagger.headwords import with_headword
from ..tagger.knowledge import Knowledge, Outside
from ..tagger.model.layers import Layer, on_device
from ..tagger.model.loss import FIRST_LABEL, IS_EXPRESSION, loss_gradient, sigmoid
from ..tagger.model.network import Batch, add_labels, set_sizes
from ..tagger.packing import packed_floats, unpacked_floats
from ..tagger.propose.proposals import propose, without_addresses
from ..tagger.shipped import folder_of_base
from ..tagger.tokens import Tokens
from ..tagger.training.continuing import Base
from ..tagger.training.examples import as_the_tagger_sees, run_before
from ..tagger.training.outside import open_outside
from ..tagger.version_1 import VERSION_1_FILE, data_of_version_1
from ..tokens.docs import DocEncoder
from ..tokens.table import TokenTable

_BATCH_TOKENS = 50_000
_SAMPLE_CHUNKS = 12
_LABEL_SMOOTHING = 0.05


class MweTagger(Stored, TrainablePipe):  # type: ignore[misc]
    """Decides in context which sets of words are expressions, and gives each a probability and a label.

    `threshold` overrides the one that was chosen on development data. `optimizer` takes the place of the
    pipeline's, since a transformer needs a learning rate at which this model hardly moves.
    """

    # Weights fit only the features that they were trained on, so a change of a feature or a hash raises this.
    format_version = 2

    def __init__(
        self,
        vocab: Vocab,
        model: Layer,
        name: str = "mwe_tagger",
        *,
        spans_key: str = DEFAULT_KEY,
        threshold: float | None = None,
        overwrite: bool = False,
        optimizer: Optimizer | None = None,
        scorer: Callable[..., dict[str, Any]] | None = None,
    ) -> None:
        if threshold is not None and not 0 <= threshold <= 1:
            raise MweError(f"The threshold is a probability, so it must be from 0 to 1, not {threshold}.")
        self.vocab, self.model, self.name, self.scorer = vocab, model, name, scorer
        self.cfg: dict[str, Any] = {}
        self.spans_key, self.threshold, self.overwrite = spans_key, threshold, overwrite
        self.optimizer = optimizer
        self.tuned_threshold = DEFAULT_THRESHOLD
        self._knowledge: Knowledge | None = None
        self._base: Base | None = None
        self._encoder = DocEncoder(())

    @property
    def knowledge(self) -> Knowledge:
        if self._knowledge is None:
            raise MweError(f"{self.name} has not been trained. Make one with: spacy-mwe train TRAIN -o DIR")
        return self._knowledge

    @property
    def labels(self) -> tuple[str, ...]:
        return tuple(self._knowledge.labels) if self._knowledge else ()

    def predict(self, docs: Iterable[Doc]) -> list[list[Mark]]:
        """The expressions of each `Doc`."""
        return self._find(list(docs), self.tuned_threshold if self.threshold is None else self.threshold)

    def set_annotations(self, docs: Iterable[Doc], marks: Sequence[Sequence[Mark]]) -> None:
        for doc, found in zip(docs, marks):
            write_marks(doc, self.spans_key, found, overwrite=self.overwrite)

    def _find(self, docs: list[Doc], threshold: float) -> list[list[Mark]]:
        knowledge = self.knowledge
        if not any(map(len, docs)):
            return [[] for _ in docs]
        table = with_known_root(self._encoder.encode(docs), knowledge.tables)
        check_annotation(table, knowledge.uses, knowledge.tables, self.name)
        tokens = Tokens(table, knowledge.uses, knowledge.listed)
        groups = propose(tokens, knowledge.tables)
        groups = groups if knowledge.listed is None else without_addresses(tokens, groups)
        by_expert = self.model.ops.to_numpy(self.model.predict(self._batch(docs, tokens, groups)))
        scores = np.average(by_expert, axis=0, weights=self.model.attrs["shares"])
        rows = np.flatnonzero(sigmoid(scores[:, IS_EXPRESSION]) >= threshold)
        groups, scores = groups[rows], scores[rows]
        slots, probabilities = groups.tolist(), sigmoid(scores[:, IS_EXPRESSION]).tolist()
        priors = np.log(knowledge.label_counts(tokens, groups) + _LABEL_SMOOTHING)
        labels = (scores[:, FIRST_LABEL:] + priors).argmax(axis=1).tolist()
        entries = tokens.citations(groups)
        marks = [
            Mark(
                tuple(tokens.words.tokens_of(slots[i])),
                knowledge.labels[labels[i]],
                entries[i],
                probabilities[i],
            )
            for i in choose(slots, probabilities, knowledge.allows_overlap)
        ]
        by_doc = replace(table, marks=marks).marks_by(table.doc_starts)
        if knowledge.listed and knowledge.listed.lang == "en" and "head" in knowledge.uses:
            return [[with_headword(mark, doc) for mark in own] for doc, own in zip(docs, by_doc)]
        return by_doc

    def _batch(self, docs: list[Doc], tokens: Tokens, groups: Groups, own: Gold | None = None) -> Batch:
        uses_vectors = "vectors" in self.knowledge.uses
        if uses_vectors and not docs[0].vocab.vectors.size:
            raise MweError(f"{self.name} was trained with word vectors, which this pipeline lacks.")
        return Batch(docs, features_of(tokens, groups, self.knowledge.tables, own), uses_vectors)

    def _training_batch(self, examples: Sequence[Example]) -> tuple[Batch, Groups, Gold]:
        knowledge, table = self.knowledge, gold_table(examples, self._encoder, self.spans_key)
        check_annotation(table, knowledge.uses, knowledge.tables, self.name)
        gold = Gold.of(table, knowledge.uses, knowledge.listed)
        own = knowledge.counted_part(gold)
        groups = gold.annotated(propose(gold.tokens, knowledge.tables, own.expressions))
        return (
            self._batch([example.predicted for example in examples], gold.tokens, groups, own),
            groups,
            gold,
        )

    def update(
        self,
        examples: Iterable[Example],
        *,
        drop: float = 0.0,
        sgd: Optimizer | None = None,
        losses: dict[str, float] | None = None,
    ) -> dict[str, float]:
        losses = {} if losses is None else losses
        losses.setdefault(self.name, 0.0)
        examples = list(examples)
        validate_examples(examples, "MweTagger.update")
        if not any(len(example.predicted) for example in examples):
            return losses
        batch, groups, gold = self._training_batch(examples)
        set_dropout_rate(self.model, drop)
        scores, backprop = self.model.begin_update(batch)
        loss, gradient = self._loss(self.model.ops.to_numpy(scores), groups, gold)
        backprop(on_device(self.model.ops, gradient))
        if sgd:
            self.finish_update(sgd)
        losses[self.name] += loss
        return losses

    def finish_update(self, sgd: Optimizer) -> None:
        self.model.finish_update(self.optimizer or sgd)
        if self.optimizer:
            self.optimizer.step_schedules()

    def get_loss(self, examples: Iterable[Example], scores: Any) -> tuple[float, Any]:
        """`scores` are the model's for the training proposals of these examples."""
        _, groups, gold = self._training_batch(list(examples))
        loss, gradient = self._loss(self.model.ops.to_numpy(scores), groups, gold)
        return loss, on_device(self.model.ops, gradient)

    def _loss(self, scores: Array, groups: Groups, gold: Gold) -> tuple[float, Array]:
        if unknown := {*gold.labels} - {*self.labels}:
            raise MweError(f"{self.name} was not initialized with the label {min(unknown)!r}.")
        labels, is_right = np.full(len(groups), -1), groups.among(gold.expressions)
        numbers = np.array([self.labels.index(label) for label in gold.labels], int)
        labels[is_right] = numbers[gold.expressions.codes.searchsorted(groups.codes[is_right])]
        gradient = np.stack([loss_gradient(each, groups, labels) for each in scores])
        return float(np.square(gradient[:, :, IS_EXPRESSION]).sum()), gradient

    def initialize(
        self,
        get_examples: Callable[[], Iterable[Example]],
        *,
        nlp: Language | None = None,
        lexicon: Any = None,  # `Lists`, which spaCy's check of the config cannot resolve
        index: PathLike | Corpus | None = None,
        base: PathLike | None = None,
        max_counts: int | None = None,
    ) -> None:
        """Count what the examples show. It needs all of them, not a sample.

        `lexicon` is a path or a list of paths or of entries, and `index` an index or its path. `base` is "english" or
        the folder of a trained pipeline, to go on from. `max_counts` makes the saved tagger smaller.
        """
        validate_get_examples(get_examples, "MweTagger.initialize")
        batches = list(_batches(as_the_tagger_sees(get_examples(), nlp, self)))
        encoder = DocEncoder()
        texts = [gold_table(examples, encoder, self.spans_key) for examples in batches]
        if base is not None:
            if lexicon is not None or index is not None:
                raise MweError("A `base` brings its own lexicon and index. Leave `lexicon` and `index` out.")
            self._go_on_from(base, texts)
            return
        uses = annotation_in(texts) + (["vectors"] if self.vocab.vectors.size else [])
        outside = open_outside(lexicon, index, nlp or Language(self.vocab), "lemma" in uses)
        knowledge = Knowledge.learn(texts, uses, outside, self.spans_key)
        knowledge = knowledge if max_counts is None else knowledge.compacted(max_counts)
        self._adopt(knowledge, DEFAULT_THRESHOLD)
        prepared = (self._training_batch(examples)[0] for examples in batches)
        sample = list(islice((chunk for batch in prepared for chunk in batch.chunks), _SAMPLE_CHUNKS))
        if not sample:
            raise MweError("No two training expressions have anything in common. Annotate more text.")
        set_sizes(self.model, len(self.labels), *(len(knowledge.tables[n]) for n in ("embedded", "weighted")))
        self.model.initialize(Batch([example.predicted for example in batches[0]], sample, "vectors" in uses))
        log.info(
            "%s learns from: %s.", self.name, ", ".join(["word forms", *filter(None, map(NAMES.get, uses))])
        )

    def _go_on_from(self, base: PathLike, texts: list[TokenTable]) -> None:
        earlier = self.from_disk(folder_of_base(base)).knowledge
        for text in texts:
            check_annotation(text, earlier.uses, earlier.tables, f"The base {base}")
        knowledge = Knowledge.learn(texts, earlier.uses, Outside({}, earlier.listed, earlier), self.spans_key)
        add_labels(self.model, len(knowledge.labels) - len(earlier.labels))
        self._base = Base.of(
            earlier, self.model, self.tuned_threshold, sum(len(text.marks) for text in texts)
        )
        self._adopt(knowledge, self.tuned_threshold)

    def draw_back_to_base(self) -> None:
        """After training from a `base`, keep as much of the change as the amount of new text warrants."""
        if self._base:
            self.tuned_threshold = self._base.draw_back(self.model, self.tuned_threshold)

    def recount(self, examples: Iterable[Example]) -> None:
        """Take the counts from these examples instead, and keep the weights. This adds data without training."""
        texts = [gold_table(batch, self._encoder, self.spans_key) for batch in _batches(examples)]
        self._knowledge = self.knowledge.recounted(
            texts, self.spans_key, self._base.knowledge if self._base else None
        )

    def _adopt(self, knowledge: Knowledge | None, threshold: float) -> None:
        self._knowledge, self.tuned_threshold = knowledge, threshold
        self._encoder = DocEncoder(knowledge.uses if knowledge else ())

    def tune_threshold(self, examples: Iterable[Example]) -> float:
        """Choose the threshold on development examples, which have been through the components before this one."""
        probabilities, is_right, n_gold = [], [], 0
        for batch in _batches(examples):
            for example, marks in zip(batch, self._find([each.predicted for each in batch], THRESHOLDS[0])):
                gold = [tuple(mark.tokens) for mark in scored_marks(example, self.spans_key)]
                is_unmarked = unmarked_tokens(example, self.spans_key)
                judged = [mark for mark in marks if not is_unmarked[mark.tokens[0]]]
                probabilities += [mark.score for mark in judged]
                is_right += [tuple(mark.tokens) in gold for mark in judged]
                n_gold += len(gold)
        if n_gold:
            self.tuned_threshold = best_threshold(np.array(probabilities), np.array(is_right, bool), n_gold)
        return self.tuned_threshold

    def proposal_recall(self, examples: Iterable[Example]) -> float | None:
        """The share of the expressions that are proposed at all, which caps recall."""
        found = total = 0
        for batch in _batches(examples):
            _, groups, gold = self._training_batch(batch)
            found += int(gold.expressions.among(groups).sum())
            total += gold.total
        return found / total if total else None

    def score(self, examples: Iterable[Example], **kwargs: Any) -> dict[str, Any]:
        if self.scorer is None:
            return {}
        examples = list(examples)
        scores = self.scorer(examples, **kwargs | {"spans_key": self.spans_key})
        return scores | {"mwe_proposal_recall": self.proposal_recall(examples)}

    def _data(self) -> dict[str, Any]:
        data = {"threshold": self.tuned_threshold, "model": packed_floats(self.model.to_bytes())}
        return data | (self._knowledge.to_data() if self._knowledge else {})

    def _restore(self, data: dict[str, Any]) -> None:
        shares = self.model.attrs["shares"]  # Loading would put the saved value in the place of the config's.
        try:
            self.model.from_bytes(unpacked_floats(data["model"]))
        except ValueError as error:
            raise MweError(
                f"{self.name} was trained with another architecture than its config has now."
            ) from error
        self.model.attrs["shares"] = shares
        self._adopt(Knowledge.from_data(data) if "uses" in data else None, data["threshold"])

    def from_bytes(self, data: bytes, *, exclude: Iterable[str] = ()) -> Self:
        if not (earlier := data_of_version_1(data)):
            return super().from_bytes(data)
        self._restore(earlier)
        return self

    def from_disk(self, path: str | Path, *, exclude: Iterable[str] = ()) -> Self:
        files = [file for name in (DATA_FILE, VERSION_1_FILE) if (file := Path(path, name)).is_file()]
        return self.from_bytes(files[0].read_bytes() if files else b"")


def tune_thresholds(nlp: Language, examples: Iterable[Example]) -> Language:
    """Choose the threshold of each tagger in a pipeline on development examples."""
    examples = list(examples)
    for _, component in nlp.pipeline:
        if isinstance(component, MweTagger):
            component.tune_threshold(run_before(examples, nlp, component, {*nlp.pipe_names}))
    return nlp


def _batches(examples: Iterable[Example]) -> Iterator[list[Example]]:
    return batched_by_size((each for each in examples if len(each.predicted)), len, _BATCH_TOKENS)
