"""Takes out of a program's messages what is no language: markup, placeholders and accelerator marks."""

import re
from html import unescape

from ...languages.spelling import clean
from .units import GAP

_BREAK = re.compile(r"<(?:br|/?p|/?li|/?div|/?t[dhr])\b[^<>]*>|(?<!\w:)\\[nt]", re.IGNORECASE)
_TAG = re.compile(r"</?[A-Za-z\d][\w:-]*(?:\s+[\w:-]+=[^<>]*)?\s*/?>")
_ENTITY = re.compile(r"&(?:[a-z]+|#\d+|#x[\da-f]+);", re.IGNORECASE)
_PLACEHOLDER = re.compile(
    r"""(?<!\d)%(?:\d+\$|\(\w+\))?[-+#0']*(?:\d+|\*)?(?:\.(?:\d+|\*))?(?:hh?|ll?|[zjtL])?[A-Za-z@](?:[A-Z_]+%?)?  # printf
    | %L?\d+ | \$\d+\b(?![.,]\d)(?<!\d\d) | \$\(\w+\) | ~[aAsS]\b
    | [$%#]?\{\{[^{}]*\}\} | [$%#]?\{[\w.:!,#<>^+ -]{0,40}\}""",
    re.VERBOSE,
)
_BRACKETED_ACCELERATOR = re.compile(r" ?\([_&~][A-Za-z\d]\)")
_MARKED_WORD = re.compile(r"([^\W_]*)([_&~])([^\W\d_]+)")
_MAX_LABEL_WORDS = 5
_SIGNS = re.compile(r"[<&%${~_\\]")


def tidied(text: str, other: str) -> str:
    """`other` is the same segment in another language, or empty."""
    if _SIGNS.search(text):
        text = _TAG.sub("", _BREAK.sub(" ", text))
        text = _PLACEHOLDER.sub(GAP, _ENTITY.sub(lambda found: unescape(found[0]), text).replace("%%", "% "))
        text = _without_accelerator(_BRACKETED_ACCELERATOR.sub("", text), other)
    return " ".join(clean(text).split())


def _without_accelerator(text: str, other: str) -> str:
    """A label has one mark. Unlike *Sa_ve*, a name such as *user_id* is the same in both languages."""

    def unmarked(found: re.Match[str]) -> str:
        before, mark, after = found.groups()
        is_name = found[0] in other if other else len(text.split()) > _MAX_LABEL_WORDS
        is_abbreviation = mark == "&" and before.isupper() and after.isupper()
        return (
            found[0]
            if len(re.findall(rf"{mark}\w", text)) > 1 or (before and (is_name or is_abbreviation))
            else before + after
        )

    return _MARKED_WORD.sub(unmarked, text)
