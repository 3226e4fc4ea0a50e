"""What all web sources share: the cache, the announcement, and what becomes of failures."""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from datetime import timedelta
from importlib.metadata import version
from pathlib import Path

import httpx
from platformdirs import user_cache_path

from ..support.errors import MweError
from ..support.progress import log, track
from .cache import open_cache
from .client import Client, QueryError, UnavailableError
from .protocol import Phrases, SourceCounts, WebSettings

# The query for the size of the source.
SIZE = ""
MAX_FAILURES_IN_A_ROW = 5


class WebSource(ABC):
    """A service that counts one phrase for each request."""

    unit = "tokens"
    default_rate: float = 5  # requests a second

    def __init__(self, url: str, settings: WebSettings, collection: str = "") -> None:
        """`collection` tells apart the corpora at one address."""
        try:
            address = httpx.URL(url)
        except httpx.InvalidURL:
            address = httpx.URL()
        if address.scheme not in ("http", "https") or not address.host or address.query or address.userinfo:
            raise MweError(f"{url!r} is not a service's address. Give http(s)://HOST/PATH, and nothing more.")
        self.url, self.settings, self._host = url, settings, address.host
        self._rate = settings.rate or self.default_rate
        self._identity = f"{type(self).__name__} {address} {collection}"

    @abstractmethod
    def query_for(self, text: str) -> str | None:
        """The query that looks for just this text, if there is one."""

    @abstractmethod
    def ask(self, client: Client, query: str) -> object:
        """The count in the service's reply, or for SIZE the size. Raises QueryError if it refuses."""

    def count(self, phrases: Phrases) -> SourceCounts:
        queries = [self.query_for(text) or None for text in phrases.texts]
        wanted = list(dict.fromkeys([SIZE, *filter(None, queries)]))
        if unsendable := queries.count(None):
            log.warning(
                "%s cannot search for %d of the phrases as text. They are missing.", self._host, unsendable
            )
        with open_cache(Path(self.settings.cache or user_cache_path("spacy-mwe")), self._identity) as cache:
            answers = cache.known(wanted)
            pending = [query for query in wanted if query not in answers]
            self._announce(len(pending), len(answers))
            for query, count in self._answers(pending) if pending else ():
                cache.store(query, count)
                answers[query] = count
        return SourceCounts([answers.get(query) if query else None for query in queries], answers[SIZE])

    def _announce(self, pending: int, cached: int) -> None:
        if not pending:
            log.info("Sending no queries to %s: all %s are cached.", self._host, f"{cached:,}")
            return
        least = timedelta(seconds=round(pending / self._rate))
        # As a warning, it is shown even where logging has not been set up.
        log.warning(
            "Sending %s queries to %s (%s more are cached), which takes at least %s.",
            *(f"{pending:,}", self._host, f"{cached:,}", least),
        )

    def _answers(self, queries: list[str]) -> Iterator[tuple[str, int]]:
        contact = f" ({self.settings.contact})" if self.settings.contact else ""
        agent = f"spacy-mwe/{version('spacy-mwe')}{contact}"
        answered, in_a_row, problem = 0, 0, ""
        with httpx.Client(headers={"User-Agent": agent}) as http:
            client = Client(http, self._rate, self.settings.timeout)
            for query in track(queries, f"Asking {self._host}", unit="queries"):
                try:
                    yield query, self._checked(client, query)
                    answered, in_a_row = answered + 1, 0
                except QueryError as error:
                    problem = " ".join("".join(filter(str.isprintable, str(error)[:200])).split())
                    if query == SIZE:
                        raise MweError(
                            f"{self.url} does not give its size ({problem}). Check `compare`, or try later."
                        ) from error
                    in_a_row = in_a_row + 1 if isinstance(error, UnavailableError) else 0
                    if in_a_row == MAX_FAILURES_IN_A_ROW:
                        break
        if answered < len(queries):
            log.warning(
                f"{len(queries) - answered:,} queries to %s have no answer (%s). "
                "Their counts are missing: run again to ask for just those.",
                *(self._host, problem),
            )

    def _checked(self, client: Client, query: str) -> int:
        try:
            count = self.ask(client, query)
        except (KeyError, TypeError):
            count = None
        least = 1 if query == SIZE else 0
        if type(count) is not int or not least <= count < 2**63:
            raise QueryError("its reply holds no count")
        return count
