from xml.etree import ElementTree

import pytest

from spacy_mwe import MweError, convert, discover, read_lexicon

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


def test_discover_writes_tbx_basic_with_a_context(tmp_path):
    sentence = "Ta větrná turbína & <věž> stojí."
    discover([sentence] * 2, tmp_path / "t.tbx", pattern="větrná turbína", model="blank", lang="cs", n_jobs=1)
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
    assert "".join(term.text for term in root.iterfind(".//term", TBX)) == expected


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
    with pytest.raises(MweError, match=r"cs, en\. Choose one with --lang"):
        read_lexicon(path)


@pytest.mark.parametrize(("text", "message"), [(VERSION_2[:300], "not valid XML"), ("<tmx/>", "not TBX")])
def test_other_files_are_refused(tmp_path, text, message):
    (tmp_path / "terms.tbx").write_text(text, "utf-8")
    with pytest.raises(MweError, match=message):
        read_lexicon(tmp_path / "terms.tbx")
