import random
import re
from collections import Counter

import pytest
import spacy
from spacy.tokens import Doc

import spacy_mwe
from spacy_mwe import MweError, discover
from spacy_mwe.discovery.variants.counts import count_spellings
from spacy_mwe.support.hashing import letter_hashes
from spacy_mwe.support.workers import Workers

VOCAB = spacy.blank("cs").vocab
PHRASES = ["happy end", "tom a", "to ma", "rock n roll", "bye bye", "žlutý kůň", "1 2", "n roll", "end to"]


def random_sentences(seed, size=400):
    chance = random.Random(seed)

    def chunk():
        text = chance.choice(PHRASES)
        glue = chance.choices(["", " ", "-", None], [1, 3, 1, 1])[0]
        text = re.sub(" ", lambda _: chance.choice(["", " ", "-"]) if glue is None else glue, text)
        return chance.choice([text, text, text.title()]) + chance.choice(["", "", "", ",", " -", "-ish"])

    return [" ".join(chunk() for _ in range(chance.randint(1, 4))) + "." for _ in range(size)]


def docs(sentences, token=r"\w+|\S"):
    def doc(text):
        found = list(re.finditer(token, text))
        spaces = [text[each.end() : each.end() + 1] == " " for each in found]
        return Doc(VOCAB, [each[0] for each in found], spaces, sent_starts=[not i for i in range(len(found))])

    return list(map(doc, sentences))


def plain_counts(sentences):
    """The spaced, hyphenated and joined counts of every sequence of two or three words."""
    words, spaced = Counter(), Counter()
    for sentence in sentences:
        tokens = re.findall(r"\w+(?:-\w+)*|\S", sentence.lower())
        words.update(tokens)
        for n in (2, 3):
            spaced.update(" ".join(tokens[i : i + n]) for i in range(len(tokens) - n + 1))
    keys = {*spaced, *(word.replace("-", " ") for word in words)}
    return {
        key: (spaced[key], words[key.replace(" ", "-")], words[key.replace(" ", "")])
        for key in keys
        if re.fullmatch(r"\w+( \w+){1,2}", key)
    }


def counts_of(candidates):
    return {row.key: (row.spaced, row.hyphenated, row.joined) for row in candidates}


@pytest.mark.parametrize(("min_count", "min_spellings"), [(1, 3), (15, 3), (1, 2), (25, 2)])
def test_counts_equal_those_of_plain_python(min_count, min_spellings):
    sentences = random_sentences(min_count)
    expected = {
        key: counts
        for key, counts in plain_counts(sentences).items()
        if sum(count >= min_count for count in counts) >= min_spellings and not re.search(r"\d \d", key)
    }
    found = discover(docs(sentences), variants=True, min_count=min_count, min_spellings=min_spellings)
    assert expected
    assert counts_of(found) == expected
    for row, form_counts in zip(found, next(found.frames())["_form_counts"]):
        assert row.count == sum(expected[row.key]) == sum(form_counts)
        assert row.term.lower() == row.key
        assert {re.sub("[ -]", "", form.lower()) for form in row.forms} == {row.key.replace(" ", "")}
        assert any(form in row.example for form in row.forms)


def test_the_table_depends_on_neither_tokenizer_nor_shards():
    sentences = random_sentences(3, 150)

    def table(token=r"\w+|\S", **options):
        return discover(docs(sentences, token), variants=True, min_spellings=2, **options).to_polars()

    expected = table()
    assert len(expected) > 5
    for token in (r"\w+(?:-\w+)*|\S", r"\w{1,3}|\S"):
        # Dispersion measures the documents in tokens.
        assert table(token).drop("dispersion").equals(expected.drop("dispersion"))
    assert table(shard_size=90, jobs=2).equals(expected)


def test_any_sequence_can_be_counted(tmp_path):
    sentences = random_sentences(4)
    expected = plain_counts(sentences) | {"not here": (0, 0, 0)}
    spacy_mwe.index(docs(sentences), tmp_path / "index", shard_size=1500)
    found = count_spellings(spacy_mwe.Index(tmp_path / "index"), Workers(), [key.split() for key in expected])
    assert list(map(tuple, found.T.tolist())) == list(expected.values())


def test_letter_hashes_join():
    (left, factor), (right, _), (whole, _), (other, _) = letter_hashes(
        ["žl", "utý", "žlutý", "utýžl"]
    ).tolist()
    assert (left + factor * right) % 2**64 == whole != other


def test_an_expression_outranks_a_more_frequent_accident():
    accident = ["Mluvil o tom a šel.", "Viděl Toma."] * 20 + ["Ví o tom-a mlčí."] * 2
    common = ["Pes a kočka a myš.", "O tom nevím, v tom je vtip."] * 60
    real = ["Chci happy end.", "Chci happy-end.", "Chci happyend."] * 2
    found = discover(docs(accident + common + real), variants=True)
    assert [row.term for row in found] == ["happy end", "tom a"]
    assert found.occurrences().filter(row=0)["match"].to_list() == ["happy end", "happy-end", "happyend"] * 2


def test_filters_and_other_rankings_apply():
    corpus = docs(random_sentences(5))
    assert {row.key for row in discover(corpus, variants=True, min_length=3, min_count=15)} == {"rock n roll"}
    found = discover(corpus, variants=True, without_word=["Happy"], rank="count")
    assert "happy end" not in counts_of(found)
    assert [row.score for row in found] == sorted((row.count for row in found), reverse=True)


def test_a_corpus_without_variants_gives_an_empty_table(tmp_path):
    assert not len(discover(docs(["Nic tu není.", "A"]), tmp_path / "out.tsv", variants=True, shard_size=2))
    assert "spaced\thyphenated\tjoined" in (tmp_path / "out.tsv").read_text()


@pytest.mark.parametrize(
    "options",
    [{"ngrams": 2}, {"attr": "orth"}, {"min_spellings": 1}, {"variants": False, "min_spellings": 2}],
)
def test_options_that_do_not_fit_are_refused(options):
    with pytest.raises(MweError, match="`variants`"):
        discover(docs(["A b."]), **{"variants": True} | options)


def test_the_command_needs_no_tagger(cli, tmp_path):
    (tmp_path / "a.txt").write_text(
        "The story line, the story-line and the storyline. I cannot, can-not, can not."
    )
    result = cli("discover", tmp_path / "a.txt", "--variants", "--min-count", 1, "--model", "blank")
    assert re.search(r"spaced +hyphenated +joined", result.stdout)
    assert re.search(r"story line +3 +1 +1 +1 ", result.stdout)
    assert re.search(r"can not +3 +1 +1 +1 ", result.stdout)
