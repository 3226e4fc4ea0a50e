"""The terminology check."""

import pytest

import spacy_mwe
from spacy_mwe.glossary.translated import has_translation

GLOSSARY = """term,id,status,de,de:deprecated
circulation pump,1,preferred,Umwälzpumpe,Kreislaufpumpe
water mover,1,deprecated,Umwälzpumpe,
water mover valve,2,preferred,,
email,3,preferred,E-Mail,
e-mail,3,deprecated,E-Mail,
"""


@pytest.fixture
def glossary(tmp_path):
    (tmp_path / "glossary.csv").write_text(GLOSSARY)
    return tmp_path / "glossary.csv"


@pytest.mark.parametrize("ending", ["txt", "md"])
def test_deprecated_terms_are_reported_with_their_lines(glossary, cli, tmp_path, ending):
    path = tmp_path / f"a.{ending}"
    path.write_text(
        "Open the water mover valve. Send an email.\n\nBoth of the old Water Movers hum.\n\nSend an e-mail.\n"
    )
    result = cli("check", path, "--glossary", glossary, "-j", 1)
    assert (result.returncode, result.stdout.splitlines()) == (
        1,
        [
            f'{path}:3: "Water Movers" is deprecated. Use "circulation pump".',
            f'{path}:5: "e-mail" is deprecated. Use "email".',
        ],
    )
    path.write_text("The circulation pump hums.")
    assert cli("check", path, "--glossary", glossary, "-j", 1).returncode == 0


def test_both_sides_of_a_bilingual_file(glossary, tmp_path):
    units = [
        ("Stop the circulation pumps.", "Die Umwälzpumpen anhalten."),
        ("Stop the circulation pump.", "Die Kreislaufpumpe anhalten."),
        ("The water mover hums.", ""),
    ]
    (tmp_path / "de.po").write_text("".join(f'\nmsgid "{one}"\nmsgstr "{other}"\n' for one, other in units))
    assert spacy_mwe.check(tmp_path / "de.po", glossary=glossary, jobs=1).select(
        "place", "problem", "term", "use"
    ).rows() == [
        ("5", "missing", "circulation pump", "Umwälzpumpe"),
        ("5", "deprecated", "Kreislaufpumpe", "Umwälzpumpe"),
        ("8", "deprecated", "water mover", "circulation pump"),
    ]


def test_a_clients_termbase(shared):
    found = spacy_mwe.check(
        ["Replace the water mover."], glossary=shared.parent / "cases/lists/client.tbx", jobs=1
    )
    assert found.select("term", "use").rows() == [("water mover", "circulation pump")]


@pytest.mark.parametrize(
    ("lang", "translation", "segment", "expected"),
    [
        ("de", "Buchungssatz", "alle Buchungssätze", True),
        ("de", "Lastschrift", "das SEPA-Lastschriftmandat", True),
        ("de", "Konto", "die Bankkonten", True),
        ("de", "Konto", "die Kontrolle", False),
        ("de", "leere Buchung", "mit einer leeren Buchung", True),
        ("de", "leere Buchung", "mit einer neuen Buchung", False),
        ("de", "QIF-Datei", "zwei QIF Dateien", True),
        ("de", "Wärmetauscher", "der Wärmeübertrager", False),
        ("de", "Kontoart", "das Konto ist neu", False),
        ("fr", "nom du compte", "les noms de ces comptes", True),
        ("fr", "nom du compte", "le nom de la société qui a ouvert hier un compte", False),
        ("pl", "książka adresowa", "w książce adresowej", True),
        ("zh", "热泵", "关闭热泵。", True),
    ],
)
def test_inflections_and_compounds(lang, translation, segment, expected):
    assert has_translation(segment, translation, lang) is expected
