"""The figures that a source states, each placed in time and in its segment, with the evidence for it."""

import re
from collections.abc import Hashable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property

from toolbox.checking.results import Evidence
from toolbox.figures.cells import TableReader
from toolbox.figures.clauses import Clause
from toolbox.figures.figure import NOTHING, Figure, Kind
from toolbox.figures.fiscal import Calendar, Time
from toolbox.figures.periods import Period, find_periods
from toolbox.figures.prose import Reader, Sentence
from toolbox.figures.quantity import Unit
from toolbox.figures.segments import SOME_SEGMENT, Segments, name_in
from toolbox.figures.vocabulary import Terms, line_items, telling
from toolbox.sources.source import Source

_OF_A_SEGMENT = re.compile(r"(?:segment|divisional)\b", re.IGNORECASE)
_OF_THE_COMPANY = re.compile(r"\btotal (?:company|group)\b", re.IGNORECASE)
_REPORTS_A_RESULT = re.compile(r"\b(?:was|were|had|\w+ased)\b")


@dataclass(frozen=True, slots=True, eq=False)
class Fact:
    """A figure that the source states."""

    figure: Figure
    time: Time | None
    base: Time | None
    evidence: Evidence
    setting: Terms
    """The segment whose section of the report it stands in."""
    series: Hashable
    """Facts of one series are one thing in different periods."""
    table: int | None = None
    label: str = ""
    row: str = ""
    """The row's own label, without its parents."""
    clause: Clause | None = None
    passage: int | None = None
    may_be_count: bool = False
    scale_is_assumed: bool = False
    item_is_implied: bool = False
    title: str = ""
    """The headings that it stands under."""


class Facts:
    """A row or sentence is read when a claim first comes near it."""

    def __init__(
        self, source: Source, tables: TableReader, reader: Reader, calendar: Calendar, segments: Segments
    ) -> None:
        self._source = source
        self._tables = tables
        self._reader = reader
        self._calendar = calendar
        self._segments = segments
        self._in_lines: dict[tuple[int, int], list[Fact]] = {}
        self._in_passages: dict[int, list[Fact]] = {}

    def in_line(self, place: tuple[int, int]) -> list[Fact]:
        """`place` is the number of the table, and of the row in it."""
        if place not in self._in_lines:
            self._in_lines[place] = list(self._read_line(place))
        return self._in_lines[place]

    def in_passage(self, number: int) -> list[Fact]:
        if number not in self._in_passages:
            sentence = self._reader.read(self._source.passages[number].text)
            self._in_passages[number] = [self._prose_fact(number, sentence, clause) for clause in sentence.figures]
        return self._in_passages[number]

    def quote(self, first: int, last: int | None = None) -> Evidence:
        passages = self._source.passages[first : (last or first) + 1]
        return self._evidence(" ".join(passage.text for passage in passages), passages[0].page)

    def _evidence(self, quote: str, page: int | None) -> Evidence:
        return Evidence(quote=quote, source=self._source.name, source_id=self._source.id, page=page)

    def _read_line(self, place: tuple[int, int]) -> Iterator[Fact]:
        table = self._tables.tables[place[0]]
        line = table.lines[place[1]]
        row = self._evidence(line.row.quote, line.row.page)
        named = table.lead_in.terms if "segment" in table.lead_in.terms else NOTHING
        setting = self._segments.under((*table.table.headings, table.table.corner)) or self._segments.only_one_in(named)
        if not setting and _OF_A_SEGMENT.match(line.row.label):
            setting = SOME_SEGMENT
        # A row labelled only by its year is told from the others by its parents, every one of which counts.
        keys = NOTHING.union(
            *(name_in(parent.terms) for parent in line.parents if line.label.period and not line.label.terms)
        )
        for read in table.figures(line):
            figure, column = read.figure, " ".join(read.cell.headings)
            time = self._column_time(figure.period, figure.is_forecast)
            if table.title.is_forecast and (time is None or time.end > (self._calendar.latest or 0)):
                figure = replace(figure, is_forecast=True)
            yield Fact(
                figure=replace(figure, scope=keys or self._segments.only_one_in(figure.subject), places=keys),
                time=self._year_before(time) if figure.is_prior else time,
                base=self._column_time(figure.base, figure.is_forecast),
                evidence=row.model_copy(update={"cell": read.cell.text, "column": column or None, "scale": read.scale}),
                setting=NOTHING if _OF_THE_COMPANY.search(f"{line.row.label} | {column}") else setting,
                series=(place, read.series),
                table=place[0],
                label=", ".join(filter(None, (*line.row.parents, line.row.label))),
                row=line.row.label,
                may_be_count=read.is_bare,
                scale_is_assumed=read.scale_is_assumed,
                item_is_implied=read.item_is_implied,
                title=", ".join(table.table.headings[-2:]),
            )

    def _year_before(self, time: Time | None) -> Time:
        return (time or Time(self._calendar.latest or 0)).year_before()

    def _column_time(self, period: Period | None, is_forecast: bool) -> Time | None:
        if period is None or period == Period():
            return None
        if self._calendar.is_interim and period == Period(period.year) and not is_forecast:
            # In a quarterly report, a bare "2023" is the part of that year which the report covers.
            time = self._calendar.place(replace(period, to_date=True))
            return time and Time(time.end)
        return self._calendar.place(period)

    def _prose_fact(self, number: int, sentence: Sentence, clause: Clause) -> Fact:
        passage, figure = self._source.passages[number], sentence.figures[clause]
        period = figure.period
        if period is None or not (period.year and (period.months or not self._calendar.is_interim)):
            around = self._period_around(number)
            period = period.filled_from(around) if period and around else period or around
        time = self._calendar.place(period) if period else None
        if figure.is_prior and not figure.is_forecast:
            time = self._year_before(time)
        headings = frozenset().union(*(self._tables.label(heading).terms for heading in passage.headings[-3:]))
        title = self._tables.label("".join(passage.headings[-1:]))
        is_forecast = figure.is_forecast or title.heads_a_forecast
        is_forecast |= self._tables.label(self._list_intro(number)).is_forecast
        figure = self._with_antecedent(figure, number)
        quantity = figure.quantity
        is_unscaled = quantity.unit is Unit.MONEY and not quantity.power and quantity.step >= 1
        if is_unscaled:  # some reports say "amounts in millions" once, and then write "$3,588"
            stated = (self._tables.label(heading).denomination.power for heading in reversed(passage.headings))
            quantity = quantity.times_ten_to(next(filter(None, stated), self._prose_power))
        return Fact(
            figure=replace(figure, quantity=quantity, context=figure.context | headings, is_forecast=is_forecast),
            time=time,
            base=self._calendar.place_base(figure.base, time)
            if figure.base and figure.kind is not Kind.LEVEL
            else None,
            evidence=self.quote(number),
            setting=self._segments.under(passage.headings),
            series=(number, figure.narrowing | line_items(figure.subject) or telling(figure.subject)),
            clause=clause,
            passage=number,
            scale_is_assumed=is_unscaled,
            title=", ".join(passage.headings[-2:]),
        )

    @cached_property
    def _prose_power(self) -> int:
        """The tables' usual scale, in a source whose prose hardly ever states one."""
        amounts = [m[1] for p in self._source.passages for m in re.finditer(r"[$€£]\d[\d,.]*( ?[mb]|)", p.text)]
        is_silent = len(amounts) >= 20 and sum(map(bool, amounts)) < 0.2 * len(amounts)
        return self._tables.usual_power if is_silent else 0

    def _list_intro(self, number: int) -> str:
        """The "Our goals are:" above a list item, with nothing between them that reports a result."""
        passages = self._source.passages
        for passage in reversed(passages[max(0, number - 6) : number + 1]):
            if passage.headings != passages[number].headings or _REPORTS_A_RESULT.search(passage.text):
                break
            if ":" in passage.text:
                return passage.text.rpartition(":")[0]
        return ""

    def _period_around(self, number: int) -> Period | None:
        """The period that a sentence's paragraph or headings have set."""
        passages = self._source.passages
        earlier = [p.text for p in passages[max(0, number - 3) : number] if p.paragraph == passages[number].paragraph]
        for text in (*earlier[:1], *reversed(passages[number].headings[-3:])):
            periods = [m.period for m in find_periods(text) if m.period.year or m.period.months or m.period.to_date]
            if periods and len({period.months for period in periods} - {None}) <= 1:
                return periods[0]
        return None

    def _with_antecedent(self, figure: Figure, number: int) -> Figure:
        """A sentence that begins with "It" is about whatever the sentence before was."""
        passages = self._source.passages
        if not number or not passages[number].text.startswith(("It ", "They ")):
            return figure
        earlier = next(iter(self._reader.read(passages[number - 1].text).figures.values()), None)
        if earlier is None:
            return figure
        return replace(figure, scope=figure.scope | earlier.scope, context=figure.context | earlier.narrowing)
