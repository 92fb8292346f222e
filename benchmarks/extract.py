"""Three questions over 230 pages from a server on loopback, 4% of them failing. Run it on an idle machine.

usage: python benchmarks/extract.py [--pages N] [--real FOLDER]

The pages are made-up company profiles of about 1,000 words, or the .html files of FOLDER, in turn. Needs
`scripts/install benchmarks`, and the models already downloaded. The exit status is 1 if a failure goes unreported.
"""

import argparse
import json
import os
import random
import subprocess
import sys
import tempfile
import threading
import time
from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any

import psutil

TIEOUT = Path(sys.executable).with_name("tieout")
QUESTIONS = ("Where is the company based?", "What was revenue in 2024?", "What services does the company offer?")
FAILING_SHARE = 0.04

Page = Callable[[BaseHTTPRequestHandler], None]

CITIES = ("Leeds", "Lyon", "Porto", "Gdansk", "Austin", "Osaka", "Nairobi", "Calgary")
SERVICES = ("Freight forwarding", "Customs brokerage", "Cold storage", "Fleet leasing", "Route planning", "Packaging")
TEAMS = ("The operations team", "Our regional depots", "The board", "A group of customers", "The safety committee")
DEEDS = ("reviewed", "redesigned", "set new targets for", "published a guide to", "ran a trial of", "invested in")
TOPICS = ("driver training", "warehouse lighting", "the returns process", "supplier audits", "night deliveries")
ENDS = ("after a busy winter", "with help from a local college", "across {n} sites", "over a period of {n} weeks")


def reply(status: int, body: bytes = b"", **headers: str) -> Page:
    def send(handler: BaseHTTPRequestHandler) -> None:
        handler.send_response(status)
        for name, value in ({"Content-Length": str(len(body))} | headers).items():
            handler.send_header(name, value)
        handler.end_headers()
        handler.wfile.write(body)

    return send


FAILURES: dict[str, Page] = {
    "missing": reply(404),
    "forbidden": reply(403),
    "server error": reply(500),
    "sign-in": reply(302, Location="/login"),
    "endless redirect": lambda handler: reply(302, Location=handler.path)(handler),
    "dropped connection": lambda handler: None,
    "script only": reply(
        200, b'<!doctype html><html><body><div id="app"></div><script src="a.js"></script></body></html>'
    ),
    "broken PDF": reply(200, b"%PDF-1.7 and then nothing"),
    "silent": lambda handler: time.sleep(90),
}


def profile(number: int) -> bytes:
    pick, name = random.Random(number), f"Carrier {number} Logistics"

    def paragraph() -> str:
        sentences = (" ".join(map(pick.choice, (TEAMS, DEEDS, TOPICS, ENDS))) + "." for _ in range(5))
        return f"<p>{' '.join(each.format(n=pick.randint(3, 40)) for each in sentences)}</p>"

    rows = "".join(
        f"<tr><td>{label}</td><td>{pick.randint(low, low * 3)}</td><td>{pick.randint(low, low * 3)}</td></tr>"
        for label, low in (("Revenue", 300), ("Gross profit", 90), ("Operating profit", 20))
    )
    return f"""<!doctype html><html lang="en"><head><title>{name}</title></head><body>
        <nav><a href="/">Home</a> <a href="/news">News</a></nav><main><h1>About {name}</h1>
        <p>{name} was founded in {pick.randint(1950, 2015)} and is based in {pick.choice(CITIES)}.</p>{paragraph()}
        <h2>Our services</h2><ul>{"".join(f"<li>{each}</li>" for each in pick.sample(SERVICES, 4))}</ul>
        <h2>Results</h2><table><tr><th>$ million</th><th>2024</th><th>2023</th></tr>{rows}</table>
        <h2>The year in review</h2>{"".join(paragraph() for _ in range(14))}
        </main><footer>All rights reserved.</footer></body></html>""".encode()


def serve(pages: dict[str, Page]) -> ThreadingHTTPServer:
    class Handler(BaseHTTPRequestHandler):
        def do_GET(self) -> None:
            pages.get(self.path, FAILURES["missing"])(self)

        def log_message(self, *arguments: Any) -> None:
            pass

    server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
    threading.Thread(target=server.serve_forever, daemon=True).start()
    return server


def extracted(urls: list[str]) -> tuple[dict[str, Any], dict[str, float]]:
    """The result, with the seconds and the peak memory of the process and its children, from a cold start."""
    with tempfile.TemporaryDirectory() as home, tempfile.TemporaryFile() as output:
        links = Path(home, "links.txt")
        links.write_text("\n".join(urls))
        command = [TIEOUT, "extract", "--json", "--links", links, *(word for q in QUESTIONS for word in ("-q", q))]
        start, peak = time.perf_counter(), 0
        process = psutil.Popen(command, env=os.environ | {"TIEOUT_HOME": home}, stdout=output, stdin=subprocess.DEVNULL)
        while process.poll() is None:
            with suppress(psutil.NoSuchProcess):
                peak = max(peak, sum(each.memory_info().rss for each in [process, *process.children(recursive=True)]))
            time.sleep(0.1)
        seconds = time.perf_counter() - start
        if process.returncode:
            sys.exit(f"tieout extract ended with status {process.returncode}")
        output.seek(0)
        return json.load(output), {"seconds": round(seconds, 1), "peak_mb": peak // 10**6}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--pages", type=int, default=230)
    parser.add_argument("--real", type=Path, metavar="FOLDER")
    options = parser.parse_args()
    real = sorted(options.real.glob("*.html")) if options.real else []
    if options.real and not real:
        parser.error(f"{options.real} has no .html files")

    def body(number: int) -> bytes:
        # The comment makes each page's bytes its own, or a repeated page would be read only once.
        return real[number % len(real)].read_bytes() + b"<!-- %d -->" % number if real else profile(number)

    places = random.Random(0).sample(range(options.pages), round(options.pages * FAILING_SHARE))
    failing = {number: list(FAILURES)[turn % len(FAILURES)] for turn, number in enumerate(places)}
    pages = {f"/{n}": FAILURES[failing[n]] if n in failing else reply(200, body(n)) for n in range(options.pages)}
    server = serve(pages)
    urls = [f"http://127.0.0.1:{server.server_port}{path}" for path in pages]
    result, cost = extracted(urls)

    reasons = {each["name"]: each["reason"] for each in result["unreadable"]}
    for number, url in enumerate(urls):
        if number in failing or url in reasons:
            print(f"{failing.get(number, 'not meant to fail')}: {reasons.get(url, 'NOT REPORTED')}")
    states = {q: Counter(cell["state"] for cell in result["cells"] if cell["question"] == q) for q in QUESTIONS}
    print(json.dumps({"pages": len(urls), "failing": len(failing), "unreadable": len(reasons), **cost, **states}))
    sys.exit(any(urls[number] not in reasons for number in failing))


if __name__ == "__main__":
    main()
