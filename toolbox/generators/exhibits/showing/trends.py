"""What one line shows over time."""

from collections.abc import Iterator
from itertools import pairwise

from toolbox.generators.exhibits import dating
from toolbox.generators.exhibits.data import Line
from toolbox.generators.exhibits.reckoning import difference, growth
from toolbox.generators.exhibits.showing.voice import Finding, Voice


def over_time(voice: Voice, line: Line, noun: str) -> Iterator[Finding | None]:
    columns, at = list(line.figures), line.figures
    if len(columns) < 2:
        when = f" in {columns[0]}" if voice.data.times else ""
        yield voice.said("span", "Level", f"{noun} {voice.did('stood', noun)} at {voice.at(at[columns[0]])}{when}")
        return
    first, last = columns[0], columns[-1]
    times = [voice.data.times[voice.data.columns.index(column)] for column in columns]
    turns = list(_turns(voice, line, noun))
    yield from turns
    if turns and times[-1].end - times[0].end < 12:
        return  # Within a year, the first month against the last says only what the season is.
    yield voice.said("span", "Trend", f"{noun} {voice.went(line, first, last, noun)}")
    before = columns[times.index(dating.year_before(times))]
    if has_the_latest := before != first and voice.data.years_between(before, last):
        yield voice.said(
            "latest",
            "Final year" if voice.data.is_planned else "Latest",
            f"{noun} {voice.went(line, before, last, noun)}",
        )
    steps = {later: step for earlier, later in pairwise(columns) if (step := difference(at[later], at[earlier]))}
    if len(steps) < 2:
        change = steps.get(last)
        if change and change.value and growth(at[last], at[first]):
            way = voice.did("rose" if change.value > 0 else "fell", noun)
            yield voice.said("size", "Change", f"{noun} {way} by {voice.at(abs(change))} from {first} to {last}")
        return
    rates = [growth(at[later], at[earlier]) for earlier, later in pairwise(columns[-3:])]
    is_even = {later.end - earlier.end for earlier, later in pairwise(times)} in ({1}, {3}, {6}, {12})
    then, now = (
        rates if is_even and voice.data.years_between(*columns[-2:]) and not voice.data.is_planned else (None, None)
    )
    if then and now and min(then.value, now.value) > 0 and abs(then.value - now.value) > 1 + then.value / 4:
        way = "quickened" if now.value > then.value else "slowed"
        said = f"Growth {way} to {voice.at(now)} in {last}, from {voice.at(then)} in {columns[-2]}"
        yield voice.said("pace", "Pace", said)
    steepest = max(steps, key=lambda column: abs(steps[column].value))
    if is_even and steps[steepest].value and not (has_the_latest and steepest == last):
        way = "rose" if steps[steepest].value > 0 else "fell"
        said = f"{noun} {voice.did(way, noun)} by {voice.at(abs(steps[steepest]))} in {steepest}"
        yield voice.said("step", "Largest step", said)


def _turns(voice: Voice, line: Line, noun: str) -> Iterator[Finding]:
    at = line.figures
    first, *_, last = at
    for pick, lead, turned in ((max, "Peak", "peaked at"), (min, "Low", "hit a low of")):
        turn = pick(at, key=lambda column: at[column].value)
        if all(voice.is_clear(at[turn], at[end]) for end in (first, last)) and not voice.data.is_planned:
            said = f"{noun} {turned} {voice.at(at[turn])} in {turn}, against {voice.at(at[last])} in {last}"
            yield voice.said("turn", lead, said)
