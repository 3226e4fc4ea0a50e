import pytest
from wordfreq import word_frequency

from spacy_mwe.languages.frequencies import general_frequencies
from spacy_mwe.languages.spelling import folding_of


@pytest.mark.parametrize(
    ("lang", "word"),
    [
        ("sr", "Београд"),
        ("ro", "şcoală"),
        ("tr", "İstanbul"),
        ("tr", "Işık"),
        ("ar", "كِتَاب"),
        ("de", "Straße"),
    ],
)
def test_words_are_looked_up_as_wordfreq_spells_them(lang, word):
    expected = word_frequency(word, lang)
    assert expected > 1e-6
    assert general_frequencies([folding_of(lang).fold(word)], lang)[0] == pytest.approx(expected, rel=0.01)
