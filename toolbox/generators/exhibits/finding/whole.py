"""Whether a group adds up to the source's own figure for the measure, or is only some part of it."""

from decimal import Decimal
from functools import cache

from toolbox.generators.exhibits.finding.candidates import Group, Timeline
from toolbox.generators.exhibits.finding.timelines import Timelines

NEARLY_ALL = 0.04
"""Segments may leave a little out."""


class Whole:
    def __init__(self, stated: Timeline, timelines: Timelines) -> None:
        self._stated, self._timelines = stated, timelines
        self.fit = cache(self._fit)

    def gap(self, group: Group) -> float:
        """As a part of the stated figure, and 0 if there is none to compare with."""
        facts = [group.total.fact] if group.total else group.facts
        time = facts[-1].time
        dated = (
            each
            for its, each in self._stated.items()
            if its and time and its.end == time.end and not (its.months and time.months)
        )
        stated = self._stated.get(time) or next(dated, None)
        is_alike = stated and stated.value and all(each.figure.quantity.unit is stated.quantity.unit for each in facts)
        if not (stated and is_alike) or group.is_a_walk or any(each.timeline for each in group.lines):
            return 0
        return _gap(sum((each.figure.quantity.value for each in facts), Decimal()), stated.value)

    def _fit(self, group: Group) -> float:
        """From 0 to 1. An earlier year's total may be on another footing."""
        total = group.total
        if not (total and group.members and total.fact.address) or total.timeline:
            return 0
        own = self._timelines.beside(total.fact)
        stated = {time: each.value for time, each in self._stated.items() if time in own and each.value}
        gaps = {time: _gap(own[time].figure.quantity.value, value) for time, value in stated.items()}
        if gaps.get(total.fact.time, 1) > NEARLY_ALL:
            return 0
        return 1 if max(gaps.values()) < NEARLY_ALL / 10 else 0.7


def _gap(own: Decimal, stated: Decimal) -> float:
    return float(abs(abs(own / stated) - 1))
