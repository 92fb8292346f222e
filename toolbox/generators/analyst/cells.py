"""Looks an answer up in a source's tables. No model is asked: the labels must say what the question says."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import lru_cache, partial

from toolbox.checking.facts import Fact
from toolbox.checking.index import Index
from toolbox.checking.results import Evidence
from toolbox.figures import vocabulary
from toolbox.figures.cells import MOVEMENT
from toolbox.figures.figure import Kind
from toolbox.figures.periods import Period, find_periods
from toolbox.figures.quantity import Unit
from toolbox.figures.units import without_denomination
from toolbox.figures.vocabulary import Terms, line_items
from toolbox.generators.analyst import stating, wording
from toolbox.generators.analyst.asking import Asked, Form, Token, keys_of, tokens_of
from toolbox.generators.analyst.results import Answer, Item, State
from toolbox.sources.source import Cell, Row, Table

_ASIDE = re.compile(r"\([^)]*\)|, (?:net of|less|including) .*|(?<=[a-z])\d\b", re.IGNORECASE)
_PER_UNIT = re.compile(r"\b(?:per|price|value|cost|amount|proceeds)\b|[$€£]", re.IGNORECASE)
_IS_A_YEAR = re.compile(r"(?:19|20)\d\d")
_PRIMARY_STATEMENT = re.compile(r"consolidated (?:statements?|balance|income)|financial highlights", re.IGNORECASE)

_FURTHEST = 2.0
"""A cell's distance from the question is the sum of its doubts. One this far is no answer."""
_TIE = 0.04
_MINOR_WORD = 0.1
_FROM_CONTEXT = 0.4
_UNASKED_PARENT = 0.3
_UNASKED_COLUMN = 0.7
_UNASKED_WORD = 0.8
_UNSAID_WORD = 1.1
_UNDATED = 0.7


@dataclass(frozen=True)
class Match:
    place: tuple[int, int]
    cell: Cell
    fact: Fact | None
    """None for a cell of words."""
    distance: float


class Cells:
    """One source's tables, ready for questions."""

    def __init__(self, index: Index) -> None:
        self._index = index
        self._tokens = lru_cache(maxsize=20_000)(partial(_label_tokens, index=index))
        self._rows: dict[str, list[tuple[int, int]]] = defaultdict(list)
        self._row_keys: dict[int, set[str]] = defaultdict(set)
        for t, table in enumerate(index.source.tables):
            for r, row in enumerate(table.rows):
                if not row.label.lower().startswith("total"):
                    self._row_keys[t] |= self._keys(row.label)
                for key in self._keys(row.label, *row.parents, *{" ".join(cell.headings) for cell in row.cells}):
                    self._rows[key].append((t, r))

    def answer(self, asked: Asked) -> Answer | None:
        """None where no cell fits, or where several fit equally and disagree."""
        matches = sorted(self._matches(asked), key=lambda match: match.distance)
        best = self._settled([m for m in matches if m.distance <= matches[0].distance + _TIE])
        if best is None:
            return None
        return Answer(
            state=State.ANSWERED,
            kind="figure" if best.fact else "text",
            items=(self.item(best.place, best.cell, asked),),
            confidence=0.98 - 0.3 * best.distance,
            notes=tuple(self._notes(best, asked)),
        )

    def item(self, place: tuple[int, int], cell: Cell, asked: Asked) -> Item:
        row, fact = self._index.source.tables[place[0]].rows[place[1]], self.fact(place, cell)
        if fact is None or _is_a_field(asked, row):
            return Item(text=cell.text, evidence=(self.quote(row).model_copy(update={"cell": cell.text}),))
        quantity = fact.figure.quantity
        labels = " ".join((row.label, *cell.headings))
        if fact.may_be_count and wording.COUNTS.search(labels) and not _PER_UNIT.search(labels):
            quantity = replace(quantity, currency=None)
        if fact.figure.is_loss and asked.names_a_loss:
            quantity = abs(quantity)
        period = stating.period_of(fact, self._index.calendar)
        return Item(text=stating.in_full(quantity), period=period, evidence=(fact.evidence,))

    def quote(self, row: Row) -> Evidence:
        source = self._index.source
        return Evidence(quote=row.quote, source=source.name, source_id=source.id, page=row.page)

    def place_of(self, table: Table, row: Row) -> tuple[int, int]:
        return self._index.source.tables.index(table), table.rows.index(row)

    def may_answer(self, asked: Asked, place: tuple[int, int], cell: Cell) -> bool:
        """For a cell that an LLM chose. Its labels may use other words, but not name another line, part or period."""
        table, fact = self._index.source.tables[place[0]], self.fact(place, cell)
        if fact is None:
            return True
        row = table.rows[place[1]]
        own = [token for label in (row.label, " ".join(cell.headings)) for token in self._tokens(_ASIDE.sub("", label))]
        items, stated = line_items(asked.terms), line_items(fact.figure.subject)
        said = self._keys(row.label, *row.parents, *cell.headings, table.corner, *table.headings, table.lead_in)
        return (
            not (items and stated and items.isdisjoint(stated))
            and all(token.is_in(keys_of(asked.tokens)) for token in own if token.narrows)
            and all(token.is_in(said) for token in asked.tokens if token.narrows or token in asked.names)
            and self._distance_in_kind(asked, row, cell, fact) < _FURTHEST
            and self._distance_in_time(asked, table, cell, fact) < _FURTHEST
        )

    def fact(self, place: tuple[int, int], cell: Cell) -> Fact | None:
        if _IS_A_YEAR.fullmatch(cell.text) and not self._index.label(" ".join(cell.headings)).period:
            return None
        printed = (cell.text, " ".join(cell.headings) or None)
        return next(
            (f for f in self._index.facts.in_line(place) if (f.evidence.cell, f.evidence.column) == printed), None
        )

    def _keys(self, *labels: str) -> Terms:
        return frozenset().union(*(keys_of(self._tokens(label)) for label in labels))

    def _matches(self, asked: Asked) -> Iterator[Match]:
        tables = self._index.source.tables
        keys = keys_of(tuple(token for token in asked.tokens if token.is_telling) or asked.tokens)
        if asked.field:
            keys |= self._keys(*asked.field.labels)
        for place in sorted({place for key in keys for place in self._rows.get(key, ())}):
            table, row = tables[place[0]], tables[place[0]].rows[place[1]]
            if _is_a_field(asked, row):
                if not asked.period or str(asked.period.year) in row.quote + " ".join(row.cells[0].headings):
                    yield Match(place, row.cells[0], None, 0)
                continue
            if not asked.may_be_figure and (asked.form is not Form.NAME or asked.field):
                continue
            row = self._in_full(place)
            for cell in row.cells:
                distance = self._distance_in_words(asked, place[0], row, cell)
                if distance < _FURTHEST:
                    fact = self.fact(place, cell)
                    distance += self._distance_in_kind(asked, row, cell, fact)
                    distance += self._distance_in_time(asked, table, cell, fact)
                    if distance < _FURTHEST:
                        yield Match(place, cell, fact, distance)

    def _in_full(self, place: tuple[int, int]) -> Row:
        """A row such as "% of revenue" is about the row above."""
        rows = self._index.source.tables[place[0]].rows
        row, label = rows[place[1]], self._index.label(rows[place[1]].label)
        if place[1] and (label.share_of or label.is_change) and not vocabulary.telling(label.terms):
            return row.model_copy(update={"label": f"{rows[place[1] - 1].label}, {row.label}"})
        return row

    def _distance_in_words(self, asked: Asked, number: int, row: Row, cell: Cell) -> float:
        table, column = self._index.source.tables[number], " ".join(cell.headings)
        own = self._keys(row.label, column, *row.parents)
        context = self._keys(table.corner, *table.headings[-3:], table.lead_in)
        named = sum(token.is_telling and token.is_in(own) for token in asked.tokens)
        distance = 0.0
        for token in asked.tokens:
            if token.term in own or (token.stem in own and _is_whole(token, asked, own | context)):
                continue
            if not token.is_telling:
                distance += _MINOR_WORD / 2 if token.is_in(context) else _MINOR_WORD
            elif token.is_in(self._keys(table.corner)) and _is_whole(token, asked, own | context):
                distance += _MINOR_WORD
            elif token.term in context and not self._is_another_row(token, number, row):
                distance += _FROM_CONTEXT
            elif token.narrows or token.term[0] == "@" or token in asked.names or named < 2:
                return _FURTHEST
            else:
                distance += _UNSAID_WORD
        return distance + self._unasked(asked, row, column)

    def _is_another_row(self, token: Token, number: int, row: Row) -> bool:
        """The lead-in may mention revenue, but that does not make every row revenue."""
        if token.term[0] == "@":
            rows = self._index.source.tables[number].rows
            others = {item for other in rows for item in line_items(self._index.label(other.label).terms)}
            return bool(line_items(self._index.label(row.label).terms)) or len(others - {token.term}) > 1
        return token.term in self._row_keys[number] and token.narrows

    def _unasked(self, asked: Asked, row: Row, column: str) -> float:
        """What the labels say and the question does not, which may make it another figure."""
        wanted = keys_of(asked.tokens)

        def extra(label: str) -> list[Token]:
            tokens = self._tokens(_ASIDE.sub(" ", label))
            return [
                t for t in tokens if not t.is_in(wanted) or (t.term[0] == "@" and not _is_whole_in(t, tokens, wanted))
            ]

        in_row = [token for token in extra(row.label) if token.is_telling]
        named = [token for token in self._tokens(row.label) if token.is_telling and token.is_in(wanted)]
        if in_row and (len(named) < 2 * len(in_row) or any(token.narrows for token in in_row)):
            return _FURTHEST
        distance = _UNASKED_WORD * len(in_row) + _MINOR_WORD * len(extra(row.label))
        distance += (
            _MINOR_WORD * sum(not t.is_in(wanted) for t in self._tokens(" ".join(_ASIDE.findall(row.label)))) / 4
        )
        for label, cost in ((column, _UNASKED_COLUMN), *((parent, _UNASKED_PARENT) for parent in row.parents)):
            tokens = [token for token in extra(label) if token.is_telling]
            if any(token.term in vocabulary.PLACES or token.term == "#adjusted" for token in tokens):
                return _FURTHEST
            distance += (cost if named else 2 * cost) * bool(tokens)
        return distance

    def _distance_in_kind(self, asked: Asked, row: Row, cell: Cell, fact: Fact | None) -> float:
        if fact is None:
            is_words = sum(map(str.isalpha, cell.text)) > 3 or _IS_A_YEAR.fullmatch(cell.text)
            return 0.3 if is_words and asked.form is not Form.FIGURE else _FURTHEST
        figure, wanted = fact.figure, keys_of(asked.tokens)
        says_change = not vocabulary.GRAMMAR.isdisjoint(self._keys(row.label) - {"margin"})
        if asked.form is Form.NAME or (asked.is_change != (figure.kind is not Kind.LEVEL) and not says_change):
            return _FURTHEST
        segment = fact.setting | figure.scope
        if not segment <= wanted and len(self._index.source.tables) > 1 and segment.isdisjoint(wanted):
            return _FURTHEST
        distance = 0.5 * (MOVEMENT in figure.subject and not asked.is_change) + 0.5 * figure.is_forecast
        is_percent = figure.quantity.unit in (Unit.PERCENT, Unit.POINTS)
        if asked.wants_percent and not is_percent:
            is_named = wording.RATES.search(" ".join((*row.parents, row.label, *cell.headings)))
            return distance + (0.5 if is_named or asked.is_change else _FURTHEST)
        if is_percent and not asked.wants_percent:
            return distance + (_FURTHEST if figure.share_of and line_items(asked.terms) else 0.5)
        return distance

    def _distance_in_time(self, asked: Asked, table: Table, cell: Cell, fact: Fact | None) -> float:
        calendar = self._index.calendar
        written = fact.figure.period if fact else self._index.label(" ".join(cell.headings)).period
        time = fact.time if fact else written and calendar.place(written)
        if asked.period is None:
            age = abs((calendar.latest or 0) - time.end) if time and calendar.latest else 0
            return min(age / 24, 1.0) + _MINOR_WORD * bool(time and (time.months or 12) < 12)
        if stating.is_for(asked.period, written, time, calendar):
            wanted = calendar.place(asked.period)
            return 0 if wanted and time and wanted.end == time.end else _MINOR_WORD
        if written is None or (written == Period(months=12) and (asked.period.months or 12) == 12):
            around = " ".join((*table.headings[-2:], table.lead_in, table.corner))
            years = [m.period.year for m in find_periods(around) if m.period.year]
            latest = max(years, default=calendar.latest and (calendar.latest - 1) // 12)
            return _UNDATED if latest == asked.period.year else _FURTHEST
        return _FURTHEST

    def _settled(self, tied: list[Match]) -> Match | None:
        """A report repeats its main figures, so of cells that fit equally the value in most tables is taken."""
        values = {match: match.fact.figure.quantity.value if match.fact else match.cell.text for match in tied}
        votes: Counter[object] = Counter()
        for value, number in dict.fromkeys((value, match.place[0]) for match, value in values.items()):
            votes[value] += (
                3 if _PRIMARY_STATEMENT.search(" ".join(self._index.source.tables[number].headings[-2:])) else 1
            )
        ranked = votes.most_common(2)
        if not ranked or (len(ranked) > 1 and ranked[0][1] == ranked[1][1]):
            return None
        winners = [match for match in tied if values[match] == ranked[0][0]]
        return min(winners, key=lambda match: bool(match.fact and match.fact.scale_is_assumed))

    def _notes(self, match: Match, asked: Asked) -> Iterator[str]:
        row = self._index.source.tables[match.place[0]].rows[match.place[1]]
        if match.distance >= _UNASKED_PARENT and row.label:
            yield f"The nearest row is “{', '.join((*row.parents, row.label))}”. Check that it is the one meant."
        if match.fact and match.fact.scale_is_assumed and match.fact.figure.quantity.power:
            yield "The table states no scale, so that of the source's other tables was assumed."
        if match.fact and asked.period and match.fact.time is None:
            yield "The figure itself is not dated."


def _is_a_field(asked: Asked, row: Row) -> bool:
    """A row of a table of facts: "Headquarters | Lyon, France"."""
    return asked.field is not None and row.label.lower().strip(" :") in asked.field.labels and len(row.cells) == 1


def _label_tokens(label: str, index: Index) -> tuple[Token, ...]:
    return tokens_of(without_denomination(label), index.company)


def _is_whole(token: Token, asked: Asked, keys: Terms) -> bool:
    return _is_whole_in(token, asked.tokens, keys)


def _is_whole_in(token: Token, tokens: tuple[Token, ...], keys: Terms) -> bool:
    """The "sales" of "cost of sales" is not there unless the "cost" is too."""
    return token.term in keys or all(other.stem in keys for other in tokens if other.term == token.term)
