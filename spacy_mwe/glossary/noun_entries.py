"""Which entries of a lexicon are nouns, and the rows that they become (Nevěřilová 2018, section 4.3)."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from ..languages.spelling import comparable, fold, run_together
from ..matching.entries import Entry
from ..support.arrays import Array
from ..support.errors import MweError
from .inflection import INDECLINABLE, Declension, Paradigms

_NOUNS = {"noun", "n", INDECLINABLE}
_NAMES = {"name", "proper name", "proper noun", "propn"}
_OTHER_WORD_CLASSES = {"adverb", "adv", "adjective", "adj", "particle", "verb"}
_SEPARATOR = re.compile("[ -]")


@dataclass
class Nominal:
    """An entry that is, or may turn out to be, a noun."""

    entry: Entry
    head: str
    is_name: bool
    is_noun: bool
    declension: Declension | None
    attested: list[str] = field(default_factory=list)
    review: str = ""
    absorbed: list[Entry] = field(default_factory=list)
    earlier: list[str] = field(default_factory=list)  # the forms that an earlier run generated

    @property
    def forms(self) -> list[str]:
        return list(self.declension.cases) if self.declension else []

    def row(self, taken: set[str]) -> dict[str, Any]:
        """The cells to set. Forms that are `taken` are entries in their own right."""
        entry, declension = self.entry, self.declension
        outdated = set(map(run_together, self.earlier)) - set(
            map(run_together, [entry.citation, *self.forms])
        )
        kept = [form for form in entry.forms if run_together(form) not in outdated]
        cells: dict[str, Any] = dict.fromkeys(["paradigm", "cases", "attested"]) | {
            "lemma": entry.citation,
            "upos": "PROPN" if self.is_name else "NOUN",
            "forms": kept,
            "review": self.review,
        }
        if entry.category and not _says_noun(entry):
            cells["category"] = "noun"
        if declension is None:
            return cells
        own = [form for form in self.forms if form == entry.citation or comparable(form) not in taken]
        joined = [] if declension.has_agreement else [_SEPARATOR.sub("", form) for form in own]
        seen = [form for other in self.absorbed for form in (other.term, *other.forms)]
        return cells | {
            "gender": declension.paradigm.gender,
            "paradigm": declension.paradigm.name,
            "forms": list(dict.fromkeys([*kept, *own, *joined, *seen])),
            "cases": [f"{form} ({', '.join(cases)})" for form, cases in declension.cases.items()],
            "attested": self.attested,
        }


def _says_noun(entry: Entry) -> bool:
    return entry.upos in ("NOUN", "PROPN") or entry.category.lower() in _NOUNS | _NAMES


def nominal(entry: Entry, row: Mapping[str, Any], paradigms: Paradigms, by_default: bool) -> Nominal | None:
    """None for an entry of another word class. `by_default` takes one that does not say for a noun."""
    category, gender, head = entry.category.lower(), str(row.get("gender") or ""), row.get("head")
    is_noun = _says_noun(entry) or bool(gender)
    is_other = entry.upos not in ("", "X") or category in _OTHER_WORD_CLASSES
    if not is_noun and (is_other or not paradigms.could_be_noun(entry.citation)):
        return None
    if head is not None and not str(head).isdecimal():
        raise MweError(f"the head must be a word's number, not {head!r}.")
    words = _SEPARATOR.split(entry.citation)
    is_capitalised = words[0][:1].isupper() and words[-1].istitle()
    is_name = entry.upos == "PROPN" or category in _NAMES or (is_capitalised and entry.upos != "NOUN")
    number = len(words) if head is None else int(head)
    gender = INDECLINABLE if category == INDECLINABLE else gender
    declension = paradigms.decline(entry.citation, gender, head=number, plural=not is_name)
    found = Nominal(entry, fold(words[number - 1]), is_name, is_noun or by_default, declension)
    found.review = str(row.get("review") or "")
    found.earlier = [case.rpartition(" (")[0] for case in row.get("cases") or ()]
    return found


def attest(nominals: Sequence[Nominal], count_spellings: Callable[[list[list[str]]], Array]) -> None:
    """Note which forms occur. An entry that occurs inflected is a noun, and others with its head probably are."""
    forms = [(each, form, _SEPARATOR.split(fold(form))) for each in nominals for form in each.forms]
    counts = count_spellings([words for _, _, words in forms])
    inflected: dict[str, str] = {}
    for (each, form, words), found in zip(forms, counts.T.tolist()):
        each.attested += [glue.join(words) for glue, count in zip((" ", "-", ""), found) if count]
        if any(found) and form != each.entry.citation:
            each.is_noun = True
            inflected.setdefault(each.head, each.entry.citation)
    for each in nominals:
        if not each.is_noun and each.declension and each.head in inflected:
            each.is_noun, each.review = True, f"same head as {inflected[each.head]}"


def absorb(entries: Mapping[int, Entry], nouns: Mapping[int, Nominal]) -> set[int]:
    """Give each row that is only a case form of a noun to that noun, and return the numbers of those rows."""
    owners: dict[str, Nominal] = {}
    absorbed = set()
    # Endings make a word longer, so of two that could be each other's forms, the shorter is the entry.
    for number, entry in sorted(entries.items(), key=lambda item: _length_first(item[1], nouns.get(item[0]))):
        owner = owners.get(comparable(entry.citation))
        if owner and not entry.lemma and entry.category.lower() not in _OTHER_WORD_CLASSES:
            owner.absorbed.append(entry)
            absorbed.add(number)
        elif number in nouns:
            for form in _comparable(nouns[number].forms) - _comparable([entry.citation]):
                owners.setdefault(form, nouns[number])
    return absorbed


def _length_first(entry: Entry, noun: Nominal | None) -> tuple[bool, int]:
    return not (noun and noun.declension), len(entry.citation)


def _comparable(forms: Iterable[str]) -> set[str]:
    return set(map(comparable, forms))
