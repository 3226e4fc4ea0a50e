"""The options that say what to look for in a corpus, shared by discover, learn and review."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from ..corpus.corpus import Corpus
from ..corpus.words import Attr
from ..discovery.extraction import Extraction
from ..discovery.occurrences import Search
from ..discovery.ranking import Needs
from ..formats.corpora import Inputs
from ..matching.query import Query
from ..support.files import PathLike
from ..support.options import only, refuse_unknown
from .inputs import InputOptions, Job, start_job
from .patterns import PatternOptions, query_from


class SearchOptions(InputOptions, PatternOptions, total=False):
    attr: str | None


@dataclass
class Plan:
    """A search whose options have been checked, and whose input has not been read yet."""

    job: Job
    inputs: Inputs
    query: Query
    options: SearchOptions

    @property
    def lang(self) -> str | None:
        return self.job.lang

    def corpus(self, needs: Needs) -> Corpus:
        attr = Attr.parse(self.options.get("attr") or "lemma")
        wants = {
            *self.query.wants,
            *needs.annotations,
            *(["lemma"] if attr.base == "lemma" else []),
            *["pos"] * attr.with_pos,
        }
        self.job.want(wants)
        corpus = self.job.corpus(self.inputs, self.query.needs, "This pattern")
        if self.query.named_tags:
            self.query.check_tags(corpus.tags())
        return corpus

    def search(self, corpus: Corpus) -> Search:
        return Search(self.query, corpus.attr(self.options.get("attr")))

    def extract(self, min_count: int, needs: Needs) -> Extraction:
        corpus = self.corpus(needs)
        return Extraction(
            corpus,
            self.search(corpus),
            min_count=min_count,
            with_context=needs.context,
            workers=self.job.workers,
        )


@contextmanager
def start_search(inputs: Inputs, options: SearchOptions, output: PathLike | None = None) -> Iterator[Plan]:
    refuse_unknown(options, SearchOptions)
    with start_job(only(options, InputOptions), frozenset(), output=output) as job:
        inputs = job.peek(inputs)
        yield Plan(job, inputs, query_from(options, job.lang), options)
