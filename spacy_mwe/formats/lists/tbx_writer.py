"""Writes termbases as TBX-Basic: version 2 (ISO 30042:2008), which most tools read, or 3 (ISO 30042:2019)."""

import json
import re
from collections.abc import Iterable
from functools import partial
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

import polars as pl
from lxml import etree

from ...languages.locale import Locale
from ...languages.spacy_languages import is_language_tag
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
_STATUSES = ("preferred", "admitted", "deprecated")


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
    """Neighbouring rows are one concept if they have the same `id`, definition and translations."""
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

    def concept_of(numbered: tuple[int, Cells]) -> list[object]:
        number, row = numbered
        return [row.get("id") or number, *map(row.get, ["definition", "translation", *translations])]

    for number, (_, group) in enumerate(groupby(enumerate(table.iter_rows(named=True)), concept_of), 1):
        rows = [row for _, row in group]
        name = rows[0].get("id", "")
        has_id = bool(_XML_ID.fullmatch(name)) and name not in ids
        ids.add(name)
        concept = _add(body, version.concept, id=name if has_id else f"{GENERATED_ID}{number}")
        _add_field(concept, "descrip", "definition", rows[0].get("definition"))
        own = _add(concept, version.language, **{XML_LANG: language})
        others = {tag: rows[0][tag] for tag in translations}
        written = {"definition", *translations, *(["id"] if has_id else [])}
        if (to := rows[0].get("translation_lang")) and not others.get(to):
            others[to] = rows[0].get("translation", "")
            written.add("translation")
        for row in rows:
            _describe(_add(own, version.term), row, written)
        for tag in filter(others.get, others):
            other = _add(concept, version.language, **{XML_LANG: tag})
            for term in others[tag].split(LIST_SEPARATOR):
                _add(other, f"{version.term}/term", term)
    with writing_bytes(path) as stream:
        stream.write(etree.tostring(root, encoding="UTF-8", xml_declaration=True, pretty_print=True))


write_tbx_2 = partial(_write, version=_VERSION_2)
write_tbx_3 = partial(_write, version=_VERSION_3)


def _describe(section: Element, row: Cells, written: set[str]) -> None:
    """A cell that TBX-Basic has no field for, or none that holds it exactly, becomes a note "name: value"."""
    upos = row.get("upos", _likely_upos(row))
    status = row.get("status", "preferred" if row.get("label") else "")
    _add(section, "term", row["term"])
    _add_field(section, "termNote", "partOfSpeech", _PART_OF_SPEECH_OF.get(upos.upper()))
    if status.lower() in _STATUSES:
        _add_field(section, "termNote", "administrativeStatus", f"{status.lower()}Term-admn-sts")
    _add_field(section, "descrip", "context", row.get("example"))
    exact = {"upos": upos in _PART_OF_SPEECH_OF and upos != "PROPN", "status": status in _STATUSES}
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
