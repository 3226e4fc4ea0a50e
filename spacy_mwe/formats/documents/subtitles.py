"""SubRip and WebVTT subtitles. A sentence runs on from one cue to the next."""

import re
from collections.abc import Iterator
from html import unescape
from itertools import groupby

from ...languages.spelling import clean
from ...support.files import read_lines
from ...tokens.raw.paragraphs import ends_sentence
from ..input_file import InputFile
from .blocks import Block, Document
from .markup import document_of

_TIMES = re.compile(r"\s*([\d:.,]+)\s*-->\s*([\d:.,]+)")
# Tags, positions, and descriptions of sounds.
_NOT_SPEECH = re.compile(r"<[^<>]*>|\{[^{}]*\}|\[[^\[\]]*\]|[♪♫]")
_NEW_SPEAKER = re.compile(r"^(?:[-–—]|>>)\s*|^[A-Z][A-Z ]+:\s+")
_PAUSE = 2.0  # seconds


def read_subtitles(file: InputFile) -> Iterator[Document]:
    turns: list[list[str]] = []
    last_line, last_end = "", -2 * _PAUSE
    for start, end, lines in _cues(file):
        is_new_turn = start - last_end > _PAUSE
        # Rolling captions show each line twice.
        for written in lines[1:] if lines[:1] == [last_line] and not is_new_turn else lines:
            line = _NEW_SPEAKER.sub("", written)
            if is_new_turn or line != written or not turns or ends_sentence(turns[-1][-1]):
                turns.append([])
            turns[-1].append(line)
            is_new_turn, last_line = False, written
        last_end = end
    # Dots at both ends of a break only say that the sentence goes on.
    return document_of(
        file, [Block.of(re.sub(r"(\.\.\.|…) (\.\.\.|…) ?", " ", " ".join(turn))) for turn in turns]
    )


def _cues(file: InputFile) -> Iterator[tuple[float, float, list[str]]]:
    for _, group in groupby((line for _, line in read_lines(file.path, file.code_pages)), bool):
        lines = list(group)
        timed = [(number, times) for number, times in enumerate(map(_TIMES.match, lines)) if times]
        # Where a blank line is missing, the next cue's number stands just before its times.
        ends = [number - 1 for number, _ in timed[1:]] + [len(lines)]
        for (number, times), end in zip(timed, ends):
            spoken = (
                " ".join(clean(unescape(_NOT_SPEECH.sub("", line))).split())
                for line in lines[number + 1 : end]
            )
            yield _seconds(times[1]), _seconds(times[2]), list(filter(None, spoken))


def _seconds(time: str) -> float:
    *parts, thousandths = map(int, re.findall(r"\d{1,9}", time) or ["0"])
    return thousandths / 1000 + float(
        sum(part * 60**power for power, part in enumerate(reversed(parts[-3:])))
    )
