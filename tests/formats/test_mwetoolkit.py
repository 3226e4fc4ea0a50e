import csv
import gzip
import html
import io
from xml.etree import ElementTree

import arff
import numpy as np
import polars as pl
import pytest
from scipy.io.arff import loadarff

import spacy_mwe
from spacy_mwe import MweError, convert, discover, evaluate, read_lexicon

CORPUS = """<?xml version="1.0" encoding="{encoding}"?>
<!DOCTYPE corpus SYSTEM "absent.dtd">
<corpus>
<s s_id="0"><w surface="Sri Lanka" lemma="&lt;unknown&gt;" pos="NP" syn="nmod:poss:2"/>
  <w surface="tés" lemma="té" pos="NC" syn="root:0"/> <w surface="R&amp;D|#" lemma="r&amp;d|#" pos="N,C" syn="mod:2"/></s>
<s/>
<s><w surface="Sri Lanka" pos="NP" syn="nmod:poss:2"/><w surface="té" lemma="té" pos="NC"/></s>
</corpus>
"""
MOSES = """# MWETOOLKIT: filetype="Moses"
Sri${space}Lanka|<unknown>|NP|nmod:poss:2 tés|té|NC|root:0 R&D${pipe}${hash}|r&d${pipe}${hash}|N,C|mod:2

Sri${space}Lanka||NP|nmod:poss:2 té|té|NC|"""
EVERY_PAIR = {"ngrams": 2, "min_count": 1, "lang": "es"}


@pytest.fixture
def corpus(tmp_path):
    (tmp_path / "corpus.xml").write_text(CORPUS.format(encoding="UTF-8"), "utf-8")
    return tmp_path / "corpus.xml"


@pytest.fixture(scope="module")
def genia(shared):
    folder = shared / "mwetoolkit"

    def run(output=None, **options):
        patterns = folder / "patterns.xml"
        return discover(
            folder / "corpus.xml", output, patterns=patterns, attr="orth+pos", min_count=1, **options
        )

    return run


def test_candidates_and_measures_are_mwetoolkits(genia, shared):
    with (shared / "mwetoolkit" / "candidates-featureful.csv").open() as stream:
        rows = list(csv.DictReader(stream, delimiter="\t", quoting=csv.QUOTE_NONE))
    theirs = {(html.unescape(row["ngram"]), row["pos"]): row for row in rows}
    ours = {(row.key, row.pos): row for row in genia()}
    assert len(ours) == 2629
    assert ours.keys() == theirs.keys()
    for key, row in ours.items():
        assert row.count == int(theirs[key]["corpus"])
        expected = [float(theirs[key][f"{name}_corpus"]) for name in ("mle", "dice", "pmi", "t")]
        assert [row.mle, row.dice, row.pmi, row.t_score] == pytest.approx(expected, abs=0.001)
    assert len(genia(match="longest")) == 2010
    assert len(genia(match="longest", overlap=False)) == 1404


def summary(root):
    """Each candidate's words, with their tags and counts, then its own count and its class."""
    return {
        (
            *((w.get("surface"), w.get("pos"), w[0].get("value")) for w in cand.iterfind("ngram/w")),
            cand.find("ngram/freq").get("value"),
        ): [each.get("value") for each in cand.iter("tpclass")]
        for cand in root.iter("cand")
    }


def test_written_xml_and_true_candidates_are_mwetoolkits(genia, shared, tmp_path):
    theirs = ElementTree.fromstring(gzip.decompress((shared / "mwetoolkit" / "eval.xml.gz").read_bytes()))
    genia(tmp_path / "ours.xml")
    ours = ElementTree.parse(tmp_path / "ours.xml").getroot()
    assert summary(ours).keys() == summary(theirs).keys()
    assert ours.find("meta/corpussize").attrib == theirs.find("meta/corpussize").attrib
    assert {each.get("name") for each in ours.iter("feat")} <= {
        each.get("name") for each in ours.iter("metafeat")
    }

    reference = shared / "mwetoolkit" / "reference.xml"
    evaluate(tmp_path / "ours.xml", reference, attr="orth", output=tmp_path / "marked.jsonl")
    true = pl.read_ndjson(tmp_path / "marked.jsonl").filter(label="yes")
    expected = [key[:-1] for key, classes in summary(theirs).items() if classes == ["True"]]
    assert len(expected) == len(read_lexicon(shared / "mwetoolkit" / "eval.xml.gz")) == 136
    assert sorted(zip(true["key"], true["pos"])) == sorted(
        (" ".join(word[0] for word in words), " ".join(word[1] for word in words)) for words in expected
    )


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.xml", CORPUS.format(encoding="UTF-8").replace("\n", "\r\n").encode("utf-8-sig")),
        ("a.xml", CORPUS.format(encoding="UTF-8").encode("utf-16")),
        ("a.xml", CORPUS.format(encoding="UTF-8").encode("cp1252")),
        ("a.xml", CORPUS.format(encoding="ISO-8859-1").encode("latin-1")),
        ("a.xml.gz", gzip.compress(CORPUS.format(encoding="UTF-8").encode())),
        ("a.moses", MOSES.encode()),
        ("a.moses", MOSES.replace("\n", " \r\n").encode("utf-16")),
    ],
    ids=["bom", "utf-16", "windows", "declared", "gzip", "moses", "moses-utf-16"],
)
def test_a_corpus_is_the_same_however_it_is_saved(tmp_path, name, content):
    (tmp_path / name).write_bytes(content)
    index = spacy_mwe.index(tmp_path / name, tmp_path / "index", lang="es")
    assert [[(t.text, t.lemma_, t.tag_, t.dep_, t.head.i) for t in doc] for doc in index.docs()] == [
        [
            ("Sri Lanka", "", "NP", "nmod:poss", 1),
            ("tés", "té", "NC", "root", 1),
            ("R&D|#", "r&d|#", "N,C", "mod", 1),
        ],
        [("Sri Lanka", "", "NP", "nmod:poss", 1), ("té", "té", "NC", "", 1)],
    ]


def test_tags_that_are_partly_universal_are_all_kept(tmp_path):
    (tmp_path / "a.moses").write_text("red|red|ADJ cell|cell|N")
    (doc,) = spacy_mwe.index(tmp_path / "a.moses", tmp_path / "index").docs()
    assert [token.tag_ for token in doc] == ["ADJ", "N"]


def test_its_csv_is_a_list(shared):
    entries = read_lexicon(shared / "mwetoolkit" / "candidates-featureful.csv")
    assert (len(entries), entries[0].term, entries[0].pos) == (2629, "current knowledge", "A N")


def test_marked_expressions_are_read(tmp_path):
    words = '<w surface="look"/><w surface="it"/><w surface="up"/>'
    marks = '<mweoccurs><mweoccur candid="1"><mwepart index="1"/><mwepart index="3"/></mweoccur></mweoccurs>'
    (tmp_path / "a.xml").write_text(f"<corpus><s>{words}</s><s>{words}{marks}</s></corpus>")
    convert(tmp_path / "a.xml", tmp_path / "a.cupt")
    lines = (tmp_path / "a.cupt").read_text().splitlines()
    assert [line.split("\t")[-1] for line in lines if "\t" in line] == ["*", "*", "*", "1:MWE", "*", "1"]


def test_written_xml_has_the_words_and_reads_back(corpus, tmp_path):
    candidates = discover(corpus, tmp_path / "out.xml", **EVERY_PAIR).to_polars()
    candidates = candidates.drop("kind", "acronym", "definition")  # all empty
    words = ElementTree.parse(tmp_path / "out.xml").findall("cand/ngram/w")
    assert [(w.get("lemma"), w.get("pos"), w[0].get("value")) for w in words] == [
        ("sri lanka", "NP", "2"),
        ("té", "NC", "2"),
        ("té", "NC", "2"),
        ("r&d|#", "N,C", "1"),
    ]
    convert(tmp_path / "out.xml", tmp_path / "back.jsonl")
    assert pl.read_ndjson(tmp_path / "back.jsonl").select(candidates.columns).rows() == candidates.rows()


def test_labels_survive_xml_and_dictionaries_are_lexicons(tmp_path):
    (tmp_path / "a.tsv").write_text(
        'term\tlabel\tcategory\nT-cell <"b">\tyes\tX\nthe cat\tno\t\nold hat\t\t\n'
    )
    convert(tmp_path / "a.tsv", tmp_path / "a.xml")
    assert [(e.term, e.category) for e in read_lexicon(tmp_path / "a.xml")] == [('T-cell <"b">', "X")]
    (tmp_path / "d.xml").write_text(
        '<dict><meta/><entry><w lemma="act" pos="V"/><w lemma="up" pos="P"/></entry>'
        '<entry><w surface="red"/><w surface="cells"/></entry><entry><w lemma="a"/><w pos="N"/></entry></dict>'
    )
    assert [(e.term, e.pos) for e in read_lexicon(tmp_path / "d.xml")] == [
        ("act up", "V P"),
        ("red cells", ""),
    ]


def test_arff_loads_with_two_other_readers(corpus, tmp_path):
    candidates = discover(corpus, tmp_path / "out.tsv", **EVERY_PAIR)
    evaluate(tmp_path / "out.tsv", ["sri lanka té"], output=tmp_path / "out.arff")
    text = (tmp_path / "out.arff").read_text("utf-8")
    data, _ = loadarff(io.StringIO(text))
    np.testing.assert_allclose(data["pmi"], candidates.to_polars()["pmi"])
    assert data["label"].tolist() == [b"True", b"False"]
    assert [row[-2:] for row in arff.loads(text)["data"]] == [["NP#NC", "True"], ["NC#N_2cC", "False"]]


@pytest.mark.parametrize("suffix", [".xml", ".arff"])
def test_no_candidates_give_a_valid_file(corpus, tmp_path, suffix):
    discover(corpus, tmp_path / f"out{suffix}", ngrams=5)
    text = (tmp_path / f"out{suffix}").read_text()
    assert not (
        ElementTree.fromstring(text).findall("cand") if suffix == ".xml" else arff.loads(text)["data"]
    )


@pytest.mark.parametrize("root", ["corpus", "patterns", "dict"])
@pytest.mark.parametrize("way", ["dtd", "entity", "parameter"])
def test_outside_entities_are_never_loaded(tmp_path, corpus, root, way):
    (tmp_path / "outside.dtd").write_text('<!ENTITY e "outside">')
    (tmp_path / "outside.txt").write_text('<w surface="outside"/>')
    doctype, word = {
        "dtd": (f'SYSTEM "{tmp_path}/outside.dtd"', '<w surface="a&e;"/>'),
        "entity": (f'[<!ENTITY e SYSTEM "{tmp_path}/outside.txt">]', "&e;"),
        "parameter": (f'[<!ENTITY % p SYSTEM "{tmp_path}/outside.dtd"> %p;]', '<w surface="a&e;"/>'),
    }[way]
    item, file = {"corpus": "s", "patterns": "pat", "dict": "entry"}[root], tmp_path / "a.xml"
    file.write_text(f'<!DOCTYPE {root} {doctype}>\n<{root}><{item}><w surface="a"/>{word}</{item}></{root}>')
    read = {
        "corpus": lambda: discover(file, ngrams=1),
        "patterns": lambda: discover(corpus, patterns=file),
        "dict": lambda: read_lexicon(file),
    }[root]
    with pytest.raises(MweError, match=r"a\.xml, line \d: not valid XML"):
        read()


@pytest.mark.parametrize(
    ("name", "content", "problem"),
    [
        ("a.xml", "", "a.xml, line 1: not valid XML"),
        ("a.xml", '<corpus>\n<s><w surface="a"/>', "a.xml, line 2: not valid XML"),
        ("a.xml", '<corpus>\n<s><w pos="N"/></s></corpus>', "a.xml, line 2: a word has no surface"),
        ("a.xml", "<TEI/>", "no <corpus>"),
        ("a.moses", "a|a|N| b|b|N|\nc|c|N| d|||N|", "a.moses, line 2: expected surface|lemma|pos|syn"),
    ],
)
def test_a_bad_corpus_gets_one_line(cli, tmp_path, name, content, problem):
    (tmp_path / name).write_text(content)
    result = cli("discover", tmp_path / name, "--ngrams", "2")
    assert (result.returncode, result.stderr.count("\n")) == (1, 1)
    assert problem in result.stderr
