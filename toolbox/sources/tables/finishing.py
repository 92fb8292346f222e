"""Making a row's record: its cells with their headings, and the label that they really belong to."""

import re
from dataclasses import replace
from functools import lru_cache

from toolbox.sources.source import Cell, Row
from toolbox.sources.tables import wording
from toolbox.sources.tables.columns import Column, columns_under, headings_of
from toolbox.sources.tables.rows import WholeRow

_ASIDE = re.compile(r"\b(?:units?|uom|currency|notes?|comments?|source|scale)\b", re.I)
_VALUE = re.compile(r"(?:obs[_ ]?)?value", re.I)
_UNIT = re.compile(r"units?|uom|scale", re.I)


def is_long_format(columns: list[Column]) -> bool:
    """One value to a row, after several keys that mean little without their headings."""
    values = [at for at, column in enumerate(columns) if column.has_measures]
    headings = [" ".join(columns[at].headings) for at in values]
    if len(values) == 1 and values[0] > 1 and not wording.has_date(headings[0]):
        return True
    return any(at > 1 and _VALUE.fullmatch(heading) for at, heading in zip(values, headings, strict=True))


def finished_rows(row: WholeRow, parents: tuple[str, ...], columns: list[Column], *, is_long: bool) -> list[Row]:
    first = row.lines[0]
    label, quote = wording.without_marks(row.label), wording.quotable(row.quote)
    whole = Row(
        label=label,
        parents=parents,
        cells=_cells(row, columns),
        quote=quote,
        page=first.page,
        sheet=first.sheet,
        number=first.number,
        hidden=first.hidden,
    )
    if first.raw and is_long and label:
        return [whole]
    if first.raw:
        edge = next((column.left for column in columns if column.has_measures), float("inf"))
        before_measures = {piece.text for piece in row.cells if piece.right < edge}
        return [_with_unit_in_label(_named_by_its_keys(whole, before_measures))]
    return [whole] if first.exact else _parted_at_second_label(whole)


@lru_cache(4096)
def _cell(text: str, headings: tuple[str, ...], stored: str, column: str, hidden: bool) -> Cell:
    """Rows share their equal cells, which are most of the cells in a long download."""
    return Cell(text, headings, stored, column, hidden)


def _cells(row: WholeRow, columns: list[Column]) -> tuple[Cell, ...]:
    """Under one heading, "3.4%", "-" and "4.2%" are a range, and a "(1)" after a figure is the mark of a note."""
    cells: list[Cell] = []
    for piece in row.cells:
        cell = _cell(piece.text, headings_of(piece, columns), piece.stored, piece.column, piece.hidden)
        if any(map(wording.has_unknown, cell.headings)) and not re.search(r"\d{4}", " ".join(cell.headings)):
            continue  # It would be taken for a figure of whatever period the table's title names.
        has_no_own_heading = bool(cells and cells[-1].headings) and cell.headings in (cells[-1].headings, ())
        if has_no_own_heading and all(column.only_marks for column in columns_under(piece, columns)):
            continue
        after_dash = len(cells) > 1 and cells[-1].text in ("-", "–")
        if after_dash and () != cell.headings == cells[-1].headings == cells[-2].headings:
            cells[-2:] = [replace(cells[-2], text=f"{cells[-2].text} {cells[-1].text} {cell.text}", stored="")]
        else:
            cells.append(cell)
    return tuple(cells)


def _with_unit_in_label(row: Row) -> Row:
    """A model gives each row's unit in a column of its own: "Revenue | £m | 120"."""
    units = [
        cell for cell in row.cells if _UNIT.fullmatch(" ".join(cell.headings)) and not wording.is_figure(cell.text)
    ]
    if len(units) != 1 or not row.label or units[0].text.isdigit():  # "2067" is a number of units
        return row
    rest = tuple(cell for cell in row.cells if cell is not units[0])
    if not (rest and (wording.is_figure(rest[0].text) or rest[0].text.isdigit())):
        return row
    return replace(row, label=f"{row.label} ({units[0].text})", cells=rest)


def _named_by_its_keys(row: Row, before_measures: set[str]) -> Row:
    """Saved data may name a row in several columns, as in "Acme,2022,480", or in one that is not the first."""
    worded = [cell for cell in row.cells if not wording.is_figure(cell.text)]
    if not row.label and len(worded) == 1 < len(row.cells):
        figures = tuple(cell for cell in row.cells if cell not in worded)
        return replace(row, label=worded[0].text, cells=figures)
    is_value = (cell.text not in before_measures or _is_a_value(cell) for cell in row.cells)
    count = next((at for at, found in enumerate(is_value) if found), 0)
    if not count or not all(map(_is_key, row.cells[:count])):
        return row
    names = (*row.parents, row.label, *(cell.text for cell in row.cells[:count]))
    headings = _joined(tuple(cell.headings for cell in row.cells[:count]))
    return replace(row, label=names[-1], parents=names[:-1], key_headings=headings, cells=row.cells[count:])


def _is_a_value(cell: Cell) -> bool:
    """Among names, "NA" is North America."""
    return cell.text != "NA" and (wording.is_figure if cell.headings else wording.is_measure)(cell.text)


@lru_cache(64)
def _joined(headings: tuple[tuple[str, ...], ...]) -> tuple[str, ...]:
    """One for all the rows of a long download."""
    return tuple(map(" ".join, headings))


def _is_key(cell: Cell) -> bool:
    heading = " ".join(cell.headings)
    if cell.text.isdigit():
        return heading.lower() in ("year", "fiscal year", "financial year", "fy", "period", "date")
    return not (wording.has_amount(cell.text) or wording.has_date(heading) or _ASIDE.search(heading))


def _parted_at_second_label(row: Row) -> list[Row]:
    """Where two tables stand side by side, the figures after the second label are not the first's."""
    for at, (before, cell, after) in enumerate(zip(row.cells, row.cells[1:], row.cells[2:], strict=False), 1):
        is_label = re.fullmatch(r"[A-Z]\D{3,} \D{3,}", cell.text)
        if is_label and wording.is_figure(before.text) and wording.is_figure(after.text):
            second = replace(row, label=cell.text, parents=(), cells=row.cells[at + 1 :])
            return [replace(row, cells=row.cells[:at]), second]
    return [row]
