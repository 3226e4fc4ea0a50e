"""From the bilingual files that a user names to a `Memory`, and to a list with translations."""

import os
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

import polars as pl

from ...alignment.memory import Memory
from ...alignment.translating import translations_of
from ...formats.arguments import Inputs, require_existing
from ...formats.corpus_reader import listed
from ...formats.folders import corpus_files
from ...formats.input_file import InputFile
from ...formats.list_reader import entries_from
from ...formats.lists.columns import TRANSLATION_COLUMNS
from ...formats.lists.delimited import LIST_SEPARATOR
from ...formats.memories.reading import Pair, read_pairs
from ...formats.memories.tidying import tidied
from ...formats.registry import MEMORY_FORMATS, format_of
from ...index.corpus import Corpus
from ...languages.locale import primary_language
from ...languages.spacy_languages import language_class
from ...languages.spelling import folding_of
from ...matching.lexicon.lemmatizing import with_lemmas
from ...support.errors import MweError
from ...support.files import PathLike
from ...support.progress import track
from ...support.scratch import Scratch
from ...tokens.raw.annotator import TAGS, Annotator, parts_of
from ...tokens.raw.pipelines import BLANK, installed_model
from ...tokens.raw.text import Text
from ...tokens.table import concatenate
from .inputs import Job

if TYPE_CHECKING:
    from spacy.language import Language


def is_bilingual(path: Path) -> bool:
    """In a folder, a table is more likely a glossary."""
    return format_of(path, MEMORY_FORMATS) not in (None, "table")


def pairs_in(inputs: Inputs, job: Job, to: str) -> Iterator[Pair]:
    """Of files, folders, and in Python of (source, target) pairs."""
    language_class(primary_language(to))
    locale = job.reader.locale.or_in("en")
    if to.lower() == str(locale.tag).lower():
        raise MweError(f"`lang` and `to` are both {to}. `lang` is the language of the source.")
    for number, item in enumerate(listed(inputs), 1):
        if isinstance(item, Path):
            require_existing(item)
            if not (files := corpus_files(item, is_bilingual) if item.is_dir() else [item]):
                raise MweError(f"{item} holds no TMX, XLIFF or PO file.")
            for path in files:
                name = path.name if path == item else path.relative_to(item).as_posix()
                yield from read_pairs(InputFile(path, name, locale), to)
        elif isinstance(item, list | tuple) and list(map(type, item)) == [str, str]:
            if source := tidied(*item):
                yield Pair(f"pair {number}", source, tidied(*item[::-1]))
        else:
            raise MweError(f"Expected a bilingual file or a pair of texts, not {item!r:.40}.")


def memory_of(pairs: Sequence[Pair], job: Job, to: str) -> Memory:
    """Of the pairs that are translated."""
    if not (pairs := [pair for pair in pairs if pair.target]):
        raise MweError("The input has no translated segment.")
    source = concatenate(
        list(job.tables(job.peek([{"text": pair.source, "id": pair.place} for pair in pairs])))
    )
    tokenizer = Annotator(BLANK, primary_language(to), frozenset())
    tables = tokenizer.tables(parts_of(Text(pair.target, pair.place) for pair in pairs), job.workers)
    target = concatenate(list(track(tables, "Reading translations", unit="tokens", size=len)))
    return Memory(source, target, job.lang, primary_language(to))


def with_translations(
    terms: pl.DataFrame,
    memory: Memory,
    job: Job,
    to: str,
    to_model: "PathLike | Language | None",
    is_discovered: bool,
) -> pl.DataFrame:
    """Nothing of the user's is overwritten. Where they have a translation, another that is found is an alternative."""
    entries = with_lemmas(
        entries_from(terms.drop("label", strict=False)), replace(job.annotator, wants=TAGS), job.lang
    )
    model = os.fspath(to_model) if isinstance(to_model, os.PathLike) else to_model
    tagger = Annotator(model or installed_model(memory.to), memory.to, TAGS)
    found = translations_of(entries, memory, tagger, job.workers).with_columns(translation_lang=pl.lit(to))
    if not is_discovered:
        found = found.rename(
            {name: f"memory_{name}" for name in ("example", "source", "count") if name in terms.columns}
        )
    else:
        found = found.with_columns(
            pl.col(name).fill_null(terms[name]) for name in ("example", "source")
        ).drop("count")
    if "translation" in terms.columns:
        found = _beside(terms["translation"].cast(pl.String), found)
    return terms.with_columns(found).select(
        "term", *TRANSLATION_COLUMNS, pl.exclude("term", *TRANSLATION_COLUMNS)
    )


def _beside(own: pl.Series, found: pl.DataFrame) -> pl.DataFrame:
    differs = (own.str.to_lowercase().ne_missing(found["translation"].str.to_lowercase())) & own.is_not_null()
    displaced = pl.when(differs).then(pl.format("{} ({})", "translation", "translation_count"))
    return found.with_columns(
        pl.when(~differs).then(pl.col("translation_score", "translation_count", "translation_forms")),
        translation=own.fill_null(found["translation"]),
        alternatives=pl.concat_str(
            displaced, "alternatives", separator=LIST_SEPARATOR, ignore_nulls=True
        ).replace("", None),
    )


def source_corpus(memory: Memory, job: Job) -> Corpus:
    tables = [replace(memory.source)]
    return Corpus.from_tables(tables, Scratch(False), folding_of(job.lang), job.shard_size).in_language(
        job.lang
    )
