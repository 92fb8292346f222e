"""A source made ready for claims: whose it is, its calendar, and its passages and figures by their terms."""

import re
from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property

import bm25s
import numpy as np

from toolbox.checking.results import Evidence
from toolbox.figures import vocabulary
from toolbox.figures.amounts import uses_decimal_comma
from toolbox.figures.cells import Line, ReadTable, TableReader
from toolbox.figures.clauses import Clause
from toolbox.figures.company import company_of
from toolbox.figures.figure import NOTHING, Figure, Kind
from toolbox.figures.fiscal import Time, calendar_of
from toolbox.figures.labels import Label
from toolbox.figures.periods import Period, find_periods
from toolbox.figures.prose import Reader, Sentence
from toolbox.figures.quantity import Unit
from toolbox.figures.units import usual_currency
from toolbox.figures.vocabulary import REVENUE, Terms, line_items, telling
from toolbox.sources.source import Source

_PASSAGES_READ = 40
"""How many of the passages nearest to a claim have their figures read."""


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
    clause: Clause | None = None
    passage: int | None = None
    may_be_count: bool = False
    scale_is_assumed: bool = False
    item_is_implied: bool = False
    title: str = ""
    """The headings that it stands under."""


class Index:
    def __init__(self, source: Source) -> None:
        self.source = source
        self.company = company_of(source.title, source.text)
        decimal_comma = uses_decimal_comma(source.text)
        self._tables = TableReader(source.tables, self.company, decimal_comma, usual_currency(source.text))
        self.calendar = calendar_of(source.text, self._tables.column_periods())
        self.segments = frozenset(self._segments())
        numbered = {row.label for table in source.tables for row in table.rows if re.fullmatch(r"\d{3}", row.label)}
        numbered |= {
            h
            for t in source.tables
            for r in t.rows[:1]
            for c in r.cells
            for h in c.headings
            if re.fullmatch(r"\d{3}", h)
        }
        self.reader = Reader(self.company, decimal_comma, frozenset(numbered))

        self._lines: dict[str, list[tuple[int, int]]] = defaultdict(list)
        for t, table in enumerate(self._tables.tables):
            for r, line in enumerate(table.lines):
                for term in self._line_terms(table, line):
                    self._lines[term].append((t, r))
        self._cell_facts: dict[tuple[int, int], list[Fact]] = {}
        self._prose_facts: dict[int, list[Fact]] = {}

        self.passage_terms = [[word.term for word in self.company.words(passage.text)] for passage in source.passages]
        self._bm25 = bm25s.BM25()
        if any(self.passage_terms):
            headed = zip(self.passage_terms, source.passages, strict=True)
            corpus = [[*terms, *self._setting(passage.headings)] for terms, passage in headed]
            self._bm25.index(corpus, show_progress=False)

    @cached_property
    def terms(self) -> Terms:
        """Every term that the source uses."""
        return frozenset(self._lines).union(*self.passage_terms, self.company.terms(self.source.title))

    @cached_property
    def common_words(self) -> Terms:
        """The stems of what it writes in lower case, which are therefore no names."""
        uses = Counter(re.findall(r"(?<![\w./@])[a-z]{2,}\b(?!\.[a-z])", self.source.text))
        return frozenset(word.term for text, count in uses.items() if count >= 3 for word in vocabulary.words(text))

    @cached_property
    def label_terms(self) -> Terms:
        """The terms by which its tables tell one figure from another."""
        return frozenset(self._lines)

    @cached_property
    def is_report(self) -> bool:
        """A company's own account of a period, in which "we" is that company and "the year" is that period."""
        return bool(
            self.company.name and self.calendar.latest and self._lines.keys() & {REVENUE, "@net profit", "@assets"}
        )

    def frequency(self, term: str) -> int:
        """How many passages have it."""
        return self._frequencies[term]

    @cached_property
    def _frequencies(self) -> Counter[str]:
        return Counter(term for terms in self.passage_terms for term in set(terms))

    def label(self, text: str) -> Label:
        return self._tables.label(text)

    def passages_near(self, terms: Iterable[str], limit: int, *, with_digits: bool = False) -> list[int]:
        known = [term for term in terms if term in self._bm25.vocab_dict] if any(self.passage_terms) else []
        if not known:
            return []
        scores = self._bm25.get_scores(known)
        ranked = (int(i) for i in np.argsort(-scores, kind="stable")[: 5 * limit] if scores[i] > 0)
        return [i for i in ranked if not with_digits or _HAS_AMOUNT.search(self.source.passages[i].text)][:limit]

    def facts_near(self, terms: Terms) -> list[Fact]:
        """Every figure that could be about these terms."""
        wanted = telling(terms) | (vocabulary.PROFITS if "@profit" in terms else NOTHING)
        places = sorted({place for term in wanted for place in self._lines.get(term, ())})
        facts = [fact for place in places for fact in self._facts_in_line(place)]
        for passage in self.passages_near(sorted(terms - vocabulary.FREE), _PASSAGES_READ, with_digits=True):
            facts += self.facts_in_passage(passage)
        return facts

    def facts_in_passage(self, number: int) -> list[Fact]:
        if number not in self._prose_facts:
            sentence = self.reader.read(self.source.passages[number].text)
            self._prose_facts[number] = [self._prose_fact(number, sentence, clause) for clause in sentence.figures]
        return self._prose_facts[number]

    def quote(self, first: int, last: int | None = None) -> Evidence:
        passages = self.source.passages[first : (last or first) + 1]
        return self._evidence(" ".join(passage.text for passage in passages), passages[0].page)

    def _evidence(self, quote: str, page: int | None) -> Evidence:
        return Evidence(quote=quote, source=self.source.name, source_id=self.source.id, page=page)

    def _facts_in_line(self, place: tuple[int, int]) -> list[Fact]:
        if place not in self._cell_facts:
            self._cell_facts[place] = list(self._read_line(place))
        return self._cell_facts[place]

    def _read_line(self, place: tuple[int, int]) -> Iterator[Fact]:
        table = self._tables.tables[place[0]]
        line = table.lines[place[1]]
        row = self._evidence(line.row.quote, line.row.page)
        named = table.lead_in.terms if "segment" in table.lead_in.terms else NOTHING
        setting = self._setting((*table.table.headings, table.table.corner)) or self.only_segment(named)
        # A row labelled only by its year is told from the others by its parents, every one of which counts.
        keys = NOTHING.union(
            *(_name_in(parent.terms) for parent in line.parents if line.label.period and not line.label.terms)
        )
        for read in table.figures(line):
            figure, column = read.figure, " ".join(read.cell.headings)
            time = self._column_time(figure.period, figure.is_forecast)
            yield Fact(
                figure=replace(figure, scope=keys or self.only_segment(figure.subject), places=keys),
                time=self._year_before(time) if figure.is_prior else time,
                base=self._column_time(figure.base, figure.is_forecast),
                evidence=row.model_copy(update={"cell": read.cell.text, "column": column or None, "scale": read.scale}),
                setting=setting,
                series=(place, read.series),
                table=place[0],
                label=", ".join(filter(None, (*line.row.parents, line.row.label))),
                may_be_count=read.is_bare,
                scale_is_assumed=read.scale_is_assumed,
                item_is_implied=read.item_is_implied,
                title=", ".join(table.table.headings[-2:]),
            )

    def _year_before(self, time: Time | None) -> Time:
        return (time or Time(self.calendar.latest or 0)).year_before()

    def _column_time(self, period: Period | None, is_forecast: bool) -> Time | None:
        if period is None or period == Period():
            return None
        if self.calendar.is_interim and period == Period(period.year) and not is_forecast:
            # In a quarterly report, a bare "2023" is the part of that year which the report covers.
            time = self.calendar.place(replace(period, to_date=True))
            return time and Time(time.end)
        return self.calendar.place(period)

    def _prose_fact(self, number: int, sentence: Sentence, clause: Clause) -> Fact:
        passage, figure = self.source.passages[number], sentence.figures[clause]
        period = figure.period
        if period is None or not (period.year and (period.months or not self.calendar.is_interim)):
            around = self._period_around(number)
            period = period.filled_from(around) if period and around else period or around
        time = self.calendar.place(period) if period else None
        if figure.is_prior and not figure.is_forecast:
            time = self._year_before(time)
        headings = frozenset().union(*(self._tables.label(heading).terms for heading in passage.headings[-3:]))
        is_forecast = figure.is_forecast or any(
            self.label(text).is_forecast for text in (*passage.headings[-1:], self._list_intro(number))
        )
        if number and re.match(r"(?:It|They) ", passage.text):  # about whatever the sentence before was
            for earlier in self.facts_in_passage(number - 1)[:1]:
                figure = replace(
                    figure, scope=figure.scope | earlier.figure.scope, context=figure.context | earlier.figure.narrowing
                )
        quantity = figure.quantity
        is_unscaled = quantity.unit is Unit.MONEY and not quantity.power and quantity.step >= 1
        if is_unscaled:  # some reports say "amounts in millions" once, and then write "$3,588"
            stated = (self.label(heading).denomination.power for heading in reversed(passage.headings))
            quantity = quantity.times_ten_to(next(filter(None, stated), self._prose_power))
        return Fact(
            figure=replace(figure, quantity=quantity, context=figure.context | headings, is_forecast=is_forecast),
            time=time,
            base=self.calendar.place_base(figure.base, time) if figure.base and figure.kind is not Kind.LEVEL else None,
            evidence=self.quote(number),
            setting=self._setting(passage.headings),
            series=(number, figure.narrowing | line_items(figure.subject) or telling(figure.subject)),
            clause=clause,
            passage=number,
            scale_is_assumed=is_unscaled,
            title=", ".join(passage.headings[-2:]),
        )

    @cached_property
    def _prose_power(self) -> int:
        """The tables' usual scale, in a source whose prose hardly ever states one."""
        amounts = [m[1] for p in self.source.passages for m in re.finditer(r"[$€£]\d[\d,.]*( ?[mb]|)", p.text)]
        is_silent = len(amounts) >= 20 and sum(map(bool, amounts)) < 0.2 * len(amounts)
        return self._tables.usual_power if is_silent else 0

    def _list_intro(self, number: int) -> str:
        """The "Our goals are:" above a list item, with nothing between them that reports a result."""
        passages = self.source.passages
        for passage in reversed(passages[max(0, number - 6) : number + 1]):
            if passage.headings != passages[number].headings or re.search(
                r"\b(?:was|were|had|\w+ased)\b", passage.text
            ):
                break
            if ":" in passage.text:
                return passage.text.rpartition(":")[0]
        return ""

    def _period_around(self, number: int) -> Period | None:
        """The period that a sentence's paragraph or headings have set."""
        passages = self.source.passages
        earlier = [p.text for p in passages[max(0, number - 3) : number] if p.paragraph == passages[number].paragraph]
        for text in (*earlier[:1], *reversed(passages[number].headings[-3:])):
            periods = [m.period for m in find_periods(text) if m.period.year or m.period.months]
            if periods and len({period.months for period in periods} - {None}) <= 1:
                return periods[0]
        return None

    def _setting(self, headings: tuple[str, ...]) -> Terms:
        for heading in reversed(headings):
            terms = _name_in(self.label(heading).terms)
            if (segment := self.only_segment(terms)) and len(terms) < 2 * len(segment):
                return segment
        return NOTHING

    def only_segment(self, terms: Terms) -> Terms:
        named = [segment for segment in self.segments if segment <= terms]
        widest = max(named, key=len, default=NOTHING)
        return widest if all(segment <= widest for segment in named) else NOTHING

    def _segments(self) -> Iterator[Terms]:
        """The names by which the source splits its revenue or operating profit, or which it calls segments."""
        outlines = {passage.headings for passage in self.source.passages} | {t.headings for t in self.source.tables}
        headings = {heading for outline in outlines for heading in outline}
        names = [
            self.label(heading).terms for heading in headings if re.search(r"\w (?:segment|division)$", heading, re.I)
        ]
        for table in self._tables.tables:
            about = table.corner.terms | table.title.terms | table.lead_in.terms
            for line in table.lines:
                columns = [table.column(cell).terms for cell in line.row.cells]
                above = line_items(about.union(*(parent.terms for parent in line.parents)))
                if telling(line.label.terms) == {REVENUE}:
                    names += columns + [parent.terms for parent in line.parents]
                elif (REVENUE in above and above <= {REVENUE, "@operating profit"}) or frozenset({REVENUE}) in map(
                    telling, columns
                ):
                    names.append(line.label.terms)
        for name in names:
            if not line_items(name) and not vocabulary.bases(name) and 0 < len(_name_in(name)) <= 5:
                yield _name_in(name)

    @staticmethod
    def _line_terms(table: ReadTable, line: Line) -> Terms:
        labels = (line.label, *line.parents, *{table.column(cell) for cell in line.row.cells})
        terms = frozenset().union(*(label.terms for label in labels))
        if "#per share" in terms:
            terms |= {"@earnings per share", "@dividend per share"}
        return telling(terms if line_items(terms) else terms | line_items(table.context))


def _name_in(terms: Terms) -> Terms:
    """What is left of "Services Segment: Results of Operations" once the words of any report are gone."""
    return telling(terms) - line_items(terms) - vocabulary.OUTLINE


_HAS_AMOUNT = re.compile(r"\d|\b(?:half|third|quarters|fifth|double|tripl|digit)", re.IGNORECASE)
