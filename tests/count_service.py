"""A server on loopback that answers as infini-gram and MediaWiki are documented to."""

import json
import threading
import time
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl, urlsplit

TOTAL = 55_000_000_000
# Figure 3 of Ramisch et al. 2010.
FIGURE = {
    "Chinese": 1_460_000_000,
    "hamster": 42_600_000,
    "ovary": 12_300_000,
    "Chinese hamster ovary": 723_000,
}


class Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        query = request["query"]
        if request["index"] not in ("test", "v4_c4train_llama") or request["query_type"] != "count":
            return self.answer(query, {"error": "[Flask] Invalid index"})
        return self.answer(
            query, {"count": FIGURE.get(query, len(query)) if query else TOTAL, "approx": False}
        )

    def do_GET(self):
        request = dict(parse_qsl(urlsplit(self.path).query))
        if request == {"action": "query", "format": "json", "meta": "siteinfo", "siprop": "statistics"}:
            return self.answer("", {"query": {"statistics": {"pages": 9000, "articles": 1000}}})
        query = request.pop("srsearch")
        if request != {
            "action": "query",
            "format": "json",
            "list": "search",
            "srinfo": "totalhits",
            "srlimit": "1",
        }:
            return self.answer(query, {"error": {"code": "badvalue", "info": "Unrecognized value"}})
        return self.answer(query, {"query": {"searchinfo": {"totalhits": 10 if " " in query else 50}}})

    def answer(self, query, content):
        server = self.server
        server.queries.append(query)
        server.times.append(time.monotonic())
        server.agent = self.headers["User-Agent"]
        fault = server.fault(query)
        if fault == "hang":
            server.hanging.set()
            server.closing.wait()
            return
        status, body, headers = fault or (200, json.dumps(content), {})
        self.send_response(status)
        for name, value in headers.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(body.encode())

    def log_message(self, *arguments):
        pass


@contextmanager
def serving():
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as running:
        running.url = f"http://127.0.0.1:{running.server_port}/"
        running.queries, running.times, running.fault = [], [], lambda query: None
        running.hanging, running.closing = threading.Event(), threading.Event()
        threading.Thread(target=running.serve_forever, args=(0.01,), daemon=True).start()
        yield running
        running.closing.set()
        running.shutdown()
