import pytest
from tagged_text import tagged

from spacy_mwe import MweError, discover


def terms(texts, **options):
    return [row.term for row in discover(texts, jobs=1, **options)]


def features(case, gender, number="Sing"):
    return f"Case={case}|Gender={gender}|Number={number}"


@pytest.mark.parametrize(
    ("lang", "sentence", "term"),
    [
        ("de", f"mit/ADP kaltem/ADJ/kalt Wasser/NOUN//{features('Dat', 'Neut')}", "kaltes Wasser"),
        ("de", f"der/DET hohe/ADJ/hoch Druck/NOUN//{features('Nom', 'Masc')}", "hoher Druck"),
        (
            "de",
            f"die/DET dunklen/ADJ/dunkel Leitungen/NOUN/Leitung/{features('Nom', 'Masc', 'Plur')}",
            "dunkle Leitung",
        ),
        ("pl", f"do/ADP drogiej/ADJ/drogi pompy/NOUN/pompa/{features('Gen', 'Fem')}", "droga pompa"),
        (
            "pl",
            f"do/ADP zaworu/NOUN/zawór/{features('Gen', 'Masc')} wody/NOUN/woda/{features('Gen', 'Fem')}",
            "zawór wody",
        ),
        ("cs", f"o/ADP černých/ADJ/černý dírách/NOUN/díra/{features('Loc', 'Fem', 'Plur')}", "černá díra"),
        (
            "cs",
            f"s/ADP nečistým/ADJ/čistý/Polarity=Neg pivem/NOUN/pivo/{features('Ins', 'Neut')}",
            "nečisté pivo",
        ),
        ("fr", "les/DET chevaux/NOUN/cheval/Number=Plur principaux/ADJ/principal", "cheval principal"),
        (
            "fr",
            "les/DET pompes/NOUN/pompe/Number=Plur à/ADP palettes/NOUN/palette/Number=Plur",
            "pompe à palettes",
        ),
        ("fr", "les/DET droits/NOUN/droit/Number=Plur civiques/ADJ/civique", "droits civiques"),
        ("nl", "het/DET grote/ADJ/groot vermogen/NOUN//Gender=Neut", "groot vermogen"),
        (
            "pl",
            "do/ADP zarządzania/NOUN/zarządzać/Case=Gen ryzykiem/NOUN/ryzyko/Case=Ins",
            "zarządzanie ryzykiem",
        ),
        ("de", "mit/ADP Tasten/NOUN/Tast/Number=Plur", "Taste"),
        ("de", "für/ADP Alias/NOUN/Alia/Case=Acc", "Alias"),
        ("de", "des/DET Lernprozesses/NOUN/Lernprozeß/Case=Gen", "Lernprozess"),
        ("en", "the/DET glass/NOUN syringes/NOUN/syrinx/Number=Plur", "glass syringe"),
        # With no gender, no adjective is made up.
        ("de", "mit/ADP kalten/ADJ/kalt Rohren/NOUN/Rohr/Case=Dat|Number=Plur", "kalten Rohren"),
    ],
)
def test_a_dictionary_form_that_the_text_lacks(lang, sentence, term):
    assert term in terms(tagged(lang, sentence), lang=lang)


def test_an_adjective_that_belongs_to_another_noun_makes_no_term():
    docs = tagged(
        "fr",
        "les/DET plans/NOUN/plan/Number=Plur de/ADP travail/NOUN//Number=Sing nouveaux/ADJ/nouveau/Number=Plur",
    )
    assert "travail nouveaux" not in terms(docs, lang="fr")
    assert "travail nouveaux" in terms(docs, lang="fr", fragments=True)


def test_capitals_and_plurals():
    found = terms(
        [
            "Solar Panels\n\nPressure valves leak. We sell the solar panels in New York. New York is far.",
            "They defend human rights. The United Nations met. She has Parkinson's disease. We use SQL queries.",
        ]
    )
    expected = {"solar panel", "pressure valve", "New York", "human rights", "United Nations", "SQL query"}
    assert expected | {"Parkinson's disease"} <= set(found)


def test_a_much_used_plural_stays():
    assert terms(["We like the special effects."] * 3) == ["special effect"]
    assert terms(["We like the special effects."] * 30) == ["special effects"]


@pytest.mark.parametrize("attr", ["lower", "orth"])
def test_other_attributes_are_literal(attr):
    texts = ["We saw the solar panels.", "We saw a solar panel."]
    assert sorted(terms(texts, attr=attr)) == ["solar panel", "solar panels"]


def test_names_come_last_or_alone():
    texts = ["We met Ada Lovelace today."] * 9 + ["They cleaned the fuel pump."]
    assert [(row.term, row.kind) for row in discover(texts)] == [
        ("fuel pump", "term"),
        ("Ada Lovelace", "name"),
    ]
    assert terms(texts, kind="term") == ["fuel pump"]
    assert terms(texts, kind="name", min_score=0.01) == ["Ada Lovelace"]
    with pytest.raises(MweError, match="by their tags"):
        terms(texts, kind="name", ngrams=2)


def test_a_compound_outranks_a_commoner_simple_noun():
    docs = tagged(
        "de",
        *["Wir/PRON sehen/VERB das/DET Haus/NOUN"] * 6,
        *["Wir/PRON sehen/VERB die/DET Wasserpumpe/NOUN"] * 2,
    )
    assert terms(docs, lang="de") == ["Wasserpumpe", "Haus"]
    assert terms(docs, lang="de", min_length=2) == []
