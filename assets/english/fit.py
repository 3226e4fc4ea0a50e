"""Trains the English tagger on the prepared sources, and writes its weights.

python assets/english/fit.py FOLDER WORDNET OUTPUT
"""

import random
import sys
from pathlib import Path

import spacy
from spacy.tokens import DocBin
from spacy.training import Example
from spacy.training.batchers import minibatch_by_words
from spacy.util import fix_random_seed
from thinc.api import Adam

from spacy_mwe.support.progress import track
from spacy_mwe.tagger.packing import round_weights

EPOCHS = 3
LEARN_RATE = 0.003
BATCH_WORDS = 2000
# STREUSLE is a twentieth of the text, and the only part in which people have marked everything.
STREUSLE_REPEATS = 5
OTHERS_AT_THE_END = 1500  # sentences
# So much text needs less noise than the default has.
MODEL = {"@architectures": "spacy_mwe.Tagger.v1", "feature_dropout": 0.25, "noise": 0.25}
DROPOUT = 0.1
MAX_COUNTS = 850_000


def main(folder: Path, wordnet: Path, output: Path) -> None:
    fix_random_seed(0)
    nlp = spacy.blank("en")
    tagger = nlp.add_pipe("mwe_tagger", config={"model": MODEL})

    def read(name: str) -> list[Example]:
        return [Example(doc, doc) for doc in DocBin().from_disk(folder / f"{name}.spacy").get_docs(nlp.vocab)]

    streusle, others = read("streusle-train"), read("parseme-completed") + read("magpie-completed")
    tagger.initialize(
        lambda: streusle + others, nlp=nlp, lexicon=[wordnet, folder / "idioms.txt"], max_counts=MAX_COUNTS
    )
    optimizer = Adam(LEARN_RATE, L2=0.0, use_averages=True)
    parts = [others[start::STREUSLE_REPEATS] for start in range(STREUSLE_REPEATS)] * EPOCHS
    for part in track([*parts, random.sample(others, OTHERS_AT_THE_END)], "Training", unit="parts"):
        examples = random.sample(streusle + part, len(streusle) + len(part))
        for batch in minibatch_by_words(examples, BATCH_WORDS):
            tagger.update(batch, drop=DROPOUT, sgd=optimizer)
    with tagger.model.use_params(optimizer.averages):
        round_weights(tagger.model)
        tagger.tune_threshold(read("streusle-dev"))
        tagger.to_disk(output)


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
