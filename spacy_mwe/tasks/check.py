"""Check documents and translations against a glossary."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any, NamedTuple, Unpack

import numpy as np
import polars as pl

from ..formats.arguments import Inputs, Lists, require_existing
from ..formats.corpus_reader import listed
from ..formats.folders import corpus_files
from ..formats.input_file import InputFile
from ..formats.line_numbers import FORMATS_WITH_LINES, Lines
from ..formats.list_reader import lists_from
from ..formats.memories.reading import Pair
from ..formats.memories.tables import has_language_columns
from ..formats.registry import CORPUS_FORMATS, MEMORY_FORMATS, TABLE_FORMATS, format_of, writer_for
from ..glossary.terminology import (
    Terminology,
    Use,
    binding_entries,
    target_entries,
    target_languages,
    translations_in,
    with_inflections,
)
from ..glossary.translated import has_translation
from ..index.index import is_index
from ..languages.locale import UNSTATED, primary_language
from ..matching.entries import Entry, is_deprecated, status_of
from ..matching.lexicon.lemmatizing import with_lemmas
from ..support.errors import MweError
from ..support.files import PathLike
from ..support.progress import log
from ..tokens.table import PAGE, TokenTable
from ..tokens.words import Words
from .shared.checks import checked_task
from .shared.inputs import Job, start_job
from .shared.memories import is_bilingual, pairs_in
from .shared.options import InputOptions

# A wrong term in a menu or a table of contents is as wrong as in the prose.
_CHECKED_TOO = "navigation contents foreign bibliography"
_LEAD_TOKENS = 8


class Finding(NamedTuple):
    file: str
    place: str
    problem: str  # "deprecated" or "missing"
    term: str  # as the text has it
    use: str
    text: str
    translation: str = ""


@checked_task
def check(
    inputs: Inputs,
    output: PathLike | None = None,
    *,
    glossary: Lists,
    to: str | None = None,
    **options: Unpack[InputOptions],
) -> pl.DataFrame:
    """A row for each use of a deprecated term and, in bilingual files, for each approved translation that is missing.

    Their target language `to` may be left out if the glossary has only one.
    """
    write = None if output is None else writer_for(output, TABLE_FORMATS)
    options = {**options, "keep": options.get("keep") or _CHECKED_TOO}
    findings = list[Finding]()
    with start_job(options) as job:
        job.reader.locale = job.reader.locale.or_in("en")
        entries = [
            entry for rows in lists_from(glossary, job.reader.locale) for entry in binding_entries(rows)
        ]
        if not entries:
            raise MweError("The glossary has no approved or deprecated term.")
        parts = list(_parts(inputs, job, to))
        _require_rules(entries, [has_pairs for _, _, has_pairs in parts], to)
        terminology = _terminology(entries, job)
        for name, item, has_pairs in parts:
            if not has_pairs:
                found = _in_documents(item, terminology, job)
            else:
                target = to or _only_target(entries)
                found = _in_pairs(list(pairs_in(item, job, target)), terminology, job, target)
            findings += [each._replace(file=name or each.file) for each in found]
    table = pl.DataFrame(findings, dict.fromkeys(Finding._fields, pl.String), orient="row")
    if write and output is not None:
        write([table], Path(output), UNSTATED)
    return table


def _require_rules(entries: Sequence[Entry], are_bilingual: Sequence[bool], to: str | None) -> None:
    """A check that could find nothing must not pass."""
    statuses = {str(entry.fields["status"]) for entry in entries if entry.fields.get("status")}
    if unknown := sorted(each for each in statuses if status_of(each) is None):
        log.warning("Terms with these statuses count as approved: %s.", ", ".join(unknown[:10]))
    if any(is_deprecated(entry.fields) for entry in entries):
        return
    if not any(are_bilingual):
        raise MweError(
            "The glossary has no term with the status 'deprecated', so a document has nothing to be checked against."
        )
    if not target_entries(entries, target := to or _only_target(entries)):
        raise MweError(
            f"The glossary has no translation into {target} to check. Head its columns 'term' and '{target}'."
        )
    if not all(are_bilingual):
        log.warning("The glossary has no deprecated term, so only the bilingual files are checked.")


def _terminology(entries: list[Entry], job: Job) -> Terminology:
    return Terminology(with_lemmas(entries, job.annotator, job.reader.locale.lang), job.reader.locale.lang)


def _only_target(entries: Sequence[Entry]) -> str:
    if len(languages := target_languages(entries)) != 1:
        raise MweError("A bilingual file needs the language of its translations. Give `to`.")
    return languages.pop()


def _parts(inputs: Inputs, job: Job, to: str | None) -> Iterator[tuple[str, Any, bool]]:
    """Each file after its name, and then what was given in Python, with whether it is bilingual."""
    texts, pairs = list[Any](), list[Any]()
    for item in listed(inputs):
        if not isinstance(item, Path):
            (pairs if to and isinstance(item, tuple) else texts).append(item)
            continue
        require_existing(item)
        if is_index(item):
            raise MweError(f"{item} is an index, which has no lines to point to. Check its documents.")
        if not (files := corpus_files(item, job.reader.is_corpus) if item.is_dir() else [item]):
            raise MweError(f"{item} holds no file in a known format. Name the format with `format`.")
        for path in files:
            is_table = format_of(path, MEMORY_FORMATS) == "table" and not job.reader.text_column
            is_table_of_pairs = is_table and (
                to or has_language_columns(InputFile(path, path.name, job.reader.locale))
            )
            yield str(path), path, is_bilingual(path) or bool(is_table_of_pairs)
    yield from (("", items, items is pairs) for items in (texts, pairs) if items)


def _uses(inputs: Inputs, terminology: Terminology, job: Job) -> Iterator[tuple[TokenTable, int, Use]]:
    """Each with its table, and the number of its document among all."""
    job.want({"head"} if terminology.matcher.can_split else ())
    before = 0
    for table in job.tables(job.peek(inputs), needs_parse=terminology.matcher.needs_parse):
        for use in terminology.uses_in(Words(table)) if len(table) else ():
            yield table, before + int(table.doc_of(np.array(use.tokens))[0]), use
        before += len(table.sources)


def _in_documents(inputs: Any, terminology: Terminology, job: Job) -> Iterator[Finding]:
    kind = job.reader.format or (format_of(inputs, CORPUS_FORMATS) if isinstance(inputs, Path) else None)
    lines = None
    for table, _, use in (each for each in _uses(inputs, terminology, job) if each[2].is_deprecated):
        first = np.array(use.tokens[:1])
        (sentence,), (document,) = table.sentence_of(first), table.doc_of(first)
        start, end = table.sentence_starts[sentence : sentence + 2]
        text, lead = table.texts(
            np.array([start, max(first[0] - _LEAD_TOKENS, start)]), np.array([end, first[0]])
        )
        file, _, place = table.sources[document].partition(":")
        if kind in FORMATS_WITH_LINES and isinstance(inputs, Path):
            lines = lines or Lines(inputs, job.reader.locale.code_pages)
            place = str(lines.number_of(lead, table.texts(first, np.array(use.tokens[-1:]) + 1)[0]) or "")
        if page := table.column(PAGE).at(first).tolist()[0]:
            place = f"p. {page}"
        opening = table.texts(table.doc_starts[document : document + 1], first)[0] if not place else ""
        place = place or f"paragraph {len([each for each in f'{opening}.'.splitlines() if each.strip()])}"
        yield Finding(file, place, "deprecated", use.text, _preferred(use), " ".join(text.split()))


def _in_pairs(pairs: list[Pair], terminology: Terminology, job: Job, to: str) -> Iterator[Finding]:
    found: list[tuple[int, str, str, str]] = []
    entries, lang = terminology.matcher.entries, primary_language(to)
    if not (targets := target_entries(entries, to)):
        log.warning("The glossary has no translation into %s, so only the source is checked.", to)
    for _, number, use in _uses([{"text": pair.source} for pair in pairs], terminology, job):
        if use.is_deprecated:
            found.append((number, "deprecated", use.text, _preferred(use)))
        approved = list(dict.fromkeys(term for entry in use.entries for term in translations_in(entry, to)))
        if (
            approved
            and pairs[number].target
            and not any(has_translation(pairs[number].target, each, lang) for each in approved)
        ):
            found.append((number, "missing", use.text, " | ".join(approved)))
    if any(is_deprecated(entry.fields) for entry in targets):
        reader = replace(job.reader, locale=job.reader.locale._replace(tag=to))
        other = replace(job, reader=reader, annotator=replace(job.annotator, model=None, lang=lang))
        inflected = with_inflections(targets, (pair.target for pair in pairs), lang)
        uses = _uses([{"text": pair.target} for pair in pairs], _terminology(inflected, other), other)
        wrong = [
            (number, "deprecated", use.text, _preferred(use)) for _, number, use in uses if use.is_deprecated
        ]
        # A deprecated translation is also why the approved one is missing.
        explained = {(number, "missing", preferred) for number, _, _, preferred in wrong}
        found = [each for each in found if (*each[:2], each[3].partition(" | ")[0]) not in explained] + wrong
    for number, *cells in sorted(dict.fromkeys(found), key=lambda each: each[0]):
        file, _, place = pairs[number].place.partition(":")
        yield Finding(file, place, *cells, pairs[number].source, pairs[number].target)  # type: ignore[call-arg]


def _preferred(use: Use) -> str:
    return " | ".join(
        dict.fromkeys(str(each) for entry in use.entries if (each := entry.fields.get("preferred")))
    )
