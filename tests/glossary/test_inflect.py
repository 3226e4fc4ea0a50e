import json

import pytest
import spacy

import spacy_mwe
from spacy_mwe import MweError, inflect
from spacy_mwe.glossary.inflection import Paradigms

CZECH = Paradigms.load("cs")
TEXTS = [
    "Na news serveru čtu, že mail server nejde. Byl to happy end, s happy endem i happyendem, bez happy-endu.",
    "Je to a priori road movie. Na rozdílu nezáleží, na rozdíl od feel good filmů.",
]


@pytest.fixture(scope="module")
def index(tmp_path_factory):
    folder = tmp_path_factory.mktemp("czech") / "index"
    spacy_mwe.index(TEXTS, folder, lang="cs", model="blank")
    return folder


def rows_of(table):
    return {row["term"]: row for row in table.iter_rows(named=True)}


@pytest.mark.parametrize(
    ("word", "gender", "singular", "plural"),
    [
        ("comeback", "", "comeback comebacku comebacku comeback comebacku comebackem", ""),
        ("zámek", "", "zámek zámku zámku zámek zámku zámkem", "zámky zámků zámkům zámky zámcích zámky"),
        (
            "stroj",
            "",
            "stroj stroje stroji stroj stroji strojem",
            "stroje strojů strojům stroje strojích stroji",
        ),
        ("matka", "", "matka matky matce matku matce matkou", "matky matek matkám matky matkách matkami"),
        ("ulice", "", "ulice ulice ulici ulici ulici ulicí", "ulice ulic ulicím ulice ulicích ulicemi"),
        ("píseň", "", "píseň písně písni píseň písni písní", "písně písní písním písně písních písněmi"),
        (
            "studio",
            "",
            "studio studia studiu studio studiu studiem",
            "studia studií studiím studia studiích studii",
        ),
        ("software", "m", "software softwaru softwaru software softwaru softwarem", ""),
        (
            "kluk",
            "animate",
            "kluk kluka klukovi kluka klukovi klukem",
            "kluci kluků klukům kluky klucích kluky",
        ),
    ],
)
def test_school_paradigms(word, gender, singular, plural):
    cases = CZECH.decline(f"Mini-{word}", gender).cases
    for number, forms in [("sg", singular), ("pl", plural)]:
        for case, form in zip(["nom", "gen", "dat", "acc", "loc", "ins"], forms.split()):
            assert f"{case}.{number}" in cases[f"Mini-{form}"]


def test_adjectives_agree_and_the_head_can_be_named():
    lexicon = [{"term": "kreditní karta"}, {"term": "nový správce sítě", "head": 2, "gender": "animate"}]
    rows = rows_of(inflect(lexicon))
    assert {"kreditní kartou", "kreditních karet"} < set(rows["kreditní karta"]["forms"])
    assert "novým správcem sítě" in rows["nový správce sítě"]["forms"]


def test_no_vocative_no_plural_of_names_and_indeclinables_left_alone():
    nouns = ["hot dog", "San Francisco", "after party", "talk show", "disk DVD"]
    lexicon = [{"term": term, "category": "noun"} for term in nouns]
    lexicon += [{"term": "ad hoc", "category": "adverb"}, {"term": "faux pas", "gender": "indeclinable"}]
    rows = rows_of(inflect([*lexicon, {"term": "feel good", "category": "English"}]))
    spaced = {form.removeprefix("hot ") for form in rows.pop("hot dog")["forms"] if " " in form}
    assert spaced == {"dog", "dogu", "dogem", "dogy", "dogů", "dogům", "dozích"}
    name = rows.pop("San Francisco")
    assert name["upos"] == "PROPN"
    assert "San Franciscem" in name["forms"]
    assert ".pl" not in " ".join(name["cases"])
    assert not any(row["forms"] for row in rows.values())


def test_the_index_attests_forms_and_finds_nouns(index):
    terms = ["news server", "mail server", "happy endem", "happy end", "feel good", "na rozdíl", "a priori"]
    rows = rows_of(inflect(terms, index=index))
    assert {term: (row["upos"], row["review"]) for term, row in rows.items()} == {
        "news server": ("NOUN", None),
        "mail server": ("NOUN", "same head as news server"),
        "happy end": ("NOUN", None),
        **dict.fromkeys(["feel good", "na rozdíl", "a priori"], (None, None)),
    }
    assert set(rows["happy end"]["attested"]) == {"happy end", "happy endem", "happyendem", "happy-endu"}
    assert "mail serverem" in rows["mail server"]["forms"]


def test_a_proposal_can_be_turned_down(index):
    proposed = inflect(["news server", "client server"], index=index).to_dicts()
    proposed[1]["gender"] = "indeclinable"
    row = rows_of(inflect(proposed, index=index))["client server"]
    assert (row["forms"], row["cases"]) == (["client server", "clientserver"], None)


def test_rejected_rows_stay_as_they_are():
    rows = rows_of(
        inflect([{"term": "hot dog", "label": "yes", "note": "x"}, {"term": "tom a", "label": "no"}])
    )
    assert (rows["hot dog"]["paradigm"], rows["hot dog"]["note"]) == ("zámek", "x")
    assert (rows["tom a"]["label"], rows["tom a"]["forms"]) == ("no", None)


@pytest.mark.parametrize("extension", ["tsv", "csv", "jsonl", "xlsx"])
def test_back_into_the_corpus(cli, index, tmp_path, extension):
    source, lexicon, again = tmp_path / "terms.csv", tmp_path / f"lexicon.{extension}", tmp_path / "again.tsv"
    source.write_bytes(
        "Term;Category\r\nhappy end;English\r\na priori;adverb\r\nroad movie;noun\r\n".encode("utf-16")
    )
    assert cli("inflect", source, "--index", index, "-o", lexicon, "-j", 1).returncode == 0
    assert inflect(lexicon, again, index=index).equals(inflect(source, index=index))
    nlp = spacy.blank("cs")
    nlp.add_pipe("mwe_ruler").add_entries(lexicon)
    nlp.add_pipe("mwe_merger")
    doc = nlp("S happy endem, Happyendem, bez happy-endu, o happy endech, a priori road-movie.")
    assert [(token.text, token.lemma_, token.pos_) for token in doc if token.lemma] == [
        *(
            (text, "happy end", "NOUN")
            for text in ["happy endem", "Happyendem", "happy-endu", "happy endech"]
        ),
        ("a priori", "a priori", "ADV"),
        ("road-movie", "road movie", "NOUN"),
    ]


def test_another_language_is_another_file(tmp_path):
    file = tmp_path / "eo.json"
    noun = {"name": "domo", "gender": "common", "ending": "o$", "singular": "= on", "plural": "oj ojn"}
    data = {"singular": "nom acc", "plural": "nom.pl acc.pl", "genders": {"common": ""}, "nouns": [noun]}
    file.write_text(json.dumps(data | {"gender_of_ending": [["", "common"]]}))
    cases = inflect(["ret kameo"], lang="eo", paradigms=file)["cases"][0].to_list()
    assert cases == ["ret kameo (nom)", "ret kameon (acc)", "ret kameoj (nom.pl)", "ret kameojn (acc.pl)"]
    for broken in ["{", "[]", json.dumps(data), json.dumps(data | {"gender_of_ending": [["(", "common"]]})]:
        file.write_text(broken)
        with pytest.raises(MweError, match=r"eo\.json"):
            inflect(["ret kameo"], paradigms=file)


@pytest.mark.parametrize(
    ("cells", "lang", "message"),
    [({"gender": "x"}, "cs", "hot dog.*gender"), ({"head": 3}, "cs", "head"), ({}, "de", "`paradigms`")],
)
def test_refusals(cells, lang, message):
    with pytest.raises(MweError, match=message):
        inflect([{"term": "hot dog", **cells}], lang=lang)


def test_a_format_that_would_lose_the_forms_is_refused(tmp_path):
    with pytest.raises(MweError, match=r"\.tsv"):
        inflect(["hot dog"], tmp_path / "lexicon.txt")


def test_real_noun_forms_are_generated(shared, assets, monkeypatch):
    monkeypatch.syspath_prepend(assets.parent / "benchmarks")
    from czech_quality import noun_forms, score_inflection

    nouns = noun_forms(sorted((shared / "czech" / "treebanks").iterdir()))
    assert score_inflection(nouns, with_gender=True)["attested forms generated"] >= 0.9
