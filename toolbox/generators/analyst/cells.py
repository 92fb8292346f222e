"""Looks an answer up in a source's tables. No model is asked: the labels must say what the question says."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, replace
from decimal import Decimal

from toolbox.checking.facts import Fact
from toolbox.checking.index import Index
from toolbox.checking.results import Evidence
from toolbox.figures.periods import without_periods
from toolbox.figures.vocabulary import line_items, telling
from toolbox.generators.analyst import stating, wording
from toolbox.generators.analyst.asking import Asked, Form, keys_of
from toolbox.generators.analyst.fitting import FURTHEST, IS_A_YEAR, Fitting
from toolbox.generators.analyst.results import Answer, Item, State
from toolbox.sources.source import Cell, Row, Table

Place = tuple[int, int]
"""The number of a table, and of a row in it."""

_TIE = 0.025
_RIVALS = 0.35
"""A cell in another table is a rival when it is no more than this much further than the nearest."""
_CLEAR_LEAD = 1.25


@dataclass(frozen=True)
class Match:
    place: Place
    cell: Cell
    fact: Fact | None
    """None for a cell of words."""
    distance: float

    @property
    def value(self) -> Decimal | str:
        """Unsigned, since one table brackets a cost and another does not."""
        return abs(self.fact.figure.quantity.value) if self.fact else self.cell.text

    @property
    def time(self) -> tuple[int, int] | None:
        """A balance at the year's end is for the same time as the year."""
        time = self.fact.time if self.fact else None
        return (time.end, time.months or 12) if time else None


class Cells:
    """One source's tables, ready for questions."""

    def __init__(self, index: Index) -> None:
        self._index = index
        self._tables = index.source.tables
        self._fitting = Fitting(index)
        self._places: dict[str, list[Place]] = defaultdict(list)
        for t, table in enumerate(self._tables):
            for r, row in enumerate(table.rows):
                for key in self._fitting.keys(row.label, *row.parents, *{" ".join(c.headings) for c in row.cells}):
                    self._places[key].append((t, r))

    def answer(self, asked: Asked) -> Answer | None:
        """None where no cell fits, or where several fit equally and disagree."""
        if not asked.may_be_figure and (asked.form is not Form.NAME or asked.field):
            return None
        matches = sorted(self._matches(asked), key=lambda match: match.distance)
        best = self._settled(matches, asked) if matches else None
        if best is None:
            return None
        return Answer(
            state=State.ANSWERED,
            kind="figure" if best.fact else "text",
            items=(self._item(asked, best.place, best.cell),),
            confidence=0.98 - 0.3 * best.distance,
            notes=tuple(self._notes(best, asked)),
        )

    def proposed(self, asked: Asked, table: Table, row: Row, cell: Cell) -> Item | None:
        """A cell that an LLM chose, unless it is of another line, part, kind or period than the one asked."""
        place = self._tables.index(table), table.rows.index(row)
        if fact := self._fact(place, cell):
            distances = self._fitting.in_kind(asked, row, cell, fact), self._fitting.in_time(asked, table, cell, fact)
            if max(distances) >= FURTHEST or self._fitting.names_another_thing(asked, table, row, cell, fact):
                return None
        return self._item(asked, place, cell)

    def quote(self, row: Row) -> Evidence:
        source = self._index.source
        return Evidence(quote=row.quote, source=source.name, source_id=source.id, page=row.page)

    def _item(self, asked: Asked, place: Place, cell: Cell) -> Item:
        row, fact = self._tables[place[0]].rows[place[1]], self._fact(place, cell)
        if fact is None:
            return Item(text=cell.text, evidence=(self.quote(row).model_copy(update={"cell": cell.text}),))
        quantity, labels = fact.figure.quantity, without_periods(" ".join((row.label, *cell.headings)))
        if fact.may_be_count and wording.COUNTS.search(labels) and not wording.IS_PRICED.search(labels):
            quantity = replace(quantity, currency=None)
        if fact.figure.is_loss and asked.names_a_loss:
            quantity = abs(quantity)
        period = stating.period_of(fact, self._index.calendar)
        return Item(text=stating.in_full(quantity), period=period, evidence=(fact.evidence,))

    def _fact(self, place: Place, cell: Cell) -> Fact | None:
        column = " ".join(cell.headings)
        if IS_A_YEAR.fullmatch(cell.text) and not self._index.label(column).period:
            return None
        facts = self._index.facts.in_line(place)
        return next((f for f in facts if (f.evidence.cell, f.evidence.column or "") == (cell.text, column)), None)

    def _matches(self, asked: Asked) -> Iterator[Match]:
        keys = keys_of(tuple(token for token in asked.tokens if token.is_telling) or asked.tokens)
        for place in sorted({place for key in keys for place in self._places.get(key, ())}):
            row = self._in_full(place)
            for cell in row.cells:
                distance = self._fitting.in_words(asked, place[0], row, " ".join(cell.headings))
                if distance < FURTHEST:
                    fact = self._fact(place, cell)
                    distance += self._fitting.in_kind(asked, row, cell, fact)
                    distance += self._fitting.in_time(asked, self._tables[place[0]], cell, fact)
                    if distance < FURTHEST:
                        yield Match(place, cell, fact, distance)

    def _in_full(self, place: Place) -> Row:
        """A row such as "% of revenue" is about the row above."""
        rows = self._tables[place[0]].rows
        row, label = rows[place[1]], self._index.label(rows[place[1]].label)
        if place[1] and (label.share_of or label.is_change) and not telling(label.terms):
            return row.model_copy(update={"label": f"{rows[place[1] - 1].label}, {row.label}"})
        return row

    def _settled(self, matches: list[Match], asked: Asked) -> Match | None:
        """A report repeats its main figures, so its tables vote, each by how well it fits."""
        nearest = matches[0]
        near = [match for match in matches if match.distance <= nearest.distance + _RIVALS]
        # A statement may have both "Net sales" and "Total revenues", and then the question's own word decides.
        rivals = list(_one_from_each_table([m for m in near if self._is_stated_in_its_words(m, asked)] or near))
        rivals = [match for match in rivals if match.time == rivals[0].time]
        votes: Counter[Decimal | str] = Counter()
        for match in rivals:
            votes[match.value] += round(100 - 200 * (match.distance - nearest.distance))
        ranked = votes.most_common(2)
        if not ranked or (len(ranked) > 1 and ranked[0][1] < _CLEAR_LEAD * ranked[1][1]):
            return None
        agreeing = [match for match in rivals if match.value == ranked[0][0]]
        # Each segment has a row called "Headcount", and one such row among others is not the company's.
        is_alone = len(agreeing) == 1 < len(rivals) and agreeing[0].place[0] not in self._fitting.statements
        if is_alone and asked.is_line_item and line_items(asked.terms) <= wording.WHOLES:
            return None
        return min(agreeing, key=lambda match: bool(match.fact and match.fact.scale_is_assumed))

    def _is_stated_in_its_words(self, match: Match, asked: Asked) -> bool:
        label = self._tables[match.place[0]].rows[match.place[1]].label.lower()
        is_literal = all(token.text.removesuffix("s") in label for token in asked.tokens if token.is_telling)
        return is_literal and match.place[0] in self._fitting.statements

    def _notes(self, match: Match, asked: Asked) -> Iterator[str]:
        row, fact = self._tables[match.place[0]].rows[match.place[1]], match.fact
        if self._fitting.is_doubtful(match.distance) and row.label:
            yield f"The nearest row is “{', '.join((*row.parents, row.label))}”. Check that it is the one meant."
        if fact and fact.scale_is_assumed and fact.figure.quantity.power:
            yield "The table states no scale, so that of the source's other tables was assumed."
        elif fact and fact.scale_is_assumed and fact.figure.quantity.currency and line_items(fact.figure.subject):
            yield "The table states no scale, so the figure is as printed."
        if fact and asked.period and fact.time is None:
            yield "The figure itself is not dated."


def _one_from_each_table(matches: list[Match]) -> Iterator[Match]:
    """Nearest first, as `matches` are. A table whose nearest cells disagree gives none."""
    by_table: dict[int, list[Match]] = defaultdict(list)
    for match in matches:
        by_table[match.place[0]].append(match)
    for first, *others in by_table.values():
        if all(other.value == first.value for other in others if other.distance <= first.distance + _TIE):
            yield first
