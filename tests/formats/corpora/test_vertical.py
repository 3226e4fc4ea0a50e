import pytest
from spacy.tokens import Doc, DocBin
from spacy.vocab import Vocab

import spacy_mwe

KORP = """<!-- #vrt positional-attributes: word ref lemma/ pos msd dephead deprel -->
<text id="t">
<sentence id="1">
Fish\t1\t|fish|fishing|\tNOUN\tNumber=Sing\t0\troot
&amp;\t2\t|&amp;|\tCCONJ\t_\t3\tcc
caf&#233;s\t3\t|caf&#xE9;|\tNOUN\tNN.PL\t1\tconj
</sentence>
<sentence id="2">
R&notes\t1\t|\tNOUN\t_\t0\troot
</sentence>
</text>
"""


def read(path, **options):
    spacy_mwe.convert(path, path.with_suffix(".spacy"), **options)
    (doc,) = DocBin().from_disk(path.with_suffix(".spacy")).get_docs(Vocab())
    return doc


def test_a_header_names_the_columns_and_gets_ours(tmp_path):
    (tmp_path / "a.vrt").write_text(KORP)
    doc = read(tmp_path / "a.vrt")
    assert [(t.text, t.lemma_, t.pos_, t.head.i, t.dep_) for t in doc] == [
        ("Fish", "fish", "NOUN", 0, "root"),
        ("&", "&", "CCONJ", 2, "cc"),
        ("cafés", "café", "NOUN", 0, "conj"),
        ("R&notes", "", "NOUN", 3, "root"),
    ]
    assert [len(sentence) for sentence in doc.sents] == [3, 1]
    spacy_mwe.annotate(tmp_path / "a.vrt", tmp_path / "b.vrt", lexicon=["fish & café"])
    spacy_mwe.annotate(tmp_path / "b.vrt", tmp_path / "c.vrt", lexicon=["fish & café"])
    lines = (tmp_path / "c.vrt").read_text().splitlines()
    assert lines[0].endswith("deprel mwe mwe_lemma -->")
    assert lines[3] == KORP.splitlines()[3] + "\t1:MWE\tfish &amp; café"
    assert [e.text for e in spacy_mwe.expressions(read(tmp_path / "c.vrt"))] == ["Fish & cafés"]


@pytest.mark.parametrize(
    "last_two",
    [["2\tdet", "_\tpunct"], ["*\tx", "*\ty"], ["_\t_", "_\t_"], ["2:nsubj\tx", "0:root\ty"], ["1\t", "2\t"]],
)
def test_the_users_last_columns_are_not_taken_for_ours(tmp_path, last_two):
    theirs = [f"{start}\t{end}" for start, end in zip(["hot\tJJ\thot", "dogs\tNNS\tdog"], last_two)]
    (tmp_path / "0.vert").write_text("\n".join(theirs) + "\n")
    for step in range(2):
        spacy_mwe.annotate(tmp_path / f"{step}.vert", tmp_path / f"{step + 1}.vert", lexicon=["hot dog"])
    assert (tmp_path / "2.vert").read_text() == f"{theirs[0]}\t1:MWE\thot dog\n{theirs[1]}\t1\thot dog\n"


@pytest.mark.parametrize(
    ("lines", "columns", "lemmas"),
    [
        ("cards\tNNS\tcard-n\nwork\tVVP\twork-v\n", None, ["card", "work"]),
        ("fällt\tVVFIN\tfallen|fällen\nx-ray\tNN\tx-ray\n", None, ["fallen", "x-ray"]),
        ("1\tgo\twent\n2\tbe\tis\n", "n,lemma,word", ["go", "be"]),
    ],
)
def test_lemmas(tmp_path, lines, columns, lemmas):
    (tmp_path / "a.vert").write_text(lines)
    assert [token.lemma_ for token in read(tmp_path / "a.vert", columns=columns)] == lemmas


@pytest.mark.parametrize("name", ["a.vert", "a.vrt"])
def test_markup_in_words_comes_back(tmp_path, name):
    words = ["<s>", "AT&T", "&amp;", "&#233;", "a|b", "|"]
    doc = Doc(Vocab(), words, lemmas=words, pos=["X"] * len(words))
    spacy_mwe.convert([doc], tmp_path / name)
    assert [(token.text, token.lemma_) for token in read(tmp_path / name)] == list(zip(words, words))


def test_named_columns_need_not_name_ours_and_layouts_do_not_mix(tmp_path):
    (tmp_path / "a.vert").write_text("1\thot\n2\tdog\n")
    (tmp_path / "korp.vrt").write_text(KORP)
    spacy_mwe.annotate(tmp_path / "a.vert", tmp_path / "b.vert", lexicon=["hot dog"], columns="n,word")
    assert len(spacy_mwe.expressions(read(tmp_path / "b.vert", columns="n,word"))) == 1
    with pytest.raises(spacy_mwe.MweError, match="different columns"):
        spacy_mwe.annotate(
            [tmp_path / "korp.vrt", tmp_path / "a.vert"], tmp_path / "c.vrt", lexicon=["hot dog"]
        )
