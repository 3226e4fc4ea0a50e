"""Dictionary forms. Each spelling of a phrase proposes one, and then the spellings vote."""

from collections.abc import Callable, Sequence

import numpy as np
import polars as pl

from ..index.identity.known_words import KnownWords
from ..index.identity.uses import ADJECTIVE, NAME, has_oblique_case, is_plural
from ..languages.profile import profile, rewritten
from ..support.arrays import Array
from ..support.hashing import mix
from ..tokens.columns import PerType, intern
from ..tokens.words import SPACED, Words, hash_of
from .capitals import Capitals, with_capitals_of
from .noun_phrases import NounPhrases

# From the words of m phrases, a series for each place, to their texts.
Join = Callable[[list[pl.Series]], pl.Series]

# A phrase stays plural if its head likes that and its singular is rare, or if it is much used and hardly ever singular.
_RARE_SINGULAR = 0.25
_MUCH_USED, _NEARLY_NEVER = 30, 0.04
_MAX_PLURAL_SHARE = 0.8
# A form that the corpus has counts for more than one that is made, and one from a heading for less.
_ATTESTED_WEIGHT, _HEADING_WEIGHT = 3, 0.3
# A term may be capitalised, but a name is seldom not.
_MIN_NAME_SHARE = 0.7

_is_numeral = PerType.flag("NUM".__eq__)


class Headwords:
    def __init__(self, words: Words, known: KnownWords, in_terms: bool) -> None:
        self._words, self._language = words, profile(known.lang)
        self._types = known.of_types(words.spellings.vocabulary).select(
            "form", "lemma", "base", "gender", "usual", "count", "inflected", "names", "after_determiners"
        )
        self._phrases = NounPhrases(words, self._language, in_terms)
        self._capitals = Capitals(words, self._types, self._phrases.roles, known.lang)
        self._is_plural, self._is_oblique = is_plural(words), has_oblique_case(words.column("morph"))
        self._is_inflected = (self._types["form"] != self._types["base"]).fill_null(False).to_numpy()
        start = "" if self._language.has_closed_compounds else "^"
        often_plural = f"{start}(?:{'|'.join(self._language.often_plural) or ' '})$"
        self._likes_plural = self._types["form"].str.contains(often_plural).fill_null(False).to_numpy()
        # As in "pays": its plural is the same as its singular.
        self._is_invariable = (self._types["inflected"] < _MAX_PLURAL_SHARE * self._types["count"]).fill_null(
            False
        ).to_numpy() & ~self._likes_plural

    def looks(self, slots: Array) -> Array:
        """For each slot, a number that stands for all that a proposal depends on, besides spelling and tag."""
        own = (self._capitals.ids, self._capitals.is_running, self._is_plural)
        return mix(hash_of(self._words.column("morph").at(slots)), *(each.take(slots) for each in own))

    def proposals(self, slots: Array, join: Join) -> pl.DataFrame:
        """For each phrase: `cased` as it stands, its `base` form if that can be made safely, and what `chosen` needs."""
        is_head = self._phrases.heads(slots)

        def of_head(flags: Array) -> Array:
            return np.asarray((flags & is_head).any(axis=0))

        types, is_name = self._words.spellings.ids.take(slots), self._capitals.are_names(slots, is_head)
        plural, oblique = of_head(self._is_plural.take(slots)), of_head(self._is_oblique.take(slots))
        is_changed = of_head(self._is_inflected.take(types))
        plural |= is_changed & ~oblique
        adjectives = self._phrases.agreeing(slots, is_head)
        clashes = self._phrases.clashing(slots, is_head, adjectives)
        agrees = adjectives & (plural | oblique | self._language.has_weak_adjectives)
        # A number fixes that of its noun, and the lemma of a name is not to be trusted.
        is_counted = (
            plural
            & _is_numeral(self._words.column("pos").at(slots[0]))
            & (self._words.separators[slots[0]] == SPACED)
        )
        is_kept = is_counted | (is_name & (~oblique | of_head(self._phrases.roles.take(slots) == NAME)))

        is_unsure = (
            (is_kept & is_changed)
            | (plural & ~is_changed & ~of_head(self._is_invariable.take(types)))
            | clashes
        )

        # In "informations sur le matériel utiles", the adjective would stay behind in the plural.
        is_stray = (self._phrases.roles.take(slots) == ADJECTIVE) & ~adjectives & self._is_plural.take(slots)
        is_unsure |= plural & (
            is_stray & ~self._is_plural.take(slots - 1) & ~self._is_oblique.take(slots)
        ).any(axis=0)

        cased = [self._capitals.strings.gather(row) for row in self._capitals.ids.take(slots)]
        base, head_types = [word.clone() for word in cased], (types * is_head).sum(axis=0)
        for word, own, heads, agreeing in zip(base, types, is_head & is_changed, agrees):
            _respell(word, heads, self._types["base"].gather(own[heads]))
            _respell(word, agreeing, self._agreed(own[agreeing], head_types[agreeing]))
        # Where a verb's particle joins it in the dictionary, its lemma alone would be wrong.
        if not self._language.has_closed_compounds:
            verbs = self._phrases.is_verbal(slots)
            lemmas = self._words.shown_keys("lemma").at(slots[0, verbs]).tolist()
            _respell(base[0], verbs, pl.Series(lemmas, dtype=pl.String))
        return pl.DataFrame(
            {
                "cased": join(cased),
                "base": join(base).set(pl.Series(is_unsure), None),
                "clashes": clashes,
                "is_plural": plural,
                "is_oblique": oblique,
                "likes_plural": of_head(self._likes_plural.take(types)),
                "is_name": is_name,
                "is_running": self._capitals.is_running.take(slots[0]),
            }
        )

    def _agreed(self, adjectives: Array, heads: Array) -> pl.Series:
        """Null where the gender or the rule is not known."""
        rules = self._language.agreement
        wanted = self._types.select("form", "lemma")[adjectives].with_columns(
            self._types["gender"].gather(heads)
        )
        kinds, rows = intern(wanted.iter_rows())
        forms = [
            rewritten(f"{form} {lemma}", rules.get(gender) or rules.get("", ()))
            for form, lemma, gender in rows
        ]
        return pl.Series(forms, dtype=pl.String).gather(kinds)


def _respell(words: pl.Series, is_chosen: Array, new: pl.Series) -> None:
    """Put the new words in place of the chosen ones, in their letter case."""
    rows = np.flatnonzero(is_chosen)
    old = words.gather(rows)
    cased = old.str.contains(r"\p{Lu}").arg_true()
    kinds, pairs = intern(zip(old.gather(cased), new.gather(cased)))
    respelled = pl.Series(
        [word and with_capitals_of(written, word) for written, word in pairs], dtype=pl.String
    )
    words.scatter(rows, new.scatter(cased, respelled.gather(kinds)))


def chosen(proposals: pl.DataFrame, owner: str) -> pl.DataFrame:
    """`term`, `kind` and `clashes` for each value under `owner`, in order. Each proposal has its `count`."""
    count, total = pl.col("count"), pl.col("count").sum().over(owner)
    singular_share = (count * ~pl.col("is_plural")).sum().over(owner) / total
    weight = count * pl.when("is_running").then(1).otherwise(_HEADING_WEIGHT)
    is_name = ((weight * pl.col("is_name")).sum().over(owner) / weight.sum().over(owner)).round(
        6
    ) > _MIN_NAME_SHARE
    likes_plural = pl.col("likes_plural").any().over(owner) | is_name
    is_set_phrase = (
        (total >= _MUCH_USED)
        & (singular_share < _NEARLY_NEVER)
        & pl.col("cased").str.contains(" ").any().over(owner)
    )
    stays_plural = (likes_plural & (singular_share < _RARE_SINGULAR)) | is_set_phrase
    is_made = pl.col("base").is_not_null() & ~stays_plural
    options = proposals.select(
        owner,
        term=pl.when(is_made).then("base").otherwise("cased"),
        # Failing a dictionary form, the nominative in the right number.
        faults=pl.when(is_made)
        .then(0)
        .otherwise(1 + pl.col("is_oblique") + (pl.col("is_plural") != stays_plural)),
        weight=weight * pl.when(pl.col("base") == pl.col("cased")).then(_ATTESTED_WEIGHT).otherwise(1),
        is_name=is_name,
        clashes=pl.col("clashes").all().over(owner),
    )
    votes = options.group_by(owner, "term", "faults", "is_name", "clashes").agg(
        pl.col("weight").sum().round(6)
    )
    best = votes.sort(owner, "faults", -pl.col("weight"), pl.col("term").str.contains(r"^\p{Lu}"), "term")
    return best.filter(pl.col(owner).is_first_distinct()).select(
        "term", "clashes", kind=pl.when("is_name").then(pl.lit("name")).otherwise(pl.lit("term"))
    )


def joined(parts: list[pl.Series], glue: Sequence[pl.Series]) -> pl.Series:
    """Without glue, spaces stand between the parts."""
    if glue:
        parts = [part for pair in zip(parts, glue) for part in pair] + parts[-1:]
    frame = pl.DataFrame({str(i): part for i, part in enumerate(parts)})
    return frame.select(pl.concat_str(pl.all(), separator="" if glue else " ")).to_series()
