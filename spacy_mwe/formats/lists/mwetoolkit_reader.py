"""Reads mwetoolkit's dictionaries and candidate lists."""

import re
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from ...discovery.schema import MEASURES
from ...languages.locale import Locale
from ...support.errors import MweError
from ...support.progress import log
from ...support.safe_xml import Element, read_elements, root_element
from .columns import STATISTIC
from .delimited import NO, YES, Row

# Features that follow from the words.
DERIVED_FEATURES = ("n", "pos_pattern")


def read_xml_list(path: Path, locale: Locale) -> Iterator[Row]:
    """The first corpus that the file names gives `count` and the measures; others give `count_NAME`."""
    if (root := root_element(path, locale.code_pages).tag) not in ("dict", "candidates"):
        raise MweError(
            f"{path} is not an mwetoolkit list: it starts with <{root}>, not <dict> or <candidates>."
        )
    main, wordless = None, []
    for element in read_elements(path, locale.code_pages, ["corpussize", "entry", "cand"]):
        if element.tag == "corpussize":
            main = main or element.get("name")
            continue
        ngram = next(element.iterchildren("ngram"), element)
        main = main or next((freq.get("name") for freq in ngram.iterchildren("freq")), None)
        if row := _words(element, ngram):
            yield element.sourceline, _values(element, ngram, main or "corpus", row)
        else:
            wordless.append(element.sourceline)
    if wordless:
        log.warning(
            "%s: left out %d entries in which a word has no surface or lemma, the first on line %d.",
            *(path, len(wordless), wordless[0]),
        )


def _words(element: Element, ngram: Element) -> dict[str, Any]:
    seen: Counter[str] = Counter()
    for occurrence in element.iterfind("occurs/ngram"):
        count = next((freq.get("value", "") for freq in occurrence.iterchildren("freq")), "")
        seen[_joined(occurrence, "surface", "lemma")] += int(count) if re.fullmatch(r"\d{1,18}", count) else 0
    forms = [form for form, _ in seen.most_common() if form]
    term = forms[0] if forms else _joined(ngram, "surface", "lemma")
    has_key = element.tag == "cand" or _joined(ngram, "surface")
    has_key = has_key and (seen.total() or _joined(ngram, "lemma"))
    row = {
        "term": term,
        "key": _joined(ngram, "lemma", "surface") if has_key else "",
        "pos": _joined(ngram, "pos"),
        "count": seen.total(),
        "forms": forms,
    }
    return {name: value for name, value in row.items() if value} if term else {}


def _joined(ngram: Element, attribute: str, fallback: str = "") -> str:
    """Empty unless every word has a value."""
    values = [word.get(attribute) or word.get(fallback or attribute) for word in ngram.iterchildren("w")]
    return " ".join(values).strip() if all(values) else ""


def _values(element: Element, ngram: Element, main: str, row: dict[str, Any]) -> dict[str, Any]:
    for freq in ngram.iterchildren("freq"):
        name = freq.get("name", main)
        row["count" if name == main else f"count_{name.lower()}"] = freq.get("value")
    corpora = [main, *(freq.get("name") for freq in ngram.iter("freq"))]
    for feature in element.iterfind("features/feat"):
        if (name := feature.get("name", "")) not in ("", "label", *DERIVED_FEATURES):
            row[_column_of(name, main, corpora)] = feature.get("value")
    for judgement in element.iterchildren("tpclass"):
        value = judgement.get("value", "")
        if "label" not in row and value.lower() in YES | NO:
            row["label"] = value
        else:
            row[f"class_{judgement.get('name', '').lower()}"] = value
    return row


def _column_of(feature: str, main: str, corpora: list[str]) -> str:
    """`pmi` for the feature `pmi_MAIN`, and `t_score_other` for `t_other`."""
    name = feature.lower()
    if name.startswith("t_") and feature[2:] in corpora:
        name = f"t_score_{name[2:]}"
    measure = name.removesuffix(f"_{main.lower()}")
    if measure in MEASURES:
        return measure
    return name if STATISTIC.fullmatch(name) else feature
