import pickle
import subprocess
import sys
import tracemalloc

import numpy as np
import pytest
import spacy
from spacy.tokens import Doc
from spacy.training import Example
from tagger_corpus import (
    literal,
    nested,
    one_token,
    overlapping,
    particle_verb,
    reordered,
    sentences,
    write_cupt,
)
from thinc.api import Adam, fix_random_seed

import spacy_mwe
from spacy_mwe import MweError
from spacy_mwe.expression import Mark, write_marks
from spacy_mwe.support.stored import pack_data
from spacy_mwe.tagger.training.examples import ExampleReader

ENCODER = {
    "@architectures": "spacy.HashEmbedCNN.v2",
    "width": 32,
    "depth": 2,
    "embed_size": 300,
    "window_size": 1,
    "maxout_pieces": 2,
    "subword_features": True,
    "pretrained_vectors": None,
}
LISTENER = {"@architectures": "spacy.Tok2VecListener.v1", "width": 32}


def fit(nlp, examples, steps=60):
    fix_random_seed(0)
    nlp.initialize(lambda: examples)
    optimizer = Adam(0.005)
    for _ in range(steps):
        nlp.update(examples, sgd=optimizer, drop=0.1)
    return nlp


def trained(path, keep_annotation=True, nlp=None, **config):
    nlp = nlp or spacy.blank("en")
    nlp.add_pipe("mwe_tagger", config=config)
    return fit(nlp, list(ExampleReader(path, keep_annotation, "mwe", 250)(nlp)))


def doc_of(nlp, rows):
    words, pos, heads, deps, _ = zip(*rows)
    heads = [head - 1 if head else i for i, head in enumerate(heads)]
    return Doc(nlp.vocab, words, lemmas=[word.lower() for word in words], pos=pos, heads=heads, deps=deps)


def found(doc):
    return [(each.text, each.label) for each in doc._.mwes]


@pytest.fixture(scope="module")
def corpus(tmp_path_factory):
    return write_cupt(tmp_path_factory.mktemp("tagger") / "train.cupt", sentences(160))


@pytest.fixture(scope="module")
def parsed(corpus):
    return trained(corpus)


@pytest.fixture(scope="module")
def plain(corpus):
    """Trained on word forms alone, so it takes raw text."""
    return trained(corpus, keep_annotation=False)


@pytest.mark.parametrize(
    ("rows", "expected"),
    [
        (particle_verb("she", "pick", "up", "box", split=False), [("pick up", "VPC")]),
        (literal("she", "pick", "up", "box"), []),
        (particle_verb("she", "zip", "up", "coat", split=True), [("zip up", "VPC")]),
        (nested("we", "pick", "up", "Kim", "Lee"), [("pick up", "VPC"), ("Kim Lee", "NAME")]),
        (overlapping("we"), [("take walks", "LVC"), ("take naps", "LVC")]),
        (reordered("we"), [("walks take", "LVC")]),
        (one_token("we"), [("outdo", "VPC")]),
    ],
    ids=["seen", "literal", "unseen and split", "nested", "overlapping", "reordered", "one token"],
)
def test_it_decides_in_context(parsed, rows, expected):
    doc = parsed(doc_of(parsed, rows))
    assert found(doc) == expected
    assert all(0.3 <= each.score <= 1 for each in doc._.mwes)


def test_word_forms_alone_are_enough(plain):
    texts = ["she zip the box up", "she pick up a box", "we take\n walks and naps"]
    expected = [[("zip up", "VPC")], [], [("take walks", "LVC"), ("take naps", "LVC")]]
    assert [found(doc) for doc in plain.pipe(texts)] == expected


@pytest.mark.parametrize("tok2vec", [ENCODER, LISTENER], ids=["own", "listener"])
def test_a_tok2vec_alone_learns_the_task_and_is_saved(corpus, tmp_path, tok2vec):
    nlp = spacy.blank("en")
    if tok2vec is LISTENER:
        nlp.add_pipe("tok2vec", config={"model": ENCODER})
    model = {"@architectures": "spacy_mwe.Tagger.v1", "tok2vec": tok2vec, "tok2vec_share": 1.0}
    trained(corpus, keep_annotation=False, nlp=nlp, model=model).to_disk(tmp_path)
    docs = spacy.load(tmp_path).pipe(["she pick the box up", "", "she pick up a box"])
    assert [found(doc) for doc in docs] == [[("pick up", "VPC")], [], []]


def test_word_vectors_carry_over_to_new_words():
    nlp = spacy.blank("en")
    nlp.add_pipe("mwe_tagger")
    names = [f"{first}{second}qqq" for first in "abcdefghij" for second in "abcdefghijkl"]
    examples = []
    for number, name in enumerate(names):
        nlp.vocab.set_vector(name, np.array([number % 2, 1 - number % 2], "f"))
        spans = {"mwe": [(0, 10, "LVC")] if number % 2 else []}
        examples.append(Example.from_dict(nlp.make_doc(f"take {name}"), {"spans": spans}))
    fit(nlp, examples[:-2], steps=40)
    assert [len(found(nlp(f"take {name}"))) for name in names[-2:]] == [0, 1]


def test_a_handful_of_spans_on_other_tokens_is_learned_by_heart():
    nlp = spacy.blank("en")
    nlp.add_pipe("mwe_tagger", config={"spans_key": "idioms"})
    examples = []
    for words, members in [(["he", "gave", "it", "up", "."], (1, 3)), (["a", "hot", "dog's", "bun"], (1, 2))]:
        reference = Doc(nlp.vocab, words)
        write_marks(reference, "idioms", [Mark(members)])
        examples.append(Example(nlp.make_doc(reference.text), reference))
    scores = fit(nlp, examples).evaluate(examples)
    assert (scores["mwe_f"], scores["mwe_gappy_f"], scores["mwe_proposal_recall"]) == (1, 1, 1)


def test_sentences_that_nobody_annotated_are_not_negatives(tmp_path):
    rows = sentences(60)
    unmarked = [[(*row[:4], "_") for row in sentence] for sentence in rows * 3]
    nlp = trained(write_cupt(tmp_path / "partly.cupt", rows + unmarked))
    assert nlp(doc_of(nlp, one_token("we")))._.mwes[0].score > 0.8
    assert nlp.evaluate(list(ExampleReader(tmp_path / "partly.cupt", True, "mwe", 250)(nlp)))["mwe_p"] > 0.95


def test_it_refuses_input_without_its_annotation(parsed):
    with pytest.raises(MweError, match="trained with lemmas, part-of-speech tags, a dependency parse"):
        parsed("she pick up the box")


def test_it_warns_about_another_tag_set(parsed):
    rows = [(word, pos, head, f"other {dep}", code) for word, pos, head, dep, code in overlapping("we")]
    with pytest.warns(UserWarning, match="other dependency labels"):
        list(parsed.pipe(doc_of(parsed, rows) for _ in range(5)))


def test_an_untrained_tagger_says_so():
    nlp = spacy.blank("en")
    nlp.add_pipe("mwe_tagger")
    with pytest.raises(MweError, match="has not been trained"):
        nlp("some text")
    with pytest.raises(MweError, match="no expressions"):
        nlp.initialize(lambda: [Example.from_dict(nlp.make_doc("some text"), {})])


def test_it_survives_saving_pickling_and_processes(plain, tmp_path):
    texts = ["she pick the box up", "", " \n", "we take walks and naps"] * 2

    def results(docs):
        return [[(each.text, each.label, round(each.score, 4)) for each in doc._.mwes] for doc in docs]

    expected = results(plain.pipe(texts))
    plain.to_disk(tmp_path)
    from_bytes = spacy.util.load_model_from_config(plain.config).from_bytes(plain.to_bytes())
    for copy in (spacy.load(tmp_path), from_bytes, pickle.loads(pickle.dumps(plain))):
        assert results(map(copy, texts)) == expected
    assert results(plain.pipe(texts, n_process=2, batch_size=2)) == expected
    assert results(plain(plain(text)) for text in texts) == expected
    for _ in range(2):
        with plain.memory_zone():
            assert found(plain("she unheardof the box up")) == [("unheardof up", "VPC")]


def test_settings_can_be_changed_on_loading(plain, tmp_path):
    plain.to_disk(tmp_path)
    nlp = spacy.load(tmp_path, config={"components.mwe_tagger": {"threshold": 1.0, "overwrite": True}})
    assert found(nlp(plain("she pick the box up"))) == []


def test_a_damaged_or_newer_model_is_refused(plain, tmp_path):
    plain.to_disk(tmp_path)
    file = tmp_path / "mwe_tagger" / "data.zip"
    whole = file.read_bytes()
    newer = pack_data({}, 99)
    flipped = whole[:999] + bytes([whole[999] ^ 1]) + whole[1000:]
    for content, message in [(whole[:999], "cut short"), (flipped, "damaged"), (newer, "format version 99")]:
        file.write_bytes(content)
        with pytest.raises(MweError, match=message):
            spacy.load(tmp_path)


def test_one_huge_sentence_takes_bounded_memory(plain):
    doc = Doc(plain.vocab, ["we", "outdo", "and", "pick", "the", "box", "up", "now", "or", "never"] * 10_000)
    tracemalloc.start()
    plain(doc)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert len(doc.spans["mwe"]) >= 10_000
    assert peak < 500e6


def test_starting_spacy_imports_only_the_registry():
    code = "import spacy, sys; spacy.blank('en'); print([n for n in sys.modules if 'spacy_mwe' in n and 'tagger' in n])"
    loaded = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout
    assert loaded.strip() == "['spacy_mwe.pipeline.tagger_factories']"


def test_partly_annotated_text_teaches_its_marks_and_nothing_else(corpus, tmp_path):
    """Its particle verbs are not marked, and would be unlearnt if that made them wrong."""
    unmarked = [[(*row[:4], "*") for row in particle_verb("we", "pick", "up", "box", True)]] * 400
    marked = [
        [("red", "ADJ", 2, "amod", "1:NEW"), ("tape", "NOUN", 0, "root", "1"), (word, "X", 2, "dep", "*")]
        for word in "abcdefghijklmnopqrstuvwxyz"
    ]
    spacy_mwe.train(corpus, tmp_path / "model", partial=write_cupt(tmp_path / "some.cupt", unmarked + marked))
    nlp = spacy.load(tmp_path / "model")
    assert found(nlp(doc_of(nlp, unmarked[0]))) == [("pick up", "VPC")]
    assert found(nlp(doc_of(nlp, marked[0]))) == [("red tape", "NEW")]
