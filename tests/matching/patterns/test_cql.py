"""CQL against a plain reference: a recursive matcher, for which each query is written out in Python."""

import re

import pytest

import spacy_mwe
from spacy_mwe import MweError
from spacy_mwe.matching.patterns.cql import parse_either


def is_(attribute, expression, flags=0):
    return lambda token: bool(re.fullmatch(expression, getattr(token, attribute), flags))


NOUN, ADJECTIVE, THE = is_("tag_", "NN.*"), is_("tag_", "JJ"), is_("text", "the")


def anything(token):
    return True


# A query, and for the reference its tokens: a test, with the least and the most repeats.
QUERIES = [
    ('"card"', [is_("text", "card")]),
    ('"cards?";', [is_("text", "cards?")]),
    ('"the" %c', [is_("text", "the", re.I)]),
    ('"cafe" %d', [is_("text", "caf[eé]")]),
    ('"." %l', [is_("text", r"\.")]),
    ('[word="[[:upper:]].+"]', [is_("text", "[A-Z].+")]),
    ('[lemma="look"]', [is_("lemma_", "look")]),
    ('[pos="NN.*"]', [NOUN]),
    ('[pos="VERB" & lemma!="look|pay"]', [lambda t: t.pos_ == "VERB" and t.lemma_ not in ("look", "pay")]),
    (
        '[lemma="card" | (tag="JJ" & !(word="b.*"))]',
        [lambda t: t.lemma_ == "card" or (ADJECTIVE(t) and t.text[0] != "b")],
    ),
    ('"the" [] [tag="NN.*"]', [THE, anything, NOUN]),
    ('"the" []? [tag="NN.*"]', [THE, (anything, 0, 1), NOUN]),
    ('[tag="JJ"]* [tag="NN.*"]', [(ADJECTIVE, 0, 9), NOUN]),
    ('[tag="JJ"]+ [tag="NN.*"]+', [(ADJECTIVE, 1, 9), (NOUN, 1, 9)]),
    ('[tag="NN.*"]{2}', [(NOUN, 2, 2)]),
    (
        '[lemma="look|give" & tag="V.*"] []{0,3} [tag="RP"]',
        [is_("lemma_", "look|give"), (anything, 0, 3), is_("tag_", "RP")],
    ),
    ('"the" []* "card" within s', [THE, (anything, 0, 30), is_("text", "card")]),
    ('("the" | "a") @[tag="JJ"]', [is_("text", "the|a"), ADJECTIVE]),
    ("'credit' '-' 'card'", [is_("text", "credit"), is_("text", "-"), is_("text", "card")]),
    ('<s> [tag="DT"]', [lambda t: t.is_sent_start and t.tag_ == "DT"]),
    ('[tag="NN.*"] [] </s>', [NOUN, lambda t: t.is_sent_end]),
    (
        'a:[] "to" b:[] :: a.lemma = b.lemma',
        [lambda t: t.i + 2 < len(t.doc) and t.lemma_ == t.nbor(2).lemma_, is_("text", "to"), anything],
    ),
]
TEXTS = [
    "The big red card and the old credit card lay in the café. She looked the long word up.",
    "A credit-card firm gave up. We met face to face, and went to the new cafe to pay a big bill.",
    "Look it up! The cards are in the card reader box.",
]


def ends(steps, tokens, start):
    if not steps:
        yield start
        return
    test, least, most = steps[0] if isinstance(steps[0], tuple) else (steps[0], 1, 1)
    for size in range(least, min(most, len(tokens) - start) + 1):
        if all(map(test, tokens[start : start + size])):
            yield from ends(steps[1:], tokens, start + size)


def reference(steps, docs):
    """CQP's standard strategy: the shortest match from each start, unless it lies within another."""
    for sentence in (list(each) for doc in docs for each in doc.sents):
        reached = 0
        for start in range(len(sentence)):
            if (end := min(ends(steps, sentence, start), default=0)) > reached:
                reached = end
                yield sentence[0].doc[sentence[start].i : sentence[end - 1].i + 1].text


@pytest.fixture(scope="module")
def corpus(english, tmp_path_factory):
    docs = list(english.pipe(TEXTS))
    return docs, spacy_mwe.index(docs, tmp_path_factory.mktemp("cql") / "index", shard_size=25)


@pytest.mark.parametrize(("query", "steps"), QUERIES, ids=[query for query, _ in QUERIES])
def test_the_matches_are_those_of_the_reference(corpus, query, steps):
    docs, index = corpus
    expected = list(reference(steps, docs))
    assert expected and [line.match for line in spacy_mwe.kwic(index, pattern=query, cql=True)] == expected


@pytest.mark.parametrize(
    ("text", "kind"),
    [
        ('[lemma="a|b"]', "Word"),
        ('[orth="R&D"]', "Word"),
        ("[lemma=take & pos=VERB]", "Word"),
        ('[lemma="a|b"];', "CqlQuery"),
        ('[word="a"]', "CqlQuery"),
        ('[tag="NN.*"]', "CqlQuery"),
        ('[pos="JJ"] [pos="NN"]', "CqlQuery"),
        ('[tag="N|soort|ev" pos="NOUN"]', "Word"),
    ],
)
def test_without_the_switch_only_cqls_own_syntax_is_cql(text, kind):
    assert type(parse_either(text)).__name__ == kind


@pytest.mark.parametrize(
    "text", ['[word="("]', '[lempos="a"]', '"a" within 5', '[word="a"', '"a" :: x.word = y.word']
)
def test_errors_name_their_column(text):
    with pytest.raises(MweError, match="column"):
        parse_either(text, cql=True)
