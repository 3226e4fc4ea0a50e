"""Writes candidates as mwetoolkit's XML (Ramisch et al. 2010, Figure 3)."""

import re
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import Any

import polars as pl

from ...discovery.schema import MEASURES, WORD_COUNT_COLUMNS, Private
from ...languages.locale import Locale
from ...support.files import writing
from .delimited import LIST_SEPARATOR, flattened
from .losses import name_lost_columns
from .mwetoolkit_reader import DERIVED_FEATURES

_NOT_FEATURES = ("term", "key", "pos", "count", "forms", "label")
_ESCAPES = {
    **dict.fromkeys([*map(chr, range(32)), "\ufffe", "\uffff"], " "),
    **{"&": "&amp;", "<": "&lt;", ">": "&gt;", '"': "&quot;"},
    **{"\t": "&#9;", "\n": "&#10;"},
}
_TRANSLATION = str.maketrans(_ESCAPES)
_OPENING = """<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE candidates SYSTEM "dtd/mwetoolkit-candidates.dtd">
<!-- MWETOOLKIT: filetype="XML" -->
<candidates>
"""


def write_xml_candidates(frames: Iterable[pl.DataFrame], path: Path, locale: Locale) -> None:
    """Word counts and corpus sizes are written where the table comes straight from a corpus."""
    with writing(path) as stream:
        stream.write(_OPENING)
        written = 0
        for number, frame in enumerate(frames):
            # Each corpus's name, and the ending of its columns.
            endings = _count_endings(frame)
            main = "main_corpus" if "_corpus" in endings else "corpus"
            corpora = {_escaped(ending[1:]) or main: ending for ending in endings}
            features = _features(frame, main, [f"count{ending}" for ending in endings])
            if not number:
                name_lost_columns(path, [name for name in DERIVED_FEATURES if name in frame.columns])
                stream.writelines(_meta(frame, corpora, features))
            words = frame.drop(*MEASURES, strict=False)
            for row, feature_lines in zip(words.iter_rows(named=True), _feature_lines(features, len(frame))):
                written += 1
                stream.write(_candidate(written, row, corpora, feature_lines))
        stream.write("</candidates>\n")


def _count_endings(frame: pl.DataFrame) -> list[str]:
    """A reader takes the first count that it meets for the main one, so others are written only beside that."""
    if "count" not in frame.columns:
        return []
    others = [
        each.name for each in frame if re.fullmatch("count_[^A-Z]+", each.name) and each.dtype.is_integer()
    ]
    return ["", *(name.removeprefix("count") for name in others if not frame["count"].has_nulls())]


def _features(frame: pl.DataFrame, main: str, counts: list[str]) -> pl.DataFrame:
    def their_name(name: str) -> str:
        return re.sub("^t_score_", "t_", f"{name}_{main}" if name in MEASURES else name)

    left_out = (*_NOT_FEATURES, *counts, *DERIVED_FEATURES)
    kept = (
        each for each in frame if each.name not in left_out and not re.match(WORD_COUNT_COLUMNS, each.name)
    )
    return flattened(pl.DataFrame([each.alias(their_name(each.name)) for each in kept]))


def _meta(frame: pl.DataFrame, corpora: dict[str, str], features: pl.DataFrame) -> Iterator[str]:
    yield "<meta>\n"
    for name, ending in corpora.items():
        if total := frame.get_column(Private.TOTAL + ending, default=pl.Series()).first():
            yield f'  <corpussize name="{name}" value="{total!s}" />\n'
    schema = {"pos_pattern": pl.String(), "n": pl.Int64(), **features.schema}
    for name, dtype in schema.items():
        kind = "integer" if dtype.is_integer() else "real" if dtype.is_float() else "string"
        yield f'  <metafeat name="{_escaped(name)}" type="{kind}" />\n'
    if "label" in frame.columns:
        yield '  <metatpclass name="label" type="{True,False}" />\n'
    yield "</meta>\n"


def _feature_lines(features: pl.DataFrame, height: int) -> Iterable[str]:
    """A missing value has no element."""
    lines = [
        f'    <feat name="{_escaped(each.name)}" value="'
        + each.cast(pl.String).str.replace_many(_ESCAPES)
        + '" />\n'
        for each in features
    ]
    return pl.select(pl.concat_str(lines, ignore_nulls=True)).to_series() if lines else [""] * height


def _candidate(number: int, row: dict[str, Any], corpora: dict[str, str], feature_lines: str) -> str:
    words = row.get(Private.KEYS) or (row.get("key") or row["term"]).split()
    tags = (row.get("pos") or "").split()
    attribute = "lemma" if row.get(Private.ATTR) in (None, "lemma") and row.get("key") else "surface"
    lines = [f'<cand candid="{number}">', "  <ngram>"]
    for i, opening in enumerate(_word_openings(attribute, words, tags)):
        counts = {
            name: each[i] for name, end in corpora.items() if (each := row.get(f"{Private.WORD_COUNTS}{end}"))
        }
        lines.append(f"    {opening}>{_frequencies(counts)}</w>")
    lines += [
        f"    {_frequencies({name: row[f'count{end}'] for name, end in corpora.items()})}",
        "  </ngram>",
    ]
    forms = row.get("forms") or []
    form_counts = dict(zip(forms, row.get(Private.FORM_COUNTS) or []))
    main = next(iter(corpora), "")
    lines.append("  <occurs>")
    for form in dict.fromkeys(forms or [row["term"]]):
        spelled = " ".join(f"{opening} />" for opening in _word_openings("surface", form.split(), tags))
        lines.append(f"    <ngram>{spelled} {_frequencies({main: form_counts.get(form)})}</ngram>")
    lines += ["  </occurs>", "  <features>"]
    if tags:
        lines.append(f'    <feat name="pos_pattern" value="{_escaped("#".join(tags))}" />')
    for name, value in _unclear_cells(row, words).items():
        lines.append(f'    <feat name="{name}" value="{_escaped(value)}" />')
    lines += [f'    <feat name="n" value="{len(words)}" />', f"{feature_lines}  </features>"]
    if row.get("label"):
        lines.append(f'  <tpclass name="label" value="{row["label"] == "yes"}" />')
    return "\n".join([*lines, "</cand>\n"])


def _unclear_cells(row: dict[str, Any], words: Sequence[str]) -> dict[str, str]:
    """The cells that a reader could not get back from the words, such as a corrected term."""
    cells, forms = dict[str, str](), row.get("forms") or [row["term"]]
    if forms[0] != row["term"] or len(set(forms)) < len(forms):
        cells |= {"term": row["term"], "forms": LIST_SEPARATOR.join(forms)}
    if row.get("pos") and len(row["pos"].split()) != len(words):
        cells["pos"] = row["pos"]
    return cells


def _word_openings(attribute: str, words: Sequence[str], tags: Sequence[str]) -> list[str]:
    tagged = [f' pos="{_escaped(tag)}"' for tag in tags] if len(tags) == len(words) else [""] * len(words)
    return [f'<w {attribute}="{_escaped(word)}"{tag}' for word, tag in zip(words, tagged)]


def _frequencies(counts: dict[str, Any]) -> str:
    return "".join(
        f'<freq name="{name}" value="{_escaped(str(count))}" />'
        for name, count in counts.items()
        if count is not None
    )


def _escaped(text: str) -> str:
    return text if text.isalnum() else text.translate(_TRANSLATION)
