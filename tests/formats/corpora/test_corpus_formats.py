import gzip
import json
import lzma

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from spacy.tokens import DocBin

import spacy_mwe
from spacy_mwe import MweError
from spacy_mwe.formats.corpora import blocks
from spacy_mwe.tasks.shared.inputs import start_job


def read(path, **options):
    """Each sentence's words and expressions."""
    rows = []
    with start_job(options, whole=True) as job:
        for table in job.tables(path):
            words, starts = table.columns["orth"].tolist(), table.sentence_starts.tolist()
            for start, end, marks in zip(starts, starts[1:], table.marks_by(table.sentence_starts)):
                rows.append((words[start:end], [(tuple(mark.tokens), mark.label) for mark in marks]))
    return rows


def columns(text):
    return "".join(
        line if line.startswith("#") else line.replace(" ", "\t") for line in text.splitlines(True)
    )


CONLLU = columns("""\
# newdoc id = d1
# odd comment:\twith a tab
1-2 Don't _ _ _ _ _ _ _ _
1 Do do AUX _ _ 3 aux _ _
2 n't not PART _ _ 3 advmod _ _
3 look look VERB VB Mood=Imp 0 root 0:root Gloss=x
3.1 ghost _ _ _ _ _ _ 3:dep _
4 it it PRON _ _ 3 obj _ _
5 up up ADP _ _ 3 compound:prt _ SpaceAfter=No

# text = #
1 # # SYM _ _ 0 root _ _

""")


def test_annotating_conllu_changes_nothing_but_our_column(tmp_path):
    (tmp_path / "in.conllu").write_text(CONLLU)
    assert spacy_mwe.annotate(tmp_path / "in.conllu", tmp_path / "out.cupt", lexicon=["look up"]) == 1
    header, *lines = (tmp_path / "out.cupt").read_text().splitlines()
    assert header.endswith("MISC PARSEME:MWE")
    rows = [line.rpartition("\t") if line[:1].isdigit() else (line, "", "") for line in lines]
    assert [row[0] for row in rows] == CONLLU.splitlines()
    assert [row[2] for row in rows if row[2]] == ["*", "*", "*", "1:MWE", "*", "*", "1", "*"]
    spacy_mwe.convert(tmp_path / "out.cupt", tmp_path / "back.conllu")
    assert (tmp_path / "back.conllu").read_text() == CONLLU


@pytest.mark.parametrize("name", ["a.spacy", "a.vert", "a.iob", "a.cupt.gz", "a.jsonl"])
def test_every_format_keeps_tokens_and_expressions(assets, tmp_path, name):
    spacy_mwe.convert(assets / "sample.cupt", tmp_path / name)
    assert spacy_mwe.evaluate(tmp_path / name, assets / "sample.cupt")["mwe"]["f"] == 1
    if name != "a.jsonl":
        assert read(tmp_path / name) == read(assets / "sample.cupt")


@pytest.mark.parametrize("name", ["a.cupt", "a.vert", "a.iob"])
def test_the_size_of_blocks_does_not_matter(assets, tmp_path, monkeypatch, name):
    spacy_mwe.convert(assets / "sample.cupt", tmp_path / name)
    expected = read(tmp_path / name)
    monkeypatch.setattr(blocks, "BLOCK_CHARACTERS", 700)
    assert read(tmp_path / name) == expected
    spacy_mwe.convert(tmp_path / name, tmp_path / f"again-{name}")
    assert (tmp_path / f"again-{name}").read_text() == (tmp_path / name).read_text()


def test_every_shared_cupt_file_survives_docbin(shared, tmp_path):
    files = sorted(shared.rglob("*.cupt*"))
    assert len(files) > 10
    for path in files:
        # The start of each keeps this quick.
        text = gzip.decompress(path.read_bytes()) if path.suffix == ".gz" else path.read_bytes()
        (tmp_path / "in.cupt").write_bytes(text[: text.rfind(b"\n\n", 0, 150_000) + 2])
        spacy_mwe.convert(tmp_path / "in.cupt", tmp_path / "mid.spacy")
        spacy_mwe.convert(tmp_path / "mid.spacy", tmp_path / "out.cupt")
        assert read(tmp_path / "out.cupt") == read(tmp_path / "in.cupt"), path


def test_conllulex_gives_the_strong_expressions(shared):
    assert read(shared / "streusle/dev.conllulex") == read(shared / "streusle/dev.cupt")


def test_overlap_one_token_expressions_and_unannotated_sentences(tmp_path):
    text = "# global.columns = ID FORM PARSEME:MWE\n" + columns(
        "1 a 1:X;2:Y\n2 b 3:Z\n3 c 1\n4 d 2\n\n1 e _\n\n"
    )
    (tmp_path / "in.cupt").write_text(text)
    spacy_mwe.convert(tmp_path / "in.cupt", tmp_path / "mid.spacy")
    spacy_mwe.convert(tmp_path / "mid.spacy", tmp_path / "out.cupt")
    lines = (tmp_path / "out.cupt").read_text().splitlines()
    assert [line.split("\t")[-1] for line in lines if "\t" in line] == ["1:X;2:Y", "3:Z", "1", "2", "_"]


def test_gappy_iob(tmp_path):
    (tmp_path / "in.iob").write_text(columns("look B-VPC\nthe o\nhot b\ndog i\nup I\nnow O\n\n"))
    assert read(tmp_path / "in.iob")[0][1] == [((0, 4), "VPC"), ((2, 3), "MWE")]
    spacy_mwe.convert(tmp_path / "in.iob", tmp_path / "out.iob")
    assert (tmp_path / "out.iob").read_text() == (tmp_path / "in.iob").read_text()


@pytest.mark.parametrize(
    "text",
    [
        '<doc id="x">\n<s>\nHot\tJJ\thot\n<g/>\n-\t:\t-\n<g/>\ndogs\tNNS\tdog\n</s>\n'
        "<s>\nhot\tJJ\thot\ndog\tNN\tdog\n</s>\n</doc>\n",
        "Hot\thot\tJJ\ndogs\tdog\tNNS\n.\t.\tSENT\nhot\t<unknown>\tJJ\ndog\tdog\tNN\n",
    ],
)
def test_vertical_and_treetagger_with_their_own_tags(tmp_path, text):
    (tmp_path / "in.vrt.xz").write_bytes(lzma.compress(text.encode()))
    (row,) = spacy_mwe.discover(tmp_path / "in.vrt.xz", pattern="JJ (NN|NNS)")
    assert (row.key, row.count) == ("hot dog", 2)
    spacy_mwe.annotate(tmp_path / "in.vrt.xz", tmp_path / "out.vrt", lexicon=["hot dog"])
    lines = (tmp_path / "out.vrt").read_text().splitlines()
    assert [line.rsplit("\t", 2)[0] for line in lines] == text.splitlines()
    assert sum(line.endswith("1:MWE\thot dog") for line in lines) == 2


def test_jsonl_has_offsets_and_keeps_other_fields(tmp_path):
    (tmp_path / "in.jsonl").write_text(json.dumps({"id": 7, "text": "Café:\n\nshe looked it up."}) + "\n")
    spacy_mwe.annotate(tmp_path / "in.jsonl", tmp_path / "out.jsonl", lexicon=["look up"])
    record = json.loads((tmp_path / "out.jsonl").read_text())
    assert (record["id"], record["text"]) == (7, "Café:\n\nshe looked it up.")
    assert [record["text"][start:end] for start, end in record["mwes"][0]["tokens"]] == ["looked", "up"]


def test_an_index_is_annotated_without_tagging_and_keeps_entities(english, tmp_path):
    doc = english("Hot dogs sell in Paris.")
    doc[1].lemma_ = "frankfurter"
    index = spacy_mwe.index([doc], tmp_path / "index")
    spacy_mwe.annotate(index, tmp_path / "out.spacy", lexicon=["hot frankfurter"])
    (marked,) = DocBin().from_disk(tmp_path / "out.spacy").get_docs(english.vocab)
    assert [span.text for span in (*marked.spans["mwe"], *marked.ents)] == ["Hot dogs", "Paris"]


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("a.conllu", "1 a _ _ _ _ _ _ _ _\n", "line 1: expected 10 columns, found 1.*tabs"),
        ("a.conllu", columns("1 a _ _ _ _ 0 _ _ _\n1 b _ _ _ _ 0 _ _ _\n"), "line 2: .*blank line"),
        ("a.conllu", columns("1 a _ _ _ _ 9 _ _ _\n"), "line 1: the head '9'"),
        ("a.cupt", columns("# c\n1 a _ _ _ _ 0 _ _ _ x\n"), "line 2: 'x' is not an expression code"),
        ("a.iob", "a\tO\nb\tI\n", "line 2: .*not begun"),
        ("a.jsonl", '{"text": "a"}\n{"body": "b"}\n', 'line 2: expected an object with a "text"'),
        ("a.jsonl", "{", "line 1: not valid JSON"),
        ("a.spacy", "text", "not a DocBin"),
        ("a.txt.gz", "text", "cannot be decompressed"),
        ("a.odd", "text", "`format`"),
        ("a.txt", " \n", "no text"),
    ],
)
def test_bad_files_are_refused_with_their_line(tmp_path, name, text, message):
    (tmp_path / name).write_text(text)
    with pytest.raises(MweError, match=message):
        spacy_mwe.index(tmp_path / name, tmp_path / "index", model="blank")


SEEDS = {
    "a.cupt": "".join(
        line.replace("\n", "\t1:X\n") if line[:1].isdigit() else line for line in CONLLU.splitlines(True)
    ),
    "a.vert": '<doc id="x">\n<s>\na\tNN\ta\t1:X\t_\n<g/>\nb\tNN\tb\t1\t_\n</s>\n</doc>\n',
    "a.iob": "a\tB-X\nb\to\nc\tI\n\nd\tO\n",
    "a.jsonl": '{"text": "a b", "mwes": [{"start": 0, "end": 3, "label": "X"}]}\n',
}


@pytest.mark.parametrize("name", SEEDS)
@settings(
    max_examples=60, derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
@given(
    edits=st.lists(
        st.tuples(st.floats(0, 1), st.integers(0, 12), st.text('\t\n #_-.:;019<>"/Bia', max_size=3)),
        max_size=3,
    )
)
def test_damaged_files_are_read_or_clearly_refused(tmp_path, name, edits):
    text = SEEDS[name]
    for share, length, insertion in edits:
        at = int(share * len(text))
        text = text[:at] + insertion + text[at + length :]
    (tmp_path / name).write_text(text)
    try:
        for target in ("out.cupt", "out.spacy", "out.vert"):
            spacy_mwe.convert(tmp_path / name, tmp_path / target, model="blank", jobs=1)
    except MweError as error:
        assert name in str(error)


def test_streusle_marks_in_misc(tmp_path):
    misc = [
        "MWECat=V.VPC.full|MWELemma=give <2> up|MWELen=4",
        "MWECat=N|MWELen=2|MWECat[weak]=X",
        "_",
        "MWELen[weak]=2",
    ]
    rows = (
        f"{n}\t{word}" + "\t_" * 7 + f"\t{cell}\n"
        for n, word, cell in zip("1234", ["gave", "hot", "dogs", "up"], misc)
    )
    (tmp_path / "a.conllu").write_text("".join(rows) + "\n1\tHi" + "\t_" * 8 + "\n\n")
    spacy_mwe.convert(tmp_path / "a.conllu", tmp_path / "a.cupt")
    codes = [line.split("\t")[-1] for line in (tmp_path / "a.cupt").read_text().splitlines() if "\t" in line]
    assert codes == ["1:V.VPC.full", "2:N", "2", "1", "*"]


def test_prodigy_spans_survive_tidying(tmp_path):
    text = "The ﬁne cafe\u0301 ser\u00adves\u00a0hot dogs."
    spans = [{"start": text.index("hot"), "end": len(text) - 1, "label": "FOOD"}]
    records = [{"text": text, "spans": spans, "answer": answer} for answer in ("accept", "ignore")]
    (tmp_path / "a.jsonl").write_text("".join(json.dumps(record) + "\n" for record in records))
    spacy_mwe.convert(tmp_path / "a.jsonl", tmp_path / "a.cupt", model="blank")
    codes = [line.split("\t")[-1] for line in (tmp_path / "a.cupt").read_text().splitlines() if "\t" in line]
    assert codes == [*"****", "1:FOOD", "1", "*", *"_" * 7]


def test_cupt_from_raw_text_has_what_the_validators_ask_for(tmp_path):
    texts = ["  She looked it up.\n\nYes\n \nThey gave  up", "One more."]
    spacy_mwe.annotate(texts, tmp_path / "a.cupt", lexicon=["look up"])
    sentences = (tmp_path / "a.cupt").read_text().strip().split("\n\n")
    assert len(sentences) == 4
    for number, sentence in enumerate(sentences, 1):
        rows = [line.split("\t") for line in sentence.splitlines() if not line.startswith("#")]
        assert f"# source_sent_id = . . {number}\n" in sentence
        assert [row[6:8] for row in rows if row[6] == "0" or row[7].lower() == "root"] == [["0", "root"]]
        assert rows[-1][9] == "_"
