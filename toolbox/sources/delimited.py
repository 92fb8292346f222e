"""Tables whose cells are parted by a character: CSV files, and tables pasted with tabs or pipes."""

import csv
import re
from collections import Counter
from collections.abc import Iterator

from toolbox.sources.blocks import Block, Heading, Paragraph
from toolbox.sources.tables import wording
from toolbox.sources.tables.building import read_table
from toolbox.sources.tables.lines import CELL, Line, cell_at
from toolbox.text import tidy

_SEPARATORS = "\t;|,"
_SAMPLE = 200
_TITLE_RANK = -100

Record = tuple[list[str], str]
"""A row's cells, and the text that they were read from."""


def read_csv(text: str) -> list[Block] | None:
    """None if it is not one table from top to bottom, give or take titles and notes."""
    stated = re.match(r'"?sep=(.)"?\n', text)
    lines = text[stated.end() if stated else 0 :].split("\n")
    fits = {separator: _fit(lines[:_SAMPLE], separator) for separator in (stated[1] if stated else _SEPARATORS)}
    separator = max(fits, key=lambda separator: fits[separator])
    if not fits[separator]:
        return None
    try:
        return list(table_blocks(list(records(lines, separator))))
    except csv.Error:
        return None


def records(lines: list[str], separator: str) -> Iterator[Record]:
    reader = csv.reader((line + "\n" for line in lines), delimiter=separator)
    start = 0
    for cells in reader:
        yield cells, " ".join(lines[start : reader.line_num]).strip(separator + " ")
        start = reader.line_num


def _fit(lines: list[str], separator: str) -> float:
    """How well the separator cuts the lines into equal rows of short cells, from 0 to 1."""
    try:
        rows = [cells for cells, _ in records(lines, separator) if "".join(cells).strip()]
    except csv.Error:
        return 0
    widths = Counter(len(row) for row in rows if len(row) > 1)
    if not widths or any(re.fullmatch(r"[\s|:]*-{3}[\s|:-]*", line) for line in lines):
        return 0
    width, count = max(widths.items(), key=lambda item: (item[1], item[0]))
    cells = [cell for row in rows if len(row) == width for cell in row[1:] if cell.strip()]
    figures = sum(wording.is_figure(cell.strip(' "')) for cell in cells)
    if separator in ",;":
        # Prose has a space after its commas, and a comma within a number has three digits after it.
        spaced = sum(cell[0] == " " and not wording.is_figure(cell.strip(' "')) for cell in cells)
        is_prose = spaced > len(cells) / 2 or (spaced and count < 3 and not figures)
        in_numbers = all(re.match(r"\d{3}\b| ", cell) for cell in cells)
        if is_prose or in_numbers:
            return 0
    is_table = count >= 2 and (figures or count >= 3) and (widths.total() >= 0.6 * len(rows) or len(rows) - count <= 5)
    return count / len(rows) + (separator != ",") * 0.3 if is_table and count >= widths.total() / 2 else 0


def table_blocks(rows: list[Record], *, has_header: bool = False) -> Iterator[Block]:
    lines = []
    for cells, raw in rows:
        pieces = [
            cell_at(text, column, indent=3 * (len(cell) - len(cell.lstrip())) if column == 0 else 0)
            for column, cell in enumerate(cells)
            if (text := _cell_text(cell))
        ]
        if pieces:
            lines.append(Line(pieces, exact=True, raw=tidy(raw) if len(pieces) > 1 else ""))
    if has_header and lines:
        lines[0].header = True
    _widen_merged_headings(lines)
    return exact_table(lines)


def _cell_text(cell: str) -> str:
    text = tidy(cell)
    return tidy(quoted[1]) if (quoted := re.fullmatch(r'=?"(.*)"', text)) else text


def _widen_merged_headings(lines: list[Line]) -> None:
    """A spreadsheet saves a merged heading in its first cell, and leaves the others empty."""
    for line, below in zip(lines[:8], lines[1:], strict=False):
        if any(wording.is_figure(piece.text) for piece in (*line.pieces, *below.pieces)):
            break
        spanning = [piece for piece in line.pieces if piece.left > lines[-1].left + CELL / 2]
        under = [piece for piece in below.pieces if spanning and piece.left >= spanning[0].left]
        starts_at_first_column = len(below.pieces) - len(under) <= 1
        if spanning and starts_at_first_column and len(under) >= 2 * len(spanning):
            for piece, end in zip(spanning, [*(p.left - 2 for p in spanning[1:]), below.right], strict=True):
                piece.right = end


def exact_table(lines: list[Line]) -> Iterator[Block]:
    """For any format with true cells. Rows of one cell above and below the table are its titles and notes."""
    end = len(lines)
    while end and len(lines[end - 1].pieces) == 1 and not wording.is_figure(lines[end - 1].text):
        end -= 1
    for item in (*(read_table(lines[:end]) if end else ()), *lines[end:]):
        if not isinstance(item, Line):
            yield item
        elif item not in lines[end:] and _is_title(item):
            yield Heading(item.text, _TITLE_RANK)
        else:
            yield Paragraph(item.text)


def _is_title(line: Line) -> bool:
    text = line.text
    return len(line.pieces) == 1 and text.count(" ") < 14 and text[0] != "(" and not wording.is_sentence(text)
