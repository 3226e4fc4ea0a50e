"""The figures of docs/spelling-variants.md: python benchmarks/czech_quality.py [inflection|classifier|variants]..."""

import gzip
import sys
from collections import defaultdict
from pathlib import Path

from harness import DATA, cached, tokenized_reviews

import spacy_mwe
from spacy_mwe.formats.list_reader import read_entries
from spacy_mwe.glossary.inflection import Paradigms

CZECH = DATA / "czech"
HUNSPELL, ENGLISH_WORDS = Path("/usr/share/hunspell/cs_CZ.dic"), Path("/usr/share/dict/american-english")
GENDERS = {
    ("Masc", "Inan"): "masculine",
    ("Masc", "Anim"): "animate",
    ("Fem", None): "feminine",
    ("Neut", None): "neuter",
}


def noun_forms(paths: list[Path]) -> dict[tuple[str, str], set[str]]:
    """The forms of each common noun, under its lemma and gender. Vocatives and abbreviations are left out."""
    nouns = defaultdict(set)
    for path in paths:
        with gzip.open(path, "rt", encoding="utf-8") as stream:
            for cells in (line.split("\t") for line in stream):
                if len(cells) == 10 and cells[3] == "NOUN":
                    features = dict(pair.split("=") for pair in cells[5].split("|") if "=" in pair)
                    if features.get("Case") != "Voc" and "Abbr" not in features:
                        gender = GENDERS.get((features.get("Gender"), features.get("Animacy")), "")
                        nouns[cells[2].lower(), gender].add(cells[1].lower())
    return nouns


def score_inflection(nouns: dict[tuple[str, str], set[str]], with_gender: bool) -> dict[str, float]:
    """A noun is covered if it gets a paradigm, right or wrong. Each distinct form counts once."""
    paradigms = Paradigms.load("cs")
    covered = attested = generated = inflected = inflected_generated = made = 0
    for (lemma, gender), forms in nouns.items():
        if declension := paradigms.decline(lemma, gender * with_gender):
            covered, made = covered + 1, made + len(declension.cases)
            attested += len(forms)
            generated += len(forms & declension.cases.keys())
            inflected += len(forms - {lemma})
            inflected_generated += len((forms - {lemma}) & declension.cases.keys())
    return {
        "nouns covered": covered / len(nouns),
        "attested forms generated": generated / attested,
        "those other than the lemma": inflected_generated / inflected,
        "forms per noun": made / covered,
    }


def inflection() -> None:
    treebanks = sorted((CZECH / "treebanks").glob("*.conllu.gz"))
    for name, paths in [
        ("all treebanks", treebanks),
        ("test files", [p for p in treebanks if "test" in p.name]),
    ]:
        nouns = noun_forms(paths)
        for with_gender in (True, False):
            scores = ", ".join(
                f"{key} {value:.3f}" for key, value in score_inflection(nouns, with_gender).items()
            )
            print(
                f"{name}, {len(nouns):,} nouns, gender {'given' if with_gender else 'from the ending'}: {scores}"
            )


def classifier() -> None:
    index = cached(
        "czech-treebanks.index",
        lambda path: spacy_mwe.index(CZECH / "treebanks", path, lang="cs", attr="lower"),
    )
    labels = CZECH / "bigrams.tsv"
    sources = {"wordfreq": {}}
    if HUNSPELL.exists() and ENGLISH_WORDS.exists():
        sources["Hunspell and a word list"] = {"dictionary": HUNSPELL, "foreign": ENGLISH_WORDS}

    def show(name: str, **settings: object) -> None:
        report = spacy_mwe.learn(index, labels, attr="lower", folds=4, jobs=1, **settings).report
        print(f"{name}: accuracy {report['accuracy']:.3f} on {report['accepted']} + {report['rejected']}")

    show("six measures", recipe="neverilova", features=["six_measures"])
    for source, words in sources.items():
        for groups in (["homographs"], ["oov"], ["homographs", "oov"]):
            show(
                f"with {' and '.join(groups)}, {source}",
                recipe="neverilova",
                features=["six_measures", *groups],
                **words,
            )
        show(f"default model, {source}", **words)
    show(
        "default model, without the treebanks' tags",
        features=["-pattern", "-context", "-nesting", "-default_ranker", "-words"],
    )
    spelled = spacy_mwe.discover(index, ngrams=2, attr="lower", min_count=1, jobs=1)
    is_capitalised = {row.key: row.term.split()[-1][0].isupper() for row in spelled}
    rows = read_entries(labels)
    right = sum(is_capitalised.get(row.term, False) == row.label for row in rows)
    print(f"the second word is capitalised: accuracy {right / len(rows):.3f}")


def variants() -> None:
    czech = cached(
        "czech-reviews.index",
        lambda path: spacy_mwe.index(CZECH / "reviews.txt.gz", path, lang="cs", model="blank"),
    )
    searches = [
        ("Czech", czech, {}, "happy end, road movie, sci fi, kung fu, talk show, slow motion"),
        ("Czech, --min-count 1", czech, {"min_count": 1}, "happy end, tom a"),
        ("Czech, --min-spellings 2", czech, {"min_spellings": 2}, "happy end, tom a"),
        ("English", tokenized_reviews(), {}, "story line, film maker, rip off, fairy tale"),
    ]
    for name, index, settings, wanted in searches:
        ranks = {
            row.key: rank for rank, row in enumerate(spacy_mwe.discover(index, variants=True, **settings), 1)
        }
        print(
            f"{name}, of {len(ranks):,}:", ", ".join(f"{key} {ranks.get(key)}" for key in wanted.split(", "))
        )


if __name__ == "__main__":
    parts = {part.__name__: part for part in (variants, classifier, inflection)}
    for name in sys.argv[1:] or parts:
        parts[name]()
