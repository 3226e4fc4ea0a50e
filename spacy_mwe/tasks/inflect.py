"""Extend a lexicon with the case forms of its noun expressions."""

from functools import partial
from typing import Any

import polars as pl

from ..discovery.variants.counts import count_spellings
from ..formats.arguments import Lists
from ..formats.list_reader import entries_from, table_from, write_list
from ..formats.lists.delimited import LIST_SEPARATOR
from ..formats.registry import TABLE_FORMATS, writer_for
from ..glossary.inflection import Paradigms
from ..glossary.noun_entries import Nominal, absorb, attest, nominal
from ..index.corpus import Corpus
from ..index.index import Index
from ..languages.locale import Locale
from ..languages.spelling import comparable
from ..matching.entries import accepted
from ..support.errors import MweError
from ..support.files import PathLike
from ..support.progress import log, track
from ..support.workers import start_workers
from .shared.checks import checked_task

_TEXT_COLUMNS = ("lemma", "upos", "gender", "paradigm", "review")
_LIST_COLUMNS = ("forms", "cases", "attested")


@checked_task
def inflect(
    lexicon: Lists,
    output: PathLike | None = None,
    *,
    index: PathLike | Corpus | None = None,
    lang: str | None = None,
    encoding: str | None = None,
    paradigms: PathLike | None = None,
    jobs: int | None = None,
    scheduler: str | None = None,
) -> pl.DataFrame:
    """The lexicon with each noun's lemma, part of speech and case forms, written to `output` if that is given.

    With an `index`, `attested` lists the forms that occur in it. An entry that occurs inflected then
    becomes a noun, and so does one with the same head, which gets a note under `review`. `paradigms` is
    a file of inflection tables; by default that for `lang`, which is the index's language or else Czech.
    """
    if output is not None:
        writer_for(output, TABLE_FORMATS)
    corpus = index if index is None or isinstance(index, Corpus) else Index(index)
    locale = Locale(lang, encoding).or_in((corpus and corpus.lang) or "cs")
    tables, table = Paradigms.load(str(locale.lang), paradigms), table_from(lexicon, locale)
    rows, every = list(map(_with_lists, table.to_dicts())), entries_from(table)
    wanted = set(accepted(every))
    entries = {number: entry for number, entry in enumerate(every) if entry in wanted}
    if not entries:
        raise MweError("The lexicon has no entries. Rejected rows do not count.")
    all_nouns = corpus is None and not any(entry.upos or entry.category for entry in entries.values())
    if all_nouns:
        log.info("No entry has a category or upos, and there is no index, so all are taken for nouns.")

    nominals: dict[int, Nominal] = {}
    for number, entry in track(entries.items(), "Inflecting", unit="entries"):
        try:
            if found := nominal(entry, rows[number], tables, all_nouns):
                nominals[number] = found
        except MweError as error:
            raise MweError(f"The entry {entry.term!r}: {error}") from error
    if corpus is not None:
        with start_workers(jobs, scheduler) as workers:
            attest(list(nominals.values()), partial(count_spellings, corpus, workers))
    nouns = {number: each for number, each in nominals.items() if each.is_noun}
    absorbed = absorb(entries, nouns)
    if absorbed:
        log.info("Rows that are case forms of another entry, and were moved into it: %d.", len(absorbed))
    taken = {comparable(entry.citation) for number, entry in entries.items() if number not in absorbed}
    for number, noun in nouns.items():
        rows[number] |= {name: value or None for name, value in noun.row(taken).items()}

    schema: dict[str, Any] = {
        **table.schema,
        **dict.fromkeys(_TEXT_COLUMNS, pl.String),
        **dict.fromkeys(_LIST_COLUMNS, pl.List(pl.String)),
    }
    kept = [row for number, row in enumerate(rows) if number not in absorbed]
    result = pl.DataFrame(kept, schema, strict=False).drop([] if corpus else ["attested"])
    if output is not None:
        write_list([result], output, locale)
    return result


def _with_lists(row: dict[str, Any]) -> dict[str, Any]:
    """A lexicon that was inflected before has its lists as text."""
    cells = {name: row[name] or None for name in _LIST_COLUMNS if name in row}
    return row | {
        name: cell.split(LIST_SEPARATOR) if isinstance(cell, str) else cell for name, cell in cells.items()
    }
