"""Reads a table's cells as figures: which line, which period, what unit and scale."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from decimal import Decimal
from functools import cache, cached_property, partial
from itertools import pairwise

from toolbox.figures import identities, notation, vocabulary
from toolbox.figures.amounts import find_amounts
from toolbox.figures.company import Company
from toolbox.figures.figure import NOTHING, Figure, Kind, settled
from toolbox.figures.labels import Label, denomination_in, read_label
from toolbox.figures.periods import Period, find_periods
from toolbox.figures.quantity import Quantity, Unit
from toolbox.figures.subtotals import summed_in
from toolbox.figures.units import Denomination, prevailing_power, without_denomination
from toolbox.figures.vocabulary import Terms, line_items, telling
from toolbox.sources.source import Cell, Row, Table
from toolbox.sources.tables.wording import is_figure
from toolbox.text.sentences import sentences

_MOVEMENT = "#movement"
"""The basis of the "Inventories" in a cash flow statement, which is not the inventory."""

_DISCONTINUED = "#discontinued"
_CONTINUING = re.compile(r"\bcontinuing\b|\bexclud\w+ (?:\w+ ){0,4}discontinued", re.IGNORECASE)
_DATELINE = re.compile(r"^[A-Z][\w .]{2,30}, (?:\d\d? \w+|\w+\.? \d\d?,) \d{4}\s?[.–—-]")
"""A press release's "HAMBURG, 14 March 2024." dates no figure."""
_SIGNED_OFF = "/s/"
"""Nor does the day on which an auditor signed, just above the statements."""
_WORDS = re.compile(r"[^\W\d]{2}|[%$€£]")
_TIME_COLUMN = re.compile(r"year|period|date|time|month|quarter|^fy$", re.IGNORECASE)
UNIT_COLUMN = re.compile(r"^(?:units?(?:[ _](?:of )?measure)?|uom|scale|currency)$", re.IGNORECASE)
_ASIDE_COLUMN = re.compile(r"note|comment|remark|update|flag|extract|created|loaded", re.IGNORECASE)
_MINUS_AFTER = re.compile(r"^([\d.,]*\d)[-−]$")
"""As ledgers print a credit: "1,250-"."""
_LAST_YEAR = frozenset({"py", "ly"})
_SUMS_OF_MONEY = frozenset(
    word.term for word in vocabulary.words("costs, savings, value, fees, overheads, contribution, rent, wages, funding")
)
_PRICES = frozenset({"price", "asp"})
_LONGEST_KEY = 12
_SAMPLE = 50
_SPELLED_OUT = re.compile(r"[$€£](\d[\d,.]{2,}) (thousand|million|billion)")
_THOUSANDS = re.compile(r"\d{2,3},\d{3}|\d,\d{3},\d{3}")
_CENT = Decimal("0.01")
_HAS_A_FIGURE = re.compile(r"[$€£¥₹]\s?[1-9]|\d\s?%")


@dataclass(frozen=True, slots=True)
class ReadRow:
    """A row, with what its cells have in common."""

    row: Row
    label: Label
    parents: tuple[Label, ...]
    """With the cells that name it, as the columns of a data download do."""
    names: tuple[str, ...]
    """All that it is called, outermost first."""
    adds_to: Terms = NOTHING
    """The line item of the total beneath it, where it names none itself."""
    is_added_up: bool = False
    """So it is no ratio, though it be called "Yield"."""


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
    stored: Quantity | None = None
    """With the decimals that a workbook's format hides."""


class TableReader:
    """One source's tables. Labels are read at once, and cells only when a claim comes near them."""

    def __init__(
        self,
        tables: Sequence[Table],
        company: Company,
        decimal_comma: bool,
        currency: str | None,
        power: int = 0,
        day_first: bool | None = None,
        text: str = "",
    ) -> None:
        """`currency` and `power` are those that the source's `text` keeps to."""
        self._text, self._power = text, power
        self.decimal_comma = decimal_comma
        self.currency = currency
        self.label = cache(partial(read_label, company=company, day_first=day_first))
        self.tables = [ReadTable(table, self) for table in tables]

    @cached_property
    def usual_power(self) -> int:
        """The scale of a table of money that states none, where the source keeps to one."""
        stated = [table.denomination.power for table in self.tables if table.denomination.power]
        if usual := prevailing_power(stated) or (self._power if set(stated) <= {self._power} else 0):
            return usual
        return prevailing_power(filter(None, (t.denomination.power or t.power_elsewhere for t in self.tables)))

    @cached_property
    def scales_in_prose(self) -> dict[str, int]:
        """By its digits, the scale of each sum of money that the text spells out."""
        return {digits: notation.SCALES[scale] for digits, scale in _SPELLED_OUT.findall(self._text)}

    @cached_property
    def scales_elsewhere(self) -> dict[str, int]:
        """The same, with the longer figures of each table that states its scale."""
        stated = ((table.printed, table.denomination.power) for table in self.tables if table.currency)
        scales = {digits: power for printed, power in stated if power for digits in printed if len(digits) > 4}
        return scales | self.scales_in_prose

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
        introduction = [] if _SIGNED_OFF in table.lead_in else introduction
        self.lead_in = reader.label(_DATELINE.sub("", " ".join(introduction))[-300:])
        self.headings = tuple(reader.label(heading) for heading in table.headings)
        self.lines = list(self._lines())
        is_a_note = self.title.denomination.power and not self.title.period
        self._dating = (self.corner, self.lead_in, self.title, *(self.headings[-2:-1] if is_a_note else ()))
        """Whatever may say when its figures are for. A line that gives the scale may stand under the real title."""
        self.context = frozenset().union(*(label.terms for label in (self.corner, self.lead_in, *self.headings)))
        notes = (self.corner, reader.label(table.lead_in), *reversed(self.headings), *self._over_the_last_column())
        self.denomination = denomination_in(notes)
        signs = [sign for row in table.rows for cell in row.cells if (sign := _currency_in(cell.text))]
        self.currency = self.denomination.currency or (signs[0] if signs else None)
        """The one that it states itself."""
        self._is_cash_flow = any("@operating cash flow" in line.label.terms for line in self.lines) and any(
            "@net profit" in line.label.terms or "@depreciation" in line.label.terms for line in self.lines
        )

    def _over_the_last_column(self) -> Iterator[Label]:
        """A "(€ million)" that is set flush right, a line above the other headings, is said of all the columns."""
        *others, last = [cell.headings for cell in self.table.rows[0].cells if cell.headings] or [()]
        if others and len(last) > max(map(len, others)) and not re.search(r"\w", without_denomination(f"({last[0]})")):
            yield self._reader.label(f"({last[0]})")

    @cached_property
    def printed(self) -> set[str]:
        return {cell.text.strip("$€£() ") for row in self.table.rows[:_SAMPLE] for cell in row.cells}

    @cached_property
    def _power_in_prose(self) -> int:
        """Where the text says "$874 million" of its "874". In a long table, one such may be chance."""
        said = [power for power in map(self._reader.scales_in_prose.get, self.printed) if power]
        return said[0] if len(set(said)) == 1 and len(said) * 20 >= len(self.printed) else 0

    @cached_property
    def power_elsewhere(self) -> int:
        """Where the source gives several of its figures again with a scale, as they are or rounded."""
        known, long = self._reader.scales_elsewhere, list(filter(_THOUSANDS.fullmatch, self.printed))
        rounded = (f"{int(each.replace(',', '')) / 1000:,.1f}" for each in long)
        votes = Counter(
            [*(known[each] for each in long if each in known), *(known[r] - 3 for r in rounded if r in known)]
        )
        return next((power for power, count in votes.items() if count > max(2, 0.8 * votes.total())), 0)

    @cached_property
    def _unsigned(self) -> frozenset[tuple[str, ...]]:
        """Where a table marks its columns of money, those that have no mark and are called something else."""
        labels = {headings: self._reader.label(" ".join(headings)) for headings in self.columns}
        names = {headings: label.terms - vocabulary.FREE - vocabulary.GRAMMAR for headings, label in labels.items()}
        marked = {headings for headings, label in labels.items() if label.denomination.currency and names[headings]}
        if not self.denomination.in_words():
            marked |= {headings for headings, texts in self.columns.items() if _currency_in(texts[0])}
        of_money = {names[headings] for headings in marked}
        return frozenset(headings for headings, name in names.items() if marked and name and name not in of_money)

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

    @cached_property
    def _column_labels(self) -> set[Label]:
        return {self._reader.label(" ".join(headings)) for headings in self.columns.keys() - self._key_columns}

    @cached_property
    def _is_all_foreseen(self) -> bool:
        """Where some columns are marked as forecasts, the title is not about the others."""
        is_marked = any(label.is_forecast for label in self._column_labels)
        return (self.corner.is_forecast or self.title.heads_a_forecast) and not is_marked

    def holds_fractions(self, column: str | None) -> bool:
        """Whether its 0.61 is 61%."""
        texts = (text for headings, each in self.columns.items() if " ".join(headings) == column for text in each)
        return all(re.fullmatch(r"\D*|-?[01](?:\.\d+)?", text) for text in texts)

    def column_periods(self) -> list[Period]:
        ahead = self._column_labels
        foreseen = {each.period for each in ahead if each.is_forecast} - {e.period for e in ahead if not e.is_forecast}
        own = [replace(self._in_full(period), forecast=period in foreseen) for period in self._periods]
        is_under_a_date = any(label.period is None for label in ahead) and not self._is_all_foreseen
        titled = self._in_full(Period()) if is_under_a_date else Period()
        return own + [titled] * bool(titled.year and titled.through and titled.months)

    def figures(self, line: ReadRow) -> Iterator[CellFigure]:
        dated: Label | None = None
        for position, cell in enumerate(line.row.cells):
            column = self.column(cell)
            if column.is_change and not (column.period and column.period.year) and dated and dated.period:
                column = replace(column, period=self._changed_period(line, position, column, dated))
            elif column.period and column.period.year:
                dated = column
            elif dated and dated.period and cell.headings in self._repeated:
                column = replace(column, period=dated.period)
            elif column.period:
                dated = column
            if (cell.headings in self._key_columns and not is_figure(cell.text)) or cell.headings in self._settings:
                continue
            printed = _MINUS_AFTER.sub(r"-\1", cell.text)
            amounts = find_amounts(printed, decimal_comma=self._reader.decimal_comma)
            is_one_amount = len(amounts) == 1 and len(cell.text) - (amounts[0].end - amounts[0].lead) <= 14
            if is_one_amount and "note" not in column.terms:
                read = self._figure(line, cell, column, amounts[0].quantity)
                stored = find_amounts(cell.stored, decimal_comma=self._reader.decimal_comma) if cell.stored else []
                if len(stored) == 1:
                    exact = self._figure(line, cell, column, stored[0].quantity).figure.quantity
                    read = replace(read, stored=exact)
                yield read

    @cached_property
    def _repeated(self) -> frozenset[tuple[str, ...]]:
        """The headings that follow each year again, as "% of revenue" does, and that are of the year before them."""
        full = max((row.cells for row in self.table.rows[:_SAMPLE]), key=len, default=())
        after = Counter(b.headings for a, b in pairwise(full) if (period := self.column(a).period) and period.year)
        return frozenset(headings for headings, count in after.items() if count > 1)

    def _lines(self) -> Iterator[ReadRow]:
        above, named = Label(), ""
        parents: tuple[Label, ...] = ()
        rows = self.table.rows
        totals = summed_in(rows, self._reader.decimal_comma)
        closed = {rows[at].label for at in totals.values()}
        for number, row in enumerate(rows):
            if row.parents and row.parents[-1] in closed and number not in totals:
                row = replace(row, parents=row.parents[:-1])  # an indented cost is no part of the total above it
            label, keys = self._reader.label(row.label), [cell for cell in row.cells if self._is_a_key(cell)]
            # A subtotal does not end a block with a scale of its own, such as "Connections ('000)".
            is_in_block = any(p.denomination.power and not p.denomination.currency for p in parents)
            if row.parents or not is_in_block or any(_currency_in(cell.text) for cell in row.cells):
                parents = tuple(self._reader.label(parent) for parent in row.parents)
            is_a_rate = label.share_of or label.is_change or (not row.label and "%" in "".join(row.quote[-1:]))
            if not telling(label.terms) and is_a_rate:
                # "% of revenue", "Growth" and a crosstab's bare percentages are about the line above.
                label, name = replace(label, terms=label.terms | above.terms), f"{named} {row.label}".strip()
            else:
                above, named, name = label, row.label, row.label
            said = (f"({c.text})" if UNIT_COLUMN.search(" ".join(c.headings)) else c.text for c in keys)
            names = (*row.parents, *(cell.text for cell in keys), name)
            is_unnamed = number in totals and not any(line_items(each.terms) for each in (label, *parents))
            adds_to = line_items(self._reader.label(rows[totals[number]].label).terms) if is_unnamed else NOTHING
            yield ReadRow(row, label, (*parents, *map(self._reader.label, said)), names, adds_to, number in totals)

    def _is_a_key(self, cell: Cell) -> bool:
        return cell.headings in self._key_columns and cell.text.count(" ") < _LONGEST_KEY

    @cached_property
    def _key_columns(self) -> frozenset[tuple[str, ...]]:
        """Those that say what a row is: its country, its unit or its year, wherever they stand."""
        found = set()
        for headings, texts in self.columns.items():
            heading, sample = " ".join(headings), texts[:_SAMPLE]
            is_words = 2 * sum(_WORDS.search(text) is not None and not is_figure(text) for text in sample) > len(sample)
            is_time = _TIME_COLUMN.search(heading) and all(find_periods(text) for text in sample)
            is_unit = UNIT_COLUMN.search(heading) and not any(map(is_figure, sample))
            is_full = 2 * len(texts) > len(self.table.rows) and (is_time or is_words)
            is_dated = any(not is_time or each.period.year for each in find_periods(heading))
            if (is_unit or is_full) and not _ASIDE_COLUMN.search(heading) and not is_dated:
                found.add(headings)
        return frozenset(found)

    @cached_property
    def _settings(self) -> frozenset[tuple[str, ...]]:
        """The columns of a long download that hold a single digit and hardly vary, such as its number of decimals."""
        few = (headings for headings, texts in self.columns.items() if len(texts) > _SAMPLE and len(set(texts)) < 3)
        numbering = [("#",)] * (self.columns.get(("#",), [])[:3] == ["1", "2", "3"])
        return frozenset([*numbering, *(each for each in few if all(len(text) == 1 for text in self.columns[each]))])

    @cached_property
    def columns(self) -> dict[tuple[str, ...], list[str]]:
        columns = defaultdict(list)
        for row in self.table.rows:
            for cell in row.cells:
                columns[cell.headings].append(cell.text)
        return columns

    @cached_property
    def constants(self) -> frozenset[str]:
        """The names that every row has, and which so tell none from another."""
        names = (line.names for line in self.lines)
        return frozenset(self.lines[0].names).intersection(*names) if len(self.lines) > 3 else NOTHING

    def captions(self, line: ReadRow) -> dict[str, str]:
        """By each of its names, the heading of the column that the name stands in."""
        row = line.row
        first = [self.table.corner] * len(row.parents)
        moved = dict(
            zip(
                (row.label, *reversed(row.parents)),
                (*reversed(row.key_headings), self.table.corner, *first),
                strict=False,
            )
        )
        return moved | {cell.text: " ".join(cell.headings) for cell in row.cells if self._is_a_key(cell)}

    @cached_property
    def is_a_run_of_years(self) -> bool:
        """Each column is of the year after the one before it."""
        years = [self._reader.label(" ".join(headings)).period for headings in self.columns]
        follow = (a and b and a.year and a.year + 1 == b.year and not b.month for a, b in pairwise(years))
        return len(years) > 3 and all(follow)

    @cached_property
    def phases(self) -> frozenset[str]:
        """Headings that only group a run of years, as "Build" and "Steady state" do, and so name no other measure."""
        over = frozenset(heading for headings in self.columns for heading in headings[:-1])
        is_of_measures = any(line_items(self._reader.label(each).terms) for each in over)
        return over if self.is_a_run_of_years and len(over) > 1 and not is_of_measures else NOTHING

    @cached_property
    def has_years_in_its_names(self) -> bool:
        """As "2022 cohort" and "2023 cohort" have, where it is the columns that say when."""
        dated = [line.label for line in self.lines if line.label.period and telling(line.label.terms)]
        is_dated_above = all(label.is_change or (label.period and label.period.year) for label in self._column_labels)
        return is_dated_above and len({label.terms for label in dated}) < len({label.period for label in dated})

    def identity(self, line: ReadRow) -> tuple[str, ...]:
        """Its names, less those that follow from the others, as a country's code does from its name."""
        return tuple(name for at, name in enumerate(line.names) if (len(line.names), at) not in self._needless)

    @cached_property
    def _needless(self) -> set[tuple[int, int]]:
        paths, is_keyed = [line.names for line in self.lines], bool(self.table.rows[0].key_headings)
        return identities.needless(paths, has_key_columns=bool(self._key_columns), is_keyed=is_keyed)

    @cached_property
    def decisive(self) -> frozenset[tuple[tuple[str, ...], str]]:
        return identities.decisive(set(map(self.identity, self.lines)))

    def _is_under_a_percent_sign(self, cell: Cell, label: Label) -> bool:
        """A printed table may have the % on its first row only. In a data file, each cell has its own."""
        texts, first = self.columns[cell.headings], self.lines[0].label
        if cell.column or cell.headings not in self._percent_columns or label.is_count or label.measure:
            return False
        # Under "Gross margin 41%", the sign is that row's own, unless the column also ends with one.
        is_its_own = _is_a_rate(first) and not _is_a_rate(label) and "%" not in texts[-1]
        return not (is_its_own or label.denomination.in_words())

    @cached_property
    def _percent_columns(self) -> frozenset[tuple[str, ...]]:
        return frozenset(
            headings
            for headings, texts in self.columns.items()
            if "%" in texts[0] and len(texts) <= len(self.table.rows) and not any(map(_currency_in, texts))
            if not self.lines[0].label.in_percent
        )

    @cached_property
    def _months(self) -> int | None:
        """The length of a period that is named only by its month, where such periods follow one another."""
        named = [period for period in self._periods if period.month and not period.months]
        ends = sorted({12 * (p.year or 0) + (p.month or 0) for p in named if p.year or not p.day})
        gap = min((later - earlier for earlier, later in pairwise(ends)), default=0)
        return gap if gap == 1 or (gap == 3 and len(ends) > 2) else None

    @cached_property
    def _periods(self) -> list[Period]:
        labels = self._column_labels
        if not any(label.period for label in labels):
            labels = {label for line in self.lines for label in (line.label, *line.parents) if not telling(label.terms)}
        return [label.period for label in labels if label.period]

    def _changed_period(self, line: ReadRow, position: int, column: Label, dated: Label) -> Period | None:
        """An undated change follows either the two years that it compares, or the later of them."""
        earlier = [self.column(cell) for cell in line.row.cells[max(0, position - 4) : position]]
        run = [label.period for label in earlier if label.period and label.period.year and not label.is_change]
        ends_table = all(self.column(cell).is_change for cell in line.row.cells[position:])
        alternates = any(label.is_change for label in earlier[-2:-1]) and not earlier[-1].is_change
        changes = [cell for cell in line.row.cells if cell.headings == line.row.cells[position].headings]
        follows_a_pair = len(run) > 1 and not any(label.is_change for label in earlier[-2:])
        if follows_a_pair and len(changes) > 1 and not any(label.is_change for label in self._after(line, position)):
            run = run[-2:]
        elif alternates or (len(changes) > 1 and not ends_table):
            return dated.period
        elif len(changes) > 1:
            return column.period
        same_length = [period for period in run if dated.period and period.months == dated.period.months]
        return max(same_length, key=lambda period: (period.year or 0, period.month or 0), default=dated.period)

    def _after(self, line: ReadRow, position: int) -> list[Label]:
        return [self.column(cell) for cell in line.row.cells[position + 1 : position + 2]]

    def _in_full(self, period: Period) -> Period:
        """With what the table's titles say of it. One of a run of months is a month, whatever year they make up."""
        is_monthly = self._months == 1 and not any(each.period for each in (self.corner, self.lead_in))
        if period.month and not period.months and is_monthly:
            period = replace(period, months=1)
        for label in self._dating:
            if label.period and not (label.period.month and period.month and label.period.month != period.month):
                # A lead-in that names both the quarter and the half year does not say which this column is.
                is_unclear = label is self.lead_in and re.search(r"\band (?:six|nine|twelve)\b", self.table.lead_in)
                # Nor does the date on which a plan or an extract was made say when its years end.
                years = {each.year or 0 for each in self._periods}
                is_apart = label.period.year not in years or (label.period.year == min(years) and len(years) > 2)
                is_a_stamp = period.year and label.period.year and not label.period.months
                is_a_stamp = is_a_stamp and (is_apart or not label.period.day)
                is_of_its_year = period.to_date and label.period.months == 12 and not label.period.month
                said = replace(label.period, months=None) if is_of_its_year else label.period
                period = period if is_unclear or is_a_stamp else period.filled_from(said)
        return period

    def _figure(self, line: ReadRow, cell: Cell, column: Label, printed: Quantity) -> CellFigure:
        labels = (line.label, *reversed(line.parents), column)
        is_change = column.is_change or (line.label.is_change and not line_items(line.label.terms) - self.context)
        printed = self._with_unit(printed, cell, labels)
        if printed.unit in (Unit.PERCENT, Unit.POINTS):
            is_change |= any(label.is_change for label in (*labels, self.corner)) or printed.unit is Unit.POINTS
        is_an_answer = "?" in "".join(self.table.headings[-1:]) and not column.is_change  # "Price increase"
        kind = Kind.CHANGE if is_change and not is_an_answer else Kind.LEVEL
        subject = self._subject(line, column, printed.unit, kind)
        if printed.unit is Unit.PERCENT and subject & vocabulary.GROWTH_RATES:
            kind = Kind.CHANGE

        denomination = denomination_in(labels)
        is_count = printed.unit is Unit.NUMBER and any(
            label.measure
            or (label.is_count and (printed.step >= 1 or self.currency is None or label.denomination.power))
            for label in labels  # "Department stores" of 93.4 is their revenue
        )
        is_count |= printed.unit is Unit.NUMBER and line.label.is_a_ratio and not line.is_added_up
        is_unmarked = cell.headings in self._unsigned and not (line_items(subject) or subject & _SUMS_OF_MONEY)
        is_count |= printed.unit is Unit.NUMBER and printed.step >= 1 and is_unmarked
        # "Passengers (000s)", among sums in millions.
        has_its_own_scale = denomination.power not in (None, self.denomination.power) and not denomination.currency
        is_count |= (
            printed.unit is Unit.NUMBER and has_its_own_scale and self.currency is not None and not line_items(subject)
        )
        is_per_unit = {"#per share"} if any(label.per for label in labels) and denomination.power is None else NOTHING
        quantity, scale, assumed = self._scaled(printed, subject | is_per_unit, denomination, is_count)
        signed = line.label.terms & vocabulary.SIGNED
        is_loss = line.label.is_loss and bool(signed if quantity.currency else signed - {"@profit"})
        period: Period | None = None
        for label in (column, *labels[:-1]):
            period = period.filled_from(label.period) if period and label.period else period or label.period
        if period and period.month and not period.months:
            period = replace(period, months=self._in_full(period).months or self._months)
        share_of = next((label.share_of for label in (*labels, self.corner) if label.share_of), NOTHING)
        figure = Figure(
            quantity=-abs(quantity) if is_loss and kind is Kind.LEVEL else quantity,
            kind=kind,
            subject=subject,
            share_of=share_of if printed.unit in (Unit.PERCENT, Unit.POINTS) else NOTHING,
            period=self._in_full(period or Period()) if period or self._names_one_period() else None,
            base=column.base,
            is_prior=column.is_prior and not (column.period and column.period.year),
            is_forecast=column.is_forecast or self._is_all_foreseen,
            is_loss=is_loss,
        )
        is_implied = not any(line_items(label.terms) for label in labels)
        return CellFigure(
            figure, cell, telling(column.terms) - _LAST_YEAR, printed.unit is Unit.NUMBER, scale, assumed, is_implied
        )

    def _names_one_period(self) -> bool:
        return any(label.period and not label.base for label in self._dating)

    def _subject(self, line: ReadRow, column: Label, unit: Unit, kind: Kind) -> Terms:
        """A row that names no line item, such as "Europe", takes the nearest one above it."""
        subject = line.label.terms | column.terms | (NOTHING if line_items(column.terms) else line.adds_to)
        for parent in reversed(line.parents):
            has_item = line_items(parent.terms)
            subject |= vocabulary.bases(parent.terms) if has_item and line_items(subject) else parent.terms
            is_a_dividend = "@dividend per share" in parent.terms and "@dividends" in subject
            if is_a_dividend or ("@earnings per share" in parent.terms and subject & vocabulary.PROFITS):
                subject |= {"#per share"}
        if not line_items(subject):
            naming = (label for label in (self.corner, self.title, self.lead_in) if len(line_items(label.terms)) == 1)
            if above := next(naming, None):
                subject |= line_items(above.terms) | above.per
        if "@capex" in subject:  # "Purchases of property, plant and equipment (PP&E)"
            subject -= {"@property and equipment"}
        stocks = line_items(line.label.terms) & subject & vocabulary.STOCKS
        if (self._is_cash_flow and stocks - {"@cash"}) or (stocks and line.label.is_change and kind is Kind.LEVEL):
            subject |= {_MOVEMENT}
        if unit in (Unit.MONEY, Unit.NUMBER) and self._is_per_share:
            subject |= {"#per share"}
        if self._is_of_discontinued_operations:
            subject |= {_DISCONTINUED}
        return settled(subject, unit, kind)

    def _with_unit(self, printed: Quantity, cell: Cell, labels: tuple[Label, ...]) -> Quantity:
        if printed.unit is not Unit.NUMBER:
            return printed
        for label in (labels[0], labels[-1]):
            if label.points_power is not None:
                return replace(printed.times_ten_to(label.points_power), unit=Unit.POINTS)
        stated = any(label.in_percent for label in labels) or (self.corner.in_percent and not self.currency)
        if (stated or self._is_under_a_percent_sign(cell, labels[0])) and abs(printed.value) < 1000:
            return replace(printed, unit=Unit.PERCENT)
        if any(label.denomination.currency for label in labels):
            return printed
        if self.denomination.currency and self.denomination.power and any(line_items(each.terms) for each in labels):
            return replace(printed, measure=printed.measure or next(filter(None, (e.measure for e in labels)), None))
        measures = (label.measure for label in (*labels, self.corner, *reversed(self.headings), self.lead_in))
        return replace(printed, measure=printed.measure or next(filter(None, measures), None))

    def _scaled(
        self, printed: Quantity, subject: Terms, own: Denomination, is_count: bool
    ) -> tuple[Quantity, str | None, bool]:
        """The quantity in whole units, its scale in words, and whether that scale is only assumed."""
        if printed.unit not in (Unit.NUMBER, Unit.MONEY) or printed.power:
            return printed, None, False
        currency = own.currency or printed.currency or (None if is_count else self.currency)
        has_cents = printed.unit is Unit.MONEY and printed.step == _CENT and self._is_in_whole_units
        per_unit = bool(subject & vocabulary.UNSCALED) or "#per share" in subject or has_cents
        # In a table of money, "in millions" is not said of the number of shops.
        is_exempt = per_unit or (is_count and self.currency is not None)
        power = own.power if own.power is not None and (own.power < 0 or not per_unit) else None
        if power is None and not is_exempt:
            power = self.denomination.power
        assumed = power is None and not per_unit
        if assumed and currency and not (is_count or subject & _PRICES):
            power = self.power_elsewhere or self._reader.usual_power or self._power_in_prose
        if not currency and not is_count and not printed.measure and (power or per_unit or line_items(subject)):
            currency = self._reader.currency
        quantity = replace(printed.times_ten_to(power or 0), currency=currency)
        return quantity, Denomination(currency, power).in_words() if power else None, assumed


def _is_a_rate(label: Label) -> bool:
    return bool(label.share_of or label.is_change or label.terms & vocabulary.GROWTH_RATES)


def _currency_in(text: str) -> str | None:
    sign = re.match(r"[(\-−]?([A-Z]{0,3}[$€£¥₹₩])(?! ?/|$)", text)
    return notation.CURRENCY_SIGNS.get(sign[1]) if sign else None
