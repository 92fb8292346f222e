"""A picture of the page that a quote is on, with the quote marked."""

from toolbox.sources.isolation import run_isolated


def render_page(data: bytes, page: int, quote: str, cell: str | None = None) -> bytes:
    """A PNG of a PDF's page, counted from 1. `cell` is marked more strongly, where it occurs within `quote`.

    The page comes back unmarked if the quote is not on it. Raises `UnreadableError`.
    """
    png: bytes = run_isolated(
        "toolbox.sources.pdf.drawing:draw_page", data, page, quote, cell, name="The PDF", time_limit=30
    )
    return png
