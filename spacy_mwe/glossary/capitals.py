"""The capitals that words have of their own, and the names that they give away."""

import numpy as np
import polars as pl

from ..index.identity.uses import ADJECTIVE, NAME, is_in_running_text
from ..languages.lemmas import compound_parts, noun_lemma
from ..languages.profile import profile
from ..matching.patterns.whole_words import is_letter_or_numeral
from ..support.arrays import Array
from ..tokens.words import SPACED, Words

# A noun that follows an article this often is a common one, whatever its tag.
_MAX_ARTICLE_SHARE = 0.2
_MAX_NAME_ENDING = 4  # letters, as in Heidel|berg


class Capitals:
    """`strings` has each spelling as it is written, and then each with the capitals that it usually has."""

    def __init__(self, words: Words, types: pl.DataFrame, roles: Array, lang: str | None) -> None:
        """`types` are the known words, by the ids of the spellings."""
        self._language = language = profile(lang)
        self._roles = roles
        written = pl.Series(words.spellings.vocabulary.strings, dtype=pl.String)
        self.strings = pl.concat([written, types["usual"].fill_null(written)])
        # In *EU-instelling* only the last part counts.
        self._looks_like_name = self.strings.str.contains(
            r"(^|[-'])\p{Lu}[^-]*\p{Ll}[^-]*$|^\p{Lu}{5,}$"
        ).to_numpy(writable=True)
        is_proper = (pl.col("names") > pl.col("count") / 2) & (
            pl.col("after_determiners") < _MAX_ARTICLE_SHARE * pl.col("count")
        )
        has_no_telling_case = ~written.str.contains(r"[\p{Lu}\p{Ll}]") | language.capitalises_nouns
        self._is_proper = np.tile(
            (types.select(is_proper).to_series() & has_no_telling_case).fill_null(False), 2
        )

        if language.has_closed_compounds:
            # A compound of a common noun is no name, even if it starts with one.
            suspects = np.flatnonzero(
                (self._is_proper if language.capitalises_nouns else self._looks_like_name)[: len(written)]
            )
            is_compound = [_is_common_compound(word, lang) for word in written.gather(suspects)]
            for flags in (self._is_proper, self._looks_like_name):
                flags.reshape(2, -1)[:, suspects.compress(is_compound)] = False

        ids, self.is_running = words.spellings.ids, is_in_running_text(words)
        has_capital = written.str.contains(r"^\p{Lu}").to_numpy().take(ids)
        is_shouted = written.str.contains(r"^\p{Lu}{4,}$") & (
            written.str.to_lowercase() == types["usual"]
        ).fill_null(False)
        is_borrowed = has_capital & ~self.is_running | is_shouted.to_numpy().take(ids)
        if not language.capitalises_nouns:
            # "New" keeps its capital before "York".
            is_borrowed &= ~((roles == NAME) & np.roll(has_capital & self.is_running, -1))
        # So do the letters of "Vitamin A" and "A/B test".
        is_borrowed &= ~(
            is_letter_or_numeral(words) & (np.roll(roles <= NAME, 1) | (words.separators != SPACED))
        )
        self.ids = ids + is_borrowed * len(written)  # for each slot, its place in `strings`

    def are_names(self, slots: Array, is_head: Array) -> Array:
        """By the head's capital. Where that shows nothing, by its tags, or by an adjective's capital."""
        ids = self.ids.take(slots)
        shows_name = self._looks_like_name.take(ids)
        if self._language.capitalises_nouns:
            is_telling = (self._roles.take(slots) == ADJECTIVE) & (np.arange(len(slots)) == 0)[:, None]
        else:
            is_telling = is_head
        return np.asarray(((shows_name & is_telling) | (self._is_proper.take(ids) & is_head)).any(axis=0))


def _is_common_compound(word: str, lang: str | None) -> bool:
    parts = compound_parts(word.lower(), lang)
    return (
        parts is not None
        and "-" not in word
        and len(parts[1]) > _MAX_NAME_ENDING
        and bool(noun_lemma(parts[1], lang))
    )


def with_capitals_of(written: str, word: str) -> str:
    """`word`, with the capitals that `written` has where the two begin alike."""
    start = "".join(old if old.lower() == new else new for old, new in zip(written, word))
    cased = start + word[len(start) :]
    return cased[0].upper() + cased[1:] if written[:1].isupper() else cased
