"""Finds lexicon entries in any inflection, letter case and hyphenation, and in the shapes that grammar gives them."""

from collections.abc import Iterator, Sequence

import numpy as np

from ...languages.lemmas import is_english_verb
from ...languages.profile import profile
from ...support.arrays import Array, ranges_of
from ...support.errors import MweError, require_choice
from ...tokens.columns import PerType, starts_in_lower_case
from ...tokens.table import TokenTable
from ...tokens.words import SPACED, Words
from ..entries import Entry
from ..grammar.anchors import MAX_REACH, Anchors, Leads
from ..grammar.judging import judge
from ..grammar.sentences import Sentence
from ..grammar.shapes import Freedom, parse_entries
from ..matches import MAX_SPAN, NO_MATCHES, Matches
from ..patterns.rules import Rules
from ..word_sets import member_masks
from .letter_case import cased_words, miscased_word
from .loose_hyphens import across_loose_hyphens
from .namesakes import namesake_groups, with_namesakes
from .readings import Readings
from .trie import Trie

OVERLAP_POLICIES = ("longest", "all")
MAX_ENTRY_WORDS = MAX_SPAN // 2
# A longer sentence is looked at in pieces.
_MAX_SENTENCE = 4 * MAX_REACH

_is_noun = PerType.flag("NOUN".__eq__)
_is_auxiliary = PerType.flag(lambda link: link.startswith("aux"))
_comes_before_nouns = PerType.flag({"DET", "ADJ"}.__contains__)


class LexiconMatcher:
    """`overlap` is "all", or "longest" for matches that share no word. `entries` in a result index `self.entries`.

    Words side by side are found by a trie. For the entries that have shapes, `Anchors` finds where to look, and
    `judge` decides there.
    """

    def __init__(
        self,
        entries: Sequence[Entry],
        lang: str | None = None,
        overlap: str = "longest",
        rules: Rules | None = None,
    ) -> None:
        require_choice("overlap policy", overlap, OVERLAP_POLICIES)
        self.entries, self.lang, self._overlap = entries, lang, overlap
        self._rules = None if rules == Rules() else rules
        spellings, owners, self._shapes, shape_owners = parse_entries(entries, lang)
        if len(longest := max(spellings, key=len, default=())) > MAX_ENTRY_WORDS:
            term = entries[owners[spellings.index(longest)]].term
            if len(term.split()) > MAX_ENTRY_WORDS or len(longest) > MAX_SPAN:
                raise MweError(
                    f"The entry {term[:40]!r}... has over {MAX_ENTRY_WORDS} words. Is this a lexicon?"
                )
        self._trie, self._twins = Trie.of(spellings)
        self._owners, self._shape_owners = np.array(owners, int), np.array(shape_owners, int)
        self._anchors = Anchors(self._shapes, lang) if self._shapes else None
        self._namesakes = namesake_groups(entries)
        self._cased = {
            number: words
            for number, entry in enumerate(entries)
            if (entry.case or not entry.term.islower()) and (words := cased_words(entry))
        }
        self._is_cased, self._opens_with_verb, self._is_phrasal_verb = np.zeros((3, len(entries)), bool)
        self._is_cased[list(self._cased)] = True
        for shape, owner in zip(self._shapes, shape_owners) if profile(lang).has_fixed_order else ():
            if (
                shape.freedom is Freedom.BY_GRAMMAR
                and "-" not in entries[owner].term
                and not entries[owner].key
            ):
                self._opens_with_verb[owner] |= shape.verb == 0
                self._is_phrasal_verb[owner] |= shape.is_phrasal_verb

    @property
    def can_split(self) -> bool:
        return bool(self._shapes)

    def find(self, words: Words) -> Matches:
        matches = self.uses(words)
        if matches.total < 2:
            return matches
        chosen = (
            matches.without_repeats() if self._overlap == "all" else matches.without_repeats().largest_first()
        )
        return chosen if self._namesakes is None else with_namesakes(chosen, matches, self._namesakes)

    def uses(self, words: Words) -> Matches:
        """In no order. The same words may be a match of several entries, and of one more than once."""
        matches = self._side_by_side(words)
        if self._anchors:
            matches = matches.take(np.flatnonzero(~self._may_be_auxiliaries(matches, words)))
            matches = Matches.joined([matches, self._by_grammar(words, matches)])
            matches = matches.take(np.flatnonzero(~self._are_nouns(matches, words)))
        matches = matches.without(words.unsearched())
        if self._cased:
            matches = matches.take(
                np.flatnonzero([each is None for each in self._miscased_words(matches, words)])
            )
        if self._rules:
            matches = matches.take(self._rules.allows(matches, words).nonzero()[0])
        return matches

    def refusals(self, words: Words) -> Iterator[tuple[list[int], str]]:
        """The slots where an entry's words all are, and yet are no match, each with the reason."""
        matches = self._side_by_side(words)
        if self._anchors:
            leads = self._anchors.leads(words, is_lenient=True)
            for _, slots, objection in self._verdicts(words, leads):
                if objection:
                    yield slots, objection
            matches = Matches.joined([matches, self._by_grammar(words, matches)])
        for row, (is_noun, word) in enumerate(
            zip(self._are_nouns(matches, words), self._miscased_words(matches, words))
        ):
            if is_noun or word:
                yield (
                    matches.slots_of(row),
                    f"{word!r} is in another case" if word else "the text has it as a noun",
                )

    def _side_by_side(self, words: Words) -> Matches:
        readings = Readings.of(words, self.lang)
        found = Matches.joined(
            [*self._trie.find(words, readings), *across_loose_hyphens(self._trie, words, readings)]
        )
        found = found.take(np.flatnonzero(found.ends - found.starts <= MAX_SPAN))
        assert found.entries is not None
        if self._twins and (self._cased or self._namesakes is not None):
            # An entry must not hide another with the same letters that differs in its case or its fields.
            rows, others = [], []
            for row in np.flatnonzero(np.isin(found.entries, list(self._twins))).tolist():
                others += (twins := self._twins[int(found.entries[row])])
                rows += [row] * len(twins)
            more = found.take(np.array(rows, int))._replace(entries=np.array(others, int))
            found = Matches.joined([found, more])
        return found._replace(entries=self._owners[found.entries])

    def _may_be_auxiliaries(self, matches: Matches, words: Words) -> Array:
        """For each match, whether grammar has to judge it although it has no gap: *does it hurt* for *do it*."""
        assert matches.entries is not None
        return np.asarray(
            self._opens_with_verb[matches.entries] & _is_auxiliary(words.column("dep").at(matches.starts))
        )

    def _are_nouns(self, matches: Matches, words: Words) -> Array:
        """For each match, whether it is a phrasal verb's words with a noun for the verb: *the step down to it*."""
        assert matches.entries is not None
        is_noun = self._is_phrasal_verb[matches.entries]
        if len(rows := np.flatnonzero(is_noun)):
            starts, tags = matches.starts[rows], words.column("pos")
            opens = _comes_before_nouns(tags.at(starts - 1)) | _is_noun(
                tags.at(starts - 1)
            ) & _comes_before_nouns(tags.at(starts - 2))
            is_spaced = words.separators[starts] == SPACED
            is_noun[rows] = (
                _is_noun(tags.at(starts))
                & opens
                & is_spaced
                & starts_in_lower_case(words.column("orth").at(starts))
            )
            for row in np.flatnonzero(is_noun).tolist():
                first = self._shapes[int(self._shape_owners.searchsorted(matches.entries[row]))].parts[0]
                is_noun[row] = is_english_verb(first.word)
        return np.asarray(is_noun)

    def _miscased_words(self, matches: Matches, words: Words) -> list[str | None]:
        assert matches.entries is not None
        found: list[str | None] = [None] * matches.total
        for row in np.flatnonzero(self._is_cased[matches.entries]).tolist():
            text = " ".join(words.column("orth").at(np.array(matches.slots_of(row))).tolist())
            found[row] = miscased_word(self._cased[int(matches.entries[row])], text)
        return found

    def _by_grammar(self, words: Words, known: Matches) -> Matches:
        assert self._anchors and known.entries is not None
        leads = self._anchors.leads(words)
        # Where an entry's words stand side by side, they have been dealt with.
        sizes = known.ends - known.starts
        taken = known.entries.repeat(sizes) * len(words) + ranges_of(known.starts, sizes)
        is_new = (
            ~np.isin(self._shape_owners[leads.shapes] * len(words) + leads.slots, taken)
            if len(leads.slots)
            else slice(0)
        )
        found = [
            (owner, slots)
            for owner, slots, objection in self._verdicts(words, Leads(*(each[is_new] for each in leads)))
            if objection is None
        ]
        if not found:
            return NO_MATCHES
        owners, members = zip(*found)
        starts, ends = np.array([each[0] for each in members]), np.array([each[-1] + 1 for each in members])
        masks = np.array([sum(1 << slot - each[0] for slot in each) for each in members])
        return Matches(starts, ends, member_masks(ends - starts, masks), np.array(owners))

    def _verdicts(self, words: Words, leads: Leads) -> Iterator[tuple[int, list[int], str | None]]:
        """For each lead that has all the words of its shape: the entry, their slots, and any objection."""
        assert self._anchors
        language, sentence, bounds = profile(self.lang), None, (0, 0)
        for number, slot, start, end in zip(*(each.tolist() for each in leads)):
            if end - start > _MAX_SENTENCE:
                middle = slot - slot % MAX_REACH
                start, end = max(start, middle - MAX_REACH), min(end, middle + 2 * MAX_REACH)
            if sentence is None or bounds != (start, end):
                sentence, bounds = Sentence.of(words, start, end, self.lang), (start, end)
            if verdict := judge(
                self._shapes[number], self._anchors.pivots[number], slot - start, sentence, language
            ):
                yield (
                    int(self._shape_owners[number]),
                    [start + each for each in verdict.members],
                    verdict.objection,
                )

    def needs_parse(self, table: TokenTable) -> Array:
        """For each sentence, whether it has the words of some entry apart, or in another order."""
        words = Words(table)
        is_needed = np.zeros(len(words.boundaries) - 1, bool)
        if self._anchors:
            leads = self._anchors.leads(words, is_lenient=True)
            starts = [slots[0] for _, slots, _ in self._verdicts(words, leads)]
            is_needed[words.boundaries.searchsorted(starts) - 1] = True
        return is_needed
