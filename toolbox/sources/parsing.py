"""From bytes to a `Source`. This runs in the parser process; callers use `toolbox.sources.reading`."""

import hashlib
import re
from typing import Literal

from toolbox.progress import Progress, silent
from toolbox.sources.assembling import assemble
from toolbox.sources.blocks import Content
from toolbox.sources.delimited import read_csv
from toolbox.sources.detecting import decode, is_html, is_pdf
from toolbox.sources.language import language_of
from toolbox.sources.pdf.document import read_pdf
from toolbox.sources.plaintext import read_text
from toolbox.sources.source import Reach, Source, UnreadableError
from toolbox.sources.titles import title_of
from toolbox.sources.webpages import read_html

_SUPERSCRIPT_MARK = re.compile(r"(?<=[\w%).,])(?<!\bm)(?<!\bkm)(?<!\bft)(?<!\b10)[⁽]?[⁰¹²³⁴-⁹]+[⁾]?")


def parse(data: bytes, name: str, reach: Reach, progress: Progress = silent) -> Source:
    kind, content = _read(data, name, reach, progress)
    made = assemble(content.blocks)
    if not made.passages and not made.tables:
        raise UnreadableError("source_empty", f"{name} has no text in it. Check that it is the right file.")
    return Source(
        id=_id_of(data, reach),
        name=name,
        kind=kind,
        title=title_of(content, name),
        language=language_of(" ".join(passage.text for passage in made.passages)),
        publisher=content.publisher,
        published=content.published,
        ocr_pages=content.ocr_pages,
        page_count=content.page_count,
        textless_pages=content.textless_pages,
        text="\n".join(made.text),
        passages=tuple(made.passages),
        tables=tuple(made.tables),
    )


def _id_of(data: bytes, reach: Reach) -> str:
    """The same page read at another reach has other text, so it is another source."""
    digest = hashlib.sha256(data)
    if reach != Reach():
        digest.update(f"\0{reach.level}\0{reach.elements}".encode())
    return digest.hexdigest()[:32]


def _read(
    data: bytes, name: str, reach: Reach, progress: Progress
) -> tuple[Literal["pdf", "html", "text", "csv"], Content]:
    if is_pdf(data):
        return "pdf", read_pdf(data, name, progress)
    text = _SUPERSCRIPT_MARK.sub("", decode(data, name))
    if is_html(text):
        return "html", read_html(text, name, reach=reach)
    if blocks := read_csv(text):
        return "csv", Content(blocks)
    return "text", Content(read_text(text))
