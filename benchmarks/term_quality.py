"""Prints the quality figures for ranked lists and for the ruler, as Markdown tables.

python benchmarks/term_quality.py DATA genia|acter|jate|streusle
"""

import sys
import warnings
from pathlib import Path
from statistics import mean
from tempfile import TemporaryDirectory

import spacy_mwe
from spacy_mwe import discover, evaluate, learn
from spacy_mwe.languages.spelling import comparable

DOMAINS = ("corp", "equi", "htfl", "wind")
PAPER_F = {1: 28.9, 2: 30.6, 5: 11.8}
PAPER_PREPARATION = {"truecase": True, "split_words": True, "skip_acronyms": True}


def print_row(*cells: object) -> None:
    print(
        "| " + " | ".join(f"{100 * c:.1f}" if isinstance(c, float) else str(c) for c in cells) + " |",
        flush=True,
    )


def print_header(*names: str) -> None:
    print()
    print_row(*names)
    print("|---" + "|--:" * (len(names) - 1) + "|")


def genia(data: Path, scratch: Path) -> None:
    train, test = (data / "genia" / name for name in ("train.cupt.gz", "test.cupt"))
    known, gold = (data / "genia" / f"{split}.terms.txt" for split in ("train", "test"))
    ours = learn(train, known, folds=2).ranker
    print_header("Set-up", "`--min-count`", "Precision", "Recall", "F", "F in the paper")
    for count, published in PAPER_F.items():
        paper = learn(train, known, classifier="svm", folds=2, min_count=count, **PAPER_PREPARATION).ranker
        for name, ranker, options in [("Default", ours, {}), ("The paper's", paper, PAPER_PREPARATION)]:
            scores = evaluate(discover(test, rank=ranker, min_count=count, min_score=0.5, **options), gold)
            print_row(
                name,
                count,
                scores["precision"],
                scores["recall"],
                scores["f"],
                f"{published}" if options else "",
            )


def terms_without_names(domain: Path) -> list[dict[str, str]]:
    rows = (line.split("\t") for line in (domain / "terms.tsv").read_text("utf-8").splitlines())
    return [{"term": term} for term, kind in rows if kind != "Named_Entity"]


def list_scores(rows: list[dict], gold: list[dict[str, str]]) -> tuple[int, float]:
    """How many of the top 100 are terms, and the average precision of the rows that have several words."""
    top = evaluate(rows[:100], gold)["precision"]
    longer = [row for row in rows if any(" " in comparable(form) for form in row["forms"])]
    return round(100 * top), evaluate(longer, gold, min_length=2)["average_precision"]


def acter(data: Path, scratch: Path) -> None:
    print_header("Domain", "Terms in the top 100", "Average precision", "The same by C-value", "By frequency")
    indexes = {}
    for lang, folder in [("en", "acter"), ("fr", "acter-fr"), ("nl", "acter-nl")]:
        table = []
        for domain in sorted((data / folder).glob("*/")):
            index = spacy_mwe.index(domain / "texts", scratch / f"{lang}-{domain.name}", lang=lang)
            indexes[lang, domain.name] = index
            lists = (
                discover(index, min_count=1, rank=rank).to_polars() for rank in (None, "c_value", "count")
            )
            terms = terms_without_names(domain)
            ours, *others = (list_scores(each.select("term", "forms").to_dicts(), terms) for each in lists)
            table.append([*ours, *(precision for _, precision in others)])
            print_row(f"{lang} {domain.name}", *table[-1])
        if table:
            top, *precisions = map(mean, zip(*table))
            print_row(f"{lang}, mean", f"{top:.1f}", *precisions)
    gold = {name: data / "acter" / name / "terms.tsv" for name in DOMAINS}
    others, words = [name for name in DOMAINS if name != "htfl"], {"attr": "lower", "min_length": 1}
    print_header("Learnt on the other three, with", "Precision on htfl", "Recall", "F")
    for title, features in [("all features", None), ("`--features=-words`", ["-words"])]:
        ranker = learn(
            [indexes["en", name].path for name in others],
            [gold[name] for name in others],
            features=features,
            **words,
        ).ranker
        scores = evaluate(
            discover(indexes["en", "htfl"], rank=ranker, min_count=1, min_score=0.5, **words), gold["htfl"]
        )
        print_row(title, scores["precision"], scores["recall"], scores["f"])


def jate(data: Path, scratch: Path) -> None:
    """Every ranker of JATE that needs no training, on its own candidates. Any of a term's forms may match."""
    import jate as peer

    names = "tfidf cvalue ncvalue attf ttf basic combobasic chi_square rake ridf weirdness termex glossex nmf".split()  # noqa: SIM905
    warnings.simplefilter("ignore")
    print_header("Domain", "JATE's best algorithm", "Average precision")
    for domain in DOMAINS:
        texts = str(data / "acter" / domain / "texts")
        precisions = {}
        for name, result in peer.compare(texts, algorithms=names, min_frequency=1).items():
            rows = [
                {"term": t.string, "forms": sorted(t.surface_forms)}
                for t in result
                if " " in t.string.replace("-", " ")
            ]
            precisions[name] = list_scores(rows, terms_without_names(data / "acter" / domain))[1]
        print_row(domain, *max(precisions.items(), key=lambda pair: pair[1]))


def streusle(data: Path, scratch: Path) -> None:
    """The ruler, with the lemmas of the training split's expressions as bare strings."""
    spacy_mwe.convert(data / "streusle/train.cupt", scratch / "train.spacy")
    docs = spacy_mwe.index(scratch / "train.spacy", scratch / "index").docs()
    lexicon = {
        " ".join(t.lemma_ or t.text for t in e.tokens) for doc in docs for e in spacy_mwe.expressions(doc)
    }
    print_header("Split", "Precision", "Recall", "F")
    for split in ("dev", "test"):
        gold = data / "streusle" / f"{split}.cupt"
        spacy_mwe.annotate(gold, scratch / "out.cupt", lexicon=sorted(lexicon), lang="en")
        scores = evaluate(scratch / "out.cupt", gold)["mwe"]
        print_row(split, scores["precision"], scores["recall"], scores["f"])


if __name__ == "__main__":
    with TemporaryDirectory() as folder:
        {each.__name__: each for each in (genia, acter, jate, streusle)}[sys.argv[2]](
            Path(sys.argv[1]), Path(folder)
        )
