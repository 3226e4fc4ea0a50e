"""Writes candidates as mwetoolkit's XML (Ramisch et al. 2010, Figure 3)."""

import re
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import Any

import polars as pl

from ..support.files import writing
from .mwetoolkit_lists import MEASURES
from .term_tables import flattened

_NOT_FEATURES = ("term", "key", "pos", "count", "forms", "label")
_ESCAPES = {
    **dict.fromkeys([*map(chr, range(32)), "\ufffe", "\uffff"], " "),
    **{"&": "&amp;", "<": "&lt;", ">": "&gt;", '"': "&quot;"},
}
_TRANSLATION = str.maketrans(_ESCAPES)
_OPENING = """<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE candidates SYSTEM "dtd/mwetoolkit-candidates.dtd">
<!-- MWETOOLKIT: filetype="XML" -->
<candidates>
"""


def write_xml_candidates(frames: Iterable[pl.DataFrame], path: Path, lang: str | None) -> None:
    """Word counts and corpus sizes are written where the table comes straight from a corpus."""
    with writing(path) as stream:
        stream.write(_OPENING)
        written = 0
        for number, frame in enumerate(frames):
            # Each corpus's name, and the ending of its columns.
            endings = [name.removeprefix("count") for name in frame.columns if re.match("count(_|$)", name)]
            main = "main_corpus" if "_corpus" in endings else "corpus"
            corpora = {_escaped(ending[1:]) or main: ending for ending in endings}
            features = _features(frame, main, [f"count{ending}" for ending in endings])
            if not number:
                stream.writelines(_meta(frame, corpora, features))
            words = frame.drop(*MEASURES, *features.columns, strict=False)
            for row, feature_lines in zip(words.iter_rows(named=True), _feature_lines(features, len(frame))):
                written += 1
                stream.write(_candidate(written, row, corpora, feature_lines))
        stream.write("</candidates>\n")


def _features(frame: pl.DataFrame, main: str, counts: list[str]) -> pl.DataFrame:
    def their_name(name: str) -> str:
        return re.sub("^t_score_", "t_", f"{name}_{main}" if name in MEASURES else name)

    left_out = (*_NOT_FEATURES, *counts, "n", "pos_pattern")
    names = [name for name in frame.columns if name not in left_out and not name.startswith("_")]
    return flattened(frame.select(names)).rename(their_name)


def _meta(frame: pl.DataFrame, corpora: dict[str, str], features: pl.DataFrame) -> Iterator[str]:
    yield "<meta>\n"
    for name, ending in corpora.items():
        if len(frame) and f"_total{ending}" in frame.columns and (total := frame[f"_total{ending}"][0]):
            yield f'  <corpussize name="{name}" value="{total}" />\n'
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
    words = row.get("_keys") or (row.get("key") or row["term"]).split()
    tags = (row.get("pos") or "").split()
    attribute = "lemma" if row.get("_attr", "lemma") == "lemma" and row.get("key") else "surface"
    lines = [f'<cand candid="{number}">', "  <ngram>"]
    for i, opening in enumerate(_word_openings(attribute, words, tags)):
        counts = {name: each[i] for name, end in corpora.items() if (each := row.get(f"_word_counts{end}"))}
        lines.append(f"    {opening}>{_frequencies(counts)}</w>")
    lines += [
        f"    {_frequencies({name: row[f'count{end}'] for name, end in corpora.items()})}",
        "  </ngram>",
    ]
    forms = row.get("forms") or []
    form_counts = dict(zip(forms, row.get("_form_counts") or []))
    main = next(iter(corpora), "")
    lines.append("  <occurs>")
    for form in dict.fromkeys([row["term"], *forms]):
        spelled = " ".join(f"{opening} />" for opening in _word_openings("surface", form.split(), tags))
        lines.append(f"    <ngram>{spelled} {_frequencies({main: form_counts.get(form)})}</ngram>")
    lines += ["  </occurs>", "  <features>"]
    if tags:
        lines.append(f'    <feat name="pos_pattern" value="{_escaped("#".join(tags))}" />')
    lines += [f'    <feat name="n" value="{len(words)}" />', f"{feature_lines}  </features>"]
    if row.get("label"):
        lines.append(f'  <tpclass name="label" value="{row["label"] == "yes"}" />')
    return "\n".join([*lines, "</cand>\n"])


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
