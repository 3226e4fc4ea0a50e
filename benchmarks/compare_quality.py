"""The figures of docs/count-sources.md: what the English reviews do to the ranking of ACTER's `corp` domain."""

from functools import partial

from harness import DATA, cached, tokenized_reviews

import spacy_mwe

RANKED, LEARNT_FROM = "corp", "equi"


def domain(name: str) -> spacy_mwe.Index:
    build = partial(spacy_mwe.index, DATA / "acter" / name / "texts", model="en_core_web_sm")
    return spacy_mwe.Index(cached(f"acter-{name}.index", build))


def report(label: str, **options: object) -> spacy_mwe.Candidates:
    candidates = spacy_mwe.discover(domain(RANKED), compare={"reviews": tokenized_reviews()}, **options)
    scores = spacy_mwe.evaluate(candidates, DATA / "acter" / RANKED / "terms.tsv", min_length=2)
    figures = [scores["precision_at"]["100"], scores["precision_at"]["500"], scores["average_precision"]]
    cells = [label, f"{len(candidates):,}", *(f"{100 * figure:.1f}" for figure in figures)]
    print(f"| {' | '.join(cells)} |", flush=True)
    return candidates


def main() -> None:
    print("| Ranking | Candidates | Precision at 100 | At 500 | Average precision |\n|---|---|---|---|---|")
    by_count, _, by_keyness = (
        report(f"`--ngrams 2-3 --rank {rank}`", ngrams="2-3", rank=rank)
        for rank in ("count", "log_ratio_reviews", "keyness_reviews")
    )
    for rank in ("count", "log_ratio_reviews", "keyness_reviews", "default"):
        report(f"`--rank {rank}`", rank=rank)
    learn = partial(spacy_mwe.learn, domain(LEARNT_FROM), DATA / "acter" / LEARNT_FROM / "terms.tsv")
    report("Learnt", rank=learn().ranker)
    report("Learnt with `--compare`", rank=learn(compare={"reviews": tokenized_reviews()}).ranker)
    for name, candidates in [("count", by_count), ("keyness", by_keyness)]:
        print(f"\nThe best n-grams by {name}:", " | ".join(candidates.head(6)["term"]))


if __name__ == "__main__":
    main()
