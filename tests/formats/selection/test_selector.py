import logging

import pytest

import spacy_mwe
from spacy_mwe import MweError

ENGLISH = "The oil pump is at the bottom of the tank, and it has to be cleaned once a year by the crew."
GERMAN = "Die Ölpumpe sitzt am Boden des Tanks und muss einmal im Jahr von der Mannschaft gereinigt werden."
REFERENCE = "Lee, K. and Park, S. (2011). Oil pumps. Berlin: Springer."


def write_page(folder, *blocks):
    (folder / "a.html").write_text(
        "".join(each if each[0] == "<" else f"<p>{each}" for each in blocks), "utf-8"
    )
    return folder / "a.html"


@pytest.mark.parametrize(
    ("kind", "blocks"),
    [
        ("contents", ["Pumps . . . . . . . . 3", "<h2>Part two</h2>", "Tanks ........ 12"]),
        ("contents", ["<h1>Index</h1>", "A", "air valve, 3, 17", "axle 5"]),
        ("bibliography", ["<h1>7 References</h1>", REFERENCE, "Second edition", REFERENCE]),
        ("bibliography", ["Lee KS, Park S. Oil pumps. J Eng. 2011;12(3):45-67."]),
        (
            "bibliography",
            ["[1] J. Lee, Proc. SPIE 124, 367 (2007).", "Soc. London", "[2] K. Park, thesis (1999)."],
        ),
        ("code", ["r e t u r n ( c r c ) ;"]),
        ("formulas", ["P = m (U - V) / 2"]),
        ("foreign", [GERMAN]),
        (
            "foreign",
            ["油泵位于油箱的底部，船员必须每年对其进行一次彻底的清洗，否则发动机就会因为缺油而损坏。"],
        ),
    ],
)
def test_a_passage_is_left_out_and_can_be_kept(tmp_path, searched, caplog, kind, blocks):
    page = write_page(tmp_path, *[ENGLISH] * 4, *blocks, ENGLISH)
    with caplog.at_level(logging.INFO, "spacy_mwe"):
        assert searched(page) == [ENGLISH] * 5
    assert caplog.text.count("Not searched") == 1
    assert len(searched(page, keep=kind)) == len(searched(page, keep=["all"])) == 5 + len(blocks)


def test_prose_that_resembles_such_passages_stays(tmp_path, searched):
    blocks = [
        "<h1>Body mass index</h1>",
        "It was first used in 1832 by A. Quetelet.",
        "<h1>References to other files</h1>",
        "Since 2011 a file may name another.",
        "Haemophilus influenzae, Staphylococcus aureus and Klebsiella pneumoniae isolates",
        "Mortality was lower in the treated group (p = 0.03).",
        "TCP/IP and/or input/output of poly(A), i.e. Node.js at 5 m²",
    ]
    assert searched(write_page(tmp_path, *blocks)) == [
        each.replace("<h1>", "").replace("</h1>", "") for each in blocks
    ]


@pytest.mark.parametrize(
    "chunk",
    [
        "https://a.example/oil-pump",
        "/etc/oil/pump",
        "C:\\oil\\pump",
        "oil@pump.example",
        "pump.conf",
        "oil_pump",
        "pump(8)",
        "--pump",
        "pump=3",
    ],
)
def test_an_address_or_a_name_from_a_program_is_in_no_match(tmp_path, chunk):
    texts = [f"See the {chunk}, or else."]
    keys = {row.key for row in spacy_mwe.discover(texts, ngrams="1-2", min_count=1, model="blank")}
    assert "see the" in keys and not any("pump" in key for key in keys)
    assert any(
        "pump" in row.key
        for row in spacy_mwe.discover(texts, ngrams=1, min_count=1, model="blank", keep="all")
    )


def test_the_users_own_text_stays_whole(tmp_path):
    texts = ["\n\n".join([ENGLISH, f"{GERMAN} Oil pump", ENGLISH, ENGLISH, ENGLISH])]
    index = spacy_mwe.index(texts, tmp_path / "index", model="blank")
    assert [doc.text for doc in index.docs()] == texts
    assert index.count_many(["oil pump", "am Boden"]).tolist() == [4, 0]
    assert spacy_mwe.annotate(index, tmp_path / "a.cupt", lexicon=["oil pump"]) == 4
    with pytest.raises(MweError, match="no effect on an index"):
        spacy_mwe.discover(index, ngrams=2, keep="all")


def test_appended_text_is_kept_as_the_first_was(tmp_path):
    spacy_mwe.index([ENGLISH], tmp_path / "index", model="blank", keep="code")
    index = spacy_mwe.index(write_page(tmp_path, "<pre>make all</pre>"), tmp_path / "index", append=True)
    assert index.count("make all") == 1


@pytest.mark.parametrize(
    ("text", "lang", "found"), [(GERMAN, None, "de"), (ENGLISH, "de", "en"), (GERMAN, "de", None)]
)
def test_the_wrong_language_is_named_and_all_is_searched(searched, caplog, text, lang, found):
    assert searched([text] * 3, lang=lang) == [text] * 3
    assert (f'`lang="{found}"`' in caplog.text) if found else not caplog.text


def test_numbering_and_measurements_are_no_terms():
    text = (
        "Section 4.2 and Appendix B of Table 3 list 10 kg weights for 5 years. Type 2 diabetes is in Fig. 3."
    )
    keys = {row.key for row in spacy_mwe.discover([text], min_count=1, attr="lower")}
    assert "type 2 diabetes" in keys
    assert [key for key in keys if {"4.2", "b", "3", "10", "kg", "5"} & {*key.split()}] == []
    assert spacy_mwe.discover([text], min_count=1, pattern="NUM kg")[0].term == "10 kg"
