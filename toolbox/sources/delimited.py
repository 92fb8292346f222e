"""Tables whose cells are parted by a character: CSV files, and tables pasted with tabs or pipes."""

import csv
import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import lru_cache
from itertools import chain, islice, pairwise

from toolbox import limits
from toolbox.sources.blocks import Block, Content, Heading, Paragraph
from toolbox.sources.separators import Record, cell_text, table_in
from toolbox.sources.tables import wording
from toolbox.sources.tables.building import read_table
from toolbox.sources.tables.lines import CELL, Piece, TextLine, cell_at
from toolbox.text.sentences import tidy

_NOTE = re.compile(r"^(?:\W|(?:notes?|sources?|nb)\b)|[.:]$", re.I)
TITLE_RANK = -100
"""A table's own title ranks below every heading of the text."""


def read_csv(text: str, name: str) -> Content | None:
    records = table_in(text, is_called_csv=re.search(r"(?i)\.csv\b", name) is not None)
    if records is None:
        return None
    try:
        opening = list(islice(records, 2 * limits.NOTES.most))
        lines = _lines(chain(opening, records), is_file=True)
    except csv.Error:
        return None
    is_short = len(opening) < 2 * limits.NOTES.most
    kept = tuple(tuple(map(cell_text, cells)) for cells, raw in opening if raw) if is_short else ()
    widen_merged_headings(lines)
    return Content(list(exact_table(lines)), records=kept)


def table_blocks(rows: list[Record], *, has_header: bool = False) -> Iterator[Block]:
    lines = _lines(rows)
    if has_header and lines:
        lines[0].header = True
    widen_merged_headings(lines)
    return exact_table(lines)


def _lines(rows: Iterable[Record], *, is_file: bool = False) -> list[TextLine]:
    """The cells of a file have the addresses that a spreadsheet would give them."""
    lines = []
    for number, (cells, raw) in enumerate(rows, 1):
        pieces = []
        for column, cell in enumerate(cells):
            if text := cell_text(cell):
                piece = cell_at(text, column, indent=3 * (len(cell) - len(cell.lstrip())) if column == 0 else 0)
                piece.column = column_letters(column + 1) if is_file else ""
                pieces.append(piece)
        if pieces:
            lines.append(
                TextLine(pieces, exact=True, raw=tidy(raw) if len(pieces) > 1 else "", number=number * is_file)
            )
    return lines


@lru_cache(4096)
def column_letters(number: int) -> str:
    """ "AA" for 27."""
    higher, last = divmod(number - 1, 26)
    return (column_letters(higher) if higher else "") + chr(ord("A") + last)


def widen_merged_headings(lines: list[TextLine]) -> None:
    """A spreadsheet saves a merged heading in its first cell, and leaves the others empty."""
    is_at_the_top = True
    for at, (line, below) in enumerate(pairwise(lines)):
        if not (is_at_the_top and at < 8) and min(line.left, below.left) < CELL:  # a later header has an empty corner
            continue
        if any(wording.is_measure(piece.text) for piece in (*line.pieces, *below.pieces)):
            is_at_the_top = False
            continue
        spanning = [piece for piece in line.pieces if piece.left > lines[-1].left + CELL / 2]
        under = [piece for piece in below.pieces if spanning and piece.left >= spanning[0].left]
        starts_at_first_column = len(below.pieces) - len(under) <= 1
        if spanning and starts_at_first_column and len(under) >= 2 * len(spanning):
            for piece, end in zip(spanning, [*(p.left - 2 for p in spanning[1:]), below.right], strict=True):
                piece.right = end


def exact_table(lines: list[TextLine]) -> Iterator[Block]:
    """For true cells that may have been copied from elsewhere."""
    _restore_corner(lines)
    return placed_table(lines)


def placed_table(lines: list[TextLine]) -> Iterator[Block]:
    """For any format with true cells. Rows of one cell above and below the table are its titles and notes."""
    _repeat_outer_labels(lines)
    end = len(lines)
    while end and len(lines[end - 1].pieces) == 1 and not wording.is_figure(lines[end - 1].text):
        end -= 1
    for item in read_table(lines[:end]) if end else ():
        if isinstance(item, TextLine):
            block = Heading(item.text, TITLE_RANK) if _is_title(item, item is lines[0]) else Paragraph(item.text)
            yield replace(block, hidden=item.hidden)
        else:
            yield item
    yield from (Paragraph(line.text, hidden=line.hidden) for line in lines[end:])


def _repeat_outer_labels(lines: list[TextLine]) -> None:
    """A pivot table names a segment beside only the first of its rows. The others are not the whole company's."""
    names: list[Piece] = []
    for line in lines:
        count = next((at for at, piece in enumerate(line.pieces) if wording.is_measure(piece.text)), 0)
        if line.raw and count and not wording.is_total(line.pieces[0].text):
            outer = [name for name in names if name.right < line.left] if names and names[-1].right > line.left else []
            line.pieces[:0] = map(replace, outer)
            names = line.pieces[: len(outer) + count]
        else:
            names = []


def _restore_corner(lines: list[TextLine]) -> None:
    """Copying a table, or trimming what was pasted, loses its empty corner and shifts the header to the left."""
    if len(lines) < 2 or lines[0].left > CELL or max(line.right for line in lines) != lines[0].right + CELL:
        return
    header = lines[0].pieces
    if len(header) > 1 and all(wording.has_date(piece.text) for piece in header):
        lines[0].pieces = [replace(piece, left=piece.left + CELL, right=piece.right + CELL) for piece in header]


def _is_title(line: TextLine, is_first: bool) -> bool:
    """Titles of statistics and a survey's questions run long, so they need only not be a sentence or a note."""
    text = line.text
    if len(line.pieces) > 1 or text.startswith(("(", "Base:")):
        return False
    is_short = text.count(" ") < 14 and not wording.is_sentence(text)
    return is_short or ((is_first or "?" in text) and text.count(" ") < 60 and _NOTE.search(text) is None)
