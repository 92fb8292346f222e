"""Reading a slide's shapes, groups, tables and notes."""

import re
from collections.abc import Iterable, Iterator
from typing import Any

from pptx.enum.shapes import PP_PLACEHOLDER
from pptx.oxml.ns import qn
from pptx.shapes.autoshape import Shape
from pptx.shapes.base import BaseShape
from pptx.shapes.graphfrm import GraphicFrame
from pptx.shapes.group import GroupShape
from pptx.slide import Slide
from pptx.table import Table
from pptx.text.text import TextFrame, _Paragraph

from addon.citations import is_source_line
from addon.hosts.office_layout import Cell, Item, Page, Paragraph, Picture, labelled_grid, text_of
from addon.hosts.powerpoint import text as powerpoint_text
from toolbox.checking.blocks import Block, BlockKind
from toolbox.checking.results import Context
from toolbox.text import tidy

_TITLES = (PP_PLACEHOLDER.TITLE, PP_PLACEHOLDER.CENTER_TITLE, PP_PLACEHOLDER.VERTICAL_TITLE)
_BULLETED = (PP_PLACEHOLDER.BODY, PP_PLACEHOLDER.OBJECT)
_FURNITURE = (PP_PLACEHOLDER.DATE, PP_PLACEHOLDER.SLIDE_NUMBER)
_PICTURES = {"chart": "Chart", "chartex": "Chart", "diagram": "Diagram"}


def slide_id_of(block_id: str) -> int | None:
    """The block itself may have gone."""
    match = re.match(r"s(\d+)\.", block_id)
    return int(match[1]) if match else None


def _role(shape: BaseShape) -> PP_PLACEHOLDER | None:
    return shape.placeholder_format.type if shape.is_placeholder else None


class SlideLayout:
    """One reading of a slide. It is out of date after any edit."""

    def __init__(self, slide: Slide, number: int, height: int) -> None:
        self.slide = slide
        self.paragraphs: dict[str, _Paragraph] = {}
        self.source_line: _Paragraph | None = None
        """The lowest on the slide, if the author wrote several."""
        self._number, self._slide_id = number, slide.slide_id
        self._margins: list[Item] = []

        shapes = _in_reading_order(slide.shapes)
        title = _title(shapes, height)
        self._heading = ""
        title_items = list(self._text(title.text_frame, "title")) if title else []
        self._heading = tidy(" ".join(item.block.text for item in title_items))
        body = (*title_items, *self._items(shape for shape in shapes if shape is not title))
        notes = slide.notes_slide.notes_text_frame if slide.has_notes_slide else None
        self.page = Page(
            slide=number,
            body=body,
            margins=tuple(self._margins),
            notes=() if notes is None else tuple(self._text(notes, "notes")),
        )

    def _items(self, shapes: Iterable[BaseShape]) -> Iterator[Item]:
        for shape in shapes:
            if isinstance(shape, GroupShape):
                yield from self._items(_in_reading_order(shape.shapes))
            elif isinstance(shape, GraphicFrame) and shape.has_table:
                yield from self._table(shape.table)
            elif isinstance(shape, GraphicFrame):
                kind = (shape._graphicFrame.graphicData_uri or "").rpartition("/")[2]
                yield Picture(label=_PICTURES.get(kind, "Embedded object"))
            elif shape.element.tag == qn("p:pic"):
                yield Picture(label="Picture")
            elif isinstance(shape, Shape) and _has_text(shape) and _role(shape) not in _FURNITURE:
                if _role(shape) == PP_PLACEHOLDER.FOOTER:
                    self._margins += self._text(shape.text_frame, "margin")
                else:
                    yield from self._text(shape.text_frame, "bullet" if _role(shape) in _BULLETED else "paragraph")

    def _table(self, table: Table) -> Iterator[Item]:
        rows = [
            [
                Cell(
                    content=tuple(self._text(cell.text_frame, "cell")),
                    column=column,
                    columns=cell.span_width,
                    rows=cell.span_height,
                )
                for column, cell in enumerate(row.cells)
                if not cell.is_spanned
            ]
            for row in map(table.rows.__getitem__, range(len(table.rows)))
        ]
        if rows:
            yield labelled_grid(rows)

    def _text(self, frame: TextFrame, usual_kind: BlockKind) -> Iterator[Paragraph]:
        for paragraph in frame.paragraphs:
            runs = powerpoint_text.runs(paragraph)
            if not (text := text_of(runs)).strip():
                continue
            kind = _kind(paragraph, text, usual_kind)
            if kind == "source_line":
                self.source_line = paragraph
            block_id = f"s{self._slide_id}.p{len(self.paragraphs)}"
            self.paragraphs[block_id] = paragraph
            block = Block(id=block_id, text=text, kind=kind, slide=self._number, context=Context(heading=self._heading))
            yield Paragraph(block=block, runs=runs, level=0 if paragraph._p.pPr is None else paragraph._p.pPr.lvl)


def _kind(paragraph: _Paragraph, text: str, usual: BlockKind) -> BlockKind:
    if usual in ("title", "cell", "notes"):
        return usual
    if is_source_line(text):
        return "source_line"
    if usual != "margin" and paragraph._p.xpath("a:pPr/a:buChar | a:pPr/a:buAutoNum"):
        return "bullet"
    return "paragraph" if usual == "bullet" and paragraph._p.xpath("a:pPr/a:buNone") else usual


def _title(shapes: list[BaseShape], height: int) -> Shape | None:
    """The title placeholder; on a slide that has none, the highest text in its top fifth."""
    texts = [shape for shape in shapes if isinstance(shape, Shape) and _has_text(shape)]
    titles = [shape for shape in texts if _role(shape) in _TITLES]
    at_the_top = [shape for shape in texts if (shape.top or 0) + (shape.height or 0) // 2 < height // 5]
    return next((shape for shape in titles or at_the_top if not is_source_line(shape.text_frame.text)), None)


def _has_text(shape: Shape) -> bool:
    # Asking for `text_frame` would add an empty one to a shape that has none.
    return shape.element.find(qn("p:txBody")) is not None and bool(shape.text_frame.text.strip())


def _in_reading_order(shapes: Iterable[Any]) -> list[BaseShape]:
    shown = (shape for shape in shapes if not shape.element.xpath("*/p:cNvPr[@hidden='1' or @hidden='true']"))
    return sorted(shown, key=lambda shape: (shape.top or 0, shape.left or 0))
