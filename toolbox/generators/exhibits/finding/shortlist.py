"""The tables and cells that are worth weighing for a request, in a source that may have hundreds of tables."""

import re
from collections import defaultdict
from collections.abc import Sequence
from itertools import accumulate

from toolbox.evidence.facts import Address, Fact
from toolbox.evidence.index import Index
from toolbox.evidence.phrases import Place, Query
from toolbox.figures import vocabulary
from toolbox.generators.exhibits import dating
from toolbox.generators.exhibits.asking import KINDS, Brief
from toolbox.generators.exhibits.finding.candidates import is_a_point, undated
from toolbox.generators.exhibits.finding.matching import COST, Matcher

_STATEMENT = frozenset({"@cost of sales", "@operating profit"})
"""Operating expenses stand between these, though it may not call them so."""
_A_PLACING = re.compile(r"rank|pos\.?|position", re.IGNORECASE)
_A_BASE = re.compile(r"(?:(?:un)?weighted )?base(?::| size| \(n)", re.IGNORECASE)
"""How many answered."""
_TABLES, _ROWS, _WHOLE_TABLE = 20, 500, 600


class Shortlist:
    def __init__(self, index: Index, brief: Brief, matcher: Matcher) -> None:
        self._index, self._brief, self._matcher = index, brief, matcher
        self._near = index.rows_near(Query.of(matcher.words))

    def points_in(self, table: int) -> list[Fact]:
        rows, wants_bases = self._index.source.tables[table].rows, self._brief.says("sample")
        facts = self._index.in_rows(
            at for at in self._rows(table) if wants_bases or not _A_BASE.match(rows[at[1]].label)
        )
        return [fact for fact in facts if is_a_point(fact) and not _A_PLACING.fullmatch(fact.evidence.column or "")]

    def latest(self, facts: Sequence[Fact]) -> list[Fact]:
        """Those of a table's last period that is wanted."""
        calendar, times = self._index.calendar, {fact.time for fact in facts if fact.time}
        actual = {fact.time for fact in facts if fact.time and not fact.figure.is_forecast}
        actual = times if self._brief.says("ahead") and self._brief.aim == "drivers" else actual
        tries = (dating.chosen(some, asked, calendar) for asked in (self._brief, Brief("")) for some in (actual, times))
        last = next(filter(None, tries), [])[-1:]
        dated = {undated(fact.keys) for fact in facts if fact.time in last}
        is_then = [fact for fact in facts if fact.time in (None, *last)]
        carried_on = {
            f.address for f in is_then if f.address and self._index.tables.tables[f.address[0]].is_a_run_of_years
        }
        apart = (f for f in sorted(facts, key=_end) if f.time and f.address not in carried_on)
        others = {fact.keys: fact for fact in apart if undated(fact.keys) not in dated}
        return is_then + (list(others.values()) if len(facts) < _WHOLE_TABLE else [])

    def tables(self) -> list[int]:
        index = self._index
        sizes = [min(_WHOLE_TABLE, len(table.rows)) for table in index.source.tables]
        if len(sizes) <= _TABLES and sum(sizes) <= _ROWS:
            return list(range(len(sizes)))
        wants_expenses = any(each.term in ("@operating expenses", COST) for each in self._matcher.sought)
        shared = defaultdict(float, {table: 0.5 for table, _ in self._near})
        for number in range(len(index.source.tables)):
            above = {
                term: 1 if label.place <= Place.TITLE else 0.5
                for label in index.facts.above(number)[::-1]
                for term in label.terms
            }
            sheet = index.company.terms(index.source.tables[number].rows[0].sheet)
            weights = above | dict.fromkeys((*index.table_terms(number), *sheet), 1)
            shared[number] += (
                0.6 * self._hints_at_the_split(number)
                + self._has_the_periods(number)
                + 4 * (wants_expenses and weights.keys() >= _STATEMENT)
                + sum(weights.get(w.term, 0) * w.weight * (index.rarity(w.term) + 1) for w in self._matcher.sought)
            )
        best = sorted(shared.items(), key=lambda each: -each[1])[:_TABLES]
        before = accumulate((sizes[number] for number, _ in best), initial=0)
        return sorted(
            n for (n, score), rows in zip(best, before, strict=False) if score >= 0.4 * best[0][1] and rows < _ROWS
        )

    def _hints_at_the_split(self, number: int) -> bool:
        table, kind = self._index.source.tables[number], self._brief.kind
        words = " | ".join((*table.headings[-1:], table.corner, table.lead_in[-200:]))
        terms = self._index.table_terms(number).keys() | self._index.company.terms(words)
        has_places = kind == "region" and len(terms & vocabulary.PLACES) > 1
        is_said = any(word.term in terms for word in self._matcher.dimension)
        return has_places or is_said or bool(kind and KINDS[kind].search(words))

    def _has_the_periods(self, table: int) -> bool:
        periods = self._index.tables.tables[table].column_periods() if self._brief.is_over_time else ()
        return (
            len(
                dating.chosen(filter(None, map(self._index.calendar.place, periods)), self._brief, self._index.calendar)
            )
            > 1
        )

    def _rows(self, table: int) -> list[Address]:
        """Of a long download, only those that differ in one name at most from a row that fits the request."""
        count = len(self._index.source.tables[table].rows)
        if count <= _WHOLE_TABLE:
            return [(table, row) for row in range(count)]
        anchors = list(dict.fromkeys(self._index.names_at(at) for at in (*self._near, (table, 0)) if at[0] == table))[
            :3
        ]

        def is_beside(names: tuple[str, ...]) -> bool:
            return any(sum(a != b for a, b in zip(names, each, strict=False)) <= 1 for each in anchors)

        return sorted(self._index.rows_named(is_beside, table, None))


def _end(fact: Fact) -> int:
    return fact.time.end if fact.time else 0
