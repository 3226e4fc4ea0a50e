"""Ways of looking at a proposal, from its exact words to its bare shape, each as a hash."""

import numpy as np

from ...matching.word_sets import lowest_bit
from ...support.arrays import Array
from ...support.hashing import mix
from ..groups import MAX_EXTENT, Groups
from ..hashing import Tables, salted
from ..propose.lexicon import entry_kinds
from ..propose.shapes import gap_buckets, tree_shapes
from ..tokens import Tokens


class Views:
    """The methods that give keys return one row per view, and one column per proposal or member."""

    def __init__(self, tokens: Tokens, groups: Groups, tables: Tables) -> None:
        self.tokens, self.groups = tokens, groups
        self.kinds = entry_kinds(tokens, groups, tables)
        self.entries = (
            tokens.listed.hashes[tokens.found.entries_of(groups)] if tokens.listed and tokens.found else None
        )
        self.links = groups.links(tokens.head)
        self.is_split, self.gap = groups.gaps > 0, gap_buckets(groups.gaps)
        self.before, self.after = groups.first - 1, groups.last + 1
        # The first member that depends on no other. Only a cyclic parse has none.
        tops = np.where(self.links == 0, groups.slots, groups.last.take(groups.owners))
        self.root = np.minimum.reduceat(tops, groups.starts)
        self.n_trees = groups.sum(((self.links == 0) | (self.links > MAX_EXTENT)).astype(np.int32))
        self.lemmas, self.stems = groups.bag(tokens.lemma), groups.bag(tokens.stem)
        self.classes = mix(groups.sequence(tokens.pos), self.is_split)
        self.cases = groups.sequence(tokens.case)
        self.tags = groups.sequence(tokens.tag)
        self.tree = tree_shapes(tokens, groups, self.links)
        first, last = tokens.lemma.take(groups.first), tokens.lemma.take(groups.last)
        self._lexical = [
            self.lemmas,
            self.stems,
            groups.sequence(tokens.suffix),
            mix(self.tree, self.gap),
            mix(self.classes, self.cases),
            *(mix(word, shape) for word in (first, last) for shape in (self.classes, self.tree)),
            mix(first, tokens.lemma.take(self.before), self.is_split),
            mix(last, tokens.lemma.take(self.after), self.is_split),
        ]

    def counted(self) -> Array:
        """Views for which the model is told how often they were an expression in training."""
        tokens, groups = self.tokens, self.groups
        views = [
            mix(groups.sequence(tokens.form), self.is_split),
            mix(groups.sequence(tokens.lemma), np.minimum(self.gap, 3)),
            mix(self.lemmas, self.tree),
            mix(self.tags, self.tree, self.is_split),
            mix(self.tree, self.kinds, self.is_split),
            self.classes,
            self.tree,
        ]
        if self.entries is not None:
            views += [self.entries, mix(self.entries, self.classes)]
        return salted([*self._lexical, *views], 1)

    def counted_by_member(self) -> Array:
        """Likewise for what is left when one member is replaced, and for that member in this role."""
        tokens, groups = self.tokens, self.groups
        lemmas, slots, owners = tokens.lemma.take(groups.slots), groups.slots, groups.owners
        partners = np.roll(lemmas, -1)
        partners[groups.starts + groups.sizes - 1] = lemmas.take(groups.starts)
        views = [
            self.lemmas.take(owners) - lemmas + tokens.pos.take(slots),
            self.stems.take(owners) - tokens.stem.take(slots) + tokens.suffix.take(slots),
            mix(lemmas, groups.bag(tokens.pos).take(owners)),
            mix(lemmas, partners),
        ]
        return salted(views, 2)

    def weighted(self) -> Array:
        """Views with too many values to embed. Each value gets just a weight."""
        tokens = self.tokens
        views = [
            mix(self.lemmas, self.gap),
            mix(self.tree, tokens.dep.take(self.root)),
            *(mix(self.classes, tokens.pos.take(slots)) for slots in (self.before, self.after)),
            *(mix(self.lemmas, tokens.lemma.take(slots)) for slots in (self.before, self.after)),
        ]
        return salted([*self._lexical, *views, *self._uses_of_entries()])

    def _uses_of_entries(self) -> list[Array]:
        """The words around an entry show whether it is meant literally. All other proposals share one value."""
        if self.entries is None:
            return []
        tokens, first, last = self.tokens, self.groups.first, self.groups.last
        near = [first - 1, first - 2, last + 1, last + 2, tokens.head.take(self.root), self._first_gap()[1]]
        columns = [tokens.lemma.take(slots, mode="clip") for slots in near]
        columns += [self.groups.sequence(tokens.form), tokens.dep.take(self.root), self.gap]
        return [self.entries * mix(column, 0) for column in columns]

    def embedded(self) -> Array:
        """Views whose values get a vector each."""
        tokens, groups = self.tokens, self.groups
        ends, neighbours = (groups.first, groups.last), (self.before, self.after)
        gap_start, gap_end = self._first_gap()
        separators = tokens.words.separators.take(groups.slots) + 1
        separators[groups.starts + groups.sizes - 1] = 0
        views = [
            self.classes,
            mix(self.cases, tokens.is_word.take(self.before)),
            mix(*(tokens.case.take(slots) for slots in (*ends, *neighbours))),
            mix(self.gap, groups.sizes),
            groups.ordered(separators),
            tokens.lemma.take(self.root),
            mix(self.kinds, self.classes),
        ]
        if self.entries is not None:
            views += [self.entries, mix(self.entries > 0, self.is_split)]
        columns = [tokens.lemma, tokens.suffix]
        if {"pos", "tag"} & {*tokens.uses}:
            columns += [tokens.pos, tokens.tag]
            in_gap = (tokens.pos.take(np.minimum(gap_start + i, gap_end)) for i in range(3))
            views += [
                self.tags,
                mix(*in_gap),
                tokens.morph.take(groups.first),
                tokens.morph.take(groups.last),
            ]
        else:
            columns.append(tokens.ending)
            views += [tokens.form.take(gap_end), tokens.suffix.take(gap_end), *map(tokens.stem.take, ends)]
        if "head" in tokens.uses:
            columns.append(tokens.dep)
            views += [self.tree, groups.sequence(tokens.dep), tokens.pos.take(tokens.head.take(self.root))]
            views += [mix(tokens.dep.take(slots), self._is_head(slots)) for slots in neighbours]
        return salted(
            views + [column.take(slots) for column in columns for slots in (*ends, *neighbours, gap_start)]
        )

    def _first_gap(self) -> tuple[Array, Array]:
        """The first and last slot of the first gap, or the empty slot 0."""
        masks = self.groups.masks
        start = lowest_bit(~masks)
        width = lowest_bit(masks >> start)
        first = self.groups.first + start
        return first * self.is_split, (first + width - 1) * self.is_split

    def _is_head(self, slots: Array) -> Array:
        """Whether each group's span holds the head of a slot, and whether its root depends on that slot."""
        heads = self.tokens.head.take(slots)
        holds = (self.groups.first <= heads) & (heads <= self.groups.last)
        code: Array = 2 * holds + (self.tokens.head.take(self.root) == slots)
        return code


def counted_by_word(tokens: Tokens) -> Array:
    """Views of one word, for which the model is told how often they were part of an expression."""
    return salted([mix(tokens.lemma, tokens.pos), tokens.form, tokens.stem], 3)
