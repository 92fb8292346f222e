"""Finding room for a Source line on a slide that has none."""

import re
from copy import deepcopy

from pptx.dml.color import RGBColor
from pptx.enum.dml import MSO_THEME_COLOR
from pptx.enum.text import MSO_ANCHOR, MSO_AUTO_SIZE, PP_ALIGN
from pptx.oxml.ns import qn
from pptx.shapes.autoshape import Shape
from pptx.shapes.base import BaseShape
from pptx.shapes.shapetree import BaseShapeFactory
from pptx.slide import Slide
from pptx.text.text import Font, _Paragraph
from pptx.util import Emu, Pt

from addon import citations
from addon.hosts.powerpoint import text as powerpoint_text
from addon.layout.template import asks_for_sources

SHAPE_NAME = "Source line"

_FONT_SIZE = Pt(9)
_HEIGHT = Pt(16)
_GAP = Pt(6)
_FOOT = 0.8
"""The foot of a slide starts this far down."""
_FOOTNOTE = re.compile(r"\s*(?:notes?\s*:|\(?\d[.)]\s|\*)", re.IGNORECASE)


def start_source_line(slide: Slide, width: int, height: int) -> _Paragraph:
    """A new line that reads "Source:": in the template's own box for it, under the footnotes, or in a new box."""
    line = _in_placeholder(slide) or _under_footnotes(slide, height) or _in_new_box(slide, width, height)
    line.runs[0].text = citations.SOURCE_LABEL
    return line


def _in_placeholder(slide: Slide) -> _Paragraph | None:
    prompts = {
        shape.placeholder_format.idx: shape.text_frame.text
        for shape in slide.slide_layout.shapes
        if isinstance(shape, Shape) and shape.is_placeholder
    }
    for shape in slide.placeholders:
        prompt = prompts.get(shape.placeholder_format.idx, "")
        if asks_for_sources(prompt) and isinstance(shape, Shape) and not shape.text_frame.text.strip():
            line: _Paragraph = shape.text_frame.paragraphs[0]
            line.clear()
            line.add_run()
            return line
    return None


def _under_footnotes(slide: Slide, height: int) -> _Paragraph | None:
    for shape in slide.shapes:
        if (
            not isinstance(shape, Shape)
            or (shape.top or 0) < height * _FOOT
            or shape.element.find(qn("p:txBody")) is None
        ):
            continue
        notes = [paragraph for paragraph in shape.text_frame.paragraphs if paragraph.runs]
        if notes and (_FOOTNOTE.match(notes[0].text) or powerpoint_text.runs(notes[0])[0].is_mark):
            line = _Paragraph(deepcopy(notes[-1]._p), shape.text_frame)
            line.clear()
            notes[-1]._p.addnext(line._p)
            line.add_run().font.size = notes[-1].runs[-1].font.size
            if shape.top + shape.height + _FONT_SIZE > height - _GAP:
                _grow_upwards(shape)
            return line
    return None


def _grow_upwards(shape: Shape) -> None:
    # All four are set, because a placeholder inherits them together or not at all.
    left, top, width, height = shape.left, shape.top, shape.width, shape.height
    shape.left, shape.top, shape.width, shape.height = left, Emu(top - _FONT_SIZE), width, Emu(height + _FONT_SIZE)


def _in_new_box(slide: Slide, width: int, height: int) -> _Paragraph:
    title = slide.shapes.title
    left = title.left if title is not None and 0 < (title.left or 0) < width // 8 else width // 20
    box_width = width - 2 * left
    top = height - _GAP - _HEIGHT
    for obstacle in sorted(_at_the_foot(slide, height), key=lambda shape: shape.top, reverse=True):
        is_level = obstacle.top < top + _HEIGHT and obstacle.top + obstacle.height > top
        if is_level and obstacle.left > width * 2 // 3:
            box_width = min(box_width, obstacle.left - left)
        elif is_level and obstacle.left + obstacle.width > left:
            top = obstacle.top - _HEIGHT

    box = slide.shapes.add_textbox(Emu(left), Emu(top), Emu(box_width), _HEIGHT)
    box.name = SHAPE_NAME
    frame = box.text_frame
    # Anchored at the bottom, a line that wraps grows into the slide and not off it.
    frame.word_wrap, frame.auto_size, frame.vertical_anchor = True, MSO_AUTO_SIZE.NONE, MSO_ANCHOR.BOTTOM
    frame.margin_top = frame.margin_bottom = Pt(2)
    line: _Paragraph = frame.paragraphs[0]
    line.alignment = PP_ALIGN.LEFT
    font = line.add_run().font
    font.size = _FONT_SIZE
    _stand_out(font, slide)
    return line


def _stand_out(font: Font, slide: Slide) -> None:
    """The theme's text colour suits the theme's background, but not a dark one that a slide or layout sets itself."""
    pages = (slide, slide.slide_layout, slide.slide_layout.slide_master)
    background = next((found for page in pages for found in page.element.xpath("p:cSld/p:bg")), None)
    colour = None if background is None else next(background.iter(qn("a:srgbClr"), qn("a:schemeClr")), None)
    name = "" if colour is None else colour.get("val", "")
    if name in ("tx1", "tx2"):
        font.color.theme_color = MSO_THEME_COLOR.BACKGROUND_1
    elif re.fullmatch("[0-9A-Fa-f]{6}", name):
        red, green, blue = bytes.fromhex(name)
        is_dark = 0.3 * red + 0.59 * green + 0.11 * blue < 128
        font.color.rgb = RGBColor.from_string("FFFFFF" if is_dark else "000000")


def _at_the_foot(slide: Slide, height: int) -> list[BaseShape]:
    """The slide's own footers, and the template's logos and rules."""
    pages = (slide.slide_layout, slide.slide_layout.slide_master)
    drawn = "p:cSld/p:spTree/*[*/p:cNvPr and not(*/p:nvPr/p:ph)]"
    template = (BaseShapeFactory(each, page.shapes) for page in pages for each in page.element.xpath(drawn))
    low = (shape for shape in (*slide.shapes, *template) if (shape.top or 0) >= height * _FOOT)
    return [shape for shape in low if None not in (shape.left, shape.width, shape.height)]
