"""Entries that share a term, and differ in what comes back with it."""

from collections import defaultdict
from collections.abc import Sequence

import numpy as np

from ...support.arrays import Array
from ..entries import Entry
from ..matches import Matches


def namesake_groups(entries: Sequence[Entry]) -> Array | None:
    """For each entry, the first with its term, or -1 if it has no namesake or only repeats one. None if none has."""
    if not any(entry.fields or entry.category for entry in entries):
        return None
    by_term = defaultdict(list)
    for number, entry in enumerate(entries):
        by_term[entry.term].append(number)
    groups = np.full(len(entries), -1)
    for numbers in (each for each in by_term.values() if len(each) > 1):
        senses = {(entries[number].category, entries[number].fields): number for number in reversed(numbers)}
        if len(senses) > 1:
            groups[list(senses.values())] = numbers[0]
    return groups if (groups >= 0).any() else None


def with_namesakes(chosen: Matches, found: Matches, groups: Array) -> Matches:
    """`chosen`, and beside each those of `found` that have its words and its term."""

    def rows_by_place(matches: Matches) -> dict[tuple[int, ...], dict[int, int]]:
        assert matches.entries is not None
        rows: dict[tuple[int, ...], dict[int, int]] = defaultdict(dict)
        for row in np.flatnonzero(groups[matches.entries] >= 0).tolist():
            entry = int(matches.entries[row])
            rows[int(groups[entry]), *matches.slots_of(row)][entry] = row
        return rows

    rivals = rows_by_place(found)
    more = [
        row
        for place, own in rows_by_place(chosen).items()
        for entry, row in rivals[place].items()
        if entry not in own
    ]
    matches = Matches.joined([chosen, found.take(np.array(more, int))])
    return matches.take(matches.starts.argsort(kind="stable"))
