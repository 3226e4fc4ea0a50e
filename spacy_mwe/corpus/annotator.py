"""Runs raw text through as little of a spaCy pipeline as the job needs."""

from __future__ import annotations

import threading
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import groupby
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from ..support.arrays import offsets_of
from ..support.errors import MweError
from ..support.languages import language_class
from ..support.progress import log, track
from ..support.spelling import clean
from ..support.workers import Workers, batched_by_size
from .docbin import table_to_docs
from .docs import DocEncoder
from .paragraphs import pieces_to_tag, sentence_starts_by_rule, unwrap
from .table import TokenTable

if TYPE_CHECKING:
    from spacy.language import Language
    from spacy.tokens import Doc

BLANK = "blank"
TAGS = frozenset({"lemma", "pos", "tag", "morph"})
PARSE = frozenset({"dep", "head"})

_BATCH_CHARACTERS = 60_000
_MAX_LEXEMES = 400_000
_NEVER_NEEDED = ("ner", "entity_", "textcat", "span", "mwe_", "beam_ner", "future_entity_")
_SENTENCE_SPLITTERS = {"parser", "senter", "sentencizer"}


class Text(NamedTuple):
    """One document of raw text."""

    text: str
    source: str
    record: dict[str, object] | None = None


# A unit of work: a batch of raw texts, or tokens that come with their annotation.
Part = list[Text] | TokenTable


@dataclass(frozen=True)
class Annotator:
    """`model` is a pipeline, its name or path, "blank", or None for whichever is installed for `lang`."""

    model: str | Language | None = None
    lang: str | None = None
    wants: frozenset[str] = TAGS

    def tables(self, parts: Iterable[Part], workers: Workers) -> Iterator[TokenTable]:
        """The table of each part, in order, tagged on all workers."""
        if not isinstance(self.model, str | None):
            workers = Workers()  # Sending a loaded pipeline with every batch costs more than it gains.
        tables = (
            table
            for has_work, run in groupby(parts, self.has_work)
            for table in (
                workers.map(self.table, run, processes=True, wave=40) if has_work else map(self.table, run)
            )
        )
        return track(tables, "Reading", unit="tokens", size=len)

    def has_work(self, part: Part) -> bool:
        # Annotated input goes through a pipeline only if one is named, and only to add what it lacks.
        return isinstance(part, list) or (self.model not in (None, BLANK) and bool(self._lacking(part)))

    def table(self, part: Part) -> TokenTable:
        if isinstance(part, list):
            return self._tag(part)
        return self._complete(part) if self.has_work(part) else part

    def model_name(self) -> str | None:
        """What raw text goes through, as a name that loads it again."""
        if self.model is None:
            return _installed_model(self.lang or "en") if self.wants else BLANK
        return self.model if isinstance(self.model, str) else None

    def text_language(self) -> str:
        if self.lang or self.model in (None, BLANK):
            return self.lang or "en"
        return str(self._pipeline().lang)

    def can_lemmatize(self) -> bool:
        try:
            return self.table([Text("word", "")]).has("lemma")
        except MweError:
            raise
        except (ValueError, KeyError):  # The pipeline is being put together, and has not been trained yet.
            return False

    def _lacking(self, table: TokenTable) -> frozenset[str]:
        lacking = self.wants - table.annotations()
        return lacking if lacking & {"lemma", "pos", "head"} else frozenset()

    def _pipeline(self) -> Language:
        if not isinstance(self.model, str | None):
            return self.model
        settings = (
            self.model_name() or BLANK,
            self.lang or "en",
            bool(self.wants & PARSE),
            threading.get_ident(),
        )
        if len(_load(*settings).vocab) > _MAX_LEXEMES:
            _load.cache_clear()  # A vocabulary only grows, so a long run starts a new one now and then.
        return _load(*settings)

    def _components(self, nlp: Language) -> dict[str, str]:
        """The names of the components to run, and their factories."""
        factories = {name: nlp.get_pipe_meta(name).factory for name in nlp.pipe_names}
        return {
            name: factory
            for name, factory in factories.items()
            if not factory.startswith(_NEVER_NEEDED)
            and (self.wants & PARSE if factory.endswith("parser") else self.wants or factory == "sentencizer")
        }

    def _run(self, nlp: Language, inputs: Iterable[str | Doc]) -> TokenTable:
        needed = self._components(nlp)
        skipped = [name for name in nlp.pipe_names if name not in needed]
        return DocEncoder().encode(list(nlp.pipe(inputs, disable=skipped, batch_size=32)))

    def _tag(self, texts: Sequence[Text]) -> TokenTable:
        nlp = self._pipeline()
        pieces = [list(pieces_to_tag(unwrap(clean(text.text)))) for text in texts]
        table = self._run(nlp, (piece for group in pieces for piece in group))
        table.doc_starts = table.doc_starts[offsets_of([len(group) for group in pieces])]
        table.sources = [text.source for text in texts]
        if any(text.record for text in texts):
            table.records = [text.record or {} for text in texts]
        if not _SENTENCE_SPLITTERS.intersection(self._components(nlp).values()):
            table.sentence_starts = sentence_starts_by_rule(table)
        return table

    def _complete(self, table: TokenTable) -> TokenTable:
        nlp = self._pipeline()
        bare = replace(table.by_sentence(), columns={"orth": table.columns["orth"]}, heads=None)
        tagged = self._run(nlp, table_to_docs(bare, nlp.vocab, None))
        if len(tagged) != len(table):
            raise MweError("This pipeline changes the tokens, so it cannot add to annotated input.")
        lacking = self._lacking(table)
        added = {name: column for name, column in tagged.columns.items() if name in lacking}
        heads = tagged.heads if "head" in lacking else table.heads
        return replace(table, columns=table.columns | added, heads=heads, packed=None)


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


@lru_cache
def _installed_model(lang: str) -> str:
    from spacy.util import get_installed_models

    language_class(lang)
    names = sorted(
        name for name in get_installed_models() if name.startswith(f"{lang}_") and "_ent_" not in name
    )
    for size in ("_core_web_sm", "_core_news_sm", "_md", "_lg", ""):
        for name in names:
            if name.endswith(size):
                return name
    log.debug("No trained pipeline is installed for %s, so the text is only tokenized.", lang)
    return BLANK


@lru_cache(maxsize=4)
def _load(model: str, lang: str, parse: bool, thread: int) -> Language:
    """Each thread gets its own copy, since a pipeline is not safe to share."""
    if model == BLANK:
        return language_class(lang)()
    return load_pipeline(model, exclude=["ner"] if parse else ["ner", "parser"])


def load_pipeline(model: str | Path, exclude: Sequence[str] = ()) -> Language:
    import spacy

    if not Path(model).exists() and not spacy.util.is_package(str(model)):
        raise MweError(
            f"No pipeline {str(model)!r}. Install it (python -m spacy download {model}) or give its folder."
        )
    try:
        return spacy.load(model, exclude=exclude)
    except MweError:
        raise
    except (OSError, ValueError, KeyError) as error:
        reason = str(error).strip().partition("\n")[0]
        raise MweError(f"The pipeline {model} does not load ({reason}). Get a whole copy of it.") from error
