"""Opening a PDF and reading all of its pages."""

from contextlib import closing

import pypdfium2 as pdfium
import pypdfium2.raw as raw

from toolbox.progress import Progress
from toolbox.sources.blocks import Content
from toolbox.sources.pdf.furniture import without_furniture
from toolbox.sources.pdf.layout import lines_of
from toolbox.sources.pdf.prose import Typesetting
from toolbox.sources.pdf.rules import add_rules
from toolbox.sources.pdf.words import PageText
from toolbox.sources.source import UnreadableError
from toolbox.sources.tables.building import with_tables_read
from toolbox.sources.tables.lines import Line

_MARGIN = 0.12
_GLANCE_PIXELS = 300
_FAINTEST_INK = 24
"""In shades of grey, out of 255."""


def open_pdf(data: bytes, name: str) -> pdfium.PdfDocument:
    try:
        return pdfium.PdfDocument(data)
    except pdfium.PdfiumError as error:
        if error.err_code in (raw.FPDF_ERR_PASSWORD, raw.FPDF_ERR_SECURITY):
            message = f"{name} is locked with a password. Save a copy without the password and add that."
            raise UnreadableError("source_locked", message) from error
        message = f"{name} is a damaged or incomplete PDF. Download or export it again."
        raise UnreadableError("source_broken", message) from error


def read_pdf(data: bytes, name: str, progress: Progress) -> Content:
    with closing(open_pdf(data, name)) as document:
        pages = []
        for index in range(len(document)):
            if index % 10 == 0:
                progress("Reading pages", index, len(document))
            pages.append(_read_page(document, index, name))
        title = document.get_metadata_value("Title")
        lines = without_furniture(pages)
        if not _is_legible(lines):
            message = (
                f"{name} has no text that can be read; it may be a scan. "
                "Run text recognition (OCR) on it and add it again."
            )
            raise UnreadableError("source_textless", message)
        read = {line.page for line in lines}
        textless = tuple(
            page for page in range(1, len(pages) + 1) if page not in read and not _is_blank(document, page)
        )
    return Content(list(Typesetting(lines).blocks(with_tables_read(lines))), title, len(pages), textless)


def _is_blank(document: pdfium.PdfDocument, page: int) -> bool:
    """Judged by eye, since a scan may be one image, many strips or outlines. Margins hold only headers and logos."""
    with closing(document[page - 1]) as sheet:
        width, height = sheet.get_size()
        margins = (width * _MARGIN, height * _MARGIN) * 2
        picture = sheet.render(scale=_GLANCE_PIXELS / max(width, height), crop=margins, grayscale=True).to_pil()
        darkest, lightest = picture.convert("L").getextrema()
    return bool(lightest - darkest < _FAINTEST_INK)


def _read_page(document: pdfium.PdfDocument, index: int, name: str) -> list[Line]:
    try:
        with closing(document[index]) as page:
            text = PageText(page.get_textpage())
            lines = lines_of(page, text, index + 1)
            if sum(len(line.pieces) > 1 for line in lines) > 1:
                add_rules(lines, page, text.turns)
            return lines
    except pdfium.PdfiumError as error:
        message = f"Page {index + 1} of {name} is damaged. Download or export the PDF again."
        raise UnreadableError("source_broken", message) from error


def _is_legible(lines: list[Line]) -> bool:
    """Fonts with no map to Unicode give control codes and private characters in place of letters."""
    sample = "".join(line.text for line in lines[:: len(lines) // 200 + 1])
    return sum(map(str.isalnum, sample)) > 0.3 * len(sample)
