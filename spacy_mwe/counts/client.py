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
# MediaWiki says with status 200 that it is overloaded.
_BUSY_CODES = ("cirrussearch-too-busy-error", "ratelimited", "maxlag")


class QueryError(Exception):
    """The service will not answer this query."""


class UnavailableError(QueryError):
    """The service is busy or cannot be reached."""


class Client:
    def __init__(self, http: httpx.Client, rate: float, timeout: float) -> None:
        self._http, self._interval, self._timeout = http, 1 / rate, timeout
        self._ready_at = 0.0

    def json(self, method: str, url: str, **content: Any) -> Any:
        """The reply, unless it reports an error."""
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
                self._wait_if_busy(reply)
                for chunk in reply.iter_bytes():
                    body += chunk
                    if len(body) > MAX_REPLY_BYTES or time.monotonic() > deadline:
                        raise UnavailableError("its reply does not end")
        except httpx.HTTPError as error:
            raise UnavailableError(str(error) or type(error).__name__) from error
        return _accepted(reply.status_code, body)

    def _wait_if_busy(self, reply: httpx.Response) -> None:
        status = reply.status_code
        if status in (403, 408, 429) or status >= 500:
            wait = reply.headers.get("Retry-After", "")
            self._pause(float(wait) if wait.isdecimal() else 0)
            raise UnavailableError(f"status {status}")


def _accepted(status: int, body: bytes) -> Any:
    """Services give their reason under "error", with status 200 or 400."""
    try:
        content = json.loads(body)
    except (ValueError, RecursionError) as error:
        if status == 200:
            raise UnavailableError("its reply is not JSON") from error
        content = None
    problem = content.get("error") if isinstance(content, dict) else None
    if isinstance(problem, dict):
        kind = UnavailableError if problem.get("code") in _BUSY_CODES else QueryError
        raise kind(problem.get("info", problem))
    if problem is not None:
        raise QueryError(problem)
    if status != 200:
        # A redirect is not followed: terms go only where the user said.
        reason = "a redirect" if 300 <= status < 400 else body.decode(errors="replace").strip()
        raise QueryError(f"status {status}, {reason}" if reason else f"status {status}")
    return content
