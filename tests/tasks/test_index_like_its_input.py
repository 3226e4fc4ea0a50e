"""An index gives what its input gives, in any order of files."""

import json
import random

import pytest
from spacy.tokens import DocBin

import spacy_mwe

LEXICON = ["look up", "give up", "have a look", "make up one's mind", "make a decision", "wind farm"]
SENTENCES = [
    "She looked the long and rather difficult word up.",
    "They had a very close look at the wind farm.",
    "The decision that he made was bad.",
    "Wind Farms gave the old plan up, and we gave up too.",
    "He made up his mind about the wind-farm.",
    "We looked at the man up the hill.",
    "Diabetes mellitus is common near wind farms.",
    "The study of diabetes mellitus goes on",
    "Take the red book down, Dr. Smith!",
]
COLUMN_FILES = {
    "conllu": "".join(
        f"# newdoc id = d{n}\n# sent_id = s{n}\n1-2\tdu\t_\t_\t_\t_\t_\t_\t_\t_\n1\tde\tde\tADP\t_\t_\t3\tcase\t_\t_\n"
        f"2\tle\tle\tDET\t_\t_\t3\tdet\t3:det\t_\n3\tfer\tfer\tNOUN\t_\t_\t0\troot\t_\tMine={n}\n3.1\tx\t_\t_\t_\t_\t_\t_\t_\t_\n\n"
        for n in range(4)
    ),
    "vert": "".join(f'<doc n="{n}">\n<s>\nle\tD\tle\t{n}\nfer\tN\tfer\tx\n</s>\n</doc>\n' for n in range(4)),
    "jsonl": "".join(json.dumps({"text": "le fer", "meta": {"n": n}}) + "\n" for n in range(4)),
}


@pytest.mark.parametrize("seed", range(3))
def test_marks_and_candidates(tmp_path, english, seed):
    rng, files = random.Random(seed), [tmp_path / f"{number}.txt" for number in range(5)]
    for file in files:
        file.write_text("".join(sentence + rng.choice(" \n") for sentence in rng.sample(SENTENCES, 5)))
    shuffled = rng.sample(files, len(files))
    options = {"jobs": 1, "shard_size": rng.choice([60, 10_000])}
    index = spacy_mwe.index(shuffled, tmp_path / "index", **options)
    parsed = spacy_mwe.index(shuffled, tmp_path / "parsed", parse=True, **options)

    def marks(source, name="out.jsonl"):
        spacy_mwe.annotate(source, tmp_path / name, lexicon=LEXICON, jobs=1)
        return sorted((tmp_path / name).read_text().splitlines())

    assert marks(files) == marks(index) == marks(parsed)
    assert all(f'"text": "{text}"' in "".join(marks(index)) for text in ("looked up", "gave up"))
    assert marks(shuffled, "out.cupt") == marks(index, "out.cupt")
    for search in ({}, {"patterns": "verb-particle"}, {"patterns": "light-verb"}, {"ngrams": 2}):
        tables = [
            spacy_mwe.discover(each, min_count=1, jobs=1, **search).to_polars() for each in (files, index)
        ]
        assert len(tables[0])
        assert tables[0].equals(tables[1])


def test_only_sentences_that_need_it_are_parsed(tmp_path, english, monkeypatch):
    index = spacy_mwe.index([" ".join(SENTENCES[:2])], tmp_path / "index", model=english)
    parsed, parser = [], english.get_pipe("parser")
    original = parser.model._func
    monkeypatch.setattr(
        parser.model,
        "_func",
        lambda model, docs, is_train: parsed.extend(docs) or original(model, docs, is_train),
    )
    assert (
        spacy_mwe.annotate(index, tmp_path / "a.html", lexicon=["look up", "wind farm"], model=english) == 2
    )
    assert [doc.text.strip() for doc in parsed] == SENTENCES[:1]


def test_a_full_verb_have_is_found_apart(tmp_path):
    index = spacy_mwe.index([SENTENCES[1]], tmp_path / "index")
    assert spacy_mwe.annotate(index, tmp_path / "a.html", lexicon=["have a look"]) == 1


@pytest.mark.parametrize("shard_size", [3, 1000])
@pytest.mark.parametrize("extension", COLUMN_FILES)
def test_lines_and_fields_come_back(tmp_path, extension, shard_size):
    source = tmp_path / f"in.{extension}"
    source.write_text(COLUMN_FILES[extension])
    index = spacy_mwe.index(source, tmp_path / "index", model="blank", shard_size=shard_size)
    for name, each in [("direct", source), ("indexed", index)]:
        assert (
            spacy_mwe.annotate(each, tmp_path / f"{name}.{extension}", lexicon=["le fer"], model="blank") == 4
        )
    assert (tmp_path / f"indexed.{extension}").read_text() == (tmp_path / f"direct.{extension}").read_text()


def test_user_data_and_entities_come_back_with_the_parse_added(tmp_path, english):
    doc = english("She looked Paris up.", disable=["parser"])
    doc.user_data["client"] = "A"
    index = spacy_mwe.index([doc], tmp_path / "index")
    spacy_mwe.annotate(index, tmp_path / "a.spacy", lexicon=["look up"], model="en_core_web_sm")
    (again,) = DocBin().from_disk(tmp_path / "a.spacy").get_docs(english.vocab)
    assert (again.user_data, [e.text for e in again.ents], again[3].dep_) == (
        {"client": "A"},
        ["Paris"],
        "prt",
    )
    assert [e.text for e in spacy_mwe.expressions(again)] == ["looked up"]


def test_an_index_is_scored_as_its_corpus(tmp_path, assets):
    gold = assets / "sample.cupt"
    index = spacy_mwe.index(gold, tmp_path / "index")
    assert (
        spacy_mwe.evaluate(index, gold) == spacy_mwe.evaluate(gold, index) == spacy_mwe.evaluate([gold], gold)
    )
    assert spacy_mwe.evaluate(index, gold)["mwe"]["f"] == 1
