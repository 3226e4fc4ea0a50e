"""The columns of a table of candidates. They are the interface between discovery, ranking, formats and the page."""

from ..measures.association import ASSOCIATION_MEASURES

# As they are written, before any others and `forms` and `example`.
MEASURES = (*ASSOCIATION_MEASURES, "c_value")
PUBLIC_COLUMNS = (
    "term",
    "key",
    "pos",
    "count",
    "frequency",
    "score",
    "documents",
    "dispersion",
    *MEASURES,
    "kind",
    "acronym",
    "definition",
)
KINDS = ("term", "name")


class Private:
    """Columns for our own use. Those that end in `_` are followed by the name of a side, a source or a property."""

    ID = "_id"  # the candidate's position among the sorted hashes of all
    LENGTH = "_length"  # in words
    WORDS = "_words"  # the hashes of its words, under `attr`
    PLAIN_WORDS = "_plain_words"  # the same without tags
    FORM_COUNTS = "_form_counts"  # one for each of `forms`
    EXAMPLE = "_example"  # where its best sentence is
    EXAMPLE_RANK = "_example_rank"  # lower for a better sentence
    CLASHES = "_clashes"  # whether its adjectives never agree with its head
    DEFINITION_RANK = "_definition_rank"
    ACRONYM_USES = "_acronym_uses"
    EVENNESS = "_evenness"  # Gries's DP is one less this, over the product of its count and the corpus's size
    SPLIT = "_split"  # how many of its occurrences have a gap
    REORDERED = "_reordered"  # and how many are not in the order of its key
    GLUE = "_glue"  # what LocalMaxs compares
    TF_IDF = "_tf_idf"
    RANK = "_rank"  # while it is sorted on disk
    LABEL = "_label"  # while a ranker is learnt
    # Only where contexts were asked for.
    PASSAGES = "_passages"
    TIMES = "_n_"  # how many of its occurrences have a property, such as "alone"
    ENTROPY = "_entropy_"  # of its "left" or "right" neighbours
    NEIGHBOURS = "_neighbours_"  # the hashes of the commonest
    NEIGHBOUR_COUNTS = "_neighbour_counts_"
    # For mwetoolkit's XML and for count sources. The first two are also followed by "_" and a source's name.
    WORD_COUNTS = "_word_counts"
    TOTAL = "_total"  # the size of the corpus
    UNIT = "_unit_"  # what a source counts
    KEYS = "_keys"  # the words of `key`
    ATTR = "_attr"


ANY_PRIVATE = "^_.*$"
WORD_COUNT_COLUMNS = (
    f"^({Private.KEYS}|{Private.ATTR}|{Private.FORM_COUNTS}|({Private.TOTAL}|{Private.WORD_COUNTS})(_.+)?)$"
)
