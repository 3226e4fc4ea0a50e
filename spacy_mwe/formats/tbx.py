"""Termbases for translation tools. TBX-Basic 3 (ISO 30042:2019) is written; version 2 is read too."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Any

from lxml import etree

from ..matching.lexicon import Entry, accepted
from ..support.errors import MweError
from ..support.files import writing_bytes
from ..support.progress import log
from ..support.safe_xml import read_elements, root_name
from .term_tables import Row, flattened

if TYPE_CHECKING:
    import polars as pl

NAMESPACE = "urn:iso:std:iso:30042:ed-2"

_LANG = "{http://www.w3.org/XML/1998/namespace}lang"
_UNKNOWN_LANGUAGE = "und"
# Columns that TBX-Basic has no field for. Each is a note, as "name: value".
_NOTED = ("key", "category", "lemma", "upos", "flexibility", "pos", "forms", "count", "score")
_PARTS_OF_SPEECH = {"NOUN": "noun", "PROPN": "noun", "VERB": "verb", "ADJ": "adjective", "ADV": "adverb"}
_REJECTED = ("deprecated", "superseded", "notrecommended", "obsolete")
_NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")


def write_tbx(frames: Iterable[pl.DataFrame], path: Path, lang: str | None) -> None:
    """One concept for each row that is an entry, with its example as the context."""
    rows = _entries([row for frame in frames for row in flattened(frame).iter_rows(named=True)])
    if not rows:
        raise MweError(f"{path}: a termbase needs an entry, and the list is empty or wholly rejected.")
    if lang in (None, "xx"):
        log.warning("%s does not name its language, which translation tools need. Give --lang.", path)
    language = {_LANG: lang if lang and lang != "xx" else _UNKNOWN_LANGUAGE}
    root = etree.fromstring(f'<tbx xmlns="{NAMESPACE}" type="TBX-Basic" style="dca"/>')
    root.set(_LANG, language[_LANG])
    _add(root, "tbxHeader/fileDesc/sourceDesc/p", "Terms extracted with spacy-mwe")
    body = _add(root, "text/body")
    for number, row in enumerate(rows, 1):
        concept = _add(body, "conceptEntry", id=f"c{number}")
        _describe(_add(_add(concept, "langSec", None, **language), "termSec"), row)
    with writing_bytes(path) as stream:
        stream.write(etree.tostring(root, encoding="UTF-8", xml_declaration=True, pretty_print=True))


def _entries(rows: list[dict[str, Any]]) -> list[dict[str, Any]]:
    labels = [{"yes": True, "no": False}.get(row.get("label") or "") for row in rows]
    kept = {entry.label for entry in accepted(Entry("", label=label) for label in set(labels))}
    return [row for row, label in zip(rows, labels) if label in kept]


def _describe(section: etree._Element, row: dict[str, Any]) -> None:
    _add(section, "term", row["term"])
    if row.get("upos"):
        _add(section, "termNote", _PARTS_OF_SPEECH.get(row["upos"].upper(), "other"), type="partOfSpeech")
    if row.get("example"):
        _add(section, "descrip", row["example"], type="context")
    for name in _NOTED:
        if (value := row.get(name)) not in (None, ""):
            _add(section, "note", f"{name}: {value:.6g}" if isinstance(value, float) else f"{name}: {value}")


def _add(parent: etree._Element, path: str, text: str | None = None, **attributes: str) -> etree._Element:
    """Append a chain of elements, and return the innermost."""
    for name in path.split("/"):
        parent = etree.SubElement(parent, f"{{{NAMESPACE}}}{name}")
    parent.attrib.update(list(attributes.items()))
    parent.text = text and _NOT_IN_XML.sub("\ufffd", text)
    return parent


def read_tbx(path: Path, lang: str | None) -> Iterator[Row]:
    """The terms of one language. Deprecated ones are rejected, and the others are then accepted."""
    if etree.QName(root_name(path, lang)).localname not in ("tbx", "martif"):
        raise MweError(f"{path} is not TBX: it does not start with <tbx> or <martif>. Export it again.")
    languages: dict[str, list[Row]] = defaultdict(list)
    for section in read_elements(path, lang, ["{*}langSec", "{*}langSet"]):
        code = re.split("[-_]", section.get(_LANG, "").lower())[0]
        groups = section.iter("{*}termSec", "{*}tig", "{*}ntig")
        languages[code] += [(group.sourceline, _row(group)) for group in groups]
    if len(languages) > 1 and lang not in languages:
        raise MweError(f"{path} has terms in {', '.join(sorted(languages))}. Choose one with --lang.")
    rows = languages.get(lang or "") or next(iter(languages.values()), [])
    default = {"label": "yes"} if any("label" in row for _, row in rows) else {}
    return ((number, default | row) for number, row in rows)


def _row(group: etree._Element) -> dict[str, Any]:
    row = {"term": ""}
    for element in group.iter("{*}term", "{*}termNote", "{*}descrip", "{*}note"):
        tag, kind = etree.QName(element).localname, element.get("type")
        text = " ".join(str(element.xpath("string()")).split())
        name, _, value = text.partition(": ")
        if tag == "term":
            row["term"] = text
        elif kind == "context":
            row.setdefault("example", text)
        elif kind == "administrativeStatus" and text.lower().startswith(_REJECTED):
            row["label"] = "no"
        elif tag == "note" and name in _NOTED:
            row[name] = value
    return row
