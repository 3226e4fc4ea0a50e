"""Lets a transformer tagger mark what the partly annotated sources leave open. These marks are model-labelled.

python assets/english/complete.py TEACHER FOLDER
"""

import sys
from pathlib import Path

import spacy
import torch
from merging import judged_idioms, merged
from spacy.tokens import DocBin

from spacy_mwe.support.progress import track


def main(teacher: Path, folder: Path) -> None:
    settings = {"components.mwe_tagger.spans_key": "teacher"}
    nlp = spacy.load(teacher, enable=["transformer", "mwe_tagger"], config=settings)
    # On a processor that has bfloat16, this is over twice as fast.
    encoder = nlp.get_pipe("transformer").model.transformer.to(torch.bfloat16)
    encoder.register_forward_hook(
        lambda _, __, output: type(output)(**{k: v.float() for k, v in output.items()})
    )
    sources = {
        name: list(DocBin().from_disk(folder / f"{name}.spacy").get_docs(nlp.vocab))
        for name in ("parseme", "magpie")
    }
    judged = judged_idioms(sources["magpie"])
    for name, docs in sources.items():
        docs.sort(key=len)  # Sentences of one length need no padding.
        result = DocBin()
        for doc in track(nlp.pipe(docs, batch_size=32), name, total=len(docs), unit="sentences"):
            result.add(merged(doc, judged))
            doc._.trf_data = None
        result.to_disk(folder / f"{name}-completed.spacy")


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
