"""Count sources on this machine, and mwetoolkit's formats."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory
from xml.etree import ElementTree

import polars as pl
from harness import DATA, Row, cached, review_texts, timed, tokenized_reviews

import spacy_mwe
from spacy_mwe.counts.protocol import Phrases, WebSettings
from spacy_mwe.formats.corpora.mwetoolkit import FIELDS, read_moses, read_xml_corpus
from spacy_mwe.formats.input_file import InputFile
from spacy_mwe.formats.list_reader import read_entries
from spacy_mwe.languages.locale import Locale
from spacy_mwe.tasks.shared.sources import open_sources

COPIES = 80  # of mwetoolkit's sample, which makes 1M tokens


def write_table(path: Path) -> None:
    counts: Counter[str] = Counter()
    for text in islice(review_texts(), 12_000):
        words = re.findall(r"[a-z]+", text.lower())
        counts.update(" ".join(words[i : i + n]) for n in (1, 2, 3) for i in range(len(words) - n + 1))
    path.write_text("".join(f"{ngram}\t{count}\n" for ngram, count in counts.items()), "utf-8")


def write_xml(path: Path) -> None:
    sample = (DATA / "mwetoolkit" / "corpus.xml").read_text("utf-8")
    path.write_text(
        f"<corpus>\n{sample[sample.index('<s ') : sample.rindex('</corpus')] * COPIES}</corpus>", "utf-8"
    )


def write_moses(path: Path) -> None:
    sentences = ElementTree.parse(DATA / "mwetoolkit" / "corpus.xml").iter("s")
    lines = (" ".join("|".join(w.get(name, "") for name in FIELDS) for w in s) + "\n" for s in sentences)
    path.write_text("".join(lines) * COPIES, "utf-8")


def with_a_dict(table: Path, texts: list[str]) -> list[int]:
    with table.open(encoding="utf-8") as stream:
        counts = {ngram: int(count) for ngram, count in (line.split("\t") for line in stream)}
    return [counts.get(text, 0) for text in texts]


def with_element_tree(path: Path) -> int:
    """The words and their numbered values, which is the least that counting needs."""
    numbers: dict[str | None, int] = {}
    words = []
    for _, element in ElementTree.iterparse(path):
        if element.tag == "s":
            words += [[numbers.setdefault(w.get(name), len(numbers)) for name in FIELDS] for w in element]
            element.clear()
    return len(words)


def source_rows() -> Iterator[Row]:
    table = cached("review-ngrams.tsv", write_table)
    texts = pl.read_csv(table, separator="\t", has_header=False).to_series().sample(100_000, seed=0).to_list()
    phrases = Phrases(texts, texts, "lower")
    sources = open_sources(
        {"index": tokenized_reviews(), "table": table}, WebSettings(), Locale("en"), tokenized_reviews
    )
    yield Row(
        "`--compare`: 100,000 phrases in an index of 13M tokens",
        timed(lambda: sources["index"].count(phrases))[0],
    )
    ours, found = timed(lambda: sources["table"].count(phrases))
    theirs, expected = timed(lambda: with_a_dict(table, texts))
    assert found.counts == expected
    yield Row("`--compare`: 100,000 phrases in a table of n-grams from 3M tokens", ours, "a dict", theirs)


def format_rows() -> Iterator[Row]:
    xml, moses = cached("mwetoolkit-1m.xml", write_xml), cached("mwetoolkit-1m.moses", write_moses)
    ours, tokens = timed(lambda: sum(map(len, read_xml_corpus(InputFile(xml, xml.name)))))
    theirs, expected = timed(lambda: with_element_tree(xml))
    assert tokens == expected
    yield Row("Read 1M tokens of mwetoolkit XML", ours, "ElementTree", theirs)
    ours, tokens = timed(lambda: sum(map(len, read_moses(InputFile(moses, moses.name)))))
    assert tokens == expected
    yield Row("Read 1M tokens in Moses style", ours)
    with TemporaryDirectory() as folder:
        corpus = DATA / "mwetoolkit" / "corpus.xml"
        for name, output in [("ARFF", Path(folder) / "a.arff"), ("mwetoolkit XML", Path(folder) / "a.xml")]:
            ours, found = timed(lambda to=output: spacy_mwe.discover(corpus, to, ngrams="2-4", min_count=1))
            yield Row(f"Discover {len(found):,} candidates and write them as {name}", ours)
        yield Row("Read those candidates from mwetoolkit XML", timed(lambda: read_entries(output))[0])


def rows() -> Iterator[Row]:
    yield from source_rows()
    yield from format_rows()
