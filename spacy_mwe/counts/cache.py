"""Answers from web services, each on disk as soon as it arrives."""

import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from ..support.errors import MweError

FILE_NAME = "counts-1.sqlite"  # the number is the format version


class AnswerCache:
    def __init__(self, database: sqlite3.Connection, service: str) -> None:
        self._database, self._service = database, service

    def known(self, queries: Iterable[str]) -> dict[str, int]:
        select = "SELECT query, count FROM answers WHERE service = ? AND query = ?"
        return dict(
            row for query in queries for row in self._database.execute(select, (self._service, query))
        )

    def store(self, query: str, count: int) -> None:
        self._database.execute(
            "INSERT OR REPLACE INTO answers VALUES (?, ?, ?)", (self._service, query, count)
        )


@contextmanager
def open_cache(folder: Path, service: str) -> Iterator[AnswerCache]:
    """Several processes can share a folder. Only its owner can read a new one, since it holds their terms."""
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    try:
        with closing(sqlite3.connect(folder / FILE_NAME, timeout=60, isolation_level=None)) as database:
            database.execute(
                "CREATE TABLE IF NOT EXISTS answers"
                " (service TEXT, query TEXT, count INTEGER, PRIMARY KEY (service, query)) WITHOUT ROWID"
            )
            yield AnswerCache(database, service)
    except sqlite3.Error as error:
        raise MweError(
            f"The cache {folder / FILE_NAME} cannot be used ({error}). Delete it, or give another `web_cache`."
        ) from error
