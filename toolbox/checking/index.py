"""A source made ready for claims: whose it is, its calendar, and its passages and figures by their terms."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable
from functools import cache, cached_property
from typing import Any, Protocol, TypeVar

import bm25s
import numpy as np
from numpy.typing import NDArray

from toolbox.checking.facts import Fact, Facts
from toolbox.figures import vocabulary
from toolbox.figures.amounts import uses_decimal_comma
from toolbox.figures.cells import Line, ReadTable, TableReader
from toolbox.figures.company import Company, company_of
from toolbox.figures.figure import NOTHING
from toolbox.figures.fiscal import Calendar, calendar_of
from toolbox.figures.labels import Label
from toolbox.figures.prose import Reader
from toolbox.figures.quantity import Quantity
from toolbox.figures.segments import Segments
from toolbox.figures.units import usual_currency, usual_power
from toolbox.figures.vocabulary import REVENUE, Terms, line_items, telling
from toolbox.sources.source import Source

_HAS_AMOUNT = re.compile(r"\d|\b(?:half|third|quarters|fifth|double|tripl|digit)", re.IGNORECASE)
_ROUNDING = 0.006
"""The most that rounding to three digits moves a number, as a share of it."""
_PASSAGES_READ = 40
"""How many of the passages nearest to a claim have their figures read."""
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
        self.company = memo("company", Company, lambda: company_of(source.title, source.text))
        decimal_comma = memo("decimal-comma", bool, lambda: uses_decimal_comma(source.text))
        currency, power = usual_currency(source.text), usual_power(source.text)
        self._tables = TableReader(source.tables, self.company, decimal_comma, currency, power)
        self.calendar = memo("calendar", Calendar, lambda: calendar_of(source.text, self._tables.column_periods()))
        self.segments = Segments(source, self._tables)
        self.reader = Reader(self.company, decimal_comma, _numbered_things(source))
        self.facts = Facts(source, self._tables, self.reader, self.calendar, self.segments)

        self._lines: dict[str, list[tuple[int, int]]] = defaultdict(list)
        for t, table in enumerate(self._tables.tables):
            for r, line in enumerate(table.lines):
                for term in self._line_terms(table, line):
                    self._lines[term].append((t, r))

    @cached_property
    def passage_terms(self) -> list[list[str]]:
        """Made when first needed, since a claim about another company never looks at this source's prose."""
        terms = ([word.term for word in self.company.words(passage.text)] for passage in self.source.passages)
        return self._memo("terms", list[list[str]], lambda: list(terms))

    @cached_property
    def _bm25(self) -> Any:
        ranker = bm25s.BM25()
        if any(self.passage_terms):
            under = cache(self.segments.under)
            headed = zip(self.passage_terms, self.source.passages, strict=True)
            ranker.index([[*terms, *under(each.headings)] for terms, each in headed], show_progress=False)
        return ranker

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
        facts = [fact for place in places for fact in self.facts.in_line(place)]
        for passage in self.passages_near(sorted(terms - vocabulary.FREE), _PASSAGES_READ, with_digits=True):
            facts += self.facts.in_passage(passage)
        return facts

    def cells_with(self, quantity: Quantity) -> list[Fact]:
        """The figures of each row that prints about these digits, at any scale."""
        digits, places = self._digits
        is_near = np.abs(digits / _leading(float(abs(quantity.value))) - 1) < _ROUNDING
        rows = dict.fromkeys(places[n] for n in np.flatnonzero(is_near))
        return [fact for place in rows for fact in self.facts.in_line(place)]

    @cached_property
    def _digits(self) -> tuple[NDArray[np.float64], list[tuple[int, int]]]:
        """Each cell's digits, and its table and row."""
        cells = [
            (float(digits[:15]), (t, r))
            for t, table in enumerate(self.source.tables)
            for r, row in enumerate(table.rows)
            for cell in row.cells
            if (digits := re.sub(r"[^0-9]", "", cell.text).lstrip("0"))
        ]
        return np.array([_leading(value) for value, _ in cells]), [place for _, place in cells]

    @staticmethod
    def _line_terms(table: ReadTable, line: Line) -> Terms:
        labels = (line.label, *line.parents, *{table.column(cell) for cell in line.row.cells})
        terms = frozenset().union(*(label.terms for label in labels))
        if "#per share" in terms:
            terms |= {"@earnings per share", "@dividend per share"}
        return telling(terms if line_items(terms) else terms | line_items(table.context))


def _leading(value: float) -> float:
    """2.86 for 286,020."""
    return float(f"{value:e}".partition("e")[0]) or 1.0


def _numbered_things(source: Source) -> frozenset[str]:
    """Numbers that head a row or column, as the models of an aircraft do."""
    rows = [row for table in source.tables for row in table.rows]
    tops = [row for table in source.tables for row in table.rows[:1]]
    labels = {row.label for row in rows} | {heading for row in tops for cell in row.cells for heading in cell.headings}
    return frozenset(label for label in labels if re.fullmatch(r"\d{3}", label))
