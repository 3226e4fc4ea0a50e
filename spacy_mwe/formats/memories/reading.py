"""From the units of any bilingual file to one language's documents, or to pairs."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from ...support.errors import MweError
from ...support.progress import log
from ..documents.blocks import Document
from ..input_file import InputFile
from ..registry import MEMORY_FORMATS, reader_for
from .tidying import tidied
from .units import Unit

MAX_CHARACTERS = 100_000  # in a segment
# A shorter text may rightly be the same in both languages.
_MIN_COPIED_WORDS = 4


class Pair(NamedTuple):
    place: str
    source: str
    target: str  # empty if it is untranslated or fuzzy


def read_side(file: InputFile) -> Iterator[Document]:
    """Each segment in the file's `locale` is a document. Unfinished translations are left out, but not their sources."""
    skipped = Counter[str]()
    for unit, (side,) in _units(file, [file.locale.tag or "en"]):
        text = "" if side is None else unit.sides[side].text
        other = next((each.text for number, each in enumerate(unit.sides) if number != side), "")
        if fault := _fault(unit, other, text) if side != 0 else None:
            skipped[fault] += 1
        elif text := tidied(text, other):
            yield Document.of_text(text, f"{file.name}:{unit.place}")
    _report(file.path, skipped)


def read_pairs(file: InputFile, to: str) -> Iterator[Pair]:
    skipped = Counter[str]()
    for unit, sides in _units(file, [file.locale.tag or "en", to]):
        source, target = ("" if side is None else unit.sides[side].text for side in sides)
        if fault := _fault(unit, source, target):
            skipped[fault] += 1
        if text := tidied(source, target):
            yield Pair(f"{file.name}:{unit.place}", text, "" if fault else tidied(target, source))
    _report(file.path, skipped)


def _fault(unit: Unit, source: str, target: str) -> str | None:
    is_copy = source == target and len(source.split()) >= _MIN_COPIED_WORDS
    return (
        "untranslated"
        if not source.strip() or not target.strip() or is_copy
        else "fuzzy"
        if unit.is_fuzzy
        else None
    )


def _units(file: InputFile, tags: Sequence[str]) -> Iterator[tuple[Unit, list[int | None]]]:
    """Each with the positions of those languages."""
    positions: dict[tuple[str | None, ...], list[int | None]] = {}
    for unit in reader_for(file.path, MEMORY_FORMATS)(
        replace(file, locale=file.locale._replace(tag=tags[-1]))
    ):
        if any(len(side.text) > MAX_CHARACTERS for side in unit.sides):
            raise MweError(
                f"{file.path}, line {unit.place}: a segment has over {MAX_CHARACTERS:,} characters. Split it."
            )
        if (own := tuple(side.tag for side in unit.sides)) not in positions:
            positions[own] = unit.positions(tags)
        yield unit, positions[own]
    for number, (tag, option) in enumerate(zip(tags, ("`lang`", "`to`"))):
        if positions and all(each[number] is None for each in positions.values()):
            present = ", ".join(sorted({each for own in positions for each in own if each}))
            raise MweError(
                f"{file.path} has no text in {tag}. It names {present or 'no language'}. Check {option}."
            )


def _report(path: Path, skipped: Counter[str]) -> None:
    if skipped:
        log.info(
            "%s: skipped %s units.",
            path,
            " and ".join(f"{n:,} {kind}" for kind, n in sorted(skipped.items())),
        )
