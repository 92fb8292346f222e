"""Finding what the shim saw highlighted in a document.

Apps Script knows none of the API's indexes. It reports each paragraph by its text, its place in the tree and the
highlighted offsets in that text, which leaves out chips and footnote marks.
"""

from collections.abc import Iterator, Mapping
from typing import Any

from addon.edits import Span
from addon.hosts.anchoring import span_in
from addon.hosts.google_docs_reading import DocsParagraph, Document, Path, SegmentKind
from addon.hosts.google_file import Selection, SelectionBehindError, parse_selection
from addon.hosts.google_text import Range, Role, Run, letters_of, text_of, units
from toolbox.records import Record

# Google does not say which suggestions Apps Script shows, so each reading is tried.
_READINGS = (
    {Role.TYPED, Role.SUGGESTED, Role.STRUCK},
    {Role.TYPED, Role.SUGGESTED},
    {Role.TYPED, Role.STRUCK},
)
_SOFT_BREAKS = str.maketrans("\r\n", "\v\v")


class _Highlight(Record):
    segment: SegmentKind = "body"
    path: Path
    text: str
    start: int
    """In UTF-16 units, as is `end`."""
    end: int


class _DocsSelection(Selection):
    tab: str | None = None
    paragraphs: tuple[_Highlight, ...] = ()


def selected_spans(document: Document, selection: Mapping[str, Any]) -> list[Span]:
    reported = parse_selection(_DocsSelection, selection)
    by_text: dict[tuple[SegmentKind, str], list[tuple[DocsParagraph, list[Run]]]] = {}
    for paragraph in document.paragraphs:
        if reported.paragraphs and reported.tab in (None, paragraph.segment.tab):
            for text, runs in _readings(paragraph):
                by_text.setdefault((paragraph.segment.kind, text), []).append((paragraph, runs))

    # Apps Script cuts a highlight wherever a chip or a footnote mark interrupts it.
    extents: dict[str, list[int]] = {}
    for highlight in reported.paragraphs:
        text, start, end = _as_the_api_reads(highlight)
        if text[start:end].strip():
            paragraph, runs = _choose(by_text.get((highlight.segment, text), []), highlight.path)
            letters = list(letters_of(runs))
            first, last = paragraph.offsets(Range(letters[start].start, letters[end - 1].end))
            # A chip at either end of the paragraph goes with the text beside it.
            extent = (first if start else 0, last if end < len(text) else len(paragraph.block.text))
            extents.setdefault(paragraph.block.id, []).extend(extent)

    blocks = document.blocks
    spans = (span_in(blocks, b, min(extents[b.id]), max(extents[b.id])) for b in blocks if b.id in extents)
    return [span for span in spans if span.text.strip()]


def _readings(paragraph: DocsParagraph) -> Iterator[tuple[str, list[Run]]]:
    for roles in _READINGS:
        runs = [run._replace(role=Role.TYPED) for run in paragraph.runs if run.role in roles]
        yield text_of(runs), runs


def _as_the_api_reads(highlight: _Highlight) -> tuple[str, int, int]:
    """The paragraph's text and the highlight's offsets, in code points."""
    letters = list(letters_of([Run(highlight.text.translate(_SOFT_BREAKS), 0, units(highlight.text))]))
    start, end = (sum(letter.start < index for letter in letters) for index in (highlight.start, highlight.end))
    return text_of(letters), start, end


def _choose(twins: list[tuple[DocsParagraph, list[Run]]], path: Path) -> tuple[DocsParagraph, list[Run]]:
    """The text must match. The path only tells twins apart, whether or not Apps Script counts section breaks."""
    if len({paragraph.block.id for paragraph, _ in twins}) == 1:
        return twins[0]
    for counts_breaks in (False, True):
        for paragraph, runs in twins:
            top, *below = paragraph.path
            if path == (top + paragraph.breaks_before * counts_breaks, *below):
                return paragraph, runs
    raise SelectionBehindError
