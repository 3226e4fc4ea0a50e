"""What a glossary asks of a text: which terms not to use, and how to translate the others."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from difflib import SequenceMatcher
from typing import NamedTuple

from ..languages.lemmas import listed_lemma, part_lemmas
from ..languages.locale import primary_language
from ..languages.spacy_languages import is_language_tag
from ..languages.spelling import fold, pieces, run_together
from ..matching.entries import DEPRECATED, Entry, Fields, accepted, is_deprecated, status_of
from ..matching.lexicon.matcher import LexiconMatcher
from ..tokens.words import Words

_SEPARATOR = " | "
_MIN_STEM = 3  # letters


class Use(NamedTuple):
    tokens: list[int]
    text: str
    entries: list[Entry]  # all that have this term

    @property
    def is_deprecated(self) -> bool:
        """Not if another concept has the same term, and allows it."""
        return all(is_deprecated(entry.fields) for entry in self.entries)


def binding_entries(rows: Sequence[Entry]) -> list[Entry]:
    """The approved and the deprecated terms of one glossary. A deprecated one gets its concept's `preferred` term."""
    approved = accepted(rows)
    best = {
        entry.fields.get("id"): entry
        for entry in sorted(
            approved, key=lambda entry: status_of(str(entry.fields.get("status"))) == "preferred"
        )
    }

    def with_preferred(entry: Entry) -> Entry:
        partner = best.get(entry.fields["id"]) if "id" in entry.fields else None
        return (
            entry._replace(fields=Fields({"preferred": partner.term, **entry.fields})) if partner else entry
        )

    return [*approved, *(with_preferred(entry) for entry in rows if is_deprecated(entry.fields))]


def target_languages(entries: Iterable[Entry]) -> set[str]:
    names = {
        str(name) for entry in entries for name in (*entry.fields, entry.fields.get("translation_lang", ""))
    }
    return set(filter(is_language_tag, names))


def translations_in(entry: Entry, to: str, suffix: str = "") -> list[str]:
    """Under the language's tag, or else under any of its regions or `translation`."""
    cells = {
        name.lower().replace("_", "-").removesuffix(suffix): str(cell)
        for name, cell in entry.fields.items()
        if name.endswith(suffix)
    }
    related = [
        cell
        for name, cell in cells.items()
        if is_language_tag(name) and primary_language(name) == primary_language(to)
    ]
    if (
        primary_language(str(entry.fields.get("translation_lang", to))) == primary_language(to)
        and "translation" in cells
    ):
        related.append(cells["translation"])
    own = cells.get(to.lower().replace("_", "-"))
    return [
        term.strip()
        for cell in ([own] if own else related)
        for term in cell.split(_SEPARATOR)
        if term.strip()
    ]


def target_entries(entries: Iterable[Entry], to: str) -> list[Entry]:
    """The glossary as one of the target language."""
    rows = []
    for entry in entries:
        approved = translations_in(entry, to)
        fields = Fields(status=DEPRECATED, preferred=approved[0] if approved else "")
        rows += [
            *map(Entry, approved),
            *(Entry(term, fields=fields) for term in translations_in(entry, to, f":{DEPRECATED}")),
        ]
    return rows


def with_inflections(entries: Sequence[Entry], segments: Iterable[str], lang: str) -> list[Entry]:
    """Add the forms that each deprecated word has in the segments. Taggers miss those of rare compounds."""
    terms = {fold(entry.term) for entry in entries}
    forms = defaultdict(list)
    for word in sorted({word for segment in segments for word in pieces(segment) if fold(word) not in terms}):
        stems = (
            []
            if listed_lemma(word, lang)
            else [word[:-size] for size in (1, 2) if len(word) > _MIN_STEM + size]
        )
        for lemmas in {part_lemmas(each, lang) for each in (word, *stems)}:
            forms[lemmas].append(word)
    words = (entry for entry in entries if is_deprecated(entry.fields) and entry.term.isalpha())
    return [
        *entries,
        *(entry._replace(term=form) for entry in words for form in forms[part_lemmas(entry.term, lang)]),
    ]


class Terminology:
    def __init__(self, entries: Sequence[Entry], lang: str | None) -> None:
        self.matcher = LexiconMatcher(entries, lang)
        self._alike = defaultdict(list)
        for entry in entries:
            self._alike[run_together(entry.term)].append(entry)

    def uses_in(self, words: Words) -> Iterator[Use]:
        """A term within a longer one is no use of it."""
        matches = self.matcher.find(words).without_repeats()
        for row, number in enumerate(() if matches.entries is None else matches.entries.tolist()):
            tokens = words.tokens_of(matches.slots_of(row))
            forms = words.table.columns["orth"].at(tokens).tolist()  # type: ignore[arg-type]
            gaps = [words.table.spaces[one] or other > one + 1 for one, other in zip(tokens, tokens[1:])]
            text = " ".join(
                "".join(form + " " * int(gap) for form, gap in zip(forms, [*gaps, False])).split()
            )
            yield Use(
                tokens, text, _nearest(text, self._alike[run_together(self.matcher.entries[number].term)])
            )


def _nearest(text: str, entries: list[Entry]) -> list[Entry]:
    """The search takes *e-mail* and *email* for one term, but a glossary may prefer one of them."""
    likeness = {
        term: (
            SequenceMatcher(None, text.lower(), term.lower()).ratio(),
            SequenceMatcher(None, text, term).ratio(),
        )
        for term in ({entry.term for entry in entries} if len(entries) > 1 else ())
    }
    return [entry for entry in entries if not likeness or likeness[entry.term] == max(likeness.values())]
