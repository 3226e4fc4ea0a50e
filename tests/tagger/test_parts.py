"""The tagger's array routines against plain Python."""

import random
from collections import Counter
from itertools import combinations

import numpy as np
import pytest
import spacy
from spacy.tokens import Doc
from tagger_corpus import sentences, write_cupt
from thinc.api import NumpyOps

import spacy_mwe
from spacy_mwe.expression import Mark
from spacy_mwe.formats.corpus_reader import CorpusReader
from spacy_mwe.matching.entries import Entry
from spacy_mwe.support.hashing import mix
from spacy_mwe.tagger.decoding import best_threshold, choose
from spacy_mwe.tagger.features.corpus_counts import count_numbers, learn_counts
from spacy_mwe.tagger.features.inputs import Features, features_of, learn_features
from spacy_mwe.tagger.gold import Gold
from spacy_mwe.tagger.groups import MAX_EXTENT, Groups
from spacy_mwe.tagger.hashing import HashTable
from spacy_mwe.tagger.knowledge import Knowledge, Outside
from spacy_mwe.tagger.listed import Listed
from spacy_mwe.tagger.model.layers import pool_members
from spacy_mwe.tagger.model.loss import loss_gradient
from spacy_mwe.tagger.packing import packed_floats, packed_keys, unpacked_floats, unpacked_keys
from spacy_mwe.tagger.propose.lexicon import find_entries, learn_lexicon
from spacy_mwe.tagger.propose.multisets import find_multisets, multiset_table
from spacy_mwe.tagger.propose.proposals import propose
from spacy_mwe.tagger.tokens import Tokens
from spacy_mwe.tokens.docs import DocEncoder

BLANK = spacy.blank("en")
USES = ["lemma", "pos", "dep", "head", "case"]


def tokens_of(*texts):
    return Tokens(DocEncoder().encode([BLANK(text) for text in texts]), [])


def words_of(tokens, groups):
    words = tokens.words.column("orth").tolist()
    return {" ".join(words[slot] for slot in slots) for slots in groups.tolist()}


def read_table(path, rows):
    (table,) = CorpusReader(whole=True).read(write_cupt(path, rows))
    return table


@pytest.mark.parametrize("seed", range(5))
def test_groups_agree_with_lists(seed):
    rng = random.Random(seed)
    starts = [rng.randrange(1, 20) for _ in range(50)]
    lists = [sorted(rng.sample(range(start, start + MAX_EXTENT), rng.randint(1, 8))) for start in starts]
    heads = np.array([rng.randrange(60) for _ in range(60)])
    groups = Groups.from_lists(lists)

    def link(slots, slot):
        if heads[slot] == slot:
            return 0
        if heads[slot] in slots:
            return slots.index(heads[slot]) + 1
        return slots.index(heads[heads[slot]]) + 1 + MAX_EXTENT if heads[heads[slot]] in slots else 0

    assert groups.tolist() == lists
    assert groups.last.tolist() == [slots[-1] for slots in lists]
    assert groups.links(heads).tolist() == [link(slots, slot) for slots in lists for slot in slots]


@pytest.mark.parametrize("seed", range(10))
def test_multiset_search_finds_what_brute_force_does(seed):
    rng = random.Random(seed)
    tokens = tokens_of(*(" ".join(rng.choices("abcdefgh", k=rng.randint(1, 12))) for _ in range(6)))
    hashes = tokens.form.tolist()
    entries = [
        sorted(rng.choices([value for value in hashes if value], k=rng.randint(1, 4))) for _ in range(12)
    ]
    expected = [
        [start, *rest]
        for size in range(1, 5)
        for start in range(len(hashes))
        for rest in combinations(range(start + 1, min(start + size + 2, len(hashes))), size - 1)
        if sorted(hashes[slot] for slot in (start, *rest)) in entries
        and all(hashes[start : max((start, *rest))])
    ]
    found = find_multisets(multiset_table(entries), tokens, tokens.form, max_gap=2)
    assert expected
    assert sorted(found.tolist()) == sorted(expected)


def test_hash_table_sums_by_key():
    numbers = np.random.default_rng(0).integers(0, 300, (2, 400))
    table = HashTable.summed((mix(part, 0), np.ones(400, int)) for part in numbers)
    counts = Counter(numbers.ravel().tolist())
    assert table[mix(np.arange(350), 0)].tolist() == [counts[number] for number in range(350)]


def test_a_training_sentence_gets_the_counts_that_a_tagger_without_it_has(tmp_path):
    rows = [list(each) for each in dict.fromkeys(map(tuple, sentences(150)))]
    knowledge = Knowledge.learn([read_table(tmp_path / "all.cupt", rows)], USES, Outside({}), "mwe")
    for left_out in range(6):
        gold = Gold.of(read_table(tmp_path / "one.cupt", [rows[left_out]]), USES)
        rest = Gold.of(read_table(tmp_path / "rest.cupt", rows[:left_out] + rows[left_out + 1 :]), USES)
        counts = learn_features([(rest, propose(rest.tokens, knowledge.tables))], knowledge.tables)
        groups = propose(gold.tokens, knowledge.tables)
        (subtracted,) = features_of(gold.tokens, groups, knowledge.tables, knowledge.counted_part(gold))
        (never_added,) = features_of(gold.tokens, groups, knowledge.tables | counts)
        (included,) = features_of(gold.tokens, groups, knowledge.tables)
        assert np.allclose(subtracted.numbers, never_added.numbers)
        assert not np.allclose(subtracted.numbers, included.numbers)


def test_an_expression_is_not_proposed_because_of_itself(tmp_path):
    odd = [("by", "X", 0, "root", "1:ADV"), ("and", "X", 0, "root", "*"), ("large", "INTJ", 0, "root", "1")]
    knowledge = Knowledge.learn(
        [read_table(tmp_path / "all.cupt", [*sentences(100), odd])], USES, Outside({}), "mwe"
    )
    gold = Gold.of(read_table(tmp_path / "one.cupt", [odd]), USES)
    assert words_of(gold.tokens, propose(gold.tokens, knowledge.tables)) == {"by large"}
    assert not len(propose(gold.tokens, knowledge.tables, knowledge.counted_part(gold).expressions))


def test_lexicon_entries_are_proposed_in_any_spelling_and_split_only_if_they_may_be():
    entries = [
        Entry("credit card", upos="NOUN"),
        Entry("well-known", upos="ADJ"),
        Entry("make up one's mind", upos="VERB"),
        Entry("kick bucket", flexibility="fixed"),
    ]
    texts = ["a Credit-Card", "credit my card", "well known", "make up her mind", "kick the bucket"]
    tokens = Tokens(DocEncoder().encode(list(BLANK.pipe(texts))), [], Listed(entries, "en"))
    found = find_entries(tokens, learn_lexicon(entries, BLANK))
    assert words_of(tokens, found) == {"Credit Card", "well known", "make up mind"}


def test_counts_from_an_index_are_its_own(tmp_path):
    index = spacy_mwe.index(
        ["red wine and red wine", "Red wine. Wine red"], tmp_path / "index", model="blank"
    )
    tokens = tokens_of("red wine and cheese")
    groups = Groups.from_lists([[1, 2], [2, 3], [1, 2, 3], [3, 4]])
    counts = np.exp(count_numbers(tokens, groups, learn_counts(index, has_lemmas=False))[0]) - 0.5
    assert counts == pytest.approx(index.count_many(["red wine", "wine and", "red wine and", "and cheese"]))


@pytest.mark.parametrize("seed", range(10))
def test_each_loser_shares_a_word_with_a_likelier_winner(seed):
    rng = random.Random(seed)
    groups = [sorted(rng.sample(range(15), rng.randint(1, 3))) for _ in range(20)]
    odds = [rng.random() for _ in groups]
    winners = choose(groups, odds, allow_overlap=False)
    for number, group in enumerate(groups):
        is_beaten = any(odds[other] > odds[number] and {*group} & {*groups[other]} for other in winners)
        assert (number in winners) != is_beaten
    assert {*choose(groups, odds, allow_overlap=True)} >= {n for n, odd in enumerate(odds) if odd > 0.5}


def test_the_threshold_falls_between_the_wrong_and_the_right():
    probabilities = np.repeat([0.41, 0.49], 500)
    assert 0.41 < best_threshold(probabilities, probabilities > 0.45, n_gold=500) < 0.49


def test_the_gradient_is_that_of_the_three_cross_entropies():
    lists, labels = [[1, 2], [1, 2, 3], [2, 4], [5]], np.array([1, -1, -1, 0])
    scores = np.random.default_rng(0).normal(size=(4, 4))

    def loss(scores):
        total = sum(np.logaddexp(0, row[0]) - row[0] * (label >= 0) for row, label in zip(scores, labels))
        for slot in range(1, 6):
            rivals = [number for number, slots in enumerate(lists) if slot in slots]
            right = sum(scores[number, 1] for number in rivals if labels[number] >= 0)
            total += 0.5 * (np.log1p(np.exp(scores[rivals, 1]).sum()) - right)
        right_rows = [(row[2:], label) for row, label in zip(scores, labels) if label >= 0]
        return total + 0.3 * sum(np.log(np.exp(row).sum()) - row[label] for row, label in right_rows)

    gradient = loss_gradient(scores, Groups.from_lists(lists), labels)
    assert gradient == pytest.approx(numeric_gradient(loss, scores, 1e-6), abs=1e-5)


def test_pooling_has_the_right_gradient():
    rng = np.random.default_rng(0)
    encoded, weights = rng.normal(size=(5, 8)).astype("f"), rng.normal(size=(3, 8)).astype("f")
    chunk = Features(None, None, None, members=np.array([0, 1, 0, 2, 4, 3]), sizes=np.array([2, 3, 1]))
    expected = numeric_gradient(
        lambda x: (pool_members(NumpyOps(), x, chunk)[0] * weights).sum(), encoded, 0.1
    )
    assert pool_members(NumpyOps(), encoded, chunk)[1](weights) == pytest.approx(expected, abs=1e-3)


def numeric_gradient(function, point, step):
    nudges = np.eye(point.size, dtype=point.dtype).reshape(-1, *point.shape) * step
    slopes = [(function(point + nudge) - function(point - nudge)) / (2 * step) for nudge in nudges]
    return np.reshape(slopes, point.shape)


def test_letter_case_is_ignored_if_training_had_none():
    table = DocEncoder().encode([Doc(BLANK.vocab, words=["Prague", "prague", "EU"])])
    assert len({*Tokens(table, []).case[1:4]}) == 1
    assert len({*Tokens(table, ["case"]).case[1:4]}) == 3


@pytest.mark.parametrize("size", [0, 1, 2, 1003])
def test_packing_loses_nothing(size):
    rng = np.random.default_rng(size)
    keys, content = np.sort(rng.integers(0, 2**64, size, np.uint64)), rng.bytes(size)
    assert unpacked_keys(packed_keys(keys)).tolist() == keys.tolist()
    assert unpacked_floats(packed_floats(content)) == content


def test_a_shortened_table_finds_and_adds_whole_hashes():
    keys = np.sort(mix(np.arange(100), 1))
    table = HashTable(keys[:60], np.ones(60)).shortened().plus(HashTable(keys[40:80], np.ones(40)))
    assert table[keys].tolist() == [1] * 40 + [2] * 20 + [1] * 20 + [0] * 20


def test_in_partly_annotated_text_only_proposals_at_a_mark_are_known():
    table = DocEncoder().encode([BLANK("a b c d e f g h")])
    table.marks, table.unmarked = [Mark((0, 1)), Mark((4, 5, 6), "NotMWE")], np.ones(1, bool)
    gold = Gold.of(table, [])
    pairs = Groups.from_lists([[slot, slot + 1] for slot in range(1, 8)])
    assert words_of(gold.tokens, gold.annotated(pairs)) == {"a b", "b c", "e f", "f g"}
    assert words_of(gold.tokens, gold.expressions) == {"a b"}
