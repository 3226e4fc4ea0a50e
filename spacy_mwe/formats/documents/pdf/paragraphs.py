"""From the lines of all pages to paragraphs in reading order, across columns and pages."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise

from ....tokens.raw.paragraphs import ends_sentence
from ..blocks import Role
from .lines import Line

_BULLET = re.compile(r"[•◦▪■□●○‣∙·–—*\ue000-\uf8ff]|\[\d+\]")
_LEADER = re.compile(r"(\. ?){5}[\w, ]{0,40}$")
_STACKS_SEARCHED = 12
_MIN_ROWS = 3
# In font sizes:
_USUAL_PITCH = 1.3
_COLUMN_WIDTH = 15  # anything narrower is taken for a cell
_LETTER = 0.5

Paragraph = list[Line]


class Layout:
    """The document's own habits: its body font, how far apart its lines are, and how long."""

    def __init__(self, pages: Sequence[Sequence[Line]]) -> None:
        sizes: Counter[float] = Counter()
        pitches: dict[int, Counter[float]] = defaultdict(Counter)
        widths = []
        for lines in pages:
            for line in lines:
                sizes[round(line.size, 1)] += len(line.words) if line.runs[0].role is Role.PROSE else 0
            for number, line in enumerate(lines):
                above = _nearest_above(line, lines[max(number - 3, 0) : number])
                if above and _runs_on(above, line):
                    pitches[round(line.size)][round(above.y - line.y, 1)] += 1
                    widths.append(above.width)
        self.body_size = max(sizes, key=sizes.__getitem__, default=1)
        self._pitches = {size: counts.most_common(1)[0][0] for size, counts in pitches.items()}
        self._line_width = sorted(widths)[len(widths) // 2] if widths else _COLUMN_WIDTH * self.body_size

    def paragraphs(self, pages: Sequence[Sequence[Line]]) -> list[Paragraph]:
        found: list[Paragraph] = []
        last_of_body: Paragraph = []
        for lines in pages:
            for paragraph in (
                each for stack in _by_column(self._stacks(lines), lines) for each in _split(stack)
            ):
                # Footnotes and captions may stand between the halves of a sentence.
                is_body = _is_same_size(paragraph[0].size, self.body_size)
                if is_body and last_of_body and self._continues(last_of_body[-1], paragraph[0]):
                    last_of_body += paragraph
                else:
                    found.append(paragraph)
                    last_of_body = (
                        paragraph if is_body or paragraph[0].size > self.body_size else last_of_body
                    )
        return found

    def _stacks(self, lines: Sequence[Line]) -> list[list[Line]]:
        """Lines that stand under each other with no more than the usual space."""
        stacks: list[list[Line]] = []
        for before, line in zip([None, *lines], lines):
            recent = {id(stack[-1]): stack for stack in stacks[-_STACKS_SEARCHED:]}
            above = _nearest_above(line, [stack[-1] for stack in recent.values()])
            pitch = self._pitches.get(round(line.size), _USUAL_PITCH * line.size)
            if above and above.y - line.y < 1.15 * pitch and not (before and _is_cell_beside(before, line)):
                recent[id(above)].append(line)
            else:
                stacks.append([line])
        return stacks

    def _continues(self, last: Line, first: Line) -> bool:
        is_elsewhere = first.page > last.page or first.y > last.y + 3 * first.size
        is_full = last.width > 0.8 * self._line_width or is_split(last)
        is_open = not ends_sentence(last.text) and not _stand_apart(last, first)
        return is_elsewhere and is_full and is_open and _is_same_size(last.size, first.size)


def is_split(line: Line) -> bool:
    """Whether it ends in a hyphen that belongs to a word."""
    word = line.words[-1]
    return word[-1] in "-\u2010\u00ad" and word[-2:-1].isalnum()


def _is_same_size(first: float, second: float) -> bool:
    return abs(first - second) < 0.08 * first


def _nearest_above(line: Line, others: Sequence[Line]) -> Line | None:
    nearest = None
    for other in others:
        is_above = line.size / 2 < other.y - line.y < 2.6 * line.size
        if (
            is_above
            and other.left < line.right
            and line.left < other.right
            and (not nearest or other.y < nearest.y)
        ):
            nearest = other
    return nearest if nearest and _is_same_size(nearest.size, line.size) else None


def _is_cell_beside(before: Line, line: Line) -> bool:
    """Cells are drawn one after the other, so the line that follows one to its right opens the next."""
    is_beside = before.right < line.left and before.y < line.y + line.size
    is_line_number = before.text.isdigit()
    return is_beside and before.width < _COLUMN_WIDTH * before.size and not is_line_number


def _runs_on(line: Line, after: Line) -> bool:
    is_prose = len(line.words) > 4 and line.runs[-1].role is Role.PROSE
    return is_prose and after.words[0][0].islower() and not ends_sentence(line.words[-1])


def _is_code(line: Line) -> bool:
    return all(run.role is Role.CODE for run in line.runs)


def _stand_apart(line: Line, after: Line) -> bool:
    is_other_kind = _is_code(line) != _is_code(after) or line.is_bold != after.is_bold
    return bool(is_other_kind or _BULLET.match(after.words[0]) or _LEADER.search(line.text[-60:]))


def _by_column(stacks: list[list[Line]], lines: Sequence[Line]) -> Iterator[list[Line]]:
    """A file may draw its columns row by row. Between stacks that span the page, the left half comes first."""
    wide = [line for line in lines if line.width > _COLUMN_WIDTH * line.size]
    if sum(abs(line.y - after.y) < line.size for line, after in pairwise(wide)) < _MIN_ROWS:
        yield from stacks
        return
    middle = (
        min((line.left for line in lines), default=0) + max((line.right for line in lines), default=0)
    ) / 2

    def spans_page(stack: list[Line]) -> bool:
        return any(line.left < middle - line.size and middle + line.size < line.right for line in stack)

    for _, run in groupby(stacks, spans_page):
        yield from sorted(run, key=lambda stack: stack[0].left > middle - stack[0].size)


def _split(stack: list[Line]) -> Iterator[Paragraph]:
    """A paragraph ends at a line that had room for the next word."""
    left, right = min(line.left for line in stack), max(line.right for line in stack)
    is_column = right - left > _COLUMN_WIDTH * stack[0].size
    paragraph = stack[:1]
    for line, after in pairwise(stack):
        next_word = _LETTER * line.size * (len(after.words[0]) + 2)
        is_full = line.right + next_word > right - 0.03 * (right - left)
        is_indented = after.left > line.left + line.size / 2 and ends_sentence(line.words[-1])
        could_go_on = is_column or (len(line.words) > 1 and after.words[0][0].islower())
        goes_on = (is_full and could_go_on and not is_indented) or _runs_on(line, after)
        if is_split(line) or (goes_on and not _stand_apart(line, after)):
            paragraph.append(after)
        else:
            yield paragraph
            paragraph = [after]
    yield paragraph
