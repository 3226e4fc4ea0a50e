"""Term extraction beside JATE 3, with the same spaCy model."""

from collections.abc import Iterator
from unittest.mock import patch

import jate
from corpora import MILLION, raw_folder, tagged
from harness import Row, run_command, run_python, timed
from jate.nlp.spacy_backend import SpacyBackend

import spacy_mwe


def rows() -> Iterator[Row]:
    index = tagged(1)
    docs = {doc.text: doc for doc in index.docs()}
    # JATE is handed the tagged Docs, so that neither side's time includes tagging.
    with (
        patch.object(jate.api, "_load_sources", jate.api.DocumentLoader.load_texts),
        patch.object(SpacyBackend, "__init__", lambda self, name: None),
        patch.object(SpacyBackend, "process_batch", lambda self, texts, **_: [docs[text] for text in texts]),
    ):
        theirs, terms = timed(lambda: jate.extract_corpus(list(docs), algorithm="cvalue", min_words=2), 1)
    ours, table = timed(lambda: spacy_mwe.discover(index).to_polars())
    assert "special effect" in table["key"] and "special effect" in {term.string for term in terms}
    yield Row("Default ranking of an open index, 1M", ours, "JATE's C-value", theirs)

    folder = raw_folder(MILLION)
    ours = timed(lambda: run_command("discover", folder, "-o", "terms.tsv"), 1)[0]
    code = f"import jate; assert len(jate.extract_corpus({str(folder)!r}, algorithm='cvalue', min_words=2))"
    theirs = timed(lambda: run_python(code), 1)[0]
    yield Row("Raw text to ranked terms, whole process, 1M", ours, "JATE 3", theirs)
