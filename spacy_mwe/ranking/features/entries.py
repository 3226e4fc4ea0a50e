"""What makes a candidate a glossary's entry, in whatever order its language puts the words."""

import numpy as np
import polars as pl

from ...discovery.schema import Private
from ...languages.frequencies import frequency_list, general_frequencies
from ...languages.lemmas import compound_parts
from ...languages.profile import profile
from ...support.arrays import Array
from .rows import Rows

# A simple noun that is commoner than this in general language is seldom a term.
_RARE_NOUN = 1e-6


def entry(rows: Rows) -> dict[str, Array]:
    # "Well-made" has a hyphen only since it stands before a noun.
    is_hyphenated = pl.col("term").str.contains(r"^\S+-\S+$")
    is_hyphenated_noun = is_hyphenated & pl.col("pos").str.contains("NOUN")
    is_hyphenated_noun &= pl.col(Private.TIMES + "right_noun") < pl.col("count") / 2
    is_introduced = pl.col(Private.TIMES + "left_determiner") + pl.col(Private.TIMES + "left_adjective")
    features = rows.select(
        is_name=pl.col("kind") == "name",
        is_one_word=(pl.col(Private.LENGTH) == 1) | is_hyphenated_noun,
        is_in_title=pl.col(Private.TIMES + "in_title") > 0,
        has_no_word=~pl.col("term").str.contains(r"\p{L}{3}|[^\x00-\u052f]"),
        # With no article or adjective before it, "taking tablets" is likely a verb and its object.
        participle_is_loose=pl.col("pos").str.starts_with("VERB") * (1 - is_introduced / pl.col("count")),
        is_defined=pl.col("definition").is_not_null(),
        has_short_form=pl.col("acronym").is_not_null(),
        short_form_support=(pl.col(Private.ACRONYM_USES) / pl.col("count")).log1p(),
        function_words=pl.col("pos").str.count_matches("ADP|DET|CONJ|PRON|PART"),
        adjectives=pl.col("pos").str.count_matches("ADJ"),
        adjective_is_misplaced=pl.col("pos").str.contains("NOUN ADJ$")
        & ~is_hyphenated
        & profile(rows.lang).has_head_last,
    )
    return features | _simple_nouns(rows) | _word_habits(rows)


def _simple_nouns(rows: Rows) -> dict[str, Array]:
    """Single words that are no compounds, and how common they are."""
    singles = np.flatnonzero(rows[Private.LENGTH] == 1)
    simple = singles[[compound_parts(key, rows.lang) is None for key in rows.frame["key"].gather(singles)]]
    is_simple, commonness = np.zeros((2, len(rows.frame)))
    is_simple[simple] = 1
    if frequency_list(rows.lang):
        usual = general_frequencies(rows.frame["key"].gather(simple).to_list(), rows.lang)
        commonness[simple] = np.log(usual / _RARE_NOUN).clip(0)
    return {"is_simple_word": is_simple, "simple_word_commonness": commonness}


def _word_habits(rows: Rows) -> dict[str, Array]:
    """*Clear* often stands alone, and *hydraulic* hardly ever. The nouns of terms are at home in phrases too."""
    known = rows.extraction.search.known

    def habits(words: list[str]) -> Array:
        if known is None:
            return np.full((len(words), 2), np.nan)
        count, in_phrases = pl.col("count"), pl.col("in_phrases")
        return (
            known.totals(pl.Series(words, dtype=pl.String))
            .select(
                adjective=pl.when(pl.col("adjectives") > count / 2).then((in_phrases + 1.2) / (count + 1.5)),
                noun=pl.when(pl.col("nouns") > count / 2).then((in_phrases + 0.5) / (count + 1)),
            )
            .to_numpy()
        )

    least = np.fmin.reduceat(rows.per_type(habits), rows.offsets[:-1])
    return {"adjective_in_phrases": least[:, 0], "noun_in_phrases": least[:, 1]}
