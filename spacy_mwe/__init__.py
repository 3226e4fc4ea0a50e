"""Discover multiword expressions in a corpus, and tag them in text.

spaCy imports this package whenever it starts, so every public name is loaded on first use.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from .counts.protocol import Phrases as Phrases
    from .counts.protocol import SourceCounts as SourceCounts
    from .counts.web import WebSource as WebSource
    from .discovery.candidates import Candidates as Candidates
    from .expression import Expression as Expression
    from .expression import expressions as expressions
    from .expression import realign as realign
    from .formats.corpora.marked_html import render as render
    from .formats.list_reader import read_lexicon as read_lexicon
    from .index.index import Index as Index
    from .matching.entries import Entry as Entry
    from .ranking.ranker import Ranker as Ranker
    from .support.errors import MweError as MweError
    from .tasks.agree import agree as agree
    from .tasks.align import align as align
    from .tasks.annotate import annotate as annotate
    from .tasks.check import check as check
    from .tasks.collocates import collocates as collocates
    from .tasks.convert import convert as convert
    from .tasks.count import count as count
    from .tasks.discover import discover as discover
    from .tasks.evaluate import evaluate as evaluate
    from .tasks.index import index as index
    from .tasks.inflect import inflect as inflect
    from .tasks.kwic import kwic as kwic
    from .tasks.learn import learn as learn
    from .tasks.review import review as review
    from .tasks.shared.sources import count_sources as count_sources
    from .tasks.train import train as train

_HOMES = {
    "counts.protocol": "Phrases SourceCounts",
    "counts.web": "WebSource",
    "discovery.candidates": "Candidates",
    "expression": "Expression expressions realign",
    "formats.corpora.marked_html": "render",
    "formats.list_reader": "read_lexicon",
    "index.index": "Index",
    "matching.entries": "Entry",
    "ranking.ranker": "Ranker",
    "support.errors": "MweError",
    "tasks.shared.sources": "count_sources",
}
_TASKS = "agree align annotate check collocates convert count discover evaluate index inflect kwic learn review train"
_HOME_OF = {name: home for home, names in _HOMES.items() for name in names.split()}
_HOME_OF |= {name: f"tasks.{name}" for name in _TASKS.split()}
__all__ = sorted(_HOME_OF)

# `index` is also a folder. Python binds a folder's name on its first import, which would hide the function.
import_module(f"{__name__}.index")
del globals()["index"]


def __getattr__(name: str) -> Any:
    if name not in _HOME_OF:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_HOME_OF[name]}"), name)


def __dir__() -> list[str]:
    return __all__
