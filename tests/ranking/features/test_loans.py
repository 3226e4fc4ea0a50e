import random

import pytest

import spacy_mwe
from spacy_mwe import MweError
from spacy_mwe.languages.locale import Locale
from spacy_mwe.ranking.features.dictionaries import Dictionaries, Dictionary
from spacy_mwe.ranking.features.groups import compute
from spacy_mwe.ranking.features.rows import Rows
from spacy_mwe.ranking.ranker import Ranker

CZECH = {"lang": "cs", "model": "blank", "jobs": 1}
NATIVE = ["dům", "voda", "velký", "škola", "rychle", "práce", "město", "zelený"]


def features(texts, groups, dictionaries=None, lang="cs"):
    found = spacy_mwe.discover(texts, ngrams=2, min_count=1, **CZECH).extraction
    (frame,) = found.frames()
    table = compute(Rows(frame, found, lang, dictionaries or Dictionaries()), groups)
    return dict(zip(frame["key"], table.iter_rows(named=True)))


@pytest.fixture
def hunspell(tmp_path):
    (tmp_path / "cs.aff").write_text("SET ISO8859-2\nSFX A Y 1\nSFX A 0 ům .\n", encoding="iso8859-2")
    (tmp_path / "cs.dic").write_text("3\nmost/A\nPraha\nškola\n", encoding="iso8859-2")
    return tmp_path / "cs.dic"


def test_wordfreq_needs_no_set_up():
    rows = features(["most xylopriori", "škola 12", "the škola"], ["oov", "homographs"])
    names = ["oov_first", "oov_last", "homograph_first", "homograph_last"]
    assert [rows["most xylopriori"][name] for name in names] == [0, 1, 1, 0]
    assert [rows["the škola"][name] for name in names] == [1, 0, 0, 0]
    assert rows["škola 12"]["oov_max"] == rows["škola 12"]["homograph_first"] == 0


def test_a_language_with_no_words_has_no_such_features():
    assert not features(["most dog"], ["oov", "homographs"], lang=None)


def test_hunspell_knows_affixes_and_names(hunspell):
    for name in (hunspell, hunspell.with_suffix("")):
        known = Dictionary.of(name, Locale("cs")).has(["mostům", "praha", "Škola-most", "školaům", "dog"])
        assert known.tolist() == [True, True, True, False, False]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1250"])
def test_word_lists_as_people_save_them(tmp_path, encoding):
    (tmp_path / "words.txt").write_bytes("Škola\t12\r\n\r\nmost ".encode(encoding))
    assert Dictionary.of(tmp_path / "words.txt", Locale("cs")) == Dictionary.of(
        ["most", "škola"], Locale("cs")
    )


def test_a_list_of_homographs_replaces_the_intersection():
    native, foreign, listed = (
        Dictionary.of(words, Locale("cs")) for words in (["hot", "dog"], ["hot"], ["dog"])
    )
    for dictionaries, expected in [
        (Dictionaries(native, foreign), 1),
        (Dictionaries(native, foreign, listed), 0),
    ]:
        row = features(["hot dog"], ["homographs"], dictionaries)["hot dog"]
        assert (row["homograph_first"], row["homograph_last"]) == (expected, 1 - expected)


def test_unusable_dictionaries_are_refused(tmp_path):
    (tmp_path / "empty.txt").touch()
    for name in ("bad.dic", "bad.aff"):
        (tmp_path / name).write_bytes(b"\xff\0")
    for source in (tmp_path / "bad.dic", tmp_path / "empty.txt", tmp_path / "absent.txt", "klingon"):
        with pytest.raises(MweError):
            Dictionary.of(source, Locale("cs"))


def test_any_candidate_has_its_spelling_variability():
    rows = features(["happy end", "Happy end", "happy-end", "happyend", "velký dům"], ["spelling"])
    expected = {"share_hyphenated": 0.25, "share_joined": 0.25, "spelling_entropy": 1.5, "spellings": 3}
    assert rows["happy end"] == expected
    assert rows["velký dům"] == dict.fromkeys(expected, 0) | {"spellings": 1}


def test_the_recipe_learns_saves_its_dictionary_and_is_tested_on_a_second_list(cli, tmp_path):
    chance = random.Random(0)
    loans = ["".join(chance.choices("qwxz", k=6)) + " " + chance.choice(NATIVE) for _ in range(24)]
    plain = [f"{one} {other}" for one in NATIVE for other in NATIVE if one != other][:40]
    names = ["Jan Novák", "Eva Malá"]
    corpus, words = tmp_path / "corpus.txt", tmp_path / "words.txt"
    corpus.write_text(" ".join(f"Tu je {term} dnes." for term in loans + plain + names), encoding="utf-8")
    words.write_text("\n".join(NATIVE), encoding="utf-8")

    def labels(accepted, rejected):
        return [{"term": term, "label": term in accepted} for term in accepted + rejected]

    settings = {"recipe": "neverilova", "dictionary": words, **CZECH}
    report = spacy_mwe.learn(
        corpus, labels(loans[:16], plain[:12] + names), tmp_path / "ranker", **settings
    ).report
    assert (report["accepted"], report["rejected"], report["folds"]) == (12, 12, 4)
    assert (report["classifier"], report["accuracy"]) == ("logistic", 1)
    words.unlink()
    ranker = Ranker.load(tmp_path / "ranker")
    assert ranker.groups == ["six_measures", "homographs", "oov"]
    assert ranker.dictionaries.native.has(["voda", "pes"]).tolist() == [True, False]

    second = labels([*loans[16:], plain[-1], "není v textu"], plain[12:20])
    second[0]["forms"] = [loans[16].split()[0]]
    scores = spacy_mwe.evaluate(tmp_path / "ranker", second, corpus=corpus, **CZECH)
    assert (scores["labelled"], scores["accepted"], scores["rejected"]) == (18, 9, 8)
    assert (scores["precision"], scores["recall"]) == (1, 8 / 9)
    assert "--corpus" in cli("evaluate", tmp_path / "ranker", corpus).stderr


def test_a_ranker_learnt_on_variants_ranks_them():
    keys = [f"{one} {other}" for one in ["qx", "zw", "xq", *NATIVE[:3]] for other in NATIVE[3:6]]
    texts = [f"Je tu {key.replace(' ', glue)}." for key in keys for glue in (" ", "-", "")]
    labels = [{"term": key, "label": key[2] == " "} for key in keys]
    ranker = spacy_mwe.learn(texts, labels, variants=True, folds=2, **CZECH).ranker
    found = spacy_mwe.discover(texts, variants=True, min_count=1, rank=ranker, **CZECH)
    assert {row.key for row in found[:9]} == set(keys[:9])


def test_the_default_model_on_czech_bigrams(shared):
    czech = shared / "czech"
    learnt = spacy_mwe.learn(
        czech / "treebanks", czech / "bigrams.tsv", attr="lower", lang="cs", folds=4, jobs=1
    )
    assert learnt.report["accuracy"] >= 0.93
