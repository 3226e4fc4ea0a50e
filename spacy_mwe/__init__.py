"""Discover multiword expressions in a corpus, and tag them in text.

spaCy imports this package whenever it starts, so every public name is loaded on first use.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from .corpus.index import Index as Index
    from .corpus.sources.protocol import Phrases as Phrases
    from .corpus.sources.protocol import SourceCounts as SourceCounts
    from .discovery.candidates import Candidates as Candidates
    from .discovery.ranker import Ranker as Ranker
    from .expression import Expression as Expression
    from .expression import expressions as expressions
    from .formats.html import render as render
    from .formats.lists import read_lexicon as read_lexicon
    from .matching.lexicon import Entry as Entry
    from .support.errors import MweError as MweError
    from .tasks.agree import agree as agree
    from .tasks.annotate import annotate as annotate
    from .tasks.convert import convert as convert
    from .tasks.discover import discover as discover
    from .tasks.evaluate import evaluate as evaluate
    from .tasks.index import count as count
    from .tasks.index import index as index
    from .tasks.index import kwic as kwic
    from .tasks.inflect import inflect as inflect
    from .tasks.learn import learn as learn
    from .tasks.review import review as review
    from .tasks.sources import count_sources as count_sources
    from .tasks.train import train as train

_HOMES = {
    "Candidates": "discovery.candidates",
    "Entry": "matching.lexicon",
    "Expression": "expression",
    "Index": "corpus.index",
    "MweError": "support.errors",
    "Ranker": "discovery.ranker",
    "agree": "tasks.agree",
    "Phrases": "corpus.sources.protocol",
    "SourceCounts": "corpus.sources.protocol",
    "annotate": "tasks.annotate",
    "convert": "tasks.convert",
    "count": "tasks.index",
    "count_sources": "tasks.sources",
    "discover": "tasks.discover",
    "evaluate": "tasks.evaluate",
    "expressions": "expression",
    "index": "tasks.index",
    "inflect": "tasks.inflect",
    "kwic": "tasks.index",
    "learn": "tasks.learn",
    "read_lexicon": "formats.lists",
    "render": "formats.html",
    "review": "tasks.review",
    "train": "tasks.train",
}

__all__ = list(_HOMES)

# `review` is also a folder. Python binds a folder's name on its first import, which would hide the function.
import_module(f"{__name__}.review")
del globals()["review"]


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return __all__
