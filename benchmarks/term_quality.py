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


def acter(data: Path, scratch: Path) -> None:
    indexes = {name: spacy_mwe.index(data / "acter" / name / "texts", scratch / name) for name in DOMAINS}
    gold = {name: data / "acter" / name / "terms.tsv" for name in DOMAINS}
    print_header("Domain", "Default ranking", "C-value", "Frequency", "Coverage")
    table = []
    for name, index in indexes.items():
        lists = (discover(index, attr="lower", min_count=1, rank=rank) for rank in (None, "c_value", "count"))
        scores = [evaluate(ranked, gold[name], min_length=2) for ranked in lists]
        table.append([*(each["average_precision"] for each in scores), scores[0]["coverage"]])
        print_row(name, *table[-1])
    print_row("Mean", *map(mean, zip(*table)))

    others, words = [name for name in DOMAINS if name != "htfl"], {"attr": "lower", "min_length": 1}
    print_header("Learnt on the other three, with", "Precision on htfl", "Recall", "F")
    for title, features in [("all features", None), ("`--features=-words`", ["-words"])]:
        ranker = learn(
            [indexes[name].path for name in others],
            [gold[name] for name in others],
            features=features,
            **words,
        ).ranker
        scores = evaluate(
            discover(indexes["htfl"], rank=ranker, min_count=1, min_score=0.5, **words), gold["htfl"]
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
            precisions[name] = evaluate(rows, data / "acter" / domain / "terms.tsv", min_length=2)[
                "average_precision"
            ]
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
