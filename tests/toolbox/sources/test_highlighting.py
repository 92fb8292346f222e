import io

import pytest
from PIL import Image, ImageChops

from tests.toolbox.sources.making import HEIGHT, Pdf
from toolbox.sources.highlighting import render_page
from toolbox.sources.source import UnreadableError

DATA = (
    Pdf()
    .line("Cover")
    .page()
    .paragraph("Sales rose^1^ in the year. Costs fell.")
    .row("", "2023", "2022")
    .row("Shops and", "", "")
    .row("kiosks", "$480", "455")
    .row("Trade", "90", "90")
    .data()
)


def difference(one, other):
    """Where two pictures of a page differ, in points from its top left."""
    first, second = Image.open(io.BytesIO(one)), Image.open(io.BytesIO(other))
    box = ImageChops.difference(first, second).getbbox()
    return box and [edge * HEIGHT / first.height for edge in box]


def test_the_quote_and_nothing_else_is_marked():
    marked = difference(render_page(DATA, 2, "Sales rose in the year."), render_page(DATA, 2, "Nowhere to be found"))
    assert marked == pytest.approx([48, 72, 155, 85], abs=4)


def test_the_cell_is_marked_within_its_wrapped_row():
    row = "Shops and kiosks $480 455"
    marked = difference(render_page(DATA, 2, row, "455"), render_page(DATA, 2, row))
    assert marked == pytest.approx([381, 122, 402, 135], abs=4)


def test_a_figure_that_its_row_has_twice_is_not_singled_out():
    assert difference(render_page(DATA, 2, "Trade 90 90", "90"), render_page(DATA, 2, "Trade 90 90")) is None


def test_a_page_that_is_not_there():
    with pytest.raises(UnreadableError, match="no page 3"):
        render_page(DATA, 3, "Sales")


def test_the_picture_says_how_far_down_the_mark_is():
    marked, plain = (
        Image.open(io.BytesIO(render_page(DATA, 2, quote))) for quote in ("Costs fell.", "Not on the page")
    )
    assert float(marked.info["highlight_top"]) == pytest.approx(72 / HEIGHT, abs=0.005)
    assert "highlight_top" not in plain.info
