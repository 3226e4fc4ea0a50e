"""Gives each word form one lemma, one key and one letter case, from all its uses.

A tagger reads *Turbines* in a heading as a name, and *operating* as a noun or a verb by chance. Here the uses
vote, and a dictionary decides where they are doubtful. Every tie goes by the alphabet, so the order of the
files does not matter.
"""

from collections.abc import Container

import polars as pl

from ...languages.frequencies import frequency_list
from ...languages.lemmas import expect_words, listed_lemma, noun_lemma
from ...languages.profile import profile, rewritten
from .uses import ADJECTIVE, MODIFIER, NAME, VERB

# So many of the commonest forms are looked up. The others go by the votes alone.
_MAX_LOOKED_UP = 100_000
_WEAK_VOTE = 1e-6
# A plural that is this much commoner than its singular in general language is a word of its own: "proceeds".
_MAX_PLURAL_RATIO = 25
_UNLISTED, _RARE = 1e-8, 3e-7
_MIN_SMALL_SHARE = 0.2
_MIN_GENDER_SHARE = 0.7

_count, _role = pl.col("count"), pl.col("role")


def settle(uses: pl.DataFrame, lang: str | None) -> pl.DataFrame:
    """One row per form, commonest first.

    `key` identifies the word, and `shown` stands for it in a list's keys. `lemma` is the key in the form's own
    spelling, and `base` its dictionary form as a noun. `usual` is the form with the capitals that running text
    gives it. The other columns count and list its uses.
    """
    forms = (
        uses.group_by("form")
        .agg(
            _count.sum(),
            tagged_lemmas=pl.col("lemma").unique(),
            noun_lemmas=pl.col("lemma").filter(_role <= ADJECTIVE).unique(),
            nouns=_among(_role <= NAME),
            names=_among(_role == NAME),
            adjectives=_among(_role == ADJECTIVE),
            modifiers=_among(_role == MODIFIER),
            verbs=_among(_role == VERB),
            inflected=_among((_role <= ADJECTIVE) & (pl.col("is_plural") | pl.col("is_oblique"))),
            in_phrases=_among(pl.col("is_in_phrase")),
            after_determiners=_among(pl.col("follows_determiner")),
            in_capitals=_among(pl.col("orth").str.contains(r"\p{Lu}.*\p{Lu}")),
            running=_among(pl.col("is_running")),
        )
        .sort(-_count, "form")
    )
    forms = _with_lemmas(forms, _votes(uses, lang), lang)
    forms = _with_shown_keys(_with_keys(forms, lang), uses)
    return _with_genders(_with_usual_case(forms, uses, lang), uses, lang)


def _among(condition: pl.Expr) -> pl.Expr:
    return (_count * condition).sum()


def _winners(votes: pl.DataFrame, of: str, among: str) -> pl.DataFrame:
    """For each value under `of`, the one under `among` with the highest `count`, and its `share`."""
    totals = votes.group_by(of, among).agg(_count.sum().round(9)).sort(-_count, among)
    return totals.group_by(of).agg(pl.col(among).first(), share=_count.first() / _count.sum())


def _votes(uses: pl.DataFrame, lang: str | None) -> pl.DataFrame:
    """Verbs' lemmas count only where there are no others, and so do those of names, which taggers do not try to find."""
    modifiers = uses.filter(_role == MODIFIER)["form"].unique()
    bases = pl.Series([rewritten(form, profile(lang).modifier_bases) for form in modifiers], dtype=pl.String)
    as_modifier = pl.col("form").replace_strict(modifiers, bases, default=None)
    is_weak = (_role == VERB) | ((_role == NAME) & (pl.col("lemma") == pl.col("form")))
    return uses.select(
        "form",
        "role",
        lemma=pl.coalesce(pl.when(_role == MODIFIER).then(as_modifier), "lemma"),
        count=_count * pl.when(is_weak).then(_WEAK_VOTE).otherwise(1),
    )


def _with_lemmas(forms: pl.DataFrame, votes: pl.DataFrame, lang: str | None) -> pl.DataFrame:
    as_nouns = _winners(votes.filter(_role <= NAME), "form", "lemma").select("form", base="lemma")
    for table in (_winners(votes, "form", "lemma").drop("share"), as_nouns):
        forms = forms.join(table, "form", "left", maintain_order="left")
    is_nominal = pl.col("nouns") + pl.col("adjectives") > pl.col("modifiers")
    nominal = forms.with_row_index().filter(is_nominal, pl.col("form").str.contains(r"\p{L}$"))
    checked = nominal.head(_MAX_LOOKED_UP).with_columns(is_inflected=2 * pl.col("inflected") > _count)
    attested = frozenset(nominal["form"].to_list())
    lemmas, bases = [], []
    expect_words(len(checked), lang)
    columns = ("form", "lemma", "base", "noun_lemmas", "is_inflected", pl.col("nouns") > pl.col("adjectives"))
    for form, lemma, base, offered, is_inflected, is_noun in checked.select(columns).iter_rows():
        bases.append(_noun_lemma(form, base, offered, is_inflected, attested, lang) if base else form)
        lemmas.append(bases[-1] if is_noun else _adjective_lemma(form, lemma, attested, lang))
    return forms.with_columns(
        forms["lemma"].scatter(checked["index"], pl.Series(lemmas, dtype=pl.String)),
        forms["base"].fill_null(forms["form"]).scatter(checked["index"], pl.Series(bases, dtype=pl.String)),
    )


def _noun_lemma(
    form: str, voted: str, offered: list[str], is_inflected: bool, attested: Container[str], lang: str | None
) -> str:
    """Where all lemmas are doubtful, it is the form itself."""
    language = profile(lang)
    if language.ends_in(form, language.plural_only):
        return form
    if by_rule := rewritten(f"{form} {voted}", language.noun_lemmas):
        return by_rule
    listed, regular = noun_lemma(form, lang), language.singular(form)
    # The dictionary knows no word classes, and takes "building" to "build". So it only mends plain failures.
    if listed is None:
        lemma = regular if voted == form and regular in attested else voted
    elif listed == voted or (listed in offered and listed != form):
        lemma = listed
    elif voted != form:
        of_voted = noun_lemma(voted, lang, of_compounds=False)
        is_no_word = of_voted is None and voted not in attested
        lemma = listed if is_no_word or (of_voted == listed and len(listed) < len(voted)) else voted
    elif language.singulars:
        lemma = listed if is_inflected or listed == regular else form
    else:
        lemma = listed if len(listed) < len(form) + (not language.has_closed_compounds) else form
    # The dictionary has spellings from before a reform.
    lemma = lemma.replace("ß", "ss") if "ss" in form and "ß" not in form else lemma
    if lemma == form or lemma in attested:
        return lemma
    return _unattested(form, lemma, is_inflected or lemma == regular or listed == voted, lang)


def _unattested(form: str, lemma: str, is_borne_out: bool, lang: str | None) -> str:
    """A lemma that the corpus lacks is made up, and so must be a likely word."""
    language, known = profile(lang), frequency_list(lang)
    regular = language.singular(form)
    of_form, of_lemma, of_regular = (known.get(word, _UNLISTED) for word in (form, lemma, regular))
    if regular != form and of_lemma < _RARE < of_regular:
        lemma, of_lemma = regular, of_regular  # "syringe", and not "syrinx"
    is_listed = lemma == regular or lemma in (noun_lemma(form, lang), noun_lemma(lemma, lang))
    is_doubtful = not is_listed and (language.has_closed_compounds or of_form > of_lemma)
    return lemma if is_borne_out and not is_doubtful and of_form <= _MAX_PLURAL_RATIO * of_lemma else form


def _adjective_lemma(form: str, voted: str, attested: Container[str], lang: str | None) -> str:
    is_confirmed = (voted != form and voted in attested) or voted == listed_lemma(form, lang)
    return voted if is_confirmed else rewritten(form, profile(lang).modifier_bases) or voted


def _with_keys(forms: pl.DataFrame, lang: str | None) -> pl.DataFrame:
    """Of lemmas that differ only in spelling, the commonest stands for all."""
    forms = forms.with_columns(key="lemma")
    keys = forms.group_by("key").agg(_count.sum())
    # A tokenizer leaves the full stop on "Ltd." and the like.
    undotted = keys["key"].str.replace(r"^(\w{3,})\.$", "$1")
    keys = keys.with_columns(neutral=pl.Series(profile(lang).neutrals(undotted.to_list()), dtype=pl.String))
    spelled = keys.join(_winners(keys, "neutral", "key").select("neutral", chosen="key"), "neutral")
    spelled = spelled.filter(pl.col("key") != pl.col("chosen"), pl.col("neutral") != "")
    return forms.with_columns(pl.col("key").replace(spelled["key"], spelled["chosen"]))


def _with_shown_keys(forms: pl.DataFrame, uses: pl.DataFrame) -> pl.DataFrame:
    """A participle is shown as its verb, as lemmatized lists have it, unless another word of a term could be too."""
    keys = forms.group_by("key").agg(pl.col("nouns", "adjectives", "modifiers").sum())
    nominal = pl.col("nouns") + pl.col("adjectives")
    as_verbs = (
        uses.filter(_role == MODIFIER)
        .join(forms.select("form", "key"), "form")
        .join(keys.filter(pl.col("modifiers") > pl.col("nouns")), "key", "semi")
        .join(keys.filter(nominal > 0), left_on="lemma", right_on="key", how="anti")
        .with_columns(_count * pl.when("is_in_phrase").then(1).otherwise(_WEAK_VOTE))
    )
    verbs = _winners(as_verbs, "lemma", "key").join(
        _winners(as_verbs, "key", "lemma"), ["key", "lemma"], "semi"
    )
    return forms.with_columns(shown=pl.col("key").replace(verbs["key"], verbs["lemma"]))


def _with_usual_case(forms: pl.DataFrame, uses: pl.DataFrame, lang: str | None) -> pl.DataFrame:
    """A word that running text lacks keeps its capitals, unless the dictionary or the tags make it a common one."""
    is_small = pl.col("orth") == pl.col("form")
    weight = pl.when("is_running").then(1).otherwise(_WEAK_VOTE)
    weight *= (
        pl.when(is_small & (not profile(lang).capitalises_nouns)).then(1 / _MIN_SMALL_SHARE - 1).otherwise(1)
    )
    usual = _winners(uses.select("form", "orth", count=_count * weight), "form", "orth").select(
        "form", usual="orth"
    )
    forms = forms.join(usual, "form", "left", maintain_order="left")
    is_plain_capital = pl.col("usual").str.contains(r"^\p{Lu}[\p{Ll}-]+$|^\p{Lu}{5,}$|^\p{Lu}$")
    unseen = forms.with_row_index().filter(pl.col("running") == 0, is_plain_capital).head(_MAX_LOOKED_UP)
    rows = unseen.select("usual", pl.col("names") > _count / 2, pl.col("nouns") > _count / 2).iter_rows()
    cased = pl.Series(
        [_likely_case(word, is_name, is_noun, lang) for word, is_name, is_noun in rows], dtype=pl.String
    )
    return forms.with_columns(forms["usual"].scatter(unseen["index"], cased))


def _likely_case(written: str, is_name: bool, is_noun: bool, lang: str | None) -> str:
    listed = listed_lemma(written.lower(), lang)
    if (listed is None and (is_name or written.isupper())) or (len(written) == 1 and is_noun):
        return written
    has_capital = is_noun if profile(lang).capitalises_nouns else listed is not None and listed[0].isupper()
    return written.capitalize() if has_capital else written.lower()


def _with_genders(forms: pl.DataFrame, uses: pl.DataFrame, lang: str | None) -> pl.DataFrame:
    """Null where the uses disagree. Plurals seldom show a gender, so they count for less."""
    language = profile(lang)
    if not language.agreement:
        return forms.with_columns(gender=pl.lit(None, pl.String))
    votes = uses.filter(_role <= NAME).drop_nulls("gender").join(forms.select("form", "base"), "form")
    votes = votes.with_columns(_count * pl.when("is_plural").then(0.25).otherwise(1))
    voted = _winners(votes, "base", "gender").filter(pl.col("share") >= _MIN_GENDER_SHARE).drop("share")
    forms = forms.join(voted, "base", "left", maintain_order="left")
    by_ending = pl.Series(
        [rewritten(base, language.gender_endings) for base in forms["base"]], dtype=pl.String
    )
    return forms.with_columns(gender=by_ending.fill_null(forms["gender"]))
