"""The public functions and components that have no peer, on a few sentences and on 1M tokens."""

from collections.abc import Callable, Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

import polars as pl
import spacy
from corpora import converted, plain
from harness import DATA, ROOT, Row, timed

import spacy_mwe


def jobs(corpus: Path, index: spacy_mwe.Index, folder: Path) -> dict[str, Callable[[], object]]:
    terms = spacy_mwe.discover(index, top=1000).to_polars().select("term", "key")
    nlp, marked = spacy.blank("en"), folder / "marked.cupt"
    nlp.add_pipe("mwe_ruler").add_entries(terms)
    docs = list(nlp.pipe(index.docs(nlp.vocab)))
    scorer, merger = nlp.add_pipe("mwe_scorer"), nlp.add_pipe("mwe_merger")
    labels = [
        {"term": term, "label": number % 2}
        for number, term in enumerate(spacy_mwe.discover(index, min_count=1, top=200).to_polars()["term"])
    ]
    word = terms["key"][0].split()[-1]
    glossary = terms.select("term", status=pl.lit("deprecated"))
    many = spacy_mwe.discover(index, min_count=1, top=20_000).to_polars()["term"]
    people = [[{"term": term, "label": len(term) % size > 0} for term in many] for size in (2, 3)]
    pairs = pl.read_csv(DATA / "czech/bigrams.tsv", separator="\t", quote_char=None)
    czech = pairs.select("term").head(len(many))
    return {
        "`count --pattern`": lambda: spacy_mwe.count(index, pattern="ADJ NOUN"),
        "`count --entry`": lambda: spacy_mwe.count(index, entry="give up"),
        "`kwic`, sorted": lambda: spacy_mwe.kwic(index, word, sort="left"),
        "`collocates`": lambda: spacy_mwe.collocates(index, word),
        "`check` CoNLL-U": lambda: spacy_mwe.check(corpus, glossary=glossary),
        "`agree` on up to 20,000 terms": lambda: spacy_mwe.agree(people),
        "`inflect` up to 766 Czech terms": lambda: spacy_mwe.inflect(czech),
        "`index` from CoNLL-U": lambda: spacy_mwe.index(corpus, folder / "index"),
        "`annotate` CoNLL-U to .cupt": lambda: spacy_mwe.annotate(corpus, marked, lexicon=terms, lang="en"),
        "`evaluate` two .cupt files": lambda: spacy_mwe.evaluate(marked, marked),
        "`convert` .cupt to DocBin": lambda: spacy_mwe.convert(marked, folder / "marked.spacy"),
        "`learn` from up to 200 labels": lambda: spacy_mwe.learn(index, labels),
        "`review`": lambda: spacy_mwe.review(index, folder / "page.html"),
        "`mwe_scorer`, taking counts": lambda: scorer.initialize(index=index),
        "`mwe_scorer`, applying": lambda: list(scorer.pipe(docs)),
        "`mwe_merger`": lambda: list(merger.pipe(docs)),
    }


def rows() -> Iterator[Row]:
    with TemporaryDirectory() as name:
        folder, sample = Path(name), ROOT / "assets" / "sample.cupt"
        small = spacy_mwe.index(sample, folder / "small", lang="en")
        for size, corpus, index in [
            ("12 sentences", sample, small),
            ("1M", converted(1, ".conllu"), plain(1)),
        ]:
            # What a process loads once is left out.
            for job in jobs(sample, small, folder).values() if index is small else ():
                job()
            times = {work: timed(job, 1)[0] for work, job in jobs(corpus, index, folder).items()}
            yield from (Row(f"{work}, {size}", seconds) for work, seconds in times.items())
