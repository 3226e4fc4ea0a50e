import numpy as np

from spacy_mwe.ranking.learning.correcting import fit_correction
from spacy_mwe.ranking.learning.fitting import Examples, fit_linear
from spacy_mwe.ranking.ranker import PRIOR


def test_labels_from_the_top_of_a_list_improve_the_rest_of_it():
    random = np.random.default_rng(0)
    prior, word, noise = (
        1.5 * random.normal(size=5000),
        random.normal(size=5000),
        random.normal(size=(5000, 30)),
    )
    labels = prior + word + random.logistic(size=5000) > 2.5
    features = np.column_stack([prior, word, noise])
    top, rest = np.split(np.argsort(-prior), [200])
    examples = Examples(features[top], labels[top])

    def precision(scores):
        return labels[rest][np.argsort(-scores)[:500]].mean()

    corrected = fit_correction(examples, [PRIOR, "word", *"x" * 30], ["word"]).model
    assert precision(corrected.log_odds(features[rest])) > precision(prior[rest]) + 0.05
    assert precision(corrected.log_odds(features[rest])) > precision(
        fit_linear(examples).model.log_odds(features[rest])
    )
    lowered = features[rest] - 5 * np.eye(32)[0]
    assert np.allclose(corrected.log_odds(lowered), corrected.log_odds(features[rest]) - 5)
