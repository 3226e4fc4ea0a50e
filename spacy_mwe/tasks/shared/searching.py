"""From the options that say what to look for to the candidates, for discover, learn and review."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from typing import Any

from ...counts.protocol import CountSource, WebSettings
from ...discovery.extraction import Extraction, default_min_count, extract
from ...discovery.occurrences import Search, search_for
from ...discovery.preparation import Preparation
from ...discovery.variants.search import extract_variants
from ...formats.arguments import Inputs
from ...formats.patterns import query_from
from ...index.corpus import Corpus
from ...index.subcorpus import Selection
from ...matching.matches import Finder
from ...matching.patterns.query import Query
from ...ranking.ranker import Needs
from ...support.errors import MweError
from ...tokens.raw.annotator import PARSE, TAGS
from ...tokens.words import Attr
from .inputs import Job, start_job
from .options import SearchOptions


@dataclass
class Plan:
    """A search whose options have been checked, and whose input has not been read yet."""

    job: Job
    inputs: Inputs
    query: Query
    options: SearchOptions
    sources: dict[str, CountSource]

    @property
    def lang(self) -> str | None:
        return self.job.lang

    def corpus(self, needs: Needs, check: bool = True) -> Corpus:
        """Unless `check` is off, a corpus that lacks what the patterns or the ranking need is refused."""
        attr = Attr.parse(self.options.get("attr") or needs.attr or "lemma")
        self.job.want({*self.query.wants, *needs.annotations, *attr.annotations})
        self.job.reader.annotations = (
            self.query.wants | {"lemma", "pos", "tag"} | (PARSE if self.query.wants & PARSE else set())
        )
        corpus = self.job.corpus(self.inputs, self.query.needs if check else (), "This pattern")
        if self.query.named_tags:
            self.query.check_tags(corpus.tags())
        return corpus

    def search(self, corpus: Corpus, needs: Needs, finder: Finder | None = None) -> Search:
        options = self.options
        preparation = Preparation(options.get("split_words", False), options.get("skip_acronyms", False))
        if options.get("truecase"):
            preparation = preparation.with_case_evidence(corpus)
        attr = corpus.attr(options.get("attr") or needs.attr)
        prepare = None if preparation == Preparation() else preparation
        return search_for(self.query, corpus, attr, self.job.workers, prepare, finder)

    def extract(self, min_count: int | None, needs: Needs) -> Extraction:
        if missing := sorted(needs.sources - self.sources.keys()):
            options = " ".join(f'`compare="{name}=SOURCE"`' for name in missing)
            raise MweError(f"This ranking needs counts from {' and '.join(missing)}. Add {options}")
        corpus = self.corpus(needs)
        return self.extraction(
            corpus, self.search(corpus, needs), min_count, needs.context or self.query.finds_terms
        )

    def extraction(
        self, corpus: Corpus, search: Search, min_count: int | None, with_context: bool
    ) -> Extraction:
        if self.options.get("variants"):
            return extract_variants(
                corpus,
                self.query.groups[0][1],
                min_count=min_count or default_min_count(corpus),
                min_spellings=self.options.get("min_spellings", 3),
                with_context=with_context,
                workers=self.job.workers,
            )
        return extract(
            corpus, search, min_count=min_count, with_context=with_context, workers=self.job.workers
        )


@contextmanager
def start_search(inputs: Inputs, options: SearchOptions) -> Iterator[Plan]:
    if options.get("variants") or "min_spellings" in options:
        options = _for_variants(options)
    with start_job(options, frozenset()) as job:
        inputs = job.peek(inputs)
        job.selection = Selection(where) if (where := options.get("where")) else None
        yield Plan(
            job,
            inputs,
            query_from(options, job.locale, with_compounds=True),
            options,
            _sources(options, job, inputs),
        )


def _sources(options: SearchOptions, job: Job, inputs: Inputs) -> dict[str, CountSource]:
    if options.get("compare") is None:
        return {}
    from .sources import REST, open_sources

    web: dict[str, Any] = {
        name.removeprefix("web_"): value for name, value in options.items() if name.startswith("web_")
    }

    def rest() -> Corpus:
        if not (where := options.get("where")) or not isinstance(inputs, list):
            raise MweError(
                f"`compare={REST}` needs `where`, and an index or other input that can be read twice."
            )
        others = replace(job, selection=Selection(where, is_negated=True))
        others.want(TAGS)
        return others.corpus(inputs)

    return open_sources(options["compare"], WebSettings(**web), job.locale, rest)


def _for_variants(options: SearchOptions) -> SearchOptions:
    """Variants are lower-cased n-grams of two or three words, and take the filters that n-grams do."""
    if not options.get("variants") or options.get("min_spellings", 3) not in (2, 3):
        raise MweError("`min_spellings` is 2 or 3, and goes with `variants`.")
    for name in ("truecase", "skip_acronyms"):
        if options.get(name):
            raise MweError(f"`variants` takes the text as it is written. Leave out `{name}`.")
    unusable = [name for name in ("patterns", "pattern", "ngrams", "without_tag") if options.get(name)]
    if unusable or options.get("match", "all") != "all" or options.get("overlap") is False:
        raise MweError(
            "`variants` finds its own candidates. Leave out patterns, tags, `match` and `overlap=False`."
        )
    if (options.get("attr") or "lower").lower() != "lower":
        raise MweError("`variants` compares lower-cased spellings. Leave out `attr`.")
    return options | {"attr": "lower", "ngrams": "2-3"}
