import itertools
import json
import random

import pytest

import spacy_mwe
from spacy_mwe import MweError
from spacy_mwe.evaluation.tagging import TaggingScores
from spacy_mwe.expression import Mark


def test_the_answers_of_parsemes_scorer(shared, cli):
    gold, train = shared / "streusle/test.cupt", shared / "streusle/train.cupt"
    scores = json.loads(
        cli("evaluate", shared / "scoring/system.cupt", gold, "--train", train, "--json").stdout
    )
    known = {
        "mwe": (185, 229, 284),
        "token": (429, 508, 666),
        "gappy": (12, 18, 29),
        "seen": (108, 129, 124),
        "unseen": (77, 100, 160),
    }
    assert {
        name: tuple(scores[name][part] for part in ("correct", "predicted", "gold")) for name in known
    } == known


@pytest.mark.parametrize("seed", range(30))
def test_token_scores_take_the_best_matching(seed):
    rng = random.Random(seed)
    predicted, gold = (
        {tuple(sorted(rng.sample(range(8), rng.randint(1, 3)))) for _ in range(4)} for _ in range(2)
    )
    scores = TaggingScores()
    scores.add(map(Mark, predicted), map(Mark, gold))
    orders = itertools.permutations([*gold, (), (), ()], len(predicted))
    assert scores.scores["token"].correct == max(
        sum(len({*a} & {*b}) for a, b in zip(predicted, order)) for order in orders
    )


def test_links_and_labels():
    scores = TaggingScores()
    scores.add([Mark((0, 2), "A"), Mark((5, 6), "B")], [Mark((0, 1, 2), "A"), Mark((5, 6), "A")])
    figures = scores.to_dict()
    assert (figures["link"]["precision"], figures["link"]["recall"]) == (1, 1 / 3)
    assert (figures["mwe"]["correct"], figures["per_label"]["A"]["correct"]) == (1, 0)


def test_different_tokens_are_refused(assets, tmp_path):
    text = (assets / "sample.cupt").read_text()
    (tmp_path / "changed.cupt").write_text(text.replace("\tMonday\t", "\tFriday\t", 1))
    (tmp_path / "short.cupt").write_text(text[: text.index("# sent_id = 3")])
    with pytest.raises(MweError, match=r"'Friday' \(sentence 2, token 7.*'Monday'"):
        spacy_mwe.evaluate(tmp_path / "changed.cupt", assets / "sample.cupt")
    with pytest.raises(MweError, match="prediction ends where the other has 'She'"):
        spacy_mwe.evaluate(tmp_path / "short.cupt", assets / "sample.cupt")
    with pytest.raises(MweError, match="gold file ends where the other has 'She'"):
        spacy_mwe.evaluate(assets / "sample.cupt", tmp_path / "short.cupt")


def test_a_ranked_list(tmp_path):
    (tmp_path / "list.tsv").write_text("term\tkey\nT-cells\tt cell\nthe end\tthe end\nHot dog\thot dog\n")
    (tmp_path / "gold.txt").write_text("t cell\nhot-dog\nmissing term\nsingle\n")
    scores = spacy_mwe.evaluate(
        tmp_path / "list.tsv", tmp_path / "gold.txt", min_length=2, output=tmp_path / "out.tsv"
    )
    assert [scores[name] for name in ("precision", "coverage", "average_precision")] == pytest.approx(
        [2 / 3, 2 / 3, (1 + 2 / 3) / 3]
    )
    assert [entry.term for entry in spacy_mwe.read_lexicon(tmp_path / "out.tsv")] == ["T-cells", "Hot dog"]
    assert spacy_mwe.evaluate(tmp_path / "list.tsv", tmp_path / "gold.txt", attr="orth")["correct"] == 1
