"""The successors of the Yahoo! and Google counts in Ramisch et al. 2010."""

import os
import re
import unicodedata
from typing import Any

from ..support.errors import MweError
from .client import Client
from .protocol import WebSettings
from .web import SIZE, WebSource

INFINI_GRAM_URL = "https://api.infini-gram.io/"
INFINI_GRAM_VARIABLE = "SPACY_MWE_INFINI_GRAM_URL"
_MAX_INFINI_GRAM_QUERY = 1000
_MAX_MEDIAWIKI_QUERY = 298  # 300, with its quotation marks


class InfiniGram(WebSource):
    """Occurrences of the exact text. The size is in subword tokens."""

    def __init__(self, argument: str, settings: WebSettings) -> None:
        """`argument` is the name of an index, or INDEX@URL."""
        self._index, has_url, url = argument.partition("@")
        if not re.fullmatch(r"[\w.-]+", self._index):
            raise MweError("infini-gram needs the name of an index, as in infini-gram:v4_c4train_llama.")
        url = url if has_url else os.environ.get(INFINI_GRAM_VARIABLE, INFINI_GRAM_URL)
        super().__init__(url, settings, self._index)

    def query_for(self, text: str) -> str | None:
        """Its operators cannot be escaped, and in lower case they would be other text."""
        words = text.split()
        return None if {"AND", "OR"} & {*words} or len(text) > _MAX_INFINI_GRAM_QUERY else " ".join(words)

    def ask(self, client: Client, query: str) -> object:
        reply = client.json(
            "POST", self.url, json={"index": self._index, "query_type": "count", "query": query}
        )
        return reply["count"]


class MediaWiki(WebSource):
    """The articles of a wiki that hold the phrase."""

    unit = "pages"
    default_rate = 3  # Wikimedia allows 200 requests a minute.

    def __init__(self, url: str, settings: WebSettings) -> None:
        """`url` is that of the site's api.php."""
        super().__init__(url, settings)
        if not settings.contact:
            raise MweError("MediaWiki sites ask who is calling. Give your e-mail address with `web_contact`.")

    def query_for(self, text: str) -> str | None:
        """The search ignores case and symbols, except those that are syntax even in quotation marks."""
        kept = (c if c in "'.," or unicodedata.category(c)[0] in "LMN" else " " for c in text.lower())
        phrase = " ".join("".join(kept).split())
        return (
            f'"{phrase}"' if any(map(str.isalnum, phrase)) and len(phrase) <= _MAX_MEDIAWIKI_QUERY else None
        )

    def ask(self, client: Client, query: str) -> object:
        def get(**parameters: object) -> Any:
            reply = client.json("GET", self.url, params={"action": "query", "format": "json", **parameters})
            return reply["query"]

        if query == SIZE:
            return get(meta="siteinfo", siprop="statistics")["statistics"]["articles"]
        return get(list="search", srsearch=query, srinfo="totalhits", srlimit=1)["searchinfo"]["totalhits"]
