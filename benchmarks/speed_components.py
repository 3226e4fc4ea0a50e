"""The components beside spaCy's own matchers, on long documents and on single sentences."""

import subprocess
import sys
from collections.abc import Callable, Iterable, Iterator
from statistics import median

import spacy
from corpora import tagged
from harness import Row, timed
from spacy.matcher import Matcher, PhraseMatcher
from spacy.pipeline import SpanRuler
from spacy.tokens import Doc
from speed_discovery import PATTERN, nearly, spacy_matcher

import spacy_mwe
from spacy_mwe.tokens.docbin import table_to_docs

SENTENCE = (
    "The new wind turbine blades were tested in a large wind tunnel before the company looked them up again."
)
PARTICLES = ["up", "down", "out", "off", "on", "in", "over", "away"]


def run(
    docs: list[Doc], apply: Callable[[list[Doc]], Iterable[object]], repeats: int = 3
) -> tuple[float, int]:
    """The time to mark the docs, and the number of spans."""

    def mark() -> None:
        for _ in apply(docs):
            pass

    times = []
    for _ in range(repeats):
        for doc in docs:
            doc.spans.clear()
        times.append(timed(mark, 1)[0])
    return min(times), sum(len(doc.spans["mwe"]) for doc in docs)


def writing_spans(matcher: Matcher | PhraseMatcher) -> Callable[[list[Doc]], Iterable[object]]:
    return lambda docs: (doc.spans.__setitem__("mwe", matcher(doc, as_spans=True)) for doc in docs)


def compare(
    shape: str, docs: list[Doc], nlp: spacy.Language, entries: list[str], verbs: list[str]
) -> Iterator[Row]:
    def our_ruler(lexicon: object) -> Callable[[list[Doc]], Iterable[Doc]]:
        ruler = nlp.create_pipe("mwe_ruler", config={"overlap": "all"})
        ruler.add_entries(lexicon)
        return ruler.pipe

    def span_ruler(docs: list[Doc]) -> Iterable[Doc]:
        ruler = SpanRuler(nlp, spans_key="mwe", phrase_matcher_attr="LOWER")
        ruler.add_patterns([{"label": "MWE", "pattern": entry} for entry in entries])
        return ruler.pipe(docs)

    ours, found = run(docs, lambda docs: our_ruler(entries)(docs), 2)
    theirs, expected = run(docs, span_ruler, 2)
    assert expected <= found <= 1.5 * expected  # Only we find other inflections and hyphenations.
    yield Row(f"Loading and applying 50,000 entries, {shape}", ours, "`SpanRuler`", theirs, 2)

    phrases = PhraseMatcher(nlp.vocab, "LOWER")
    phrases.add("MWE", list(nlp.tokenizer.pipe(entries)))
    ours, theirs = run(docs, our_ruler(entries))[0], run(docs, writing_spans(phrases))[0]
    yield Row(f"Applying 50,000 entries, {shape}", ours, "`PhraseMatcher`", theirs, 1)

    ours = run(docs, our_ruler([{"term": entry, "flexibility": "fixed"} for entry in entries]))[0]
    yield Row(f"The same with every entry `fixed`, {shape}", ours, "`PhraseMatcher`", theirs, 1)

    pairs = [(verb, particle) for verb in verbs for particle in PARTICLES]
    gappy = Matcher(nlp.vocab)
    gappy.add("MWE", [[{"LEMMA": verb}, {"OP": "{0,3}"}, {"LOWER": particle}] for verb, particle in pairs])
    some = docs[: len(docs) // 20]  # The peer would take minutes on all.
    ours = run(some, our_ruler([{"term": " ".join(pair), "flexibility": "gap"} for pair in pairs]))[0]
    yield Row(
        f"2,000 gappy entries on 50,000 tokens, {shape}",
        ours,
        "`Matcher`",
        run(some, writing_spans(gappy), 1)[0],
        10,
    )

    matcher = nlp.create_pipe("mwe_matcher", config={"patterns": [PATTERN], "match": "all", "overlap": True})
    (ours, found), (theirs, expected) = (
        run(docs, matcher.pipe),
        run(docs, writing_spans(spacy_matcher(nlp.vocab, docs))),
    )
    nearly(found, expected, 0.2)  # We pass over joining hyphens.
    yield Row(f"`mwe_matcher`, {shape}", ours, "`Matcher(as_spans=True)`", theirs, 2)


def one_sentence(entries: list[str]) -> Iterator[Row]:
    nlp = spacy.load("en_core_web_sm")
    doc = nlp(SENTENCE)
    assert len(doc) == 20
    whole = timed(lambda: [nlp(SENTENCE) for _ in range(200)])[0] / 200
    pipes = {name: nlp.create_pipe(name, config={"overwrite": True}) for name in ("mwe_matcher", "mwe_ruler")}
    pipes["mwe_ruler"].add_entries([*entries, "wind turbine", "wind tunnel", "look up"])
    for name, pipe in pipes.items():
        assert len(pipe(doc).spans["mwe"]) >= 2
        seconds = timed(lambda: [pipe(doc) for _ in range(1000)], 5)[0] / 1000  # noqa: B023
        yield Row(f"One 20-token sentence through `{name}`", seconds, "`en_core_web_sm`", whole, 20)


def start_up() -> Row:
    """spaCy imports every plugin's entry points on its first `blank`, so that is the time to compare."""
    code = """
import sys, time, spacy
from importlib.metadata import distribution
points = [p for p in distribution("spacy-mwe").entry_points if p.group not in ("console_scripts", "spacy_cli")]
start = time.perf_counter()
[point.load() for point in points]
print(time.perf_counter() - start)
"""
    times = [
        float(subprocess.run([sys.executable, "-c", code], capture_output=True, check=True).stdout)
        for _ in range(5)
    ]
    return Row('Added to `spacy.blank("en")`', median(times), target=0.05)


def rows() -> Iterator[Row]:
    index, nlp = tagged(1), spacy.blank("en")
    terms = spacy_mwe.discover(index, min_count=1, rank="count", attr="lower", top=50_000).to_polars()
    entries = terms["key"].to_list()
    verbs = spacy_mwe.discover(index, pattern="VERB", rank="count", top=250).to_polars()["key"].to_list()
    (table,) = index.tables()
    for shape, shaped in [("1M as documents", table), ("1M as sentences", table.by_sentence())]:
        yield from compare(shape, list(table_to_docs(shaped, nlp.vocab, None)), nlp, entries, verbs)
    yield from one_sentence(entries)
    yield start_up()
