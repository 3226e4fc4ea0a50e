"""Train the tagger on each corpus, and print its scores on the test split as a Markdown table.

python benchmarks/tagger_quality.py DATA [ROW...] [--seeds 3] [--wordnet DIR] [--index DIR]

DATA holds streusle/{train,dev,test}.cupt and parseme/LANG/{train,dev,test}.cupt.gz. The row "streusle-index"
needs --index, and "streusle-transformer" the "transformers" extra. "english" scores the shipped
tagger, and "speed" times it against en_core_web_sm, on the text of STREUSLE's training split.
"""

import argparse
import time
from collections import defaultdict
from pathlib import Path
from statistics import mean
from tempfile import TemporaryDirectory

import spacy
from idiom_quality import read, touches_most

import spacy_mwe

CONFIGS = Path(__file__).parent.parent / "configs"
DEFAULT_ROWS = ["streusle", "streusle-sm", "streusle-md", "en", "hr", "fa", "cs"]


def splits_and_settings(row, arguments):
    corpus, _, variant = row.partition("-")
    pattern = "streusle/{}.cupt" if corpus == "streusle" else f"parseme/{corpus}/{{}}.cupt.gz"
    train, dev, test = (arguments.data / pattern.format(split) for split in ("train", "dev", "test"))
    settings = {
        "": {},
        "sm": {"model": "en_core_web_sm"},
        "md": {"model": "en_core_web_md"},
        "index": {"index": arguments.index},
        "transformer": {"model": "en_core_web_sm", "config": CONFIGS / "tagger_transformer.cfg"},
    }[variant]
    idioms = arguments.data / "idioms/en-wiktionary-idioms.txt"
    settings["lexicon"] = {"streusle": [arguments.wordnet, idioms], "en": arguments.wordnet}.get(corpus)
    if variant == "transformer":
        import torch

        # bfloat16 products, which are three times as fast on a processor that has them.
        torch.set_float32_matmul_precision("medium")
    return train, test, settings | {"dev": dev if dev.exists() else None}


def measure(row, arguments, folder):
    train, test, settings = splits_and_settings(row, arguments)
    runs = []
    for seed in range(arguments.seeds):
        start = time.perf_counter()
        report = spacy_mwe.train(train, folder / row, seed=seed, **settings)
        seconds = time.perf_counter() - start
        spacy_mwe.annotate(test, folder / "predicted.cupt", tagger=folder / row, jobs=1)
        scores = spacy_mwe.evaluate(folder / "predicted.cupt", test, train=train)
        shares = [scores["mwe"][name] for name in ("f", "precision", "recall")]
        shares += [scores["gappy"]["f"], scores["unseen"]["f"], report.f, report.proposal_recall]
        runs.append([100 * share for share in shares] + [seconds])
    f, *others, seconds = map(mean, zip(*runs))
    each = ", ".join(f"{run[0]:.1f}" for run in runs)
    return [row, f"{f:.1f}", each, *(f"{value:.1f}" for value in others), f"{seconds:.0f}"]


def score_english(arguments, folder):
    """The shipped tagger, on the files' tokens with en_core_web_sm's annotation."""
    for name, kind in [
        ("streusle/dev.cupt", "mwe"),
        ("streusle/test.cupt", "mwe"),
        ("tweets/dev.iob", "link"),
    ]:
        spacy_mwe.annotate(arguments.data / name, folder / "predicted.cupt", tagger="english", jobs=1)
        scores = spacy_mwe.evaluate(folder / "predicted.cupt", arguments.data / name)[kind]
        print(
            f"{name}, by {kind}:",
            ", ".join(f"{each} {100 * scores[each]:.1f}" for each in ("precision", "recall", "f")),
        )
    nlp, marked = spacy.load("en_core_web_sm"), defaultdict(list)
    nlp.add_pipe("mwe_english")
    rows, _ = read(arguments.data, "en-magpie")
    for row, doc in zip(rows, nlp.pipe(row["text"] for row in rows)):
        (gold,) = row["mwes"]
        marked[gold["usage"]].append(any(touches_most(each.tokens, gold) for each in doc._.mwes))
    print(
        "MAGPIE:",
        ", ".join(f"{usage} uses marked {100 * mean(flags):.1f}" for usage, flags in marked.items()),
    )


def time_english(arguments, folder):
    train = arguments.data / "streusle/train.cupt"
    nlp, start = spacy.load("en_core_web_sm"), time.perf_counter()
    tagger, loaded = nlp.add_pipe("mwe_english"), time.perf_counter()
    nlp("The first call compiles the entries.")
    print(f"add_pipe {loaded - start:.2f} s, the first call {time.perf_counter() - loaded:.2f} s")
    lines = train.read_text("utf-8").splitlines()
    sentences = [line.removeprefix("# text = ") for line in lines if line.startswith("# text = ")]
    paragraphs = [" ".join(sentences[start : start + 15]) for start in range(0, len(sentences), 15)]
    for name, texts, size in [
        ("paragraphs through nlp.pipe", paragraphs, nlp.batch_size),
        ("sentences through nlp.pipe", sentences, nlp.batch_size),
        ("paragraphs one at a time", paragraphs, 1),
        ("sentences one at a time", sentences, 1),
    ]:
        start = time.process_time()
        docs = list(nlp.pipe(texts, disable=["mwe_english"], batch_size=size))
        middle = time.process_time()
        list(tagger.pipe(docs, batch_size=size))
        base, added = middle - start, time.process_time() - middle
        print(f"{name}: en_core_web_sm {base:.2f} s, the tagger {added:.2f} s more ({added / base:.0%})")


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("data", type=Path)
    parser.add_argument("rows", nargs="*", default=DEFAULT_ROWS)
    parser.add_argument("--seeds", type=int, default=3)
    parser.add_argument("--wordnet", type=Path, default=Path("/usr/share/wordnet"))
    parser.add_argument("--index", type=Path)
    parser.add_argument("--keep", type=Path, help="a folder for the last pipeline of each row")
    arguments = parser.parse_args()
    if "streusle-index" in arguments.rows and arguments.index is None:
        parser.error("streusle-index needs --index")
    print("| Data | F | By seed | P | R | Gappy F | Unseen F | Dev F | Dev proposal recall | Seconds |")
    print("|---" * 10 + "|")
    with TemporaryDirectory() as scratch:
        for row in arguments.rows:
            if row in ("english", "speed"):
                (score_english if row == "english" else time_english)(arguments, Path(scratch))
            else:
                cells = measure(row, arguments, arguments.keep or Path(scratch))
                print(f"| {' | '.join(cells)} |", flush=True)


if __name__ == "__main__":
    main()
