"""What the page calls each numeric column, and one plain sentence about it; and the tags in words."""

TAGS = {
    "ADJ": "adjective",
    "ADP": "preposition",
    "ADV": "adverb",
    "AUX": "auxiliary",
    "CCONJ": "conjunction",
    "DET": "determiner",
    "INTJ": "interjection",
    "NOUN": "noun",
    "NUM": "number",
    "PART": "particle",
    "PRON": "pronoun",
    "PROPN": "proper noun",
    "PUNCT": "punctuation",
    "SCONJ": "subordinator",
    "SYM": "symbol",
    "VERB": "verb",
    "X": "other word",
}

_COLUMNS = {
    "score": ("Score", "What the list is ranked by; higher is more promising."),
    "count": ("Count", "How often it was found, in all its spellings."),
    "frequency": ("Frequency", "How often these words stand side by side, whatever their parts of speech."),
    "documents": ("Documents", "How many documents have it."),
    "dispersion": (
        "Dispersion",
        "0 when it is spread evenly over the documents, and near 1 when one small one has it.",
    ),
    "split": ("Split", "The share of its uses that have other words in between."),
    "reordered": ("Reordered", "The share of its uses that have its words in another order."),
    "mle": ("MLE", "Its count as a share of all the words in the corpus."),
    "dice": ("Dice", "How much of its words' use falls inside it, from 0 (none) to 1 (all)."),
    "pmi": ("PMI", "How much more often its words meet than by chance; rare words score high."),
    "t_score": (
        "T-score",
        "How sure it is that its words meet more than by chance; common phrases score high.",
    ),
    "mi3": ("MI³", "Like PMI, but with much more weight on how often it occurs."),
    "log_dice": ("logDice", "Dice on a scale that ends at 14, where one point less is half as strong."),
    "min_sensitivity": ("Min. sens.", "The share of its commonest word's uses that fall inside it."),
    "log_likelihood": (
        "Log-lik.",
        "How strong the evidence is that its parts belong together, at their weakest joint.",
    ),
    "npmi": ("NPMI", "PMI scaled so that 0 is chance and 1 means that its words only occur together."),
    "c_value": ("C-value", "High when it is frequent, long, and not merely part of longer candidates."),
    "weirdness": ("Weirdness", "How much commoner its words are here than in general language."),
    "tf_idf": ("TF-IDF", "High when it is frequent but confined to a few documents."),
    "translation_score": ("Translation", "The share of its uses that have the translation that was found."),
    "translation_count": ("Translated", "How many of its uses surely have that translation."),
    "spaced": ("Spaced", "How often it is written as separate words."),
    "hyphenated": ("Hyphenated", "How often it is written with hyphens."),
    "joined": ("Joined", "How often it is written as one word."),
}
# The starts of the columns that exist only for a source of counts, whose name follows.
_CONTRASTS = {
    "log_ratio": ("Log ratio", "How much commoner it is here than there; each point is a doubling."),
    "keyness": ("Keyness", "How strong the evidence is that it is commoner here than there."),
}


def explain(column: str) -> tuple[str, str]:
    if column in _COLUMNS:
        return _COLUMNS[column]
    for start, (name, sentence) in (_CONTRASTS | _COLUMNS).items():
        if (source := column.removeprefix(f"{start}_")) != column:
            return f"{name} ({source})", f"{sentence} Uses the counts of {source}."
    return column, "A column of the list that this page was made from."
