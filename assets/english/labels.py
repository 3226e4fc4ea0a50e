"""From the categories of STREUSLE and PARSEME to the English tagger's few labels."""

from spacy.tokens import Doc

from spacy_mwe.expression import Mark, read_marks
from spacy_mwe.tagger.gold import NOT_AN_EXPRESSION

LABELS = {
    "VPC": "PHRASAL_VERB",
    "IAV": "PHRASAL_VERB",
    "LVC": "LIGHT_VERB",
    "VID": "IDIOM",
    "MVC": "IDIOM",
    "IDIOM": "IDIOM",
    "N": "COMPOUND",
    NOT_AN_EXPRESSION: NOT_AN_EXPRESSION,
}


def plainly_labelled(marks: list[Mark], doc: Doc) -> list[Mark]:
    """The `Doc` has the uses of listed idioms under "ruler"."""
    idioms = {tuple(mark.tokens) for mark in read_marks(doc, "ruler")}

    def label_of(mark: Mark) -> str:
        label = LABELS.get(mark.label.removeprefix("V.").partition(".")[0], "FIXED_PHRASE")
        if label == "COMPOUND" and any(doc[i].pos_ == "PROPN" for i in mark.tokens) and is_capitalised(mark):
            return "NAME"
        return "IDIOM" if label in ("COMPOUND", "FIXED_PHRASE") and tuple(mark.tokens) in idioms else label

    def is_capitalised(mark: Mark) -> bool:
        return not doc[mark.tokens[0]].is_lower and not doc[mark.tokens[-1]].is_lower

    return [Mark(mark.tokens, label_of(mark)) for mark in marks]
