"""What each column of a vertical file holds: by the user's names, by its header, or by its looks."""

import re
from collections.abc import Sequence

import polars as pl

from ...languages.spacy_languages import UPOS
from ...support.errors import MweError

OURS = ("mwe", "mwe_lemma")
HEADER = re.compile(r"<!-- *#vrt +positional-attributes: *(.*?) *-->")
_FIELDS = {
    "orth": "word form token orth",
    "lemma": "lemma",
    "lempos": "lempos",
    "pos": "pos upos",
    "tag": "tag xpos",
    "morph": "feats morph msd",
    "head": "dephead head",
    "dep": "deprel dep",
    **{name: name for name in OURS},
}
_FIELD_OF = {name: field for field, names in _FIELDS.items() for name in names.split()}
_CODES = r"^(\*|_|\d+(:[^;]+)?(;\d+(:[^;]+)?)*)$"


def column_at(rows: pl.Series, place: int) -> pl.Series:
    """From each row's list of cells. A row that ends too soon gives an empty one."""
    return rows.list.get(place, null_on_oob=True).fill_null("")


def named_fields(names: Sequence[str]) -> tuple[str, ...]:
    """A name that we do not know is just carried along. Korp ends those of sets with a slash."""
    plain = [name.lower().rstrip("/") for name in names]
    if {"pos", "upos"} <= {*plain}:
        plain[plain.index("pos")] = "tag"
    fields: list[str] = []
    for place, name in enumerate(plain, 1):
        field = _FIELD_OF.get(name)
        fields.append(field if field and field not in fields else f"column {place}")
    if "orth" not in fields:
        raise MweError(f"None of the columns {', '.join(names)} is called 'word'. Name them with `columns`.")
    return tuple(fields)


def guessed_fields(columns: Sequence[pl.Series]) -> tuple[str, ...]:
    """The first column is the word. Of the next two, the lemma is the one that starts as the word does."""
    fields = ["orth", *(f"column {i}" for i in range(2, len(columns) + 1))]
    if len(columns) >= 3 and are_ours(*columns[-2:]):
        fields[-2:] = OURS
    free = [i for i in range(1, len(columns)) if fields[i] not in OURS]
    initials = [column.str.strip_chars_start("|").str.head(1).str.to_lowercase() for column in columns]
    likeness = {i: (initials[i] == initials[0]).sum() / len(columns[0]) for i in free[:3]}
    lemma = max(likeness, key=likeness.__getitem__, default=None)
    if lemma is None or likeness[lemma] <= 0.5:
        lemma = free[1] if len(free) > 1 and not set(columns[free[1]].unique()) <= UPOS else None
    if lemma is not None:
        is_lempos = columns[lemma].str.contains(r".-[a-z]$").sum() > 0.8 * len(columns[0])
        fields[lemma] = "lempos" if is_lempos else "lemma"
        free.remove(lemma)
    universal = [i for i in free if (tags := set(columns[i].unique()) - {"_", ""}) and tags <= UPOS]
    for name, candidates in [("pos", universal), ("tag", [i for i in free[:2] if i not in universal])]:
        if candidates:
            fields[candidates[0]] = name
    return tuple(fields)


def are_ours(codes: pl.Series, entries: pl.Series) -> bool:
    """Only what `annotate` could have written is taken for its work, since it will be written over."""
    is_member = ~codes.is_in(["*", "_"])
    if not codes.str.contains(_CODES).all() or not (entries.filter(~is_member) == "_").all():
        return False
    members = codes.filter(is_member)
    return (
        bool(members.str.contains("^1:").first()) and entries.str.contains(r"\D").any()
        if len(members)
        else "*" in codes
    )
