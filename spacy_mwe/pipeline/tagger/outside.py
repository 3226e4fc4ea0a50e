"""Opens the lexicons and the index that a tagger is initialized with."""

from collections.abc import Iterable
from pathlib import Path
from typing import Any

from spacy.language import Language

from ...corpus.corpus import Corpus
from ...corpus.index import Index
from ...formats.lists import entries_from
from ...matching.lexicon import Entry, accepted
from ...support.errors import MweError
from .corpus_counts import learn_counts
from .hashing import Tables
from .lexicon import learn_lexicon


def outside_tables(lexicon: Any, index: Any, nlp: Language, has_lemmas: bool) -> Tables:
    tables = {} if lexicon is None else learn_lexicon(_entries(lexicon, nlp.lang), nlp.make_doc)
    if lexicon is not None and not tables:
        raise MweError("The lexicon has no entries. Rejected rows do not count.")
    if index is not None:
        tables |= learn_counts(index if isinstance(index, Corpus) else Index(index), has_lemmas)
    return tables


def _entries(lexicon: Any, lang: str | None) -> Iterable[Entry]:
    # A config can give several files only as strings. In each, its own rows decide which count.
    is_files = isinstance(lexicon, list | tuple) and all(map(_is_file, lexicon))
    for source in lexicon if is_files else [lexicon]:
        yield from accepted(entries_from(source, lang))


def _is_file(item: object) -> bool:
    return isinstance(item, Path) or (
        isinstance(item, str) and ("/" in item or "." in item) and Path(item).exists()
    )
