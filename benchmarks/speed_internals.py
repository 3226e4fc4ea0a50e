"""What reading the internals of other libraries gains over their public interfaces."""

import subprocess
import sys
from collections.abc import Iterator

import spacy
from corpora import doc_bins
from harness import Row, timed
from spacy.tokens import DocBin

from spacy_mwe.formats.corpora.docbin import read_docbin
from spacy_mwe.formats.input_file import InputFile
from spacy_mwe.tokens.docs import DocEncoder


def reading_doc_bins() -> Row:
    (path,) = doc_bins(1).iterdir()
    ours, tables = timed(lambda: list(read_docbin(InputFile(path, path.name))))
    theirs, expected = timed(
        lambda: DocEncoder().encode(list(DocBin().from_disk(path).get_docs(spacy.Vocab())))
    )
    assert [word for table in tables for word in table.column("lemma").tolist()] == expected.column(
        "lemma"
    ).tolist()
    return Row("A DocBin to a token table, 1M", ours, "`DocBin.get_docs`", theirs)


def loading_trees() -> Row:
    """Every default ranking pays this once. That both give the same scores is a test."""

    def start(module: str) -> float:
        return timed(lambda: subprocess.run([sys.executable, "-c", f"import {module}"], check=True))[0]

    return Row(
        "Starting a process that can apply trees",
        start("spacy_mwe.ranking.models"),
        "scikit-learn",
        start("sklearn.ensemble"),
    )


def rows() -> Iterator[Row]:
    yield reading_doc_bins()
    yield loading_trees()
