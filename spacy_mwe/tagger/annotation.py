"""Which annotation a tagger learns from, and whether later input has the same."""

import warnings
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from ..support.arrays import Array
from ..support.errors import MweError
from ..support.hashing import hash_strings
from ..tokens.columns import PerType, is_annotated
from ..tokens.table import ANNOTATIONS, TokenTable
from ..tokens.words import hash_of
from .hashing import HashTable, Tables

NAMES = {
    "lemma": "lemmas",
    "pos": "part-of-speech tags",
    "tag": "fine-grained tags",
    "morph": "morphological features",
    "head": "a dependency parse",
    "case": "letter case",
    "vectors": "word vectors",
}
_ESSENTIAL = ("lemma", "pos", "head")
_SCHEMES = {"pos": NAMES["pos"], "tag": NAMES["tag"], "dep": "dependency labels"}
_MIN_COVERAGE = 0.25  # of the training tokens
_MIN_CHECKED = 20  # tokens: a shorter text may lack something by chance
_MAX_UNKNOWN = 0.1  # of the tokens, and a few more

_has_capital = PerType.flag(lambda word: word[:1].isupper())


def annotation_in(tables: Sequence[TokenTable]) -> list[str]:
    """What enough of the training text has."""
    needed = _MIN_COVERAGE * sum(map(len, tables))
    uses = [
        name
        for name in ANNOTATIONS
        if sum(np.count_nonzero(is_annotated(table.column(name))) for table in tables if table.has(name))
        > needed
    ]
    if sum(np.count_nonzero(table.heads) for table in tables if table.heads is not None) > needed:
        uses.append("head")
    if any(_has_capital(table.columns["orth"]).any() for table in tables):
        uses.append("case")
    return uses


def learn_tag_sets(tables: Sequence[TokenTable], uses: Sequence[str]) -> Tables:
    """The values of each annotation that no long training sentence lacks. Lemmas are an open set."""
    learned = {}
    for name in ANNOTATIONS:
        if name in uses and not any(_lacks(table, name, table.sentence_starts) for table in tables):
            values = [hash_of(table.column(name)) for table in tables if name in _SCHEMES]
            learned[f"{name} values"] = HashTable.of(np.concatenate([np.zeros(0, np.uint64), *values]))
    return learned


def _lacks(table: TokenTable, name: str, starts: Array) -> bool:
    """Whether some long stretch between two of `starts` has none of this annotation."""
    counts = np.append(0, np.cumsum(is_annotated(table.column(name))))
    return not np.diff(counts[starts])[np.diff(starts) >= _MIN_CHECKED].all()


def lacking_in(table: TokenTable, uses: Sequence[str]) -> str:
    """The names of what a tagger cannot do without, and none of this text has."""
    is_blank = all(word.isspace() for word in table.columns["orth"].at(slice(_MIN_CHECKED)).tolist())
    return ", ".join(
        NAMES[name] for name in _ESSENTIAL if name in uses and not is_blank and not table.has(name)
    )


def with_known_root(table: TokenTable, tables: Tables) -> TokenTable:
    """spaCy's parsers write ROOT where CoNLL-U has root, so it is spelled as it was in training."""
    if "dep" not in table.columns or "dep values" not in tables:
        return table
    lower, upper = tables["dep values"].has(hash_strings(["root", "ROOT"]))
    if lower == upper:
        return table
    known = "root" if lower else "ROOT"
    deps = table.columns["dep"].compact().mapped(lambda dep: known if dep.lower() == "root" else dep)
    return replace(table, columns=table.columns | {"dep": deps})


def check_annotation(table: TokenTable, uses: Sequence[str], tables: Tables, component: str) -> None:
    """Refuse input that the model would do badly on, and warn about input that is only partly unlike its own."""
    if lacking := lacking_in(table, uses):
        raise MweError(
            f"{component} was trained with {lacking}, which this input lacks. Put components that "
            "add them before it, give it annotated input, or train with `model` to tag raw text."
        )
    for name in ANNOTATIONS if len(table) >= _MIN_CHECKED else ():
        if (values := tables.get(f"{name} values")) is None:
            continue
        if _lacks(table, name, table.doc_starts):
            problem = f"some of this input lacks the {(NAMES | _SCHEMES)[name]}"
        elif (
            name in _SCHEMES
            and (~values.has(hash_of(table.column(name)))).sum() > _MAX_UNKNOWN * len(table) + 5
        ):
            problem = f"this input has other {_SCHEMES[name]} than those"
        else:
            continue
        warnings.warn(
            f"Expect worse results from {component}: {problem} that it was trained with.", stacklevel=2
        )
