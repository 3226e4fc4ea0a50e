"""The columns of a list: which are ours, what people call them, and what their cells hold."""

import re
from collections.abc import Collection, Iterable, Sequence

from ...discovery.schema import MEASURES
from ...languages.locale import Locale, primary_language
from ...languages.spacy_languages import is_language_tag
from ...languages.spelling import clean
from ...matching.entries import TEXT_FIELDS
from ...measures.association import ASSOCIATION_MEASURES

# `discover` fills these, and a user may change them. The checksum shows whether they have.
EDITABLE_COLUMNS = ("term", "pos", "forms", "kind", "acronym", "definition", "example", "source")
CHECKSUM = "checksum"
TRANSLATION_COLUMNS = (
    "translation",
    "translation_score",
    "translation_count",
    "alternatives",
    "translation_forms",
    "translation_example",
    "translation_lang",
)
_OTHER_TEXTS = (
    "acronym",
    "example",
    "source",
    "label",
    "status",
    "preferred",
    "definition",
    "note",
    "translation",
    "alternatives",
    CHECKSUM,
)
TEXT_COLUMNS = (*TEXT_FIELDS, *_OTHER_TEXTS)
_OWN_STATISTICS = (
    "count",
    "frequency",
    "score",
    "documents",
    "dispersion",
    "split",
    "reordered",
    "spaced",
    "hyphenated",
    "joined",
    *MEASURES,
)
_SOURCE_STATISTICS = ("count", "log_ratio", "keyness", *ASSOCIATION_MEASURES)
STATISTIC = re.compile(rf"{'|'.join(_OWN_STATISTICS)}|({'|'.join(ASSOCIATION_MEASURES)})_.+")
INFLECTION_COLUMNS = ("gender", "head", "paradigm", "cases", "attested", "review")
# Our columns, under each way of heading them.
HEADINGS = {name: name for name in (*TEXT_COLUMNS, *_OWN_STATISTICS, *INFLECTION_COLUMNS, "forms", "id")} | {
    "terms": "term",
    "ngram": "term",
    "labels": "label",
    "categories": "category",
}
_EXACT_NUMBER = re.compile(r"(?=.{1,15}$)(0|-?[1-9]\d*|-?(0|[1-9]\d*)\.(?!0000)\d*[1-9])")


def column_name(heading: str) -> str:
    """Our own columns are found in any letter case. Any other keeps the name that the user gave it."""
    return HEADINGS.get(clean(heading).strip(" \t:?*").lower(), heading.strip())


def with_term_heading(headings: Sequence[str], locale: Locale) -> Sequence[str]:
    """A bilingual glossary may head its columns by languages, or `source` and `target`. One of them has the terms."""
    names = list(map(column_name, headings))
    if "term" in names:
        return headings
    tags = list(filter(is_language_tag, names))
    own = [tag for tag in tags if locale.lang in (None, primary_language(tag))]
    if own and len(tags) > 1:
        renamed = {min(own, key=lambda tag: tag.lower() != str(locale.tag).lower()).lower(): "term"}
    elif {"source", "target"} <= {name.lower() for name in names}:
        renamed = {"source": "term", "target": "translation"}
    else:
        return headings
    return [renamed.get(name.lower(), heading) for name, heading in zip(names, headings)]


def column_names(headings: Iterable[str]) -> list[str]:
    """Distinct names. A column without a heading is named after its place."""
    names: dict[str, None] = {}
    for place, heading in enumerate(headings, 1):
        name = column_name(heading) or f"column {place}"
        is_taken = name in names or re.fullmatch(r"\*|\^.*\$", name)  # Polars reads these as patterns.
        names[f"{name} {place}" if is_taken else name] = None
    return list(names)


def computed_columns(names: Collection[str]) -> set[str]:
    """The statistics that `discover` writes. `count_x` is one only beside the other columns of a source x."""
    sources = [name.removeprefix("keyness_") for name in names if name.startswith("keyness_")]
    of_sources = {f"{statistic}_{source}" for source in sources for statistic in _SOURCE_STATISTICS}
    return {*_OWN_STATISTICS, *of_sources, *([CHECKSUM] if has_checksums(names) else [])}.intersection(names)


def users_columns(names: Collection[str]) -> list[str]:
    """All but those that `discover` fills."""
    ours = {"term", "key", "pos", "forms", "example", *computed_columns(names)}
    # In a glossary, a source is the user's own.
    ours |= {"source"} if {"key", "example"} <= {*names} else set()
    ours |= {*EDITABLE_COLUMNS} if has_checksums(names) else set()
    return [name for name in names if name not in ours]


def has_checksums(names: Collection[str]) -> bool:
    return CHECKSUM in names and "key" in names


def is_exact_number(cell: str) -> bool:
    """Whether it would be written the same after being read as a number, unlike 007, 1.10 and 1e5."""
    return bool(_EXACT_NUMBER.fullmatch(cell))
