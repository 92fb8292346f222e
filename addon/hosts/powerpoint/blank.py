"""A deck with layouts and no slides."""

import io
import re

import pptx
from pptx.opc.constants import RELATIONSHIP_TYPE
from pptx.presentation import Presentation
from pptx.util import Inches

_KEPT_LAYOUTS = ("Title and Content", "Title Only")
_BOXES = {
    "TITLE": (0.6, 0.35, 12.13, 1.05),
    "BODY": (0.6, 1.55, 12.13, 5.3),
    "DATE": (0.6, 7.0, 2.5, 0.3),
    "FOOTER": (3.5, 7.0, 6.33, 0.3),
    "SLIDE_NUMBER": (11.23, 7.0, 1.5, 0.3),
}
_COLOURS = {"1F497D": "14284B", "EEECE1": "EEF2F7", "4F81BD": "1F5FA8", "C0504D": "14907F", "9BBB59": "8A97A8"}
_BODY_POINTS = (18, 15, 14, 14, 14)


def emptied(template: bytes) -> bytes:
    deck = pptx.Presentation(io.BytesIO(template))
    for slide in deck.element.xpath("p:sldIdLst/p:sldId"):
        deck.part.drop_rel(slide.rId)
        slide.getparent().remove(slide)
    # Sections and custom shows name slides, and PowerPoint asks to repair a deck in which those are missing.
    for listing in deck.element.xpath("p:custShowLst | p:extLst/p:ext[*[local-name()='sectionLst']]"):
        listing.getparent().remove(listing)
    for link in list(deck.part.rels.values()):
        if link.reltype == RELATIONSHIP_TYPE.SLIDE:
            deck.part.rels.pop(link.rId)
    return _saved(deck)


def plain() -> bytes:
    """python-pptx's own template, made 16:9 and sober, with titles set for whole sentences."""
    deck = pptx.Presentation()
    deck.slide_width, deck.slide_height = Inches(13.333), Inches(7.5)
    for layout in [layout for layout in deck.slide_layouts if layout.name not in _KEPT_LAYOUTS]:
        deck.slide_layouts.remove(layout)
    master = deck.slide_master
    for shape in master.placeholders:
        shape.left, shape.top, shape.width, shape.height = map(Inches, _BOXES[shape.placeholder_format.type.name])
    (title,) = master.element.xpath("p:txStyles/p:titleStyle/a:lvl1pPr")
    title.set("algn", "l")
    master.element.xpath("p:txStyles/p:titleStyle//a:defRPr")[0].attrib.update({"sz": "2400", "b": "1"})
    master.element.xpath("p:txStyles/p:titleStyle//a:schemeClr")[0].set("val", "tx2")
    for level, points in zip(master.element.xpath("p:txStyles/p:bodyStyle/*/a:defRPr"), _BODY_POINTS, strict=False):
        level.set("sz", str(100 * points))
    master.element.xpath("p:txStyles/p:bodyStyle/a:lvl1pPr/a:spcBef/a:spcPct")[0].set("val", "70000")
    theme = master.part.part_related_by(RELATIONSHIP_TYPE.THEME)
    restyled = re.sub("|".join(_COLOURS), lambda old: _COLOURS[old[0]], theme.blob.decode())
    theme.blob = restyled.replace('typeface="Calibri"', 'typeface="Arial"').encode()
    about = deck.core_properties
    about.title = about.author = about.last_modified_by = about.comments = ""
    return _saved(deck)


def _saved(deck: Presentation) -> bytes:
    data = io.BytesIO()
    deck.save(data)
    return data.getvalue()
