"""Lines a group's figures up in the periods that are wanted."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from toolbox.evidence.index import Index
from toolbox.evidence.phrases import Place, stems_of
from toolbox.figures import vocabulary
from toolbox.figures.figure import Kind
from toolbox.figures.fiscal import Time
from toolbox.figures.quantity import Unit
from toolbox.generators.exhibits import dating, naming, reckoning
from toolbox.generators.exhibits.asking import RESIDUAL, Brief
from toolbox.generators.exhibits.data import Data, Line
from toolbox.generators.exhibits.finding.candidates import Candidate, Group, Member, Timeline
from toolbox.generators.exhibits.finding.footing import is_a_flow, may_be_added
from toolbox.generators.exhibits.finding.timelines import Timelines
from toolbox.generators.exhibits.reckoning import Leaf, Reckoned

_A_COST = stems_of("expense cost")
_ONE_OF_A_LIST = re.compile(r"other \w+s\b|other \w+ \w+s\b", re.IGNORECASE)


class Lack(NamedTuple):
    """Why nothing was found. The one that came furthest is the one to report."""

    stage: float
    message: str


class Liner:
    def __init__(self, index: Index, timelines: Timelines, brief: Brief) -> None:
        self._index, self._timelines, self._brief = index, timelines, brief

    def figure(self, member: Member, group: Group) -> Reckoned:
        """A part of a sum of money is one too."""
        is_money = bool(group.total) and any(Leaf.of(each, self._index).unit is Unit.MONEY for each in group.facts)
        return Reckoned.of(Leaf.of(member.fact, self._index), Unit.MONEY if is_money else None)

    def line(self, member: Member, group: Group) -> Timeline:
        """Costs are shown as positive, though their table brackets them."""
        if member.timeline:
            return member.timeline()
        last = group.facts[-1]
        is_a_cost = last.figure.subject & vocabulary.COSTS or last.says(_A_COST, Place.PARENT)
        is_signed = last.figure.subject & vocabulary.SIGNED or last.figure.kind is not Kind.LEVEL
        is_turned = is_a_cost and not is_signed and sum(each.figure.quantity.value for each in group.facts) < 0
        figure = self.figure(member, group)
        return self._timelines.of(-figure if bool(is_turned) != (member.sign < 0) else figure)

    def dated(
        self, measure: str, lines: dict[str, Timeline], total: Timeline | None, *, anyhow: bool = False
    ) -> Data | Lack:
        """For the periods in which most lines have a figure, and any total has one that they add up to."""
        calendar, brief, title = self._index.calendar, self._brief, self._index.source.title
        lines = {name: self._with_longer_periods(line) for name, line in lines.items()}
        total = total and self._with_longer_periods(total)
        counts = Counter(time for line in lines.values() for time in line)
        usable = [time for time, count in counts.items() if 2 * count > len(lines) and _foots(lines, total, time)]
        known = [time for time in usable if time]
        figures = {time: each for line in reversed(lines.values()) for time, each in line.items()}
        planned = [time for time in known if (fact := figures[time].fact) and fact.figure.is_forecast]
        if len(planned) == 1 < len(known) - 1 and not (brief.periods or brief.says("ahead")):
            known.remove(planned[0])  # Next year's budget is no part of a trend.
        elif len(known) > len(planned) + 1 and brief.says("has_happened") and not brief.periods:
            known = [time for time in known if time not in planned]
        times = dating.chosen(known, brief, calendar) or dating.chosen(known * anyhow, Brief(""), calendar)

        def labels(some: Sequence[Time]) -> list[str]:
            is_yearly = len({time.end % 12 for time in known if not time.months}) == 1
            return [dating.label_of(time, figures[time].fact, calendar, is_yearly=is_yearly) for time in some]

        if not times and (known or None not in usable or (brief.is_over_time and not anyhow)):
            had = labels(dating.chosen(known, Brief(""), calendar))
            when = f"only for {' to '.join(dict.fromkeys((had[0], had[-1])))}" if had else "with no periods"
            return Lack(2, f"{title} has {naming.lowered(measure)} {when}, and not for the periods asked.")
        columns: dict[Time | None, str] = dict(zip(times, labels(times), strict=True)) or {None: ""}

        residuals = _residuals(list(lines))

        def shown(name: str, line: Timeline) -> Line:
            own = {label: line[time] for time, label in columns.items() if time in line}
            return Line(name, own, is_residual=name in residuals)

        every = [shown(name, line) for name, line in lines.items()]
        kept = [line for line in every if any(each.value for each in line.figures.values())] or every
        return Data(
            measure=measure,
            columns=tuple(columns.values()),
            lines=tuple(line for line in kept if line.figures),
            times=tuple(times),
            total=shown("Total", total) if total else None,
            subject=naming.company_of(self._index),
            notes=tuple(_notes(figures[times[-1] if times else None], brief)),
        )

    def _with_longer_periods(self, line: Timeline) -> Timeline:
        """Months are added up into the years or quarters that are asked for, where all of them are there."""
        brief, calendar = self._brief, self._index.calendar
        named = [time.months for period in brief.periods if (time := calendar.place(period))]
        length = brief.step or max(filter(None, named), default=0)
        facts = [fact for figure in line.values() if (fact := figure.fact)]
        are_flows = facts and may_be_added(facts) and is_a_flow(facts[0])
        is_a_rate = any(each.formula.calculation and not each.formula.has_a_total for each in line.values())
        if not are_flows or is_a_rate or length not in (3, 6, 12) or any(t and t.months == length for t in line):
            return line
        parts: dict[tuple[Time, int], dict[Time, Reckoned]] = defaultdict(dict)
        for time in (each for each in line if each and each.months and each.months < length):
            parts[Time(time.end + (calendar.year_end - time.end) % length, length), time.months or 0][time] = line[time]
        whole = {time: own for (time, months), own in parts.items() if len(own) * months == length}
        return line | {time: added for time, own in whole.items() if (added := reckoning.total(own.values()))}

    def periods_of(self, candidate: Candidate) -> list[Time | None]:
        first = candidate.group.lines[0]
        return list(self._with_longer_periods(self.line(first, candidate.group)))


def _residuals(names: Sequence[str]) -> set[str]:
    """ "Other financial officers", in the middle of a list, is a line like any other."""
    last = max((at for at, name in enumerate(names) if not RESIDUAL.search(name)), default=-1)
    own = (name for at, name in enumerate(names) if at < last - 1 and _ONE_OF_A_LIST.match(name))
    return {name for name in names if names[1:] and RESIDUAL.search(name)}.difference(own)


def _notes(figure: Reckoned, brief: Brief) -> Iterator[str]:
    fact, quantity = figure.fact, figure.quantity
    if fact and fact.time is None and brief.periods:
        yield "The source states no period for these figures."
    if fact and fact.scale_is_assumed and quantity.unit is Unit.MONEY and quantity.power:
        yield "The source’s table states no scale, so that of the rest of the source is used."
    elif fact and fact.scale_is_assumed and quantity.unit is Unit.MONEY and fact.address and not fact.evidence.address:
        yield "The source’s table states no scale, so the figures stand as printed."
    if fact and "attributable" in fact.name and "attributable" not in brief.text:
        yield f"Shows {naming.lowered(naming.plain(fact.name))}."


def _foots(lines: dict[str, Timeline], total: Timeline | None, time: Time | None) -> bool:
    """Segments are redrawn, so an earlier year's may be other parts under the same names."""
    if total is None or time not in total:
        return total is None
    added, whole = reckoning.total(line[time] for line in lines.values() if time in line), total[time].quantity
    slack = (added.quantity.step + whole.step) / 2 + abs(whole.value) / 10**6 if added else 0
    return added is not None and abs(added.value - whole.value) <= slack
