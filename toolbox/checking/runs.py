"""One thing's values over time, for a claim about every step or about a peak."""

from dataclasses import replace

from toolbox.checking.operations import Operations
from toolbox.checking.readings import Reading
from toolbox.evidence.wanted import Wanted
from toolbox.figures.fiscal import Calendar, Time
from toolbox.figures.periods import find_periods

_STEP = {"month": 1, "quarter": 3}


def run_of(anchor: Reading, wanted: Wanted, readings: Operations) -> list[Reading]:
    """Its values over time, between the dates that the claim gives."""
    if anchor.working or anchor.time is None or anchor.facts[0] not in readings.index.series(anchor.facts[0]):
        return []
    first, last = wanted.base.end if wanted.base else 0, wanted.time.end if wanted.time else 1e9
    series = [f for f in readings.index.series(anchor.facts[0]) if f.time and f.time.months == anchor.time.months]
    while series[0].time and series[0].time.end > first:
        before = readings.retold(
            series[0].time.year_before(), readings.read(series[0], wanted), replace(wanted, base=None)
        )
        if not before:
            break
        series.insert(0, before[0].facts[0])
    within = [fact for fact in series if fact.time and first <= fact.time.end <= last]
    is_covered = not wanted.base or any(fact.time and fact.time.end <= first + 1 for fact in series)
    latest = (readings.index.calendar.latest or 0) - 12 * bool(readings.index.facts.turns)
    is_covered &= bool(wanted.time or anchor.facts[0].address) or (series[-1].time or Time(0)).end >= latest
    return [readings.read(fact, wanted) for fact in within] if is_covered else []


def step_by_step(wanted: Wanted, cue: str, calendar: Calendar) -> Wanted:
    """With the first and last steps for its dates: January and December for "every month of 2024"."""
    time, base = wanted.time, wanted.base
    if "both" in cue:
        named = [each for mention in find_periods(wanted.wording) if (each := calendar.place(mention.period))]
        time, base = (named[-1], named[0].year_before()) if named else (time, base)
    elif step := next((months for name, months in _STEP.items() if name in cue), None):
        base = base or (Time(time.end - time.months + step) if time and time.months and time.months > step else None)
        time = Time(time.end if time else calendar.latest or 0, step)
    return replace(wanted, time=time, base=base, figure=replace(wanted.figure, period=None))
