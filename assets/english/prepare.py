"""Puts the English tagger's sources through en_core_web_sm, and gives their marks one set of labels.

python assets/english/prepare.py DATA OUTPUT
"""

import gzip
import json
import sys
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

import spacy
from labels import plainly_labelled
from spacy.language import Language
from spacy.tokens import Doc, DocBin

from spacy_mwe.expression import DEFAULT_KEY, Mark, read_marks, write_marks
from spacy_mwe.support.progress import track
from spacy_mwe.tagger.gold import NOT_AN_EXPRESSION
from spacy_mwe.tagger.training.examples import ExampleReader
from spacy_mwe.tokens.docbin import UNMARKED


def sentences_of(folder: Path, split: str, nlp: Language) -> list[Doc]:
    """With their marks, and no other annotation."""
    path = min(folder.glob(f"{split}.c*"), key=lambda each: "cupt" not in each.name)
    docs = []
    for example in ExampleReader(path, False, DEFAULT_KEY, 1)(nlp):
        write_marks(example.predicted, DEFAULT_KEY, read_marks(example.reference))
        docs.append(example.predicted)
    return docs


def letters_of(doc: Doc) -> str:
    return "".join(filter(str.isalnum, doc.text.lower()))


def with_idiom(doc: Doc, gold: dict[str, Any]) -> Doc:
    """MAGPIE leaves articles out of an idiom and punctuation in, so the ruler's members count where it has some."""
    own = {t.i for t in doc for start, end in gold["members"] if t.idx < end and start < t.idx + len(t)}
    found = (mark.tokens for mark in read_marks(doc, "ruler") if mark.entry.lower() == gold["entry"])
    tokens = next((each for each in found if own & {*each}), [i for i in sorted(own) if not doc[i].is_punct])
    label = "IDIOM" if gold["usage"] == "figurative" else NOT_AN_EXPRESSION
    write_marks(doc, DEFAULT_KEY, [Mark(tokens, label)] if len(tokens) > 1 else [])
    return doc


def save(docs: Iterable[Doc], path: Path, is_partial: bool) -> None:
    def finished() -> Iterator[Doc]:
        for doc in track(docs, path.stem, unit="sentences"):
            write_marks(doc, DEFAULT_KEY, plainly_labelled(read_marks(doc), doc), overwrite=True)
            if is_partial:
                doc.spans[DEFAULT_KEY].attrs[UNMARKED] = [sentence.start for sentence in doc.sents]
            yield doc

    DocBin(docs=finished()).to_disk(path)


def main(data: Path, output: Path) -> None:
    output.mkdir(parents=True, exist_ok=True)
    with gzip.open(data / "idioms" / "en-magpie-train.jsonl.gz", "rt", encoding="utf-8") as stream:
        rows = list(map(json.loads, stream))
    headwords = (data / "idioms" / "en-wiktionary-idioms.txt").read_text("utf-8").splitlines()
    # MAGPIE's are in lower case, and so Wiktionary's spelling comes first. A colon marks a page that is no entry.
    idioms = [each for each in headwords if " " in each and ":" not in each]
    known = set(map(str.lower, idioms))
    idioms += sorted({row["mwes"][0]["entry"] for row in rows} - known)
    (output / "idioms.txt").write_text("\n".join(idioms), "utf-8")

    nlp = spacy.load("en_core_web_sm", exclude=["ner"])
    ruler = nlp.add_pipe("mwe_ruler", config={"spans_key": "ruler", "overlap": "all"})
    ruler.add_entries(output / "idioms.txt")
    streusle = {split: sentences_of(data / "streusle", split, nlp) for split in ("train", "dev", "test")}
    for split in ("train", "dev"):
        save(nlp.pipe(streusle[split]), output / f"streusle-{split}.spacy", False)
    # Both draw on the English Web Treebank.
    taken = {letters_of(doc) for docs in streusle.values() for doc in docs}
    parseme = (
        doc for doc in sentences_of(data / "parseme" / "en", "train", nlp) if letters_of(doc) not in taken
    )
    save(nlp.pipe(parseme), output / "parseme.spacy", True)
    pairs = nlp.pipe(((row["text"], row["mwes"][0]) for row in rows), as_tuples=True, batch_size=256)
    save((with_idiom(doc, gold) for doc, gold in pairs), output / "magpie.spacy", True)


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
