"""Mark expressions in a corpus."""

from __future__ import annotations

import threading
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import lru_cache
from pathlib import Path
from typing import TYPE_CHECKING, Any, Unpack

from ..corpus.annotator import TAGS, Annotator, load_pipeline
from ..corpus.docbin import table_to_docs
from ..corpus.table import TokenTable
from ..corpus.words import Words
from ..expression import DEFAULT_LABEL, Mark, read_marks
from ..formats.corpora import Inputs
from ..formats.lists import entries_from
from ..formats.registry import CORPUS_FORMATS, format_of, writer_for
from ..matching.lemmatizing import with_lemmas
from ..matching.lexicon import accepted
from ..matching.lexicon_matcher import LexiconMatcher
from ..matching.marking import Marker
from ..matching.matches import Finder
from ..support.errors import MweError
from ..support.files import PathLike, check_output
from ..support.options import only, refuse_unknown
from ..support.progress import track
from .inputs import InputOptions, Job, start_job
from .patterns import PatternOptions, query_from

if TYPE_CHECKING:
    from spacy.language import Language

_TABLE_TOKENS = 200_000


class AnnotateOptions(InputOptions, PatternOptions, total=False):
    pass


def annotate(
    inputs: Inputs,
    output: PathLike,
    *,
    lexicon: Any = None,
    tagger: PathLike | Language | None = None,
    label: str = DEFAULT_LABEL,
    parse: bool | None = None,
    **options: Unpack[AnnotateOptions],
) -> int:
    """Write the corpus to `output` with its expressions marked, and return how many there are.

    They come from a `lexicon`, a trained `tagger`, or patterns, and replace any that the input had. By
    default no two share a word; `overlap=True` keeps all. Raw text is parsed if some entry may be split,
    unless `parse` says otherwise.
    """
    refuse_unknown(options, AnnotateOptions)
    by_pattern = any(options.get(name) for name in ("patterns", "pattern", "ngrams"))
    if (lexicon is not None) + (tagger is not None) + by_pattern != 1:
        raise MweError("Give exactly one of --lexicon, --tagger and --patterns (or --pattern).")
    check_output(output, [lexicon, *(lexicon if isinstance(lexicon, list) else ()), options.get("patterns")])
    target = format_of(output, CORPUS_FORMATS)
    # Plain CoNLL-U has no column for expressions, so it gets the one that .cupt has.
    write = writer_for(output, CORPUS_FORMATS, "cupt" if target == "conllu" else None)
    with start_job(
        only(options, InputOptions), frozenset(), whole=True, keep_docs=target == "docbin", output=output
    ) as job:
        inputs = job.peek(inputs)
        needs: frozenset[str] = frozenset()
        mark: Callable[[TokenTable], list[Mark]]
        if tagger is not None:
            mark = _by_tagger(tagger, job)
        elif lexicon is not None:
            mark = _by_lexicon(lexicon, label, options.get("overlap", False), parse, job)
        else:
            defaults: PatternOptions = {"match": "longest", "overlap": False}
            query = query_from(defaults | only(options, PatternOptions), job.lang)
            job.want(query.wants | ({"head"} if parse else set()))
            mark, needs = _Finding(query, Marker(label)), query.needs
        tables = (part for table in job.tables(inputs, needs, "This pattern") for part in _parts(table))
        total = 0

        def marked() -> Any:
            nonlocal total
            for table, marks in job.workers.paired(mark, tables, processes=isinstance(tagger, str | Path)):
                total += len(marks)
                yield replace(table, marks=marks, unmarked=None)

        write(track(marked(), "Annotating", unit="tokens", size=len), Path(output))
        return total


def _parts(table: TokenTable) -> Any:
    """A shard is cut up to keep memory low. A block of a column file is small already, and has its lines."""
    return [table] if table.original else table.split(_TABLE_TOKENS)


@dataclass(frozen=True)
class _Finding:
    finder: Finder
    marker: Marker

    def __call__(self, table: TokenTable) -> list[Mark]:
        if not len(table):
            return []
        words = Words(table)
        return self.marker.marks(self.finder.find(words), words).rows()


def _by_lexicon(lexicon: Any, label: str, overlap: bool, parse: bool | None, job: Job) -> _Finding:
    entries = accepted(entries_from(lexicon, job.lang))
    if not entries:
        raise MweError("The lexicon has no entries. Rejected rows do not count.")
    entries = with_lemmas(entries, replace(job.annotator, lang=job.lang, wants=TAGS), job.lang)
    matcher = LexiconMatcher(entries, job.lang, "all" if overlap else "longest")
    job.want({"lemma", "head"} if parse or (parse is None and matcher.can_split) else {"lemma"})
    return _Finding(matcher, Marker(label, entries))


@lru_cache(maxsize=4)
def _loaded(path: str, thread: int) -> Language:
    return load_pipeline(path)


@dataclass(frozen=True)
class _Tagging:
    pipeline: str | Language

    def load(self) -> Language:
        return (
            _loaded(self.pipeline, threading.get_ident()) if isinstance(self.pipeline, str) else self.pipeline
        )

    def __call__(self, table: TokenTable) -> list[Mark]:
        nlp = self.load()
        finders = [name for name in nlp.pipe_names if nlp.get_pipe_meta(name).factory.startswith("mwe_")]
        key = getattr(nlp.get_pipe(finders[-1]), "spans_key", "mwe")
        skipped = [name for name in finders if nlp.get_pipe_meta(name).factory == "mwe_merger"]
        sentences = table.by_sentence()
        if _annotates(nlp):
            # Its components keep tags that they find, and its tagger has learned from theirs alone.
            sentences = replace(sentences, columns={"orth": table.columns["orth"]}, heads=None, packed=None)
        docs = nlp.pipe(table_to_docs(sentences, nlp.vocab, None), disable=skipped, batch_size=256)
        return [
            mark.shifted(start)
            for doc, start in zip(docs, sentences.doc_starts.tolist())
            for mark in read_marks(doc, key)
        ]


def _annotates(nlp: Language) -> bool:
    return any(nlp.get_pipe_meta(name).factory in ("tagger", "morphologizer") for name in nlp.pipe_names)


def _by_tagger(tagger: PathLike | Language, job: Job) -> _Tagging:
    tagging = _Tagging(str(tagger) if isinstance(tagger, str | Path) else tagger)  # type: ignore[arg-type]
    _loaded.cache_clear()
    nlp = tagging.load()
    factories = [nlp.get_pipe_meta(name).factory for name in nlp.pipe_names]
    if not any(factory.startswith("mwe_") for factory in factories):
        raise MweError(f"{tagger} has no mwe_tagger. Make one with: spacy-mwe train")
    if not isinstance(tagging.pipeline, str):
        job.workers = replace(job.workers, count=1, on_cluster=False)
    if not _annotates(nlp):
        job.annotator = replace(
            job.annotator, lang=job.annotator.lang or (None if nlp.lang == "xx" else nlp.lang)
        )
        job.want({"lemma", "head"})
    else:
        # The pipeline annotates for itself, so raw text only needs its tokenizer.
        job.annotator = Annotator(tagging.pipeline, job.annotator.lang, frozenset())
    return tagging
