"""The dictionary form of each translation."""

from functools import partial

import numpy as np
import polars as pl

from ..glossary.headwords import Headwords, chosen, joined
from ..index.corpus import Corpus
from ..languages.lemmas import is_listed_verb, listed_lemma, noun_lemma
from ..languages.profile import profile
from ..languages.spelling import fold, folding_of
from ..support.arrays import distinct
from ..support.progress import track
from ..support.scratch import Scratch
from ..support.workers import Workers
from ..tokens.raw.annotator import Annotator
from ..tokens.raw.pipelines import BLANK
from ..tokens.table import concatenate
from ..tokens.words import SEPARATORS, Words

_TAGGED_USES = 5  # of each translation


def names_of(spans: pl.DataFrame, words: Words, tagger: Annotator, workers: Workers) -> pl.Series:
    """One for each `translation` number, in order.

    A span has its `unit`, its `first` and `last` slot, its `form`, and whether its source term `is_plural`.
    """
    spans = spans.with_columns(uses=pl.len().over("translation", "form"))
    if tagger.model_name() != BLANK:
        some = spans.unique(["translation", "form"], keep="first", maintain_order=True).sort(
            "uses", descending=True, maintain_order=True
        )
        some = some.filter(pl.int_range(pl.len()).over("translation") < _TAGGED_USES)
        if (names := _by_tags(some, words, tagger, workers)) is not None:
            return _with_noun_capitals(names, spans, tagger.lang)
    return _by_forms(spans, words, tagger.lang)


def _by_tags(spans: pl.DataFrame, words: Words, tagger: Annotator, workers: Workers) -> pl.Series | None:
    """Only the segments that have these spans are tagged."""
    units = distinct(spans["unit"].to_numpy())
    tables = tagger.tables([words.table.bare_sentences(units)], workers)
    table = concatenate(list(track(tables, "Tagging translations", unit="tokens", size=len)))
    corpus = Corpus.from_tables([table], Scratch(False), folding_of(tagger.lang)).in_language(tagger.lang)
    if not corpus.has_settled_words:
        return None
    tagged = Words(table)
    headwords = Headwords(tagged, corpus.known_words(workers.local), in_terms=False)
    proposals = []
    for (size,), own in spans.group_by(size=pl.col("last") - pl.col("first") + 1):
        unit = own["unit"].to_numpy()
        firsts = (
            own["first"].to_numpy() - words.boundaries[unit] + tagged.boundaries[units.searchsorted(unit)]
        )
        slots = firsts + np.arange(size)[:, None]
        glue = [pl.Series(SEPARATORS).gather(tagged.separators.take(row)) for row in slots[:-1]]
        known = own.select("translation", count="uses", wants_plural="is_plural")
        proposals.append(known.hstack(headwords.proposals(slots, partial(joined, glue=glue))))
    stays = pl.col("wants_plural") & pl.col("is_plural").any().over("translation")
    fitting = pl.concat(proposals).with_columns(stays=stays).filter(~pl.col("stays") | pl.col("is_plural"))
    return chosen(fitting.with_columns(base=pl.when(~pl.col("stays")).then("base")), "translation")["term"]


def _with_noun_capitals(names: pl.Series, spans: pl.DataFrame, lang: str | None) -> pl.Series:
    """A tagger may miss a noun that only ever opens a segment. The last word keeps a capital that it always has."""
    if not profile(lang).capitalises_nouns:
        return names
    has_capital = pl.col("form").str.contains(r"\p{Lu}\S*$").all()
    always = spans.group_by("translation").agg(has_capital).sort("translation")["form"]
    mended = []
    for name, is_capitalised in zip(names, always):
        start, space, last = name.rpartition(" ")
        is_noun = is_capitalised and last.islower() and not is_listed_verb(last, lang)
        mended.append(start + space + last.capitalize() if is_noun and noun_lemma(last, lang) else name)
    return pl.Series(mended, dtype=pl.String)


def _by_forms(spans: pl.DataFrame, words: Words, lang: str | None) -> pl.Series:
    """The form that has the fewest inflected words, and then the commonest."""
    opens = spans["first"].to_numpy() == words.boundaries[spans["unit"].to_numpy()] + 1
    best: dict[int, tuple[int, int, bool, str]] = {}
    for (number, form, uses, is_plural), is_first in zip(
        spans.select("translation", "form", "uses", "is_plural").iter_rows(), opens
    ):
        inflected = sum(fold(listed_lemma(word, lang) or word) != fold(word) for word in form.split())
        owes_capital = is_first and form[1:].islower() and not profile(lang).capitalises_nouns
        option = (
            0 if is_plural else inflected,
            -uses,
            is_first,
            folding_of(lang).lower_case(form) if owes_capital else form,
        )
        best[number] = min(best.get(number, option), option)
    return pl.Series([best[number][-1] for number in sorted(best)], dtype=pl.String)
