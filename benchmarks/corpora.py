"""The benchmark corpora, made from the English reviews once and kept in the cache."""

import random
import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from itertools import count
from pathlib import Path

import numpy as np
import spacy
from harness import cached, review_texts, tokenized_reviews
from spacy.tokens import DocBin

import spacy_mwe
from spacy_mwe import Index
from spacy_mwe.formats.corpora.blocks import without_whitespace
from spacy_mwe.index.building import publish, starting_point, write_shards
from spacy_mwe.support.workers import Workers
from spacy_mwe.tokens.columns import Column, Vocabulary
from spacy_mwe.tokens.raw.annotator import Annotator
from spacy_mwe.tokens.table import TokenTable, concatenate

MILLION = 1_000_000
_TOKENS_PER_REVIEW = 270
_COMMONEST = 200
_RARE = 2


def texts(tokens: int) -> list[str]:
    return random.Random(0).sample(list(review_texts()), tokens // _TOKENS_PER_REVIEW)


def raw_folder(tokens: int) -> Path:
    """One file per review."""

    def write(folder: Path) -> None:
        folder.mkdir()
        for number, text in enumerate(texts(tokens)):
            (folder / f"{number}.txt").write_text(text, "utf-8")

    return cached(f"raw-{tokens}", write)


def tagged(millions: int) -> Index:
    """1M tokens as en_core_web_sm tags them. Any other size is tagged by look-up, since tagging takes so long."""
    if millions == 1:
        return Index(
            cached(
                "tagged-1.index", lambda path: spacy_mwe.index(texts(MILLION), path, model="en_core_web_sm")
            )
        )
    return Index(cached(f"tagged-{millions}.index", lambda path: build(looked_up(millions), path)))


def looked_up(millions: int) -> Iterator[TokenTable]:
    """The reviews, with each word's commonest annotation in the tagged million. Other words are nouns."""
    (sample,) = tagged(1).tables()
    names = ("lemma", "pos", "tag", "morph")
    rows = Counter(zip(*(sample.columns[name].tolist() for name in ("orth", *names))))
    known = {row[0]: row[1:] for row, _ in reversed(rows.most_common())}
    for table in growing(tokenized_reviews(), millions):
        orth = table.columns["orth"]
        values = [
            known.get(word) or (word.lower(), "NOUN", "NN", "Number=Sing") for word in orth.vocabulary.strings
        ]
        columns = {name: Column.from_strings(each).at(orth.ids) for name, each in zip(names, zip(*values))}
        yield replace(table, columns=table.columns | columns)


def tokenized(millions: int) -> Index:
    """Real text with no copies, up to 13M tokens."""
    return Index(
        cached(
            f"tokenized-{millions}.index", lambda path: build(growing(tokenized_reviews(), millions), path)
        )
    )


def growing(source: Index, millions: int) -> Iterator[TokenTable]:
    """The source, and then copies that are new text as far as counting goes.

    In copy k, the commonest words stay, every other word gives way to the one k ranks below it, and rare
    words get a new ending. So both the vocabulary and the number of different phrases keep growing.
    """
    left = millions * MILLION
    for copy in count():
        for table in source.tables():
            if copy:
                ending = "q" + chr(ord("a") + copy % 26) * (1 + copy // 26)
                table = replace(table, columns={"orth": _renamed(table.columns["orth"], ending, copy)})
            for part in table.split(MILLION // 20):
                yield concatenate([part])
                if (left := left - len(part)) <= 0:
                    return


def _renamed(column: Column, ending: str, copy: int) -> Column:
    strings = np.array(column.vocabulary.strings, object)
    counts = np.bincount(column.ids, minlength=len(strings))
    ranked = [i for i in np.argsort(-counts, kind="stable")[_COMMONEST:].tolist() if strings[i].isalpha()]
    strings[ranked] = np.roll(strings[ranked], -copy)
    strings[[i for i in ranked if counts[i] <= _RARE]] += ending
    return Column(column.ids, Vocabulary(strings.tolist()))


def build(tables: Iterator[TokenTable], folder: Path) -> None:
    (folder / "shards").mkdir(parents=True)
    manifest = write_shards(
        tables, folder, starting_point(folder, False), Annotator(), Workers(2), 2 * MILLION
    )
    publish(replace(manifest, lang="en"), folder, needs_parse=False)


def doc_bins(millions: int) -> Path:
    """A folder of DocBins with spaCy's default attributes, one per shard."""

    def write(folder: Path) -> None:
        folder.mkdir()
        for number, shard in enumerate(plain(millions).shards):
            DocBin(docs=shard.packed().docs(spacy.blank("en").vocab)).to_disk(folder / f"{number}.spacy")

    return cached(f"docbins-{millions}", write)


def converted(millions: int, extension: str) -> Path:
    name = f"plain-{millions}{extension}"
    return cached(name, lambda path: spacy_mwe.convert(plain(millions), path))


def plain(millions: int) -> Index:
    """The tagged reviews with a letter for each hyphen, and no whitespace tokens.

    We pass over both and the peers do not, so only on such text can the results be equal.
    """

    def simplified(table: TokenTable) -> TokenTable:
        columns = {
            name: Column.from_strings([re.sub(r"[-\u2010-\u2015]", "q", text) for text in column.tolist()])
            for name, column in table.columns.items()
            if name in ("orth", "lemma")
        }
        return without_whitespace(replace(table, columns=table.columns | columns))

    tables = map(simplified, tagged(millions).tables())
    return Index(cached(f"plain-{millions}.index", lambda path: build(tables, path)))
