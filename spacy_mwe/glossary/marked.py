"""The expressions that a corpus marks, as the rows of a lexicon."""

from collections import Counter, defaultdict
from collections.abc import Iterable

import polars as pl

from ..expression import DEFAULT_LABEL
from ..languages.profile import profile
from ..languages.spelling import fold
from ..tokens.table import TokenTable
from ..tokens.words import Words


def marked_expressions(tables: Iterable[TokenTable], lang: str | None) -> pl.DataFrame:
    """One row for each set of lemmas and category, commonest first. Its term has their commonest order."""
    uses: dict[tuple[tuple[str, ...], str], Counter[tuple[str, str, bool]]] = defaultdict(Counter)
    has_verb_first = profile(lang).has_fixed_order
    for table in (each for each in tables if each.marks):
        words = Words(table)
        forms, lemmas = words.column("orth").tolist(), words.column("lemma").tolist()
        tags = words.column("pos").tolist()
        for mark in table.marks:
            if not (slots := [slot for slot in words.slot_of_token[list(mark.tokens)].tolist() if slot]):
                continue
            is_passive = has_verb_first and tags[slots[-1]] == "VERB" and tags[slots[0]] in ("NOUN", "DET")
            cited = [slots[-1], *slots[:-1]] if is_passive else slots
            term = mark.entry or " ".join(lemmas[slot] or forms[slot].lower() for slot in cited)
            category = "" if mark.label == DEFAULT_LABEL else mark.label
            form = " ".join(forms[slot] for slot in slots)
            uses[tuple(sorted(fold(term).split())), category][
                term, form, slots[-1] - slots[0] >= len(slots)
            ] += 1
    rows = [_row(category, own) for (_, category), own in uses.items()]
    schema = pl.Schema(
        {
            "term": pl.String(),
            "category": pl.String(),
            "count": pl.Int64(),
            "split": pl.Float64(),
            "forms": pl.List(pl.String),
        }
    )
    return pl.DataFrame(rows, schema, orient="row").sort(-pl.col("count"), "term", "category")


def _row(category: str, uses: Counter[tuple[str, str, bool]]) -> tuple[object, ...]:
    terms, forms = Counter[str](), Counter[str]()
    for (term, form, _), count in sorted(uses.items()):
        terms[term] += count
        forms[form] += count
    split = sum(count for (_, _, is_split), count in uses.items() if is_split) / uses.total()
    return (
        terms.most_common(1)[0][0],
        category or None,
        uses.total(),
        split,
        [form for form, _ in forms.most_common()],
    )
