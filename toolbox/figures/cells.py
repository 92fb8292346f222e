"""Reads a table's cells as figures: which line, which period, what unit and scale."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from decimal import Decimal
from functools import cached_property, lru_cache, partial

from toolbox.figures import notation, vocabulary
from toolbox.figures.amounts import find_amounts
from toolbox.figures.company import Company
from toolbox.figures.figure import NOTHING, Figure, Kind, settled
from toolbox.figures.labels import Label, read_label
from toolbox.figures.periods import Period
from toolbox.figures.quantity import Quantity, Unit
from toolbox.figures.units import Denomination, prevailing_power
from toolbox.figures.vocabulary import Terms, line_items, telling
from toolbox.sources.source import Cell, Row, Table
from toolbox.text import sentences

MOVEMENT = "#movement"
"""The basis of the "Inventories" in a cash flow statement, which is not the inventory."""

_DISCONTINUED = "#discontinued"
_CONTINUING = re.compile(r"\bcontinuing\b|\bexclud\w+ (?:\w+ ){0,4}discontinued", re.IGNORECASE)
_DATELINE = re.compile(r"^[A-Z][\w .]{2,30}, (?:\d\d? \w+|\w+\.? \d\d?,) \d{4}\s?[.–—-]")
"""A press release's "HAMBURG, 14 March 2024." dates no figure."""
_CENT = Decimal("0.01")
_HAS_A_FIGURE = re.compile(r"[$€£¥₹]\s?[1-9]|\d\s?%")


@dataclass(frozen=True, slots=True)
class Line:
    """A row, with what its cells have in common."""

    row: Row
    label: Label
    parents: tuple[Label, ...]


@dataclass(frozen=True, slots=True)
class CellFigure:
    figure: Figure
    cell: Cell
    series: Terms
    """Cells of one row with the same series are one thing in different periods."""
    is_bare: bool
    """No sign says that it is money, so it may be a count."""
    scale: str | None
    scale_is_assumed: bool
    item_is_implied: bool
    """Its line item comes from the table's title or lead-in, and not from its own row or column."""


class TableReader:
    """One source's tables. Labels are read at once, and cells only when a claim comes near them."""

    def __init__(
        self, tables: Sequence[Table], company: Company, decimal_comma: bool, currency: str | None, power: int = 0
    ) -> None:
        """`currency` and `power` are those that the source's text keeps to."""
        self.decimal_comma = decimal_comma
        self.currency = currency
        self.label = lru_cache(maxsize=50_000)(partial(read_label, company=company))
        self.tables = [ReadTable(table, self) for table in tables]
        stated = [table.denomination.power for table in self.tables if table.denomination.power]
        self.usual_power = prevailing_power(stated) or (power if set(stated) <= {power} else 0)
        """The scale of a table of money that states none, where the source keeps to one."""

    def column_periods(self) -> list[Period]:
        return [period for table in self.tables for period in table.column_periods()]


class ReadTable:
    def __init__(self, table: Table, reader: TableReader) -> None:
        self.table = table
        self._reader = reader
        self.corner = reader.label(table.corner)
        self.title = reader.label(table.headings[-1]) if table.headings else Label()
        # A sentence with figures of its own happens to stand above the table, and says nothing about it.
        introduction = [sentence for sentence in sentences(table.lead_in) if not _HAS_A_FIGURE.search(sentence)]
        self.lead_in = reader.label(_DATELINE.sub("", " ".join(introduction))[-300:])
        self.headings = tuple(reader.label(heading) for heading in table.headings)
        self.lines = list(self._lines())
        self.context = frozenset().union(*(label.terms for label in (self.corner, self.lead_in, *self.headings)))
        self.denomination = Denomination()
        for label in (self.corner, reader.label(table.lead_in), *reversed(self.headings)):
            self.denomination = self.denomination.filled_from(label.denomination)
        signs = [sign for row in table.rows for cell in row.cells if (sign := _currency_in(cell.text))]
        self._currency = self.denomination.currency or (signs[0] if signs else None)
        self._is_cash_flow = any("@operating cash flow" in line.label.terms for line in self.lines) and any(
            "@net profit" in line.label.terms or "@depreciation" in line.label.terms for line in self.lines
        )

    @cached_property
    def _is_in_whole_units(self) -> bool:
        """In such a table, a sum with cents is a price and not so many millions."""
        return any(re.search(r"\d,\d{3}(?!\.)", cell.text) for row in self.table.rows for cell in row.cells)

    @cached_property
    def _is_per_share(self) -> bool:
        """In a bridge from one EPS to another, "Restructuring 0.07" is so much a share."""
        has_eps = any("@earnings per share" in line.label.terms for line in self.lines[:1] + self.lines[-1:])
        cells = [cell.text for row in self.table.rows for cell in row.cells if "%" not in cell.text]
        return has_eps and all(re.search(r"(?<![\d,])\d\d?\.\d\d\b|^\D*$", text) for text in cells)

    @cached_property
    def _is_of_discontinued_operations(self) -> bool:
        """Its "Sales" are those of a business that was sold."""
        introduction = " ".join(list(sentences(self.table.lead_in))[-1:])
        said = f"{self.table.corner} {introduction} {' '.join(self.table.headings[-1:])}"
        rest = " ".join((said, *(row.label for row in self.table.rows)))
        # Its introduction may be lost on the page before, but it runs from sales down to their profit.
        first, last = self.lines[0].label.terms, self.lines[-1].label.terms
        runs_down_to_it = vocabulary.REVENUE in first and _DISCONTINUED in last and bool(last & vocabulary.PROFITS)
        return (runs_down_to_it or _DISCONTINUED in self._reader.label(said).terms) and not _CONTINUING.search(rest)

    def column(self, cell: Cell) -> Label:
        return self._reader.label(" ".join(cell.headings))

    def column_periods(self) -> list[Period]:
        columns = {self.column(cell) for row in self.table.rows for cell in row.cells}
        return [self._in_full(column.period) for column in columns if column.period]

    def figures(self, line: Line) -> Iterator[CellFigure]:
        dated: Label | None = None
        for position, cell in enumerate(line.row.cells):
            column = self.column(cell)
            if column.is_change and not (column.period and column.period.year) and dated and dated.period:
                column = replace(column, period=self._changed_period(line, position, column, dated))
            elif column.period:
                dated = column
            amounts = find_amounts(cell.text, decimal_comma=self._reader.decimal_comma)
            if (
                len(amounts) == 1
                and len(cell.text) - (amounts[0].end - amounts[0].lead) <= 14
                and "note" not in column.terms
            ):
                yield self._figure(line, cell, column, amounts[0].quantity)

    def _lines(self) -> Iterator[Line]:
        above = Label()
        parents: tuple[Label, ...] = ()
        for row in self.table.rows:
            label = self._reader.label(row.label)
            # A subtotal does not end a block with a scale of its own, such as "Connections ('000)".
            is_in_block = any(p.denomination.power and not p.denomination.currency for p in parents)
            if row.parents or not is_in_block or any(_currency_in(cell.text) for cell in row.cells):
                parents = tuple(self._reader.label(parent) for parent in row.parents)
            if not telling(label.terms) and (label.share_of or label.is_change):
                # "% of revenue" and "Growth" are about the line above.
                label = replace(label, terms=label.terms | above.terms)
            else:
                above = label
            yield Line(row, label, parents)

    def _changed_period(self, line: Line, position: int, column: Label, dated: Label) -> Period | None:
        """An undated change follows either the two years that it compares, or the later of them."""
        earlier = [self.column(cell) for cell in line.row.cells[max(0, position - 4) : position]]
        run = [label.period for label in earlier if label.period and label.period.year and not label.is_change]
        ends_table = all(self.column(cell).is_change for cell in line.row.cells[position:])
        alternates = any(label.is_change for label in earlier[-2:-1]) and not earlier[-1].is_change
        changes = [cell for cell in line.row.cells if cell.headings == line.row.cells[position].headings]
        if alternates or (len(changes) > 1 and not ends_table):
            return dated.period
        if len(changes) > 1:
            return None if column.period is None else column.period
        same_length = [period for period in run if dated.period and period.months == dated.period.months]
        return max(same_length, key=lambda period: (period.year or 0, period.month or 0), default=dated.period)

    def _in_full(self, period: Period) -> Period:
        for label in (self.corner, self.lead_in, self.title):
            if label.period and not (label.period.month and period.month and label.period.month != period.month):
                # A lead-in that names both the quarter and the half year does not say which this column is.
                ambiguous = label is self.lead_in and re.search(r"\band (?:six|nine|twelve)\b", self.table.lead_in)
                period = period if ambiguous else period.filled_from(label.period)
        return period

    def _figure(self, line: Line, cell: Cell, column: Label, printed: Quantity) -> CellFigure:
        labels = (line.label, *reversed(line.parents), column)
        is_change = column.is_change or (line.label.is_change and not line_items(line.label.terms) - self.context)
        printed = self._with_unit(printed, cell, labels)
        if printed.unit in (Unit.PERCENT, Unit.POINTS):
            is_change |= any(label.is_change for label in (*labels, self.corner)) or printed.unit is Unit.POINTS
        kind = Kind.CHANGE if is_change else Kind.LEVEL
        subject, context = self._subject(line, column, printed.unit, kind)
        if printed.unit is Unit.PERCENT and subject & vocabulary.GROWTH_RATES:
            kind = Kind.CHANGE

        denomination = Denomination()
        for label in labels:
            denomination = denomination.filled_from(label.denomination)
        is_count = printed.unit is Unit.NUMBER and any(label.is_count for label in labels)
        quantity, scale, assumed = self._scaled(printed, subject, denomination, is_count)
        is_loss = line.label.is_loss and bool(subject & vocabulary.SIGNED)
        period: Period | None = None
        for label in (column, *labels[:-1]):
            period = period.filled_from(label.period) if period and label.period else period or label.period
        share_of = next((label.share_of for label in (*labels, self.corner) if label.share_of), NOTHING)
        figure = Figure(
            quantity=-abs(quantity) if is_loss and kind is Kind.LEVEL else quantity,
            kind=kind,
            subject=subject,
            narrowing=telling(line.label.terms | column.terms),
            share_of=share_of if printed.unit in (Unit.PERCENT, Unit.POINTS) else NOTHING,
            context=context,
            period=self._in_full(period or Period()) if period or self._names_one_period() else None,
            base=column.base,
            is_prior=column.is_prior and not (column.period and column.period.year),
            is_forecast=column.is_forecast or self.corner.is_forecast or self.title.heads_a_forecast,
            is_loss=is_loss,
        )
        is_implied = not any(line_items(label.terms) for label in labels)
        return CellFigure(figure, cell, telling(column.terms), printed.unit is Unit.NUMBER, scale, assumed, is_implied)

    def _names_one_period(self) -> bool:
        return any(label.period and not label.base for label in (self.corner, self.lead_in, self.title))

    def _subject(self, line: Line, column: Label, unit: Unit, kind: Kind) -> tuple[Terms, Terms]:
        """A row that names no line item, such as "Europe", takes the nearest one above it."""
        subject = line.label.terms | column.terms
        for parent in reversed(line.parents):
            has_item = line_items(parent.terms)
            subject |= vocabulary.bases(parent.terms) if has_item and line_items(subject) else parent.terms
            if "@earnings per share" in parent.terms and subject & vocabulary.PROFITS:
                subject |= {"#per share"}
        if not line_items(subject):
            naming = (label for label in (self.corner, self.title, self.lead_in) if len(line_items(label.terms)) == 1)
            if above := next(naming, None):
                subject |= line_items(above.terms) | above.per
        if "@capex" in subject:  # "Purchases of property, plant and equipment (PP&E)"
            subject -= {"@property and equipment"}
        stocks = line_items(line.label.terms) & subject & vocabulary.STOCKS
        if (self._is_cash_flow and stocks - {"@cash"}) or (stocks and line.label.is_change and kind is Kind.LEVEL):
            subject |= {MOVEMENT}
        if unit in (Unit.MONEY, Unit.NUMBER) and self._is_per_share:
            subject |= {"#per share"}
        if self._is_of_discontinued_operations:
            subject |= {_DISCONTINUED}
        context = self.context.union(*(parent.terms for parent in line.parents))
        return settled(subject, unit, kind), context

    def _with_unit(self, printed: Quantity, cell: Cell, labels: tuple[Label, ...]) -> Quantity:
        if printed.unit is not Unit.NUMBER:
            return printed
        for label in (labels[0], labels[-1]):
            if label.points_power is not None:
                return replace(printed.times_ten_to(label.points_power), unit=Unit.POINTS)
        # Many tables print the % on the first row only.
        beside = [other.text for row in self.table.rows for other in row.cells if other.headings == cell.headings]
        down_the_column = (
            "%" in beside[0] and len(beside) <= len(self.table.rows) and not any(map(_currency_in, beside))
        )
        stated = any(label.in_percent for label in labels) or (self.corner.in_percent and not self._currency)
        if (stated or down_the_column) and abs(printed.value) < 1000:
            return replace(printed, unit=Unit.PERCENT)
        return printed

    def _scaled(
        self, printed: Quantity, subject: Terms, own: Denomination, is_count: bool
    ) -> tuple[Quantity, str | None, bool]:
        """The quantity in whole units, its scale in words, and whether that scale is only assumed."""
        if printed.unit not in (Unit.NUMBER, Unit.MONEY) or printed.power:
            return printed, None, False
        currency = own.currency or printed.currency or (None if is_count else self._currency)
        has_cents = printed.unit is Unit.MONEY and printed.step == _CENT and self._is_in_whole_units
        per_unit = bool(subject & vocabulary.UNSCALED) or "#per share" in subject or has_cents
        # In a table of money, "in millions" is not said of the number of shops.
        is_exempt = per_unit or (is_count and self._currency is not None)
        power = own.power if own.power is not None and (own.power < 0 or not per_unit) else None
        if power is None and not is_exempt:
            power = self.denomination.power
        assumed = power is None and not per_unit
        if assumed and currency:
            power = self._reader.usual_power
        if not currency and not is_count and (power or per_unit or line_items(subject)):
            currency = self._reader.currency
        quantity = replace(printed.times_ten_to(power or 0), currency=currency)
        return quantity, Denomination(currency, power).in_words() if power else None, assumed


def _currency_in(text: str) -> str | None:
    sign = re.match(r"[(\-−]?([A-Z]{0,3}[$€£¥₹₩])", text)
    return notation.CURRENCY_SIGNS.get(sign[1]) if sign else None
