"""Fits the rankers that ship in the package, on GENIA.

Usage: python assets/fit_default_ranker.py GENIA.cupt
"""

import json
import re
import sys
from collections import Counter
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import polars as pl
from sklearn.linear_model import LogisticRegression

import spacy_mwe
from spacy_mwe.discovery.extraction import extract
from spacy_mwe.discovery.filters import Listed, is_fragment
from spacy_mwe.discovery.occurrences import search_for
from spacy_mwe.index.corpus import Corpus
from spacy_mwe.index.shard import MemoryShard
from spacy_mwe.languages.spelling import comparable
from spacy_mwe.matching.entries import Entry
from spacy_mwe.matching.patterns.query import make_query
from spacy_mwe.ranking.features.groups import compute
from spacy_mwe.ranking.features.rows import Rows
from spacy_mwe.ranking.learning.fitting import standardizing
from spacy_mwe.ranking.models import Linear
from spacy_mwe.ranking.ranker import SHIPPED, Ranker
from spacy_mwe.support.workers import Workers
from spacy_mwe.tokens.words import Attr

# The corpus is searched in pieces of these sizes, so that the ranker knows terms at two scales.
PIECE_TOKENS = (60_000, 250_000)
# GENIA marks nearly every biological phrase. A term is one that it marks in so many abstracts.
MIN_ABSTRACTS = 3
# Its terms are full of codes such as IL-2, which elsewhere are seldom terms.
CODE_WEIGHT = 0.1
LIMIT = 3  # standard deviations

GROUPS = ["measures", "frequency", "pattern", "shape", "nesting", "context", "spread", "variability", "entry"]
# These follow the size of the corpus, --min-count, English word order or English capitals, more than the candidate.
LEFT_OUT = re.compile(
    "c_value|log_corpus_size|mle|log_documents|.*_(first|last)|(starts|ends)_with_.*|(left|right)_(?!entropy).*"
    "|share_of_(start|end)|nested_.*|.*alone|.*head_of_phrase|.*_case|all_capitals"
)
# What GENIA cannot teach, in log-odds per unit of the feature.
ADDED = {
    "is_name": -30.0,
    "is_one_word": 1.0,
    "is_simple_word": -0.5,
    "simple_word_commonness": -0.25,
    "burstiness": 1.0,
    "weirdness_min": 0.3,
    "has_ADP": 0.5,
    "adjective_is_misplaced": -1.5,
    "short_form_support": 0.5,
    "is_in_title": 1.5,
    "has_no_word": -3.0,
    "participle_is_loose": -1.0,
}
NOT_FITTED = ADDED.keys() - {"burstiness", "weirdness_min", "has_ADP"}


def labelled(path: str, scratch: Path) -> pl.DataFrame:
    """Features and labels, from the corpus's text as en_core_web_sm tags it, which is what users will have."""
    spacy_mwe.convert(path, scratch / "corpus.jsonl")
    records = [json.loads(line) for line in (scratch / "corpus.jsonl").read_text("utf-8").splitlines()]
    abstracts = Counter(
        term for record in records for term in {comparable(m["text"]) for m in record["mwes"]}
    )
    terms = [Entry(term) for term, count in abstracts.items() if count >= MIN_ABSTRACTS]
    index = spacy_mwe.index((record["text"] for record in records), scratch / "index", model="en_core_web_sm")
    tables = []
    for piece in (piece for size in PIECE_TOKENS for piece in index.shards[0].table().split(size)):
        corpus = Corpus([MemoryShard([piece])], "en")
        search = search_for(make_query([], "en"), corpus, Attr("lemma"), Workers())
        found, listed = extract(corpus, search, min_count=1, with_context=True), Listed(terms, search)
        for frame in found.frames():
            frame = frame.filter(
                ~is_fragment("en"), pl.col("kind") == "term", pl.col("term").str.contains(" ")
            )
            table = compute(Rows(frame, found, "en"), [*GROUPS, "general"])
            tables.append(table.with_columns(label=listed.among(frame)))
    return pl.concat(tables)


def fit(table: pl.DataFrame, features: list[str], added: dict[str, float]) -> tuple[Linear, list[str]]:
    values, labels = table.select(features).to_numpy(), table["label"].to_numpy()
    is_code = (
        table.select(pl.max_horizontal("has_digit", "has_symbol", "has_acronym")).to_series().to_numpy() > 0
    )
    blank = standardizing(values, LIMIT)
    regression = LogisticRegression(C=0.0003, max_iter=500)
    regression.fit(blank.scaled(values), labels, sample_weight=np.where(is_code & labels, CODE_WEIGHT, 1))
    # The added features come again on a scale so wide that the limit never cuts them.
    wide = np.full(len(added), 100.0)
    model = Linear(
        np.append(blank.centres, np.zeros(len(added))),
        np.append(blank.scales, wide),
        LIMIT,
        np.append(regression.coef_[0], wide * list(added.values())),
        float(regression.intercept_[0]),
    )
    return model, [*features, *added]


def main(genia: str) -> None:
    with TemporaryDirectory() as scratch:
        table = labelled(genia, Path(scratch))
    fitted = [name for name in table.drop("label", *NOT_FITTED).columns if not LEFT_OUT.fullmatch(name)]
    for name, groups, without in [
        ("general", [*GROUPS, "general"], ()),
        ("plain", GROUPS, ("general", "weirdness")),
    ]:
        added = {each: weight for each, weight in ADDED.items() if not each.startswith(without)}
        model, features = fit(table, [each for each in fitted if not each.startswith(without)], added)
        Ranker(model, groups, features).save(SHIPPED / name)


if __name__ == "__main__":
    main(*sys.argv[1:])
