"""The sets of figures in a source's tables that could stand side by side: the parts of a total, or peers."""

import re
from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cache
from itertools import dropwhile
from typing import NamedTuple

from toolbox.evidence.facts import Fact
from toolbox.evidence.index import Index
from toolbox.evidence.phrases import Place
from toolbox.figures import vocabulary
from toolbox.figures.figure import Kind
from toolbox.figures.fiscal import Time
from toolbox.figures.quantity import Unit
from toolbox.figures.segments import name_in
from toolbox.generators.exhibits.finding.candidates import Group, Member, says_something
from toolbox.generators.exhibits.finding.footing import Amounts, Sum, footed
from toolbox.generators.exhibits.finding.timelines import Timelines
from toolbox.generators.exhibits.reckoning import Leaf
from toolbox.ties.formulas import exactly

_TOTAL = re.compile(
    r"^$|\b(?:(?:sub-?)?totals?|overall|consolidated|average|median)\b"
    r"|^(?:all\b(?! other)|both\b|net:|base(?=:| size| \())"
    r"|^(?:world(?:wide)?|(?:the )?(?:group|firm|company))$",
    re.IGNORECASE,
)
_OPENING = re.compile(r"\b(?:opening|beginning)\b", re.IGNORECASE)
_ABOVE_EXPENSES = frozenset({"@cost of sales", "@gross profit"})
LONGEST_COLUMN = 80
_LONGEST_TITLE = 6


class _Column(NamedTuple):
    table: int
    heads: tuple[str, ...]
    unit: Hashable
    end: int | None
    months: int
    kind: Kind


def is_total(name: str) -> bool:
    return _TOTAL.search(name) is not None


def totals_in(index: Index, table: int) -> int:
    """How many of its rows are called a total."""
    return sum(is_total(row.label) for row in index.source.tables[table].rows if row.label)


def are_unlike(facts: Sequence[Fact], index: Index) -> bool:
    """Whether they are several measures, and not one measure of several things."""
    units = Counter((Leaf.of(each, index).unit, each.figure.quantity.measure, each.figure.kind) for each in facts)
    own = [[label.naming for label in each.labels if label.place <= Place.COLUMN and label.naming] for each in facts]
    items = {frozenset().union(*(terms for terms in each if len(terms) < 3)) for each in own}
    items = {vocabulary.line_items(each) for each in items} - {frozenset()}
    return max(units.values(), default=0) < 0.8 * len(facts) or len(items) > max(1, len(facts) // 4)


class Groups:
    def __init__(self, index: Index, timelines: Timelines) -> None:
        self._index, self._timelines = index, timelines
        self._only_name = cache(self._only_name_in)

    def among(self, facts: Sequence[Fact]) -> Iterator[Group]:
        """`facts` are in the source's order. Only those of one period, kind and unit are ever put together."""
        seen = set()
        for members in self._lists(facts):
            for group in self._in_list(*members) if len(members[0]) > 1 else ():
                if (key := (group.stands_for, *group.facts)) not in seen:
                    seen.add(key)
                    yield group

    def _lists(self, facts: Sequence[Fact]) -> Iterator[tuple[list[Member], list[Fact] | None]]:
        """Each whole column, and then the figures that differ in one label: a row's, a column's or a table's.

        Those are peers, and come with all that stand among them, in whatever unit.
        """
        columns: dict[_Column, list[Member]] = defaultdict(list)
        peers: dict[Hashable, list[Member]] = defaultdict(list)
        index, sheets, seen = self._index, self._sheets(facts), set()
        for fact in facts:
            assert fact.address
            table, names = fact.address[0], index.names_at(fact.address)
            heads = tuple(key for key in fact.keys[1 + len(names) :] if says_something(key))
            quantity = fact.figure.quantity
            is_a_sum = quantity.unit in (Unit.MONEY, Unit.NUMBER)
            when, unit = (fact.time.end if fact.time else None, _length(fact.time)), is_a_sum or quantity.unit
            column = _Column(table, heads, unit, *when, fact.figure.kind)
            # A row with no label is called after the one above, though under one like it, it is a total.
            above, row = (index.source.tables[table].rows[at] for at in (fact.address[1] - 1, fact.address[1]))
            is_under_its_like = (column, names) in seen or (is_a_sum and names[-1:] == (above.label,))
            if is_under_its_like and not row.label:
                names = (*names[:-1], "")
            seen.add((column, names))
            columns[column].append(Member(self._own_name(names), fact))
            # "Total Canada", under "Canada", is the like of "Total Mexico" under "Mexico".
            path = (*names[:-1], "") if names[1:] and is_total(names[-1]) else names
            for at, name in enumerate(names):
                peers[when, table, _but(path, at), heads].append(Member(name, fact))
            if names[1:] and not is_total(names[-1]) and (own := self._only_name(table, len(names))) is not None:
                peers[when, table, len(names), heads].append(Member(names[own], fact))
            for at, head in enumerate(heads):
                peers[when, sheets[table], names, _but(heads, at)].append(Member(head, fact))
            for at, title in enumerate(self._parts_it_is_of(fact)):
                peers[when, at, names, heads, None].append(Member(title, fact))
        yield from ((each, None) for each in (*columns.values(), *_whole(columns)) if len(each) <= LONGEST_COLUMN)
        for members in (each for each in peers.values() if each[1:]):
            by_unit, sums = defaultdict(list), []
            for each in members:
                quantity = each.fact.figure.quantity
                is_a_sum = quantity.unit in (Unit.MONEY, Unit.NUMBER)
                by_unit[each.fact.figure.kind, is_a_sum or quantity.unit, quantity.currency, quantity.measure].append(
                    each
                )
                sums += [each] * (is_a_sum and each.fact.figure.kind is Kind.LEVEL)
            named = [each.fact for each in members if not is_total(each.name)]
            yield from ((_distinct(alike), named) for alike in by_unit.values())
            if len(by_unit) > 1 and len(sums) <= LONGEST_COLUMN:
                yield sums, None

    def _in_list(self, members: Sequence[Member], peers: Sequence[Fact] | None) -> Iterator[Group]:
        def amounts(fact: Fact) -> Amounts:
            return {time: exactly(each) for time, each in self._timelines.beside(fact).items()}

        tops = footed(
            [(each, amounts(each.fact), is_total(each.name) or _is_a_result(each)) for each in members],
            are_accounts=any(
                each.fact.figure.subject & vocabulary.SIGNED & frozenset(each.fact.labels[0].terms) for each in members
            ),
        )
        for whole in (each for top in tops for each in top.totals()):
            is_a_profit = bool(whole.line.fact.figure.subject & vocabulary.SIGNED)
            is_a_part = not is_a_profit and all(top.line is not whole.line for top in tops)
            is_netted = any(part.sign < 0 for part in whole.parts) or (is_a_profit and _starts_higher_up(whole))
            is_netted |= _OPENING.search(whole.parts[0].line.name) is not None
            if not is_a_profit and _is_made_of_a_profit(whole):
                continue
            if is_netted and "@operating profit" in whole.line.fact.terms(Place.ROW):
                yield from _expenses(self._opened(whole, fully=True))
            for parts in self._ways_to_open(whole):
                quantities = [part.fact.figure.quantity for part in parts]
                if all(len({getattr(q, name) for q in quantities} - {None}) < 2 for name in ("currency", "measure")):
                    yield Group(tuple(parts), whole.line, has_a_whole=True, is_a_part=is_a_part, is_netted=is_netted)
        named = [top.line for top in tops if not is_total(top.line.name)]
        values = [each.fact.figure.quantity.value for each in named]
        # "Canada" stands over its provinces, though some small part is left out.
        named = [
            each
            for each, value in zip(named, values, strict=True)
            if not (values[4:] and value * 97 / 100 < sum(values) - value < value)
        ]
        if peers and len(named) > 1:
            yield Group(tuple(named), has_a_whole=len(named) < len(tops), are_unlike=are_unlike(peers, self._index))

    def _ways_to_open(self, whole: Sum[Member]) -> Iterator[list[Member]]:
        yield from (self._opened(whole, fully=False), self._opened(whole, fully=True))
        parts = whole.parts
        while (first := parts[0]).line.fact.figure.subject & vocabulary.SIGNED and not is_total(first.line.name):
            # From each profit on the way, as from gross profit down to EBITDA.
            yield [Member(self._name_of(part), part.line.fact, part.sign) for part in parts]
            if not first.parts:
                break
            parts = (*first.opened(), *parts[1:])

    def _opened(self, whole: Sum[Member], *, fully: bool) -> list[Member]:
        """A subtotal with no name of its own, such as "Total segments", always gives way to its parts."""
        members = []
        for part in whole.opened():
            is_nameless = not name_in(frozenset(self._index.facts.phrase(part.line.name, Place.ROW).terms))
            is_open = part.parts and (fully or (is_nameless and not self._is_a_line_of_its_own(part, whole)))
            members += (
                self._opened(part, fully=fully) if is_open else [Member(self._name_of(part), part.line.fact, part.sign)]
            )
        return members

    def _is_a_line_of_its_own(self, part: Sum[Member], whole: Sum[Member]) -> bool:
        """As revenue is on the way to profit. Gross profit is only a stage on that way."""
        own, its = (vocabulary.line_items(each.line.fact.labels[0].terms) for each in (part, whole))
        return bool(own - its - vocabulary.SIGNED)

    def _name_of(self, line: Sum[Member]) -> str:
        assert line.line.fact.address
        names = self._index.names_at(line.line.fact.address)
        return line.line.name or self._own_name(names)

    def _own_name(self, names: Sequence[str]) -> str:
        """A bare "Total" is called after the block that it closes."""
        last = names[-1] if names else ""
        if len(names) > 1 and is_total(last) and not self._index.facts.phrase(last, Place.ROW).naming:
            return f"Total {names[-2]}"
        return last

    def _only_name_in(self, table: int, count: int) -> int | None:
        """Of rows that are named in several columns, the one name that alone tells each, as a company's does."""
        rows = self._index.source.tables[table].rows
        is_in_blocks = not self._index.is_a_report  # as a workbook's channels are, under "Paid" and "Owned"
        named = (at for at, row in enumerate(rows[:LONGEST_COLUMN]) if row.key_headings or is_in_blocks)
        paths = (names for at in named if not is_total("".join((names := self._index.names_at((table, at)))[-1:])))
        columns = list(zip(*(each for each in paths if len(each) == count), strict=True))
        unique = [at for at, names in enumerate(columns) if len(set(names)) == len(names)]
        return max(unique, key=lambda at: len("".join(columns[at])), default=None)

    def _parts_it_is_of(self, fact: Fact) -> list[str]:
        """The segment in whose pages it stands, or its sheet and the titles of its block."""
        assert fact.address
        table = self._index.source.tables[fact.address[0]]
        own = (each for each in reversed(table.headings) if fact.setting and self._index.segments.under([each]))
        sheet = table.rows[fact.address[1]].sheet
        titles = [next(own, sheet), *((table.corner, fact.keys[0]) if sheet else ())]
        return [self._index.facts.undated(each) for each in titles if 0 < len(each.split()) <= _LONGEST_TITLE]

    def _sheets(self, facts: Iterable[Fact]) -> dict[int, int]:
        """A table that is too wide for its page goes on in the next, with the same rows under other columns."""
        tables, first = self._index.tables.tables, dict[int, int]()
        for number in sorted({fact.address[0] for fact in facts if fact.address}):
            one, other = ({line.row.label for line in tables[n].lines} for n in (number, number - 1))
            goes_on = number - 1 in first and len(one & other) > 0.7 * len(one | other)
            is_new = goes_on and tables[number].columns.keys().isdisjoint(tables[number - 1].columns)
            first[number] = first[number - 1] if is_new else number
        return first


def _whole(columns: dict[_Column, list[Member]]) -> Iterator[list[Member]]:
    """With the rows that have stopped, and those that are called a change. Without them it may not add up."""
    pieces = defaultdict(list)
    for column, members in columns.items():
        pieces[column.table, column.heads, column.unit, column.months].append(members)
    for lists in (each for each in pieces.values() if each[1:]):
        rows = {member.fact.address: member for members in lists for member in members}
        if len(rows) == sum(map(len, lists)):
            yield sorted(rows.values(), key=lambda member: member.fact.address or (0, 0))


def _is_made_of_a_profit(whole: Sum[Member]) -> bool:
    """Revenue is its costs and its profit, but nobody would call those its parts."""
    is_revenue = vocabulary.REVENUE in whole.line.fact.terms(Place.ROW)
    return is_revenue and any(
        part.line.fact.terms(Place.ROW) & vocabulary.FAMILIES[0] - {vocabulary.REVENUE} for part in whole.parts
    )


def _is_a_result(line: Member) -> bool:
    """Such as "Free cash flow", which is a total though it is not called one."""
    naming = vocabulary.telling(word.term for word in vocabulary.words(line.name))
    is_a_sum = line.fact.figure.quantity.unit in (Unit.MONEY, Unit.NUMBER)
    return is_a_sum and bool(naming & vocabulary.SIGNED) and naming <= vocabulary.NAMED


def _adds(step: Member) -> bool:
    return step.sign * step.fact.figure.quantity.value >= 0


def _expenses(steps: Sequence[Member]) -> Iterator[Group]:
    """What lies between gross and operating profit, for which many statements have no heading and no total."""
    above = (
        [at for at, each in enumerate(steps) if each.fact.terms(place) & _ABOVE_EXPENSES]
        for place in (Place.ROW, Place.PARENT)
    )
    ends = next(filter(None, above), [])
    costs = [replace(each, sign=-each.sign) for each in steps[ends[-1] + 1 :]] if ends else []
    if costs[1:] and not any("@operating expenses" in each.fact.terms(Place.PARENT) for each in costs):
        yield Group(tuple(costs), stands_for="Operating expenses")
    every = [replace(each, sign=-each.sign) for each in dropwhile(_adds, steps)]
    if costs and every[len(costs) :]:
        yield Group(tuple(every), stands_for="Costs")


def _starts_higher_up(profit: Sum[Member]) -> bool:
    """Its first part is a revenue or another profit, or costs are most of the rest."""
    own, first = (vocabulary.line_items(each.line.fact.terms(Place.PARENT)) for each in (profit, profit.parts[0]))
    values = [part.line.fact.figure.quantity.value for part in profit.parts]
    is_mostly_costs = values[0] > 0 and 3 * sum(each < 0 for each in values) > 2 * (len(values) - 1) > 2
    is_adjusted = first == own and "#adjusted" in profit.line.fact.terms(Place.ROW) - profit.parts[0].line.fact.terms(
        Place.PARENT
    )
    return bool((first - own) & (vocabulary.SIGNED | {vocabulary.REVENUE})) or is_mostly_costs or is_adjusted


def _length(time: Time | None) -> int:
    return (time and time.months) or 0


def _but(keys: tuple[str, ...], position: int) -> tuple[object, ...]:
    return (*keys[:position], None, *keys[position + 1 :])


def _distinct(members: Sequence[Member]) -> list[Member]:
    """A name with two different figures is left out, since nothing says which is meant."""
    by_name = defaultdict(list)
    for each in members:
        by_name[each.name].append(each)
    return [same[0] for same in by_name.values() if len({each.fact.figure.quantity.value for each in same}) == 1]
