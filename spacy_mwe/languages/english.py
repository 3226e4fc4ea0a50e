"""English words that tell how an entry behaves. Its nouns and verbs look alike, so a bare entry needs them."""


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


ARTICLES = _words("a an the")
POSSESSIVES = _words("my your his her its our their whose own 's '")
REFLEXIVES = _words("myself yourself himself herself itself ourselves yourselves themselves")
PRONOUNS = _words("it me you him us them one oneself this that no some") | REFLEXIVES
PARTICLES = _words(
    "about across ahead along apart around aside away back by down forth forward in off on out over round "
    "through together under up"
)
PREPOSITIONS = _words(
    "after against as at behind for from into like of onto past to toward towards upon with without"
)
FUNCTION_WORDS = ARTICLES | POSSESSIVES | PRONOUNS | PARTICLES | PREPOSITIONS
# What follows a verb at the start of an entry, and seldom a noun.
_AFTER_VERBS = ARTICLES | PRONOUNS | POSSESSIVES - {"'s", "'"} | _words("away back down off out up")

# Verbs that form expressions with a bare noun or adjective, and seldom open a compound noun.
LIGHT_VERBS = _words(
    "ask be bear break bring carry catch change come commit conduct do draw fall feel find gain get give go have "
    "hold keep lay leave lend let lose make meet offer pay perform play pose put raise reach receive save say "
    "seek send set shake shed solve spend take tell throw undergo waste"
)


def could_be_verbal(words: list[str]) -> bool:
    """True for "look up", "spill the beans" and "pay attention", but not "credit card" or "point of view"."""
    if len(words) < 2 or words[0] in FUNCTION_WORDS:
        return False
    if words[0] in LIGHT_VERBS or words[-1] in PARTICLES or words[-1] in PREPOSITIONS:
        return True
    return words[1] in _AFTER_VERBS


def singular(word: str) -> str:
    """The regular singular, for words that no lemmatizer has seen to."""
    if len(word) < 4 or not word.endswith("s") or word.endswith(("ss", "us", "is")):
        return word
    if word.endswith("ies") and len(word) > 4 and word not in ("movies", "series", "cookies", "species"):
        return word[:-3] + "y"
    return word[:-2] if word.endswith(("sses", "xes", "ches", "shes")) else word[:-1]
