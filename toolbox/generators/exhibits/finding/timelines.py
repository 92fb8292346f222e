"""One figure in each of the periods for which a source gives it."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import cache
from itertools import pairwise

from toolbox.evidence.facts import Address, Fact
from toolbox.evidence.index import Index
from toolbox.evidence.phrases import Place, stems_of
from toolbox.figures import vocabulary
from toolbox.figures.figure import NOTHING, Kind
from toolbox.figures.fiscal import Time
from toolbox.figures.quantity import Agreement, Unit, compare
from toolbox.figures.vocabulary import Terms
from toolbox.generators.exhibits.finding.candidates import Timeline, undated
from toolbox.generators.exhibits.reckoning import Leaf, Reckoned

_MOST_TABLES, _NEAR = 12, 300
_BUDGET, _ACTUAL = stems_of("budget bud plan"), stems_of("actual act")
_WEEKS = frozenset({"13", "14", "26", "27", "39", "40", "52", "53"})
"""A year of 53 weeks is in line with those of 52."""


class Timelines:
    def __init__(self, index: Index) -> None:
        self._index = index
        self.in_its_table, self._anywhere = cache(self._in_its_table), cache(self._in_any_table)
        self._rows = cache(self._rows_by_name)

    def of(self, figure: Reckoned) -> Timeline:
        """Its operands move together, so last year's growth is on the year before that."""
        facts = [leaf.fact for leaf in figure.leaves if leaf.fact and leaf.fact.time]
        if len(facts) < len(figure.leaves):
            return {figure.fact.time if figure.fact else None: figure}
        lines, ends = [self._anywhere(fact) for fact in facts], [fact.time.end for fact in facts if fact.time]
        found: Timeline = {}
        for time in lines[0]:
            moved = [
                _at(line, replace(time, end=time.end + end - ends[0])) for line, end in zip(lines, ends, strict=True)
            ]
            if all(moved) and (then := figure.with_leaves([Leaf.of(fact, self._index) for fact in moved if fact])):
                found[time] = then
        return found

    def beside(self, fact: Fact) -> dict[Time | None, Fact]:
        """Itself, and then the same in the other periods of its table."""
        return {fact.time: fact} | dict(self.in_its_table(fact).items())

    def planned(self, figure: Reckoned, plan: str) -> Reckoned | None:
        """The same sum on the figures that stand beside its own under a name such as "Budget"."""
        twins = [self._twin(leaf.fact, stems_of(plan) | _BUDGET) if leaf.fact else None for leaf in figure.leaves]
        return figure.with_leaves([Leaf.of(each, self._index) for each in twins if each]) if all(twins) else None

    def _twin(self, fact: Fact, plan: Terms) -> Fact | None:
        index = self._index
        if fact.address is None:
            return None
        count = len(index.source.tables[fact.address[0]].rows)
        beside = [
            (fact.address[0], row)
            for row in range(max(0, fact.address[1] - _NEAR), min(count, fact.address[1] + _NEAR))
        ]
        naming = vocabulary.telling(fact.terms(Place.COLUMN))
        found = (
            each
            for each in index.in_rows(dict.fromkeys([fact.address, *index.namesakes(fact.address), *beside]))
            if (each.time == fact.time or _is_standing(each, fact))
            and each.figure.kind is fact.figure.kind
            and each.says(plan)
            if vocabulary.telling(each.terms(Place.COLUMN)) - plan == naming and not each.says(_ACTUAL, Place.COLUMN)
            if each.figure.quantity.unit is fact.figure.quantity.unit and each is not fact
        )
        return max(found, key=lambda each: each.says(plan - _BUDGET or plan, Place.COLUMN), default=None)

    def _in_its_table(self, fact: Fact) -> dict[Time, Fact]:
        """Results may run on into a plan. A plan that stands beside them is a line of its own."""
        index = self._index
        if fact.address is None:
            return {each.time: each for each in index.series(fact) if each.time}
        rows = self._rows(fact.address[0])[self._name(fact.address)]
        by_time = defaultdict(list)
        line, dated = self._line(fact), [each for each in index.in_rows(rows) if each.time and not each.base]
        alike = [each for each in dated if self._line(each)[1:] == line[1:]]
        # A heading that stands over all the years may be read as that of one.
        headings = {self._line(each)[0] for each in alike} - {NOTHING}
        is_one_line = len(headings) < 2 and len({each.time for each in alike}) == len(alike)
        is_a_run = _is_a_run([each.time for each in alike if each.time])
        for each in alike:
            if each.time and (is_a_run or (is_one_line and not each.figure.is_forecast) or self._line(each) == line):
                by_time[each.time].append(each)
        is_beside = len({undated(each.keys) for each in by_time.get(fact.time or Time(0), ())}) > 1
        found = {}
        for time, facts in by_time.items():
            same = [each for each in facts if undated(each.keys) == undated(fact.keys)]
            results = [each for each in facts if not each.figure.is_forecast]
            is_apart = is_beside and (fact.figure.is_forecast or not (results or len(facts) == 1))
            own = [each for each in same or facts if each.address == fact.address]
            chosen = (own if same else []) or same or ([] if is_apart else results or facts)
            if fact in facts or len({each.figure.quantity.value for each in chosen}) == 1:
                found[time] = fact if fact in facts else chosen[0]
        return found

    def _rows_by_name(self, table: int) -> dict[object, list[Address]]:
        rows = defaultdict(list)
        for row in range(len(self._index.source.tables[table].rows)):
            rows[self._name((table, row))].append((table, row))
        return rows

    def _name(self, row: Address) -> object:
        *parents, own = self._index.names_at(row)
        return undated(parents), own

    def _in_any_table(self, fact: Fact) -> dict[Time, Fact]:
        """A five-year summary carries a statement further back, if the two agree wherever they meet."""
        found = dict(self.in_its_table(fact))
        if fact.address is None or fact.time is None or fact.figure.kind is not Kind.LEVEL:
            return found
        for other in self._namesakes(fact):
            line = self.in_its_table(other)
            met = [(own, each) for time, each in line.items() if (own := _at(found, time))]
            is_continued = other.address and abs(other.address[0] - fact.address[0]) <= 2 and other.keys == fact.keys
            if all(_agree(*pair) for pair in met) and (any(a.figure.quantity.value for a, _ in met) or is_continued):
                found |= {time: each for time, each in line.items() if not _at(found, time)}
        return found

    def _namesakes(self, fact: Fact) -> Iterable[Fact]:
        """One from each row of another table that is called the same."""
        assert fact.address
        index, naming = self._index, fact.labels[0].naming
        rows = set(index.namesakes(fact.address))
        if vocabulary.line_items(naming) == naming:
            about = (at for term in naming for at in index.rows_about(term))
            rows.update(at for at in about if index.facts.phrase(index.names_at(at)[-1], Place.ROW).naming == naming)
        table = fact.address[0]
        near = sorted({at[0] for at in rows} - {table}, key=lambda other: abs(other - table))[:_MOST_TABLES]
        facts = index.in_rows(at for at in sorted(rows, key=lambda at: (abs(at[0] - table), at)) if at[0] in near)
        alike = (f for f in facts if f.address and f.time and self._line(f) == self._line(fact))
        return {each.address and (each.address[0], each.keys): each for each in alike}.values()

    def _line(self, fact: Fact) -> tuple[object, ...]:
        quantity = fact.figure.quantity
        columns = (label for label in fact.labels if label.place is Place.COLUMN)
        column = frozenset().union(*(vocabulary.telling(label.terms) for label in columns)) - _WEEKS - {"ly", "py"}
        is_named = fact.address and bool(self._index.source.tables[fact.address[0]].rows[fact.address[1]].label)
        return (
            column,
            is_named,
            fact.figure.kind,
            quantity.currency or quantity.unit,
            quantity.measure,
            fact.evidence.hidden,
        )


def _is_a_run(times: Sequence[Time]) -> bool:
    """One after another, whatever phases they are grouped under, such as "Budget" and "Forecast"."""
    return len(times) > 3 and all(later.end - earlier.end == later.months for earlier, later in pairwise(times))


def _is_standing(target: Fact, result: Fact) -> bool:
    """A scorecard sets one target for a rate beside all its months."""
    is_beside = target.address == result.address and target.is_dated_from_above and not result.is_dated_from_above
    return is_beside and result.figure.quantity.unit is Unit.PERCENT


def _at(line: dict[Time, Fact], time: Time) -> Fact | None:
    """A balance on a date goes with any period that ends then."""
    dated = (fact for its, fact in line.items() if its.end == time.end and None in (its.months, time.months))
    return line.get(time) or next(dated, None)


def _agree(one: Fact, other: Fact) -> bool:
    first, second = one.figure.quantity, other.figure.quantity
    return first.value == second.value or (first.step != second.step and compare(second, first) is Agreement.TIES)
