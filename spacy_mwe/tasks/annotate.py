"""Mark expressions in a corpus."""

import threading
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import lru_cache
from pathlib import Path
from typing import TYPE_CHECKING, Unpack

from ..expression import DEFAULT_LABEL, Mark, read_marks
from ..formats.arguments import Inputs, Lists
from ..formats.list_reader import lexicon_from
from ..formats.patterns import query_from
from ..formats.registry import CORPUS_FORMATS, format_of, writer_for
from ..languages.profile import profile
from ..matching.lexicon.lemmatizing import with_lemmas
from ..matching.lexicon.matcher import LexiconMatcher
from ..matching.marking import Marker
from ..matching.matches import Finder
from ..matching.patterns.query import PatternOptions, rules_from
from ..support.errors import MweError
from ..support.files import PathLike
from ..support.progress import log, track
from ..tagger.shipped import english_pipeline, is_english
from ..tokens.columns import is_annotated
from ..tokens.docbin import table_to_docs
from ..tokens.raw.annotator import PARSE, TAGS, Annotator
from ..tokens.raw.pipelines import BLANK, load_pipeline
from ..tokens.table import UNSEARCHED, TokenTable
from ..tokens.words import Words
from .shared.checks import checked_task
from .shared.inputs import Job, start_job
from .shared.options import MatchOptions, refuse_unused

if TYPE_CHECKING:
    from spacy.language import Language

_TABLE_TOKENS = 200_000
_FORMATS_WITH_PARSE = ("cupt", "conllu", "docbin")
_FINDERS = ("mwe_matcher", "mwe_ruler", "mwe_tagger", "mwe_english")


@checked_task
def annotate(
    inputs: Inputs,
    output: PathLike,
    *,
    lexicon: "Lists | None" = None,
    tagger: "PathLike | Language | None" = None,
    label: str | None = None,
    parse: bool | None = None,
    **options: Unpack[MatchOptions],
) -> int:
    """Write the corpus to `output` with its expressions marked, and return how many there are.

    They come from a `lexicon`, a `tagger` (a trained one, or "english"), or patterns, and replace any that
    the input had. By default no two share a word; `overlap=True` keeps all. Raw text, also in an index, is parsed where
    some entry may be split, unless `parse` says otherwise.
    """
    by_pattern = any(options.get(name) for name in ("patterns", "pattern", "ngrams"))
    if (lexicon is not None) + (tagger is not None) + by_pattern != 1:
        raise MweError("Give exactly one of `lexicon`, `tagger` and `patterns` (or `pattern`).")
    target = format_of(output, CORPUS_FORMATS)
    # Plain CoNLL-U has no column for expressions, so it gets the one that .cupt has.
    write = writer_for(output, CORPUS_FORMATS, "cupt" if target == "conllu" else None)
    with start_job(options, frozenset(), whole=True, keep_docs=target == "docbin") as job:
        inputs = job.peek(inputs)
        needs, needs_parse = frozenset({"head"} if parse else ()), None
        mark: Callable[[TokenTable], list[Mark]]
        if tagger is not None:
            matching = {name: options.get(name) for name in PatternOptions.__annotations__}
            refuse_unused({**matching, "label": label, "parse": parse}, "with `tagger`")
            mark = _by_tagger(tagger, job)
        elif lexicon is not None:
            refuse_unused({"match": options.get("match")}, "with `lexicon`")
            matcher = _lexicon_matcher(lexicon, options, parse, job)
            mark = _Finding(matcher, Marker(label or DEFAULT_LABEL, matcher.entries))
            # A format that holds the parse gets all of it.
            needs_parse = None if parse or target in _FORMATS_WITH_PARSE else matcher.needs_parse
        else:
            options.setdefault("match", "longest")
            options.setdefault("overlap", False)
            query = query_from(options, job.locale)
            needs |= query.needs
            job.want(query.wants - PARSE | needs if parse is False else query.wants | needs)
            mark = _Finding(query, Marker(label or DEFAULT_LABEL), query.words)
        user = "`parse`" if parse else "This pattern"
        tables = (
            part
            for table in job.tables(inputs, needs, user, needs_parse)
            for part in table.split(_TABLE_TOKENS)
        )
        total = 0

        def marked() -> Iterator[TokenTable]:
            nonlocal total
            for table, marks in job.workers.paired(mark, tables, processes=isinstance(tagger, str | Path)):
                total += len(marks)
                yield replace(table, marks=marks, unmarked=None)

        write(track(marked(), "Annotating", unit="tokens", size=len), Path(output))
        return total


@dataclass(frozen=True)
class _Finding:
    finder: Finder
    marker: Marker
    words_of: Callable[[TokenTable], Words] = Words

    def __call__(self, table: TokenTable) -> list[Mark]:
        if not len(table):
            return []
        words = self.words_of(table)
        return self.marker.marks(self.finder.find(words), words).rows()


def _lexicon_matcher(lexicon: Lists, options: MatchOptions, parse: bool | None, job: Job) -> LexiconMatcher:
    if not (entries := lexicon_from(lexicon, job.locale)):
        raise MweError("The lexicon has no entries. Rejected rows do not count.")
    lemmatizer = Annotator(job.annotator.model or job.reader.tagged_by, job.lang, TAGS)
    overlap = "all" if options.get("overlap") else "longest"
    rules = rules_from(None, job.lang, options)
    matcher = LexiconMatcher(with_lemmas(entries, lemmatizer, job.lang), job.lang, overlap, rules)
    job.want({"lemma", "head"} if parse or (parse is None and matcher.can_split) else {"lemma"})
    if job.reader.has_raw_text and job.annotator.model is None and job.annotator.model_name() == BLANK:
        log.warning(
            "No trained pipeline is installed for %r, so inflected and split uses will be missed. "
            "Install one: python -m spacy download %s",
            job.lang,
            profile(job.lang).pipeline.format(lang=job.lang),
        )
    return matcher


@lru_cache(maxsize=4)
def _loaded(path: str, adds_english: bool, thread: int) -> "Language":
    nlp = load_pipeline(path, exclude=["ner"] if adds_english else [])
    if adds_english:
        nlp.add_pipe("mwe_english")
    return nlp


@dataclass(frozen=True)
class _Tagging:
    pipeline: "str | Language"
    adds_english: bool = False

    def load(self) -> "Language":
        return (
            _loaded(self.pipeline, self.adds_english, threading.get_ident())
            if isinstance(self.pipeline, str)
            else self.pipeline
        )

    def __call__(self, table: TokenTable) -> list[Mark]:
        nlp = self.load()
        metas = {name: nlp.get_pipe_meta(name) for name in nlp.pipe_names}
        keys = {nlp.get_pipe(name).spans_key for name, meta in metas.items() if meta.factory in _FINDERS}  # type: ignore[attr-defined]
        # Its components would keep the tags that they find, and its tagger has learned from theirs alone.
        sentences = table.bare_sentences() if _annotates(nlp) else table.by_sentence()
        skipped = [name for name, meta in metas.items() if meta.retokenizes]
        docs = nlp.pipe(table_to_docs(sentences, nlp.vocab, None), disable=skipped, batch_size=256)
        marks = (
            mark.shifted(start)
            for doc, start in zip(docs, sentences.doc_starts.tolist())
            for key in sorted(keys)
            for mark in read_marks(doc, key)
        )
        is_unsearched = is_annotated(table.column(UNSEARCHED))
        return list(
            {mark.tokens: mark for mark in marks if not is_unsearched[list(mark.tokens)].any()}.values()
        )


def _annotates(nlp: "Language") -> bool:
    return any(nlp.get_pipe_meta(name).factory in ("tagger", "morphologizer") for name in nlp.pipe_names)


def _by_tagger(tagger: "PathLike | Language", job: Job) -> _Tagging:
    tagging = _Tagging(str(tagger) if isinstance(tagger, str | Path) else tagger)  # type: ignore[arg-type]
    if is_english(tagger):
        if not isinstance(model := job.annotator.model or english_pipeline(), str):
            raise MweError("Add mwe_english to your pipeline, and give that as the `tagger`.")
        if model == BLANK:
            raise MweError(
                "The English tagger needs tags and a parse. Leave `model` out, or name a trained one."
            )
        tagging = _Tagging(model, adds_english=True)
    _loaded.cache_clear()
    nlp = tagging.load()
    factories = [nlp.get_pipe_meta(name).factory for name in nlp.pipe_names]
    if not any(factory in _FINDERS for factory in factories):
        raise MweError(f"{tagger} has no mwe_tagger. Make one with: spacy-mwe train")
    job.reader.locale = job.reader.locale.or_in(
        job.reader.stated_lang or (None if nlp.lang == "xx" else nlp.lang)
    )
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
