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


@pytest.mark.parametrize("header", ["en\tde", "de-DE\tEN", "Source\tTarget", "term\tde"])
def test_a_glossary_may_be_headed_by_languages(header, tmp_path):
    cells = ["heat pump", "Wärmepumpe"][:: -1 if header.startswith("de") else 1]
    (tmp_path / "glossary.tsv").write_text(header + "\n" + "\t".join(cells))
    (tmp_path / "pairs.csv").write_text("en,de\nStop the heat pump.,Die Pumpe anhalten.\n")
    to = "de" if header.startswith("Source") else None
    found = spacy_mwe.check(tmp_path / "pairs.csv", glossary=tmp_path / "glossary.tsv", to=to, jobs=1)
    assert found.select("term", "use").rows() == [("heat pump", "Wärmepumpe")]


def test_a_check_that_can_find_nothing_is_an_error(cli, tmp_path):
    (tmp_path / "glossary.tsv").write_text("heat pump\tWärmepumpe\n")
    (tmp_path / "a.txt").write_text("Stop the heat pump.")
    (tmp_path / "a.tsv").write_text("Stop the heat pump.\tDie Pumpe anhalten.")
    for name, remedy in [("a.txt", "status 'deprecated'"), ("a.tsv", "'term' and 'de'")]:
        result = cli("check", tmp_path / name, "--glossary", tmp_path / "glossary.tsv", "--to", "de")
        assert result.returncode == 2 and remedy in result.stderr


@pytest.mark.parametrize("ending", ["csv", "tbx"])
def test_deprecated_terms_and_translations_in_any_inflection(ending, tmp_path):
    rows = [
        {"term": "print task", "status": "Do not use", "preferred": "print job"},
        {"term": "paper tray", "de": "Papierfach"},
        {"term": "print job", "de": "Druckauftrag", "de:deprecated": "Druckjob"},
    ]
    spacy_mwe.convert(rows, path := tmp_path / f"glossary.{ending}", lang="en")
    pairs = [("Delete all print jobs.", "Alle Druckjobs löschen."), ("Stop the print task.", "")]
    found = spacy_mwe.check(pairs, glossary=path, to="de", jobs=1)
    assert found.select("term", "use").rows() == [("Druckjobs", "Druckauftrag"), ("print task", "print job")]
    if ending == "tbx":
        assert (path.read_text().count("<termEntry"), path.read_text().count("deprecatedTerm")) == (2, 2)


def test_a_term_broken_over_short_lines(glossary, tmp_path):
    (tmp_path / "a.txt").write_text(
        "Notes\n\nNow stop the old water\nmover at once.\n\nParts:\nwater\nmover.\n"
    )
    assert spacy_mwe.check(tmp_path / "a.txt", glossary=glossary, jobs=1)["place"].to_list() == ["3"]


def test_a_glossary_read_from_its_other_language(tmp_path):
    table, termbase = tmp_path / "glossary.csv", tmp_path / "glossary.tbx"
    table.write_text("en,de,de:deprecated,status\nheat pump,Wärmepumpe,Heizpumpe,\nheat mover,,,deprecated\n")
    with pytest.raises(spacy_mwe.MweError, match="whether its statuses are for en or de"):
        spacy_mwe.check(["Die Heizpumpe läuft."], glossary=table, lang="de", jobs=1)
    spacy_mwe.convert(table, termbase, lang="en")
    found = spacy_mwe.check(["Die Heizpumpe läuft."], glossary=termbase, lang="de", jobs=1)
    assert found.select("term", "use").rows() == [("Heizpumpe", "Wärmepumpe")]
