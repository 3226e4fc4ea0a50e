import random

import pytest
from sklearn.metrics import cohen_kappa_score

from spacy_mwe import MweError, agree, evaluate, read_lexicon
from spacy_mwe.evaluation.agreement import cohen_kappa, fleiss_kappa


def judged(**categories):
    return [{"term": term.replace("_", " "), "category": category} for term, category in categories.items()]


def test_cohen_equals_scikit_learn():
    chance = random.Random(0)
    first = chance.choices("abc", [5, 3, 1], k=200)
    second = [vote if chance.random() < 0.6 else chance.choice("abcd") for vote in first]
    assert cohen_kappa([*first, None], [*second, "a"]) == pytest.approx(cohen_kappa_score(first, second))


def test_fleiss_by_hand():
    # Pairs that agree: (1 + 1/3 + 0 + 1) / 4. By chance: (6² + 5² + 1²) / 12².
    observed, expected = 7 / 12, 62 / 144
    assert fleiss_kappa(["aaa", "aab", "abc", "bbb", ["a", None]]) == pytest.approx(
        (observed - expected) / (1 - expected)
    )
    assert fleiss_kappa(["aa", "aa"]) is fleiss_kappa([]) is cohen_kappa("aa", "aa") is None


def test_label_and_category_go_by_majority(tmp_path):
    no = "not an expression"
    result = agree(
        [
            judged(
                hot_dog="noun", a_priori="adverb", tom_a=no, faux_pas="noun", sci_fi="noun", ad_hoc="adverb"
            ),
            judged(Hot_Dog="Noun", a_priori="other foreign", tom_a=no, faux_pas="other foreign", sci_fi=no),
            judged(hot_dog="noun", a_priori="adverb", tom_a="noun", faux_pas=no, sci_fi=""),
        ],
        tmp_path / "merged.tsv",
    )
    assert result.table.select("term", "label", "category", "disputed").rows() == [
        ("hot dog", "yes", "noun", "no"),
        ("a priori", "yes", "adverb", "yes"),
        ("tom a", "no", None, "yes"),
        ("faux pas", "yes", None, "yes"),
        ("sci fi", None, None, "yes"),
        ("ad hoc", "yes", "adverb", "no"),
    ]
    assert result.cohen["list 1", "list 2"] == pytest.approx(
        (cohen_kappa_score([*"yynyy"], [*"yynyn"]), cohen_kappa_score([*"naxnn"], [*"nfxfx"]))
    )
    assert [entry.term for entry in read_lexicon(tmp_path / "merged.tsv")] == [
        "hot dog",
        "a priori",
        "faux pas",
        "ad hoc",
    ]


def test_the_command_reads_files_as_people_save_them(cli, tmp_path):
    files = [tmp_path / name for name in ("a.tsv", "b.csv", "c.csv")]
    files[0].write_text(
        "term\tkey\tlabel\tcount\nžluté koně\tžlutý kůň\tyes\t3\ntom a\ttom a\tno\t9\n", encoding="utf-8"
    )
    files[1].write_bytes("Term;Label\r\nTom a;FALSE\r\nŽluté koně;1\r\n".encode("cp1250"))
    files[2].write_bytes("term,key,label\nžlutý kůň,žlutý kůň,No\ntom a,tom a,No\n".encode("utf-16"))
    result = cli("agree", *files, "-o", tmp_path / "out.tsv", "--lang", "cs")
    assert result.stdout.splitlines()[1].split() == ["Fleiss'", "kappa", "0.250"]
    assert "1 of 2 entries are disputed" in result.stdout
    assert result.stdout.splitlines()[-1].split() == ["žluté", "koně", "yes", "yes,", "yes,", "no"]
    assert "žluté koně\tžlutý kůň\tyes\t3" in (tmp_path / "out.tsv").read_text(encoding="utf-8")
    assert "named twice" in cli("agree", files[0], files[0]).stderr
    assert "also an input" in cli("agree", *files, "-o", files[0]).stderr


@pytest.mark.parametrize(
    ("others", "message"),
    [([], "two or more"), ([["a b"]], "no judgements"), ([judged(a_b="noun", A_B="adverb")], "twice")],
)
def test_refusals(others, message):
    with pytest.raises(MweError, match=message):
        agree([judged(a_b="noun"), *others])


def test_the_overlap_of_two_lexicons_counts_accepted_lemmas():
    first = [{"term": term, "lemma": "hot dog"} for term in ("hot dogu", "hot dogem")]
    first += [{"term": "Sci-Fi"}, {"term": "ad hoc"}, {"term": "a priori", "label": "no"}]
    overlap = evaluate(first, ["hot dog", "sci fi", "a priori", "faux pas"])["overlap"]
    assert overlap == {"shared": 2, "only_predicted": 1, "only_gold": 2, "jaccard": 0.4}


def test_every_persons_own_columns_are_kept():
    first = [{"term": "hot dog", "label": "yes", "note": "food"}]
    second = [{"term": "hot dog", "label": "yes", "note": "common", "de": "Hotdog"}]
    assert agree([first, second]).table.select("note", "de").rows() == [("food | common", "Hotdog")]
