"""Acronyms, definitions and examples."""

import pytest

from spacy_mwe import discover


def row_of(term, texts, **options):
    return next(row for row in discover(texts, jobs=1, **options) if row.term == term)


@pytest.mark.parametrize(
    ("text", "term", "acronym"),
    [
        ("We fit a residual current device (RCD) here.", "residual current device", "RCD"),
        ("We fit residual current devices (RCDs) here.", "residual current device", "RCD"),
        ("We fit an RCD (residual current device) here.", "residual current device", "RCD"),
        ("They have chronic cardiac failure (CCF) now.", "chronic cardiac failure", "CCF"),
        ("They have chronic cardiac failure (CCF) now.", "cardiac failure", None),
        ("We read the state of charge (SOC) daily.", "state of charge", "SOC"),
        ("We study the extracellular matrix (ECM) here.", "extracellular matrix", "ECM"),
        ("We keep a universally unique identifier (UUID) here.", "universally unique identifier", "UUID"),
        (
            "A monoamine oxidase inhibitor (MAOI) acts on the mono-amine.",
            "monoamine oxidase inhibitor",
            "MAOI",
        ),
        ("We sell the fuel pump (UK) cheaply.", "fuel pump", None),
    ],
)
def test_acronyms(text, term, acronym):
    assert row_of(term, [text]).acronym == acronym


def test_an_acronyms_uses_support_its_term():
    introduced, filler = ["We fit a battery management system (BMS) here."], ["It is so. " * 2600]
    alone = row_of("battery management system", introduced + filler)
    supported = row_of("battery management system", introduced + filler + ["We like the BMS."] * 9)
    assert alone.count == supported.count == 1 and supported.score > alone.score
    assert not len(discover(introduced + filler, min_count=2))


@pytest.mark.parametrize(
    ("sentence", "is_definition"),
    [
        ("A check valve is a valve that lets water flow one way.", True),
        ("The check valve (CV) is defined as a valve with one direction.", True),
        ("Check valves are fittings that stop a backflow.", True),
        ("A valve that opens only one way is called a check valve.", True),
        ("The check valve is open.", False),
        ("A check valve is a good idea.", False),
        ("The cause of the check valve is a mystery.", False),
        ("This is called a check valve.", False),
    ],
)
def test_definitions(sentence, is_definition):
    found = row_of("check valve", ["We clean the check valve.", sentence]).definition
    assert found == (sentence if is_definition else None)


def test_the_example_is_a_whole_sentence():
    good = "We always clean the fuel pump before the first frost."
    scraps = [
        "The fuel pump",
        "Is the fuel pump clean enough for you?",
        "A fuel pump of the best kind.",
        "Oil the fuel pump.",
    ]
    assert row_of("fuel pump", [*scraps, good]).example == good
