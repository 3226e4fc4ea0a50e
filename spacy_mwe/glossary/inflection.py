"""Case forms of noun expressions, from a file of paradigms (Nevěřilová 2018, section 4.3)."""

from __future__ import annotations

import json
import re
from collections.abc import Iterable, Mapping
from itertools import product
from typing import Any, NamedTuple

from ..languages.locale import Locale
from ..languages.profile import DATA
from ..support.errors import MweError, require_choice, require_version
from ..support.files import PathLike, open_text
from .capitals import with_capitals_of

FORMAT_VERSION = 1
INDECLINABLE = "indeclinable"

_SEPARATOR = re.compile("([ -])")

Rule = tuple[re.Pattern[str], str]


class Paradigm(NamedTuple):
    name: str
    gender: str
    ending: re.Pattern[str]  # what a word must end in, and loses
    stems: list[Rule]  # the first that applies changes the stem
    endings: dict[str, list[str]]  # by case


class Declension(NamedTuple):
    paradigm: Paradigm
    cases: dict[str, list[str]]  # each form of the expression, with the cases that it stands for
    has_agreement: bool  # whether other words than the head change


class Paradigms:
    """One language's inflection tables. docs/spelling-variants.md describes the file."""

    def __init__(self, data: Mapping[str, Any]) -> None:
        self._singular, self._plural = data["singular"].split(), data["plural"].split()
        self._genders = {
            name: gender for gender, others in data["genders"].items() for name in [gender, *others.split()]
        }
        self._gender_of_ending = _rules(data["gender_of_ending"])
        self._indeclinable = re.compile(data.get("indeclinable", "(?!)"))
        self._never_a_noun = re.compile(data.get("never_a_noun", "(?!)"))
        self._nouns = list(map(self._paradigm, data["nouns"]))
        self._modifiers = list(map(self._paradigm, data.get("modifiers", ())))
        self._sound_changes = _rules(data.get("sound_changes", ()))

    @classmethod
    def load(cls, lang: str, path: PathLike | None = None) -> Paradigms:
        """The file at `path`, or else the one that comes with the package for `lang`."""
        if path is None:
            known = sorted(
                file.stem for file in DATA.glob("*.json") if "nouns" in json.loads(file.read_bytes())
            )
            if lang not in known:
                raise MweError(f"There are paradigms for {', '.join(known)}, not {lang!r}. Give `paradigms`.")
            path = DATA / f"{lang}.json"
        with open_text(path, Locale(lang).code_pages) as stream:
            text = stream.read()
        try:
            data = json.loads(text)
            require_version(path, data.get("format_version", FORMAT_VERSION), FORMAT_VERSION)
            return cls(data)
        except MweError:
            raise
        except KeyError as error:
            raise MweError(f"{path}: {error} is missing. Add it, as in {DATA / 'cs.json'}.") from error
        except (ValueError, TypeError, AttributeError, IndexError, re.error) as error:
            raise MweError(f"{path} is not a paradigm file ({error}). Follow {DATA / 'cs.json'}.") from error

    def _paradigm(self, data: Mapping[str, Any]) -> Paradigm:
        endings: dict[str, list[str]] = {}
        for number, cases in [("singular", self._singular), ("plural", self._plural)]:
            if len(cells := data[number].split()) != len(cases):
                raise ValueError(f"{data['name']} has {len(cells)} {number} endings for {len(cases)} cases")
            endings |= {case: cell.split("/") for case, cell in zip(cases, cells)}
        gender = self._genders[data["gender"]]
        return Paradigm(
            data["name"], gender, re.compile(data["ending"]), _rules(data.get("stems", ())), endings
        )

    def could_be_noun(self, expression: str) -> bool:
        return not self._never_a_noun.search(expression.lower())

    def decline(
        self, expression: str, gender: str = "", *, head: int | None = None, plural: bool = True
    ) -> Declension | None:
        """None where it is indeclinable, or no paradigm fits. `head` counts words from 1; by default it is the last."""
        parts = _SEPARATOR.split(expression)
        words = parts[::2]
        if not 1 <= (head := len(words) if head is None else head) <= len(words):
            raise MweError(f"the head must be a word's number, from 1 to {len(words)}.")
        paradigm = self._noun_paradigm(words[head - 1], gender.strip().lower())
        if paradigm is None:
            return None
        inflected = {head - 1: paradigm}
        for i in reversed(range(head - 1)):
            if modifier := _first_fit(self._modifiers, words[i], paradigm.gender):
                inflected[i] = modifier
        cases: dict[str, list[str]] = {}
        for case in self._singular + (self._plural if plural else []):
            for forms in product(*(self._forms(words[i], each, case) for i, each in inflected.items())):
                for i, form in zip(inflected, forms):
                    parts[2 * i] = form
                cases.setdefault("".join(parts), []).append(case)
        return Declension(paradigm, cases, len(inflected) > 1)

    def _noun_paradigm(self, word: str, gender: str) -> Paradigm | None:
        if gender:
            require_choice("gender", gender, [*self._genders, INDECLINABLE])
            return _first_fit(self._nouns, word, self._genders.get(gender, INDECLINABLE))
        if len(word) < 2 or word.isupper() or self._indeclinable.search(word.lower()):
            return None
        guess = next((gender for ending, gender in self._gender_of_ending if ending.search(word.lower())), "")
        return _first_fit(self._nouns, word, guess)

    def _forms(self, word: str, paradigm: Paradigm, case: str) -> list[str]:
        stem = paradigm.ending.sub("", word.lower(), count=1)
        stem = next((rule.sub(new, stem) for rule, new in paradigm.stems if rule.search(stem)), stem)
        forms = []
        for ending in paradigm.endings[case]:
            form = stem + ending.removesuffix("-")
            for rule, new in self._sound_changes:
                form = rule.sub(new, form)
            forms.append(word if ending == "=" else with_capitals_of(word, form))
        return list(dict.fromkeys(forms))


def _rules(pairs: Iterable[tuple[str, str]]) -> list[Rule]:
    rules = [(re.compile(pattern), new) for pattern, new in pairs]
    for rule, new in rules:
        rule.sub(new, "")  # so that a bad replacement shows as the file is read
    return rules


def _first_fit(paradigms: list[Paradigm], word: str, gender: str) -> Paradigm | None:
    return next(
        (each for each in paradigms if each.gender == gender and each.ending.search(word.lower())), None
    )
