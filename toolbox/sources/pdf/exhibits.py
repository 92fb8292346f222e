"""A page drawn once, with where each of many quotes stands on it. This runs in the parser process."""

import io
from collections.abc import Sequence
from contextlib import closing

from toolbox.progress import Progress
from toolbox.sources.pdf.document import open_pdf
from toolbox.sources.pdf.drawing import boxes_of, find_cell, page_with

Box = tuple[int, int, int, int]
Marks = tuple[list[Box], list[Box]]
"""A quote's lines, then its cell, in pixels. Both are empty if the quote is not on the page."""


def draw_exhibit(
    data: bytes, number: int, quotes: Sequence[tuple[str, str | None]], progress: Progress
) -> tuple[bytes, tuple[int, int], list[Marks]]:
    """A WebP picture, its size, and the marks of each quote and cell."""
    marks: dict[tuple[str, str | None], Marks] = {}
    picture = None
    with closing(open_pdf(data, "The PDF")) as document:
        for quote in {quote for quote, _ in quotes}:
            drawn, quoted, place = page_with(quote, document[number - 1], number)
            if quoted or picture is None:  # a scan is straightened only for a quote that is found on it
                picture = drawn
            for cell in (cell for its_quote, cell in quotes if its_quote == quote):
                marks[quote, cell] = boxes_of(quoted, place), boxes_of(find_cell(cell or "", quoted), place)
    assert picture is not None
    file = io.BytesIO()
    picture.save(file, "WEBP", quality=60, method=2)
    return file.getvalue(), picture.size, [marks[each] for each in quotes]
