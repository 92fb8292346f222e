"""Telling header rows from the rest. Each new header starts a section, which becomes a table of its own."""

import re
from dataclasses import dataclass, field
from itertools import pairwise, takewhile

from toolbox.sources.tables import wording
from toolbox.sources.tables.entries import LabelledLine, cells_of, entries_of, stub_of
from toolbox.sources.tables.finding import is_title
from toolbox.sources.tables.lines import Piece, TextLine

_DATED_LABEL = re.compile(r"\b(?:date|life|term|maturit|payback|break-?even|founded|launch|opened)", re.I)
_COLUMN_LETTER = re.compile(r"^[A-Za-z]$|(?<=\()[A-Za-z](?=\)$)")
_MARKED_YEAR = re.compile(r"(?:19|20)\d\d(?:[-–]\d+)? ?[a-zA-Z]")
_MARKED_YEAR_OR_RUN = re.compile(rf"{_MARKED_YEAR.pattern}|[12]\d[-–][123]\d")
_TERM = re.compile(r"[\d.]+\s*(?:(?:[-–]|to)\s*[\d.]+\s*)?(?:year|month|day)s?")


@dataclass(slots=True)
class TableSection:
    before: list[TextLine] = field(default_factory=list)
    """Titles and notes that lay between this header and the last table."""
    header: list[LabelledLine] = field(default_factory=list)
    body: list[LabelledLine] = field(default_factory=list)


def sections_of(lines: list[TextLine]) -> list[TableSection]:
    entries = entries_of(lines)
    if _is_fact_sheet(lines):
        depth = lines[0].header and not wording.is_company_fact(lines[0].text)
        return [TableSection([], entries[:depth], entries[depth:])]
    if not any(_has_amounts(entry) for entry in entries):
        return [_worded_section(entries)]
    sections = [TableSection()]
    pending: list[LabelledLine] = []
    for at, entry in enumerate(entries):
        section = sections[-1]
        if not entry.cells:
            pending.append(entry)
            continue
        if _only_refers_to_columns(entry, section):
            section.body.append(LabelledLine(entry.line, None, []))
            continue
        if _is_header(entry, section, entries[at + 1 : at + 4], is_titled=bool(pending)):
            if section.body:
                section.body += _take_wrapped_ends(pending, section.body[-1])
                sections.append(section := TableSection())
            if section.header and _is_same_header(section.header[-1], pending, entry):
                section.header += pending
            else:
                section.before += [waiting.line for waiting in (*section.header, *pending)]
                section.header = []
            section.header.append(entry)
        else:
            if section.body and _starts_new_page(entry, section.body[-1]):
                sections.append(section := TableSection())
            section.body += [*pending, entry]
        pending = []
    sections[-1].body += pending
    return sections if lines[0].exact else [_split_again(section) for section in sections]


def _is_fact_sheet(lines: list[TextLine]) -> bool:
    """Labels beside their values. There, "Founded | 1994" does not head a column of figures for 1994."""
    is_paired = all(line.exact and len(line.pieces) <= 2 for line in lines)
    return is_paired and any(len(line.pieces) == 2 and wording.is_company_fact(line.text) for line in lines)


def _is_same_header(last: LabelledLine, between: list[LabelledLine], entry: LabelledLine) -> bool:
    if entry.line.exact:
        return True
    drop = entry.line.drop_from(last.line)
    return drop is not None and drop < 3.5 + len(between) and len(between) < 3


def _split_again(section: TableSection) -> TableSection:
    """Tables that lie one under another have titles between them, and labels that end at different places."""
    stub = stub_of([cells_of(entry.line) for entry in section.body])
    header = [entry.line for entry in section.header]
    alone = list(takewhile(lambda line: len(line.pieces) == 1, header))
    titles = max((at for at, line in enumerate(alone, 1) if is_title(line, stub)), default=0)
    if titles == len(header) and all(wording.names_period(line.text) for line in header):
        titles = 0
    entries = entries_of([*header[titles:], *(entry.line for entry in section.body)])
    depth = len(header) - titles
    return TableSection([*section.before, *header[:titles]], entries[:depth], entries[depth:])


def _worded_section(entries: list[LabelledLine]) -> TableSection:
    filled = [entry for entry in entries if entry.cells]
    depth = 0
    while depth < len(entries) - 1 and _looks_like_header(entries[depth]):
        depth += 1
    if not depth and len(filled) > 2 and all(len(cell.text) < 30 for cell in entries[0].cells):
        depth = len(entries[0].cells) > 1
    if all(_looks_like_header(entry) for entry in filled):
        depth = min(depth, 1)
    return TableSection([], entries[:depth], entries[depth:])


def _looks_like_header(entry: LabelledLine) -> bool:
    return bool(entry.cells) and (entry.line.header or not entry.label or all(cell.bold for cell in entry.cells))


def _has_amounts(entry: LabelledLine) -> bool:
    return entry.has_figures or any(wording.has_amount(cell.text) and len(cell.text) < 80 for cell in entry.cells)


def _only_refers_to_columns(entry: LabelledLine, section: TableSection) -> bool:
    """A crosstab letters its columns, and sets under a figure the letters of those that it differs from."""
    if entry.label or not section.body or entry.has_figures:
        return False
    marks = (_COLUMN_LETTER.search(cell.text) for above in section.header for cell in above.cells)
    letters = {mark[0].lower() for mark in marks if mark}
    return len(letters) > 1 and all(set(cell.text.lower()) <= {*letters, *" ,/"} for cell in entry.cells)


def _is_header(entry: LabelledLine, section: TableSection, following: list[LabelledLine], *, is_titled: bool) -> bool:
    if entry.line.exact and entry.has_figures and _figures_are_headings(entry, section, following, is_titled):
        return True
    if entry.line.header and not section.body:
        return not (entry.label and entry.has_figures)
    if entry.line.raw and section.header and _shares_keys(entry, [*section.body[-1:], *following[:1]]):
        return False
    if entry.label and (section.header or section.body) and _only_look_like_years(entry.cells):
        return False
    if entry.has_figures and not section.body and _is_header_with_unknowns(entry):
        return True
    if entry.has_figures:
        return _is_years_and_dashes(entry) or (
            not section.body and (_is_marked_years(entry) or _is_numbered_header(entry, following))
        )
    if not section.body:
        return not (entry.label and _is_worded_row(entry, section, following))
    last = next(row for row in reversed(section.body) if row.cells)
    if _carries_on(entry, last):
        return False
    return entry.line.header or _restarts(entry, last, following)


def _figures_are_headings(
    entry: LabelledLine, section: TableSection, following: list[LabelledLine], is_titled: bool
) -> bool:
    """Such as age bands, or the steps of a sensitivity table. Never where the columns are already told apart."""
    if section.body and entry.label and not is_titled:
        return False
    figures = [cell for cell in entry.cells if wording.is_figure(cell.text)]
    if not section.body and 2 * sum(_has_own_heading(cell, entry, section.header) for cell in figures) > len(figures):
        return False
    if entry.line.header and not section.body:
        return True
    below = next((row for row in following if row.has_figures), None)
    if not below or not below.label:
        return False
    if all(wording.is_band(cell.text) for cell in figures):
        measures = [cell for cell in below.cells if wording.is_measure(cell.text)]
        is_over_measures = all(any(cell.overlap(m.left, m.right) > 0 for m in measures) for cell in figures)
        return len(figures) > 1 and is_over_measures and not (section.body and len(figures) == len(entry.cells))
    texts = [cell.text for cell in entry.cells]
    is_scale = wording.is_evenly_stepped(texts) if entry.label else bool(wording.steps_between(texts))
    if section.body:
        return is_scale and is_titled and wording.is_measure(below.label.text)
    if entry.label:
        return is_scale and wording.is_measure(below.label.text)
    return is_scale or (bool(section.header) and all(text.isdigit() and len(text) < 3 for text in texts))


def _has_own_heading(cell: Piece, entry: LabelledLine, header: list[LabelledLine]) -> bool:
    """No other cell of its row has just the same headings over it."""

    def over(piece: Piece) -> list[Piece]:
        return [heading for above in header for heading in above.cells if heading.overlap(piece.left, piece.right) > 0]

    own = over(cell)
    return bool(own) and all(over(other) != own for other in entry.cells if other is not cell)


def _shares_keys(entry: LabelledLine, neighbours: list[LabelledLine]) -> bool:
    """A row of a download whose value is withheld, or looks like a year, still repeats the words of its neighbours."""
    if entry.has_figures or not entry.label:
        return False
    words = {(piece.left, piece.text) for piece in entry.line.pieces}
    return any(
        any(not wording.is_figure(cell.text) for cell in row.cells)
        and sum((piece.left, piece.text) in words for piece in row.line.pieces) > (0 if row.has_figures else 1)
        for row in neighbours
    )


def _only_look_like_years(cells: list[Piece]) -> bool:
    """A row can count 2010 staff and 1985 the year before. Years that head columns lie close together."""
    if not all(re.fullmatch(r"(?:19|20)\d\d", cell.text) for cell in cells):
        return False
    return any(abs(int(one.text) - int(other.text)) > 5 for one, other in pairwise(cells))


def _is_header_with_unknowns(entry: LabelledLine) -> bool:
    """A year that is a formula without its value, or a smudge, still heads its column."""
    known = [cell.text for cell in entry.cells if not wording.has_unknown(cell.text)]
    is_dated = 2 * sum(map(wording.has_date, known)) >= len(known) > 0
    return not any(map(wording.is_figure, known)) and (not entry.label or is_dated)


def _is_years_and_dashes(entry: LabelledLine) -> bool:
    if entry.label:
        return False
    years = [cell for cell in entry.cells if re.fullmatch(r"(?:19|20)\d\d", cell.text)]
    figures = [cell for cell in entry.cells if wording.is_figure(cell.text)]
    return len(years) > 1 and all(re.fullmatch(r"[-–—]|\(\d\)", cell.text) for cell in figures)


def _is_marked_years(entry: LabelledLine) -> bool:
    """After "2014" and "2015", "2016b" is a year with a note's letter and not billions, and "14-16" is a run."""
    figures = [cell.text for cell in entry.cells if wording.is_figure(cell.text)]
    years = sum(wording.has_date(cell.text) for cell in entry.cells if cell.text not in figures)
    marked = _MARKED_YEAR_OR_RUN if years + len(figures) == len(entry.cells) and years > 1 else _MARKED_YEAR
    return years >= len(figures) and all(map(marked.fullmatch, figures))


def _is_numbered_header(entry: LabelledLine, following: list[LabelledLine]) -> bool:
    """Headings can be bare numbers: product models, "1-3" over "years", or "3" under "Level"."""
    figures = [cell for cell in entry.cells if wording.is_figure(cell.text)]
    below = next((row for row in following if row.cells), None)
    if (
        entry.line.raw
        or not below
        or not all(re.fullmatch(r"\d{1,3}(?: ?[-–] ?\d\d?)?[ X*†]*", cell.text) for cell in figures)
    ):
        return False
    if not below.has_figures and len(figures) < len(entry.cells) <= len(below.cells):
        return True
    if not entry.label and (len(figures) > 1 or not below.has_figures):
        return not below.has_figures or below.label is not None
    worded = [cell for cell in entry.cells if cell not in figures and len(cell.text) > 3]
    return sum(_lines_up_with_figure(cell, below) for cell in worded) > 1


def _is_worded_row(entry: LabelledLine, section: TableSection, following: list[LabelledLine]) -> bool:
    """A first row such as "Net sales | about $11 billion", which has no plain figure to give it away."""
    assert entry.label
    if wording.is_scale_note(entry.label.text) or all(cell.bold for cell in entry.cells):
        return False
    if _has_amounts(entry):
        return bool(section.header) or not any(row.has_figures for row in following)
    if section.header and any(row.has_figures and _lacks_only_figures(entry, row) for row in following):
        return True
    header_is_complete = any(above.line.header for above in section.header)
    return header_is_complete and not any(wording.names_period(cell.text) for cell in entry.cells)


def _lacks_only_figures(entry: LabelledLine, row: LabelledLine) -> bool:
    """It has words just where `row` has, and nothing where `row` has figures."""
    worded = [cell for cell in row.cells if not wording.is_figure(cell.text)]
    return all(any(cell.overlap(other.left, other.right) > 0 for other in worded) for cell in entry.cells)


def _carries_on(entry: LabelledLine, last: LabelledLine) -> bool:
    """The second line of a worded cell."""
    return not entry.line.exact and (entry.line.drop_from(last.line) or 9) <= 1.6 and _lacks_only_figures(entry, last)


def _restarts(entry: LabelledLine, last: LabelledLine, following: list[LabelledLine]) -> bool:
    """Whether words in the middle of a table head what follows, or are a row like any other."""
    if _has_amounts(entry):
        return False
    if not entry.label or wording.is_scale_note(entry.label.text):
        return True
    is_between_figures = last.has_figures and any(row.has_figures for row in following)
    gives_terms = _DATED_LABEL.search(entry.label.text) or all(_TERM.fullmatch(cell.text) for cell in entry.cells)
    if not is_between_figures or gives_terms:
        return False
    under_figures = [cell for cell in entry.cells if _lines_up_with_figure(cell, last)]
    if any(wording.names_period(cell.text) for cell in entry.cells):
        return bool(under_figures) or (len(entry.cells) > 1 and not _lacks_only_figures(entry, last))
    stands_out = len(under_figures) > 1 or all(cell.bold for cell in entry.cells)
    return stands_out and any(len(cell.text) > 4 for cell in entry.cells)


def _lines_up_with_figure(cell: Piece, row: LabelledLine) -> bool:
    return any(wording.is_figure(other.text) and cell.overlap(other.left, other.right) > 0 for other in row.cells)


def _take_wrapped_ends(pending: list[LabelledLine], last: LabelledLine) -> list[LabelledLine]:
    if pending and not last.line.exact:
        line = pending[0].line
        drop = line.drop_from(last.line) or 9
        if drop < 0.8 or (drop < 1.5 and line.text[0].islower()):
            return [pending.pop(0)]
    return []


def _starts_new_page(entry: LabelledLine, last: LabelledLine) -> bool:
    return not entry.line.exact and entry.line.drop_from(last.line) is None
