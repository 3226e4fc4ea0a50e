"""Which words of a unit translate which: IBM model 1 (Brown et al. 1993), and then an HMM (Vogel et al. 1996).

Both directions are trained together, and count a link only as far as they agree on it (Liang et al. 2006). Units of
like lengths are one batch, in which b units have up to i pieces in the source and j in the target.
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from ..support.arrays import Array, distinct, run_starts
from ..support.progress import track
from .pieces import Pieces

MAX_PIECES = 250  # in a side of a unit
_STEM = 5  # letters
_ROUNDS_WITHOUT_ORDER, _ROUNDS_WITH_ORDER = 2, 2
_UNLINKED = 0.15  # the share of words that translate nothing
_COGNATE = 1.0  # what a likeness in spelling counts for
_ANY_JUMP = 0.1  # the share of jumps that go anywhere
_MAX_JUMP = 8
_BATCH_CELLS = 400_000
_TINY = np.float32(1e-12)


class Batch(NamedTuple):
    units: Array  # (b,)
    sides: tuple[Array, Array]  # (i, b) and (j, b): stems, counted from 1, and 0 past a unit's end
    pairs: Array  # (i, j, b) the number of each pair of stems


class Links(NamedTuple):
    """Both are (i, j, b). What a piece's row or column lacks to 1 is the chance that it translates nothing."""

    units: Array
    of_source: Array  # the chance that source piece i comes from target piece j
    of_target: Array  # and the other way round


class _Direction:
    """How the words of one side, the takers, come from those of the other, the givers."""

    def __init__(self, givers: Array, takers: Array, frequencies: Array) -> None:
        self._givers, self._is_real = givers, (givers > 0) & (takers > 0)
        self._unlinked = (_UNLINKED * frequencies / frequencies.sum()).astype(np.float32)
        self._unlinked[0] = 1
        self._jumps = np.exp(-0.5 * np.abs(np.arange(-_MAX_JUMP, _MAX_JUMP + 1) - 1))
        self._jump_counts = np.zeros_like(self._jumps)

    def learn(self, counts: Array) -> None:
        totals = np.bincount(self._givers, counts) + 1
        weights = counts / totals.take(self._givers)
        self._chances = ((1 - _UNLINKED) * (weights + 1e-7) * self._is_real).astype(np.float32)
        if np.any(self._jump_counts):
            self._jumps, self._jump_counts = self._jump_counts + 1e-3, np.zeros_like(self._jumps)

    def links(self, pairs: Array, givers: Array, takers: Array, uses_order: bool) -> Array:
        """`pairs` and the result are (takers, givers, b)."""
        linked, is_giver = self._chances.take(pairs), (givers > 0).astype(np.float32)
        either = linked + self._unlinked.take(takers)[:, None] * is_giver
        if not uses_order:
            return np.asarray(linked / (either.sum(axis=1, keepdims=True) + _TINY))
        return np.asarray(self._visits(either, takers > 0) * linked / (either + _TINY))

    def _visits(self, emitted: Array, is_taker: Array) -> Array:
        """The forward-backward algorithm. It also counts the jumps."""
        places = np.arange(emitted.shape[1])
        kinds = (places[:, None] - places).clip(-_MAX_JUMP, _MAX_JUMP) + _MAX_JUMP
        # Long jumps share one weight.
        moves = self._jumps[kinds] / np.where(kinds % (2 * _MAX_JUMP), 1, max(len(places) - _MAX_JUMP, 1))
        moves = ((1 - _ANY_JUMP) * moves / moves.sum(axis=0) + _ANY_JUMP / len(places)).astype(np.float32)
        forward, scales = np.empty_like(emitted), np.empty((len(emitted), emitted.shape[2]), np.float32)
        for step in range(len(emitted)):
            forward[step] = emitted[step] * (
                moves @ forward[step - 1] if step else moves[:, :1] + moves[0, 0]
            )
            scales[step] = forward[step].sum(axis=0) + _TINY
            forward[step] /= scales[step]
        backward, taken = np.ones_like(emitted[0]), np.zeros_like(moves)
        for step in range(len(emitted) - 1, 0, -1):
            onward = emitted[step] * backward / scales[step]
            taken += (onward * is_taker[step]) @ forward[step - 1].T
            backward = np.where(is_taker[step], moves.T @ onward, np.float32(1))
            forward[step - 1] *= backward
        self._jump_counts += np.bincount(kinds.ravel(), (taken * moves).ravel(), len(self._jumps))
        return forward


def links_of(source: Pieces, target: Pieces) -> Iterator[Links]:
    """Units that are empty or too long on either side are left out."""
    (source_stems, source_names), (target_stems, target_names) = source.stems(_STEM), target.stems(_STEM)
    stems, width = (source_stems + 1, target_stems + 1), len(target_names) + 1
    if not (padded := list(_padded(stems, (source.starts, target.starts)))):
        return
    batches, codes = _numbered(padded, width)
    firsts, seconds = np.divmod(codes, width)
    from_source = _Direction(firsts, seconds, np.bincount(stems[1]))
    from_target = _Direction(seconds, firsts, np.bincount(stems[0]))
    numbers = {name: number for number, name in enumerate(target_names, 1)}
    twins = np.array([-1, *(numbers.get(name, -1) for name in source_names)])
    cognates = _COGNATE * (twins.take(firsts) == seconds)

    def links(batch: Batch, uses_order: bool) -> Links:
        own, other = batch.sides
        turned = from_source.links(batch.pairs.transpose(1, 0, 2), own, other, uses_order)
        return Links(
            batch.units, from_target.links(batch.pairs, other, own, uses_order), turned.transpose(1, 0, 2)
        )

    counts = np.ones(len(codes))
    for round_ in track(range(_ROUNDS_WITHOUT_ORDER + _ROUNDS_WITH_ORDER + 1), "Aligning", unit="rounds"):
        for direction in (from_source, from_target):
            direction.learn(counts + cognates)
        found = (links(batch, round_ >= _ROUNDS_WITHOUT_ORDER) for batch in batches)
        if round_ == _ROUNDS_WITHOUT_ORDER + _ROUNDS_WITH_ORDER:
            yield from found
            return
        counts = np.zeros(len(codes))
        for batch, (_, one, other) in zip(batches, found):
            np.add.at(counts, batch.pairs.ravel(), (one * other).astype(float).ravel())


def _padded(stems: tuple[Array, Array], starts: tuple[Array, Array]) -> Iterator[tuple[Array, Array, Array]]:
    """The units of each batch, and its two sides."""
    lengths = np.diff(starts)
    units = np.flatnonzero((lengths.min(axis=0) > 0) & (lengths.max(axis=0) <= MAX_PIECES))
    source_class, target_class = np.ceil(np.log(lengths[:, units] + 4) * 7).astype(int)
    classes = source_class * 100 + target_class
    order = classes.argsort(kind="stable")
    for alike in np.split(units[order], run_starts(classes[order])[1:]) if len(units) else ():
        for some in np.array_split(
            alike, min(len(alike), len(alike) * lengths[:, alike[0]].prod() // _BATCH_CELLS + 1)
        ):
            sides = []
            for ids, firsts, sizes in zip(stems, starts, lengths[:, some]):
                places = np.arange(sizes.max())[:, None]
                sides.append(ids.take(firsts[some] + places, mode="clip") * (places < sizes))
            yield some, sides[0], sides[1]


def _numbered(padded: list[tuple[Array, Array, Array]], width: int) -> tuple[list[Batch], Array]:
    """The batches, and the code of each pair of stems that meets in some unit."""

    def codes_of(source: Array, target: Array) -> Array:
        return np.asarray(source[:, None].astype(np.int64) * width + target)

    codes = distinct(
        np.concatenate([distinct(codes_of(source, target).ravel()) for _, source, target in padded])
    )
    return [
        Batch(units, (source, target), codes.searchsorted(codes_of(source, target)).astype(np.int32))
        for units, source, target in padded
    ], codes
