"""Where the paragraphs of raw text end."""

import re
from collections.abc import Iterator

_MIN_WIDTH = 30
# A longer line may be a paragraph of its own, so wrapping must show more plainly.
_MAX_USUAL_WIDTH = 132
_MIN_WORDS = 4  # in a line that is no item of a list
_PIECE_LENGTH = 20_000
_OPENS_WITH_WORD = re.compile(r"\s*\w(?![.)])")
_BLANK_LINES = re.compile(r"(\n\s*\n)")
_PARAGRAPH = re.compile(r"\s*[^\n]+\s*|\n+")
_SENTENCE_END = re.compile(r"""[.!?:。؟]["')\]]*$""")
_SENTENCE_MARK = re.compile(r"[.!?,。؟]")


def unwrap(text: str) -> str:
    """Join the lines of hard-wrapped paragraphs. Other line breaks stay, and end a sentence."""
    if "\n" not in text:
        return text
    blocks = _BLANK_LINES.split(text)
    blocks[::2] = map(_join_sentences, map(_unwrap_block, blocks[::2]))
    return "".join(blocks)


def ends_sentence(line: str) -> bool:
    return bool(_SENTENCE_END.search(line.rstrip()[-8:]))


def _join_sentences(block: str) -> str:
    """Whole sentences may be broken at any width, as in a chat or with a clause to a line."""
    is_prose = (
        "\n" in block.strip()
        and block.lstrip()[:1].isupper()
        and block.rstrip()[-1] != ":"
        and ends_sentence(block)
    )
    if not is_prose:
        return block
    lines = block.split("\n")
    joined = [lines[0]]
    for line, after in zip(lines, lines[1:]):
        goes_on = (
            len(line.split(None, _MIN_WORDS)) >= _MIN_WORDS
            and line.rstrip()[-1].isalpha()
            and _OPENS_WITH_WORD.match(after)
            and after.lstrip()[0].islower()
        )
        joined += [" ", after.lstrip()] if goes_on else ["\n", after]
    return "".join(joined)


def _unwrap_block(block: str) -> str:
    body = block.strip()
    lines = [line.rstrip() for line in body.split("\n")]
    width = max((len(line) for line in lines if " " in line), default=0)
    if len(lines) < 2 or width < _MIN_WIDTH or not _SENTENCE_MARK.search(body):
        return block
    # How long each line would be with the next word on it.
    reaches = [len(line) + 1 + len(after.split()[0]) for line, after in zip(lines, lines[1:])]
    is_open = [not ends_sentence(line) for line in lines[:-1]]
    # Lines in a proportional font vary in length, so "full" allows some slack.
    is_full = [reach > 0.8 * width for reach, opened in zip(reaches, is_open) if opened]
    if width > _MAX_USUAL_WIDTH:
        cut = zip(reaches, is_open, lines[1:])
        is_full = [
            reach > 0.8 * width and after.lstrip()[0].islower() for reach, opened, after in cut if opened
        ]
    if sum(is_full) <= len(is_full) / 2:
        return block
    joined = [lines[0]]
    for line, after, reach, opened in zip(lines, lines[1:], reaches, is_open):
        if reach > width or (opened and (reach > 0.8 * width or after.lstrip()[0].islower())):
            joined += ["" if re.search(r"\w-$", line[-2:]) else " ", after.lstrip()]
        else:
            joined += ["\n", after]
    return block.replace(body, "".join(joined), 1)


def paragraphs_of(text: str) -> list[str]:
    """They add up to exactly `text`."""
    return _PARAGRAPH.findall(text) or [""]


def pieces_to_tag(text: str) -> Iterator[str]:
    """Paragraphs, and parts of very long ones, that add up to exactly `text`."""
    for paragraph in paragraphs_of(text):
        start = 0
        while len(paragraph) - start > _PIECE_LENGTH:
            window = start + _PIECE_LENGTH // 2, start + _PIECE_LENGTH
            cuts = (
                at + len(mark) for mark in (". ", " ", "。") if (at := paragraph.rfind(mark, *window)) >= 0
            )
            end = next(cuts, window[1])
            yield paragraph[start:end]
            start = end
        yield paragraph[start:]
