import itertools
import random

import numpy as np
import pytest
import spacy
from random_docs import random_docs, sentences
from spacy.tokens import Doc

import spacy_mwe
from spacy_mwe import Entry, MweError
from spacy_mwe.matching.lexicon.matcher import LexiconMatcher
from spacy_mwe.matching.matches import Matches
from spacy_mwe.tokens.docs import DocEncoder
from spacy_mwe.tokens.words import Words


def found(nlp, entries, text, **config):
    nlp.add_pipe("mwe_ruler", config=config).add_entries(entries)
    return [expression.text for expression in nlp(text)._.mwes]


def test_the_example_in_the_readme(nlp):
    nlp.add_pipe("mwe_ruler").add_entries(["look up", "credit card"])
    doc = nlp("She looked it up on two credit cards.")
    assert [(e.lemma, [t.text for t in e.tokens]) for e in doc._.mwes] == [
        ("look up", ["looked", "up"]),
        ("credit card", ["credit", "cards"]),
    ]
    assert [span.id_ for span in doc.spans["mwe"]] == ["0-6 10-12", ""]


CASES = [
    (
        "credit card",
        "A Credit-Card, two Credit Cards and a CREDIT CARD.",
        ["Credit-Card", "Credit Cards", "CREDIT CARD"],
    ),
    ("credit card", "Please credit my card. I got credit. Card games are fun.", []),
    ("T-cell receptor", "The T cell receptors bind.", ["T cell receptors"]),
    ("United States", "The United States voted.", ["United States"]),
    ("data mining", "We like data mining.", ["data mining"]),
    ("Alzheimer's disease", "It is Alzheimer’s disease.", ["Alzheimer’s disease"]),
    ("look up", "I look at the man up there.", []),
    ("look up", "She looked the long word up.", ["looked up"]),
    ("look up", "They looked. Up went the flag.", []),
    ("pay attention", "He paid close attention.", ["paid attention"]),
    ("make a decision", "The decision was made today.", ["decision made"]),
    (
        "make up one's mind",
        "She made up her mind, and Tom made his own mind up.",
        ["made up mind", "made mind up"],
    ),
    ("make up one's mind", "They made up the mind.", []),
    ("take something for granted", "He took her help for granted.", ["took for granted"]),
    ("enjoy oneself", "We enjoyed ourselves.", ["enjoyed ourselves"]),
    ({"term": "look up", "flexibility": "fixed"}, "She looked it up, and looked up.", ["looked up"]),
    ({"term": "either or", "flexibility": "gap"}, "Take either tea or milk.", ["either or"]),
    ({"term": "make decision", "flexibility": "gap"}, "The decision was made.", []),
    ({"term": "make decision", "flexibility": "free"}, "The decision was made.", ["decision made"]),
]


@pytest.mark.parametrize(("entry", "text", "expected"), CASES)
@pytest.mark.parametrize("disabled", [[], ["parser"]])
def test_defaults_with_and_without_a_parse(nlp, entry, text, expected, disabled):
    with nlp.select_pipes(disable=disabled):
        assert found(nlp, [entry], text) == expected


def test_a_blank_pipeline():
    entries = ["credit card", {"term": "look up", "flexibility": "gap"}]
    text = "Credit cards: look it up, but look at the man up there."
    assert found(spacy.blank("en"), entries, text) == ["Credit cards", "look up"]


def test_a_citation_form_with_an_inflected_adjective(tmp_path):
    nlp = spacy.blank("fr")
    rules = nlp.add_pipe("attribute_ruler")
    rules.add([[{}]], {"LEMMA": "?"})
    for lemma in ("énergie", "éolien"):
        rules.add([[{"LOWER": {"REGEX": f"^{lemma}"}}]], {"LEMMA": lemma})
    text, entries = "Les énergies éoliennes.", ["énergie éolienne"]
    assert spacy_mwe.annotate([text], tmp_path / "out.cupt", lexicon=entries, model=nlp) == 1
    assert found(nlp, entries, text) == ["énergies éoliennes"]
    assert nlp(text)._.mwes[0].lemma == "énergie éolienne"


def test_an_entry_with_other_forms_keeps_its_open_slot():
    entry = {"term": "mise * en place", "forms": ["mettre * en place"]}
    text = "La mise rapide en place, pour mettre cela en place."
    assert found(spacy.blank("fr"), [entry], text) == ["mise en place", "mettre en place"]


def test_a_token_with_a_hyphen_in_it_matches_too():
    nlp = spacy.blank("en")
    assert found(nlp, ["t cell receptor"], Doc(nlp.vocab, ["T-cell", "receptor"])) == ["T-cell receptor"]


@pytest.mark.parametrize(
    ("overlap", "expected"),
    [
        ("longest", ["looked up", "credit card fee"]),
        ("all", ["looked up", "credit card", "credit card fee", "card fee"]),
    ],
)
def test_overlap_policies(nlp, overlap, expected):
    entries = ["look up", "card fee", "credit card", "credit card fee"]
    assert found(nlp, entries, "I looked the credit card fee up.", overlap=overlap) == expected


@pytest.mark.parametrize("seed", range(10))
def test_fixed_entries_equal_brute_force(seed):
    rng, docs = random.Random(seed), random_docs(seed, count=40)
    terms = {
        tuple(rng.choices(["cat", "cats", "food", "big", "eat"], k=rng.randint(1, 3))) for _ in range(15)
    }
    expected = sum(
        any(
            words in terms for words in itertools.product(*({t.text.lower(), t.lemma_} for t in s[i : i + n]))
        )
        for s in sentences(docs)
        for n in (1, 2, 3)
        for i in range(len(s) - n + 1)
    )
    matcher = LexiconMatcher([Entry(" ".join(term), flexibility="fixed") for term in terms], None, "all")
    assert matcher.find(Words(DocEncoder().encode(docs))).total == expected


@pytest.mark.parametrize("seed", range(10))
def test_largest_first_equals_a_plain_greedy_choice(seed):
    rng = np.random.default_rng(seed)
    starts, spans = rng.integers(0, 300, 120), rng.integers(2, 9, 120)
    gaps = rng.integers(0, 256, 120) & (1 << spans - 1) - 2
    matches = Matches(starts, starts + spans, gaps).without_repeats()
    members, kept = [matches.slots_of(row) for row in range(matches.total)], []
    for slots in sorted(members, key=lambda slots: (-len(slots), slots[-1] - slots[0])):
        kept += [slots] if not any(set(slots) & set(other) for other in kept) else []
    chosen = matches.largest_first()
    assert sorted(chosen.slots_of(row) for row in range(chosen.total)) == sorted(kept)


def test_one_word_repeated_100_000_times():
    nlp = spacy.blank("en")
    ruler = nlp.add_pipe("mwe_ruler")
    ruler.add_entries(["very very", {"term": "very good", "flexibility": "free"}])
    assert len(ruler(Doc(nlp.vocab, ["very"] * 100_000)).spans["mwe"]) == 50_000


@pytest.mark.parametrize(
    "entry", ["", {"term": "a b", "flexibility": "bendy"}, {"term": "a b", "upos": "THING"}, 7]
)
def test_bad_entries_are_refused(entry):
    with pytest.raises(MweError):
        spacy.blank("en").add_pipe("mwe_ruler").add_entries([entry])
