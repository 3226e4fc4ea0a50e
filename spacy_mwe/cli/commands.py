"""Each command calls the public function of its name, and shows the result.

It has all that function's arguments as flags. Those before its `*` are typed without one, and those that it
names without a default are required.
"""

import sys
from collections.abc import Callable
from importlib import import_module
from pathlib import Path
from textwrap import shorten
from typing import Any

from ..support.errors import MweError
from ..support.progress import log
from .printing import print_concordance, print_json, print_lines, print_table, printable
from .scores import print_classification, print_scores

_CANDIDATES_SHOWN = 25
_FEATURES_SHOWN = 12
_LINES_SHOWN = 50
_ABSENCES_EXPLAINED = 3
_EXAMPLE_WIDTH = 80


def public(name: str) -> Any:
    """Imported only now, so that no command waits for the libraries of another."""
    return getattr(import_module(f"..tasks.{name}", __package__), name)


def index(inputs: list[Path], *, output: Path, **options: Any) -> None:
    """Tag and index a corpus once, for all later commands."""
    built = public("index")(inputs, output, **options)
    log.info(f"%s holds {built.n_tokens:,} tokens in {built.n_documents:,} documents.", output)


def count(index: Path, phrases: list[str] | None = None, **options: Any) -> None:
    """Print how often each phrase, pattern or entry occurs."""
    if phrases == ["-"]:
        phrases = [line.strip() for line in sys.stdin if line.strip()]
    counts = public("count")(index, phrases, **options)
    if "by" in options:
        print_lines(
            f"{n}\t{printable(query)}\t{printable(value)}\t{rate:.2f}"
            for n, query, value, rate, _ in counts.iter_rows()
        )
        return
    queries = [*(phrases or options.get("pattern", ())), *options.get("entry", ())]
    print_lines(f"{n}\t{printable(query)}" for n, query in zip(counts, queries))
    for phrase in [phrase for n, phrase in zip(counts, phrases or ()) if not n][:_ABSENCES_EXPLAINED]:
        _explain_absence(index, phrase, options)


def _explain_absence(index: Path, phrase: str | None, options: dict[str, Any]) -> None:
    from ..index.index import Index
    from ..tasks.shared.asking import note_split_uses

    if phrase and phrase.startswith("[") and "pattern" not in options:
        log.warning("This was looked up as a phrase. A query goes after `pattern`.")
    elif phrase and not options.keys() & {"pattern", "where"}:
        note_split_uses(Index(index), phrase, options.get("attr"))


def kwic(
    index: Path,
    phrase: str | None = None,
    *,
    limit: int | None = None,
    window: int | None = None,
    width: int = 45,
    **options: Any,
) -> None:
    """Show a phrase, a pattern or an entry in context, with the source of each line."""
    if width < 1:
        raise MweError("`width` must be at least 1.")
    if limit is None and not options.keys() & {"output", "sample"}:
        limit = _LINES_SHOWN
    lines = public("kwic")(
        index, phrase, limit=limit or None, window=width // 3 + 1 if window is None else window, **options
    )
    if "output" in options:
        log.info(f"Wrote {len(lines):,} of {lines.total:,} matches to %s.", options["output"])
    elif len(lines) == lines.total:
        print_concordance(lines, width)
        log.info(f"Matches: {lines.total:,}.")
    else:
        print_concordance(lines, width)
        remedy = "" if "sample" in options else " --limit 0 shows all."
        log.info(
            f"These are {'' if 'sample' in options else 'the first '}{len(lines):,} of {lines.total:,} matches.{remedy}"
        )
    if not lines.total:
        _explain_absence(index, phrase, options)


def collocates(index: Path, word: str | None = None, **options: Any) -> None:
    """Rank the words that go with a word or an expression."""
    table = public("collocates")(index, word, **options)
    if "output" in options:
        log.info(f"Wrote {len(table):,} collocates to %s.", options["output"])
    elif len(table):
        best = table.head(options.get("top", _CANDIDATES_SHOWN)).select(
            "collocate", "relation", "count", "log_dice", "pmi", "t_score", "example"
        )
        print_table(
            best.columns,
            ([*row[:-1], shorten(row[-1], _EXAMPLE_WIDTH, placeholder=" …")] for row in best.iter_rows()),
        )
        if len(best) < len(table):
            log.info(f"These are the best {len(best)} of {len(table):,}. -o FILE.tsv writes them all.")
    if not len(table):
        log.info("No collocates were found.")
        _explain_absence(index, word, options)


def discover(inputs: list[Path], **options: Any) -> None:
    """Find and rank the expressions of a corpus."""
    candidates = public("discover")(inputs, **options)
    if not len(candidates):
        log.info("No candidates passed the filters. Try --min-count 1 or other patterns.")
    elif "output" in options:
        log.info(f"Wrote {len(candidates):,} candidates to %s.", options["output"])
    else:
        best = candidates.head(options.get("top", _CANDIDATES_SHOWN))
        names = ("term", "pos", "count", "spaced", "hyphenated", "joined", "score")
        shown = best.select(name for name in names if name in best.columns)
        print_table(shown.columns, shown.iter_rows())
        if len(best) < len(candidates):
            log.info(f"These are the best {len(best)} of {len(candidates):,}. -o FILE.tsv writes them all.")


def review(inputs: list[Path] | None = None, *, output: Path, **options: Any) -> None:
    """Write a page for accepting and rejecting candidates in a browser."""
    size = public("review")(inputs, output, **options)
    log.info(f"Wrote {size:,} candidates to %s. Open it in a browser.", output)


def learn(
    inputs: list[Path], *, labels: list[Path], output: Path, json: bool = False, **options: Any
) -> None:
    """Learn a ranker from a gold list or from your decisions."""
    report = public("learn")(inputs, labels, output, **options).report
    if json:
        print_json(report)
    else:
        print_lines(
            ["Learnt from {accepted:,} accepted and {rejected:,} rejected candidates.\n".format(**report)]
        )
        print_classification(f"{report['folds']}-fold cross-validation", report)
        print_lines([""])
        print_table(["Feature", "Importance"], list(report["features"].items())[:_FEATURES_SHOWN])
    log.info("Saved the ranker. Use it with: spacy-mwe discover INPUT --rank %s", output)


def agree(labels: list[Path], **options: Any) -> None:
    """Merge several people's labels by majority, and show how far they agree."""
    result = public("agree")(labels, **options)
    kappas = {"Fleiss' kappa": result.fleiss}
    kappas |= {f"Cohen's kappa, {one} and {other}": kappa for (one, other), kappa in result.cohen.items()}
    titles = ["Yes or no"] if result.fleiss.category is None else ["Yes or no", "Categories"]
    rows = (
        [name, *("undefined" if value is None else value for value in kappa[: len(titles)])]
        for name, kappa in kappas.items()
    )
    print_table(["", *titles], rows)
    disputed = result.disputed.select("term", "label", "category", "votes").rows()
    print_lines(["", f"{len(disputed):,} of {len(result.table):,} entries are disputed."])
    if disputed:
        rows = (
            [term, category or label or "none", ", ".join(votes)] for term, label, category, votes in disputed
        )
        print_table(["Term", "Majority", "Votes"], rows)
    if "output" in options:
        log.info("Wrote the merged labels to %s.", options["output"])


def inflect(lexicon: Path, *, output: Path, **options: Any) -> None:
    """Add the case forms of noun expressions to a lexicon."""
    table = public("inflect")(lexicon, output, **options)
    log.info(f"Inflected {table['paradigm'].count():,} of {len(table):,} rows into %s.", output)
    if doubtful := table["review"].count():
        log.info(f"Taken for nouns only by their head, with a note under 'review': {doubtful:,}.")


def align(inputs: list[Path], *, to: str, **options: Any) -> None:
    """Find the translations of terms in a translation memory."""
    table = public("align")(inputs, to=to, **options)
    summary = f"{table['translation'].count():,} of {len(table):,} terms have a translation."
    if "output" in options:
        log.info(f"Wrote %s. {summary}", options["output"])
        return
    best = table.head(options.get("top", _CANDIDATES_SHOWN)).select(
        "term", "translation", "translation_score", "alternatives"
    )
    print_table(
        ["term", "translation", "score", "alternatives"],
        (["" if cell is None else cell for cell in row] for row in best.iter_rows()),
    )
    log.info(summary + (" -o FILE.xlsx writes them all." if len(best) < len(table) else ""))


def check(inputs: list[Path], *, glossary: list[Path], **options: Any) -> None:
    """Report deprecated terms and missing translations. It exits with 1 if there are any, and with 2 on an error."""
    findings = public("check")(inputs, glossary=glossary, **options)
    if "output" in options:
        log.info(f"Wrote {len(findings):,} findings to %s.", options["output"])
    else:
        print_lines(printable(_in_words(**row)) for row in findings.iter_rows(named=True))
        log.info(f"Findings: {len(findings):,}.")
    if len(findings):
        sys.exit(1)


def _in_words(file: str, place: str, problem: str, term: str, use: str, text: str, translation: str) -> str:
    choices = " or ".join(f'"{each}"' for each in use.split(" | ") if each)
    if problem == "missing":
        return f'{file}:{place}: "{term}" is not translated as {choices}, in: {translation}'
    return f'{file}:{place}: "{term}" is deprecated.' + (f" Use {choices}." if choices else "")


def annotate(inputs: list[Path], *, output: Path, **options: Any) -> None:
    """Mark expressions in a corpus, from a lexicon, a tagger or patterns."""
    total = public("annotate")(inputs, output, **options)
    log.info(f"Marked {total:,} expressions in %s.", output)


def train(corpus: Path, *, output: Path, **options: Any) -> None:
    """Train a tagger that finds expressions in context, unseen ones too."""
    report = public("train")(corpus, output, **options)
    log.info("Saved %s. On the development data:", output)
    print_lines(f"{name}\t{value:.3f}" for name, value in vars(report).items())


def evaluate(predicted: Path, gold: Path, *, json: bool = False, **options: Any) -> None:
    """Score annotated text, a ranked list or a ranker against a gold standard."""
    (print_json if json else print_scores)(public("evaluate")(predicted, gold, **options))


def convert(source: Path, output: Path, **options: Any) -> None:
    """Convert a corpus or a list to another format."""
    public("convert")(source, output, **options)
    log.info("Wrote %s.", output)


# In the order of the work.
COMMANDS: dict[str, Callable[..., None]] = {
    each.__name__: each
    for each in (
        index,
        count,
        kwic,
        collocates,
        discover,
        review,
        learn,
        agree,
        inflect,
        align,
        check,
        annotate,
        train,
        evaluate,
        convert,
    )
}
