"""Text with its expressions drawn in. Members are filled, and the words in a gap have a dotted line."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator
from html import escape
from pathlib import Path
from typing import TYPE_CHECKING

from ...expression import DEFAULT_KEY, DEFAULT_LABEL, Mark
from ...support.files import writing
from ...tokens.docs import DocEncoder
from ...tokens.table import TokenTable
from ..folders import HTML_SIGN

if TYPE_CHECKING:
    from spacy.tokens import Doc

_STYLE = """<style>
.mwe-doc { line-height: 2.1; white-space: pre-wrap; max-width: 52em; margin: 0 0 1em }
.mwe-doc mark { background: #f5b83d55; color: inherit; padding: .15em 0; border-bottom: 2px solid #d98c00 }
.mwe-doc mark.mwe-many { background: #f5b83daa; border-bottom: 4px double #d98c00 }
.mwe-doc .mwe-gap { padding: .15em 0; border-bottom: 2px dotted #d98c00 }
.mwe-doc [data-label]::after { content: attr(data-label); font: 600 .6em sans-serif; padding: 0 .3em }
.mwe-source { font: .8em sans-serif; opacity: .65; margin: 2em 0 0 }
</style>
"""
_PAGE_START = f"""<!DOCTYPE html>
<meta charset="utf-8">{HTML_SIGN}
<meta name="color-scheme" content="light dark"><title>Multiword expressions</title>
{_STYLE}<body style="font: 17px system-ui, sans-serif; margin: 2em">
"""


class Html(str):
    """Markup that a notebook displays."""

    def _repr_html_(self) -> str:
        return str(self)


def render(doc: Doc, spans_key: str = DEFAULT_KEY, *, page: bool = False) -> Html:
    """Draw a `Doc`'s expressions, as a fragment of HTML or a whole `page`. A notebook shows the result."""
    table = DocEncoder(()).encode([doc], spans_key=spans_key)
    return Html((_PAGE_START if page else _STYLE) + "".join(_documents(table)))


def write_html(tables: Iterable[TokenTable], path: Path) -> None:
    with writing(path) as stream:
        stream.write(_PAGE_START)
        for table in tables:
            for source, markup in zip(table.sources, _documents(table)):
                stream.write(f'<p class="mwe-source">{escape(source)}</p>\n{markup}')


def _documents(table: TokenTable) -> Iterator[str]:
    words = table.columns["orth"].mapped(escape).tolist()
    spaces = [" " if space else "" for space in table.spaces.tolist()]
    owners: dict[int, list[Mark]] = defaultdict(list)
    spanned: set[int] = set()  # the tokens that have more of some expression after them
    for mark in table.marks:
        spanned.update(range(mark.tokens[0], mark.tokens[-1]))
        for token in mark.tokens:
            owners[token].append(mark)
    for token in spanned | owners.keys():
        marks = owners.get(token, [])
        if any(mark in owners.get(token + 1, ()) for mark in marks):
            words[token], spaces[token] = words[token] + spaces[token], ""
        elif token in spanned and spaces[token]:
            spaces[token] = '<span class="mwe-gap"> </span>'
        words[token] = (
            _member(words[token], token, marks) if marks else f'<span class="mwe-gap">{words[token]}</span>'
        )
    for start, end in zip(table.doc_starts.tolist(), table.doc_starts[1:].tolist()):
        text = "".join(map(str.__add__, words[start:end], spaces[start:end]))
        yield f'<p class="mwe-doc" dir="auto">{text}</p>\n'


def _member(markup: str, token: int, marks: list[Mark]) -> str:
    title = escape("; ".join(f"{mark.entry} {mark.label}".strip() for mark in marks))
    labels = " ".join(
        mark.label for mark in marks if mark.tokens[-1] == token and mark.label != DEFAULT_LABEL
    )
    label = f' data-label="{escape(labels)}"' if labels else ""
    many = ' class="mwe-many"' if len(marks) > 1 else ""
    return f'<mark{many} title="{title}"{label}>{markup}</mark>'
