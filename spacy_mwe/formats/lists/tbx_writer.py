"""Writes termbases as TBX-Basic: version 2 (ISO 30042:2008), which most tools read, or 3 (ISO 30042:2019)."""

import json
import re
from collections.abc import Iterable, Sequence
from functools import partial
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

import polars as pl
from lxml import etree

from ...languages.locale import Locale
from ...languages.spacy_languages import is_language_tag
from ...matching.entries import DEPRECATED, STATUSES, is_deprecated, status_of
from ...support.errors import MweError
from ...support.files import writing_bytes
from ...support.progress import log
from ...support.safe_xml import XML_LANG, Element
from .delimited import LIST_SEPARATOR, flattened
from .losses import only_entries
from .tbx_reader import (
    COLUMNS_LINE,
    GENERATED_ID,
    PARTS_OF_SPEECH,
    SIGNATURE,
    UNKNOWN_LANGUAGE,
    Cells,
)

_NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")
_XML_ID = re.compile(rf"(?!{GENERATED_ID})[A-Za-z_][A-Za-z0-9_.-]*")
_PART_OF_SPEECH_OF = {upos: name for name, upos in PARTS_OF_SPEECH.items()} | {"PROPN": "noun"}


class _Version(NamedTuple):
    root: str
    header: str
    concept: str
    language: str
    term: str


_VERSION_2 = _Version('<martif type="TBX-Basic"/>', "martifHeader", "termEntry", "langSet", "tig")
_VERSION_3 = _Version(
    '<tbx xmlns="urn:iso:std:iso:30042:ed-2" type="TBX-Basic" style="dca"/>',
    *("tbxHeader", "conceptEntry", "langSec", "termSec"),
)


def _write(frames: Iterable[pl.DataFrame], path: Path, locale: Locale, version: _Version) -> None:
    table = (
        only_entries(flattened(pl.concat(frames)), path, keep_deprecated=True).cast(pl.String).fill_null("")
    )
    if not len(table):
        raise MweError(f"{path}: a termbase needs an entry, and the list is empty or wholly rejected.")
    language = locale.tag if locale.tag and locale.lang != "xx" else UNKNOWN_LANGUAGE
    if language == UNKNOWN_LANGUAGE:
        log.warning("%s does not name its language, which translation tools need. Give `lang`.", path)
    if garbled := [each.name for each in table if each.str.contains(_NOT_IN_XML.pattern).any()]:
        log.warning("%s cannot hold the control characters under: %s.", path, ", ".join(garbled))

    root = etree.fromstring(version.root)
    root.set(XML_LANG, language)
    source = _add(root, f"{version.header}/fileDesc/sourceDesc")
    _add(source, "p", SIGNATURE)
    _add(source, "p", COLUMNS_LINE + json.dumps(table.columns, ensure_ascii=False))
    body, ids = _add(root, "text/body"), set[str]()
    translations = [
        name for name in table.columns if is_language_tag(name) and name.lower() != language.lower()
    ]

    if "translation" in table.columns and "translation_lang" not in table.columns:
        log.warning("%s has the translations as notes only. Name their language with `to`.", path)

    forbidden = {
        name: tag
        for name in table.columns
        if is_language_tag(tag := name.removesuffix(f":{DEPRECATED}")) and tag != name
    }
    of_concept = ["definition", "translation", *translations, *forbidden]
    for number, rows in enumerate(_concepts(list(table.iter_rows(named=True)), of_concept), 1):
        name = rows[0].get("id", "")
        has_id = bool(_XML_ID.fullmatch(name)) and name not in ids
        ids.add(name)
        concept = _add(body, version.concept, id=name if has_id else f"{GENERATED_ID}{number}")
        _add_field(concept, "descrip", "definition", rows[0].get("definition"))
        own = _add(concept, version.language, **{XML_LANG: language})
        others = {tag: rows[0][tag] for tag in translations}
        written = {"definition", *translations, *forbidden, *(["id"] if has_id else [])}
        if (to := rows[0].get("translation_lang")) and not others.get(to):
            others[to] = rows[0].get("translation", "")
            written.add("translation")
        for row in rows:
            _describe(_add(own, version.term), row, written)
        wrong = {tag: rows[0][name] for name, tag in forbidden.items()}
        for tag in others | wrong:
            _add_translations(concept, tag, others.get(tag, ""), wrong.get(tag, ""), version)
    with writing_bytes(path) as stream:
        stream.write(etree.tostring(root, encoding="UTF-8", xml_declaration=True, pretty_print=True))


write_tbx_2 = partial(_write, version=_VERSION_2)
write_tbx_3 = partial(_write, version=_VERSION_3)


def _concepts(rows: list[Cells], shared: Sequence[str]) -> list[list[Cells]]:
    """Neighbours with the same `id` and `shared` cells are one concept. A deprecated term joins its `preferred` one."""

    def concept_of(numbered: tuple[int, Cells]) -> list[object]:
        number, row = numbered
        return [row.get("id") or number, *map(row.get, shared)]

    concepts = [[row for _, row in group] for _, group in groupby(enumerate(rows), concept_of)]
    homes = {row["term"]: concept for concept in concepts for row in concept if not is_deprecated(row)}
    for concept in (each for each in concepts if all(map(is_deprecated, each))):
        home = homes.get(concept[0].get("preferred", ""))
        if home and all(concept[0].get(name) in ("", home[0].get(name)) for name in ("id", *shared)):
            home += concept
            concept.clear()
    return list(filter(None, concepts))


def _add_translations(concept: Element, tag: str, approved: str, deprecated: str, version: _Version) -> None:
    if not approved and not deprecated:
        return
    language = _add(concept, version.language, **{XML_LANG: tag})
    for terms, status in ((approved, None), (deprecated, DEPRECATED)):
        for term in filter(None, terms.split(LIST_SEPARATOR)):
            section = _add(language, version.term)
            _add(section, "term", term)
            _add_status(section, status)


def _add_status(section: Element, status: str | None) -> None:
    _add_field(section, "termNote", "administrativeStatus", status and f"{status}Term-admn-sts")


def _describe(section: Element, row: Cells, written: set[str]) -> None:
    """A cell that TBX-Basic has no field for, or none that holds it exactly, becomes a note "name: value"."""
    upos = row.get("upos", _likely_upos(row))
    status = row.get("status", "preferred" if row.get("label") else "")
    _add(section, "term", row["term"])
    _add_field(section, "termNote", "partOfSpeech", _PART_OF_SPEECH_OF.get(upos.upper()))
    _add_status(section, status_of(status))
    _add_field(section, "descrip", "context", row.get("example"))
    exact = {"upos": upos in _PART_OF_SPEECH_OF and upos != "PROPN", "status": status in STATUSES}
    for name, cell in row.items():
        if cell and name not in {"term", "example", *written} and not exact.get(name):
            is_plain_note = name == "note" and ": " not in cell
            _add(section, "note", cell if is_plain_note else f"{name}: {cell}")


def _likely_upos(row: Cells) -> str:
    """The part of speech of a discovered term, where its words' tags leave no doubt."""
    tags = row.get("pos", "").split()
    if "VERB" in tags and row.get("flexibility") == "gap":
        return "VERB"
    return "NOUN" if {"NOUN", "PROPN"}.intersection(tags) and tags[0] != "ADP" else ""


def _add_field(parent: Element, tag: str, kind: str, text: str | None) -> None:
    if text:
        _add(parent, tag, text, type=kind)


def _add(parent: Element, path: str, text: str | None = None, **attributes: str) -> Element:
    """Append a chain of elements in the parent's namespace, and return the innermost."""
    for name in path.split("/"):
        parent = etree.SubElement(parent, etree.QName(etree.QName(parent).namespace, name))
    parent.attrib.update(list(attributes.items()))
    parent.text = text and _NOT_IN_XML.sub("\ufffd", text)
    return parent
