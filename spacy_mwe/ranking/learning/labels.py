"""Which candidates a user's lists accept and reject."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np
import polars as pl

from ...discovery.filters import Listed
from ...discovery.occurrences import Search
from ...discovery.schema import Private
from ...languages.spelling import comparable
from ...matching.entries import Entry

_UNLABELLED = -1


@dataclass(frozen=True)
class Labels:
    gold: list[Entry]  # from lists with no labels, which imply that every other candidate is wrong
    decided: list[Entry]  # from label files

    @classmethod
    def of(cls, lists: Sequence[Sequence[Entry]]) -> "Labels":
        """Where label files disagree, the later one counts."""
        gold = [row for rows in lists if all(row.label is None for row in rows) for row in rows]
        decided = {
            (row.key or row.identity, row.pos): row for rows in lists for row in rows if row.label is not None
        }
        return cls(gold, list(decided.values()))

    def labelled(self, frames: Iterable[pl.DataFrame], search: Search) -> pl.DataFrame:
        """The candidates that the lists speak of, with a `_label` of 1 or 0."""
        gold, decided = Listed(self.gold, search), Listed(self.decided, search)
        parts, flags = [], []
        for frame in frames:
            is_named = decided.among(frame)
            is_kept = is_named | bool(self.gold)
            parts.append(frame.filter(is_kept))
            flags.append(is_named[is_kept])
        candidates, named = pl.concat(parts), np.flatnonzero(np.concatenate(flags))
        labels = np.where(bool(self.gold), gold.among(candidates), _UNLABELLED).astype(np.int8)
        for row, label in self._decisions_on(candidates[named], search).items():
            labels[named[row]] = label
        return candidates.with_columns(pl.Series(Private.LABEL, labels)).filter(labels != _UNLABELLED)

    def _decisions_on(self, candidates: pl.DataFrame, search: Search) -> dict[int, bool]:
        """A decision is on one candidate: that with its key, or else the commonest that is spelt like it."""
        known = search.known if search.is_settled else None
        by_key: dict[tuple[str, str], int] = {}
        by_spelling: dict[str, int] = {}
        by_identity: dict[str, int] = {}
        tags = candidates.get_column("pos", default=pl.repeat("", len(candidates), eager=True))
        rows = candidates.with_columns(pos=tags).with_row_index().sort("count", "key")
        for row, key, pos, term, forms in rows.select("index", "key", "pos", "term", "forms").iter_rows():
            by_key[key, pos] = by_key[key, ""] = row
            by_spelling |= {comparable(text): row for text in (key, term, *forms)}
            by_identity |= {known.identity(key): row} if known else {}
        names = [each.key or each.term for each in self.decided]
        exact, alike = {}, {}
        for each, name, identity in zip(self.decided, names, known.identities(names) if known else names):
            similar = (by_spelling.get(comparable(text)) for text in (name, each.term, *each.forms))
            if (same := by_key.get((name, each.pos), by_key.get((name, "")))) is not None:
                exact[same] = bool(each.label)
            elif (
                other := next((row for row in similar if row is not None), by_identity.get(identity))
            ) is not None:
                alike[other] = bool(each.label)
        return alike | exact


def balanced_without_names(labelled: pl.DataFrame) -> pl.DataFrame:
    """Nevěřilová 2018, section 4.4: no names among the rejected, and a random choice that makes the classes equal.

    A name is tagged PROPN throughout, or mostly written in title case within a sentence.
    """
    is_name = pl.col("pos").str.contains("^PROPN( PROPN)*$") | (
        2 * pl.col(Private.TIMES + "title_case") > pl.col("count")
    )
    kept = labelled.filter((pl.col(Private.LABEL) > 0) | ~is_name)
    labels, shuffled = kept[Private.LABEL].to_numpy(), np.random.default_rng(0).permutation(len(kept))
    # With one class empty the other stays, so that the refusal can say which it is.
    size = np.bincount(labels, minlength=2).min() or len(kept)
    return kept[np.sort(np.concatenate([shuffled[labels[shuffled] == label][:size] for label in (0, 1)]))]
