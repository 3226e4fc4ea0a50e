"""Running headers, footers and page numbers: what stands apart at the edge of a page, and comes again."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from statistics import median

from ....tokens.raw.paragraphs import ends_sentence
from .lines import Line

_MAX_ROWS = 3
_APART = 1.7  # font sizes from one baseline to the next
_NUMBER = re.compile(r"\d{1,6}")
_VARYING = re.compile(r"\d+|\b[ivxlc]+\b|\W")
_PAGE_NUMBER = re.compile(r"\W*(\d{1,4}|[ivx]{1,6})(\W+\d{1,4})?\W*")
_ENDS_IN_ONE = re.compile(r"(^|[\s/])1\W*$")
_MAX_LONE_CHARACTERS = 80

Row = list[Line]


def furniture(pages: Sequence[Sequence[Line]]) -> set[int]:
    """The `id` of each such line."""
    if len(pages) == 1:
        return {id(line) for row in _of_lone_page(pages[0]) for line in row}
    bands: dict[tuple[bool, int], list[Row]] = defaultdict(list)
    for lines in pages:
        for is_top in (True, False):
            for row in _edge_rows(lines, is_top):
                bands[is_top, round(row[0].y / 4)].append(row)
    return {id(line) for rows in bands.values() for row in _running(rows) for line in row}


def _edge_rows(lines: Sequence[Line], is_top: bool) -> list[Row]:
    rows: list[Row] = []
    for line in sorted(lines, key=lambda line: line.y, reverse=is_top):
        if rows and abs(line.y - rows[-1][0].y) < line.size / 2:
            rows[-1].append(line)
        elif len(rows) > _MAX_ROWS:
            break
        else:
            rows.append([line])
    apart = [
        i for i in range(1, len(rows)) if abs(rows[i][0].y - rows[i - 1][0].y) > _APART * rows[i - 1][0].size
    ]
    return rows[: min(apart, default=0)]


def _of_lone_page(lines: Sequence[Line]) -> list[Row]:
    """Nothing can repeat. But a page that bears its number has furniture, which is short and no larger than the text."""
    body_size = median([line.size for line in lines] or [0])
    rows = [
        row
        for row in (*_edge_rows(lines, True), *_edge_rows(lines, False))
        if len(_text_of(row)) < _MAX_LONE_CHARACTERS
        and row[0].size < 1.05 * body_size
        and not ends_sentence(_text_of(row))
    ]
    return rows if any(_ENDS_IN_ONE.search(_text_of(row)) for row in rows) else []


def _text_of(row: Row) -> str:
    return " ".join(line.text for line in sorted(row, key=lambda line: line.left))


def _running(rows: list[Row]) -> Iterator[Row]:
    """Of the rows that stand at one height, those that repeat or count the pages, if most of them do."""
    texts = list(map(_text_of, rows))
    shapes = [_VARYING.sub("", text.lower()) for text in texts]
    offsets = [
        {int(number) - row[0].page for number in _NUMBER.findall(text)} for row, text in zip(rows, texts)
    ]
    shape_counts, offset_counts = Counter(shapes), Counter(offset for each in offsets for offset in each)
    is_running = [
        shape_counts[shape] > 1 or any(offset_counts[offset] > 2 for offset in own)
        for shape, own in zip(shapes, offsets)
    ]
    is_band = 2 * sum(is_running) >= len(rows)
    for row, text, runs in zip(rows, texts, is_running):
        if (is_band and runs) or _PAGE_NUMBER.fullmatch(text):
            yield row
