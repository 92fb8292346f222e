"""From the lines of a table to rows whose cells know their headings."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace

from toolbox.sources.blocks import Grid, Paragraph
from toolbox.sources.source import Row
from toolbox.sources.tables import wording
from toolbox.sources.tables.columns import Column, columns_of, columns_under
from toolbox.sources.tables.finding import table_regions
from toolbox.sources.tables.finishing import finished_rows, is_long_format
from toolbox.sources.tables.headings import head_columns
from toolbox.sources.tables.lines import TextLine
from toolbox.sources.tables.rows import Groups, WholeRow, whole_rows
from toolbox.sources.tables.sections import TableSection, sections_of

_MOST_WORDS_IN_A_CELL = 25


@dataclass(slots=True)
class _Frame:
    """What a table hands on to its next part."""

    columns: list[Column] = field(default_factory=list)
    corner: str = ""
    groups: Groups = field(default_factory=Groups)


def with_tables_read(lines: list[TextLine]) -> Iterator[TextLine | Grid | Paragraph]:
    """The lines in order, with each run of them that is a table replaced by it."""
    done = 0
    for start, end in table_regions(lines):
        yield from lines[done:start]
        yield from read_table(lines[start:end])
        done = end
    yield from lines[done:]


def read_table(lines: list[TextLine]) -> Iterator[TextLine | Grid | Paragraph]:
    """A grid for each header in it. Titles come back as lines, and prose that was only laid out in cells as such."""
    last = _Frame()
    for section in sections_of(lines):
        yield from section.before
        if section.before:
            last.corner = ""
        if not any(entry.cells for entry in section.body) or _is_no_table(section):
            yield from (entry.line for entry in (*section.header, *section.body))
            continue
        last = _frame_of(section, last)
        starts = [piece.left for entry in section.body if entry.label for piece in entry.line.pieces[1:2]]
        rows = whole_rows(section.body, min(starts, default=last.columns[0].left))
        if _is_prose(rows):
            yield from (Paragraph(entry.line.text, entry.line.page) for entry in section.header)
            yield from (Paragraph(row.quote, row.lines[0].page, hidden=row.lines[0].hidden) for row in rows)
        elif second := _second_stub(last.columns, rows):
            yield from _side_by_side(section, rows, last, second)
        else:
            yield _grid(section, rows, last)


def _is_no_table(section: TableSection) -> bool:
    """One line with a gap in it, or numbered paragraphs whose first lines passed for a header."""
    if not section.header:
        return len(section.body) == 1 and not section.body[0].has_figures
    cells = [cell.text for entry in section.header if not entry.line.exact for cell in entry.cells]
    is_wordy = any(text.count(" ") > 15 and not wording.is_scale_note(text) for text in cells)
    return is_wordy and not any(sum(wording.is_figure(cell.text) for cell in entry.cells) > 1 for entry in section.body)


def _is_prose(rows: list[WholeRow]) -> bool:
    cells = [cell.text for row in rows for cell in row.cells]
    is_long = any(text.count(" ") >= _MOST_WORDS_IN_A_CELL for text in cells)
    clauses = sum(not row.label and len(row.cells) == 2 and row.cells[1].text.count(" ") > 12 for row in rows)
    return (is_long and sum(map(wording.is_figure, cells)) < len(cells) / 4) or clauses > len(rows) / 2


def _frame_of(section: TableSection, last: _Frame) -> _Frame:
    columns = columns_of(section.header, section.body)
    notes = head_columns(section.header, columns)
    corner = " ".join([entry.label.text for entry in section.header if entry.label] + notes)
    above = _matching_columns(columns, last.columns)
    if above and not any(column.headings for column in columns):
        for column, earlier in zip(columns, above, strict=True):
            column.headings = earlier.headings
        return _Frame(columns, corner or last.corner, Groups() if section.header else last.groups)
    if above and all(wording.is_unit(text) for column in columns for text in column.headings):
        for column, earlier in zip(columns, above, strict=True):
            column.headings = _in_new_unit(earlier, column.headings, last.columns)
        return _Frame(columns, corner or last.corner, Groups() if corner or section.before else last.groups)
    if above and len(columns) > 1 and len({column.headings for column in columns}) <= len(columns) / 2:
        for column, earlier in zip(columns, above, strict=True):
            column.headings += _still_in_force(earlier, column.headings, last.columns)
    return _Frame(columns, corner or (last.corner if above and wording.is_scale_note(last.corner) else ""))


def _matching_columns(columns: list[Column], earlier: list[Column]) -> list[Column]:
    """For each column, the one that it lies under in the table's last part; nothing unless all of them do."""
    if not earlier:
        return []
    for shift in (0, earlier[-1].right - columns[-1].right) if len(columns) == len(earlier) else (0,):
        found = [[e for e in earlier if e.left < c.right + shift and c.left + shift < e.right] for c in columns]
        if all(len(match) == 1 for match in found) and len({match[0] for match in found}) == len(columns):
            return [match[0] for match in found]
    return []


def _in_new_unit(earlier: Column, unit: tuple[str, ...], all_earlier: list[Column]) -> tuple[str, ...]:
    """A row of units in mid-table replaces only the units above: those known as such, or a last one that all share."""
    kept = [text for text in earlier.headings if not wording.is_unit(text)]
    is_shared = all(column.headings[-1:] == earlier.headings[-1:] for column in all_earlier)
    if len(kept) == len(earlier.headings) > 1 and is_shared and not wording.has_date(kept[-1]):
        kept.pop()
    return (*kept, *unit) if unit else earlier.headings


def _still_in_force(earlier: Column, new: tuple[str, ...], all_earlier: list[Column]) -> tuple[str, ...]:
    """A spanning heading in mid-table replaces the spanning one above, and leaves each column its own."""
    said = " ".join(new)

    def is_replaced(text: str) -> bool:
        if wording.names_period(said):
            return (wording.has_date(said) and wording.has_date(text) and any(map(str.isdigit, said))) or (
                wording.has_duration(said) and wording.has_duration(text)
            )
        return all(text in column.headings for column in all_earlier) and not wording.names_period(text)

    return tuple(text for text in earlier.headings if not is_replaced(text))


def _second_stub(columns: list[Column], rows: list[WholeRow]) -> Column | None:
    """The "Uses" of "Sources | £m | Uses | £m": a column of words, after which the same headings come again."""
    at = next((at for at, column in enumerate(columns) if not (column.has_measures and column.headings)), 0)
    before, after = columns[:at], columns[at + 1 : 2 * at + 1]
    is_repeated = [(each.headings, True) for each in before] == [(each.headings, each.has_measures) for each in after]
    is_so = at and is_repeated and columns[at].headings and all(row.lines[0].exact for row in rows)
    return columns[at] if is_so else None


def _side_by_side(section: TableSection, rows: list[WholeRow], frame: _Frame, stub: Column) -> Iterator[Grid]:
    left = [replace(row, cells=[cell for cell in row.cells if cell.right <= stub.left]) for row in rows]
    right = [
        replace(row, label=label.text, indent=0, cells=[cell for cell in row.cells if cell.left >= stub.right])
        for row in rows
        for label in row.cells
        if columns_under(label, [stub])
    ]
    left = [own for own, row in zip(left, rows, strict=True) if own.cells or not row.cells]
    yield replace(_grid(section, left, frame), text=_text(section, rows))
    yield replace(_grid(section, right, _Frame(frame.columns, " ".join(stub.headings))), text="")


def _text(section: TableSection, rows: list[WholeRow]) -> str:
    return "\n".join([entry.line.text for entry in section.header] + [row.quote for row in rows])


def _grid(section: TableSection, rows: list[WholeRow], frame: _Frame) -> Grid:
    filled = [row for row in rows if row.cells]
    rules_mark_sums = sum(row.overlined for row in filled) < 0.6 * len(filled)
    built: list[Row] = []
    is_long = is_long_format(frame.columns)
    for row in rows:
        if row.cells:
            parents = frame.groups.place(row, is_sum=rules_mark_sums and row.overlined)
            built += finished_rows(row, parents, frame.columns, is_long=is_long)
        elif not built and row.label.startswith("(") and row.label.endswith(")"):
            frame.corner = f"{frame.corner} {row.label}".strip()
        elif row.label:
            frame.groups.open_group(row)
    labels = [entry.label for entry in section.header if entry.label]
    is_titled = len(labels) == 1 and labels[0].bold and labels[0].text == frame.corner
    return Grid(tuple(built), frame.corner, _text(section, rows), bold_corner=is_titled)
