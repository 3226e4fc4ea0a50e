"""Requests to one service: one at a time, spaced out, and repeated a few times if it is busy."""

import json
import time
from typing import Any

import httpx

ATTEMPTS = 4
MAX_WAIT = 120  # seconds that a service may ask us to wait
MAX_REPLY_BYTES = 1_000_000

# The first pause after a failure, in intervals between requests. It doubles each time.
_BACKOFF = 5


class QueryError(Exception):
    """The service will not answer this query."""


class UnavailableError(QueryError):
    """The service is busy or cannot be reached."""


class Client:
    def __init__(self, http: httpx.Client, rate: float, timeout: float) -> None:
        self._http, self._interval, self._timeout = http, 1 / rate, timeout
        self._ready_at = 0.0

    def json(self, method: str, url: str, **content: Any) -> Any:
        for attempt in range(ATTEMPTS):
            if self._ready_at - time.monotonic() > max(MAX_WAIT, self._interval * _BACKOFF * 2**ATTEMPTS):
                raise UnavailableError(f"it asks for a pause of more than {MAX_WAIT} seconds")
            time.sleep(max(0, self._ready_at - time.monotonic()))
            self._pause(self._interval)
            try:
                return self._once(method, url, content)
            except UnavailableError as error:
                problem = error
                self._pause(self._interval * _BACKOFF * 2**attempt)
        raise problem

    def _pause(self, seconds: float) -> None:
        self._ready_at = max(self._ready_at, time.monotonic() + seconds)

    def _once(self, method: str, url: str, content: dict[str, Any]) -> Any:
        deadline, body = time.monotonic() + self._timeout, b""
        try:
            with self._http.stream(method, url, timeout=self._timeout, **content) as reply:
                self._check_status(reply)
                for chunk in reply.iter_bytes():
                    body += chunk
                    if len(body) > MAX_REPLY_BYTES or time.monotonic() > deadline:
                        raise UnavailableError("its reply does not end")
            return json.loads(body)
        except httpx.HTTPError as error:
            raise UnavailableError(str(error) or type(error).__name__) from error
        except (ValueError, RecursionError) as error:
            raise UnavailableError("its reply is not JSON") from error

    def _check_status(self, reply: httpx.Response) -> None:
        status = reply.status_code
        if status in (403, 408, 429) or status >= 500:
            wait = reply.headers.get("Retry-After", "")
            self._pause(float(wait) if wait.isdecimal() else 0)
            raise UnavailableError(f"status {status}")
        if status != 200:
            # A redirect is not followed: terms go only where the user said.
            raise QueryError(f"status {status}{', a redirect' * (300 <= status < 400)}")
