"""The parts into which a source divides its business, and which of them a heading or label names."""

import re
from collections.abc import Iterable, Iterator
from functools import cached_property

from toolbox.figures import vocabulary
from toolbox.figures.cells import ReadRow, ReadTable, TableReader
from toolbox.figures.figure import NOTHING
from toolbox.figures.vocabulary import REVENUE, Terms, line_items, telling
from toolbox.sources.source import Source

SOME_SEGMENT: Terms = frozenset({"segment"})
"""For a figure that is plainly a segment's, and so not the company's, though the name could not be found."""

_CALLED_A_SEGMENT = re.compile(r"\w (?:segment|division)$", re.IGNORECASE)
_ASIDE = re.compile(r"\([^()]*\d[^()]*\)")
"""As in "Valves (24% of sales)"."""
_LONGEST_NAME, _MOST_ROWS = 5, 100
_PROFITS = frozenset(
    {"@operating profit", "@ebitda", "@gross profit", "@contribution profit", "@profit", "@net profit"}
)


class Segments:
    """The names by which the source splits its revenue or operating profit, or which it calls segments."""

    def __init__(self, source: Source, tables: TableReader) -> None:
        self._tables, self._label = tables, tables.label
        outlines = {passage.headings for passage in source.passages} | {table.headings for table in source.tables}
        found = [tables.label(h).terms for outline in outlines for h in outline if _CALLED_A_SEGMENT.search(h)]
        found += [terms for table in tables.tables for line in table.lines for terms in _splits(table, line)]
        plain = (name_in(terms) for terms in found if not line_items(terms) and not vocabulary.bases(terms))
        self.names = frozenset(name for name in plain if 0 < len(name) <= _LONGEST_NAME)

    @cached_property
    def profit_centres(self) -> frozenset[Terms]:
        """Revenue is split in many ways, but profit by segment alone."""
        lines = ((table, line) for table in self._tables.tables for line in table.lines[:_MOST_ROWS])
        found = (terms for table, line in lines for terms in _splits_of_profit(table, line))
        return frozenset(name_in(terms) for terms in found) & self.names

    def only_one_in(self, terms: Terms) -> Terms:
        """Nothing where the terms name none, or several."""
        named = [name for name in self.names if name <= terms]
        widest = max(named, key=len, default=NOTHING)
        return widest if all(name <= widest for name in named) else NOTHING

    def under(self, headings: Iterable[str]) -> Terms:
        """The segment of the innermost heading that is mostly a segment's name."""
        for heading in reversed(list(headings)):
            terms = name_in(self._label(_ASIDE.sub("", heading)).terms)
            if (segment := self.only_one_in(terms)) and len(terms) < 2 * len(segment):
                return segment
        return NOTHING


def name_in(terms: Terms) -> Terms:
    """What is left of "Services Segment: Results of Operations" once the words of any report are gone."""
    return telling(terms) - line_items(terms) - vocabulary.OUTLINE


def _splits(table: ReadTable, line: ReadRow) -> Iterator[Terms]:
    """The columns and parents of a row of revenue, or the label of a row under a heading of revenue."""
    columns = [table.column(cell).terms for cell in line.row.cells]
    parents = [parent.terms for parent in line.parents]
    above = line_items(table.corner.terms.union(table.title.terms, table.lead_in.terms, *parents))
    is_under_revenue = REVENUE in above and above <= {REVENUE, "@operating profit"}
    if telling(line.label.terms) == {REVENUE}:
        yield from [*columns, *parents]
    elif is_under_revenue or any(telling(column) == {REVENUE} for column in columns):
        yield line.label.terms


def _splits_of_profit(table: ReadTable, line: ReadRow) -> Iterator[Terms]:
    columns = [table.column(cell).terms for cell in line.row.cells]
    parents = [parent.terms for parent in line.parents]
    if line.label.terms & _PROFITS:
        yield from [*columns, *parents, line.label.terms, table.corner.terms, table.title.terms]
    elif _PROFITS & table.corner.terms.union(*parents, *columns) or line_items(table.lead_in.terms) & _PROFITS:
        yield line.label.terms
