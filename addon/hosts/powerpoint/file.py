"""The .pptx host: one Source line a slide, and the quote and page in the speaker notes."""

import io

import pptx
from lxml import etree
from pptx.enum.shapes import PP_PLACEHOLDER
from pptx.opc.constants import RELATIONSHIP_TYPE
from pptx.opc.package import Part
from pptx.opc.packuri import PackURI
from pptx.oxml.ns import qn
from pptx.slide import Slide
from pptx.text.text import TextFrame
from pptx.util import Inches

from addon import citations
from addon.edits import Cite, Edit, Fix
from addon.hosts import anchoring, office_properties
from addon.hosts.host import Outcome
from addon.hosts.office_file import OfficeFile
from addon.hosts.office_layout import Page, blocks_of, text_of
from addon.hosts.powerpoint import slides as powerpoint_slides
from addon.hosts.powerpoint import text as powerpoint_text
from addon.hosts.powerpoint.layout import SlideLayout, slide_id_of
from addon.hosts.powerpoint.source_line import start_source_line
from addon.hosts.powerpoint.template import POINT
from addon.insertions import Inserted, Insertion
from addon.layout.geometry import Box

_BOOKMARK = "tieout_"
"""Followed by the citation's key, on the first run of its entry in the notes."""


class PowerPointFile(OfficeFile):
    host = "pptx"

    def __init__(self, data: bytes, name: str) -> None:
        super().__init__(name)
        self._deck = pptx.Presentation(io.BytesIO(data))
        self._width = self._deck.slide_width or Inches(10)
        self._height = self._deck.slide_height or Inches(7.5)
        self._layouts: list[SlideLayout] | None = None

    @property
    def document_id(self) -> str | None:
        part = self._properties()
        return office_properties.read_id(part.blob) if part else None

    def set_document_id(self, document_id: str) -> None:
        part, package = self._properties(), self._deck.part.package
        if part is None:
            name = PackURI(office_properties.PART_NAME)
            part = Part(name, office_properties.CONTENT_TYPE, package, office_properties.EMPTY)
            package.relate_to(part, office_properties.RELATIONSHIP)
        part.blob = office_properties.with_id(part.blob, document_id)

    def pages(self) -> tuple[Page, ...]:
        return tuple(layout.page for layout in self._read())

    def save(self) -> bytes:
        stream = io.BytesIO()
        self._deck.save(stream)
        return stream.getvalue()

    def apply(self, edit: Edit) -> Outcome:
        cite = citations.cite_of(edit)
        if cited := self._slide_citing(cite.key):
            # The notes outlive a Source line that the author deleted.
            return Outcome.SOURCE_LINE if self._add_to_source_line(cited, cite) else Outcome.ALREADY_THERE
        claim = anchoring.find(cite.span, blocks_of(self.pages()))
        layout = next(layout for layout in self._read() if claim.block in layout.paragraphs)
        if isinstance(edit, Fix):
            powerpoint_text.replace(layout.paragraphs[claim.block], *anchoring.least_change(edit, claim))
        self._add_to_source_line(layout, cite)
        self._add_to_notes(layout.slide, citations.notes(edit), cite.key)
        return Outcome.SOURCE_LINE

    def insert(self, insertion: Insertion) -> Inserted:
        if powerpoint_slides.has_insertion(self._deck, insertion.key):
            return Inserted.ALREADY_THERE
        self._layouts = None
        page = Box(0, 0, self._height / POINT, self._width / POINT)
        after = slide_id_of(insertion.after.block) if insertion.after else None
        for slide, notes in powerpoint_slides.add_slides(self._deck, page, insertion, after):
            if notes:
                self._notes_frame(slide).text = "\n".join(notes)
        return Inserted.WHOLE

    def _read(self) -> list[SlideLayout]:
        if self._layouts is None:
            # `Slide.slide_id` would search the whole deck for each slide.
            slides = enumerate(zip(self._deck.slides, self._deck.slides._sldIdLst, strict=True), start=1)
            self._layouts = [SlideLayout(slide, entry.id, number, self._height) for number, (slide, entry) in slides]
        return self._layouts

    def _properties(self) -> Part | None:
        try:
            return self._deck.part.package.part_related_by(office_properties.RELATIONSHIP)
        except KeyError:
            return None

    def _has_citation(self, key: str) -> bool:
        return self._slide_citing(key) is not None

    def _slide_citing(self, key: str) -> SlideLayout | None:
        for layout in self._read():
            runs = layout.slide.notes_slide.element.iter(qn("a:rPr")) if layout.slide.has_notes_slide else ()
            if any(properties.get("bmk") == _BOOKMARK + key for properties in runs):
                return layout
        return None

    def _add_to_source_line(self, layout: SlideLayout, cite: Cite) -> bool:
        self._layouts = None
        lines = [layout.paragraphs[block.id] for block in blocks_of([layout.page]) if block.kind == "source_line"]
        line = lines[-1] if lines else start_source_line(layout.slide, self._width, self._height)
        addition = citations.source_line_addition(text_of(powerpoint_text.runs(line)), cite)
        powerpoint_text.insert(line, addition.at, addition.pieces)
        return bool(addition.pieces)

    def _add_to_notes(self, slide: Slide, lines: tuple[str, ...], key: str) -> None:
        frame = self._notes_frame(slide)
        if frame.paragraphs[-1].text and frame.text.strip():
            frame.add_paragraph()
        first = frame.add_paragraph() if frame.text.strip() else frame.paragraphs[-1]
        run = first.add_run()
        run.text = lines[0]
        run._r.get_or_add_rPr().set("bmk", _BOOKMARK + key)
        for line in lines[1:]:
            frame.add_paragraph().add_run().text = line

    def _notes_frame(self, slide: Slide) -> TextFrame:
        notes = slide.notes_slide
        self._list_notes_master()
        if notes.notes_placeholder is None:
            shapes = notes.shapes._spTree
            shapes.add_placeholder(shapes.max_shape_id + 1, "Notes", PP_PLACEHOLDER.BODY, "horz", "full", 1)
        frame: TextFrame = notes.notes_placeholder.text_frame  # type: ignore[union-attr]
        return frame

    def _list_notes_master(self) -> None:
        """python-pptx makes a notes master for a deck's first notes, but leaves it out of the deck's own list."""
        root = self._deck.element
        if root.find(qn("p:notesMasterIdLst")) is None:
            link = self._deck.part.relate_to(self._deck.part.notes_master_part, RELATIONSHIP_TYPE.NOTES_MASTER)
            masters = etree.Element(qn("p:notesMasterIdLst"))
            etree.SubElement(masters, qn("p:notesMasterId"), {qn("r:id"): link})
            root.insert(len(root.findall(qn("p:sldMasterIdLst"))), masters)
