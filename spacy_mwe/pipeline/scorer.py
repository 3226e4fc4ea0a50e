"""`mwe_scorer`: corpus counts and scores for the spans that other components have found."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from typing import Any

import numpy as np
from spacy.language import Language
from spacy.tokens import Doc
from spacy.training import Example

from ..expression import Mark, keep_marks, read_marks
from ..index.index import Index, is_index
from ..matching.patterns.query import make_query
from ..measures.association import ASSOCIATION_MEASURES
from ..ranking.choices import ranking_for
from ..ranking.statistics import Statistics
from ..support.arrays import Array
from ..support.errors import MweError
from ..support.files import PathLike
from ..support.hashing import hash_sequences, hash_strings
from ..tokens.docs import DocEncoder
from ..tokens.words import Words
from .base import Component, Finding


class MweScorer(Component):
    """It takes what it needs from the index when it is first used or saved, and then works without it."""

    format_version = 2

    def __init__(
        self, lang: str | None, name: str, neighbours: Callable[[], Iterable[Any]] = tuple, **settings: Any
    ) -> None:
        super().__init__(lang, name, **settings)
        self._neighbours = neighbours
        self._statistics: Statistics | None = None
        self._encoder = DocEncoder({"lemma"})

    def initialize(
        self,
        get_examples: Callable[[], Iterable[Example]] | None = None,
        *,
        nlp: Language | None = None,
        index: PathLike | Index | None = None,
    ) -> None:
        """Take counts from `index`, a path or an `Index`, or else from the one in the component's config."""
        configured = self._settings["index"]
        if index is not None:
            self._statistics = self._collect(Index.of(index))
        elif configured is not None and (self._statistics is None or is_index(configured)):
            self._statistics = self._collect(Index.of(configured))

    def _collect(self, index: Index) -> Statistics:
        measure, key = self._settings["measure"], self._settings["spans_key"]
        finders = [
            each.corpus_finder()
            for each in self._neighbours()
            if isinstance(each, Finding) and each.spans_key == key
        ]
        ranking = None
        if measure not in (*ASSOCIATION_MEASURES, "count"):
            terms = make_query([], index.lang)
            ranking, finders = ranking_for(measure, terms, index.lang), finders or [terms]
        statistics = Statistics.collect(index, finders, ranking, self._settings["min_count"])
        return statistics._replace(ranked_by=str(measure) if ranking else "")

    def _loaded(self) -> Statistics:
        if self._statistics is None:
            self.initialize()
        if self._statistics is None:
            raise MweError(
                f'{self.name} has no counts. Add it with config={{"index": PATH}}, or call initialize(index=PATH).'
            )
        return self._statistics

    def _process(self, docs: Sequence[Doc]) -> None:
        statistics, key = self._loaded(), self._settings["spans_key"]
        docs = [doc for doc in docs if len(doc) and doc.spans.get(key)]
        if not docs:
            return
        marks = [read_marks(doc, key, keep_empty=True) for doc in docs]
        counts, scores = self._score(self._word_hashes(docs, marks, statistics), statistics)
        threshold, values = self._settings["threshold"], zip(counts.tolist(), scores.tolist())
        for doc, own in zip(docs, marks):
            scored = [
                mark._replace(frequency=count, score=None if np.isnan(score) else score)
                if count >= self._settings["min_count"] and (threshold is None or score >= threshold)
                else None
                for mark, (count, score) in zip(own, values)
            ]
            keep_marks(doc, key, scored)

    def _word_hashes(
        self, docs: Sequence[Doc], marks: list[list[Mark]], statistics: Statistics
    ) -> list[Array]:
        """Each mark's words as the index would have them or, if the index has that more often, its entry's."""
        attr = statistics.attr
        words = Words(self._encoder.encode(docs), attr.keeps_hyphens, folding=statistics.folding)
        by_token = np.zeros(len(words.table), np.uint64)
        by_token[words.tokens[words.is_word]] = words.hashes(attr)[words.is_word]
        if not words.table.has("lemma"):
            known, places = statistics.forms.find(by_token)
            by_token[known] = statistics.form_keys[places]
        sequences = []
        for start, own in zip(words.table.doc_starts.tolist(), marks):
            for mark in own:
                hashes = by_token[start:].take(np.array(mark.tokens, int))
                sequences += [
                    hashes[hashes != 0],
                    hash_strings(attr.normalize(mark.entry, words.folding).split()),
                ]
        counts = np.zeros(len(sequences), np.int64)
        for rows, hashes in _by_length(sequences):
            counts[rows] = statistics.counts.of(hash_sequences(hashes))
        return [sequences[i] for i in np.arange(0, len(counts), 2) + (counts[1::2] > counts[::2])]

    def _score(self, sequences: list[Array], statistics: Statistics) -> tuple[Array, Array]:
        """What the corpus lacks has no score, which is NaN here."""
        measure = self._settings["measure"]
        counts, scores = np.zeros(len(sequences), np.int64), np.full(len(sequences), np.nan)
        for rows, words in _by_length(sequences):
            hashes = hash_sequences(words)
            counts[rows] = joint = statistics.counts.of(hashes)
            if measure in ASSOCIATION_MEASURES:
                table = statistics.counts.for_measures(joint[joint > 0], words[:, joint > 0])
                scores[rows[joint > 0]] = ASSOCIATION_MEASURES[measure](table)
            elif measure == "count":
                scores[rows] = joint
            elif str(measure) == statistics.ranked_by:
                scores[rows] = statistics.ranked.lookup(hashes, statistics.scores, np.nan)
            else:
                raise MweError(f"{self.name} has no scores by {measure}. Call initialize(index=PATH) again.")
        return counts, scores

    def _data(self) -> dict[str, Any]:
        return (
            {} if self._statistics is None and self._settings["index"] is None else self._loaded().to_arrays()
        )

    def _restore(self, data: dict[str, Any]) -> None:
        self._statistics = Statistics.from_arrays(data) if data else None


def _by_length(sequences: list[Array]) -> list[tuple[Array, Array]]:
    rows = defaultdict(list)
    for row, sequence in enumerate(sequences):
        rows[len(sequence)].append(row)
    return [
        (np.array(same), np.array([sequences[row] for row in same]).T)
        for length, same in rows.items()
        if length
    ]
