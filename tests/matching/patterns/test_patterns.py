import random

import pytest
import spacy
from hypothesis import given, settings
from hypothesis import strategies as st
from random_docs import random_docs, sentences
from spacy.matcher import Matcher
from spacy.tokens import Doc
from spacy.vocab import Vocab

import spacy_mwe
from spacy_mwe import MweError
from spacy_mwe.matching.patterns.query import make_query
from spacy_mwe.matching.patterns.syntax import PatternError, parse_pattern
from spacy_mwe.tokens.docs import DocEncoder
from spacy_mwe.tokens.words import Words

# Each way to write a test on one word, and what it means.
TESTS = {
    "NOUN": lambda t: t.pos_ == "NOUN",
    "(ADJ|PROPN)": lambda t: t.pos_ in ("ADJ", "PROPN"),
    "!VERB": lambda t: t.pos_ != "VERB",
    "[]": lambda t: True,
    "cat": lambda t: t.lemma_ == "cat",
    "[orth=Cat|of]": lambda t: t.text in ("Cat", "of"),
    "[lemma=big lower!=bigger]": lambda t: t.text == "big",
    "/s$/": lambda t: t.text.endswith("s"),
}


def random_pattern(rng, depth=0):
    """A pattern's text, and a function from a sentence and a state (position, members) to the next states."""
    kind = rng.choice(
        ["word", "word", "gap", "anchor"] + ["chain", "chain", "either", "repeat"] * (depth < 3) * 2
    )
    if kind in ("word", "gap"):
        text, test = rng.choice(list(TESTS.items()))
        return (
            "~" * (kind == "gap") + text,
            lambda s, i, m: {(i + 1, m + (i,) * (kind == "word"))} if i < len(s) and test(s[i]) else set(),
        )
    if kind == "anchor":
        text = rng.choice("^$")
        return text, lambda s, i, m: {(i, m)} if i == (0 if text == "^" else len(s)) else set()
    (a_text, a), (b_text, b) = random_pattern(rng, depth + 1), random_pattern(rng, depth + 1)
    if kind == "chain":
        return f"({a_text} {b_text})", lambda s, i, m: {end for middle in a(s, i, m) for end in b(s, *middle)}
    if kind == "either":
        return f"({a_text} | {b_text})", lambda s, i, m: a(s, i, m) | b(s, i, m)
    text, least, most = rng.choice([("?", 0, 1), ("*", 0, 10), ("+", 1, 10), ("{2}", 2, 2), ("{1,3}", 1, 3)])

    def repeat(s, i, m):
        found, states = set(), {(i, m)}
        for done in range(most + 1):
            found |= states if done >= least else set()
            states = {end for state in states for end in a(s, *state)}
        return found

    return f"({a_text}){text}", repeat


def find(docs, patterns, **options):
    """Each match as its members' positions among all the tokens."""
    words = Words(DocEncoder().encode(docs))
    matches = make_query(patterns, None, options).find(words)
    return sorted(tuple(words.tokens[matches.slots_of(row)].tolist()) for row in range(matches.total))


def positions(docs):
    return {(id(doc), token.i): n for n, (doc, token) in enumerate((d, t) for d in docs for t in d)}


@pytest.mark.parametrize("seed", range(150))
def test_matches_equal_a_reference_matcher(seed):
    text, advance = random_pattern(random.Random(seed))
    docs = random_docs(seed, count=5)
    place = positions(docs)
    expected = {
        tuple(place[id(s[i].doc), s[i].i] for i in members)
        for s in sentences(docs)
        for start in range(len(s))
        for _, members in advance(s, start, ())
        if members
    }
    assert find(docs, [text]) == sorted(expected), text


@pytest.mark.parametrize("seed", range(10))
@pytest.mark.parametrize(("match", "choose"), [("longest", max), ("shortest", min)])
def test_policies(seed, match, choose):
    docs, pattern = random_docs(seed), ["(ADJ|NOUN|PROPN){1,4} !PUNCT"]
    everything = find(docs, pattern)
    chosen = sorted({choose((m for m in everything if m[0] == each[0]), key=len) for each in everything})
    assert find(docs, pattern, match=match) == chosen
    apart = []
    for each in chosen:
        apart += [each] if not apart or each[0] > apart[-1][-1] else []
    assert find(docs, pattern, match=match, overlap=False) == apart


@pytest.mark.parametrize("seed", range(40))
def test_token_patterns_equal_spacys_matcher(seed):
    rng = random.Random(seed)
    tests = [
        {},
        {"POS": "NOUN"},
        {"pos": {"IN": ["ADJ", "PROPN"]}},
        {"LEMMA": {"NOT_IN": ["cat"]}, "IS_PUNCT": False},
        {"LOWER": "cat"},
        {"TEXT": {"REGEX": "^[bC]"}},
        {"LENGTH": {">": 3}},
        {"IS_TITLE": True},
    ]
    operators = [{}, {}, {"OP": "?"}, {"OP": "+"}, {"OP": "*"}, {"OP": "{1,2}"}, {"OP": "!"}]
    pattern = [rng.choice(tests) | rng.choice(operators) for _ in range(rng.randint(1, 3))]
    vocab = spacy.blank("en").vocab
    docs = [
        Doc(vocab, [t.text for t in s], lemmas=[t.lemma_ for t in s], pos=[t.pos_ for t in s])
        for s in sentences(random_docs(seed, noise=False))
    ]
    matcher, place = Matcher(vocab), positions(docs)
    matcher.add("any", [pattern])
    expected = {tuple(place[id(doc), i] for i in range(a, b)) for doc in docs for _, a, b in matcher(doc)}
    assert find(docs, [pattern], lang="en") == sorted(expected), pattern


@pytest.mark.parametrize(
    ("pattern", "holds"),
    [
        ("a:[] [] [lemma=@a]", lambda a, b, c: a.lemma_ == c.lemma_),
        ("[orth!=@c] [] c:[]", lambda a, b, c: a.text != c.text),
        ("a:[] [] [lower=@a.lemma]", lambda a, b, c: a.lemma_ == c.text.lower()),
        ("a:[] [head=@a]{2}", lambda a, b, c: b.head == c.head == a),
    ],
)
def test_references(pattern, holds):
    docs = random_docs(3, count=40)
    place = positions(docs)
    triples = [triple for s in sentences(docs) for triple in zip(s, s[1:], s[2:]) if holds(*triple)]
    assert triples
    assert find(docs, [pattern]) == sorted(tuple(place[id(t.doc), t.i] for t in triple) for triple in triples)


@pytest.mark.parametrize(
    ("patterns", "text", "expected"),
    [
        (["[tag=NNS Number=Plur] [morph=Tense=Past]"], "The dogs barked.", ["dogs barked"]),
        (["VERB ~{0,3} [dep=prt]"], "She looked the word up.", ["look up"]),
        (["[] - [] NOUN"], "A cut-in speed, a cut - in speed.", ["cut-in speed"]),
        ([[{"LOWER": "cut"}, {"ORTH": "-"}, {"LOWER": "in"}]], "A cut-in or a cut in it.", ["cut-in"]),
        (
            ["terms"],
            "Other third parties sell two-way radios.",
            ["third party", "two-way radio"],
        ),
        (["compounds"], "A big wind farm.", ["wind farm"]),
        (["verb-particle"], "He turned the light off and walked up the hill.", ["turn off"]),
        (["light-verb"], "She took a long walk.", ["take walk"]),
        (["prepositional"], "He left in a hurry.", ["in a hurry"]),
    ],
)
def test_on_real_tags(english, patterns, text, expected):
    assert (
        sorted(row.term for row in spacy_mwe.discover([english(text)], patterns=patterns, min_count=1))
        == expected
    )


def test_terms_may_have_adjectives_after_the_noun():
    doc = Doc(Vocab(), ["énergie", "éolienne", "de", "la", "mer"], pos=["NOUN", "ADJ", "ADP", "DET", "NOUN"])
    terms = {row.term for row in spacy_mwe.discover([doc], lang="fr", min_count=1)}
    assert terms == {"énergie éolienne", "énergie éolienne de la mer"}


@pytest.mark.parametrize(
    ("pattern", "column", "hint"),
    [
        ("ADJ (NOUN", 5, "never closed"),
        ("ADJ NOUN)", 9, "unexpected"),
        ("NOUN{3,1}", 5, "smaller"),
        ("NOUN{1,999}", 5, "at most 32"),
        ("NOUN [colour=red]", 7, "unknown attribute"),
        ("ADJ Noun", 5, "write NOUN"),
        ("NOUN /(/", 6, "regular expression"),
        ("NOUN [head=@v]", 12, "no word is named"),
        ("ADJ | ", 7, "expected"),
        ("(" * 100 + "X" + ")" * 100, 41, "nests"),
    ],
)
def test_a_syntax_error_points_at_its_column(pattern, column, hint):
    with pytest.raises(PatternError, match=f"column {column}: .*{hint}"):
        parse_pattern(pattern)


@settings(max_examples=400, derandomize=True, deadline=None, database=None)
@given(
    st.lists(
        st.sampled_from([*"()[]{}|~!?*+^$-/\"'@=,.:#\\ 13", "NOUN", "a:", "lemma=", "head=@a", "{2}", "x"]),
        max_size=10,
    )
)
def test_any_text_is_a_pattern_or_a_clear_error(parts):
    try:
        assert all(match for match in find(random_docs(0, count=2), ["".join(parts)]))
    except MweError as error:
        assert "column" in str(error)


def test_limits_refuse_instead_of_exploding():
    with pytest.raises(MweError, match="at most 100,000 parts"):
        make_query(["(((NOUN{30}){30}){30}){30}"]).matcher()
    doc = Doc(Vocab(), ["very"] * 3000)
    with pytest.raises(MweError, match="ways per word"):
        find([doc], ["([] ~?){1,16}"])


def test_a_sentence_of_100_000_nouns():
    doc = Doc(Vocab(), ["cat"] * 100_000, pos=["NOUN"] * 100_000)
    counts = {len(row.key.split()): row.count for row in spacy_mwe.discover([doc])}
    assert counts == {length: 100_001 - length for length in range(2, 8)}


def test_missing_annotation_is_an_error_with_a_remedy(tmp_path):
    index = spacy_mwe.index(["She gave up."], tmp_path)
    with pytest.raises(MweError, match="dependency labels.*`model`"):
        spacy_mwe.discover(["She gave up."], pattern="[] [dep=prt]", model="blank")
    with pytest.raises(MweError, match="no tag NUON"):
        spacy_mwe.discover(index, pattern="ADJ NUON")


@pytest.mark.parametrize("pattern", ["la+", "la ~* end", "a:la ~* [lower=@a] end", "^ []+ $"])
@pytest.mark.parametrize("words", [33, 45, 200])
def test_a_match_that_is_too_long_is_refused_and_not_cut(pattern, words):
    options = {"pattern": pattern, "model": "blank", "min_count": 1, "match": "longest"}
    assert len(spacy_mwe.discover(["la " * 31 + "end"], **options))
    with pytest.raises(MweError, match="over 32 words"):
        spacy_mwe.discover(["la " * words + "end"], **options)


@pytest.mark.parametrize(
    "options",
    [
        {"pattern": "la+", "max_length": 32},
        {"pattern": "la+", "match": "shortest"},
        {"pattern": "la+ no | end"},
    ],
)
def test_a_long_sentence_alone_is_no_reason_to_refuse(options):
    assert len(spacy_mwe.discover(["la " * 500 + "end"], model="blank", min_count=1, **options))
