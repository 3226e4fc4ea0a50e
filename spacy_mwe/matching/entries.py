"""Lexicon entries, and which rows of a table count as entries."""

import json
from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from typing import Any, NamedTuple

from ..languages.spacy_languages import UPOS
from ..languages.spelling import clean, comparable
from ..support.errors import MweError, require_choice

FLEXIBILITIES = ("fixed", "gap", "free")
CASES = ("exact", "any")
DEPRECATED = "deprecated"  # under `status`
# How each status begins, in termbases and as people type it.
STATUSES = {
    "preferred": ("preferred", "standardized", "legal", "regulated"),
    "admitted": ("admitted",),
    DEPRECATED: ("deprecated", "superseded", "notrecommended", "obsolete", "forbidden", "banned", "donotuse"),
}


class Fields(dict[str, Any]):
    """The user's own columns of an entry, such as `id`. It has a hash, so that the entry has one."""

    def __hash__(self) -> int:  # type: ignore[override]
        return hash(frozenset(self))


_NO_FIELDS = Fields()


class Entry(NamedTuple):
    """A row of a lexicon or label file. Only `term` is required."""

    term: str
    key: str = ""
    category: str = ""
    lemma: str = ""
    upos: str = ""
    flexibility: str = ""
    pos: str = ""
    forms: tuple[str, ...] = ()
    label: bool | None = None
    kind: str = ""  # "term" or "name". A discovered row has one if its term is in dictionary form.
    case: str = ""
    fields: Mapping[str, Any] = _NO_FIELDS

    @property
    def identity(self) -> str:
        """What makes two rows the same row."""
        return comparable(self.key or self.term)

    @property
    def citation(self) -> str:
        """The lemma. For a row whose term is only its commonest spelling, that is its key."""
        if self.lemma or self.kind or not self.key:
            return self.lemma or self.term
        is_inflected = self.term in self.forms and comparable(self.term) != comparable(self.key)
        return self.key if is_inflected else self.term


TEXT_FIELDS = (*Entry._fields[:7], "kind", "case")


def make_entry(item: str | Entry | Mapping[str, Any], own_columns: Iterable[str] = ()) -> Entry:
    """A checked entry. Of the columns that an entry does not have, only `own_columns` are kept."""
    if isinstance(item, str):
        return Entry(term) if (term := tidy_text(item)) else make_entry({})
    fields = item._asdict() if isinstance(item, Entry) else item
    texts = {name: tidy_text(str(cell)) for name, cell in fields.items() if name in TEXT_FIELDS and cell}
    if not texts.get("term"):
        raise MweError("An entry needs a term.")
    if texts.get("flexibility"):
        texts["flexibility"] = texts["flexibility"].lower()
        require_choice("flexibility", texts["flexibility"], FLEXIBILITIES)
    if texts.get("case", "").lower() in CASES:
        texts["case"] = texts["case"].lower()
    elif "case" in texts:
        # It is someone's column for grammatical case.
        own_columns = [*own_columns, "case"]
        del texts["case"]
    if texts.get("upos"):
        texts["upos"] = texts["upos"].upper()
        require_choice("upos", texts["upos"], sorted(UPOS))
    label = False if is_deprecated(fields) else fields.get("label")
    own = {name: fields[name] for name in own_columns if fields[name] not in (None, "")}
    if isinstance(fields.get("fields"), Mapping):
        own = {**fields["fields"], **{name: value for name, value in own.items() if name != "fields"}}
    return Entry(
        **texts,
        forms=tuple(map(tidy_text, fields.get("forms") or ())),
        label=label,
        fields=Fields({name: _plain(value) for name, value in own.items()}) if own else _NO_FIELDS,
    )


def accepted(rows: Iterable[Entry]) -> list[Entry]:
    """A rejected row is never an entry, and once any row is accepted, only accepted rows are."""
    kept = [row for row in rows if row.label is not False]
    return [row for row in kept if row.label] or kept


@lru_cache
def status_of(text: str) -> str | None:
    letters = "".join(filter(str.isalpha, text.lower()))
    return next((status for status, starts in STATUSES.items() if letters.startswith(starts)), None)


def is_deprecated(row: Mapping[str, Any]) -> bool:
    return status_of(str(row.get("status"))) == DEPRECATED


def settled(rows: Sequence[Entry]) -> list[Entry]:
    """The rows that need no second look: all of a glossary, but of a labelled list only the labelled."""
    return [row for row in rows if row.label is not None] or list(rows)


def _plain(value: Any) -> Any:
    """As JSON holds it, so that it can be saved with a pipeline and on a `Doc`."""
    return value if isinstance(value, str | int | float) else json.loads(json.dumps(value, default=str))


def tidy_text(text: str) -> str:
    return " ".join(clean(text).split())
