from xml.etree import ElementTree

import pytest
from translate.storage.tbx import tbxfile

from spacy_mwe import MweError, annotate, convert, discover, read_lexicon
from spacy_mwe.formats.list_reader import table_from
from spacy_mwe.languages.locale import Locale

TBX = {"": "urn:iso:std:iso:30042:ed-2"}
LANG = "{http://www.w3.org/XML/1998/namespace}lang"

VERSION_2 = """<?xml version="1.0"?><!DOCTYPE martif SYSTEM "TBXBasiccoreStructV02.dtd">
<martif type="TBX-Basic" xml:lang="en"><text><body><termEntry>
<langSet xml:lang="en-GB">
  <tig><term>wind <hi>turbine</hi></term></tig>
  <tig><term>wind mill</term><termNote type="administrativeStatus">deprecatedTerm-admn-sts</termNote></tig>
</langSet>
<langSet xml:lang="cs"><ntig><termGrp><term>větrná turbína</term></termGrp></ntig></langSet>
</termEntry></body></text></martif>"""


def converted(folder, text):
    (folder / "terms.csv").write_text(text, "utf-8")
    convert(folder / "terms.csv", folder / "terms.tbx", lang="en")
    return folder / "terms.tbx"


def test_discover_writes_version_3_on_request(tmp_path):
    sentence = "Ta větrná turbína & <věž> stojí."
    discover(
        [sentence] * 2, tmp_path / "t.tbx", pattern="větrná turbína", model="blank", lang="cs", tbx_version=3
    )
    root = ElementTree.parse(tmp_path / "t.tbx").getroot()
    assert (root.tag, root.attrib) == (f"{{{TBX['']}}}tbx", {"type": "TBX-Basic", "style": "dca", LANG: "cs"})
    assert root.findtext("tbxHeader/fileDesc/sourceDesc/p", namespaces=TBX)
    [section] = root.findall(f"text/body/conceptEntry[@id]/langSec[@{LANG}='cs']/termSec", TBX)
    assert [child.text for child in section[:2]] == ["větrná turbína", sentence]
    assert section[1].attrib == {"type": "context"}
    assert "count: 2" in [note.text for note in section.findall("note", TBX)]


@pytest.mark.parametrize(
    ("labels", "expected"), [(",,", "abc"), ("no,,", "bc"), ("no,Yes,", "b"), (",1,TRUE", "bc")]
)
def test_only_entries_are_written(tmp_path, labels, expected):
    rows = "".join(f"{term},{label}\n" for term, label in zip("abc", labels.split(",")))
    root = ElementTree.parse(converted(tmp_path, f"term,label\n{rows}"))
    assert "".join(term.text for term in root.iterfind(".//term")) == expected


def test_a_wholly_rejected_list_is_refused(tmp_path):
    with pytest.raises(MweError, match="needs an entry"):
        converted(tmp_path, "term,label\na,no\n")
    assert not (tmp_path / "terms.tbx").exists()


def test_a_lexicon_reads_back_unchanged(tmp_path):
    path = converted(
        tmp_path,
        "term,key,category,lemma,upos,flexibility,forms,example\n"
        "looked up,look up,VPC,look up,VERB,gap,looked up | looks up,A bell \x07 rang.\n"
        "</term> & co,,,,,,,\n",
    )
    assert read_lexicon(path) == read_lexicon(tmp_path / "terms.csv")


def test_a_bilingual_termbase_of_version_2(tmp_path):
    path = tmp_path / "terms.tbx"
    path.write_text(VERSION_2, "utf-16")
    assert [entry.term for entry in read_lexicon(path, "en")] == ["wind turbine"]
    assert [entry.term for entry in read_lexicon(path, "cs")] == ["větrná turbína"]
    with pytest.raises(MweError, match=r"cs, en\. Choose one with `lang`"):
        read_lexicon(path)


@pytest.mark.parametrize(("text", "message"), [(VERSION_2[:300], "not valid XML"), ("<tmx/>", "not TBX")])
def test_other_files_are_refused(tmp_path, text, message):
    (tmp_path / "terms.tbx").write_text(text, "utf-8")
    with pytest.raises(MweError, match=message):
        read_lexicon(tmp_path / "terms.tbx")


def test_translate_toolkit_reads_terms_translations_and_definitions(tmp_path):
    path = converted(
        tmp_path,
        "term,de,definition,upos,status\nheat pump,Wärmepumpe,It moves heat.,NOUN,admitted\nshut off,absperren,,VERB,\n",
    )
    store = tbxfile.parsefile(str(path))
    assert [(unit.source, unit.target) for unit in store.units] == [
        ("heat pump", "Wärmepumpe"),
        ("shut off", "absperren"),
    ]
    assert store.units[0].getnotes("definition") == "It moves heat."
    notes = ElementTree.parse(path).iterfind("text/body/termEntry/langSet/tig/termNote")
    assert [(note.get("type"), note.text) for note in notes] == [
        ("partOfSpeech", "noun"),
        ("administrativeStatus", "admittedTerm-admn-sts"),
        ("partOfSpeech", "verb"),
    ]


STATUS_STYLES = [
    '<termNote type="administrativeStatus">supersededTerm-admn-sts</termNote>',
    '<termNote type="administrativeStatus">Forbidden</termNote>',
    '<termNote type="normativeAuthorization">deprecatedTerm</termNote>',
    '<m:administrativeStatus xmlns:m="http://www.tbxinfo.net/ns/min">notRecommended</m:administrativeStatus>',
]


@pytest.mark.parametrize("status", STATUS_STYLES)
def test_a_termbase_keeps_its_fields_and_its_forbidden_terms(tmp_path, status):
    (tmp_path / "a.tbx").write_text(
        f"""<martif xml:lang="en"><text><body><termEntry id="7"><descrip type="subjectField">Energy</descrip>
        <langSet xml:lang="en-GB"><descripGrp><descrip type="definition">A machine.</descrip></descripGrp>
        <tig><term>wind turbine</term><descrip type="context">It turns.</descrip><note>See: rotor</note></tig>
        <tig><term>wind mill</term>{status}</tig></langSet>
        <langSet xml:lang="pt-BR"><tig><term>aerogerador</term></tig></langSet></termEntry></body></text></martif>"""
    )
    convert(tmp_path / "a.tbx", tmp_path / "a.tsv")
    convert(tmp_path / "a.tsv", tmp_path / "b.tbx", lang="en")
    shared = {"id": 7, "subjectField": "Energy", "definition": "A machine.", "pt-BR": "aerogerador"}
    for name in ("a.tbx", "a.tsv", "b.tbx"):
        rows = table_from(tmp_path / name, Locale("en")).to_dicts()
        assert [{name: cell for name, cell in row.items() if cell} for row in rows] == [
            shared | {"term": "wind turbine", "example": "It turns.", "note": "See: rotor", "label": "yes"},
            shared
            | {"term": "wind mill", "status": "deprecated", "preferred": "wind turbine", "label": "no"},
        ]
    assert len(ElementTree.parse(tmp_path / "b.tbx").findall(".//termEntry")) == 1


def test_regional_languages(tmp_path):
    sections = "".join(
        f'<langSet xml:lang="{tag}"><tig><term>{term}</term></tig></langSet>'
        for tag, term in [("pt-br", "trem bala"), ("pt-PT", "comboio bala")]
    )
    (tmp_path / "a.tbx").write_text(
        f"<martif><text><body><termEntry>{sections}</termEntry></body></text></martif>"
    )
    assert [entry.term for entry in read_lexicon(tmp_path / "a.tbx", "pt")] == ["trem bala", "comboio bala"]
    texts = ["O trem bala e o comboio bala."]
    assert annotate(texts, tmp_path / "a.jsonl", lexicon=tmp_path / "a.tbx", lang="pt-BR", model="blank") == 1
    with pytest.raises(MweError, match="no terms in de, only in pt"):
        read_lexicon(tmp_path / "a.tbx", "de")


def test_a_deprecated_term_decides_no_other_row_and_a_foreign_termbase_stays(tmp_path):
    path = converted(tmp_path, "term,status\nhot dog,\nwiener,deprecated\n")
    assert table_from(path)["label"].to_list() == [None, "no"]
    assert [entry.term for entry in read_lexicon(path)] == ["hot dog"]
    path.write_text(VERSION_2)
    with pytest.raises(MweError, match="another program's termbase"):
        discover(["A hot dog."], path, ngrams=2, model="blank")
