"""How many terms align translates as the gold pairs do, and how many faults check finds.

python benchmarks/translation_quality.py DATA

DATA/memories holds NAME-LANG.tmx.gz, and NAME-LANG.gold.tsv with the columns `term` and `gold`.
"""

import random
import re
import sys
from pathlib import Path
from statistics import mean

import polars as pl

import spacy_mwe
from spacy_mwe.formats.input_file import InputFile
from spacy_mwe.formats.memories.reading import read_pairs

FAULTS = 200


def plain(text: str | None) -> str:
    return " ".join(re.findall(r"\w+", (text or "").lower()))


def share_right(memory: Path, gold: pl.DataFrame, to: str) -> tuple[float, float]:
    """With any inflection that was seen, and in the dictionary form alone."""
    found = spacy_mwe.align(memory, to=to, terms=gold["term"].to_list())
    rows = [
        (plain(best), {*map(plain, (forms or "").split(" | "))}, {*right.split(" | ")})
        for best, forms, right in zip(found["translation"], found["translation_forms"], gold["gold"])
    ]
    return mean(bool({best, *forms} & right) for best, forms, right in rows), mean(
        best in right for best, _, right in rows
    )


def checked(memory: Path, gold: pl.DataFrame, to: str) -> tuple[int, float, int, int]:
    """Removes the gold translation from some segments, or puts another term's in its place."""
    pairs = [[pair.source, pair.target] for pair in read_pairs(InputFile(memory, ""), to) if pair.target]
    chance, patterns = random.Random(0), {}
    for term, right in gold.iter_rows():
        patterns[term] = re.compile(
            r"\b(" + "|".join(each.replace(" ", r"\W+") for each in right.split(" | ")) + r")\b", re.I
        )
    uses = {
        number: term
        for number, (source, target) in enumerate(pairs)
        for term in sorted(patterns, key=len)
        if re.search(rf"\b{term}\b", source.replace("-", " "), re.I) and patterns[term].search(target)
    }
    broken = chance.sample(sorted(uses), min(FAULTS, len(uses)))
    for turn, number in enumerate(broken):
        other = chance.choice(gold.filter(pl.col("term") != uses[number])["gold"]).split(" | ")[0]
        pairs[number][1] = patterns[uses[number]].sub(other if turn % 2 else "…", pairs[number][1])
    glossary = gold.rename({"gold": to})
    found = spacy_mwe.check(list(map(tuple, pairs)), glossary=glossary, to=to)
    reported = {int(name.removeprefix("pair ")) - 1 for name in found["file"]}
    return (
        len(broken),
        mean(number in reported for number in broken),
        len(reported - {*broken}),
        len(reported & uses.keys() - {*broken}),
    )


if __name__ == "__main__":
    print(
        "| Memory | Terms | Right | Right as cited | Faults | Found | Others reported | Of those, with a gold pair |"
    )
    print("|---" + "|--:" * 7 + "|")
    shares = []
    for memory in sorted(Path(sys.argv[1], "memories").glob("*.tmx*")):
        name = memory.name.partition(".")[0]
        gold = pl.read_csv(memory.with_name(f"{name}.gold.tsv"), separator="\t", quote_char=None)
        right, cited = share_right(memory, gold, name[-2:])
        faults, found, others, doubtful = checked(memory, gold, name[-2:])
        shares.append(right)
        print(
            f"| {name} | {len(gold)} | {right:.1%} | {cited:.1%} | {faults} | {found:.1%} | {others} | {doubtful} |",
            flush=True,
        )
    print(f"| Mean | | {mean(shares):.1%} | | | | | |")
