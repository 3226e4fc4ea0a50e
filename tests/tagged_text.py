"""Docs from tagged text, for the languages whose pipelines the tests do not have."""

import spacy
from spacy.tokens import Doc


def tagged(lang, *sentences):
    """A word is FORM/TAG, and then /LEMMA and /FEATURES where needed. A sentence gets its full stop."""
    vocab, docs = spacy.blank(lang).vocab, []
    for sentence in sentences:
        words = [[*word.split("/"), "", ""][:4] for word in f"{sentence} ./PUNCT".split()]
        forms, tags, lemmas, features = map(list, zip(*words))
        lemmas = [lemma or form for form, lemma in zip(forms, lemmas)]
        docs.append(Doc(vocab, forms, pos=tags, lemmas=lemmas, morphs=features))
    return docs
