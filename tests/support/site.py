"""A web site on loopback, which also stands in for an LLM's endpoint."""

import json
import threading
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from tests.support.service import PATIENCE

_REFUSAL = {"error": {"message": "Refused.", "type": "invalid_request_error"}}


class Site:
    """`pages` maps a path to bytes, HTML, a status, one of those and headers, or a function from the body to one."""

    def __init__(self):
        self.pages = {}
        self.visits = []
        self._server = _Server(("127.0.0.1", 0), _Handler)
        self._server.site = self
        self.url = f"http://127.0.0.1:{self._server.server_port}"

    def __enter__(self):
        threading.Thread(target=self._server.serve_forever, args=(0.05,), daemon=True).start()
        return self

    def __exit__(self, *exception):
        self._server.shutdown()
        self._server.server_close()

    def serve(self, path, page):
        self.pages[path] = page
        return self.url + path

    def bodies(self, path):
        return [body for visited, body in self.visits if visited == path]

    def answer(self, path, body, headers):
        """A status, what to send as bytes, HTML or JSON, and perhaps headers."""
        self.visits.append((path, body))
        page = self.pages.get(path, 404)
        page = page(body) if callable(page) else page
        page, extra = page if isinstance(page, tuple) else (page, {})
        return (page, _REFUSAL, extra) if isinstance(page, int) else (200, page, extra)


class Gate:
    """A page that keeps its visitors waiting until it is opened."""

    def __init__(self, page, only_for=""):
        self.reached, self.opened = threading.Event(), threading.Event()
        self._page, self._only_for = page, only_for

    def __call__(self, body):
        if self._only_for in body:
            self.reached.set()
            self.opened.wait(PATIENCE)
        return self._page

    def wait_for_a_visitor(self):
        assert self.reached.wait(PATIENCE), "Nobody came to the gate"


class _Server(ThreadingHTTPServer):
    # The default of 5 would leave some of a crowd to time out while connecting.
    request_queue_size = 128


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        body = self.rfile.read(int(self.headers.get("Content-Length", 0))).decode()
        status, content, *extra = self.server.site.answer(self.path, body, self.headers)
        headers = {}
        if isinstance(content, str):
            content, headers = content.encode(), {"Content-Type": "text/html; charset=utf-8"}
        elif not isinstance(content, bytes):
            content, headers = json.dumps(content).encode(), {"Content-Type": "application/json"}
        # The visitor may have been killed while it waited.
        with suppress(ConnectionError):
            self.send_response(status)
            for name, value in (headers | {"Content-Length": str(len(content))} | dict(*extra)).items():
                self.send_header(name, value)
            self.end_headers()
            self.wfile.write(content)

    do_POST = do_GET

    def log_message(self, *arguments):
        pass
