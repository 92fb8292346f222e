"""A source made ready for claims: whose it is, its calendar, and its rows and passages by their terms."""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator
from functools import cache, reduce
from typing import Any, Protocol, TypeVar

import bm25s
import numpy as np
from numpy.typing import NDArray

from toolbox.caching import cached_property
from toolbox.evidence.ellipsis import CARRIES_ON
from toolbox.evidence.facts import Address, Fact, Facts
from toolbox.evidence.glossary import Floats, glossary
from toolbox.evidence.phrases import Place, Query, Role
from toolbox.figures import notation, vocabulary
from toolbox.figures.amounts import uses_decimal_comma
from toolbox.figures.cells import TableReader
from toolbox.figures.company import Company, company_of
from toolbox.figures.figure import NOTHING
from toolbox.figures.fiscal import Calendar, Time, calendar_of, calendar_of_a_call
from toolbox.figures.periods import Period
from toolbox.figures.prose import Reader
from toolbox.figures.quantity import Quantity
from toolbox.figures.segments import Segments
from toolbox.figures.units import usual_currency, usual_power
from toolbox.figures.vocabulary import Terms
from toolbox.sources.dates import is_day_first
from toolbox.sources.source import Source
from toolbox.text.sentences import normalise

_HAS_AMOUNT = re.compile(
    rf"\d|\b(?:{notation.any_of({*notation.COUNTS, *notation.FRACTIONS, *notation.MULTIPLES})}|digit)", re.IGNORECASE
)
WORKBOOKS = ("csv", "xlsx", "xls", "xlsb", "ods")
_ROWS = 40
_PASSAGES = 25
_TYING_PASSAGES = 3
_ALIKE = 0.55
_ROUNDING = 0.006
"""The most that rounding to three digits moves a number, as a share of it."""
_Made = TypeVar("_Made")


class Memo(Protocol):
    """Gives what `make` gives, perhaps from an earlier run on the same source. It is for passes over the whole text."""

    def __call__(self, name: str, kind: type[_Made], make: Callable[[], _Made]) -> _Made: ...


def anew(name: str, kind: type[_Made], make: Callable[[], _Made]) -> _Made:
    return make()


class Index:
    def __init__(self, source: Source, memo: Memo = anew) -> None:
        self.source = source
        self._memo = memo
        self.company = memo("company", Company, lambda: company_of(source.title, _own_words(source)))
        decimal_comma = memo("decimal-comma", bool, lambda: uses_decimal_comma(source.text))
        currency, power = usual_currency(source.text), usual_power(source.text)
        day_first = is_day_first(source.text)
        self.tables = TableReader(source.tables, self.company, decimal_comma, currency, power, day_first, source.text)
        self.label = self.tables.label
        self.calendar = memo("reported", Calendar, lambda: calendar_of(source.text, self.tables.column_periods()))
        if any(passage.speaker for passage in source.passages[:20]):
            self.calendar = calendar_of_a_call(source.text) or self.calendar
        self.segments = Segments(source, self.tables)
        rows = (row for table in source.tables if len(table.rows) < 100 for row in table.rows)
        labels = {row.label for row in rows}.union(
            *(column for table in self.tables.tables for column in table.columns)
        )
        numbered = frozenset(label for label in labels if re.fullmatch(r"\d{3}", label))
        self.reader = Reader(self.company, decimal_comma, numbered, day_first=day_first)
        self.facts = Facts(source, self.tables, self.reader, self.calendar, self.segments)
        self.spellings = cache(self._spellings)
        self.table_terms, self.latest_in = cache(self._table_terms), cache(self._latest_in)

        self._addresses = [(t, r) for t, table in enumerate(source.tables) for r in range(len(table.rows))]
        having, self._namesakes = defaultdict(list), defaultdict(list)
        for number, (t, r) in enumerate(self._addresses):
            line = self.tables.tables[t].lines[r]
            years = (str(label.period.year) for label in (line.label, *line.parents) if label.period)
            for term in {*years}.union(*(self.facts.phrase(name, Place.ROW).terms for name in line.names)):
                having[term].append(number)
            self._namesakes[self.names_at((t, r))].append((t, r))
        self._rows = {term: np.array(numbers) for term, numbers in having.items()}
        self._lengths = np.bincount(
            np.concatenate([*self._rows.values(), np.zeros(0, int)]), minlength=len(self._addresses)
        )

    @cached_property
    def passage_terms(self) -> list[list[str]]:
        """Made when first needed, since a claim about another company never looks at this source's prose."""
        terms = ([word.term for word in self.company.words(passage.text)] for passage in self.source.passages)
        return self._memo("terms", list[list[str]], lambda: list(terms))

    @property
    def is_a_report(self) -> bool:
        """It is one company's own. A workbook that bears a company's name may be about anything."""
        return bool(self.company.name) and self.source.kind not in WORKBOOKS

    def quotes(self, sentence: str) -> bool:
        """Whether it has these very words, and they are enough to be no accident."""
        return len(sentence.split()) > 4 and normalise(sentence.rstrip(".")) in self._plain_text

    @cached_property
    def _plain_text(self) -> str:
        return normalise(self.source.text)

    @cached_property
    def terms(self) -> Terms:
        """Every term that the source uses."""
        above = (label.terms for t in range(len(self.source.tables)) for label in self.facts.above(t))
        return self.label_terms.union(self._frequencies, self.company.terms(self.source.title), *above)

    @cached_property
    def label_terms(self) -> Terms:
        """The terms by which its tables tell one figure from another."""
        return NOTHING.union(*map(self.table_terms, range(len(self.source.tables))))

    @cached_property
    def common_words(self) -> Terms:
        """The stems of what it writes in lower case, which are therefore no names."""
        uses = Counter(re.findall(r"(?<![\w./@])[a-z]{2,}\b(?!\.[a-z])", self.source.text))
        return frozenset(word.term for text, count in uses.items() if count >= 3 for word in vocabulary.words(text))

    @cached_property
    def numbered_labels(self) -> dict[str, set[str]]:
        """The labels that have a number in them, such as "Aged 25 to 34", by that number."""
        found = defaultdict(set)
        for table in self.tables.tables:
            names = {name for line in table.lines[:2000] for name in line.names}
            for label in names.union(*table.columns, table.table.headings[-1:]):
                for number in re.findall(r"\d+(?:[.,]\d+)*", self.facts.undated(label)):
                    found[number.removesuffix(".0")].add(label)
        return found

    @cached_property
    def variants(self) -> set[Terms]:
        """The short titles of tables whose rows are all repeated under other titles."""
        titles = defaultdict(set)
        for number, table in enumerate(self.source.tables):
            name = frozenset(self.facts.phrase("".join(table.headings[-1:]), Place.TITLE).terms)
            titles[tuple(self.names_at((number, row)) for row in range(min(len(table.rows), 20)))].add(name)
        told_apart = (name - frozenset.intersection(*names) for names in titles.values() for name in names)
        return {name for name in told_apart if 0 < len(name) <= 3}

    @cached_property
    def initials(self) -> dict[str, tuple[str, ...]]:
        """The terms for which a reader would write "GAR" or "CCB", where just one label has those initials."""
        labels = {name for table in self.tables.tables for line in table.lines[:2000] for name in line.names}
        labels.update(*(column for table in self.tables.tables for column in table.columns))
        found = defaultdict(set)
        for label in labels.union(*(table.headings for table in self.source.tables)):
            letters = "".join(word[0] for word in vocabulary.tokens(label) if word not in vocabulary.GLUE)
            if 2 <= len(letters) <= 5 and letters.isalpha():
                found[letters].add(self.facts.phrase(label, Place.ROW).terms)
        return {letters: min(terms) for letters, terms in found.items() if len(terms) == 1}

    def frequency(self, term: str) -> int:
        """How many passages and rows have it."""
        return self._frequencies[term] + len(self._rows.get(term, ()))

    def rarity(self, term: str) -> float:
        """From 0 for a term that is everywhere to 1 for one that is nowhere."""
        size = len(self.source.passages) + len(self._addresses)
        return math.log((size + 2) / (self.frequency(term) + 1)) / math.log(size + 2)

    def passages_near(self, terms: Iterable[str], limit: int, *, with_digits: bool = False) -> list[int]:
        known = [term for term in terms if term in self._bm25.vocab_dict] if any(self.passage_terms) else []
        if not known:
            return []
        scores = self._bm25.get_scores(known)
        ranked = (int(i) for i in np.argsort(-scores, kind="stable")[: 5 * limit] if scores[i] > 0)
        return [i for i in ranked if not with_digits or _HAS_AMOUNT.search(self.source.passages[i].text)][:limit]

    def shortlist(self, query: Query, year: int | None = None, amount: Quantity | None = None) -> list[Fact]:
        """The facts that share most with the query, and some that have the `amount`, so that they are weighed too."""
        weights = self._weights(query)
        rows = self.rows_near(query, year, amount)
        prose = sorted(term for term, weight in weights.items() if weight > 0.2 * self.rarity(term))
        passages = self.passages_near(prose, _PASSAGES, with_digits=True)
        if amount and amount.digits > 1:
            tying = {n: len(set(prose).intersection(self.passage_terms[n])) for n in self._passages_with(amount)}
            nearest = sorted(filter(tying.__getitem__, tying), key=lambda n: -tying[n])[:_TYING_PASSAGES]
            passages = list(dict.fromkeys([*passages, *nearest]))
        following = (n + 1 for n in passages if n + 1 < len(self.source.passages))
        passages += [n for n in following if n not in passages and CARRIES_ON.match(self.source.passages[n].text)]
        return [*self.in_rows(rows), *(fact for number in passages for fact in self.facts.in_passage(number))]

    def rows_near(self, query: Query, year: int | None = None, amount: Quantity | None = None) -> list[Address]:
        weights = self._weights(query) | ({str(year): 1.0} if year else {})
        scores = -0.03 * self._lengths
        for term in weights.keys() & self._rows.keys():
            scores[self._rows[term]] += weights[term]
        above = [sum(weights.get(term, 0) for term in terms) for terms in self._terms_above]
        scores += 0.5 * np.repeat(above, [len(table.rows) for table in self.source.tables])
        ranked = np.argsort(-scores, kind="stable")
        tying = ranked[np.isin(ranked, self._rows_with(amount))][: _ROWS // 4] if amount else ranked[:0]
        return [self._addresses[n] for n in dict.fromkeys([*ranked[:_ROWS], *tying])]

    def rows_about(self, term: str) -> list[Address]:
        return [self._addresses[number] for number in self._rows.get(term, ())]

    def in_rows(self, addresses: Iterable[Address]) -> Iterator[Fact]:
        return (fact for address in addresses for fact in self.facts.in_line(address))

    def names_at(self, address: Address) -> tuple[str, ...]:
        return self.facts.names_at(address)

    def rows_named(self, is_wanted: Callable[[tuple[str, ...]], bool], table: int, time: Time | None) -> list[Address]:
        """Where rows have periods of their own, only those that end within `time`."""
        found = (at for names, rows in self._namesakes.items() if is_wanted(names) for at in rows if at[0] == table)
        return [at for at in found if not time or self._may_be_in(at, time)]

    def _may_be_in(self, address: Address, time: Time) -> bool:
        line = self.tables.tables[address[0]].lines[address[1]]
        periods = [label.period for label in (line.label, *line.parents) if label.period]
        own = self.calendar.place(reduce(Period.filled_from, periods)) if periods else None
        return own is None or not any(p.year for p in periods) or time.end - (time.months or 1) < own.end <= time.end

    def _latest_in(self, table: int) -> int:
        """The end of the last period that a table reports on."""
        times = (self.calendar.place(p) for p in self.tables.tables[table].column_periods() if not p.forecast)
        return min(max((time.end for time in times if time), default=0), self.calendar.latest or 0)

    def namesakes(self, address: Address) -> list[Address]:
        """The rows, in any table, that have the same names."""
        return self._namesakes[self.names_at(address)]

    def series(self, fact: Fact) -> list[Fact]:
        """The same thing at each time, earliest first. A result comes before a plan for it."""
        if fact.address:
            near = list(self.in_rows(at for at in self.namesakes(fact.address) if at[0] == fact.address[0]))
        else:
            near = self.facts.in_passage(fact.passage)
        alike = [each for each in near if each.series == fact.series and each.figure.kind is fact.figure.kind]
        alike = [each for each in alike if each is fact or not each.figure.is_ambiguous]
        alike.sort(
            key=lambda each: (each is fact, each.address == fact.address, not each.base, not each.figure.is_forecast)
        )
        by_time = {each.time: each for each in alike if each.time}
        return [by_time[time] for time in sorted(by_time, key=lambda time: time.end)]

    def _weights(self, query: Query) -> dict[str, float]:
        """The query's terms, and the source's that are like them."""
        words = [word for word in query.words if word.term not in vocabulary.GRAMMAR]
        known, vectors = self._vectors
        weights: dict[str, float] = {}
        for word, likeness in zip(words, glossary().vectors([word.term for word in words]) @ vectors.T, strict=True):
            weight = (1 if word.role <= Role.CAPTION else 0.4) * (1 if vocabulary.is_telling(word.term) else 0.3)
            alike = {known[n]: 0.6 * float(likeness[n]) for n in np.argsort(-likeness)[:4] if likeness[n] > _ALIKE}
            for term, share in (dict.fromkeys(word.stems, 0.4) | alike | {word.term: 1.0}).items():
                weights[term] = max(weights.get(term, 0), weight * share * (0.2 + self.rarity(term)))
        return weights

    @cached_property
    def _vectors(self) -> tuple[list[str], Floats]:
        known = sorted(term for term in self.terms if term in glossary())
        return known, glossary().vectors(known)

    @cached_property
    def _bm25(self) -> Any:
        ranker = bm25s.BM25()
        if any(self.passage_terms):
            under, turns = cache(self.segments.under), self.facts.turns
            asked = {n: self.facts.phrase(turn.question, Place.TITLE).terms for n, turn in turns.items()}
            headed = enumerate(zip(self.passage_terms, self.source.passages, strict=True))
            documents = [[*terms, *under(each.headings), *asked.get(n, ())] for n, (terms, each) in headed]
            ranker.index(documents, show_progress=False)
        return ranker

    @cached_property
    def _frequencies(self) -> Counter[str]:
        return Counter(term for terms in self.passage_terms for term in set(terms))

    def _spellings(self, number: int) -> dict[Terms, set[Terms]]:
        """The wordings of a table's line items, by their terms."""
        found = defaultdict(set)
        for phrase in {self.facts.phrase(line.names[-1], Place.ROW) for line in self.tables.tables[number].lines}:
            if vocabulary.line_items(phrase.terms):
                found[vocabulary.telling(phrase.terms)].add(phrase.stems)
        return found

    def _table_terms(self, number: int) -> dict[str, float]:
        """Each with the share of the table's rows, or of its columns, that have it."""
        table, shares = self.tables.tables[number], dict[str, float]()
        for paths in ({line.names for line in table.lines}, table.columns):
            terms = ({t for label in path for t in self.facts.phrase(label, Place.ROW).terms} for path in paths)
            shares |= {term: count / len(paths) for term, count in Counter(t for each in terms for t in each).items()}
        return shares

    @cached_property
    def _terms_above(self) -> list[Terms]:
        """Those of each table's titles and columns."""
        return [
            NOTHING.union(
                *(label.terms for label in self.facts.above(number) if label.place <= Place.TITLE),
                *(self.facts.phrase(heading, Place.ROW).terms for column in table.columns for heading in column),
            )
            for number, table in enumerate(self.tables.tables)
        ]

    def _rows_with(self, amount: Quantity) -> NDArray[np.int64]:
        """Those that print about these digits, at any scale."""
        digits, rows = self._digits
        found: NDArray[np.int64] = rows[np.abs(digits / _leading(float(abs(amount.value))) - 1) < _ROUNDING]
        return found

    def _passages_with(self, amount: Quantity) -> list[int]:
        return self._passages_by_digits.get("".join(map(str, amount.value.as_tuple().digits)).strip("0"), [])

    @cached_property
    def _passages_by_digits(self) -> dict[str, list[int]]:
        found = defaultdict(list)
        for number, passage in enumerate(self.source.passages):
            for digits in re.findall(r"\d[\d,.]*", passage.text):
                found[re.sub(r"\D", "", digits).strip("0")].append(number)
        return found

    @cached_property
    def _digits(self) -> tuple[NDArray[np.float64], NDArray[np.int64]]:
        cells = [
            (_leading(float(digits[:15])), number)
            for number, (t, r) in enumerate(self._addresses)
            for cell in self.source.tables[t].rows[r].cells
            if (digits := re.sub(r"[^0-9]", "", cell.text).lstrip("0"))
        ]
        return np.array([value for value, _ in cells]), np.array([number for _, number in cells], np.int64)


def _leading(value: float) -> float:
    """2.86 for 286,020."""
    return float(f"{value:e}".partition("e")[0]) or 1.0


def _own_words(source: Source) -> str:
    """The companies in a spreadsheet's rows are its customers or its rivals, and not its author."""
    if source.kind not in WORKBOOKS:
        return source.text
    titles = (heading for table in source.tables for heading in (*table.headings, table.corner))
    return "\n".join(dict.fromkeys((*(passage.text for passage in source.passages), *titles)))
