"""Fits the rankers that ship in the package, on GENIA and STREUSLE.

Usage: python assets/fit_default_ranker.py GENIA.cupt STREUSLE.cupt
"""

import json
import sys
from collections import Counter
from pathlib import Path
from tempfile import TemporaryDirectory

import polars as pl

import spacy_mwe
from spacy_mwe.discovery.extraction import extract
from spacy_mwe.discovery.filters import is_listed
from spacy_mwe.discovery.occurrences import Search
from spacy_mwe.index.corpus import Corpus
from spacy_mwe.index.shard import MemoryShard
from spacy_mwe.languages.spelling import comparable
from spacy_mwe.matching.patterns.query import make_query
from spacy_mwe.ranking.features.groups import compute
from spacy_mwe.ranking.features.rows import Rows
from spacy_mwe.ranking.learning.fitting import Examples, fit_trees
from spacy_mwe.ranking.models import Trees
from spacy_mwe.ranking.ranker import SHIPPED, Ranker
from spacy_mwe.tokens.words import Attr

PIECE_TOKENS = 60_000
GROUPS = ["measures", "frequency", "pattern", "shape", "nesting", "context", "spread", "variability"]
# These follow the size of the corpus or of its documents, or --min-count, more than the candidate.
LEFT_OUT = ["c_value", "log_corpus_size", "mle", "log_documents"]


def labelled(path: str, min_documents: int, scratch: Path) -> pl.DataFrame:
    """Features and labels, from the corpus's text as en_core_web_sm tags it, which is what users will have."""
    spacy_mwe.convert(path, scratch / "corpus.jsonl")
    records = [json.loads(line) for line in (scratch / "corpus.jsonl").read_text("utf-8").splitlines()]
    documents = Counter(
        term for record in records for term in {comparable(m["text"]) for m in record["mwes"]}
    )
    terms = {term for term, count in documents.items() if count >= min_documents}
    corpus = spacy_mwe.index(
        (record["text"] for record in records), scratch / "index", model="en_core_web_sm"
    )
    tables = []
    # A large corpus is also searched in pieces, so that the ranker knows terms at two scales.
    pieces = list(corpus.shards[0].table().split(PIECE_TOKENS)) if corpus.n_tokens > 2 * PIECE_TOKENS else []
    for part in (corpus, *(Corpus([MemoryShard([piece])], "en") for piece in pieces)):
        found = extract(part, Search(make_query([], "en"), Attr("lemma")), min_count=1, with_context=True)
        for frame in found.frames():
            table = compute(Rows(frame, found, "en"), [*GROUPS, "general"])
            tables.append(table.drop(LEFT_OUT).with_columns(label=is_listed(frame, terms)))
    return pl.concat(tables)


def fit(table: pl.DataFrame, features: list[str]) -> Trees:
    examples = Examples(table.select(features).to_numpy(), table["label"].to_numpy())
    model = fit_trees(
        examples, max_iter=70, max_depth=4, learning_rate=0.14, max_bins=255, max_features=0.3
    ).model
    assert isinstance(model, Trees)
    return model


def main(genia: str, streusle: str) -> None:
    with TemporaryDirectory() as scratch:
        # GENIA marks nearly every biological phrase. A term is one that it marks in more than one abstract.
        tables = [labelled(genia, 2, Path(scratch)), labelled(streusle, 1, Path(scratch))]
    everything = tables[0].drop("label").columns
    plain = [name for name in everything if not name.startswith(("general", "weirdness"))]
    for name, groups, features in [("general", [*GROUPS, "general"], everything), ("plain", GROUPS, plain)]:
        Ranker(Trees.mean([fit(table, features) for table in tables]), groups, features).save(SHIPPED / name)


if __name__ == "__main__":
    main(*sys.argv[1:])
