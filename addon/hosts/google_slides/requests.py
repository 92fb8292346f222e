"""Edits as `batchUpdate` requests for a presentation. Each function gives none when its work is already done.

Slides has nothing like a named range. A citation is known by its entry in the notes, and is written in one batch,
so it is never left half done.
"""

import hashlib
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from addon import citations
from addon.citations import Piece, cite_of
from addon.edits import Cite, Edit, Fix
from addon.hosts import anchoring
from addon.hosts.google_api import Json
from addon.hosts.google_slides.geometry import element_properties, source_line_box
from addon.hosts.google_slides.reading import Deck, Frame, Slide, SlidesParagraph
from addon.hosts.google_text import Range, Replacement, links_in, units
from addon.hosts.host import TextChangedError
from addon.layout.geometry import Box
from toolbox.errors import TieoutError

# These stand in users' files, so they never change. A copy of a deck keeps its object ids.
_SOURCE_BOX = "tieout_source_"
_ORIGIN = "tieout_origin"

_SOURCE_POINTS = 9
OFF_THE_PAGE = Box(-20_000, -20_000, -10_000, -10_000)


class _Change(NamedTuple):
    at: int
    requests: list[Json]


def write(deck: Deck, edit: Edit) -> list[Json]:
    """The fix, the Source line and the notes, or whichever of them the slide lacks."""
    cite = cite_of(edit)
    try:
        claim = anchoring.find(cite.span, deck.blocks)
    except TextChangedError:
        # The change may be this very fix.
        if (slide := deck.slide_of(cite.span.block)) and _has_notes(slide, edit):
            return []
        raise
    paragraph = deck.paragraph(claim.block)
    slide = next(slide for slide in deck.slides if paragraph in slide.paragraphs)
    changes = [_add_source(deck, slide, cite), _add_notes(slide, edit)]
    if isinstance(edit, Fix):
        changes.append(_replace(paragraph.frame, paragraph.replacement(edit, claim, styled_by_previous=False)))
    # Two of them may be in one shape. Later text is changed first, so no index shifts.
    return [request for change in sorted(changes, key=lambda change: -change.at) for request in change.requests]


def is_written(deck: Deck, edit: Edit) -> bool:
    try:
        return not write(deck, edit)
    except TieoutError:
        return False


def marked_id(deck: Deck) -> str | None:
    marker = _marker(deck)
    return marker.get("description") if marker else None


def mark_origin(deck: Deck, file_id: str) -> list[Json]:
    """An empty box beside the master, where it outlives any slide and is neither shown nor read aloud."""
    if marked_id(deck) == file_id or not deck.masters:
        return []
    create = [] if _marker(deck) else [create_box(_ORIGIN, deck.masters[0]["objectId"], OFF_THE_PAGE)]
    alt_text = {"objectId": _ORIGIN, "title": "Lets Tieout find this deck's sources", "description": file_id}
    return [*create, {"updatePageElementAltText": alt_text}]


def _marker(deck: Deck) -> Json | None:
    elements = (element for master in deck.masters for element in master.get("pageElements", ()))
    return next((element for element in elements if element["objectId"] == _ORIGIN), None)


def _add_source(deck: Deck, slide: Slide, cite: Cite) -> _Change:
    if lines := list(_source_lines(slide)):
        paragraph, offset, line = lines[-1]
        addition = citations.source_line_addition(line, cite)
        offset += addition.at
        index = paragraph.index_after(offset)
        return _Change(index, _insert(paragraph.frame, index, addition.pieces, unlink=paragraph.touches_link(offset)))
    pieces = citations.source_line_addition("", cite).pieces
    emptied = (
        item.id for item in slide.elements if item.id.startswith(_SOURCE_BOX) and "text" not in item.data["shape"]
    )
    if waiting := slide.source_placeholder or next(emptied, None):
        return _Change(0, _insert(Frame(waiting), 0, pieces))
    return _Change(0, _new_source_line(deck, slide, pieces) if pieces else [])


def _source_lines(slide: Slide) -> Iterator[tuple[SlidesParagraph, int, str]]:
    """Each with its offset in its paragraph, since it may follow a note after a soft line break."""
    for paragraph in slide.paragraphs:
        if paragraph.block.kind in ("source_line", "paragraph", "margin"):
            offset = 0
            for line in paragraph.block.text.split("\v"):
                if citations.is_source_line(line):
                    yield paragraph, offset, line
                offset += len(line) + 1


def _new_source_line(deck: Deck, slide: Slide, pieces: Sequence[Piece]) -> list[Json]:
    box_id = _SOURCE_BOX + hashlib.sha256(f"{slide.id} {deck.revision}".encode()).hexdigest()[:12]
    # Anchored at the bottom, a line that wraps grows upwards and stays on the page.
    anchor = {"shapeProperties": {"contentAlignment": "BOTTOM"}, "fields": "contentAlignment"}
    size = {"style": {"fontSize": {"magnitude": _SOURCE_POINTS, "unit": "PT"}}, "fields": "fontSize"}
    return [
        create_box(box_id, slide.id, source_line_box(deck.page, slide.elements, slide.backdrop)),
        {"updateShapeProperties": {"objectId": box_id, **anchor}},
        *_insert(Frame(box_id), 0, pieces),
        {"updateTextStyle": {"objectId": box_id, "textRange": {"type": "ALL"}, **size}},
    ]


def _add_notes(slide: Slide, edit: Edit) -> _Change:
    if _has_notes(slide, edit):
        return _Change(0, [])
    if slide.notes_id is None:
        raise TieoutError("no_notes", "This slide has no speaker notes to hold the quote. Type a note and try again.")
    index = slide.notes[-1].end if slide.notes else 0
    text = ("\n\n" if index else "") + "\n".join(citations.notes(edit))
    unlink = bool(slide.notes) and slide.notes[-1].touches_link(len(slide.notes[-1].block.text))
    return _Change(index, _insert(Frame(slide.notes_id), index, [Piece(text=text)], unlink=unlink))


def _has_notes(slide: Slide, edit: Edit) -> bool:
    entry = list(citations.notes(edit))
    lines = [paragraph.block.text for paragraph in slide.notes]
    return any(lines[start : start + len(entry)] == entry for start in range(len(lines)))


def _insert(frame: Frame, index: int, pieces: Sequence[Piece], *, unlink: bool = False) -> list[Json]:
    if not (text := citations.plain(pieces)):
        return []
    styles: list[tuple[Range, Json]] = [(Range(index, index + units(text)), {})] if unlink else []
    styles += [(indexes, {"link": {"url": url}}) for indexes, url in links_in(pieces, index)]
    return [
        {"insertText": {**target_of(frame), "insertionIndex": index, "text": text}},
        *(
            {"updateTextStyle": {**text_range(frame, indexes), "style": style, "fields": "link"}}
            for indexes, style in styles
        ),
    ]


def _replace(frame: Frame, replacement: Replacement) -> _Change:
    insertion = _insert(frame, replacement.at, [Piece(text=replacement.text)])
    deletions = ({"deleteText": text_range(frame, indexes)} for indexes in replacement.deletions)
    return _Change(replacement.at, [*insertion, *deletions])


def create_box(object_id: str, page_id: str, box: Box) -> Json:
    properties = element_properties(page_id, box)
    return {"createShape": {"objectId": object_id, "shapeType": "TEXT_BOX", "elementProperties": properties}}


def target_of(frame: Frame) -> Json:
    if frame.cell is None:
        return {"objectId": frame.object_id}
    return {"objectId": frame.object_id, "cellLocation": {"rowIndex": frame.cell[0], "columnIndex": frame.cell[1]}}


def text_range(frame: Frame, indexes: Range) -> Json:
    fixed = {"type": "FIXED_RANGE", "startIndex": indexes.start, "endIndex": indexes.end}
    return {**target_of(frame), "textRange": fixed}
