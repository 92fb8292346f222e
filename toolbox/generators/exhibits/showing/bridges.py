"""What lies between two figures: two periods, a plan and a result, or a revenue and a profit."""

import re
from collections.abc import Iterator

from toolbox.generators.exhibits.data import Line
from toolbox.generators.exhibits.reckoning import difference, growth, share
from toolbox.generators.exhibits.showing.voice import Finding, Voice, quoted

_ADJUSTED = re.compile(r"\b(?:adj|underlying|normali|pro.?forma|run.rate|non.gaap)", re.IGNORECASE)


def drivers(voice: Voice) -> Iterator[Finding | None]:
    data = voice.data
    change = data.total and data.change_in(data.total)
    steps = {line: step for line in data.lines if (step := data.change_in(line)) and step.value}
    if not (change and change.value and steps):
        return
    order = sorted(steps, key=lambda line: -steps[line].value * change.value)
    noun, is_up = voice.total, change.value > 0
    against = [line for line in order[-1:] if steps[line].value * change.value < 0]
    for line in dict.fromkeys([order[0], *(x for x in order if x.name == data.focus), *against, *order[1:2]]):
        step, name = steps[line], voice.called(line)
        part, is_first = share(step, change), line is order[0] or line.name == data.focus
        # A line below nil that rises has shrunk, so it is said what that did to the total.
        is_taken_off = any(each.value < 0 for each in line.figures.values())
        up, down = ("added", "took off") if is_taken_off else ("rose by", "fell by")
        moved = f"{name} {voice.did(up if step.value > 0 else down, name)} {voice.at(abs(step))}"
        if is_first and part and 1 <= part.value <= 100:
            its_part = f"{voice.part(part)} of the {'growth' if is_up else 'decline'} in {noun}"
            said = f"{name} {voice.did('accounted for', name)} {its_part} {voice.span()}"
            yield voice.said("driver", "Driver", said, line.name)
        elif is_first and part and part.value > 100:
            whole = f"{noun} {voice.did('rose' if is_up else 'fell', noun)} by {voice.at(abs(change))}"
            yield voice.said("driver", "Driver", f"{whole} {voice.span()}, as {moved}", line.name)
        else:
            point = "next" if step.value * change.value > 0 else "drag"
            yield voice.said(point, name, f"{moved} {voice.span()}", line.name)


def variances(voice: Voice) -> Iterator[Finding | None]:
    """The two largest, and the largest that goes the other way."""
    data, when = voice.data, f" in {voice.data.period}" if voice.data.period else ""
    gaps = {line: gap for line in data.lines if (gap := data.change_in(line)) and gap.value}
    order = (
        list(gaps)
        if data.are_measures
        else sorted(gaps, key=lambda line: (line.name != data.focus, -abs(gaps[line].value)))
    )
    other = [line for line in order if gaps[line].value * gaps[order[0]].value < 0][:1]
    for line in dict.fromkeys([*order[:2], *other, *filter(None, [data.total])]):
        is_the_whole = line is data.total or not data.lines[1:]
        name = voice.total if is_the_whole else voice.its(line)
        planned, actual = line.figures[data.first], line.figures[data.last]
        # A cost that is shown as taken off is over its budget when it is further below nil.
        planned, actual = (
            (abs(planned), abs(actual))
            if max(planned.value, actual.value) < 0 and not is_the_whole
            else (planned, actual)
        )
        if (gap := difference(actual, planned)) and gap.value:
            rate = f", or {voice.at(abs(rate))}," if (rate := growth(actual, planned)) else ""
            side = "above" if gap.value > 0 else "below"
            said = f"{name} came in {voice.at(abs(gap))}{rate} {side} {data.plan}{when}"
            yield voice.said(
                "total variance" if line is data.total else "variance",
                "In all" if is_the_whole else line.name,
                said,
                line.name,
            )


def offsets(voice: Voice) -> Iterator[Finding | None]:
    """Of parts that pull both ways, as segments' profits and losses do."""
    data = voice.data
    assert data.total
    whole, parts = data.total.figures[data.last], {line: line.figures[data.last] for line in data.ranked}
    order = sorted(parts, key=lambda line: parts[line].value, reverse=whole.value > 0)
    for line in dict.fromkeys([*order[:2], *order[-1:]]):
        name, part = voice.called(line), parts[line]
        said = f"{name} {voice.did('added' if part.value > 0 else 'took off', name)} {voice.at(abs(part))}"
        if line is order[0]:
            yield voice.said("walk", name, f"{said}{voice.when}, the most of any part", line.name)
        else:
            yield voice.said("cost", name, said, line.name)


def walk(voice: Voice, end: Line) -> Iterator[Finding | None]:
    data = voice.data
    start, *rest = (line for line in data.lines if data.last in line.figures)
    top, left = start.figures[data.last], end.figures[data.last]
    if not data.times:
        yield from _steps(voice, start, rest, end)
        return
    if left.value > 0 and (kept := share(left, top)) and kept.value < 100:
        remainder = f"{voice.noun or 'a total'} of {voice.at(left)}{voice.when}"
        said = f"{start.name} of {voice.at(top)} left {remainder}, or {voice.part(kept)}"
        yield voice.said("walk", "Kept", said)
    for line in sorted(rest, key=lambda line: line.figures[data.last].value)[:2]:
        cost = -line.figures[data.last]
        if cost.value > 0 and (part := share(cost, top)):
            took = f"{voice.called(line)} {voice.did('took off', line.name)} {voice.at(cost)}"
            said = f"{took}, or {voice.part(part)} of {start.noun}"
            yield voice.said("cost", voice.called(line), said, line.name)


def _steps(voice: Voice, start: Line, steps: list[Line], end: Line) -> Iterator[Finding | None]:
    """Of a bridge that the source gives."""
    before, after = start.figures[""], end.figures[""]
    order = sorted(steps, key=lambda line: -line.figures[""].value * (after.value - before.value))
    moved = f"{voice.subject} {'rose' if after.value > before.value else 'fell'}"
    led = f"“{order[0].name}”" if order[0].name.endswith("ed") else quoted(order[0].noun)  # "Granted" is no noun.
    if _ADJUSTED.search(end.name) and not _ADJUSTED.search(start.name):  # Nothing rose: both are of one period.
        said = f"{end.name} was {voice.at(after)}, against {start.noun} of {voice.at(before)}"
        yield voice.said("walk", "In all", said)
    else:
        yield voice.said("walk", "In all", f"{moved} from {voice.at(before)} to {voice.at(after)}, led by {led}")
    for line in dict.fromkeys([*order[:2], order[-1]]):
        step = line.figures[""]
        said = f"{voice.called(line)} {'added' if step.value > 0 else 'took off'} {voice.at(abs(step))}"
        yield voice.said("cost", voice.called(line), said, line.name)
