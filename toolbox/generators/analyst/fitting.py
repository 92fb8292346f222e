"""How far a table's cell is from what a question asks: in its words, its kind and its time."""

import re
from collections.abc import Iterable
from functools import lru_cache

from toolbox.checking.facts import Fact
from toolbox.checking.index import Index
from toolbox.figures import vocabulary
from toolbox.figures.cells import MOVEMENT
from toolbox.figures.figure import Kind
from toolbox.figures.periods import Period, find_periods
from toolbox.figures.quantity import Unit
from toolbox.figures.units import without_denomination
from toolbox.figures.vocabulary import Terms, line_items
from toolbox.generators.analyst import stating, wording
from toolbox.generators.analyst.asking import Asked, Form, Token, keys_of, tokens_of
from toolbox.sources.source import Cell, Row, Table

FURTHEST = 2.0
"""A cell's distance from the question is the sum of the doubts below. One this far is no answer."""
_MINOR_WORD = 0.1
_UNASKED_PARENT = 0.3
_IN_WORDS = 0.3
_NOT_A_STATEMENT = 0.35
_FROM_CONTEXT = 0.4
_OTHER_KIND = 0.5
_UNASKED_COLUMN = 0.7
_UNDATED = 0.7
_UNASKED_WORD = 0.8
_UNSAID_WORD = 1.1

IS_A_YEAR = re.compile(r"(?:19|20)\d\d")
_ASIDE = re.compile(r"\([^)]*\)|, (?:net of|less|including) .*|(?<=[a-z])\d\b", re.IGNORECASE)


class Fitting:
    """Tables are named by their number in the source."""

    def __init__(self, index: Index) -> None:
        self._index = index
        self._tables = index.source.tables
        self._tokens = lru_cache(maxsize=20_000)(lambda label: tokens_of(without_denomination(label), index.company))
        self.statements = frozenset(
            number
            for number, table in enumerate(self._tables)
            if wording.STATEMENTS.search(" ".join(table.headings[-2:])) and not index.segments.under(table.headings)
        )
        """The tables that give the company's figures as a whole."""

    def keys(self, *labels: str) -> Terms:
        return frozenset().union(*(keys_of(self._tokens(label)) for label in labels))

    def is_doubtful(self, distance: float) -> bool:
        return distance >= _UNASKED_PARENT + _NOT_A_STATEMENT * bool(self.statements)

    def in_words(self, asked: Asked, number: int, row: Row, column: str) -> float:
        distance, parents = self._unsaid(asked, number, row, column), row.parents
        if number in self.statements and line_items(self._index.label(row.label).terms):
            # There, a parent such as "Operating expenses" only groups the lines.
            parents = tuple(parent for parent in parents if self._index.segments.under([parent]))
        elif self.statements and asked.is_line_item:
            distance += _NOT_A_STATEMENT
        return distance + self._unasked(asked, row.label, parents, column) if distance < FURTHEST else FURTHEST

    def in_kind(self, asked: Asked, row: Row, cell: Cell, fact: Fact | None) -> float:
        """Words or a figure, a level or a change, a sum or a rate, the whole company or a segment."""
        if fact is None:
            is_words = sum(map(str.isalpha, cell.text)) > 3 or IS_A_YEAR.fullmatch(cell.text)
            return _IN_WORDS if is_words and asked.form is not Form.FIGURE and not asked.is_line_item else FURTHEST
        figure = fact.figure
        says_change = not vocabulary.GRAMMAR.isdisjoint(self.keys(row.label) - {"margin"})
        if asked.form is Form.NAME or (asked.is_change != (figure.kind is not Kind.LEVEL) and not says_change):
            return FURTHEST
        if (
            asked.wants_count
            and figure.quantity.unit is Unit.MONEY
            and wording.IS_PRICED.search(" ".join(cell.headings))
        ):
            return FURTHEST
        segment = fact.setting | figure.scope
        if segment and segment.isdisjoint(keys_of(asked.tokens)) and len(self._tables) > 1:
            return FURTHEST
        if len(self._tables) > 1 and not self._index.segments.only_one_in(asked.terms) <= segment | figure.subject:
            return FURTHEST
        distance = _OTHER_KIND * ((MOVEMENT in figure.subject and not asked.is_change) + figure.is_forecast)
        if asked.wants_percent == (figure.quantity.unit in (Unit.PERCENT, Unit.POINTS)):
            return distance
        if asked.wants_percent:
            may_be = asked.is_change or bool(wording.RATES.search(" ".join((*row.parents, row.label, *cell.headings))))
        else:
            may_be = not (figure.share_of and line_items(asked.terms))
        return distance + (_OTHER_KIND if may_be else FURTHEST)

    def in_time(self, asked: Asked, table: Table, cell: Cell, fact: Fact | None) -> float:
        calendar = self._index.calendar
        written = fact.figure.period if fact else self._index.label(" ".join(cell.headings)).period
        time = fact.time if fact else calendar.place(written) if written else None
        if asked.period is None:
            if time is None:
                return _UNDATED if asked.is_line_item and self.statements else 0
            age = abs(calendar.latest - time.end) if calendar.latest else 0
            # The latest comes first. Then a whole year comes before a quarter, and that before the year to date.
            part = _MINOR_WORD + time.months / 100 if time.months and time.months < 12 else 0
            return (0.4 + min(age / 100, 0.6) if age else 0) + part
        if stating.is_for(asked.period, written, time, calendar):
            wanted = calendar.place(asked.period)
            return 0 if wanted and time and wanted.end == time.end else _MINOR_WORD
        if written is None or (written == Period(months=12) and (asked.period.months or 12) == 12):
            around = " ".join((*table.headings[-2:], table.lead_in, table.corner))
            years = [mention.period.year for mention in find_periods(around) if mention.period.year]
            latest = max(years, default=calendar.latest and (calendar.latest - 1) // 12)
            return _UNDATED if latest == asked.period.year else FURTHEST
        return FURTHEST

    def names_another_thing(self, asked: Asked, table: Table, row: Row, cell: Cell, fact: Fact) -> bool:
        """The lesser test, for a cell that an LLM chose: its labels may use other words than the question's."""
        own = self._tokens(_ASIDE.sub(" ", " ".join((row.label, *cell.headings))))
        said = self.keys(row.label, *row.parents, *cell.headings, table.corner, *table.headings, table.lead_in)
        items, stated = line_items(asked.terms), line_items(fact.figure.subject)
        return (
            bool(items and stated and items.isdisjoint(stated))
            or any(token.narrows and not token.is_in(keys_of(asked.tokens)) for token in own)
            or any(not token.is_in(said) for token in asked.tokens if token.narrows or token in asked.names)
        )

    def _unsaid(self, asked: Asked, number: int, row: Row, column: str) -> float:
        """What the question says and the cell's own labels do not."""
        table = self._tables[number]
        own, corner = self.keys(row.label, column, *row.parents), self.keys(table.corner)
        context = corner | self.keys(*table.headings[-3:], table.lead_in)
        named = sum(token.is_telling and token.is_in(own) for token in asked.tokens)
        is_a_line = asked.is_line_item and bool(line_items(self._index.label(row.label).terms))
        distance = 0.0
        for token in asked.tokens:
            is_whole = _is_whole(token, asked.tokens, own | context)
            # "Net cash provided by" and "Financing activities" make one line, but not if the row is a line by itself.
            if token.term in own or (token.stem in own and is_whole and not (token.term[0] == "@" and is_a_line)):
                continue
            if not token.is_telling:
                distance += _MINOR_WORD / 2 if token.is_in(context) else _MINOR_WORD
            elif token.is_in(corner) and is_whole:
                distance += _MINOR_WORD
            elif token.term in context and not self._is_of_another_row(token, table, row):
                distance += _FROM_CONTEXT
            elif token.narrows or token.term[0] == "@" or token in asked.names or named < 2:
                return FURTHEST
            else:
                distance += _UNSAID_WORD
        return distance

    def _is_of_another_row(self, token: Token, table: Table, row: Row) -> bool:
        """The lead-in may mention revenue or Europe, but that does not make every row revenue or Europe."""
        if token.term[0] == "@":
            others = {item for other in table.rows for item in line_items(self._index.label(other.label).terms)}
            return bool(line_items(self._index.label(row.label).terms)) or len(others - {token.term}) > 1
        labels = (other.label for other in table.rows if not other.label.lower().startswith("total"))
        return token.narrows and token.term in self.keys(*labels)

    def _unasked(self, asked: Asked, label: str, parents: Iterable[str], column: str) -> float:
        """What the labels say and the question does not, which may make it another figure."""
        wanted = keys_of(asked.tokens)

        def extra(text: str) -> list[Token]:
            tokens = self._tokens(_ASIDE.sub(" ", text))
            return [t for t in tokens if not t.is_in(wanted) or (t.term[0] == "@" and not _is_whole(t, tokens, wanted))]

        telling = [token for token in extra(label) if token.is_telling]
        named = sum(token.is_telling and token.is_in(wanted) for token in self._tokens(label))
        if named < 2 * len(telling) or any(token.narrows for token in telling):
            return FURTHEST
        aside = sum(not token.is_in(wanted) for token in self._tokens(" ".join(_ASIDE.findall(label))))
        distance = _UNASKED_WORD * len(telling) + _MINOR_WORD * (len(extra(label)) + aside / 4)
        for text, doubt in ((column, _UNASKED_COLUMN), *((parent, _UNASKED_PARENT) for parent in parents)):
            tokens = [token for token in extra(text) if token.is_telling]
            if any(token.term in vocabulary.PLACES or token.term == "#adjusted" for token in tokens):
                return FURTHEST
            distance += (doubt if named else 2 * doubt) * bool(tokens)
        return distance


def _is_whole(token: Token, tokens: tuple[Token, ...], keys: Terms) -> bool:
    """The "sales" of "cost of sales" is not there unless the "cost" is too."""
    return token.term in keys or all(other.stem in keys for other in tokens if other.term == token.term)
