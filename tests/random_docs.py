"""Small random corpora, and the plain reading of them that the oracles share."""

import random

from spacy.tokens import Doc
from spacy.vocab import Vocab

# A form, its lemma and its tag. No form has two lemmas, so a phrase has one reading.
WORDS = [
    ("cat", "cat", "NOUN"),
    ("cats", "cat", "NOUN"),
    ("Cat", "cat", "PROPN"),
    ("food", "food", "NOUN"),
    ("big", "big", "ADJ"),
    ("bigger", "big", "ADJ"),
    ("eats", "eat", "VERB"),
    ("of", "of", "ADP"),
    (",", ",", "PUNCT"),
]


def random_docs(seed, count=12, *, noise=True):
    """With `noise`, there are hyphens, whitespace tokens and empty documents too."""
    rng, vocab, docs = random.Random(seed), Vocab(), []
    choices = WORDS + [("-", "-", "PUNCT"), ("\n", "\n", "SPACE")] * noise
    for _ in range(count):
        rows, starts, heads = [], [], []
        for _ in range(rng.randint(0 if noise else 1, 4)):
            size, first = rng.randint(1, 9), len(rows)
            rows += rng.choices(choices, k=size)
            starts += [True] + [False] * (size - 1)
            heads += [first + rng.randrange(max(i, 1)) for i in range(size)]
        forms, lemmas, tags = ([row[i] for row in rows] for i in range(3))
        spaces = [not noise or rng.random() < 0.5 for _ in rows]
        deps = ["ROOT" if start else "dep" for start in starts]
        docs.append(Doc(vocab, forms, spaces, lemmas=lemmas, pos=tags, heads=heads, deps=deps))
    return docs


def sentences(docs, keep_hyphens=False):
    """Each sentence as the list of its tokens that are words."""

    def is_word(token, sentence):
        if token.text != "-" or keep_hyphens or token.i in (sentence.start, sentence.end - 1):
            return not token.text.isspace()
        before, after = token.nbor(-1), token.nbor()
        touches_words = not any(t.text.isspace() or t.text == "-" for t in (before, after))
        return bool(before.whitespace_ or token.whitespace_) or not touches_words

    return [[t for t in sent if is_word(t, sent)] for doc in docs if len(doc) for sent in doc.sents]


def key(token, attr):
    base = {"lemma": token.lemma_.lower(), "lower": token.text.lower(), "orth": token.text}[
        attr.split("+")[0]
    ]
    return f"{base}/{token.pos_}" if "+" in attr else base


def ngrams(docs, attr, lengths):
    for sentence in sentences(docs, attr.startswith("orth")):
        for length in lengths:
            for start in range(len(sentence) - length + 1):
                yield tuple(key(token, attr) for token in sentence[start : start + length])
