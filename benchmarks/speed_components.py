"""The components beside spaCy's own matchers, on long documents and on single sentences."""

import subprocess
import sys
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from itertools import product
from operator import itemgetter
from statistics import median

import spacy
from corpora import plain
from harness import Row, timed
from spacy.language import Language
from spacy.matcher import Matcher, PhraseMatcher
from spacy.pipeline import SpanRuler
from spacy.tokens import Doc, Span
from speed_discovery import PATTERN, spacy_matcher, within_sentence

import spacy_mwe
from spacy_mwe.tokens.docbin import table_to_docs
from spacy_mwe.tokens.table import TokenTable

SENTENCE = (
    "The new wind turbine blades were tested in a large wind tunnel before the company looked them up again."
)
GAP = {"POS": {"NOT_IN": ["VERB", "ADP", "CCONJ", "SCONJ", "PUNCT"]}, "IS_PUNCT": False, "IS_CURRENCY": False}

Apply = Callable[[list[Doc]], Iterable[object]]


def run(docs: list[Doc], apply: Apply) -> tuple[float, set[tuple[int, int, int]]]:
    """The time to mark the docs, and where the spans are."""
    times = []
    for _ in range(3):
        for doc in docs:
            doc.spans.clear()
        times.append(timed(lambda: deque(apply(docs), maxlen=0), 1)[0])
    spans = ((number, span) for number, doc in enumerate(docs) for span in doc.spans["mwe"])
    return min(times), {(number, span.start, span.end) for number, span in spans if within_sentence(span)}


def beside(
    work: str, docs: list[Doc], ours: Apply, peer: str, *formulations: Apply, differing: float = 0
) -> Row:
    """The two sides' spans are the same, except for at most the share `differing`."""
    seconds, found = run(docs, ours)
    theirs, expected = min((run(docs, each) for each in formulations), key=itemgetter(0))
    assert len(found ^ expected) <= differing * len(expected), (
        work,
        [docs[number][start:end] for number, start, end in found ^ expected][:20],
    )
    return Row(work, seconds, peer, theirs)


def our_ruler(nlp: Language, entries: list[str], flexibility: str | None) -> Apply:
    ruler = nlp.create_pipe("mwe_ruler", config={"overlap": "all"})
    ruler.add_entries([{"term": entry, "flexibility": flexibility} for entry in entries])
    return ruler.pipe


def writing_spans(matcher: Matcher | PhraseMatcher) -> Apply:
    return lambda docs: (doc.spans.__setitem__("mwe", matcher(doc, as_spans=True)) for doc in docs)


def fixed_phrases(shape: str, table: TokenTable, entries: list[str]) -> Iterator[Row]:
    """With no lemmas and no language, the ruler too compares lower-cased forms alone."""
    nlp = spacy.blank("xx")
    docs = list(table_to_docs(replace(table, columns={"orth": table.columns["orth"]}), nlp.vocab, None))

    def span_ruler(docs: list[Doc]) -> Iterable[Doc]:
        ruler = SpanRuler(nlp, spans_key="mwe", phrase_matcher_attr="LOWER")
        ruler.add_patterns([{"label": "MWE", "pattern": entry} for entry in entries])
        return ruler.pipe(docs)

    def loading(docs: list[Doc]) -> Iterable[object]:
        return our_ruler(nlp, entries, "fixed")(docs)

    yield beside(
        f"Loading and applying 50,000 fixed phrases, {shape}", docs, loading, "`SpanRuler`", span_ruler
    )
    phrases = PhraseMatcher(nlp.vocab, "LOWER")
    phrases.add("MWE", list(nlp.tokenizer.pipe(entries)))
    ruler = our_ruler(nlp, entries, "fixed")
    yield beside(f"Applying them, {shape}", docs, ruler, "`PhraseMatcher`", writing_spans(phrases))


def phrasal_verbs(shape: str, table: TokenTable, entries: list[str]) -> Row:
    """The peer gets one pattern with `IN` and a set of the pairs. A pattern per entry is far slower."""
    nlp = spacy.blank("xx")
    docs = list(table_to_docs(table, nlp.vocab, None))
    pairs = {tuple(entry.split()) for entry in entries}
    # The ruler takes a word's form or its lemma, so the peer is told the forms that have either.
    readings = {(token.lower_, token.lemma_.lower()) for doc in docs for token in doc}
    first, last = (
        {"LOWER": {"IN": [form for form, lemma in readings if form in words or lemma in words]}}
        for words in map(set, zip(*pairs))
    )

    def with_matcher(patterns: list[list[dict]]) -> Apply:
        matcher = Matcher(nlp.vocab)
        matcher.add("MWE", patterns)

        def listed(doc: Doc) -> Iterator[Span]:
            for _, start, end in matcher(doc):
                ends = [(token.lower_, token.lemma_.lower()) for token in (doc[start], doc[end - 1])]
                if not pairs.isdisjoint(product(*ends)):
                    yield Span(doc, start, end, "MWE")

        return lambda docs: (doc.spans.__setitem__("mwe", list(listed(doc))) for doc in docs)

    return beside(
        f"{len(entries):,} phrasal verbs with gaps, {shape}",
        docs,
        our_ruler(nlp, entries, "gap"),
        "`Matcher`",
        with_matcher([[first, GAP | {"OP": "{0,4}"}, last]]),
        with_matcher([[first, *[GAP] * size, last] for size in range(5)]),
        differing=0.001,  # The ruler's grammar knows apostrophes and auxiliaries.
    )


def compare(shape: str, table: TokenTable, entries: list[str], verbs: list[str]) -> Iterator[Row]:
    yield from fixed_phrases(shape, table, entries)
    nlp = spacy.blank("en")
    docs = list(table_to_docs(table, nlp.vocab, None))
    yield Row(
        f"The same entries with inflection and gaps, {shape}", run(docs, our_ruler(nlp, entries, None))[0]
    )
    yield phrasal_verbs(shape, table, verbs)
    matcher = nlp.create_pipe("mwe_matcher", config={"patterns": [PATTERN], "match": "all", "overlap": True})
    peer = writing_spans(spacy_matcher(nlp.vocab, docs)[0])
    yield beside(f"`mwe_matcher`, {shape}", docs, matcher.pipe, "`Matcher(as_spans=True)`", peer)


def one_sentence(entries: list[str]) -> Iterator[Row]:
    nlp = spacy.load("en_core_web_sm")
    doc = nlp(SENTENCE)
    assert len(doc) == 20
    whole = timed(lambda: [nlp(SENTENCE) for _ in range(200)])[0] / 200
    yield Row("One 20-token sentence through `en_core_web_sm`, for scale", whole)
    pipes = {name: nlp.create_pipe(name, config={"overwrite": True}) for name in ("mwe_matcher", "mwe_ruler")}
    pipes["mwe_ruler"].add_entries([*entries, "wind turbine", "wind tunnel", "look up"])
    for name, pipe in pipes.items():
        assert len(pipe(doc).spans["mwe"]) >= 2
        seconds = timed(lambda: [pipe(doc) for _ in range(1000)], 5)[0] / 1000  # noqa: B023
        yield Row(f"One 20-token sentence through `{name}`", seconds)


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
    return Row('Added to `spacy.blank("en")`', median(times))


def commonest(table: TokenTable, **options: object) -> list[str]:
    """None has a word that the text also has with a full stop, since only the ruler finds *mr bean* in *Mr. Bean*."""
    forms = [word for name in ("orth", "lemma") for word in table.columns[name].vocabulary.strings]
    dotted = {word.lower().rstrip(".") for word in forms if word.endswith(".")}
    keys = spacy_mwe.discover(plain(1), min_count=1, rank="count", **options).to_polars()["key"]
    return [key for key in keys.filter(keys.str.contains("^[a-z ]+$")) if dotted.isdisjoint(key.split())][
        :50_000
    ]


def rows() -> Iterator[Row]:
    (table,) = plain(1).tables()
    entries, verbs = commonest(table, attr="lower"), commonest(table, pattern='VERB [tag="RP"]')
    for shape, shaped in [("1M as documents", table), ("1M as sentences", table.by_sentence())]:
        yield from compare(shape, shaped, entries, verbs)
    yield from one_sentence(entries)
    yield start_up()
