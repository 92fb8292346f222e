"""Splitting each line of a table into its label and its cells."""

import re
from collections.abc import Container
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import pairwise

from toolbox.sources.tables import wording
from toolbox.sources.tables.lines import CELL, WIDEST_SPACE, Piece, TextLine, joined

_SAMPLE = 200
_LEADER = re.compile(r"(?:\s?\.){4,}|…{2,}")
_TELEPHONE = re.compile(r"\+\d\d?(?: \d+){3}|\(\d{3}\) \d{3}-\d{4}")
_SPACE_IN_FIGURE = re.compile(r"(?<=[$€£¥₹(])\s+|\s+(?=[)%])")


@dataclass(slots=True)
class LabelledLine:
    line: TextLine
    label: Piece | None
    cells: list[Piece]

    @property
    def has_figures(self) -> bool:
        return any(wording.is_figure(cell.text) for cell in self.cells)


@dataclass(frozen=True, slots=True)
class Stub:
    """The part of a table's width that holds the row labels."""

    left: float
    right: float

    def holds(self, piece: Piece, line: TextLine) -> bool:
        if line.exact:
            return piece.left < self.right - 2
        return piece.left < (self.left + self.right) / 2 or piece.right < self.right - 4 * line.size


def entries_of(lines: list[TextLine]) -> list[LabelledLine]:
    filled = {piece.left for line in lines if line.exact for piece in line.pieces if piece.text[-1].isdigit()}
    units = _unit_columns(lines)
    rows = [cells_of(line, filled, units) for line in lines]
    stub = stub_of(rows, exact=bool(lines) and lines[0].exact)
    entries = []
    for line, pieces in zip(lines, rows, strict=True):
        labelled = bool(pieces) and stub.holds(pieces[0], line)
        entries.append(LabelledLine(line, pieces[0] if labelled else None, pieces[labelled:]))
    return entries


def _unit_columns(lines: list[TextLine]) -> set[float]:
    """Those in which a row has a word just before a figure. A "$" in one is that row's unit, and not its first cell."""
    pairs = (pair for line in lines[:_SAMPLE] if line.exact for pair in pairwise(line.pieces[1:]))
    return {word.left for word, figure in pairs if word.text[-1].isalpha() and wording.is_measure(figure.text)}


def stub_of(rows: list[list[Piece]], *, exact: bool = False) -> Stub:
    filled = [row for row in rows if len(row) > 1]
    body = [row for row in filled if any(wording.is_figure(piece.text) for piece in row[1:])] or filled
    if not body:
        return Stub(0, float("inf"))
    margin = min(row[0].left for row in body)
    labelled = [row for row in body if not (wording.is_measure if exact else wording.is_figure)(row[0].text)]
    if not labelled and len(body) > 2 and all(re.fullmatch(r"\d\d?\.?", row[0].text) for row in body):
        labelled = body
    if not labelled and exact and _has_two_axes(filled):
        labelled = [row for row in body if row[0].left < margin + CELL / 2]
    if not labelled:
        return Stub(margin - CELL, margin - CELL)
    first_cell = min(row[1].left for row in labelled)
    return Stub(margin, min(first_cell, max(row[0].right for row in labelled)) if exact else first_cell)


def _has_two_axes(rows: list[list[Piece]]) -> bool:
    """Figures down the side are labels if the corner over them is empty, or has a scale running from it."""
    top = rows[0]
    return top[0].left > rows[-1][0].right or wording.is_evenly_stepped([piece.text for piece in top[1:]])


def cells_of(line: TextLine, filled: Container[float] = (), units: Container[float] = ()) -> list[Piece]:
    """Its pieces, with figures that stood close together parted and signs that stood apart joined to theirs.

    `filled` has the left edges of columns that hold numbers. An "x" in one is a withheld figure and not a multiple.
    """
    if all(not piece.words and _is_whole(piece.text) for piece in line.pieces):
        return line.pieces[:]
    if line.exact:
        return _cells_of(line, filled, units)
    if line.cells is None:
        line.cells = _cells_of(line, (), ())
    return line.cells[:]


def _cells_of(line: TextLine, filled: Container[float], units: Container[float]) -> list[Piece]:
    pieces = [part for piece in line.pieces for part in _parted(piece, line)]
    cells: list[Piece] = []
    opener = ""
    for at, piece in enumerate(pieces):
        text = piece.text
        following = pieces[at + 1].text if at + 1 < len(pieces) else ""
        after_figure = bool(cells) and wording.is_figure(cells[-1].text)
        is_a_unit = bool(line.raw) and piece.left in units and text.isalpha()
        is_before_a_figure = wording.is_figure(following) or following == "(" or (is_a_unit and following.isdigit())
        if wording.OPENER.fullmatch(text) and is_before_a_figure:
            opener += text
            cells += [piece] * is_a_unit  # "GBP" names its row, as "count" does the next.
        elif after_figure and wording.CLOSER.fullmatch(text) and not (text == "x" and piece.left in filled):
            cells[-1] = _with_signs(cells[-1], after=f" {text}")
        elif not (cells and _is_stray_mark(text, after_figure)):
            # A heading may be in the cell over the currency sign alone.
            left = pieces[at - 1].left if opener and line.exact and pieces[at - 1].left not in units else piece.left
            has_signs = opener or (" " in text and (piece.stored or wording.is_figure(text)))
            cells.append(_with_signs(replace(piece, left=left), opener) if has_signs else piece)
            opener = ""
    return _with_ranges_joined(cells)


@lru_cache(4096)
def _is_whole(text: str) -> bool:
    """It needs nothing cut from it or joined to it, as is true of nearly every cell of a long download."""
    is_sign = wording.OPENER.fullmatch(text) or wording.CLOSER.fullmatch(text) or text in ("to", ".")
    return not (is_sign or _is_stray_mark(text, True) or ".." in text or ". ." in text) and _closed_up(text) == text


def _is_stray_mark(text: str, after_figure: bool) -> bool:
    return re.fullmatch(r"(?:\([a-z]\))+|\d\)|[$*†‡]+" if after_figure else r"(?:\([a-z]\))+", text) is not None


def _with_signs(piece: Piece, before: str = "", after: str = "") -> Piece:
    text, stored = (each and _closed_up(before + each + after) for each in (piece.text, piece.stored))
    return replace(piece, text=text, stored=stored)


def _closed_up(text: str) -> str:
    return _SPACE_IN_FIGURE.sub("", text) if wording.is_figure(text) else text


def _with_ranges_joined(cells: list[Piece]) -> list[Piece]:
    for at in range(len(cells) - 2, 0, -1):
        if at + 1 < len(cells) and cells[at].text == "to" and wording.is_figure(cells[at - 1].text):
            cells[at - 1 : at + 2] = [joined(cells[at - 1 : at + 2])]
    return cells


def _parted(piece: Piece, line: TextLine) -> list[Piece]:
    """Tight columns leave no more than a space between figures, or between a label and the first of them."""
    words = [word for word in piece.words if word.text.strip(".…")]
    if len(words) < 2 or _TELEPHONE.search(piece.text):
        text = _LEADER.sub("", piece.text).strip() if ".." in piece.text or ". ." in piece.text else piece.text
        return [piece if text == piece.text else replace(piece, text=text)] if text.strip(".") else []
    groups = [[words[0]]]
    numeric = [_is_numeric(word.text) for word in words]
    for at in range(1, len(words)):
        if all(numeric[at:]) and _starts_cell(words[at - 1], words[at], numeric[at - 1], line.size):
            groups.append([])
        groups[-1].append(words[at])
    return [
        replace(part, text=_LEADER.sub("", part.text)) if _LEADER.search(part.text) else part
        for part in map(joined, groups)
    ]


def _is_numeric(word: str) -> bool:
    return wording.is_figure(word) or bool(wording.OPENER.fullmatch(word) or wording.CLOSER.fullmatch(word))


def _starts_cell(before: Piece, word: Piece, after_number: bool, size: float) -> bool:
    if wording.CLOSER.fullmatch(word.text):
        return False
    if (
        word.left - before.right > WIDEST_SPACE * size
        or wording.OPENER.fullmatch(word.text)
        or before.text.endswith("..")
    ):
        return before.text not in ("to", "-", "–")
    is_range = {before.text, word.text} & {"-", "–"}
    is_spaced_thousands = re.fullmatch(r"[-−(]?\d{1,3}", before.text) and re.match(r"\d{3}(?!\d|,\d{3})", word.text)
    return after_number and not is_range and not is_spaced_thousands
