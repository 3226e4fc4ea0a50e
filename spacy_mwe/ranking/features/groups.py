"""What rankers know about a candidate, in named groups.

Saved rankers refer to features by name, so a name never changes its meaning. Apart from the measures,
features are shares, rates and logarithms that mean the same in a small corpus and a large one, and
none depends on `min_count`.
"""

import re
from collections.abc import Callable, Iterable

import numpy as np
import polars as pl

from ...discovery.contexts import NEIGHBOUR_KINDS
from ...discovery.schema import MEASURES, Private
from ...discovery.subsequences import by_length, spans_of
from ...languages.frequencies import frequency_list, general_frequencies
from ...measures.association import ASSOCIATION_MEASURES
from ...support.arrays import Array
from .entries import entry
from .loans import homographs, oov, six_measures, spelling
from .rows import Rows

_TAGS = ("NOUN", "PROPN", "ADJ", "VERB", "NUM", "ADP", "ADV", "X", "PART", "DET", "CCONJ")


def measures(rows: Rows) -> dict[str, Array]:
    return {name: rows[name] for name in MEASURES}


def frequency(rows: Rows) -> dict[str, Array]:
    size = rows.extraction.parts.total
    without_last, without_first = rows["count"], rows["count"]
    for some, words in by_length(rows.frame[Private.PLAIN_WORDS]):
        if len(words) > 1:
            spans = spans_of(words)
            without_last[some] = rows.extraction.plain_parts.of(spans[0, len(words) - 1])
            without_first[some] = rows.extraction.plain_parts.of(spans[1, len(words)])
    return {
        "log_count": np.log(rows["count"]),
        "log_corpus_size": np.full(len(rows.frame), np.log(size)),
        "share_matched": rows["count"] / np.maximum(rows["frequency"], rows["count"]),
        "share_of_start": np.log(rows["count"] / np.maximum(without_last, rows["count"])),
        "share_of_end": np.log(rows["count"] / np.maximum(without_first, rows["count"])),
        **rows.summaries("word_rate", np.log(rows.word_counts / size)),
    }


def pattern(rows: Rows) -> dict[str, Array]:
    pos = " " + pl.col("pos") + " "
    places = {"starts_with": pos.str.starts_with, "ends_with": pos.str.ends_with, "has": pos.str.contains}
    tests = {f"{place}_{tag}": test(f" {tag} ") for place, test in places.items() for tag in _TAGS}
    return rows.select(length=pl.col(Private.LENGTH), **tests)


def shape(rows: Rows) -> dict[str, Array]:
    term, count = pl.col("forms").list.first(), pl.col("count")
    letters = rows.words.str.len_chars().to_numpy().astype(float)
    return rows.summaries("letters", np.log1p(letters)) | rows.select(
        has_digit=term.str.contains(r"\d"),
        has_symbol=term.str.contains(r"[^\w\s'-]"),
        has_acronym=term.str.contains(r"\w\p{Lu}"),
        all_capitals=~term.str.contains(r"\p{Ll}") & term.str.contains(r"\p{Lu}"),
        starts_with_capital=term.str.contains(r"^\p{Lu}"),
        ends_with_capital=term.str.contains(r"(^|[ -])\p{Lu}[^ -]*$"),
        title_case=pl.col(Private.TIMES + "title_case") / count,
        lower_case=pl.col(Private.TIMES + "lower_case") / count,
        hyphenated=pl.max_horizontal(
            pl.col(Private.TIMES + "hyphenated") / count, term.str.contains(r"\w-\w")
        ),
    )


def nesting(rows: Rows) -> dict[str, Array]:
    names = ("alone", "head_of_phrase", "unnested", "nested_left", "nested_right", "cut_at_hyphen")
    shares = {name: rows[Private.TIMES + name] / rows["count"] for name in names}
    return (
        shares
        | {f"log_{name}": np.log1p(rows[Private.TIMES + name]) for name in names[:3]}
        | {"ever_alone": (rows[Private.TIMES + "alone"] > 0) * 1.0}
    )


def context(rows: Rows) -> dict[str, Array]:
    names = [f"{side}_{kind}" for side in ("left", "right") for kind in NEIGHBOUR_KINDS]
    return {name: rows[Private.TIMES + name] / rows["count"] for name in names} | {
        "left_entropy": rows[Private.ENTROPY + "left"],
        "right_entropy": rows[Private.ENTROPY + "right"],
        "least_entropy": np.minimum(rows[Private.ENTROPY + "left"], rows[Private.ENTROPY + "right"]),
        "before_acronym": np.minimum(rows[Private.TIMES + "before_acronym"], 1),
    }


def spread(rows: Rows) -> dict[str, Array]:
    return {
        "log_passages": np.log(rows[Private.PASSAGES]),
        "log_documents": np.log(rows["documents"]),
        "burstiness": np.log(rows["count"] / rows[Private.PASSAGES]),
    }


def variability(rows: Rows) -> dict[str, Array]:
    lower = pl.col("forms").list.eval(pl.element().str.to_lowercase())
    inflections = lower.list.eval(pl.element().str.replace_all("[ -]", "")).list.n_unique()
    return rows.select(
        inflections=inflections.log(),
        hyphenations=(lower.list.n_unique() / inflections).log(),
        share_of_term=pl.col(Private.FORM_COUNTS).list.first() / pl.col("count"),
    )


def general(rows: Rows) -> dict[str, Array]:
    """Nothing, where wordfreq has no list for the language."""
    if not frequency_list(rows.lang):
        return {}
    usual = np.log(rows.per_type(lambda words: general_frequencies(words, rows.lang)))
    weirdness = np.log(rows.word_counts / rows.extraction.parts.total) - usual
    return rows.summaries("general", usual) | rows.summaries("weirdness", weirdness)


def sources(rows: Rows) -> dict[str, Array]:
    """For each count source whose columns the rows have. What it does not know is NaN."""
    found: dict[str, Array] = {}
    for column in (column for column in rows.frame if column.name.startswith(Private.UNIT)):
        name, unit = column.name.removeprefix(Private.UNIT), column[0]
        size, keyness = rows[f"{Private.TOTAL}_{name}"][0], rows[f"keyness_{name}"]
        found |= {f"{each}_{name}": rows[f"{each}_{name}"] for each in (*ASSOCIATION_MEASURES, "log_ratio")}
        found[f"log_keyness_{name}"] = np.copysign(np.log1p(abs(keyness)), keyness)
        found[f"log_{unit}_in_{name}"] = np.log1p(rows[f"count_{name}"])
        by_word = (
            rows.frame.select(pl.col(f"{Private.WORD_COUNTS}_{name}").list.head(Private.LENGTH))
            .to_series()
            .explode()
        )
        usual = np.log(np.maximum(by_word.to_numpy(), 0.5) / (size or np.nan))
        summaries = rows.summaries("word_rate", usual)
        if unit == "tokens":
            summaries |= rows.summaries(
                "weirdness", np.log(rows.word_counts / rows.extraction.parts.total) - usual
            )
        found |= {f"{summary}_{name}": values for summary, values in summaries.items()}
    return found


def sources_in(features: Iterable[str]) -> frozenset[str]:
    """The count sources that these features come from."""
    return frozenset(
        found[1] for name in features if (found := re.fullmatch("log_(?:tokens|pages)_in_(.+)", name))
    )


GROUPS: dict[str, Callable[[Rows], dict[str, Array]]] = {
    group.__name__: group
    for group in (
        measures,
        frequency,
        pattern,
        shape,
        nesting,
        context,
        spread,
        variability,
        general,
        entry,
        sources,
        spelling,
        oov,
        homographs,
        six_measures,
    )
}


def compute(rows: Rows, groups: Iterable[str]) -> pl.DataFrame:
    """One row of numbers per candidate. There must be at least one candidate."""
    features = {name: values for group in groups for name, values in GROUPS[group](rows).items()}
    return pl.DataFrame(features).cast(pl.Float32)
