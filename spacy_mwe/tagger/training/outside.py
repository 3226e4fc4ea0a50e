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
from ..knowledge import Outside
from ..listed import Listed
from ..propose.lexicon import learn_lexicon


def open_outside(
    lexicon: "Lists | None", index: PathLike | Corpus | None, nlp: Language, has_lemmas: bool
) -> Outside:
    entries = [] if lexicon is None else lexicon_from(lexicon, Locale(nlp.lang))
    tables, listed = learn_lexicon(entries, nlp), Listed(entries, None if nlp.lang == "xx" else nlp.lang)
    if lexicon is not None and not tables:
        raise MweError("The lexicon has no entries. Rejected rows do not count.")
    if index is not None:
        tables |= learn_counts(index if isinstance(index, Corpus) else Index(index), has_lemmas)
    return Outside(tables, listed if listed.entries else None)
