"""Opens the lexicons and the index that a tagger is initialized with."""

from spacy.language import Language

from ...formats.arguments import Lists
from ...formats.list_reader import lexicon_from
from ...index.corpus import Corpus
from ...index.index import Index
from ...languages.locale import Locale
from ...support.errors import MweError
from ...support.files import PathLike
from ..features.corpus_counts import learn_counts
from ..hashing import Tables
from ..propose.lexicon import learn_lexicon


def outside_tables(
    lexicon: "Lists | None", index: PathLike | Corpus | None, nlp: Language, has_lemmas: bool
) -> Tables:
    tables = {} if lexicon is None else learn_lexicon(lexicon_from(lexicon, Locale(nlp.lang)), nlp)
    if lexicon is not None and not tables:
        raise MweError("The lexicon has no entries. Rejected rows do not count.")
    if index is not None:
        tables |= learn_counts(index if isinstance(index, Corpus) else Index(index), has_lemmas)
    return tables
