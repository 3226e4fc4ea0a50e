"""`doc._.mwes` and `token._.mwes`."""

from collections import defaultdict
from typing import NamedTuple

from spacy.tokens import Doc, SpanGroup, Token

from ..expression import DEFAULT_KEY, Expression, Mark, expression_of, expressions, read_marks


class _ByToken(NamedTuple):
    group: SpanGroup | None  # it does not keep its `Doc` alive
    sizes: tuple[int, int]  # of the group and the `Doc`, which show that either has changed
    marks: dict[int, list[Mark]]


class _TokenExpressions:
    """Remembers the last `Doc`, so that a loop over its tokens reads its spans once."""

    def __init__(self) -> None:
        self._last = _ByToken(None, (0, 0), {})

    def of(self, token: Token) -> list[Expression]:
        doc, last = token.doc, self._last
        if DEFAULT_KEY not in doc.spans:
            return []
        group = doc.spans[DEFAULT_KEY]
        sizes = (len(group), len(doc))
        if last.group is not group or last.sizes != sizes:
            last = _ByToken(group, sizes, defaultdict(list))
            for mark in read_marks(doc):
                for member in mark.tokens:
                    last.marks[member].append(mark)
            self._last = last
        return [expression_of(doc, mark) for mark in last.marks.get(token.i, ())]


_of_tokens = _TokenExpressions()


def _token_expressions(token: Token) -> list[Expression]:
    return _of_tokens.of(token)


def register_extensions() -> None:
    Doc.set_extension("mwes", getter=expressions, force=True)
    Token.set_extension("mwes", getter=_token_expressions, force=True)
