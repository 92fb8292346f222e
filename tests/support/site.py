"""A web site on loopback, which also stands in for an LLM's endpoint."""

import json
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer


class Site:
    """`pages` maps a path to bytes, a status, a status and headers, or a function from the request's body to one."""

    def __init__(self):
        self.pages = {}
        self.visits = []
        self._server = ThreadingHTTPServer(("127.0.0.1", 0), _Handler)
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


class Gate:
    """A page that keeps its visitors waiting until it is opened."""

    def __init__(self, page, only_for=""):
        self.reached, self.opened = threading.Event(), threading.Event()
        self._page, self._only_for = page, only_for

    def __call__(self, body):
        if self._only_for in body:
            self.reached.set()
            self.opened.wait(120)
        return self._page


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        site = self.server.site
        body = self.rfile.read(int(self.headers.get("Content-Length", 0))).decode()
        site.visits.append((self.path, body))
        page = site.pages.get(self.path, 404)
        page = page(body) if callable(page) else page
        page, headers = page if isinstance(page, tuple) else (page, {})
        refusal = json.dumps({"error": {"message": "Refused.", "type": "invalid_request_error"}}).encode()
        status, content = (page, refusal) if isinstance(page, int) else (200, page)
        try:
            self.send_response(status)
            self.send_header("Content-Length", str(len(content)))
            for name, value in headers.items():
                self.send_header(name, value)
            self.end_headers()
            self.wfile.write(content)
        except ConnectionError:
            pass  # The visitor was killed while it waited.

    do_POST = do_GET

    def log_message(self, *arguments):
        pass
