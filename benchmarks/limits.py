"""Goes just past each limit with the real command, under a cap on memory and time. Linux only.

python -m benchmarks.limits
"""

import io
import json
import os
import resource
import subprocess
import sys
import tempfile
import time
import zipfile
from collections.abc import Callable
from pathlib import Path

import docx
import pypdfium2

from toolbox import limits
from toolbox.limits import Limit

MEMORY, SECONDS, AIM_SECONDS = 1024 * limits.MB, 60, 5
BODY = "word/document.xml"


def word_file(change: Callable[[bytes], bytes] = bytes, picture: int = 0) -> bytes:
    plain, changed = io.BytesIO(), io.BytesIO()
    docx.Document().save(plain)
    with zipfile.ZipFile(plain) as old, zipfile.ZipFile(changed, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as new:
        for name in old.namelist():
            new.writestr(name, change(old.read(name)) if name == BODY else old.read(name))
        new.writestr("word/media/picture.bmp", bytes(picture))
    return changed.getvalue()


def padded(size: int) -> bytes:
    return word_file(lambda body: body.ljust(size))


def opening_with(xml: bytes) -> bytes:
    return word_file(lambda body: body.replace(b"<w:body>", b"<w:body>" + xml))


def nested_word_file() -> bytes:
    return opening_with(b"<w:sdt>" * limits.XML_DEPTH.most + b"</w:sdt>" * limits.XML_DEPTH.most)


def blank_pdf(pages: int) -> bytes:
    document, file = pypdfium2.PdfDocument.new(), io.BytesIO()
    for _ in range(pages):
        document.new_page(100, 100).close()
    document.save(file)
    return file.getvalue()


FILES: dict[str, tuple[str, Limit, Callable[[], bytes]]] = {
    "huge.pdf": ("read", limits.FILE, lambda: bytes(limits.FILE.most + 1)),
    "long.pdf": ("read", limits.PAGES, lambda: blank_pdf(limits.PAGES.most + 1)),
    "long.csv": ("read", limits.PLAIN_TEXT, lambda: b"a,1\n" * (limits.PLAIN_TEXT.most // 4 + 1)),
    "packed.docx": ("read", limits.SOURCE_XML, lambda: padded(limits.SOURCE_XML.most + 1)),
    "deep.docx": ("read", limits.XML_DEPTH, nested_word_file),
    "deep.html": (
        "read",
        limits.HTML_DEPTH,
        lambda: b"<html><p>First.</p>" + b"<div>" * limits.HTML_DEPTH.most + b"Last.",
    ),
    "deep.md": ("read", limits.MARKDOWN_DEPTH, lambda: b"# First\n\n" + b">" * limits.MARKDOWN_DEPTH.most + b" Last."),
    "pictures.docx": ("audit", limits.UNPACKED, lambda: word_file(picture=limits.UNPACKED.most)),
    "markup.docx": ("audit", limits.UNPACKED_XML, lambda: padded(limits.UNPACKED_XML.most)),
    "dense.docx": ("audit", limits.ELEMENTS, lambda: opening_with(b"<w:p/>" * limits.ELEMENTS.most)),
    "endless.docx": ("audit", limits.PARAGRAPHS, lambda: opening_with(b"<w:p></w:p>" * (limits.PARAGRAPHS.most + 1))),
    "nested.docx": ("audit", limits.XML_DEPTH, nested_word_file),
}
"""By name: the action that opens the file, the limit that it is past, and how it is made."""


def _past(limit: Limit) -> list[str]:
    return [f"w{number}" for number in range(limit.most + 1)]


def _long(limit: Limit) -> str:
    return "w" * (limit.most + 1)


REQUESTS: dict[str, Callable[[Limit], dict[str, object]]] = {
    "REQUEST": lambda limit: {"action": "check", "text": _long(limit), "sources": []},
    "REQUEST_DEPTH": lambda limit: {"action": "read", "id": json.loads("[" * limit.most + "]" * limit.most)},
    "TEXT": lambda limit: {"action": "summarise", "text": _long(limit)},
    "SOURCES": lambda limit: {"action": "check", "text": "Sales rose.", "sources": _past(limit)},
    "NOTES": lambda limit: {"action": "structure", "items": _past(limit)},
    "NOTE": lambda limit: {"action": "structure", "items": [_long(limit)]},
    "BULLETS": lambda limit: {"action": "review", "items": _past(limit)},
    "CATEGORIES": lambda limit: {"action": "map", "items": ["a"], "categories": _past(limit)},
    "CATEGORY": lambda limit: {"action": "score", "items": ["a"], "categories": [_long(limit)]},
    "COMMAND": lambda limit: {"action": "do", "file": "a", "request": _long(limit)},
    "QUESTIONS": lambda limit: {"action": "extract", "text": "a", "questions": _past(limit)},
    "QUESTION": lambda limit: {"action": "extract", "text": "a", "question": _long(limit)},
}
"""By the name of the limit: a request that is just past it."""


def request_for(name: str) -> dict[str, object]:
    action = FILES[name][0]
    return (
        {"action": action, "sources": [name]} if action == "read" else {"action": action, "file": name, "sources": []}
    )


def _refused_in_time(folder: Path, request: dict[str, object], *expected: str) -> bool:
    (folder / "request.jsonl").write_text(json.dumps(request))
    began, used = time.monotonic(), sum(os.times()[2:4])
    done = subprocess.run(
        [Path(sys.executable).with_name("tieout"), "batch", folder / "request.jsonl"],
        env=os.environ | {"TIEOUT_HOME": str(folder / "home")},
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_DATA, (MEMORY, MEMORY)),
        capture_output=True,
        timeout=SECONDS,
    )
    seconds, processor = time.monotonic() - began, sum(os.times()[2:4]) - used
    message = json.loads(done.stdout or "{}").get("error", {}).get("message", "Not refused.")
    is_good = seconds < AIM_SECONDS and all(words in message for words in expected)
    print(f"{'ok  ' if is_good else 'MISS'} {seconds:4.1f} s ({processor:.1f} s of CPU)  {message}", flush=True)
    return is_good


def main() -> None:
    with tempfile.TemporaryDirectory() as path:
        folder, outcomes = Path(path), []
        for name, (_, limit, make) in FILES.items():
            (folder / name).write_bytes(make())
            outcomes.append(_refused_in_time(folder, request_for(name), name, str(limit)))
        for name, request in REQUESTS.items():
            limit = getattr(limits, name)
            outcomes.append(_refused_in_time(folder, request(limit), str(limit)))
    sys.exit(not all(outcomes))


if __name__ == "__main__":
    main()
