"""The one step between all readers and the tagger, which decides what is searched and says what was not."""

import re
from collections import Counter
from collections.abc import Collection, Iterable, Iterator
from itertools import chain

from ...languages.detection import main_other_language, other_language
from ...languages.profile import profile
from ...support.errors import require_choice
from ...support.progress import log
from ...support.workers import batched_by_size
from ...tokens.raw.text import DOCUMENT_CHARACTERS, Text
from ...tokens.table import TokenTable
from ..documents.blocks import SEARCHED, Block, Document, Role
from .inline import inline_ranges
from .passages import roles_of

# What `keep` takes, and how the report names it.
KEEPABLE = {
    Role.CODE: "code",
    Role.NAVIGATION: "menus, headers and footers",
    Role.CONTENTS: "contents and index pages",
    Role.BIBLIOGRAPHY: "bibliographies",
    Role.FORMULA: "formulas",
    Role.ADDRESS: "URLs and paths",
    Role.FOREIGN: "passages in another language",
}
# So much is read before any is tagged, to see whether the language is right.
_CHARACTERS_AHEAD = 2_000_000


def kept_roles(keep: str | Collection[str] | None) -> frozenset[Role]:
    names = re.findall(r"[^\s,]+", keep if isinstance(keep, str) else " ".join(keep or ()))
    for name in names:
        require_choice("`keep`", name, [*KEEPABLE, "all"])
    return frozenset(KEEPABLE if "all" in names else map(Role, names))


class Selector:
    def __init__(self, keep: frozenset[Role], lang: str) -> None:
        self._searched = {*SEARCHED, *keep, *([Role.FOREIGN] if lang == "xx" else [])}
        self._lang, self._language = lang, profile(lang)
        self._total = 0
        self._left_out: Counter[Role] = Counter()

    def texts(self, items: Iterable[Document | TokenTable]) -> Iterator[Text | TokenTable]:
        """Tables come with their tokens, and pass as they are."""
        rest = iter(items)
        for item in rest:
            if isinstance(item, Document):
                ahead = next(batched_by_size(chain([item], rest), _size, _CHARACTERS_AHEAD))
                self._check_language([each for each in ahead if isinstance(each, Document)])
                for each in chain(ahead, rest):
                    yield from self._select(each) if isinstance(each, Document) else [each]
            else:
                yield item
        self._report()

    def _check_language(self, documents: list[Document]) -> None:
        prose = [block.text for each in documents for block in each.blocks if block.role in SEARCHED]
        if self._lang != "xx" and (found := main_other_language(prose, self._lang)):
            log.warning(
                'The texts seem to be in %s, but are read as %s. Give `lang="%s"`.', found, self._lang, found
            )
            self._searched.add(Role.FOREIGN)

    def _select(self, document: Document) -> Iterator[Text]:
        texts = [block.text.strip() for block in document.blocks]
        roles = roles_of(document.blocks, texts, self._language)
        if Role.FOREIGN not in self._searched:
            roles = [
                Role.FOREIGN if role in self._searched and other_language(text, self._lang) else role
                for role, text in zip(roles, texts)
            ]
        blocks = [Block(role, block.runs) for role, block in zip(roles, document.blocks)]
        self._total += sum(map(len, texts))
        if document.origin.text is not None:
            yield self._joined(document, blocks, "")
            return
        for role, text in zip(roles, texts):
            self._left_out[role] += 0 if role in self._searched else len(text)
        kept = (block for block in blocks if block.role in self._searched)
        for part in batched_by_size(kept, lambda block: len(block.text), DOCUMENT_CHARACTERS):
            yield self._joined(document, part, "\n\n")

    def _joined(self, document: Document, blocks: list[Block], separator: str) -> Text:
        pieces, ranges, pages, length = [], [], list[tuple[int, int]](), 0
        for block in blocks:
            for run in block.runs:
                role = run.role if block.role in self._searched else block.role
                if role not in self._searched and run.text.strip(" ."):
                    ranges.append((length, length + len(run.text), role))
                if run.page and (not pages or pages[-1][1] != run.page):
                    pages.append((length, run.page))
                pieces.append(run.text)
                length += len(run.text)
            pieces.append(separator)
            length += len(separator)
        text = "".join(pieces[:-1])
        ranges += [each for each in inline_ranges(text) if each[2] not in self._searched]
        counted = 0
        for start, end, role in sorted(ranges):
            self._left_out[role] += max(end - max(start, counted), 0)
            counted = max(counted, end)
        origin = document.origin if document.origin.text != text else document.origin._replace(text=None)
        return Text(text, document.source, origin, document.marks, document.is_marked, ranges, pages)

    def _report(self) -> None:
        shares = {
            role: size / self._total
            for role, size in self._left_out.most_common()
            if size and role in KEEPABLE
        }
        if shares:
            reasons = ", ".join(f"{KEEPABLE[role]} {_percent(share)}" for role, share in shares.items())
            log.info(
                'Not searched: %s of the text (%s). `keep="all"` brings it back.',
                _percent(sum(shares.values())),
                reasons,
            )


def _size(item: Document | TokenTable) -> int:
    if isinstance(item, TokenTable):
        return _CHARACTERS_AHEAD
    return sum(len(run.text) for block in item.blocks for run in block.runs) + 100


def _percent(share: float) -> str:
    return f"{share:.0%}" if share >= 0.01 else "under 1%"
