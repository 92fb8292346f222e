"""Which of the periods that a source has are the ones to show, and what to call them."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace

from toolbox.evidence.facts import Fact
from toolbox.evidence.index import Index
from toolbox.figures.drafting import is_forecast
from toolbox.figures.fiscal import Calendar, Time
from toolbox.figures.periods import MONTHS, Period, find_periods
from toolbox.generators.exhibits.asking import Brief

_UNASKED = {1: 13, 3: 9, 12: 11}
"""How many periods of each length are shown when none is named."""
_MOST = 36
_LONGEST_LABEL = 9
_ROLLING = re.compile(r"\b[LT]TM [A-Z][a-z]{2}[ -]\d+")


def chosen(available: Iterable[Time], brief: Brief, calendar: Calendar) -> list[Time]:
    """All of one length, earliest first. Nothing if a period that the request names is lacking.

    One named period comes with those before it, since a figure says little alone.
    """
    by_length: dict[int | None, list[Time]] = defaultdict(list)
    for time in sorted(set(available), key=lambda time: time.end):
        by_length[time.months].append(time)
    dates = by_length.pop(None, [])
    runs = [_with_dates(times, dates) for times in by_length.values()] + [dates] * bool(dates)
    fitting = [found for times in runs if (found := _within(times, brief, calendar))]
    is_yearly = not calendar.is_interim

    def merit(times: list[Time]) -> tuple[object, ...]:
        months = max(time.months or 0 for time in times)
        return (
            (is_yearly and months == 12 and len(times) > 1),
            times[-1].end,
            len(times) > 1,
            months == 12,
            months > 1 or len(times) > 1,
            -(months or 99),
        )

    return max(fitting, key=merit, default=[])


def ends_in(fact: Fact, brief: Brief, index: Index) -> bool:
    """Whether it is of the last period asked for, as far as either says."""
    return not (brief.periods and fact.time) or _is_in(fact.time, brief.periods[-1], 0, index.calendar)


def year_before(times: Sequence[Time]) -> Time:
    """The period to compare the last with: the same one a year earlier, or else the one before it."""
    return next((time for time in times if time.end == times[-1].end - 12), times[-2])


def label_of(time: Time, fact: Fact | None, calendar: Calendar, *, is_yearly: bool) -> str:
    """A year keeps the source's own name for it, such as "2016-17" or "FY25E".

    A bare date at the year's end is called after the year, unless it stands among the ends of quarters.
    """
    place = f"{fact.evidence.column or ''} | {fact.name}" if fact and fact.time == time else ""
    own = [place[m.start : m.end] for m in find_periods(place) if m.period.year and not m.period.month]
    if own and time.months == 12 and len(own[0]) <= _LONGEST_LABEL and not own[0].isdigit():
        return own[0]
    if rolling := _ROLLING.search(place):
        return rolling[0]
    is_year_end = is_yearly and time.months is None and calendar.last_year_end(time.end + 1) == time.end
    label = calendar.describe(replace(time, months=12) if is_year_end else time)
    if label.startswith("the "):
        month = f"{MONTHS[(time.end - 1) % 12].title()} {(time.end - 1) // 12}"
        label = f"the {time.months} months to {month}" if time.months else month
    is_ahead = time.end > (calendar.latest or 0) or is_forecast(place.lower())
    return f"{label}F" if fact and fact.figure.is_forecast and is_ahead else label


def _with_dates(times: list[Time], dates: list[Time]) -> list[Time]:
    ends, step = {time.end for time in times}, times[0].months or 1
    beside = (date for date in dates if date.end not in ends and (date.end - times[0].end) % step == 0)
    return sorted([*times, *beside], key=lambda time: time.end)


def _within(times: list[Time], brief: Brief, calendar: Calendar) -> list[Time]:
    months = max(time.months or 0 for time in times)
    if brief.step and months not in (0, min(brief.step, 12)):
        return []
    step = brief.step or (months if brief.is_open_ended or brief.is_a_run else 0)
    named = [[time for time in times if _is_in(time, period, step, calendar)] for period in brief.periods]
    if not all(named):
        return []
    ends = sorted({time.end for some in named for time in some})
    if len(ends) > 1 and not brief.is_open_ended:
        times = [t for t in times if (ends[0] <= t.end <= ends[-1] if brief.is_a_run else t.end in ends)]
    elif ends:
        times = [t for t in times if (t.end >= ends[0] if brief.is_open_ended else t.end <= ends[0])]
    if brief.step > 12:
        times = [time for time in times if (time.end - times[0].end) % brief.step == 0]
    if brief.is_on_last_year and len(ends) < 2 and not (brief.last or brief.says("each_period")):
        past = [time for time in times if time.end <= (calendar.latest or time.end)] or times
        return [year_before(past), past[-1]] if past[1:] else []
    if brief.last:
        past = [time for time in times if time.end <= (calendar.latest or time.end)]
        return past[-brief.last :] if len(past) >= brief.last else []
    if len(ends) < 2 and not brief.is_open_ended:
        return times[-_UNASKED.get(months, 11) :]
    every = -(-len(times) // _MOST)
    return sorted({times[0], *times[::-every]}, key=lambda time: time.end)


def _is_in(time: Time, period: Period, step: int, calendar: Calendar) -> bool:
    asked = calendar.place(period)
    if asked is None:
        return False
    if step and step < (asked.months or 0):
        return asked.end - (asked.months or 0) < time.end <= asked.end
    if time.end == asked.end:
        return None in (asked.months, time.months) or asked.months == time.months
    # A source that never says when its year ends is taken at its word: "April 26, 2019" is of 2019.
    is_a_year = asked.months == 12 and time.months in (None, 12) and not period.month
    return is_a_year and not calendar.is_stated and 0 < asked.end - time.end < 12
