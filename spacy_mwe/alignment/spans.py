"""For each use of a term, the stretches of the target segment that may be its translation.

The constants were chosen on the message catalogues of six other programs, in German, French, Spanish and Polish.
"""

from collections.abc import Iterable

import numpy as np
import polars as pl

from ..support.arrays import Array, offsets_of, owners_of, ranges_of
from ..support.hashing import hash_sequences
from ..tokens.words import HYPHENATED, hash_of
from .links import Links
from .pieces import CONTENT, LITTLE, MARK, Pieces
from .uses import Uses

_MAX_SPAN = 8  # pieces
_KEPT = 6  # for each use
_FLOOR = 0.01  # No single link is trusted more than this.
_COVER = 2.0  # the weight of the term's own words
_FREE_LITTLE, _FREE_CONTENT = 0.9, 0.3  # how well a word that translates nothing fits inside a span
_CUT_WORD, _CUT_HYPHEN, _LITTLE_EDGE = 1.5, 1.0, 3.0  # penalties, in log-odds


def spans_of(uses: Uses, all_links: Iterable[Links], target: Pieces) -> pl.DataFrame:
    """A row for each `use` and span: its `start` and `end` among the target's pieces, its log-odds `fit`, its `key`,
    and whether it `is_whole`, rather than a part of a compound."""
    opening, closing = _edge_costs(target)
    found = [(np.zeros(0, int),) * 3 + (np.zeros(0, np.float32),)]
    for links in all_links:
        firsts = uses.units.searchsorted(links.units)
        counts = uses.units.searchsorted(links.units, "right") - firsts
        if len(own := ranges_of(firsts, counts)):
            places = target.starts[uses.units[own], None] + np.arange(links.of_target.shape[1])
            is_real = places < target.starts[uses.units[own] + 1, None]
            kinds, opens, closes = (
                each.take(places, mode="clip") for each in (target.kinds, opening, closing)
            )
            opens[target.is_article.take(places, mode="clip") & uses.is_bare[own, None]] = np.inf
            fits = _fits(uses, own, owners_of(counts), links, kinds, opens, np.where(is_real, closes, np.inf))
            best = np.argsort(-fits, axis=1)[:, :_KEPT]
            fit = np.take_along_axis(fits, best, axis=1)
            lengths, starts = np.divmod(best, places.shape[1])
            starts, is_kept = starts + places[:, :1], np.isfinite(fit)
            rows = (np.broadcast_to(own[:, None], fit.shape), starts, starts + lengths + 1, fit)
            found.append(tuple(each[is_kept] for each in rows))
    use, start, end, fit = map(np.concatenate, zip(*found))
    is_whole = _starts_word(target)[start] & _starts_word(target)[end]
    return pl.DataFrame(
        {
            "use": use,
            "start": start,
            "end": end,
            "fit": fit,
            "key": _keys(target, start, end),
            "is_whole": is_whole,
        }
    )


def _fits(
    uses: Uses, own: Array, columns: Array, links: Links, kinds: Array, opening: Array, closing: Array
) -> Array:
    """(uses, _MAX_SPAN * j): for each length and start, how much likelier it is the translation than that nothing is.

    The words inside must come from the term, those outside must not, and each word of the term must come from inside.
    """
    sizes = np.diff(uses.offsets)[own]
    members, firsts = uses.pieces[ranges_of(uses.offsets[own], sizes)], offsets_of(sizes)[:-1]
    given = links.of_source[members, :, columns.repeat(sizes)]  # (members, j)
    taken = np.add.reduceat(links.of_target[members, :, columns.repeat(sizes)], firsts)  # (uses, j)
    unlinked = (1 - links.of_target.sum(axis=0).T[columns]).clip(0, 1) * (1 - taken)
    inside = taken + unlinked * np.where(kinds == LITTLE, _FREE_LITTLE, _FREE_CONTENT)
    odds = np.log((inside + _FLOOR) / (1 - taken.clip(0, 1) + _FLOOR))
    odds[kinds == MARK] = -np.inf
    edge = np.log((taken + _FLOOR) / (inside + _FLOOR))
    is_free = (1 - given.sum(axis=1, keepdims=True)).clip(0, 1) * _FREE_CONTENT
    fits = np.full((len(own), _MAX_SPAN, odds.shape[1]), -np.inf, np.float32)
    total, covered = odds, given
    for extra in range(min(_MAX_SPAN, odds.shape[1])):
        if extra:
            total, covered = total[:, :-1] + odds[:, extra:], covered[:, :-1] + given[:, extra:]
        width = total.shape[1]
        coverage = _COVER * np.add.reduceat(np.log(covered + is_free + _FLOOR), firsts)
        fits[:, extra, :width] = total + coverage + (edge - opening)[:, :width] + (edge - closing)[:, extra:]
    return fits.reshape(len(own), -1)


def _starts_word(target: Pieces) -> Array:
    """For each piece, and for the end."""
    return np.asarray(np.diff(target.slots, prepend=-1, append=-1) != 0)


def _edge_costs(target: Pieces) -> tuple[Array, Array]:
    """For each piece, what it costs to start a span with it, and to end one."""
    has_hyphen = target.words.separators.take(np.append(0, target.slots)) == HYPHENATED
    cuts = np.where(_starts_word(target), _CUT_HYPHEN * has_hyphen, _CUT_WORD)
    own = np.array([0, _LITTLE_EDGE, np.inf]).take(target.kinds)
    return (own + cuts[:-1]).astype(np.float32), (own + cuts[1:]).astype(np.float32)


def _keys(target: Pieces, starts: Array, ends: Array) -> Array:
    """What the inflections of one translation share: the lemmas of its content words, and of any others at its ends."""
    hashes, keys = hash_of(target.lemmas), np.zeros(len(starts), np.uint64)
    for offset in range(_MAX_SPAN):
        places = starts + offset
        counts = (places < ends) & (
            (target.kinds.take(places, mode="clip") == CONTENT) | (offset == 0) | (places == ends - 1)
        )
        keys[counts] = hash_sequences([keys[counts], hashes[places[counts]]])
    return keys
