"""align, on a small made-up memory whose translations are known."""

import random
from itertools import product

import numpy as np
import pytest
from translate.storage.tbx import tbxfile

import spacy_mwe
from spacy_mwe.alignment.links import _Direction
from spacy_mwe.formats.list_reader import table_from
from spacy_mwe.languages.locale import Locale

TERMS = {
    "direct debit": "Lastschrift",
    "credit note": "Gutschrift",
    "heat pump": "Wärmepumpe",
    "time limit": "Frist",
}
VERBS = {"Check": "Prüfen", "Delete": "Löschen", "Print": "Drucken", "Show": "Zeigen"}
TIMES = {"today": "heute", "again": "erneut", "later": "später"}


@pytest.fixture(scope="module")
def memory(tmp_path_factory):
    rows = [
        (f"{verb} the {term} {time}.", f"{VERBS[verb]} Sie {TIMES[time]} die {TERMS[term]}.")
        for verb, term, time in product(VERBS, TERMS, TIMES)
    ]
    rows += [(f"{verb} the time limit.", f"{VERBS[verb]} Sie die Fälligkeit.") for verb in VERBS]
    rows += [
        ("Show the credit notes.", "Zeigen Sie die Gutschriften."),
        ("Print the paper tray again.", "Drucken Sie erneut."),
    ]
    random.Random(0).shuffle(rows)
    path = tmp_path_factory.mktemp("memory") / "memory.tsv"
    path.write_text("".join(f"{source}\t{target}\n" for source, target in rows))
    return path


@pytest.fixture(scope="module")
def aligned(memory):
    terms = [
        *({"term": term, "Client": "007"} for term in TERMS),
        {"term": "paper tray"},
        {"term": "not there"},
    ]
    return spacy_mwe.align(memory, to="de", terms=terms, to_model="blank", jobs=1)


def test_terms_get_their_translations_or_none(aligned):
    assert aligned["translation"].to_list() == [*TERMS.values(), None, None]
    assert aligned["count"].to_list() == [12, 13, 12, 16, 1, 0]
    row = aligned.row(1, named=True)
    assert (row["translation_forms"], row["Client"]) == ("Gutschrift | Gutschriften", "007")
    assert "credit note" in row["example"] and "Gutschrift" in row["translation_example"]


def test_inconsistency_shows(aligned):
    assert aligned.select("translation_count", "alternatives").row(3) == (12, "Fälligkeit (4)")


def test_a_users_translation_stays(memory):
    table = spacy_mwe.align(
        memory, to="de", terms=[{"term": "heat pump", "translation": "WP"}], to_model="blank", jobs=1
    )
    assert table.select("translation", "alternatives", "translation_forms").row(0) == (
        "WP",
        "Wärmepumpe (12)",
        None,
    )


@pytest.mark.parametrize("ending", ["tbx", "xlsx"])
def test_discovered_pairs_are_written_and_read_back(memory, cli, tmp_path, ending):
    output = tmp_path / f"glossary.{ending}"
    assert cli("align", memory, "--to", "de-DE", "-o", output, "-j", 1).returncode == 0
    assert TERMS.items() <= set(table_from(output, Locale("en")).select("term", "translation").rows())
    if ending == "tbx":
        assert TERMS.items() <= {(unit.source, unit.target) for unit in tbxfile.parsefile(str(output)).units}
    found = spacy_mwe.check(memory, glossary=output, to="de", jobs=1)
    assert found.select("term", "use").rows() == [("time limit", "Frist")] * 4


def test_a_corrected_translation_is_not_lost_to_a_second_run(memory, tmp_path):
    path, options = tmp_path / "out.tsv", {"to": "de", "terms": list(TERMS), "to_model": "blank", "jobs": 1}
    spacy_mwe.align(memory, path, **options)
    path.write_text(path.read_text().replace("\tFrist\t", "\tTermin\t", 1))
    spacy_mwe.align(memory, path, **options)
    assert "Termin" in (tmp_path / "out.tsv.1.bak").read_text()


def test_dictionary_forms_with_a_pipeline():
    pytest.importorskip("de_core_news_sm")
    pairs = [
        (f"{verb} {what}.", f"{VERBS[verb]} Sie {was}.")
        for verb in VERBS
        for what, was in [
            ("the new account", "das neue Konto"),
            ("the date", "das Datum"),
            ("the account", "das Konto"),
        ]
    ]
    assert spacy_mwe.align(pairs, to="de", terms=["new account"], jobs=1)["translation"].to_list() == [
        "neues Konto"
    ]


def test_forward_backward_equals_the_sum_over_all_paths():
    emitted = np.random.default_rng(0).random((4, 3, 1), np.float32)
    direction = _Direction(np.ones(1, int), np.ones(1, int), np.ones(2))
    jumps = np.exp(-0.5 * np.abs(np.subtract.outer(range(3), range(3)) - 1))
    moves = 0.9 * jumps / jumps.sum(axis=0) + 0.1 / 3
    expected = np.zeros((4, 3))
    for path in product(range(3), repeat=4):
        chance = (
            (moves[path[0], 0] + moves[0, 0])
            * moves[path[1:], path[:-1]].prod()
            * emitted[range(4), path, 0].prod()
        )
        expected[range(4), path] += chance
    found = direction._visits(emitted, np.ones((4, 1), bool))[:, :, 0]
    assert found == pytest.approx(expected / expected.sum(axis=1, keepdims=True), abs=1e-5)
