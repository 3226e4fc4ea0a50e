"""The rules of other languages, on given annotation."""

import pytest
import spacy
from tagged_text import tagged

import spacy_mwe


def found(lang, entry, doc):
    ruler = spacy.blank(lang).add_pipe("mwe_ruler")
    ruler.add_entries([entry])
    return [expression.text for expression in ruler(doc)._.mwes]


FIRST, THIRD = "Number=Sing|Person=1|VerbForm=Fin", "Number=Sing|Person=3|VerbForm=Fin"
CASES = [
    ("de", "anrufen", "Ich/PRON rufe/VERB/rufen dich/PRON morgen/ADV an/ADP", ["rufe an"]),
    ("de", "anrufen", "Er/PRON hat/AUX mich/PRON angerufen/VERB/anrufen", ["angerufen"]),
    ("de", "anrufen", "Ich/PRON rufe/VERB/rufen an/ADP der/DET Tür/NOUN", []),
    ("de", "hinweisen", "Es/PRON gibt/VERB/geben Hinweise/NOUN/Hinweis", []),
    ("de", "zusagen", "Er/PRON hat/AUX nichts/PRON zu/PART sagen/VERB", []),
    ("de", "sich freuen", "Wir/PRON freuen/VERB uns/PRON", ["freuen uns"]),
    ("de", "sich freuen", f"Das/PRON freut/VERB/freuen/{THIRD} mich/PRON", []),
    (
        "de",
        "jdn. auf den Arm nehmen",
        "Du/PRON nimmst/VERB/nehmen mich/PRON auf/ADP den/DET Arm/NOUN",
        ["nimmst auf den Arm"],
    ),
    ("de", "in das Auge fallen", "Es/PRON fiel/VERB/fallen ins/ADP Auge/NOUN", ["fiel ins Auge"]),
    (
        "fr",
        "se rendre compte",
        f"Je/PRON ne/ADV me/PRON rends/VERB/rendre/{FIRST} pas/ADV compte/NOUN",
        ["me rends compte"],
    ),
    ("fr", "se rendre compte", "Nous/PRON rendons/VERB/rendre compte/NOUN", []),
    (
        "fr",
        "se rendre compte",
        "Nous/PRON nous/PRON rendons/VERB/rendre compte/NOUN",
        ["nous rendons compte"],
    ),
    ("fr", "se pouvoir", "Cela/PRON peut/VERB/pouvoir se/PRON faire/VERB", []),
    ("fr", "jouer un rôle", "Il/PRON joue/VERB un/DET grand/ADJ rôle/NOUN", ["joue un rôle"]),
    (
        "fr",
        "casser les pieds à qqn",
        "Il/PRON me/PRON casse/VERB/casser les/DET pieds/NOUN/pied",
        ["me casse les pieds"],
    ),
    ("es", "darse cuenta", "Se/PRON dio/VERB/dar cuenta/NOUN", ["Se dio cuenta"]),
    ("es", "darse cuenta", "Sin/ADP darme/VERB/dar cuenta/NOUN", ["darme cuenta"]),
    ("es", "darse cuenta", f"Me/PRON da/VERB/dar/{THIRD} cuenta/NOUN", []),
    ("de", "einschalten", "Schalten/NOUN/Schalter Sie/PRON es/PRON ein/ADP", ["Schalten ein"]),
    ("de", "Angst haben/bekommen", "Er/PRON hat/VERB/haben Angst/NOUN", ["hat Angst"]),
    ("de", "freuen, sich", "Er/PRON freut/VERB/freuen sich/PRON", ["freut sich"]),
    ("fr", "dépêcher (se)", "Dépêche-toi/PROPN", ["Dépêche-toi"]),
    (
        "fr",
        "ne pas mâcher ses mots",
        "Il/PRON ne/ADV mâche/VERB pas/ADV ses/DET mots/NOUN/mot",
        ["mâche pas mots"],
    ),
    ("fr", "mur du son", "Le/DET mur/NOUN de/ADP sa/DET/son maison/NOUN", []),
    ("es", "darse cuenta", "Date/PROPN cuenta/NOUN", ["Date cuenta"]),
    ("es", "tener en cuenta", "Téngalo/PROPN en/ADP cuenta/NOUN", ["Téngalo en cuenta"]),
    ("es", "irse", "Se/PRON fue/VERB/ser", ["Se fue"]),
    ("nl", "opbellen", "Hij/PRON belt/VERB/belt haar/PRON op/ADP", ["belt op"]),
    ("es", "depender de", "Depende/VERB/depender del/ADP tiempo/NOUN", ["Depende del"]),
]


@pytest.mark.parametrize(("lang", "entry", "text", "expected"), CASES)
def test_with_tags_alone(lang, entry, text, expected):
    assert found(lang, entry, tagged(lang, text)[0]) == expected


@pytest.mark.parametrize(("head", "expected"), [(4, ["Decyzję podjął"]), (2, [])])
def test_any_language_with_a_parse(head, expected):
    (doc,) = tagged("pl", "Decyzję/NOUN/decyzja w/ADP sprawie/NOUN/sprawa wczoraj/ADV podjął/VERB/podjąć")
    for token, own, link in zip(
        doc, [head, 2, 4, 4, 4, 4], ["obj", "case", "obl", "advmod", "ROOT", "punct"]
    ):
        token.head, token.dep_ = doc[own], link
    assert found("pl", "podjąć decyzja", doc) == expected


@pytest.mark.parametrize(
    ("lang", "entry", "text"),
    [
        ("tr", "ılık içecek", "ILIK İÇECEK"),
        ("de", "große Straße", "GROSSE STRASSE"),
        ("el", "άλλος κόσμος", "ΑΛΛΟΣ ΚΟΣΜΟΣ"),
        ("fr", "chef-d'œuvre", "chef-d'oeuvre"),
        ("ar", "كتاب جديد", "كِتَاب جَدِيد"),
        ("zh", "机器学习", "机器学习"),
    ],
)
def test_spellings_are_the_same_to_the_ruler_and_the_index(lang, entry, text, tmp_path):
    assert found(lang, entry, spacy.blank(lang)(text)) == [text]
    assert spacy_mwe.index([{"text": text}], tmp_path / "index", lang=lang, model="blank").count(entry) == 1
