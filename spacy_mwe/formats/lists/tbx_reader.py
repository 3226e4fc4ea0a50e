"""Reads termbases: TBX versions 2 and 3, with data categories as attributes or as tags."""

import json
from collections import defaultdict
from collections.abc import Collection, Iterator
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from lxml.etree import QName

from ...languages.locale import Locale, primary_language
from ...matching.entries import DEPRECATED, status_of
from ...support.errors import MweError
from ...support.progress import log
from ...support.safe_xml import XML_LANG, Element, read_elements, root_element
from .delimited import LIST_SEPARATOR, YES, Row

UNKNOWN_LANGUAGE = "und"
# Our own files list their columns in the header, so that a note such as "score: 3" can be told from prose.
COLUMNS_LINE = "Columns: "
SIGNATURE = "Terms extracted with spacy-mwe"
GENERATED_ID = "mwe-"
PARTS_OF_SPEECH = {"noun": "NOUN", "verb": "VERB", "adjective": "ADJ", "adverb": "ADV", "propernoun": "PROPN"}
# Those of files that list none.
_USUAL_COLUMNS = ("key", "category", "lemma", "upos", "flexibility", "pos", "forms", "count", "score")
_STATUS_FIELDS = ("administrativeStatus", "normativeAuthorization", "usageStatus", "status")
_LANGUAGE_SECTIONS, _TERM_SECTIONS = ("langSec", "langSet"), ("termSec", "tig", "ntig")
Cells = dict[str, str]


class _Concept(NamedTuple):
    cells: Cells
    terms: dict[str, list[tuple[int, Cells]]]  # by language tag, each after its line


def read_tbx(path: Path, locale: Locale) -> Iterator[Row]:
    """A row for each term of one language. The terms of each other language are a column."""
    concepts, columns = _read(path, locale)
    chosen = _chosen_languages({tag for concept in concepts for tag in concept.terms}, locale, path)
    if lacking := sum(chosen.isdisjoint(concept.terms) for concept in concepts):
        log.warning("%s: left out %d concepts that have no term in %s.", path, lacking, locale.tag or "it")
    statuses = {
        cells.get("status") for _, terms in concepts for tag in chosen for _, cells in terms.get(tag, ())
    }
    for shared, terms in concepts:
        for tag in terms:
            shared |= {} if tag in chosen else _translation(tag, [cells for _, cells in terms[tag]])
        own = [term for tag in terms if tag in chosen for term in terms[tag]]
        for line, cells in own:
            row = dict.fromkeys(columns or ["term"], "") | _merged(shared, cells)
            if (
                "translation" in columns
                and not row["translation"]
                and (to := row.get("translation_lang")) in shared
            ):
                row["translation"] = row[to] if to in columns else row.pop(to)
            # A table keeps no `preferred` for the terms under a heading such as `de:deprecated`.
            if row.get("status") == DEPRECATED and any(f"{tag}:{DEPRECATED}" in columns for tag in chosen):
                row["preferred"] = _preferred([cells for _, cells in own])
            if columns:
                # The writer fills these in for other tools where the list had no such column.
                for name in {"upos", "status"}.difference(columns):
                    row = {key: cell for key, cell in row.items() if key != name or cell == DEPRECATED}
            elif row.get("status") == DEPRECATED:
                row["preferred"] = _preferred([cells for _, cells in own])
            elif DEPRECATED in statuses:
                row.setdefault("label", "yes")
            yield line, row


def stated_language(path: Path, locale: Locale) -> str | None:
    """The language that a termbase is seen from: that of the file if it has terms in it, or else its first."""
    tags = [tag for concept in _read(path, locale)[0] for tag in concept.terms if tag != UNKNOWN_LANGUAGE]
    main = primary_language(root_element(path, locale.code_pages).get(XML_LANG, ""))
    return next((tag for tag in tags if primary_language(tag) == main), tags[0] if tags else None)


def _read(path: Path, locale: Locale) -> tuple[list[_Concept], list[str]]:
    if QName(root_element(path, locale.code_pages)).localname not in ("tbx", "martif"):
        raise MweError(f"{path} is not TBX: it does not start with <tbx> or <martif>. Export it again.")
    concepts, columns = [], list[str]()
    for element in read_elements(path, locale.code_pages, ["{*}p", "{*}termEntry", "{*}conceptEntry"]):
        if QName(element).localname != "p":
            concepts.append(_concept(element, columns or _USUAL_COLUMNS))
        elif (element.text or "").startswith(COLUMNS_LINE):
            with suppress(ValueError, TypeError):
                columns = list(map(str, json.loads(element.text.removeprefix(COLUMNS_LINE))))
    return concepts, columns


def _concept(entry: Element, columns: Collection[str]) -> _Concept:
    name = entry.get("id", GENERATED_ID)
    shared = ({} if name.startswith(GENERATED_ID) else {"id": name}) | _cells(entry, columns)
    terms = defaultdict(list)
    for language in entry.iter(*(f"{{*}}{tag}" for tag in _LANGUAGE_SECTIONS)):
        of_language = _cells(language, columns)
        for section in language.iter(*(f"{{*}}{tag}" for tag in _TERM_SECTIONS)):
            if (cells := _merged(of_language, _cells(section, columns))).get("term"):
                terms[language.get(XML_LANG) or UNKNOWN_LANGUAGE].append((section.sourceline, cells))
    return _Concept(shared, terms)


def _cells(section: Element, columns: Collection[str]) -> Cells:
    """The fields of a concept, a language or a term, without those of the sections inside it."""
    cells: Cells = {}
    for child in section.iterchildren("{*}*"):
        tag = QName(child).localname
        if tag.endswith(("Grp", "List")):
            cells = _merged(cells, _cells(child, columns))
        elif tag not in (*_LANGUAGE_SECTIONS, *_TERM_SECTIONS) and (text := child.xpath("string()").strip()):
            cells = _merged(
                cells, _cell("term" if tag == "term" else child.get("type") or tag, text, columns)
            )
    return cells


def _cell(field: str, text: str, columns: Collection[str]) -> Cells:
    letters = "".join(filter(str.isalpha, text.lower()))
    if field == "note":
        name = max((name for name in columns if text.startswith(f"{name}: ")), key=len, default=None)
        return {"note": text} if name is None else {name: text.removeprefix(f"{name}: ")}
    if field in _STATUS_FIELDS:
        return {"status": status_of(text) or text}
    if field == "forbidden":
        return {"status": DEPRECATED} if text.lower() in YES else {}
    if field == "partOfSpeech" and letters in PARTS_OF_SPEECH:
        return {"upos": PARTS_OF_SPEECH[letters]}
    if field == "term":
        # Other programs indent their files, also within a term.
        return {"term": " ".join(text.split()) if columns is _USUAL_COLUMNS else text}
    return {"example" if field == "context" else field: text}


def _merged(first: Cells, second: Cells) -> Cells:
    """Two texts in one column are both kept. Of two codes the later counts, unless the earlier forbids the term."""
    cells = first | second
    for name in first.keys() & second.keys():
        if name not in ("id", "upos", "status", "label"):
            cells[name] = f"{first[name]}{LIST_SEPARATOR}{second[name]}"
        elif first[name] == DEPRECATED:
            cells[name] = DEPRECATED
    return cells


def _translation(tag: str, terms: list[Cells]) -> Cells:
    """The terms go under the language's tag, and the rest under names such as `de:definition`."""
    columns: dict[str, dict[str, None]] = defaultdict(dict)
    for cells in terms:
        columns[f"{tag}:{DEPRECATED}" if cells.get("status") == DEPRECATED else tag][cells["term"]] = None
        for name in cells.keys() - {"term", "status"}:
            columns[f"{tag}:{name}"][cells[name]] = None
    return {name: LIST_SEPARATOR.join(columns[name]) for name in sorted(columns)}


def _preferred(terms: list[Cells]) -> str:
    allowed = [cells for cells in terms if cells.get("status") != DEPRECATED]
    best = [cells for cells in allowed if cells.get("status") == "preferred"] or allowed
    return best[0]["term"] if best else ""


def _chosen_languages(tags: set[str], locale: Locale, path: Path) -> set[str]:
    """The tag that was asked for or, failing that, all regions of its language."""
    languages = sorted(set(map(primary_language, tags)))
    if locale.tag is None or locale.lang == "xx":
        if len(languages) > 1:
            raise MweError(f"{path} has terms in {', '.join(languages)}. Choose one with `lang`.")
        return tags
    same = {tag for tag in tags if tag.lower().replace("_", "-") == locale.tag.lower().replace("_", "-")}
    related = {tag for tag in tags if primary_language(tag) == locale.lang}
    if chosen := same or related or tags & {UNKNOWN_LANGUAGE}:
        return chosen
    if tags:
        raise MweError(f"{path} has no terms in {locale.tag}, only in {', '.join(languages)}. Check `lang`.")
    return tags
