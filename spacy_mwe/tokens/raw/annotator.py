"""Runs raw text through as little of a spaCy pipeline as the job needs."""

from __future__ import annotations

import threading
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import groupby
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from ...languages.profile import profile
from ...support.arrays import Array, offsets_of
from ...support.errors import MweError
from ...support.workers import Workers, batched, batched_by_size
from ..docbin import table_to_docs
from ..docs import DocEncoder
from ..table import TokenTable
from .completing import with_annotation
from .pipelines import BLANK, cached_pipeline, installed_model, package_or_folder
from .retagging import mend_tags
from .sentences import sentence_starts_by_rule
from .shortcuts import Shortcut
from .text import Text, add_layout, add_marks
from .tokenizing import inputs_for

if TYPE_CHECKING:
    from spacy.language import Language
    from spacy.tokens import Doc

TAGS = frozenset({"lemma", "pos", "tag", "morph"})
PARSE = frozenset({"dep", "head"})

_BATCH_CHARACTERS = 60_000
_BATCH_TOKENS = 15_000
_WAVE = 10  # batches per worker that are under way at once
_MIN_SHARED = 10  # Fewer batches are tagged before other processes would have started.
_MAX_LEXEMES = 400_000
_NEVER_NEEDED = ("ner", "entity_", "textcat", "span", "mwe_", "beam_ner", "future_entity_")
_SENTENCE_SPLITTERS = {"senter", "sentencizer"}


# A unit of work: a batch of raw texts, or tokens that come with their annotation.
Part = list[Text] | TokenTable
# For each sentence of a table, whether its parse will be looked at.
NeedsParse = Callable[[TokenTable], Array]


class _Request(NamedTuple):
    """Sentences to send through a pipeline, for the annotation that they lack."""

    sentences: TokenTable
    lacking: frozenset[str]
    tagged_by: str | None


@dataclass(frozen=True)
class Annotator:
    """`model` is a pipeline, its name or path, "blank", or None for whichever is installed for `lang`.

    Parsing is a step of its own, sentence by sentence, so it does not matter whether it comes before an
    index is built or after.
    """

    model: str | Language | None = None
    lang: str | None = None
    wants: frozenset[str] = TAGS

    def tables(
        self, parts: Iterable[Part], workers: Workers, needs_parse: NeedsParse | None = None
    ) -> Iterator[TokenTable]:
        """The parts as tables, in order, annotated on all workers. A part may come back in several pieces."""
        if not isinstance(self.model, str | None):
            workers = Workers()  # Sending a loaded pipeline with every batch costs more than it gains.
        for is_lacking, run in groupby(
            self._tagged(parts, workers), lambda table: bool(self._lacking(table))
        ):
            yield from self._completed(run, workers, needs_parse) if is_lacking else run  # noqa: B031

    def _tagged(self, parts: Iterable[Part], workers: Workers) -> Iterator[TokenTable]:
        for is_raw, run in groupby(parts, lambda part: isinstance(part, list)):
            alike: Iterator[Any] = run
            if is_raw:
                alike = workers.map(self.tag, alike, processes=True, wave=_WAVE, min_items=_MIN_SHARED)
            yield from alike

    def _completed(
        self, tables: Iterable[TokenTable], workers: Workers, needs_parse: NeedsParse | None
    ) -> Iterator[TokenTable]:
        pieces = ((piece, self._lacking(table)) for table in tables for piece in table.split(_BATCH_TOKENS))
        for batch in batched(pieces, workers.count * _WAVE):
            chosen = [
                needs_parse(piece)
                if needs_parse and lacking <= PARSE
                else np.ones(len(piece.sentence_starts) - 1, bool)
                for piece, lacking in batch
            ]
            requests = [
                _Request(piece.bare_sentences(sentences), lacking, piece.tagged_by)
                for (piece, lacking), sentences in zip(batch, chosen)
            ]
            answers = list(workers.map(self._answer, requests, processes=True, wave=_WAVE))
            for (piece, lacking), sentences, answer in zip(batch, chosen, answers):
                yield piece if answer is None else with_annotation(piece, sentences, answer, lacking)

    def model_name(self) -> str | None:
        """What raw text goes through, as a name that loads it again."""
        if self.model is None:
            return installed_model(self.lang or "en") if self.wants else BLANK
        if isinstance(self.model, str):
            return str(Path(self.model).resolve()) if Path(self.model, "config.cfg").exists() else self.model
        return None if self.model.path is None else package_or_folder(self.model)

    def text_language(self) -> str:
        if self.lang or self.model in (None, BLANK):
            return self.lang or "en"
        return str(self._pipeline().lang)

    def can_lemmatize(self) -> bool:
        try:
            return self.tag([Text("word", "")]).has("lemma")
        except MweError:
            raise
        except (ValueError, KeyError):  # The pipeline is being put together, and has not been trained yet.
            return False

    def can_add(self, present: Collection[str], tagged_by: str | None) -> frozenset[str]:
        """What is wanted, absent and to be had. Annotated input goes through a pipeline only if one is named."""
        lacking = self.wants.difference(present)
        is_named = self.model not in (None, BLANK)
        was_tagged = tagged_by not in (None, BLANK)
        if was_tagged:
            lacking &= PARSE
        has_pipeline = is_named or (self.model is None and was_tagged and tagged_by)
        return lacking if has_pipeline and lacking & {"lemma", "pos", "head"} else frozenset()

    def _lacking(self, table: TokenTable) -> frozenset[str]:
        return self.can_add(table.annotations(), table.tagged_by) if len(table) else frozenset()

    def _pipeline(self, tagged_by: str | None = None) -> Language:
        if not isinstance(self.model, str | None):
            return self.model
        name = self.model or tagged_by or self.model_name() or BLANK
        settings = (name, self.lang or "en", bool(self.wants & PARSE), threading.get_ident())
        if len(cached_pipeline(*settings).vocab) > _MAX_LEXEMES:
            cached_pipeline.cache_clear()  # A vocabulary only grows, so a long run starts a new one now and then.
            _kept_shortcut.cache_clear()  # It would keep the old pipeline alive.
        return cached_pipeline(*settings)

    def tag(self, texts: Sequence[Text]) -> TokenTable:
        """Tokens and sentences and, if any annotation is wanted, all but the parse."""
        nlp = self._pipeline()
        components = _components(nlp, TAGS if self.wants else frozenset())
        pieces = [list(inputs_for(nlp, text)) for text in texts]
        inputs = (piece for group in pieces for piece in group)
        # A pipeline that the user holds may change between calls.
        shortcut = (_kept_shortcut if isinstance(self.model, str | None) else _shortcut)(
            nlp, tuple(components.items())
        )
        table = shortcut.table(inputs) if shortcut else _run(nlp, components, inputs)
        table.doc_starts = table.doc_starts[offsets_of([len(group) for group in pieces])]
        table.sources = [text.source for text in texts]
        table.tagged_by = (self.model_name() or "") if self.wants else BLANK
        table.origins = [text.origin for text in texts]
        add_layout(table, texts)
        if not _SENTENCE_SPLITTERS.intersection(components.values()):
            table.sentence_starts = sentence_starts_by_rule(table, profile(nlp.lang))
        mend_tags(table, nlp)
        add_marks(table, texts)
        return table

    def _answer(self, request: _Request) -> TokenTable | None:
        """None if there is nothing to add."""
        if not len(request.sentences):
            return None
        nlp = self._pipeline(request.tagged_by)
        components = _components(nlp, request.lacking)
        if request.lacking <= PARSE and not any(
            factory.endswith("parser") for factory in components.values()
        ):
            return None
        answer = _run(nlp, components, table_to_docs(request.sentences, nlp.vocab, None))
        if len(answer) != len(request.sentences):
            raise MweError("This pipeline changes the tokens, so it cannot add to annotated input.")
        return answer


def _components(nlp: Language, wanted: frozenset[str]) -> dict[str, str]:
    """The names of the components to run, and their factories."""

    def is_needed(factory: str) -> bool:
        if factory.endswith("parser"):
            return "head" in wanted
        if factory.endswith("lemmatizer"):
            return "lemma" in wanted
        return not factory.startswith(_NEVER_NEEDED) and (bool(wanted) or factory == "sentencizer")

    factories = {name: nlp.get_pipe_meta(name).factory for name in nlp.pipe_names}
    return {name: factory for name, factory in factories.items() if is_needed(factory)}


def _shortcut(nlp: Language, components: tuple[tuple[str, str], ...]) -> Shortcut | None:
    return Shortcut.of(nlp, dict(components))


_kept_shortcut = lru_cache(maxsize=4)(_shortcut)


def _run(nlp: Language, components: Collection[str], inputs: Iterable[str | Doc]) -> TokenTable:
    skipped = [name for name in nlp.pipe_names if name not in components]
    return DocEncoder().encode(list(nlp.pipe(inputs, disable=skipped, batch_size=64)))


def parts_of(items: Iterable[Text | TokenTable]) -> Iterator[Part]:
    """Batch the raw texts, and drop the tables that have no documents."""
    for _, run in groupby(items, type):
        for batch in batched_by_size(run, _batch_size, _BATCH_CHARACTERS):
            if isinstance(batch[0], Text):
                yield [item for item in batch if isinstance(item, Text)]
            elif batch[0].sources:
                yield batch[0]


def _batch_size(item: Text | TokenTable) -> int:
    return len(item.text) + 1 if isinstance(item, Text) else _BATCH_CHARACTERS


def estimated_tokens(part: Part) -> int:
    return sum(len(text.text) // 5 + 1 for text in part) if isinstance(part, list) else len(part)
