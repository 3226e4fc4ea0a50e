import re
import shutil
from pydoc_data.topics import topics

import pytest
from saved_documents import TYPED, paragraphs, save_as, write_pdf, write_source

import spacy_mwe


def column(*lines, x=72, top=700):
    return [(x, top - 12 * row, line) for row, line in enumerate(lines)]


@pytest.mark.parametrize("turned", [False, True])
def test_a_sentence_crosses_pages_past_its_footnote_and_the_furniture(tmp_path, searched, turned):
    def page(number, topic, *lines):
        return [(72, 800, f"{topic} {number + 6}"), *lines, (72, 40, "Trade Secret")]

    path = write_pdf(
        tmp_path / "a.pdf.gz",
        page(
            1,
            "Pumps",
            *column(
                "The crew opens the cover of the tank and then",
                "waits for an hour to take out the worn drain",
            ),
            (72, 90, "A footnote.", 7),
        ),
        page(2, "Plugs", *column("plug.")),
        page(3, "Tanks", *column("A new drain plug is free.")),
        turned=turned,
    )
    sentence = (
        "The crew opens the cover of the tank and then waits for an hour to take out the worn drain plug."
    )
    assert searched(path) == [sentence, "A footnote.", "A new drain plug is free."]
    assert [line.source for line in spacy_mwe.kwic(tmp_path / "searched.index", "drain plug")] == [
        "a.pdf.gz, p. 1",
        "a.pdf.gz, p. 3",
    ]
    assert spacy_mwe.discover(path, pattern="free", min_count=1, model="blank")[0].source == "a.pdf.gz, p. 3"
    assert searched(path, keep="navigation").count("Trade Secret") == 3


@pytest.mark.parametrize(
    ("start", "end", "elsewhere", "word"),
    [
        ("venti", "lation", "", "ventilation"),
        ("zorb", "ulator", "", "zorbulator"),
        ("low", "speed", "", "low-speed"),
        ("non", "European", "", "non-European"),
        ("pre", "and", "", "pre- and"),
        ("co", "operation", "co-operation", "co-operation"),
        ("air", "valve", "Airvalve", "airvalve"),
    ],
)
def test_a_hyphen_at_the_end_of_a_line(tmp_path, searched, start, end, elsewhere, word):
    page = column(f"What the crew wants above all is the {start}-", f"{end} thing. {elsewhere}")
    assert f" the {word} thing." in searched(write_pdf(tmp_path / "a.pdf", page))[0]


def test_columns_that_are_drawn_row_by_row(tmp_path, searched):
    left = [f"the left column has {n} more words in this row" for n in ("one", "two", "six", "ten", "few")]
    right = [line.replace("left", "last") for line in left]
    rows = zip(column(*left), column(*right, x=330))
    assert searched(write_pdf(tmp_path / "a.pdf", [line for row in rows for line in row])) == [
        " ".join(left + right)
    ]


def test_cells_headings_and_code_stand_apart(tmp_path, searched):
    page = [
        (72, 730, "Oil pump", 14),
        *column("Parts are listed below"),
        (72, 688, "pump --drain all", 10, TYPED),
        (72, 660, "plug"),
        (150, 660, "the part that closes the bottom of the tank"),
        (72, 648, "seal"),
        (150, 648, "the part that keeps the oil within the tank"),
    ]
    cells = sorted(line[2] for line in page[3:])
    found = searched(write_pdf(tmp_path / "a.pdf", page))
    assert (found[:2], sorted(found[2:])) == (["Oil pump", "Parts are listed below"], cells)


def test_a_typewritten_document_is_no_code(tmp_path, searched):
    assert searched(write_pdf(tmp_path / "a.pdf", [(72, 700, "An old report.", 10, TYPED)])) == [
        "An old report."
    ]


@pytest.mark.skipif(not shutil.which("soffice"), reason="needs LibreOffice")
def test_two_justified_columns_give_the_words_of_their_source(tmp_path, searched):
    blocks = (re.findall(r"\b[a-z]+\b", block) for block in topics["execmodel"].split("\n\n"))
    prose = [" ".join(words).capitalize() + "." for words in blocks if len(words) > 30]
    save_as("pdf", [write_source(tmp_path / "a.fodt", paragraphs("\n".join(prose * 4)))], tmp_path)
    assert " ".join(searched(tmp_path / "a.pdf")).split() == " ".join(prose * 4).split()
    assert len({line.source for line in spacy_mwe.kwic(tmp_path / "searched.index", "the")}) > 1


@pytest.mark.parametrize(
    ("name", "terms", "junk"),
    [
        ("glued.pdf", {"heat exchanger": 2}, ""),
        (
            "header-hyphen.pdf",
            {"heat exchanger": 2, "circulation pump": 2, "pressure relief valve": 2},
            "norvale",
        ),
        ("soft-hyphens.pdf", {"power converter": None}, "vert"),
        ("nopassword-AES-256.pdf", {"financial institution": 1}, ""),
        ("nbhyphen.docx", {"T-cell": 1, "cut-in": 1}, "cutin"),
        ("textbox.docx", {"brake disc": 1}, ""),
        ("tracked.docx", {"gear box": 1}, "old"),
        ("footnote.docx", {"pitch angle": 1, "yaw drive": 1}, ""),
        ("document2.docx", {"wind turbine": 1}, ""),
        ("glued.html", {"rotor blade": 1, "pitch angle": 1}, "cookie"),
        ("code-nav.html", {"heat exchanger": 2}, "sudo"),
        ("manual.md", {"service manual": 2}, "speed"),
        ("cp1252.html", {"naïve": 1}, ""),
    ],
)
def test_files_from_elsewhere(shared, tmp_path, name, terms, junk):
    index = spacy_mwe.index(shared.parent / "cases" / "documents" / name, tmp_path / "index", model="blank")
    for term, count in terms.items():
        assert index.count(term) == count if count else index.count(term) > 0
    assert index.count(junk) == 0


def test_words_are_parted_by_their_gaps_where_spaces_only_kern(tmp_path, searched):
    page = column("[(howev ) 278 (er ev ) 278 (ery nev ) 278 (er)] TJ ( an) Tj 3 Tc (y) Tj 0 Tc (other) Tj")
    assert searched(write_pdf(tmp_path / "a.pdf", page)) == ["however every never any other"]


def test_raised_marks_and_loose_accents(tmp_path, searched):
    raised = "/F1 6 Tf 4 Ts ({}) Tj /F1 10 Tf 0 Ts"
    page = [
        (
            72,
            700,
            f"(A solar cell) Tj {raised.format(3)} ( of the Society) Tj {raised.format('a')} ( and more) Tj",
        ),
        (72, 688, "f\\310ur a caf\\302e of 5 m2"),
    ]
    assert (
        " ".join(searched(write_pdf(tmp_path / "a.pdf", page)))
        == "A solar cell[3] of the Society[a] and more für a café of 5 m2"
    )
