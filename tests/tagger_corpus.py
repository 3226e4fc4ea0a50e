"""A made-up corpus in which context decides what is an expression."""

import random
from itertools import product

SUBJECTS = ["she", "he", "they", "we", "someone"]
VERBS = ["pick", "turn", "hand", "mark", "write", "break", "pull", "roll", "wind", "lock", "seal", "tear"]
PARTICLES = ["up", "off", "down", "out"]
NOUNS = ["box", "list", "road", "wall", "note", "lamp", "door", "rope"]
NAMES = ["Ada", "Bo", "Cy", "Di", "Ed", "Flo", "Gus", "Hal", "Ivy", "Jo"]


def particle_verb(subject, verb, particle, noun, split):
    start = [(subject, "PRON", 2, "nsubj", "*"), (verb, "VERB", 0, "root", "1:VPC")]
    particle = [(particle, "ADP", 2, "prt", "1")]
    thing = [("the", "DET", 4 if split else 5, "det", "*"), (noun, "NOUN", 2, "obj", "*")]
    return start + (thing + particle if split else particle + thing)


def literal(subject, verb, particle, noun):
    """The same words as a particle verb. Only the parse and the last word tell them apart."""
    return [
        (subject, "PRON", 2, "nsubj", "*"),
        (verb, "VERB", 0, "root", "*"),
        (particle, "ADP", 5, "case", "*"),
        ("a", "DET", 5, "det", "*"),
        (noun, "NOUN", 2, "obl", "*"),
    ]


def nested(subject, verb, particle, first, last):
    return [
        (subject, "PRON", 2, "nsubj", "*"),
        (verb, "VERB", 0, "root", "1:VPC"),
        (first, "PROPN", 2, "obj", "2:NAME"),
        (last, "PROPN", 3, "flat", "2"),
        (particle, "ADP", 2, "prt", "1"),
    ]


def overlapping(subject):
    return [
        (subject, "PRON", 2, "nsubj", "*"),
        ("take", "VERB", 0, "root", "1:LVC;2:LVC"),
        ("walks", "NOUN", 2, "obj", "1"),
        ("and", "CCONJ", 5, "cc", "*"),
        ("naps", "NOUN", 3, "conj", "2"),
    ]


def reordered(subject):
    return [
        ("walks", "NOUN", 3, "obj", "1:LVC"),
        (subject, "PRON", 3, "nsubj", "*"),
        ("take", "VERB", 0, "root", "1"),
    ]


def one_token(subject):
    return [(subject, "PRON", 2, "nsubj", "*"), ("outdo", "VERB", 0, "root", "1:VPC")]


def sentences(count, seed=0):
    rng = random.Random(seed)
    made = []
    for _ in range(count):
        subject, verb, particle, noun = map(rng.choice, (SUBJECTS, VERBS, PARTICLES, NOUNS))
        kinds = [
            *(particle_verb(subject, verb, particle, noun, split) for split in (True, False)),
            *[literal(subject, verb, particle, noun)] * 2,
            nested(subject, verb, particle, *rng.choice(list(product(NAMES, NAMES)))),
            overlapping(subject),
            reordered(subject),
            one_token(subject),
        ]
        made.append(rng.choice(kinds))
    return made


def write_cupt(path, rows_by_sentence, annotated=True):
    lines = ["# global.columns = ID FORM LEMMA UPOS XPOS FEATS HEAD DEPREL DEPS MISC PARSEME:MWE"]
    for rows in rows_by_sentence:
        for number, (word, pos, head, dep, code) in enumerate(rows, 1):
            middle = [word.lower(), pos, "_", "_", str(head), dep] if annotated else ["_"] * 6
            lines.append("\t".join([str(number), word, *middle, "_", "_", code]))
        lines.append("")
    path.write_text("\n".join(lines) + "\n", "utf-8")
    return path
