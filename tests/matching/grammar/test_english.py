"""Entries as dictionaries print them, on the parses of a real pipeline."""

import csv

import pytest
import spacy
from spacy.tokens import Doc


def found(nlp, entry, text):
    nlp.add_pipe("mwe_ruler").add_entries([entry])
    return [expression.text for expression in nlp(text)._.mwes]


@pytest.mark.parametrize(
    ("entry", "text", "expected"),
    [
        ("to give up", "She gave up.", "gave up"),
        ("give (sth) up", "He gave up smoking.", "gave up"),
        ("give (sth) up", "He gave the job up.", "gave up"),
        ("take/have a look", "We had a quick look.", "had a look"),
        ("take/have a look", "We took a look.", "took a look"),
        ("take sb/sth for granted", "Her help was taken for granted.", "taken for granted"),
        ("make up your mind", "They made up their minds.", "made up minds"),
        ("get on someone's nerves", "It got on my parents' nerves.", "got on nerves"),
        ("keep an eye on", "We kept a close eye on it.", "kept eye on"),
        ("make a decision", "They made decisions.", "made decisions"),
        ("make a decision", "Which decision did they make?", "decision make"),
        ("make a mistake", "He made a series of mistakes.", "made mistakes"),
        ("make a mistake", "The mistake that I made was small.", "mistake made"),
        ("let the cat out of the bag", "The cat was let out of the bag.", "The cat let out of the bag"),
        ("bite the bullet", "She bit the bullet.", "bit the bullet"),
        ("cut corners", "They were cutting a few corners.", "cutting corners"),
        ("under fire", "It came under heavy fire.", "under fire"),
        ("the die is cast", "The die was cast.", "The die was cast"),
        ("cannot help", "I can’t help it.", "can’t help"),
        ({"term": "give up", "pos": "phr v", "key": "k17"}, "He gave it up.", "gave up"),
        ("ˌgive sth ↔ ˈup [informal]", "He gave it up.", "gave up"),
        ("can't help doing sth", "I couldn't help laughing.", "couldn't help"),
        ("not only...but also", "It is not only good but also cheap.", "not only but also"),
        ("state of the art", "A state - of - the - art lab.", "state - of - the - art"),
    ],
)
def test_found(nlp, entry, text, expected):
    assert found(nlp, entry, text) == [expected]


@pytest.mark.parametrize(
    ("entry", "text"),
    [
        ("take place", "She took first place."),
        ("take place", "He took up his place at the door."),
        ("on the house", "They put a roof on a house."),
        ("in time", "It happened in the time of Nero."),
        ("in the running", "It pays in the long run."),
        ("in your face", "It flies in the face of reason."),
        ("have words", "He had the last word."),
        ("have a problem", "It has been a problem."),
        ("do it", "Does it hurt?"),
        ("have a go", "I have to go now."),
        ("take sb in", "The film takes place in Paris."),
        ("put sth on", "She put the book on the table."),
        ("put up with sb/sth", "He put the tent up with a friend."),
        ("in a way", "It is handled in a graceful way."),
        ("Your Song", "My song is good."),
        ("vitamin A", "Take a vitamin a day."),
        ("be there", "There is a cat."),
        ("test results", "They tested the results."),
        ("make a mistake", "It was the mistake that made me angry."),
        ("client/server", "The client called."),
        ("data science", "Sample data\n\nScience is hard."),
    ],
)
def test_not_found(nlp, entry, text):
    assert found(nlp, entry, text) == []


def test_one_loose_hyphen_is_a_dash_unless_it_is_tagged_as_a_hyphen():
    nlp = spacy.blank("en")
    ruler = nlp.add_pipe("mwe_ruler")
    ruler.add_entries(["credit card"])
    docs = (Doc(nlp.vocab, ["credit", "-", "card"], tags=["NN", tag, "NN"]) for tag in (":", "HYPH"))
    assert [len(ruler(doc)._.mwes) for doc in docs] == [0, 1]


def test_a_parsers_break_after_a_full_stop_hides_nothing():
    nlp = spacy.blank("en")
    doc = Doc(nlp.vocab, ["Staph", ".", "aureus"], [False, True, False], sent_starts=[True, False, True])
    assert found(nlp, "Staph. aureus", doc) == ["Staph. aureus"]


@pytest.mark.parametrize(
    ("entry", "expected"),
    [
        ("WHO report", ["WHO Reports"]),
        ("who report", ["WHO Reports", "who report"]),
        ({"term": "WHO report", "case": "any"}, ["WHO Reports", "who report"]),
        ({"term": "who report", "case": "exact"}, ["who report"]),
    ],
)
def test_capitals(entry, expected):
    assert found(spacy.blank("en"), entry, "WHO Reports name those who report.") == expected


def test_nine_in_ten_of_the_sample_sentences(nlp, shared):
    ruler = nlp.add_pipe("mwe_ruler")
    with (shared.parent / "cases" / "sentences" / "en.tsv").open(encoding="utf-8") as stream:
        rows = list(csv.reader(stream, delimiter="\t"))[1:]
    right = 0
    for sign, entry, text in rows:
        ruler.initialize(lexicon=[{"term": entry}])
        right += bool(nlp(text)._.mwes) == (sign == "+")
    assert right >= 0.9 * len(rows)
