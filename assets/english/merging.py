"""One set of marks for a partly annotated sentence, from people, a list of idioms and the teacher, in that order."""

from collections.abc import Collection

from labels import plainly_labelled
from spacy.tokens import Doc

from spacy_mwe.expression import DEFAULT_KEY, Mark, read_marks, write_marks
from spacy_mwe.tagger.gold import NOT_AN_EXPRESSION


def judged_idioms(docs: list[Doc]) -> set[str]:
    """Those of which people have marked some use, as figurative or as literal."""
    return {
        use.entry
        for doc in docs
        for use in read_marks(doc, "ruler")
        if use.tokens in {m.tokens for m in read_marks(doc)}
    }


def is_telling(use: Mark, doc: Doc) -> bool:
    """A long idiom in its own words is seldom literal. The teacher has met too few to know that."""
    content = sum(doc[i].is_alpha and not doc[i].is_stop for i in use.tokens)
    return not use.is_gappy and content + (len(use.tokens) > 3) > 1


def contradicts(guess: Mark, known: Mark) -> bool:
    """A literal use may still hold a smaller expression."""
    shared = len({*guess.tokens} & {*known.tokens})
    return 2 * shared > len(known.tokens) if known.label == NOT_AN_EXPRESSION else shared > 0


def merged(doc: Doc, judged: Collection[str]) -> Doc:
    uses = sorted(read_marks(doc, "ruler"), key=lambda use: -len(use.tokens))
    idioms = [Mark(use.tokens, "IDIOM") for use in uses if use.entry not in judged and is_telling(use, doc)]
    marks = read_marks(doc)
    for guess in idioms + plainly_labelled(read_marks(doc, "teacher"), doc):
        if not any(contradicts(guess, each) for each in marks):
            marks.append(guess)
    doc.spans.clear()
    write_marks(doc, DEFAULT_KEY, [mark for mark in marks if mark.label != NOT_AN_EXPRESSION])
    return doc
