"""The figures that a source states: each an amount, a time, the words that label it and the evidence for it."""

import re
from collections.abc import Hashable, Iterator
from dataclasses import dataclass, replace
from functools import cache, partial

from toolbox.caching import cached_property
from toolbox.evidence import ellipsis
from toolbox.evidence.phrases import Phrase, Place, phrase_of, stems_of, words_of
from toolbox.evidence.quotes import Evidence
from toolbox.evidence.speech import CORRECTION, turns_of
from toolbox.figures.cells import TableReader
from toolbox.figures.clauses import Clause
from toolbox.figures.figure import NOTHING, Figure, Kind
from toolbox.figures.fiscal import Calendar, Time
from toolbox.figures.labels import spelled_out
from toolbox.figures.periods import Period, find_periods, without_periods
from toolbox.figures.prose import Reader, Sentence
from toolbox.figures.quantity import Quantity, Unit
from toolbox.figures.segments import SOME_SEGMENT, Segments
from toolbox.figures.vocabulary import Terms, bases, line_items, telling
from toolbox.sources.source import Cell, Passage, Row, Source
from toolbox.text.sentences import sentences

Address = tuple[int, int]
"""The number of a table, and of a row in it."""

_OF_A_SEGMENT = re.compile(r"(?:segment|divisional)\b", re.IGNORECASE)
_OF_THE_COMPANY = re.compile(r"\btotal (?:company|group)\b", re.IGNORECASE)
_REPORTS_A_RESULT = re.compile(r"\b(?:was|were|had|\w+ased)\b")
_A_CODE = re.compile(r"[^a-z]+|\w{1,3}/\w{1,3}|t|kt|hrs|min")
"""Such as "DE" beside "Germany", or a unit."""
_LONGEST_SLIP = 9
"""In words, from a figure to the "sorry", and from there to the right one."""
_MEANS_WHAT_WAS_ASKED = re.compile(r"\b(?:put|puts|reckon|say|think|guess) (?:it|that)\b", re.IGNORECASE)
_REFERS_BACK = re.compile(r"(?:It|They|This|That|These|Its|Their)\b")


@dataclass(frozen=True, slots=True, eq=False)
class Fact:
    figure: Figure
    time: Time | None
    base: Time | None
    evidence: Evidence
    labels: tuple[Phrase, ...]
    series: Hashable
    """Facts of one series are one thing in different periods."""
    setting: Terms = NOTHING
    """The segment whose section of the report it stands in."""
    name: str = ""
    """A cell's row, with the rows and keys above it."""
    title: str = ""
    """The headings that it stands under."""
    address: Address | None = None
    keys: tuple[str, ...] = ()
    """A cell's title, names and headings, without periods. Its peers differ from it in one of them."""
    passage: int | None = None
    clause: Clause | None = None
    stored: Quantity | None = None
    """With the decimals that a workbook's format hides."""
    is_bare: bool = False
    """No sign says what its unit is."""
    scale_is_assumed: bool = False
    item_is_implied: bool = False
    is_dated_from_above: bool = False
    """Its own row and column name no period, so any that it has is its title's."""
    is_put: bool = False
    """It stands in a question, or is an interviewer's guess."""
    is_withdrawn: bool = False

    def terms(self, furthest: Place = Place.AROUND) -> Terms:
        return NOTHING.union(*(label.terms for label in self.labels if label.place <= furthest))

    def stems(self, furthest: Place) -> Terms:
        """Its terms, and each of their words."""
        return self.terms(furthest).union(*(label.stems for label in self.labels if label.place <= furthest))

    def says(self, stems: Terms, furthest: Place = Place.TITLE) -> bool:
        near = (label for label in self.labels if label.place <= furthest)
        return any(not (stems.isdisjoint(label.terms) and stems.isdisjoint(label.stems)) for label in near)


class Facts:
    """A row or sentence is read when a claim first comes near it."""

    def __init__(
        self, source: Source, tables: TableReader, reader: Reader, calendar: Calendar, segments: Segments
    ) -> None:
        self._source = source
        self._tables = tables
        self._calendar = calendar
        self._segments = segments
        self.turns = turns_of(source.passages)
        self._reader = replace(reader, is_spoken=bool(self.turns))
        self.phrase = cache(partial(phrase_of, company=reader.company))
        self.undated = cache(lambda text: without_periods(spelled_out(text)).replace("()", "").strip(" ,:-–*†"))
        self.in_line = cache(self._read_line)
        self.in_passage = cache(self._read_passage)
        self.above, self.times_above = cache(self._above), cache(self._times_above)
        self._sentence = cache(self._read_sentence)

    def quote(self, first: int, last: int | None = None) -> Evidence:
        passages = self._source.passages[first : (last or first) + 1]
        text, hidden = " ".join(passage.text for passage in passages), any(passage.hidden for passage in passages)
        return self._evidence(text, passages[0], time=passages[0].time, hidden=hidden)

    def quote_row(self, row: Row, cell: Cell | None = None, scale: str | None = None) -> Evidence:
        if cell is None:
            return self._evidence(row.quote, row, hidden=row.hidden)
        place = {"column": " ".join(cell.headings) or None, "address": row.address_of(cell)}
        return self._evidence(row.quote, row, cell=cell.text, scale=scale, hidden=row.hidden or cell.hidden, **place)

    def _evidence(self, quote: str, part: Passage | Row, **details: object) -> Evidence:
        place = {"page": part.page, "attachment": part.attachment or None}
        return Evidence.model_validate(
            {"quote": quote, "source": self._source.name, "source_id": self._source.id, **place, **details}
        )

    def names_at(self, address: Address) -> tuple[str, ...]:
        table = self._tables.tables[address[0]]
        names = table.identity(table.lines[address[1]])
        return names if table.has_years_in_its_names else tuple(map(self.undated, names))

    def labels(self, address: Address, headings: tuple[str, ...]) -> tuple[Phrase, ...]:
        """Those of the cell under these headings."""
        table = self._tables.tables[address[0]]
        line, decisive = table.lines[address[1]], table.decisive
        identity = table.identity(line)
        codes = [name for name in line.names if _A_CODE.fullmatch(name) and (name not in identity or name.islower())]
        parents = [name for name in line.names if name not in table.constants and name not in codes]
        own = next((name for name in reversed(parents) if name in identity and self.undated(name)), "")
        own = own or "".join(parents[-1:])
        parents = [name for name in parents if name is not own]
        return (
            self.phrase(own, Place.ROW),
            *(self.phrase(p, Place.KEY if (identity, p) in decisive else Place.PARENT) for p in parents),
            *(self.phrase(h, Place.TITLE if h in table.phases else Place.COLUMN) for h in headings),
            *self.above(address[0]),
            *(self.phrase(code, Place.AROUND) for code in codes),
        )

    def _above(self, number: int) -> tuple[Phrase, ...]:
        """The labels that a table's cells all have."""
        table = self._source.tables[number]
        *earlier, last = sentences(table.lead_in[-600:]) if table.lead_in.strip() else [""]
        constants = sorted(self._tables.tables[number].constants)
        outer = [heading for heading in table.headings[-2:-1] if heading != self._source.title]
        titles = dict.fromkeys((*table.headings[-1:], table.corner, *outer, last, *constants))
        around = (*table.headings[:-1], *earlier, self._source.title)
        return (
            Phrase(Place.SECTION, tuple(sorted(self._setting(number))), NOTHING),
            *(self.phrase(title, Place.TITLE) for title in titles),
            self.phrase(" | ".join(around), Place.AROUND),
        )

    def _times_above(self, title: str, table: int | None) -> list[Time]:
        """The periods that are named over a fact, up to the source's own title."""
        notes = () if table is None else (self._source.tables[table].corner, self._source.tables[table].lead_in)
        periods = (each.period for each in find_periods(" | ".join((title, *notes, self._source.title))))
        return [time for period in periods if period.year and (time := self._calendar.place(period))]

    def _setting(self, number: int) -> Terms:
        table = self._tables.tables[number]
        named = table.lead_in.terms if "segment" in table.lead_in.terms else NOTHING
        return self._segments.under((*table.table.headings, table.table.corner)) or self._segments.only_one_in(named)

    def _read_line(self, address: Address) -> list[Fact]:
        table = self._tables.tables[address[0]]
        line = table.lines[address[1]]
        setting = frozenset(self.above(address[0])[0].terms)
        if not setting and _OF_A_SEGMENT.match(line.row.label):
            setting = SOME_SEGMENT
        names = self.names_at(address)
        facts = []
        for read in table.figures(line):
            figure, column = read.figure, " ".join(read.cell.headings)
            time = self._column_time(figure.period, figure.is_forecast)
            if table.title.is_forecast and (time is None or time.end > (self._calendar.latest or 0)):
                figure = replace(figure, is_forecast=True)
            start = figure.period and figure.period.since
            base = replace(figure.period, year=start, since=None) if figure.period and start else figure.base
            labels = self.labels(address, read.cell.headings)
            heads = (self.undated(each) for each in read.cell.headings if each not in table.phases)
            # "Cash provided by" and "Operating activities" make one line item between them.
            joined = line_items(self.phrase(" ".join(line.names[-2:]), Place.ROW).terms)
            implied = (bases(figure.subject) | joined | (line.adds_to & figure.subject)).difference(
                *(label.terms for label in labels if label.place <= Place.COLUMN)
            )
            fact = Fact(
                figure=figure,
                time=self._year_before(time) if figure.is_prior else time,
                base=self._column_time(base, figure.is_forecast),
                evidence=self.quote_row(line.row, read.cell, read.scale),
                labels=(*labels, Phrase(Place.PARENT, tuple(sorted(implied)), NOTHING)),
                series=(address[0], names, read.series, figure.kind, figure.quantity.unit),
                setting=NOTHING if _OF_THE_COMPANY.search(f"{line.row.label} | {column}") else setting,
                name=", ".join(filter(None, line.names)),
                title=", ".join(table.table.headings[-2:]),
                address=address,
                keys=("".join(table.table.headings[-1:]), *names, *filter(None, heads)),
                stored=read.stored,
                is_bare=read.is_bare,
                scale_is_assumed=read.scale_is_assumed,
                item_is_implied=read.item_is_implied,
                is_dated_from_above=not any(
                    each.period or each.is_prior for each in (line.label, *line.parents, table.column(read.cell))
                ),
            )
            facts.append(fact)
        return facts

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

    def _read_sentence(self, number: int) -> Sentence:
        passage = self._source.passages[number]
        return self._reader.read(" " * passage.said_from + passage.text[passage.said_from :])

    def _read_passage(self, number: int) -> list[Fact]:
        sentence, facts = self._sentence(number), list[Fact]()
        leaned_on = ellipsis.leans_on(self._source.passages, number, self.turns) if sentence.figures else []
        before = next(filter(None, map(self.in_passage, leaned_on)), [])
        for clause, figure in sentence.figures.items():
            if facts and facts[-1].is_withdrawn and facts[-1].figure.quantity.unit is figure.quantity.unit:
                is_a_fall = facts[-1].figure.quantity.value < 0 and not figure.direction
                figure = replace(facts[-1].figure, quantity=-abs(figure.quantity) if is_a_fall else figure.quantity)
            elif number in self.turns and clause.amount and (earlier := [*before, *facts][-1:]):
                figure = ellipsis.in_its_unit(figure, earlier[0].figure, sentence.text[clause.amount.end :])
            answered = next((f for f in before if f.figure.quantity.unit is figure.quantity.unit), None)
            if answered and ellipsis.CARRIES_ON.match(sentence.text.lstrip()):
                figure = ellipsis.about_the_same(figure, answered.figure)
            fact = self._prose_fact(number, sentence, clause, figure)
            if (
                answered
                and answered.time
                and not (facts or figure.period)
                and ellipsis.YEAR_BEFORE.search(sentence.text)
            ):
                fact = replace(fact, time=answered.time.year_before())
            facts.append(fact)
        is_a_title = self._source.passages[number].role == "heading"
        return [fact for fact in facts if not is_a_title or fact.figure.quantity.unit is not Unit.NUMBER]

    def _prose_fact(self, number: int, sentence: Sentence, clause: Clause, figure: Figure) -> Fact:
        passage, turn = self._source.passages[number], self.turns.get(number)
        period = figure.period
        if period is None or not (period.year and (period.months or not self._calendar.is_interim)):
            around = self._period_around(number)
            period = period.filled_from(around) if period and around else period or around
        time = self._calendar.place(period) if period else None
        if figure.is_prior and not figure.is_forecast:
            time = self._year_before(time)
        is_forecast = figure.is_forecast or self._tables.label("".join(passage.headings[-1:])).heads_a_forecast
        is_forecast |= self._tables.label(self._list_intro(number)).is_forecast
        quantity = figure.quantity
        is_unscaled = quantity.unit is Unit.MONEY and not quantity.power and quantity.step >= 1
        if is_unscaled:  # some reports say "amounts in millions" once, and then write "$3,588"
            stated = (self._tables.label(heading).denomination.power for heading in reversed(passage.headings))
            quantity = quantity.times_ten_to(next(filter(None, stated), self._prose_power))
        is_from = figure.base and figure.kind is not Kind.LEVEL
        return Fact(
            figure=replace(figure, quantity=quantity, is_forecast=is_forecast),
            time=time,
            base=self._calendar.place_base(figure.base, time) if figure.base and is_from else None,
            evidence=self.quote(number),
            labels=tuple(self._prose_labels(number, sentence, figure)),
            series=(number, figure.narrowing | line_items(figure.subject) or telling(figure.subject), quantity.unit),
            setting=self._segments.under(passage.headings),
            title=", ".join(passage.headings[-2:]),
            passage=number,
            clause=clause,
            is_bare=turn is not None and quantity.unit is Unit.NUMBER,
            scale_is_assumed=is_unscaled,
            is_put=turn.is_put if turn and turn.speaker else passage.text.endswith("?"),
            is_withdrawn=turn is not None and self._is_taken_back(number, clause),
        )

    def _prose_labels(self, number: int, sentence: Sentence, figure: Figure) -> Iterator[Phrase]:
        passages, turn = self._source.passages, self.turns.get(number)
        words = words_of(sentence.text, self._reader.company)
        own = figure.subject | figure.share_of
        for place, terms in (
            (Place.SCOPE, figure.scope),
            (Place.SUBJECT, own - figure.scope),
            (Place.SENTENCE, figure.context - own),
            (Place.ELSEWHERE, frozenset(word.term for word in words) - figure.context - own),
        ):
            written = [word for word in words if word.term in terms]
            in_order = dict.fromkeys((*(word.term for word in written), *sorted(terms)))
            yield Phrase(place, tuple(in_order), stems_of(" ".join(sentence.text[w.start : w.end] for w in written)))
        headings = passages[number].headings
        yield Phrase(Place.SECTION, tuple(sorted(self._segments.under(headings))), NOTHING)
        yield self.phrase(turn.question if turn else "".join(headings[-1:]), Place.TITLE)
        before = passages[number - 1].text if number and passages[number - 1].headings == headings else ""
        if _REFERS_BACK.match(sentence.text) or (turn and CORRECTION.search(sentence.text)):
            yield self.phrase(before, Place.SENTENCE)
        if turn and _MEANS_WHAT_WAS_ASKED.search(sentence.text):
            yield self.phrase(turn.question, Place.SENTENCE)
        opening = (
            [passage.text for passage in passages[: min(self.turns, default=0) + 1][:4]]
            if turn
            else passages[0].text.split()[: 3 * bool(number)]
        )
        speaker = turn.speaker if turn else ""
        around = (*headings[:-1], before, self._list_intro(number), self._source.title, *opening, speaker)
        yield self.phrase(" | ".join(filter(None, around)), Place.AROUND)

    def _is_taken_back(self, number: int, clause: Clause) -> bool:
        """A "sorry" follows it, before the speaker has moved on, and then another figure."""
        assert clause.amount
        last = next(
            (n for n in (number + 3, number + 2, number + 1) if self.turns.get(n) is self.turns[number]), number
        )
        rest = " ".join(passage.text for passage in self._source.passages[number : last + 1])[clause.amount.end :]
        cue = CORRECTION.search(rest)
        if not cue or len(rest[: cue.start()].split()) > _LONGEST_SLIP:
            return False
        unit = clause.amount.quantity.unit
        texts = rest[: cue.start()], rest[cue.end() :]
        between, after = ([c.amount for c in self._reader.read(text).figures if c.amount] for text in texts)
        if between and re.search(
            r"[.?!] ", texts[0][: between[0].start]
        ):  # it is the next sentence's that is taken back
            return False
        patience = _LONGEST_SLIP * (3 if re.match(r",? no\b", texts[1]) else 1)  # "sorry, no" is then explained
        is_prompt = bool(after) and len(texts[1][: after[0].lead].split()) <= patience
        count = sum(amount.quantity.unit in (unit, Unit.NUMBER) for amount in after)
        return is_prompt and count > sum(amount.quantity.unit is unit for amount in between)

    @cached_property
    def _prose_power(self) -> int:
        """The tables' usual scale, in a source whose prose hardly ever states one."""
        amounts = [m[1] for p in self._source.passages for m in re.finditer(r"[$€£]\d[\d,.]*( ?[mb]|)", p.text)]
        is_silent = len(amounts) >= 20 and sum(map(bool, amounts)) < 0.2 * len(amounts)
        return self._tables.usual_power if is_silent else 0

    def _list_intro(self, number: int) -> str:
        """The "Our goals are:" above a list item, with nothing between them that reports a result."""
        passages = self._source.passages
        for passage in reversed(passages[max(0, number - 6) : number + 1] if not self.turns else []):
            if passage.headings != passages[number].headings or _REPORTS_A_RESULT.search(passage.text):
                break
            if ":" in passage.text:
                return passage.text.rpartition(":")[0]
        return ""

    def _period_around(self, number: int) -> Period | None:
        """The period that a sentence's paragraph or headings have set."""
        passages = self._source.passages
        earlier = [p.text for p in passages[max(0, number - 3) : number] if p.paragraph == passages[number].paragraph]
        for text in (*earlier[: not self.turns], *reversed(passages[number].headings[-3:])):
            periods = [m.period for m in find_periods(text) if m.period.year or m.period.months or m.period.to_date]
            if periods and len({period.months for period in periods} - {None}) <= 1:
                return periods[0]
        return None
