"""Tally the tokens that a blank Czech pipeline makes of a lexicon's expressions: INDEX LEXICON OUTPUT."""

import sys
from collections import Counter
from pathlib import Path

import spacy

import spacy_mwe

index, lexicon, output = sys.argv[1:]
nlp = spacy.blank("cs")
nlp.add_pipe("mwe_ruler").add_entries(lexicon)
nlp.add_pipe("mwe_merger")

docs = nlp.pipe(spacy_mwe.Index(index).docs(nlp.vocab), batch_size=8)
tokens = (span[0] for doc in docs for span in doc.spans["mwe"])
counts = Counter((token.lemma_, token.pos_, " ".join(token.lower_.split())) for token in tokens)
lines = ["\t".join([*row, str(count)]) for row, count in sorted(counts.items())]
Path(output).write_text("\n".join(["lemma\tupos\ttoken\tcount", *lines, ""]), encoding="utf-8")
