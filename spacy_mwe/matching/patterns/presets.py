"""Ready-made patterns on universal tags."""

from typing import NamedTuple

from ...languages.profile import profile

_NOUN = "(NOUN|PROPN|X)"
_GERUND = "[pos=VERB tag=VBG]"
_PARTICIPLE = "([pos=VERB VerbForm=Part|Ger] | [pos=VERB tag=VBN|VBG])"
_JOINED = '([] ("-"? - [])+)'
_POSSESSOR = f"{_NOUN} [pos=PART tag=POS]"
_MODIFIER = f"((ADJ|NOUN|PROPN|NUM|X|{_PARTICIPLE}) | {_JOINED} | {_POSSESSOR})"
_NOUN_PHRASE = f"(ADV (ADJ|{_PARTICIPLE}))? {_MODIFIER}* {_NOUN}"
_OBJECT = "(DET|PRON|ADJ|NUM|NOUN|PROPN|ADV|PART)"
_BEFORE_NOUN = "(DET|PRON|ADJ|NUM|ADV)"


class Preset(NamedTuple):
    patterns: tuple[str, ...]
    max_length: int
    drops_stop_words: bool = False
    finds_terms: bool = False  # so it passes over numbering, and takes *TCP/IP* for a noun
    likes_parse: bool = False  # more exact with a parse, and still usable without


def preset(name: str, lang: str | None) -> Preset:
    language = profile(lang)
    noun_phrase = _NOUN_PHRASE if language.has_closed_compounds else f"{_NOUN_PHRASE} ADJ{{0,2}}"
    own_terms = (pattern.replace("{noun_phrase}", noun_phrase) for pattern in language.term_patterns)
    links = "|".join(sorted(language.compound_links))
    return {
        # Justeson and Katz 1995, and then names. The last pattern is for `min_length` 1.
        "terms": Preset(
            (
                f"{noun_phrase} ({language.term_link} {noun_phrase})?",
                f"{_MODIFIER}* {_NOUN} NUM",
                f"{_NOUN} {_GERUND}",
                f"{_NOUN} ADP DET {_NOUN}",
                "PROPN+ ((ADP DET? | CCONJ) PROPN+){1,2}",
                _JOINED,
                *own_terms,
                "(ADJ|VERB|ADV)",
            ),
            max_length=7,
            drops_stop_words=True,
            finds_terms=True,
        ),
        "compounds": Preset(("(NOUN|PROPN){2,4}", f"NOUN [pos=ADP lemma={links}] NOUN"), 4, finds_terms=True),
        "verb-particle": Preset(
            (
                "v:VERB ~{0,8} [dep=prt|compound:prt|svp head=@v]",
                "[dep=prt|compound:prt|svp head=@v] ~{0,4} v:VERB",
                f'[pos=VERB dep=""] ~{_OBJECT}{{0,3}} [tag=RP|PTKVZ]',
                f'[pos=VERB dep="" tag=""] ~{_OBJECT}{{0,3}} [pos=ADP|PART] (~(PUNCT|ADP|CCONJ|SCONJ) | $)',
            ),
            max_length=2,
            likes_parse=True,
        ),
        "light-verb": Preset(
            (
                "v:VERB ~{0,4} [pos=NOUN dep=obj|dobj|oa|compound:lvc head=@v]",
                "[pos=NOUN dep=obj|oa|compound:lvc head=@v] ~{0,2} v:VERB",
                f'[pos=VERB dep=""] ~{_BEFORE_NOUN}{{0,3}} NOUN (~!NOUN | $)',
            ),
            max_length=2,
            likes_parse=True,
        ),
        "prepositional": Preset(("ADP DET? ADJ? NOUN ADJ? ADP?",), 6),
    }[name]


SINGLE_NOUN = r"[pos=NOUN|PROPN orth=/^\w.+\w$/]"
PRESETS = ("terms", "compounds", "verb-particle", "light-verb", "prepositional")
