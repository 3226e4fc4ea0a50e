"""Raw text beside spaCy's own `nlp.pipe`, and an index that has grown by appending.

German and French need their pipelines, and Debian's packages debian-reference-de and debian-reference-fr.
"""

import gzip
import sys
from collections.abc import Iterator
from importlib.util import find_spec
from pathlib import Path
from tempfile import TemporaryDirectory

import spacy
from corpora import MILLION, raw_folder, texts
from harness import Row, run_command, run_python, timed
from threadpoolctl import threadpool_limits

import spacy_mwe
from spacy_mwe.support.workers import Workers
from spacy_mwe.tokens.docs import DocEncoder
from spacy_mwe.tokens.raw.annotator import Annotator, parts_of
from spacy_mwe.tokens.raw.paragraphs import unwrap
from spacy_mwe.tokens.raw.text import Text
from spacy_mwe.tokens.raw.tokenizing import inputs_for
from spacy_mwe.tokens.table import concatenate

TAGGING = """
import pathlib, spacy, sys
nlp = spacy.load("en_core_web_sm", exclude=["parser", "ner"])
texts = (path.read_text("utf-8") for path in pathlib.Path(sys.argv[1]).iterdir())
assert sum(map(len, nlp.pipe(texts, n_process=int(sys.argv[2]), batch_size=64)))
"""
MODELS = ("en_core_web_sm", "en_core_web_md", "de_core_news_sm", "fr_core_news_md", "es_core_news_md")


def whole_process(tokens: int, name: str) -> Row:
    folder = raw_folder(tokens)
    ours = timed(lambda: run_command("discover", folder, "-o", "terms.tsv"), 2)[0]
    cores = (2,) if tokens >= MILLION else (1, 2)
    theirs = min(timed(lambda: run_python(TAGGING, folder, each), 2)[0] for each in cores)  # noqa: B023
    return Row(f"Raw text to ranked terms, whole process, {name}", ours, "spaCy's tagging alone", theirs)


def tagging(model: str, manual: Path) -> Row:
    """Loading is left out on both sides. A first run is timed, since we remember words."""
    paragraphs = unwrap(gzip.decompress(manual.read_bytes()).decode()).split("\n\n")
    documents = [Text(" ".join(each.split()), "") for each in paragraphs if each.strip()]
    nlp, annotator = spacy.load(model, exclude=["parser", "ner"]), Annotator(model)
    annotator.can_lemmatize()
    pieces = (piece for each in documents for piece in inputs_for(nlp, each))
    with threadpool_limits(1):
        theirs, docs = timed(lambda: list(nlp.pipe(pieces, batch_size=64)), 1)
        ours, tables = timed(lambda: list(annotator.tables(parts_of(documents), Workers())), 1)
    found, expected = concatenate(tables), DocEncoder().encode(docs)
    for name in ("orth", "pos", "tag", "morph", "lemma"):
        pairs = zip(found.column(name).tolist(), expected.column(name).tolist(), strict=True)
        # We mend a few English tags on purpose.
        assert sum(one != other for one, other in pairs) <= len(found) / 1000 * (nlp.lang == "en"), name
    return Row(f"Tagging {len(found) // 1000},000 tokens on one core, `{model}`", ours, "`nlp.pipe`", theirs)


def appends() -> Iterator[Row]:
    reviews = [{"text": text, "id": number} for number, text in enumerate(texts(MILLION)[:200])]
    with TemporaryDirectory() as name:
        grown, whole = Path(name, "grown"), Path(name, "whole")
        seconds = timed(lambda: [spacy_mwe.index([each], grown, append=True) for each in reviews], 1)[0]
        spacy_mwe.index(reviews, whole)
        (ours, found), (theirs, expected) = (
            timed(lambda: spacy_mwe.discover(path).to_polars(), 5)  # noqa: B023
            for path in (grown, whole)
        )
    assert found.equals(expected)
    yield Row("Appending a review to an index, mean of 200", seconds / len(reviews))
    yield Row("`discover` after those appends", ours, "after one build", theirs)


def rows() -> Iterator[Row]:
    yield whole_process(20_000, "20,000 tokens")
    yield whole_process(MILLION, "1M")
    for model in MODELS:
        manual = Path(f"/usr/share/debian-reference/debian-reference.{model[:2]}.txt.gz")
        if find_spec(model) and manual.exists():
            yield tagging(model, manual)
        else:
            print(f"Skipped, as it needs {model} and {manual}", file=sys.stderr)
    yield from appends()
