"""The figures of docs/count-sources.md: what the English reviews do to the ranking of ACTER's `corp` domain."""

from functools import partial

from harness import DATA, cached, tokenized_reviews

import spacy_mwe

RANKED, LEARNT_FROM = "corp", "equi"


def domain(name: str) -> spacy_mwe.Index:
    build = partial(spacy_mwe.index, DATA / "acter" / name / "texts", model="en_core_web_sm")
    return spacy_mwe.Index(cached(f"acter-{name}.index", build))


def main() -> None:
    reviews = {"reviews": tokenized_reviews()}
    learn = partial(spacy_mwe.learn, domain(LEARNT_FROM), DATA / "acter" / LEARNT_FROM / "terms.tsv")
    rankings = {
        f"`--rank {name}`": name
        for name in ("count", "log_likelihood", "log_ratio_reviews", "keyness_reviews", "default")
    }
    for label, groups in [("measures only", ["measures", "sources"]), ("all features", None)]:
        rankings[f"Learnt, {label}"] = learn(features=groups).ranker
        rankings[f"Learnt, {label}, with `--compare`"] = learn(features=groups, compare=reviews).ranker
    print("| Ranking | Precision at 100 | At 500 | Average precision |\n|---|---|---|---|")
    tops = {}
    for label, rank in rankings.items():
        candidates = spacy_mwe.discover(domain(RANKED), rank=rank, compare=reviews)
        scores = spacy_mwe.evaluate(candidates, DATA / "acter" / RANKED / "terms.tsv", min_length=2)
        figures = [scores["precision_at"]["100"], scores["precision_at"]["500"], scores["average_precision"]]
        print(f"| {label} | " + " | ".join(f"{100 * figure:.1f}" for figure in figures) + " |", flush=True)
        tops[rank if isinstance(rank, str) else label] = candidates.head(200)["term"].to_list()
    print(f"\n{len(candidates):,} candidates, holding {scores['coverage']:.1%} of the multiword gold terms")
    for first, second in [("count", "keyness_reviews"), ("keyness_reviews", "count")]:
        only = [term for term in tops[first] if term not in tops[second]]
        print(f"In the top 200 by {first} and not by {second}:", ", ".join(only[:8]))


if __name__ == "__main__":
    main()
